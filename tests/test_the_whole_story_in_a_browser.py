"""On a new site as `serve` runs it: an author publishes, a learner sits, an instructor sees."""

import re

from playwright.sync_api import expect

from questions.formats import write_bank
from tests.support.banks import SECRET, bank, question
from tests.support.browser import follow, press, sign_in_with_password
from tests.support.people import PASSWORD
from tests.support.programs import wait_until
from tests.support.room import Room


def publish_a_question(page):
    page.goto("/admin/")
    follow(page, "Add a question")
    page.get_by_label("Question text", exact=True).fill("Which prefix wins: a /16 or a /24?")
    options = [page.get_by_role("group", name=f"Option {number}") for number in (1, 2)]
    for row, text in zip(options, ["Right", "Tempting"], strict=True):
        row.get_by_label("Text").fill(text)
        row.get_by_label("Rationale").fill(f"Why {text.lower()}: the longer prefix is more exact.")
    options[0].get_by_label("Correct").check()
    page.get_by_label("Common trap", exact=True).fill("Taking the larger network for the better.")
    page.get_by_label("Topic").select_option(label="Routing")
    press(page, "Save and publish")
    expect(page.get_by_text("Learners now get version 1.")).to_be_visible()


def create_a_cohort(page):
    page.goto("/cohorts/")
    follow(page, "New cohort")
    page.get_by_label("Name").fill("Spring")
    press(page, "Create cohort")
    follow(page, "Learners")
    return re.search(r"\b[A-Z2-9]{5}-[A-Z2-9]{5}\b", page.inner_text("main"))[0]


def sign_up_and_join(page, code):
    page.goto("/")
    follow(page, "Sign up")
    page.locator("[name=email]").fill("learner@example.com")
    page.locator("[name=password1]").fill(PASSWORD)
    page.locator("[name=password1]").press("Enter")
    expect(page.get_by_role("heading", name="My study")).to_be_visible()
    # The header learns of the site's first cohort when the site's settings are next reloaded.
    cohorts = page.get_by_role("link", name="Cohorts", exact=True)
    wait_until(lambda: page.reload() and cohorts.count(), "the link to Cohorts")
    follow(page, "Cohorts")
    page.locator("[name=code]").fill(code.lower())
    press(page, "Continue")
    press(page, "Join the cohort")


def sit_a_mock(page):
    """Rightly, apart from the author's new question."""
    page.goto("/exams/net-100/")
    follow(page, "Mock exam")
    press(page, "Start mock exam")
    room = Room(page)
    for position in range(1, 31):
        expect(room.question).to_contain_text(f"Question {position} of 30")
        room.option("Tempting" if "prefix" in room.question.inner_text() else "Right").check()
        page.keyboard.press("n")
    assert SECRET not in page.content()
    room.submit()
    room.expect_score("29 of 30 points")


def test_from_a_new_question_to_the_instructors_dashboard(site, open_browser):
    questions = [question(f"q{n}", topic="Addressing" if n < 18 else "Routing") for n in range(29)]
    file = site.folder / "bank.json"
    file.write_bytes(write_bank(bank(questions=questions, length=30), "json").data)
    site.run("import", file, "--publish")
    for role in ("admin", "instructor"):
        site.run(
            "adduser", f"{role}@example.com", "--role", role, "--password-stdin", stdin=PASSWORD
        )
    url = site.serve().url
    author, instructor, learner = (open_browser(url) for _ in range(3))

    sign_in_with_password(author, "admin@example.com")
    publish_a_question(author)
    sign_in_with_password(instructor, "instructor@example.com")
    sign_up_and_join(learner, create_a_cohort(instructor))
    sit_a_mock(learner)

    missed = learner.locator("details.reviewed", has_text="Which prefix wins")
    missed.locator("summary").first.click()
    expect(missed).to_contain_text("Taking the larger network for the better.")
    expect(missed.locator("li", has_text="Your answer")).to_contain_text("Why tempting")
    follow(learner, "See your readiness")
    expect(learner.get_by_role("heading", name="Ready")).to_be_visible()
    expect(learner.locator("#readiness").get_by_text("Routing").first).to_be_visible()

    follow(instructor, "Dashboard")
    expect(instructor.get_by_role("row", name="learner@example.com").first).to_contain_text("Ready")
