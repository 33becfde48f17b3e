"""Which language a person gets: their account's, then the footer's, then their browser's."""

import re

import pytest
from allauth.mfa.totp.internal.auth import TOTP, generate_totp_secret
from django.test import Client
from django.utils import translation

from courseiva.accounts import tokens
from courseiva.accounts.models import User
from courseiva.models import AuditEntry
from courseiva.site import current
from courseiva.site.models import SitePage
from tests.support.people import PASSWORD

pytestmark = pytest.mark.django_db

SIGN_IN = {"en": "Sign in", "es": "Iniciar sesión", "pt-br": "Entrar"}
SITE = "http://testserver"


def browser(language, user=None, **options):
    client = Client(headers={"Accept-Language": language}, **options)
    if user:
        client.force_login(user)
    return client


def language_of(page):
    [declared] = re.findall(r'<html lang="([\w-]+)"', page.text)
    assert page["Content-Language"] == declared
    return declared


def choose_in_footer(client, page, language):
    """Send the page's own form, as a browser would."""
    form = re.search(r'action="/language/".*?</form>', page.text, re.DOTALL)[0]
    fields = dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', form))
    assert f'value="{language}"' in form
    return client.post(
        "/language/", fields | {"language": language}, headers={"Origin": SITE}, follow=True
    )


@pytest.mark.parametrize(
    ("asked", "given"),
    [
        ("es-MX,es;q=0.9", "es"),
        ("pt", "pt-br"),
        ("pt-PT", "pt-br"),
        ("de,es;q=0.5", "es"),
        ("de", "en"),
        ("not a language", "en"),
    ],
)
def test_a_visitor_gets_the_nearest_language_to_their_browsers(asked, given):
    page = browser(asked).get("/accounts/login/")

    assert language_of(page) == given
    assert f"<h1>{SIGN_IN[given]}</h1>" in page.text


def test_a_visitor_chooses_on_a_cached_page_and_sign_up_keeps_the_choice():
    client = browser("es", enforce_csrf_checks=True)
    front = client.get("/?q=net")
    assert "public" in front["Cache-Control"]

    chosen = choose_in_footer(client, front, "pt-br")

    assert (chosen.redirect_chain, language_of(chosen)) == ([("/?q=net", 302)], "pt-br")
    client.handler.enforce_csrf_checks = False
    client.post("/accounts/signup/", {"email": "new@example.com", "password1": PASSWORD})
    assert language_of(browser("en", User.objects.get()).get("/accounts/")) == "pt-br"


def test_sign_up_without_a_choice_goes_on_following_the_browser():
    browser("es").post("/accounts/signup/", {"email": "new@example.com", "password1": PASSWORD})

    user = User.objects.get()
    assert (user.language, user.reading_language) == ("", "es")


def test_the_accounts_choice_holds_on_every_device_until_it_is_cleared(learner):
    laptop, phone = browser("en", learner), browser("en", learner)

    choose_in_footer(laptop, laptop.get("/accounts/"), "es")
    assert language_of(phone.get("/accounts/")) == "es"

    saved = laptop.post("/accounts/", {"language": "", "time_zone": "UTC"}, follow=True)
    assert "Saved." in saved.text
    assert language_of(saved) == language_of(phone.get("/accounts/")) == "en"


def test_a_page_that_answered_a_post_leads_back_to_its_form(learner):
    client = browser("en", learner)
    refused = client.post("/accounts/tokens/9/revoke/", headers={"Referer": f"{SITE}/accounts/"})

    page = choose_in_footer(client, refused, "es")

    assert (refused.status_code, page.status_code) == (404, 200)
    assert "Tu cuenta" in page.text


def test_the_language_can_be_chosen_before_the_terms_are_accepted(learner):
    SitePage.objects.create(title="Terms", slug="terms", text="Be fair.", must_be_accepted=True)
    current.refresh()
    client = browser("en", learner)

    page = choose_in_footer(client, client.get("/accounts/", follow=True), "es")

    assert "Antes de continuar" in page.text


def test_an_unknown_language_is_not_saved(learner):
    client = browser("es", learner)

    client.post("/language/", {"language": "fr"}, headers={"Origin": SITE})

    assert language_of(client.get("/accounts/")) == "es"
    assert User.objects.get().language == ""


def test_a_choice_whose_catalog_is_gone_gives_way_to_the_browser(new_user):
    user = new_user("learner@example.com", language="fr")

    assert language_of(browser("es", user).get("/accounts/")) == "es"
    assert User.objects.get().reading_language == "es"


def test_the_api_follows_the_account_by_token_and_by_session(new_user):
    user = new_user("learner@example.com", language="es")
    token = {"Authorization": f"Bearer {tokens.issue(user)}"}
    session = browser("pt", user, enforce_csrf_checks=True)

    assert browser("pt").get("/api/v1/me", headers=token)["Content-Language"] == "es"
    assert "Falta el token CSRF" in session.post("/api/v1/cohorts").json()["detail"]
    assert browser("pt").get("/api/v1/me").json()["detail"].startswith("Entre ou envie")


def test_a_request_that_is_refused_early_is_told_in_the_browsers_language(settings):
    settings.BODY_LIMITS = {"/": 10}

    too_large = browser("es").post("/accounts/login/", {"login": "x" * 20})
    with translation.override("es"):  # as the thread's last request leaves it
        invalid = browser("en").get("/?q=%00")

    assert (too_large.status_code, language_of(too_large)) == (413, "es")
    assert "Aquí el límite es de" in too_large.text
    assert "The address contains a NUL character." in invalid.text


def test_a_password_link_is_mailed_in_its_recipients_language(new_user, mailoutbox):
    new_user("learner@example.com", language="pt-br")

    page = browser("es").post(
        "/accounts/password/reset/", {"email": "learner@example.com"}, follow=True
    )

    [mail] = mailoutbox
    assert mail.subject == "Courseiva: Redefina sua senha"
    assert re.search(r"abra este link.*\n\nhttp\S+/password/reset/key/", mail.body)
    assert "Revisa tu correo" in page.text


def test_the_audit_log_is_worded_for_whoever_reads_it(administrator, learner):
    fields = {"email": learner.email, "time_zone": "UTC", "is_active": "on", "is_author": "on"}
    address = f"/admin/accounts/user/{learner.pk}/change/"

    browser("pt", administrator).post(address, fields | {"time_multiplier": "1.5"})

    log = browser("es", administrator).get("/admin/courseiva/auditentry/").text
    assert "Cambió el multiplicador de tiempo a 1,5. Añadió un rol: Autor." in log
    assert AuditEntry.objects.get().summary == (
        "Set the time multiplier to 1.5. Added a role: Author."
    )


def test_two_factor_pages_are_translated_and_their_forms_work(new_user):
    user = new_user("learner@example.com", language="es")
    client = Client()
    client.post("/accounts/login/", {"login": user.email, "password": PASSWORD})
    TOTP.activate(user, generate_totp_secret())

    assert "Generar códigos nuevos" in client.get("/accounts/2fa/").text
    assert "reemplazan" in client.get("/accounts/2fa/recovery-codes/generate/").text
    assert "Ya no necesitarás un código" in client.get("/accounts/2fa/totp/deactivate/").text
    turned_off = client.post("/accounts/2fa/totp/deactivate/", follow=True)

    assert "La verificación en dos pasos está desactivada." in turned_off.text
