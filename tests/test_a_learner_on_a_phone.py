"""One learner over four days, at 360 px: from a diagnostic to a better readiness."""

import re
from datetime import timedelta
from urllib.parse import urlsplit

from django.utils import timezone
from playwright.sync_api import expect

from analytics.habits import reminders
from analytics.readiness.updates import catch_up
from exams.models import Item
from tests.support import guides
from tests.support.browser import PHONE, assert_usable, follow, press, sign_in_with_password
from tests.support.phone import choose, download, go_offline, go_online, open_download
from tests.support.room import Room

OFFLINE_QUESTIONS = 8


def figure(page, name):
    catch_up()
    page.goto("/exams/net-100/readiness/")
    stat = page.locator(".stat").filter(has=page.get_by_text(name, exact=True))
    return int(re.search(r"\d+", stat.locator("dd").first.inner_text())[0])


def take_the_diagnostic(page, exam_date):
    """Answers every question correctly, except those on objective 1.1."""
    page.goto("/exams/net-100/plan/")
    page.locator("[name=exam_date]").fill(exam_date.isoformat())
    page.locator("[name=exam_date]").press("Enter")
    page.wait_for_load_state()
    page.goto("/exams/net-100/diagnostic/")
    press(page, "Start diagnostic")
    room = Room(page)
    for _ in range(30):
        is_weak = "question 1.1-" in room.question.inner_text()
        room.option("Tempting" if is_weak else "Right").check()
        room.button("Next").click()
    room.button("Submit").click()
    room.button("Submit now").click()
    expect(page.get_by_role("region", name="Score")).to_be_visible()


def test_from_a_weak_objective_to_a_better_readiness(
    new_page, learner, settings, time_machine, mailoutbox, tmp_path
):
    settings.MAIL_ENABLED = True
    guides.published(25, length=20, minutes=20)
    first_day = (timezone.now() - timedelta(days=3)).replace(hour=8)

    def open_phone(day):
        time_machine.move_to(first_day + timedelta(days=day))
        page = new_page(profile=tmp_path / "phone", viewport=PHONE, service_workers="allow")
        page.clock.set_system_time(timezone.now())
        return page

    # The first day: a plan, the diagnostic, the note on the weak objective, and its check.
    page = open_phone(day=0)
    settings.SITE_URL = page.site_url
    sign_in_with_password(page, learner.email)
    take_the_diagnostic(page, learner.today + timedelta(days=21))
    starting_point = figure(page, "Predicted score")
    weak = page.locator("section", has=page.get_by_text("Objectives that need work"))
    expect(weak.get_by_role("listitem")).to_have_count(1)
    weak.get_by_role("link", name="Size a subnet").click()
    press(page, "Mark as read")
    press(page, "Start the check")
    for _ in range(3):
        choose(page, "Right")
        page.locator("[data-onward]").click()
    expect(page.get_by_role("region", name="Score")).to_contain_text("3 of 3")
    page.goto("/study/reminders/")
    page.get_by_label("Daily reminder").check()
    page.locator("[name=hour]").select_option("18")
    press(page, "Save")
    download(page, count=OFFLINE_QUESTIONS, topic="Addressing")
    assert figure(page, "First answers") == 33
    page.context.close()

    # The next day, on a train. The browser is closed again halfway through.
    for button, done in [("Start", 0), ("Continue", OFFLINE_QUESTIONS // 2)]:
        page = open_phone(day=1)
        go_offline(page)
        page.goto("/study/")
        expect(page.get_by_text(f"Answered: {done} of {OFFLINE_QUESTIONS}")).to_be_visible()
        open_download(page, "Offline practice: Addressing")
        press(page, button)
        for _ in range(OFFLINE_QUESTIONS // 2):
            expect(page.get_by_text("SECRET")).to_have_count(0)
            choose(page, "Right")
            expect(page.get_by_text("SECRET explanation")).to_be_visible()
            page.locator(".actions .primary").click()
        if not done:
            page.context.close()
    page.get_by_text("Study note: 1.1 Size a subnet").click()
    page.get_by_alt_text("Four subnets").scroll_into_view_if_needed()
    expect(page.get_by_alt_text("Four subnets")).to_have_js_property("naturalWidth", 40)
    expect(page.get_by_text(f"not sent yet: {OFFLINE_QUESTIONS}")).to_be_visible()
    assert_usable(page)
    assert Item.objects.evidence().count() == 33

    # The connection is back on the third day. The answers count for the day they were given.
    time_machine.move_to(first_day + timedelta(days=2))
    go_online(page)
    expect(page.get_by_text("All your answers have been sent.")).to_be_visible()
    page.context.close()
    offline = Item.objects.evidence().filter(attempt__downloaded=True)
    days = [item.answered.date() for item in offline]
    assert days == [(first_day + timedelta(days=1)).date()] * OFFLINE_QUESTIONS

    # That evening's reminder leads back to the plan, and readiness has moved.
    time_machine.move_to(first_day + timedelta(days=2, hours=10))
    reminders.send_due()
    (reminder,) = mailoutbox
    assert "Your streak is 2 days." in reminder.body
    page = open_phone(day=3)
    page.goto(urlsplit(re.search(r"http\S+", reminder.body)[0]).path)
    expect(page.get_by_role("table", name="Your calendar")).to_be_visible()
    assert figure(page, "First answers") == 33 + OFFLINE_QUESTIONS
    assert figure(page, "Predicted score") > starting_point
    page.get_by_text("Menu").click()
    follow(page, "My study")
    page.wait_for_function("() => !JSON.stringify(localStorage).includes('Offline practice')")
