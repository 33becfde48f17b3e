"""A result: its summary and list, and the explanations that open from it."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from exams.models import Attempt
from tests.support import banks
from tests.support.banks import SECRET
from tests.support.browser import assert_usable, follow, press, sign_in
from tests.support.sitting import Sitting


@pytest.fixture
def mock(db, learner):
    """Five questions, of which the last two fell for their traps."""
    banks.published(5)
    sitting = Sitting.start(learner).answer_all(right=3)
    sitting.submit()
    return sitting


def test_explanations_come_on_pages_of_their_own(mock):
    address = reverse("explanations", args=[mock.id])
    heading = "Correct answer and explanation"

    assert heading not in mock.client.get(mock.attempt.get_absolute_url()).text
    assert mock.client.get(address).text.count(heading) == 5
    missed = mock.client.get(address, {"show": "missed"}).text
    assert [n for n in range(1, 6) if f"Question {n}<" in missed] == [4, 5]
    assert missed.count(heading) == missed.count("Your answer") == 2


@pytest.mark.parametrize("position", [0, 6, 10**30])
def test_a_question_that_was_not_asked_has_no_explanation(mock, position):
    assert mock.client.get(reverse("explanation", args=[mock.id, position])).status_code == 404


def test_no_address_explains_an_unreleased_result(mock):
    Attempt.objects.update(keys_withheld=True)

    for rest in ("1/", "explanations/", "?reported=1"):
        page = mock.client.get(mock.attempt.get_absolute_url() + rest, follow=True).text
        assert "when your instructor releases" in page
        assert SECRET not in page


def test_a_diagnostic_is_a_starting_point(db, learner):
    banks.published(5)
    diagnostic = Sitting.start(learner, mode="diagnostic").answer_all(right=1)
    diagnostic.submit()

    page = diagnostic.client.get(diagnostic.attempt.get_absolute_url()).text

    assert "Your starting point: <strong>20%</strong>" in page
    both = page + diagnostic.client.get(reverse("history", args=["net-100"])).text
    assert "Fail" not in both
    assert "Below target" not in both


@pytest.mark.parametrize(
    ("is_target", "passed", "words"),
    [
        (True, True, "Target met"),
        (True, False, "Below target"),
        (False, True, "Pass"),
        (False, False, "Fail"),
    ],
)
def test_history_words_an_outcome_as_the_result_does(mock, is_target, passed, words):
    Attempt.objects.update(pass_is_target=is_target, passed=passed)

    for address in (mock.attempt.get_absolute_url(), reverse("history", args=["net-100"])):
        assert f">{words}</span>" in mock.client.get(address).text


def test_from_a_trap_to_its_explanation_and_a_report(page, learner, mock):
    sign_in(page, learner)
    page.goto(mock.attempt.get_absolute_url())
    trap = page.locator(".trap").filter(has_text="Question 5")
    expect(trap).to_contain_text("What does question")
    expect(trap).to_contain_text(SECRET)

    page.route("**/4/", lambda route: route.fulfill(body="Sign in"), times=1)
    page.locator("#q4 > summary").click()
    expect(page.locator("#q4")).to_contain_text("could not be loaded")

    follow(page, "Question 5")
    row = page.locator("#q5")
    expect(row).to_contain_text("you chose it")
    row.get_by_role("button", name="Bookmark").click()
    expect(row.get_by_role("button", name="Bookmark")).to_have_attribute("aria-pressed", "true")
    assert_usable(page)
    row.get_by_role("link", name="Report a problem").click()
    page.locator("[name=reason][value=typo]").check()
    press(page, "Send report")

    expect(row.get_by_text("Your report was sent to the authors")).to_be_in_viewport()
    follow(page, "See missed questions")
    expect(page.get_by_role("article").last).to_contain_text("Bookmarked")
    assert_usable(page)
    follow(page, "Question 4")
    assert_usable(page)


def test_explanations_open_without_javascript(new_page, learner, mock):
    page = new_page(java_script_enabled=False)
    sign_in(page, learner)
    page.goto(mock.attempt.get_absolute_url())

    page.locator("#q4 > summary").click()
    follow(page, "Show the explanation")
    expect(page.get_by_text("you chose it")).to_be_visible()
    follow(page, "Next")

    expect(page.get_by_role("heading", level=1)).to_have_text("Question 5 of 5")
