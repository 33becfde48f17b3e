import email
import email.policy
from datetime import date, timedelta

import pytest
from django.test import Client

from analytics import personal_data
from analytics.habits import preferences, reminders
from analytics.models import StudyPreferences
from analytics.planning import plans
from analytics.readiness.updates import catch_up
from courseiva.background.sweep import run_sweep
from courseiva.models import OutgoingMail
from tests.support.sitting import client_of, person
from tests.support.studying import questions_of, sit, words_on

URL = "/study/reminders/"


def choose(learner, **fields):
    sent = {"goal_days": 5, "hour": 18, "time_zone": "UTC"} | fields
    assert client_of(learner).post(URL, sent).status_code == 302
    learner.refresh_from_db()


@pytest.fixture
def mail_at(time_machine, mailoutbox):
    def swept(moment):
        mailoutbox.clear()
        time_machine.move_to(moment)
        reminders.send_due()
        return list(mailoutbox)

    return swept


@pytest.mark.both_databases
def test_a_reminder_comes_once_a_day_at_the_learners_own_hour(learner, blueprint, mail_at):
    plans.save(learner, blueprint, exam_date=date(2027, 3, 22), minutes=30)
    assert not mail_at("2027-03-01 18:00Z")  # nobody has asked for one
    choose(learner, daily_reminder="on", hour=7, time_zone="America/New_York")

    assert not mail_at("2027-03-02 11:59Z")
    (mail,) = mail_at("2027-03-02 12:00Z")
    assert not mail_at("2027-03-02 12:01Z")
    assert not mail_at("2027-03-03 23:00Z")  # the site was down all morning
    assert mail_at("2027-03-15 11:00Z")  # summer time

    assert (mail.to, mail.subject) == ([learner.email], "Today's work for NET-100")
    assert "20 days until your exam" in mail.body
    assert "- Take the diagnostic\n" in mail.body
    assert "https://learn.example.com/exams/net-100/plan/" in mail.body


def test_no_reminder_after_studying_or_with_nothing_to_do(learner, blueprint, mail_at):
    choose(learner, daily_reminder="on", goal_days=2)
    sit(learner, blueprint, questions_of(blueprint)[:3])
    assert not mail_at("2027-03-01 18:00Z")

    (mail,) = mail_at("2027-03-02 18:00Z")
    assert "Study days this week: 1 (goal: 2). Your streak is 1 day." in mail.body

    sit(learner, blueprint, questions_of(blueprint)[:3])
    assert not mail_at("2027-03-03 18:00Z")
    assert "Goal reached" in words_on("/study/", learner)


@pytest.mark.both_databases
def test_mondays_summary_counts_last_week_in_the_learners_time_zone(
    learner, blueprint, mail_at, time_machine
):
    choose(learner, weekly_summary="on", hour=9, time_zone="Asia/Tokyo")
    questions = questions_of(blueprint)
    sit(learner, blueprint, questions[:35], share=0.2)
    time_machine.move_to("2027-03-07 16:00Z")  # Monday in Tokyo
    sit(learner, blueprint, questions[35:40], share=0.2)
    catch_up()

    (mail,) = mail_at("2027-03-08 00:00Z")

    assert "from 1 Mar to 7 Mar" in mail.body
    assert "- Study days: 1 (goal: 5)\n- Questions answered: 35\n" in mail.body
    assert "NET-100: Not ready" in mail.body
    assert not mail_at("2027-03-09 00:00Z")


def test_one_click_in_a_mail_program_stops_that_mail_alone(
    learner, blueprint, settings, time_machine
):
    settings.EMAIL_BACKEND = "courseiva.mail.outbox.OutboxBackend"
    choose(learner, daily_reminder="on", weekly_summary="on", hour=8)
    reminders.send_due()
    daily, weekly = (
        email.message_from_bytes(bytes(row.content), policy=email.policy.compat32)
        for row in OutgoingMail.objects.order_by("pk")
    )
    program = Client(enforce_csrf_checks=True)

    for mail, still_on in ((daily, (False, True)), (weekly, (False, False))):
        link = mail["List-Unsubscribe"].strip().strip("<>")
        assert link in mail.get_payload(decode=True).decode()
        path = link.removeprefix(settings.SITE_URL)
        assert "Stop this email" in program.get(path).text  # a scanner changes nothing
        reply = program.post(
            path, mail["List-Unsubscribe-Post"], "application/x-www-form-urlencoded"
        )
        assert "You are unsubscribed" in reply.text
        own = preferences.of(learner)
        assert (own.daily_reminder, own.weekly_summary) == still_on

    assert program.post("/unsubscribe/guess/daily_reminder/").status_code == 404
    assert program.post(path.replace("weekly_summary", "goal_days")).status_code == 404
    time_machine.shift(timedelta(days=7))
    reminders.send_due()
    assert OutgoingMail.objects.count() == 2


def test_the_sweep_goes_past_a_blocked_account_and_an_impossible_address(blueprint, mailoutbox):
    broken, blocked, fine = person("broken"), person("blocked"), person("fine")
    for each in (broken, blocked, fine):
        choose(each, daily_reminder="on", hour=8)
    type(fine).objects.filter(pk=broken.pk).update(email="two\nlines@example.com")
    type(fine).objects.filter(pk=blocked.pk).update(is_active=False)

    assert run_sweep() == []

    assert [mail.to for mail in mailoutbox] == [[fine.email]]


def test_a_site_without_mail_offers_only_the_goal_and_the_feed(learner):
    words = words_on(URL, learner)
    choose(learner, daily_reminder="on", goal_days=3)

    assert "does not send email" in words
    assert "Daily reminder" not in words
    assert (preferences.of(learner).goal_days, preferences.of(learner).daily_reminder) == (3, False)


def test_the_settings_can_be_downloaded_and_go_with_the_account(learner, blueprint):
    choose(learner, daily_reminder="on", hour=6)
    assert "valid choice" in client_of(learner).post(URL, {"hour": 24, "goal_days": 0}).text

    downloaded = personal_data.preferences(learner)

    assert (downloaded["hour"], downloaded["daily_reminder"]) == (6, True)
    assert preferences.of(learner).unsubscribe_key not in str(downloaded)
    learner.delete()
    assert not StudyPreferences.objects.exists()
