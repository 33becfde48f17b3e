import pytest
from django.test import Client

from courseiva.accounts import personal_data, users
from courseiva.accounts.models import User
from courseiva.site.models import Acceptance, SitePage
from exams.cohorts import invitations
from exams.models import Member
from tests.questions.admin.pages import Form
from tests.support import banks, cohorts
from tests.support.people import PASSWORD
from tests.support.sites import Http
from tests.support.sitting import client_of

PAGES = "/admin/courseiva/sitepage/"


@pytest.fixture
def terms(save):
    save(f"{PAGES}add/", title="Terms of use", text="Be **fair**. <b>", must_be_accepted="on")
    return SitePage.objects.get()


def test_a_page_is_linked_from_the_footer_and_its_html_stays_text(terms, client):
    assert '<a href="/pages/terms-of-use/" dir="auto">Terms of use</a>' in client.get("/").text
    assert "Be <strong>fair</strong>. &lt;b&gt;" in client.get("/pages/terms-of-use/").text


def test_two_pages_cannot_have_one_address(terms, save):
    assert "already exists" in save(f"{PAGES}add/", title="Terms of use", text="Other").text


def test_an_invited_person_must_accept_to_sign_up(terms, client, instructor, set_site):
    set_site(sign_up_is_open=False)
    cohort = cohorts.cohort_of(instructor, banks.published())
    member = Member.objects.create(cohort=cohort, email="new@example.com")
    client.get(invitations.path_for(member))
    form = Form(client, "/accounts/signup/")

    assert "select this box" in form.press(email=member.email, password1=PASSWORD).text
    assert not User.objects.filter(email=member.email).exists()
    form.send(email=member.email, password1=PASSWORD, terms=f"{terms.pk}.1")

    assert client.get("/accounts/").status_code == 200
    user = User.objects.get(email=member.email)
    (accepted,) = personal_data.collect(user)["pages_accepted"]
    assert (accepted["page__title"], accepted["edition"]) == ("Terms of use", 1)
    users.delete(user, by=user)
    assert not Acceptance.objects.exists()


def test_a_new_edition_is_asked_for_at_the_next_sign_in(terms, save, learner):
    first = client_of(learner)
    asked = first.get("/accounts/").url
    assert Form(first, asked).send(terms=f"{terms.pk}.1").redirect_chain == [("/accounts/", 302)]

    save(f"{PAGES}{terms.pk}/change/", text="A typo fixed.")
    assert client_of(learner).get("/accounts/").status_code == 200
    save(f"{PAGES}{terms.pk}/change/", text="New rules.", ask_again="on")

    assert first.get("/accounts/").status_code == 200
    second = client_of(learner)
    assert second.get("/accounts/").url == asked
    for path in ("/pages/terms-of-use/", "/offline/", "/api/v1/me", "/accounts/data/"):
        assert second.get(path).status_code == 200
    assert "select this box" in Form(second, asked).press(terms=f"{terms.pk}.1").text


def test_deleting_the_page_lets_everyone_in(terms, save, learner):
    waiting = client_of(learner)

    save(f"{PAGES}{terms.pk}/delete/")

    assert waiting.get("/accounts/", follow=True).redirect_chain[-1] == ("/accounts/", 302)


def test_single_sign_on_leads_to_the_terms(terms, settings, openid_provider):
    variables, client = openid_provider.variables, Client()
    provider = {
        "provider_id": "sso",
        "client_id": variables["COURSEIVA_OIDC_CLIENT_ID"],
        "secret": variables["COURSEIVA_OIDC_CLIENT_SECRET"],
        "settings": {"server_url": variables["COURSEIVA_OIDC_ISSUER"], "oauth_pkce_enabled": True},
    }
    settings.SOCIALACCOUNT_PROVIDERS = {"openid_connect": {"APPS": [provider]}}
    openid_provider.person = {"sub": "1", "email": "new@example.com", "email_verified": True}
    there = client.post("/accounts/oidc/sso/login/").url
    back = Http("").get(there, allow_redirects=False).headers["Location"]

    page = client.get(back, follow=True)

    assert "Before you continue" in page.text
    Form(client, page.redirect_chain[-1][0]).send(terms=f"{terms.pk}.1")
    assert Acceptance.objects.get().user.email == "new@example.com"
