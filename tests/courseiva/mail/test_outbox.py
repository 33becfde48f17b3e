import re
from datetime import timedelta

import pytest
import time_machine
from django.core.mail import EmailMultiAlternatives, send_mail
from django.db import transaction
from django.utils import timezone

from courseiva.accounts import personal_data, users
from courseiva.mail import delivery
from courseiva.models import OutgoingMail
from courseiva.operations import doctor
from tests.support import sittings
from tests.support.people import PASSWORD
from tests.support.programs import free_port, wait_until

UNSUBSCRIBE = {"List-Unsubscribe": f"<https://exams.example.com/stop/{'k' * 90}/>"}


def later(**time):
    return time_machine.travel(timezone.now() + timedelta(**time))


def findings():
    return dict(doctor.check_mail())


@pytest.mark.both_databases
def test_a_mail_arrives_whole_and_once_for_each_recipient(inbox):
    mail = EmailMultiAlternatives(
        "Révision", "Due today: 5 ✓", to=["Zoë <zoe@example.com>"], bcc=["copy@example.com"]
    )
    mail.extra_headers = UNSUBSCRIBE
    mail.attach_alternative("<p>Due</p>", "text/html")
    mail.attach("plan.bin", b"\x00\xff", "application/octet-stream")

    assert (mail.send(), inbox) == (1, [])
    delivery.send_due()
    delivery.send_due()

    assert [each.recipient for each in inbox] == ["zoe@example.com", "copy@example.com"]
    got = inbox[0]
    assert (got["Subject"], got["To"], got["Bcc"]) == ("Révision", "Zoë <zoe@example.com>", None)
    assert got["List-Unsubscribe"].strip() == UNSUBSCRIBE["List-Unsubscribe"]
    assert got["Message-ID"].endswith("@exams.example.com>")
    assert got.get_body(["plain"]).get_content() == "Due today: 5 ✓"
    assert [part.get_content() for part in got.iter_attachments()] == [b"\x00\xff"]
    assert not OutgoingMail.objects.exists()


def test_mail_from_a_transaction_that_fails_is_not_sent(inbox):
    with transaction.atomic():
        send_mail("Welcome", "", None, ["one@example.com"])
        transaction.set_rollback(True)

    delivery.send_due()

    assert inbox == []


def test_a_password_reset_overtakes_bulk_mail(inbox):
    EmailMultiAlternatives("Reminder", "", to=["one@example.com"], headers=UNSUBSCRIBE).send()
    send_mail("Reset", "", None, ["two@example.com"])

    delivery.send_due()

    assert [each["Subject"] for each in inbox] == ["Reset", "Reminder"]


def test_a_refused_recipient_stops_nobody_else_and_only_a_busy_one_is_retried(inbox, mail_server):
    mail_server.refusals = {"gone@example.com": "550 unknown", "busy@example.com": "451 later"}
    send_mail("Hello", "link", None, ["gone@example.com", "busy@example.com", "ok@example.com"])

    delivery.send_due()
    mail_server.refusals = {}
    delivery.send_due()
    assert [each.recipient for each in inbox] == ["ok@example.com"]
    with later(minutes=1):
        delivery.send_due()

    assert [each.recipient for each in inbox] == ["ok@example.com", "busy@example.com"]
    assert bytes(OutgoingMail.objects.get().content) == b""


def test_doctor_tells_of_late_mail_and_then_that_it_was_given_up(inbox, mail_server, monkeypatch):
    monkeypatch.setattr(doctor, "_is_set_up", lambda: True)
    mail_server.refusals = {"one@example.com": "451 mailbox busy"}
    send_mail("Hello", "", None, ["one@example.com"])
    delivery.send_due()
    assert findings() == {"ok": "Mail waiting: 1."}

    with later(hours=1):
        assert re.search("waiting: 1, for up to 60 min.*mailbox busy", findings()["problem"])
    mail_server.refusals = {}
    with later(days=4):
        delivery.send_due()
        assert "Undelivered this week: 1. The newest, to one@example.com" in findings()["note"]
    with later(days=8):
        delivery.send_due()

    assert (inbox, OutgoingMail.objects.count()) == ([], 0)


def test_unsent_mail_is_in_the_data_download_and_goes_with_the_account(inbox, learner):
    send_mail("Reset", "secret link", None, [learner.email.upper(), "other@example.com"])
    [listed] = personal_data.collect(learner)["unsent_mail"]
    assert "secret" not in str(listed)

    users.delete(learner, by=learner)
    delivery.send_due()

    assert [each.recipient for each in inbox] == ["other@example.com"]


def test_a_hanging_mail_server_holds_up_nothing_and_a_crash_loses_no_mail(new_site, mail_server):
    port = free_port()
    site = new_site(
        COURSEIVA_URL=f"http://127.0.0.1:{port}",
        COURSEIVA_MAIL_URL=mail_server.url,
        COURSEIVA_VERIFY_EMAIL="1",
        COURSEIVA_METRICS_TOKEN="metrics",
    )
    sittings.import_bank(site)
    token = site.add_user("learner@example.com")
    server = site.serve(port=port)
    learner, emails = server.client(token), [f"new{n}@example.com" for n in range(5)]
    attempt = sittings.start_mock(learner)

    def metric(name):
        page = server.client("metrics").get("/metrics").text
        return float(re.search(rf"^courseiva_{re.escape(name)} (\S+)", page, re.MULTILINE)[1])

    mail_server.answering.clear()
    for email in emails:  # more than the server has threads
        assert server.client().submit("/accounts/signup/", email=email, password1=PASSWORD).ok
    wait_until(lambda: mail_server.calls, "a call to the mail server")
    sittings.answer(learner, attempt, attempt["items"][0])
    assert sittings.submit(learner, attempt)["score"]["points"] == 1
    wait_until(lambda: metric('pending_work{kind="readiness"}') == 0, "the recompute")
    wait_until(lambda: metric("sweep_age_seconds") < 1, "a sweep")
    assert (metric('pending_work{kind="mail"}'), mail_server.inbox) == (5, [])

    server.kill()
    mail_server.answering.set()
    site.start("scheduler")

    wait_until(lambda: len(mail_server.inbox) == 5, "the mail")
    assert sorted(each["To"] for each in mail_server.inbox) == emails
