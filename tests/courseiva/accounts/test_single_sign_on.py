from playwright.sync_api import expect

from tests.support.programs import free_port


def continue_as(open_browser, server, provider, email, verified=True):
    provider.person = {"sub": email, "email": email, "email_verified": verified, "name": "Test SSO"}
    page = open_browser(server.url)
    page.goto("/accounts/login/?next=/accounts/")
    page.get_by_role("button", name="Continue with Example ID").click()
    return page


def test_a_newcomer_gets_an_account_from_the_provider(new_site, openid_provider, open_browser):
    server = new_site(**openid_provider.variables).serve()

    page = continue_as(open_browser, server, openid_provider, "New@example.com")

    expect(page.get_by_label("Name")).to_have_value("Test SSO")
    assert page.request.get("/api/v1/me").json()["email"] == "new@example.com"


def test_an_invitation_only_site_takes_only_its_own_people_with_verified_emails(
    new_site, openid_provider, open_browser
):
    site = new_site(COURSEIVA_SIGN_UP="invitation", **openid_provider.variables)
    earlier_token = site.add_user("known@example.com", "instructor")
    server = site.serve()

    for email, verified in [("stranger@example.com", True), ("known@example.com", False)]:
        page = continue_as(open_browser, server, openid_provider, email, verified)
        expect(page.get_by_role("heading", name="need an invitation")).to_be_visible()

    page = continue_as(open_browser, server, openid_provider, "known@example.com")
    expect(page.get_by_text("known@example.com · instructor")).to_be_visible()
    assert server.client(earlier_token).get("/api/v1/me").status_code == 401


def test_a_provider_that_is_down_is_named_as_the_cause(client, db, settings):
    nowhere = {"server_url": f"http://127.0.0.1:{free_port()}"}
    provider = {"provider_id": "sso", "name": "Example ID", "client_id": "x", "settings": nowhere}
    settings.SOCIALACCOUNT_PROVIDERS = {"openid_connect": {"APPS": [provider]}}
    client.raise_request_exception = False

    assert "sign-in provider" in client.post("/accounts/oidc/sso/login/").text


SECOND_FACTOR = """
from allauth.mfa.totp.internal.auth import TOTP, generate_totp_secret
TOTP.activate(User.objects.get(), generate_totp_secret())
"""
COUNT = "print(Authenticator.objects.count(), *SocialAccount.objects.values_list('uid', flat=True))"


def arrive(server, provider, **claims):
    provider.person = claims
    client = server.client()
    client.submit("/accounts/oidc/sso/login/")
    return client


def is_signed_in(client):
    return client.get("/api/v1/me").status_code == 200


def test_the_owner_of_an_email_ends_every_way_in_of_whoever_had_taken_it(new_site, openid_provider):
    site = new_site(**openid_provider.variables)
    server, email = site.serve(), "owner@example.com"
    squatter = arrive(server, openid_provider, sub="squatter", email=email, email_verified=False)
    site.python(SECOND_FACTOR)
    assert is_signed_in(squatter)

    owner = arrive(server, openid_provider, sub="owner", email=email, email_verified=True)

    assert is_signed_in(owner)
    assert not is_signed_in(squatter)
    assert not is_signed_in(arrive(server, openid_provider, sub="squatter", email=email))
    assert site.python(COUNT + SECOND_FACTOR) == "0 owner"

    # From now on the second factor is the owner's, and another identity of theirs must pass it.
    again = arrive(server, openid_provider, sub="again", email=email, email_verified=True)
    assert not is_signed_in(again)
    assert is_signed_in(owner)


def test_a_provider_that_verifies_no_email_is_trusted_for_named_domains(new_site, openid_provider):
    site = new_site(
        COURSEIVA_SIGN_UP="invitation",
        COURSEIVA_OIDC_TRUSTED_DOMAINS="Example.com, @example.net",
        **openid_provider.variables,
    )
    for email in ("known@example.com", "known@example.org"):
        site.run("adduser", email)
    server = site.serve()

    assert is_signed_in(arrive(server, openid_provider, sub="1", email="Known@EXAMPLE.com"))
    assert not is_signed_in(arrive(server, openid_provider, sub="2", email="known@example.org"))
    assert not is_signed_in(arrive(server, openid_provider, sub="3", email="new@example.com"))
