import io
import time
from zipfile import ZipFile

import pytest
import time_machine

from courseiva.accounts.models import User
from courseiva.mail import delivery
from courseiva.models import Task
from courseiva.tasks import runner
from tests.questions.admin.pages import text_of
from tests.support.people import PASSWORD

SERVER = "/admin/site/server/"


def test_a_test_mail_is_sent_after_the_request_and_its_fate_is_shown(owner, inbox, mail_server):
    assert "is being sent" in owner.post(f"{SERVER}test-mail/", follow=True).text
    assert mail_server.calls == 0
    delivery.send_due()
    assert [mail.recipient for mail in inbox] == ["admin@example.com"]
    assert "accepted the test email" in owner.get(SERVER).text

    mail_server.refusals["admin@example.com"] = "550 no such user"
    owner.post(f"{SERVER}test-mail/")
    delivery.send_due()

    assert "no such user" in owner.get(SERVER).text


def test_the_checks_run_as_a_job_and_the_page_shows_them(owner, inbox, mail_server):
    job = owner.post(f"{SERVER}check/").url
    assert mail_server.calls == 0

    runner.run_due()

    assert "OK Email: 127.0.0.1 accepts the connection." in text_of(owner.get(job, follow=True))


@pytest.mark.django_db(transaction=True)
def test_a_backup_needs_a_recent_sign_in_and_holds_no_earlier_backup(owner, set_site):
    set_site(name="Acme Academy")
    assert "reauthenticate" in owner.post(f"{SERVER}backup/").url
    assert not Task.objects.exists()
    job = owner.post(f"/accounts/reauthenticate/?next={SERVER}backup/", {"password": PASSWORD}).url
    runner.run_due()
    assert "acme-academy-backup-" in owner.get(f"{job}file/")["Content-Disposition"]

    newer = owner.post(f"{SERVER}backup/").url
    runner.run_due()

    with ZipFile(io.BytesIO(b"".join(owner.get(f"{newer}file/")))) as archive:
        assert b"Acme Academy" in archive.read("tables/courseiva_sitesettings.jsonl")
        assert archive.read("tables/courseiva_task.jsonl") == b""
        assert archive.read("tables/courseiva_taskpart.jsonl") == b""
    assert owner.get(f"{job}file/").status_code == 404
    with time_machine.travel(time.time() + 600):
        assert "reauthenticate" in owner.get(f"{newer}file/").url
    User.objects.update(is_superuser=False, is_author=True)
    assert owner.get(f"{newer}file/").status_code == 403


def test_an_administrator_with_no_password_must_sign_in_again_for_a_backup(client, db):
    client.force_login(User.objects.create_user("sso@example.com", None, "admin"))

    assert "Sign out and sign in again" in client.post(f"{SERVER}backup/").text
    assert not Task.objects.exists()
