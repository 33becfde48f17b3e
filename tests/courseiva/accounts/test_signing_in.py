import re
from datetime import timedelta

import pytest
import time_machine
from django.test import Client
from django.utils import timezone

from courseiva.accounts.models import CountedRequest, User
from courseiva.accounts.sign_in_forms import SignUpForm
from courseiva.background.sweep import run_sweep
from tests.support.people import PASSWORD
from tests.support.programs import free_port, wait_until

pytestmark = pytest.mark.django_db


def gets_in(client, email, password=PASSWORD, **headers):
    client.logout()
    client.post("/accounts/login/", {"login": email, "password": password}, headers=headers)
    return client.get("/api/v1/me").status_code == 200


def sign_up(client, email, path="/accounts/signup/"):
    client.logout()
    return client.post(path, {"email": email, "password1": PASSWORD})


def invited(request, email):
    return "invitation" in request.GET and email in (None, "invited@example.com")


def test_the_case_of_an_email_does_not_matter(client, learner):
    assert gets_in(client, "LEARNER@example.com")
    assert "already an account" in sign_up(client, "Learner@Example.com").text


@pytest.mark.both_databases
def test_wrong_passwords_lock_one_account_for_a_while_and_not_its_classmates(
    client, learner, instructor
):
    for port in range(10):
        gets_in(client, learner.email, "wrong", Host=f"localhost:{8000 + port}")

    assert not gets_in(client, learner.email)
    assert gets_in(client, instructor.email)
    with time_machine.travel(timezone.now() + timedelta(minutes=6)):
        assert gets_in(client, learner.email)


def test_a_stranger_cannot_lock_out_a_browser_that_has_signed_in_before(learner, instructor):
    own, strangers = Client(), Client()

    def signs_in(browser, email, password=PASSWORD):
        browser.post("/accounts/logout/")
        browser.post("/accounts/login/", {"login": email, "password": password})
        return browser.get("/api/v1/me").status_code == 200

    assert signs_in(own, learner.email)
    assert signs_in(own, instructor.email)  # the computer is shared
    assert signs_in(strangers, instructor.email)
    for _ in range(10):
        signs_in(strangers, learner.email, "wrong")

    assert not signs_in(strangers, learner.email)
    assert signs_in(own, learner.email.upper())
    for _ in range(10):
        signs_in(own, learner.email, "wrong")
    assert not signs_in(own, learner.email)


def test_the_limit_is_for_one_address_and_one_hour(client, settings):
    settings.HOURLY_LIMITS = settings.HOURLY_LIMITS | {"reset_password": 1}

    def refused(address):
        return client.post("/accounts/password/reset/", REMOTE_ADDR=address).status_code == 429

    senders = ["192.0.2.1", "192.0.2.1", "192.0.2.2", "2001:db8::1", "2001:db8::2"]
    assert [refused(each) for each in senders] == [False, True, False, False, True]
    with time_machine.travel(timezone.now() + timedelta(minutes=61)):
        assert not refused("192.0.2.1")
        run_sweep()
    assert CountedRequest.objects.count() == 1


def test_sign_ups_from_one_address_are_limited(client, settings):
    settings.HOURLY_LIMITS = settings.HOURLY_LIMITS | {"signup": 2}

    replies = [sign_up(client, f"{number}@example.com") for number in range(3)]

    assert [reply.status_code for reply in replies] == [302, 302, 429]
    assert "Too many tries" in replies[2].text


def test_an_invitation_only_site_admits_whom_a_higher_app_vouches_for(client, settings):
    settings.SIGN_UP_IS_OPEN = False
    settings.SIGN_UP_ADMITTERS = [f"{__name__}.invited"]
    with_invitation = "/accounts/signup/?invitation=1"

    assert "need an invitation" in sign_up(client, "invited@example.com").text
    assert "your invitation" in sign_up(client, "other@example.com", with_invitation).text
    sign_up(client, "invited@example.com", with_invitation)

    assert [user.email for user in User.objects.all()] == ["invited@example.com"]


def test_sign_up_grants_no_role_and_no_extra_time(client):
    wishes = {"is_superuser": "on", "time_multiplier": "4", "time_zone": "../../etc/passwd"}

    client.post("/accounts/signup/", {"email": "a@example.com", "password1": PASSWORD, **wishes})

    user = User.objects.get()
    assert (user.roles, user.time_multiplier, user.time_zone) == (["learner"], 1, "UTC")


@pytest.mark.both_databases
def test_a_double_click_on_sign_up_leads_to_the_sign_in_page(client, monkeypatch):
    check_the_form = SignUpForm.clean

    def lose_the_race(form):
        User.objects.create_user("new@example.com")
        return check_the_form(form)

    monkeypatch.setattr(SignUpForm, "clean", lose_the_race)

    assert sign_up(client, "new@example.com").url.startswith("/accounts/login/")


def test_a_mailed_link_ignores_the_host_that_the_request_claimed(
    client, learner, settings, mailoutbox
):
    settings.SITE_URL = "https://exams.example.com"

    client.post("/accounts/password/reset/", {"email": learner.email}, HTTP_HOST="localhost:1")

    assert "https://exams.example.com/accounts/password/reset/key/" in mailoutbox[0].body


def test_someone_whose_email_is_not_verified_can_turn_on_two_factor_sign_in(client):
    sign_up(client, "new@example.com")
    assert gets_in(client, "new@example.com")

    reply = client.get("/accounts/2fa/totp/activate/")

    assert reply.status_code == 200
    assert reply.context["form"].secret in reply.text


def test_without_mail_the_reset_page_says_whom_to_ask(client):
    assert "Ask this site's administrator" in client.get("/accounts/password/reset/").text


def test_mail_verifies_an_address_and_resets_a_password(new_site, mail_server):
    port = free_port()
    site = new_site(
        COURSEIVA_URL=f"http://127.0.0.1:{port}",
        COURSEIVA_MAIL_URL=mail_server.url,
        COURSEIVA_VERIFY_EMAIL="1",
    )
    server = site.serve(port=port)

    def mailed_link():
        mail = wait_until(lambda: mail_server.inbox, "a mail").pop()
        assert mail["To"] == "new@example.com"
        return re.search(r"http://\S+", mail.get_content())[0]

    client = server.client()
    client.submit("/accounts/signup/", email="new@example.com", password1=PASSWORD)
    assert client.get("/api/v1/me").status_code == 401
    client.submit(mailed_link())
    assert client.get("/api/v1/me").status_code == 200

    forgetful = server.client()
    forgetful.submit("/accounts/password/reset/", email="stranger@example.com")
    assert mail_server.inbox == []
    forgetful.submit("/accounts/password/reset/", email="new@example.com")
    forgetful.submit(mailed_link(), password1="a new pass phrase", password2="a new pass phrase")
    assert forgetful.get("/api/v1/me").status_code == 200
    assert client.get("/api/v1/me").status_code == 401


@pytest.mark.parametrize(
    ("role", "place"), [("learner", "/study/"), ("author", "/admin/"), ("instructor", "/cohorts/")]
)
def test_signing_in_leads_to_each_roles_own_work(client, new_user, role, place):
    user = new_user("someone@example.com", role)

    assert client.post("/accounts/login/", {"login": user.email, "password": PASSWORD}).url == place
