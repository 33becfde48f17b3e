import re
from datetime import date

import pytest
from django.test import Client

from exams.models import Correction
from questions.authoring import publishing
from questions.models import Question, Reveal
from questions.records import Figure, ImageFile
from questions.types import TYPES
from tests.support import banks
from tests.support.banks import SECRET
from tests.support.sitting import Sitting, client_of
from tests.support.visiting import (
    address_of,
    answer,
    public_bank,
    quiz_in,
    refile,
    show_answer,
    stored,
)

pytestmark = pytest.mark.django_db


def publish_one(type="single", **fields):
    banks.published(questions=[banks.question("q1", type, pool="public", **fields)])


@pytest.mark.parametrize("type", [name for name in TYPES if name != "lab"])
def test_a_learner_answers_first_and_only_then_sees_the_breakdown(learner, type):
    publish_one(type)
    client = client_of(learner)

    before = client.get(address_of("q1"))
    after = answer(client, "q1")

    assert "What does question q1 ask?" in before.text
    assert SECRET not in before.text
    assert "kubectl" not in before.text
    assert "acceptedAnswer" not in before.text
    assert "Your answer is correct" in after.text
    for part in ("explanation of q1", "trap of q1", "rationale 1 of q1"):
        assert part in after.text
    assert quiz_in(after)["hasPart"][0]["acceptedAnswer"][0]["text"]
    assert SECRET not in client.get(address_of("q1")).text  # so it can be tried again


def test_falling_for_the_trap_is_pointed_out(client):
    public_bank()

    text = answer(client, "q1", stored("q1").live.feedback["trapped"]).text

    for part in ("Your answer is incorrect", "you chose it", "4 questions", address_of("q2")):
        assert part in text
    assert "/practice-questions-are-not-exam-dumps/" in text


def test_a_corrected_key_is_the_one_that_marks_and_is_shown(client):
    publish_one()
    version = stored("q1").live
    new_key = version.feedback["trapped"]
    Correction.objects.create(
        version=version, kind="new_key", keys=[{"ids": new_key}], reason="The manual changed."
    )

    page = answer(client, "q1", new_key)

    assert "Your answer is correct" in page.text
    assert "The manual changed." in page.text
    assert quiz_in(page)["hasPart"][0]["acceptedAnswer"][0]["text"] == "Tempting"
    assert "Why this is correct" not in page.text  # the rationales are of the old key


def test_a_link_to_the_answer_leads_someone_else_to_the_question(client, learner):
    public_bank()
    answer_page = show_answer(client, "q1")
    assert SECRET in answer_page.text

    for other in (Client(), client_of(learner)):
        assert other.get(answer_page.request["PATH_INFO"]).url == address_of("q1")
    assert not Reveal.objects.exists()


@pytest.mark.parametrize(
    ("type", "values", "message"),
    [
        ("single", lambda ids: [], "Give an answer first"),
        ("single", lambda ids: ["nonsense"], "no option with the id"),
        ("multiple", lambda ids: ids[:3], "Choose no more than 2"),
        ("ordering", lambda ids: [f"1:{id_}" for id_ in ids], "a different position"),
        ("ordering", lambda ids: ["nonsense"], "no option with the id"),
        ("matching", lambda ids: ["nonsense"], "no option with the id"),
        ("short", lambda ids: ["x" * 501], "up to 500 characters"),
    ],
)
def test_a_faulty_answer_is_explained_and_reveals_nothing(learner, type, values, message):
    publish_one(type)
    version = stored("q1").live
    sent = {f"q{version.pk}": values([option["id"] for option in version.prompt["options"]])}

    text = client_of(learner).post(address_of("q1"), sent).text

    assert message in text
    assert SECRET not in text
    assert not Reveal.objects.exists()


def test_a_visual_reference_comes_only_with_the_answer(learner):
    client = client_of(learner)
    figure = Figure(name="map.png", alt="The network", shown="answer")
    publish_one(image=figure, images=[ImageFile(name="map.png", data=banks.png())])
    image = f"/images/{stored('q1').images['map.png']}"

    assert image not in client.get(address_of("q1")).text
    assert image in show_answer(client, "q1").text
    assert client.get(image).status_code == 200


def test_the_byline_gives_what_is_recorded(client):
    publish_one(
        author="The author",
        author_credentials="MSc",
        reviewer="The reviewer",
        reviewed_on=date(2026, 9, 3),
        checked_against="2025",
    )

    text = client.get(address_of("q1")).text

    assert "The author</a>, MSc" in text
    assert "Reviewed by The reviewer on 3 Sep 2026" in text
    assert "The NET-100 blueprint, version 2025" in text
    assert "Addressing (NET-100 blueprint, version 1)" in text


def test_the_byline_implies_no_review_that_did_not_happen(client):
    publish_one()
    Question.objects.update(reviewer="Only in the draft")

    text = show_answer(client, "q1").text

    assert re.search(r"<dt>Review</dt>\s*<dd>\s*Not recorded", text)
    assert "Checked against" not in text
    for claim in ("Reviewed", "checked against", "Only in the draft"):
        assert claim not in text


def test_an_authors_markup_stays_text_in_the_metadata(client):
    stem = 'Is "</script><script>alert(1)</script> <!--" & more safe?'
    publish_one(stem=stem)

    page = client.get(address_of("q1"))

    assert quiz_in(page)["@type"] == "Quiz"
    assert quiz_in(page)["hasPart"][0]["text"] == stem
    assert "<script>" not in page.text
    assert "<!--" not in page.text


def test_the_address_outlasts_an_edit_and_a_mistyped_one_leads_to_it(client, settings):
    settings.SITE_URL = "https://exams.example.com"
    public_bank()
    address = address_of("q1")
    Question.objects.filter(ref="q1").update(stem="Quite another wording?")
    publishing.publish(Question.objects.all())

    text = client.get(address).text
    mistyped = client.get(address.replace("what-does", "what"))

    assert address.endswith("/what-does-question-q1-ask/")
    assert "Quite another wording?" in text
    assert f'rel="canonical" href="https://exams.example.com{address}"' in text
    assert (mistyped.status_code, mistyped.url) == (301, address)


def test_a_retired_question_keeps_its_address_but_not_its_answer(client):
    public_bank()
    show_answer(client, "q1")
    publishing.retire(Question.objects.filter(ref="q1"))

    for page in (show_answer(client, "q1"), client.get(address_of("q1") + "answer/", follow=True)):
        assert page.status_code == 200
        assert "has been retired" in page.text
        assert address_of("q2") in page.text
        assert "noindex" in page.text
        assert SECRET not in page.text


def test_a_question_outside_the_public_pool_has_no_page(client, learner):
    public_bank()
    show_answer(client, "q1")
    refile("q1", pool="reserved")

    for ref in ("q1", "private", "reserved"):
        address = address_of(ref)
        for each in (address, address + "answer/", address.replace("what-does", "x")):
            assert client.get(each).status_code == 404
        assert client_of(learner).post(address, {"show": ""}).status_code == 404


def test_the_key_is_kept_from_a_learner_whose_open_mock_has_the_question(learner):
    public_bank()
    client = client_of(learner)
    show_answer(client, "q1")
    mock = Sitting.start(learner)

    for page in (answer(client, "q2"), client.get(address_of("q1") + "answer/", follow=True)):
        assert "set aside for one of your exams" in page.text
        assert SECRET not in page.text
    assert not learner.reveals.filter(question__ref="q2").exists()

    mock.submit()
    assert SECRET in answer(client, "q2").text
