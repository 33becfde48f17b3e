import sqlite3
from contextlib import closing
from datetime import UTC, datetime

from django.urls import reverse

from courseiva.accounts import tokens
from courseiva.accounts.models import User
from courseiva.errors import InputError
from courseiva.models import Notice
from tests.support import sittings
from tests.support.people import PASSWORD
from tests.support.sites import Http


def refuse(user):
    Notice.objects.all().delete()
    raise InputError("Hand over your cohort first.")


def hobbies(user):
    return [f"{user.email} collects vouchers"]


def test_pages_use_the_chosen_time_zone(client, learner):
    Notice.objects.create(user=learner, text="Hi", created=datetime(2026, 1, 1, 12, tzinfo=UTC))
    client.force_login(learner)

    client.post("/accounts/", {"time_zone": "Asia/Tokyo", "time_multiplier": 4})

    assert "1 Jan 2026, 21:00" in client.get("/notices/").text
    assert User.objects.get().time_multiplier == 1


def test_my_data_has_each_apps_section_and_no_secret(client, learner, settings):
    settings.PERSONAL_DATA = {"hobbies": f"{__name__}.hobbies"}
    tokens.issue(learner)
    client.force_login(learner)

    reply = client.get("/accounts/data/")

    assert reply.json()["hobbies"] == ["learner@example.com collects vouchers"]
    assert learner.password not in reply.text
    assert learner.api_tokens.get().digest not in reply.text


def test_a_session_left_open_can_neither_delete_the_account_nor_make_a_token(client, learner):
    client.force_login(learner)

    for path in ("/accounts/delete/", "/accounts/tokens/new/"):
        assert "reauthenticate" in client.post(path, {"sure": "on", "name": "x"}).url

    assert not User.objects.get().api_tokens.exists()
    client.post("/accounts/reauthenticate/", {"password": PASSWORD})
    assert "Copy the token now" in client.post("/accounts/tokens/new/", {"name": "x"}).text


def test_someone_with_single_sign_on_alone_can_leave_too(client, db):
    client.force_login(User.objects.create_user("no-password@example.com"))

    client.post("/accounts/delete/", {"sure": "on"})

    assert not User.objects.exists()


def test_an_app_may_refuse_a_deletion_and_nothing_is_lost(client, learner, settings):
    settings.BEFORE_ACCOUNT_DELETION = [f"{__name__}.refuse"]
    Notice.objects.create(user=learner, text="Hi")
    client.post("/accounts/login/", {"login": learner.email, "password": PASSWORD})

    assert "Hand over your cohort" in client.post("/accounts/delete/", {"sure": "on"}).text
    assert learner.notices.count() == 1


def test_nobody_revokes_another_persons_token(client, learner, author):
    tokens.issue(author)
    client.force_login(learner)

    reply = client.post(f"/accounts/tokens/{author.api_tokens.get().pk}/revoke/")

    assert reply.status_code == 404


def test_a_learner_with_a_history_downloads_it_and_leaves_no_trace(site):
    sittings.import_bank(site)
    script = site.serve().client(site.add_user("leaver@example.com"))
    attempt = sittings.start_mock(script)
    sittings.answer(script, attempt, attempt["items"][0])
    sittings.submit(script, attempt)
    person = Http(script.url)
    person.sign_in("leaver@example.com")

    assert len(person.get("/accounts/data/").json()["attempts"]) == 1
    assert "have been deleted" in person.submit("/accounts/delete/", sure="on").text

    assert script.get("/api/v1/me").status_code == 401
    with closing(sqlite3.connect(site.data / "courseiva.sqlite3")) as database:
        remains = "".join(database.iterdump())
    assert "leaver@" not in remains
    assert attempt["id"].replace("-", "") not in remains


def test_a_wrong_current_password_is_called_wrong(client, learner):
    client.force_login(learner)
    new = dict.fromkeys(["password1", "password2"], "four unrelated words here")

    page = client.post(reverse("account_change_password"), {"oldpassword": "a guess", **new})

    assert "That is not your current password." in page.text
