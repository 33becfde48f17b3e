from datetime import timedelta

import time_machine
from django.utils import timezone
from playwright.sync_api import expect

from analytics.habits import preferences
from analytics.planning import plans
from tests.support import guides
from tests.support.browser import assert_usable, follow, press, sign_in
from tests.support.cohorts import cohort_of, member_of, url
from tests.support.studying import do_todays_work


def test_coming_back_after_a_missed_day(page, instructor, settings):
    settings.MAIL_ENABLED = True
    blueprint = guides.published(25, length=20, minutes=20)
    cohort, now = cohort_of(instructor, blueprint), timezone.now()
    with time_machine.travel(now - timedelta(days=9)) as clock:
        learner, _ = (member_of(cohort, name).learner for name in ("learner", "away"))
        clock.shift(timedelta(days=6))
        exam_date = learner.today + timedelta(days=21)
        plan = plans.save(learner, blueprint, exam_date=exam_date, minutes=20)
        for _ in range(2):
            do_todays_work(plan, share=0.2)
            clock.shift(timedelta(days=1))
    sign_in(page, learner)

    page.goto("/exams/net-100/plan/")
    calendar = page.get_by_role("table", name="Your calendar")
    for mark, count in {"Finished": 2, "Missed": 1, "Mock exam": 2, "Exam day": 1}.items():
        expect(calendar.get_by_role("cell", name=mark)).to_have_count(count)
    follow(page, "Read the note")
    press(page, "Mark as read and return to your plan")
    expect(page.get_by_role("listitem").filter(has_text="Done:")).to_contain_text("Read:")
    page.get_by_text("The work for each day").click()
    assert_usable(page)

    follow(page, "Set up reminders and your calendar feed")
    page.get_by_label("Daily reminder").check()
    press(page, "Save")
    press(page, "Turn on the feed")
    feed = page.request.get(page.get_by_label("Your private address").input_value())
    assert "SUMMARY:NET-100: exam day" in feed.text()
    assert_usable(page)

    page.goto(url("unsubscribe", preferences.of(learner).unsubscribe_key, "daily_reminder"))
    assert_usable(page)
    press(page, "Unsubscribe")
    expect(page.get_by_role("heading", name="You are unsubscribed")).to_be_visible()

    page.goto("/study/")
    expect(page.get_by_text("Streak 3 days")).to_be_visible()
    page.goto("/exams/net-100/practice/")
    press(page, "Start a quick session")
    expect(page.get_by_text("Question 1 of 10").first).to_be_visible()

    sign_in(page, instructor)
    page.goto(url("cohort_dashboard", cohort))
    follow(page, "Send a reminder")
    assert_usable(page)
    press(page, "Send the reminder")
    expect(page.get_by_text("Reminded 1 learner.")).to_be_visible()
