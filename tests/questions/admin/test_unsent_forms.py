"""What an author has typed outlives their login, and the draft itself."""

import pytest
from django.contrib.sessions.models import Session
from django.test import Client
from playwright.sync_api import expect

from questions.models import Case, Question
from tests.questions.admin.pages import Form, act, editor, stored, url
from tests.support.browser import assert_usable, press, sign_in
from tests.support.people import PASSWORD

TYPED = 'Two\n  lines, with "quotes" & <tags>'


@pytest.mark.django_db(transaction=True)
def test_an_author_whose_login_expired_signs_in_and_saves_what_they_typed(page, blueprint, author):
    sign_in(page, author)
    page.goto(url("question_change", stored("q1").pk))
    page.get_by_label("Question text").fill(TYPED)
    Session.objects.all().delete()

    press(page, "Save draft")
    expect(page.get_by_text("You are no longer signed in")).to_be_visible()
    assert_usable(page)
    with page.context.expect_page() as opened:
        page.get_by_role("link", name="Sign in (opens a new tab)").click()
    opened.value.get_by_label("Email").fill(author.email)
    opened.value.get_by_label("Password").fill(PASSWORD)
    press(opened.value, "Sign in")
    press(page, "Send it again")

    expect(page.get_by_text("q1 is saved")).to_be_visible()
    assert stored("q1").stem == TYPED


@pytest.mark.parametrize("origin", ["http://testserver", "http://elsewhere.example"])
def test_a_form_with_an_old_token_is_given_back_only_if_it_is_from_this_site(
    blueprint, author, origin
):
    client = Client(enforce_csrf_checks=True, headers={"origin": origin})
    client.force_login(author)

    refused = editor(client, "q1").press(stem="Typed", csrfmiddlewaretoken="x" * 64)

    assert (refused.response.status_code, stored("q1").status) == (403, "published")
    assert ("Typed" in refused.response.text) == (origin == "http://testserver")


def test_a_question_that_was_deleted_meanwhile_can_be_saved_as_a_new_one(client, blueprint):
    slow = editor(client, "q1")
    act(client, "delete_unused", ["q1"]).press("confirmed")

    back = slow.press("_publish", stem="Typed")
    assert "someone deleted this question" in back.text
    assert not Question.objects.filter(ref="q1").exists()
    back.press("_publish")

    assert (stored("q1").live.source["stem"], stored("q1").options.count()) == ("Typed", 4)
    assert stored("q1").topics.get().name == "Addressing"


def test_a_case_study_that_was_deleted_meanwhile_can_be_saved_as_a_new_one(client, blueprint):
    case = Case.objects.create(exam=blueprint.exam, ref="c", text="Old")
    slow = Form(client, url("case_change", case.pk))
    case.delete()

    slow.press(text="Typed").press().press(exam=blueprint.exam_id)

    assert Case.objects.get().text == "Typed"
