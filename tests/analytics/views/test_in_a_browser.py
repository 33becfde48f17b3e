from datetime import timedelta

from django.utils import timezone
from playwright.sync_api import expect

from analytics.readiness.updates import catch_up
from tests.support import banks
from tests.support.browser import (
    assert_usable,
    sign_in,
    sign_in_with_password,
)
from tests.support.studying import hand_in, questions_of, sit


def test_from_signing_in_to_the_real_result(page, learner):
    blueprint = banks.published(100, length=20, minutes=20)
    sign_in_with_password(page, learner.email)
    expect(page).to_have_url("/study/")

    page.get_by_role("link", name="Make a study plan").click()
    page.get_by_label("Exam date").fill(str(timezone.localdate() + timedelta(days=14)))
    page.get_by_label("Minutes of study a day").fill("60")
    page.get_by_role("button", name="Make my plan").click()
    expect(page.get_by_text("33 questions that you have not seen are set aside")).to_be_visible()
    assert_usable(page)

    page.get_by_role("button", name="Start today's work").click()
    page.wait_for_url("**/attempts/**")
    diagnostic = learner.attempts.get(mode="diagnostic")
    hand_in(diagnostic, share=0.6)
    asked = set(diagnostic.items.values_list("question", flat=True))
    earlier = [question for question in questions_of(blueprint) if question not in asked][:30]
    sit(learner, blueprint, earlier, share=0.3, days_ago=3)

    page.goto("/exams/net-100/readiness/")
    expect(page.get_by_role("heading", name="Calculating your readiness")).to_be_visible()
    page.evaluate("window.neverReloaded = true")
    catch_up()
    expect(page.get_by_role("heading", name="Not ready yet")).to_be_visible()
    expect(page.get_by_role("status")).to_have_text("Your readiness has been updated.")
    assert page.evaluate("window.neverReloaded")
    expect(page.get_by_role("table", name="Predicted score").get_by_role("row")).to_have_count(3)
    assert_usable(page)

    page.get_by_role("button", name="Start today's work").click()
    expect(page.get_by_text("What does question").first).to_be_visible()
    page.goto("/study/")
    expect(page.get_by_role("button", name="Resume today's work")).to_be_visible()
    assert_usable(page)

    page.get_by_role("link", name="See your plan").click()
    page.get_by_role("link", name="Record your result").click()
    page.get_by_label("I passed").check()
    assert_usable(page)
    page.get_by_role("button", name="Record the result").click()
    expect(page.get_by_text("You passed. Congratulations!")).to_be_visible()
    expect(page.get_by_text("Prediction on that day: Not ready")).to_be_visible()


def test_a_result_says_by_itself_when_readiness_is_up_to_date(page, learner):
    blueprint = banks.published(5)
    quiz = sit(learner, blueprint, questions_of(blueprint))
    sign_in(page, learner)
    page.goto(quiz.get_absolute_url())
    expect(page.get_by_text("Your readiness is updating.")).to_be_visible()

    catch_up()

    expect(page.get_by_text("Your readiness is up to date.")).to_be_visible()
