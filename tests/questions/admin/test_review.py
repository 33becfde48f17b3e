from django.utils import timezone

from courseiva.models import AuditEntry
from tests.questions.admin.pages import Form, editor, stored, text_of, url
from tests.support.sitting import client_of


def review_page(client):
    return Form(client, url("question_review", stored("q1").pk))


def test_a_reviewer_sees_the_differences_and_approves(client, blueprint, administrator):
    editor(client, "q1").press("_review", stem="What does question q1 mean?")
    assert (stored("q1").status, stored("q1").live.number) == ("in_review", 1)

    review = review_page(client_of(administrator))
    assert b"<del>ask</del><ins>mean</ins>" in review.response.content
    review.press("_approve", name="The reviewer")

    byline = stored("q1").live.feedback["byline"]
    assert (byline["reviewer"], byline["reviewed_on"]) == (
        "The reviewer",
        str(timezone.localdate()),
    )
    assert (byline["checked_against"], stored("q1").status) == (blueprint.version, "published")
    assert AuditEntry.objects.get(action="question.approved").details == {"self_approved": False}


def test_a_review_without_a_blueprint_does_not_inherit_an_earlier_ones(client, blueprint):
    review_page(client).press("_approve", name="The first")
    review_page(client).press("_approve", name="The second", checked_against="")

    assert stored("q1").live.feedback["byline"]["checked_against"] == ""


def test_the_history_records_a_self_approval_and_each_versions_changes(client, blueprint):
    editor(client, "q1").press("_review", {"options-1-text": "Alluring"})
    review_page(client).press("_approve", name="The author")

    history = client.get(url("question_history", stored("q1").pk))

    assert "Self-approved q1" in text_of(history)
    assert b"<del>Tempting</del><ins>Alluring</ins>" in history.content


def test_only_the_edition_that_was_read_can_be_approved(client, blueprint):
    review = review_page(client)
    editor(client, "q1").press(stem="Slipped in")

    assert "It was not approved" in review.press("_approve", name="The reviewer").text
    assert stored("q1").live.number == 1


def test_a_question_with_errors_gets_no_byline(client, blueprint):
    editor(client, "q1").press("_review", {"options-0-correct": None})

    assert "It has no answer key" in review_page(client).press("_approve", name="The reviewer").text
    assert stored("q1").reviewer == ""


def test_sending_back_tells_the_author_why(client, blueprint, author, administrator):
    editor(client, "q1").press("_review", stem="Vague")
    review = review_page(client_of(administrator))

    assert "Fill this in first" in review.press("_send_back").text
    review.press("_send_back", comment="Say which layer.")

    assert stored("q1").status == "draft"
    assert "Say which layer." in author.notices.get().text


def test_the_comment_is_on_the_editor_and_the_queue_until_the_next_review(client, blueprint):
    editor(client, "q1").press("_review", stem="Vague")
    review_page(client).press("_send_back", comment="Say which layer.")

    page = editor(client, "q1").press(stem="Less vague")
    assert "Say which layer." in page.text
    assert "Say which layer." in text_of(client.get("/admin/"))

    assert "Say which layer." not in page.press("_review").text
    assert "Say which layer." not in text_of(client.get("/admin/"))
