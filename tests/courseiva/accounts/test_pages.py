"""The account pages in a browser."""

import json
import time

from allauth.mfa.totp.internal.auth import format_hotp_value, hotp_value
from playwright.sync_api import expect

from courseiva.accounts import tokens
from courseiva.accounts.models import User
from courseiva.notices import notify
from tests.support.browser import (
    assert_usable,
    sign_in,
    sign_in_with_password,
)
from tests.support.people import PASSWORD


def press(page, name):
    page.get_by_role("main").get_by_role("button", name=name).click()


def test_a_visitor_signs_up_keeps_a_token_takes_their_data_and_leaves(new_page):
    page = new_page(timezone_id="Europe/Paris")
    page.goto("/accounts/signup/?next=/accounts/")
    page.get_by_label("Name").fill("<b>Test</b> learner")
    page.get_by_label("Email").fill("New@Example.com")
    page.get_by_label("Password").fill("password")
    press(page, "Create account")
    expect(page.get_by_text("too common")).to_be_visible()
    assert_usable(page)
    page.get_by_label("Password").fill(PASSWORD)
    press(page, "Create account")
    expect(page.get_by_label("Time zone")).to_have_value("Europe/Paris")

    page.get_by_role("link", name="New token").click()
    page.get_by_label("Password").fill(PASSWORD)
    press(page, "Continue")
    page.get_by_label("What is it for?").fill("My script")
    press(page, "Create token")
    token = page.locator(".to-copy").inner_text()
    assert tokens.owner_of(token).email == "new@example.com"
    assert_usable(page)
    page.get_by_role("link", name="Back to your account").click()
    expect(page.get_by_role("heading", name="Your account")).to_be_visible()
    assert token not in page.content()
    assert_usable(page)
    press(page, "Revoke My script")
    expect(page.get_by_text("no longer works")).to_be_visible()
    assert tokens.owner_of(token) is None

    with page.expect_download() as download:
        page.get_by_role("link", name="Download my data").click()
    assert json.loads(download.value.path().read_text())["account"]["name"] == "<b>Test</b> learner"

    page.get_by_role("link", name="Delete my account").click()
    expect(page.get_by_text("Your problem reports remain for the authors")).to_be_visible()
    page.get_by_label("cannot be undone").check()
    assert_usable(page)
    press(page, "Delete my account")
    expect(page.get_by_text("have been deleted")).to_be_visible()
    assert not User.objects.exists()


def test_two_factor_sign_in_guards_the_admin(new_page, author):
    page = new_page()
    sign_in_with_password(page, author.email)
    page.goto("/accounts/")
    page.get_by_role("link", name="Turn on").click()
    secret = page.locator(".to-copy").inner_text()
    assert_usable(page)
    page.locator("[name=code]").fill(format_hotp_value(hotp_value(secret, int(time.time()) // 30)))
    press(page, "Turn on")
    recovery_code = page.get_by_label("Unused codes").input_value().split()[0]
    expect(page.get_by_text("Each code works once.")).to_be_visible()
    assert_usable(page)

    later = new_page()
    later.goto("/admin/login/")
    later.get_by_label("Email").fill(author.email)
    later.get_by_label("Password").fill(PASSWORD)
    press(later, "Sign in")
    expect(later.locator("[name=code]")).to_be_visible()
    expect(later.get_by_text("type one of your recovery codes.")).to_be_visible()
    assert_usable(later)
    assert later.request.get("/admin/", max_redirects=0).status == 302
    later.locator("[name=code]").fill(recovery_code)
    press(later, "Sign in")
    expect(later).to_have_url("/admin/")


def test_an_administrator_adds_a_person_who_then_chooses_a_password(new_page, administrator):
    page = new_page()
    sign_in(page, administrator)
    page.goto("/admin/accounts/user/add/")
    page.get_by_label("Email").fill("New@example.com")
    page.get_by_label("Instructor").check()
    page.locator("[name=_save]").click()
    link = page.locator(".to-copy").inner_text()
    assert_usable(page)

    theirs = new_page()
    theirs.goto(link)
    assert_usable(theirs)
    theirs.get_by_label("New password").fill(PASSWORD)
    theirs.get_by_label("Repeat the password").fill(PASSWORD)
    press(theirs, "Save and sign in")

    expect(theirs.get_by_role("link", name="Account", exact=True)).to_be_visible()
    assert User.objects.get(email="new@example.com").roles == ["instructor"]


def test_a_notice_is_new_until_it_has_been_seen(page, learner):
    notify([learner.pk, learner.pk], "Your score went from <b>41</b> to 42.", "/accounts/")
    sign_in(page, learner)

    page.goto("/notices/")

    expect(page.get_by_role("link", name="from <b>41</b> to 42")).to_have_count(1)
    expect(page.get_by_text("New", exact=True)).to_be_visible()
    assert_usable(page)
    page.reload()
    expect(page.get_by_text("New", exact=True)).to_have_count(0)


def test_a_visitors_pages_are_accessible_and_fit_a_phone(page):
    headings = {
        "/accounts/login/": "Sign in",
        "/accounts/password/reset/": "Reset your password",
        "/accounts/password/reset/key/1-old/": "This link no longer works",
        "/no/such/page/at/all/": "Page not found",
    }
    for path, heading in headings.items():
        page.goto(path)
        expect(page.get_by_role("heading", level=1)).to_have_text(heading)
        assert_usable(page)
