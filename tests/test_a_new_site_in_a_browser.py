"""From an empty site to a branded one with a public exam, with no command but `serve`."""

import re

from playwright.sync_api import expect

from tests.support import banks
from tests.support.browser import assert_usable, follow, press
from tests.support.people import PASSWORD
from tests.support.programs import wait_until

SHEET = "Question,Option A,Option B,Correct answer,Topic\n" + "".join(
    f"Which plan suits team number {n}?,Suitable,Tempting,A,{'Identity' if n < 8 else 'Storage'}\n"
    for n in range(13)
)


def file(name, data):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": data}


def fill(page, values):
    for label, value in values.items():
        page.get_by_label(re.compile(f"^{re.escape(label)}:?$")).fill(value)


def brand_the_site(page):
    follow(page, "Open the settings")
    fill(page, {"Site name": "Acme Academy", "Accent color": "#ff9900", "Headline": "Learn Azure"})
    page.get_by_label("Logo", exact=True).set_input_files(file("logo.png", banks.png()))
    press(page, "Save")
    assert_usable(page)
    follow(page, "Work queue")
    follow(page, "Write a page")
    fill(page, {"Title": "Terms of use", "Text": "Do not share the questions."})
    page.get_by_label("People must accept it").check()
    press(page, "Save")


def publish_an_exam(page):
    follow(page, "Work queue")
    follow(page, "Import a file")
    page.get_by_label("Files").set_input_files(file("bank.csv", SHEET.encode()))
    fill(page, {"Exam code": "AZ-104"})
    press(page, "Preview")
    press(page, "Import and publish")
    fill(page, {"Title": "Azure Administrator", "Vendor": "Microsoft", "Time in minutes": "30"})
    fill(page, {"Number of questions": "10", "Identity": "60", "Storage": "40"})
    page.get_by_label("The first 10").check()
    assert_usable(page)
    press(page, "Save")


def score_3_of_10(page):
    page.goto("/")
    expect(page).to_have_title("Learn Azure · Acme Academy")
    page.get_by_role("link", name="Azure Administrator").first.click()
    page.get_by_role("link", name="Set 1").first.click()
    for number in range(10):
        page.get_by_role("radio", name="Suitable" if number < 3 else "Tempting").nth(number).check()
    press(page, "Check my answers")
    expect(page.get_by_text("3 of 10")).to_be_visible()


def sign_up(page):
    follow(page, "Save my progress")
    fill(page, {"Email": "learner@example.com", "Password": PASSWORD})
    page.get_by_label("I have read and accept").check()
    assert_usable(page)
    press(page, "Create account")


def test_an_owner_sets_up_a_site_and_a_visitor_keeps_their_score(site, open_browser):
    server, other_node = site.serve(), site.serve("--no-sweep")
    owner, visitor = open_browser(server.url), open_browser(server.url)
    owner.goto(re.search(r"/setup/\S+", server.output)[0])
    fill(owner, {"Email": "owner@example.com", "Password": PASSWORD})
    owner.keyboard.press("Enter")

    brand_the_site(owner)
    publish_an_exam(owner)
    score_3_of_10(visitor)
    sign_up(visitor)

    expect(visitor.get_by_text("3 of 10")).to_be_visible()
    follow(visitor, "See your history")
    expect(visitor.locator("main li")).to_contain_text(re.compile(r"10 of 10 answered\s+30%"))
    expect(visitor.locator(".brand img")).not_to_have_js_property("naturalWidth", 0)
    wait_until(lambda: "Acme Academy" in other_node.client().get("/").text, "the name had spread")
