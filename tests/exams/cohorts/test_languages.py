"""What a cohort stores or mails is read by people who use another language than its writer."""

from datetime import UTC, date, datetime
from decimal import Decimal

import pytest
from django.utils import translation

from courseiva.accounts import personal_data, users
from courseiva.accounts.models import User
from courseiva.background.sweep import run_sweep
from courseiva.mail import delivery
from courseiva.models import AuditEntry
from exams.assignments import extensions, lifecycle
from exams.cohorts import administration, extra_time, rosters
from exams.cohorts.roster_files import read_roster
from tests.support.cohorts import assigned, member_of, url
from tests.support.sitting import client_of, person
from tests.support.studying import words_on


@pytest.fixture(autouse=True)
def back_to_english():
    yield
    translation.deactivate()


def reading(user, language):
    User.objects.filter(pk=user.pk).update(language=language)
    return user


def test_a_notice_is_in_its_readers_language(cohort, member):
    with translation.override("pt-br"):
        assigned(cohort, title="Week 1", closes=datetime(2131, 1, 5, 17, tzinfo=UTC))
    notice = member.learner.notices.get()

    assert str(notice) == "New in Spring: Week 1. It closes on Fri 5 Jan 2131, 18:00 CET."
    with translation.override("es"):
        assert str(notice).startswith("Nueva tarea en Spring: Week 1. Se cierra el ")
        assert str(notice).endswith(" 5 ene 2131, 18:00 CET.")


def test_downloaded_notices_and_logs_are_in_their_readers_language(cohort, member, instructor):
    assigned(cohort, title="Week 1")
    extra_time.give(member, Decimal("1.5"), by=instructor)

    with translation.override("es"):
        held = personal_data.collect(member.learner)

    assert any(each["text"].startswith("Nueva tarea en Spring") for each in held["notices"])
    for log in (held["audit_log"], held["cohorts"]["log"]):
        assert "Cambió el tiempo extra de 1× a 1,5×" in [each["summary"] for each in log]


def test_the_log_is_in_its_readers_language(cohort, member, instructor):
    mock = assigned(cohort)
    with translation.override("pt-br"):
        extra_time.give(member, Decimal("1.50"), by=instructor)
        administration.change(cohort, {"ends": date(2131, 1, 5)}, by=instructor)
        lifecycle.change(mock, {"minutes": 1, "closes": None}, by=instructor)

    english = words_on(url("cohort_log", cohort), instructor)
    spanish = words_on(url("cohort_log", cohort), reading(instructor, "es"))

    assert "Changed extra time from 1× to 1.5×" in english
    assert "Time limit in minutes: now 1, Closing time: now none" in english
    assert "Cambió el tiempo extra de 1× a 1,5×" in spanish
    assert "Último día: ahora 5 ene 2131" in spanish


def test_a_deleted_account_leaves_the_log_in_every_language(cohort, instructor):
    member = member_of(cohort, "vanishing")
    extra_time.give(member, Decimal(2), by=instructor)
    extensions.add_minutes(assigned(cohort), member, 5, by=instructor)

    users.delete(member.learner, by=member.learner)

    entries = AuditEntry.objects.filter(scope=cohort.scope)
    assert "vanishing" not in str(list(entries.values("summary", "wording", "details")))
    assert "Cuenta eliminada" in words_on(url("cohort_log", cohort), reading(instructor, "es"))


def test_an_invitation_is_in_its_readers_language_or_else_its_senders(
    cohort, instructor, settings, mail_server
):
    settings.MAIL_ENABLED, settings.SITE_URL = True, "https://exams.example.com"
    settings.EMAIL_HOST, settings.EMAIL_PORT = mail_server.server_address
    known = reading(person("known"), "pt-br")
    with translation.override("es"):
        rosters.add(cohort, [(known.email, ""), ("new@example.com", "")], by=instructor)

    assert run_sweep() == []
    delivery.send_due()

    mail = {message["To"]: message for message in mail_server.inbox}
    assert mail[known.email]["Subject"] == "Convite para Spring"
    assert mail["new@example.com"]["Subject"] == "Invitación a Spring"
    assert "Tu nombre, tu correo electrónico" in mail["new@example.com"].get_content()


@pytest.mark.parametrize(("language", "typed"), [("es", "1,25"), ("pt-br", "1.25")])
def test_extra_time_takes_either_decimal_mark(cohort, member, instructor, language, typed):
    teacher, page = client_of(reading(instructor, language)), url("cohort_learners", cohort)
    asked = {"action": "time", "members": member.pk}

    assert 'value="1,5"' in teacher.post(page, asked).text
    teacher.post(page, asked | {"confirmed": "yes", "multiplier": typed})

    assert User.objects.get(pk=member.learner_id).time_multiplier == Decimal("1.25")
    assert "1,25×" in teacher.get(page).text


def test_a_closing_time_is_shown_and_read_back_in_spanish(cohort, instructor):
    mock = assigned(cohort, closes=datetime(2131, 2, 1, 17, tzinfo=UTC))
    teacher, page = client_of(reading(instructor, "es")), url("assignment_change", cohort, mock)
    form = teacher.get(page).context["form"]
    values = {field.name: field.value() for field in form}
    assert values["closes"] == "2131-02-01T18:00"

    teacher.post(page, values | {"closes": "2131-02-03T09:30"})

    mock.refresh_from_db()
    assert mock.closes == datetime(2131, 2, 3, 8, 30, tzinfo=UTC)


@pytest.mark.parametrize("language", ["es", "pt-br"])
def test_downloaded_invitations_read_back_as_a_roster(cohort, instructor, language):
    rosters.add(cohort, [("one@example.com", "Learner One")], by=instructor)

    file = client_of(reading(instructor, language)).get(url("cohort_invitations", cohort)).content

    assert file.decode("utf-8-sig").startswith("Name,Email,Invitation link")
    assert [(each.email, each.name, each.problem) for each in read_roster(file).people] == [
        ("one@example.com", "Learner One", "")
    ]
