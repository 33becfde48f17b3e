"""An author's work in Chromium."""

import pytest
from playwright.sync_api import expect

from questions.models import Question, Report
from tests.questions.admin.pages import stored, url
from tests.questions.admin.test_imports import SHEET
from tests.support import banks
from tests.support.browser import (
    assert_usable,
    follow,
    press,
    sign_in,
)


@pytest.fixture
def page(page, author):
    sign_in(page, author)
    return page


def test_upload_preview_and_confirm(page):
    page.goto("/admin/")
    page.get_by_role("link", name="Import questions").click()
    file = {"name": "ports.csv", "mimeType": "text/csv", "buffer": SHEET.encode()}
    page.get_by_label("Files").set_input_files(file)
    page.get_by_label("Exam").fill("NET-200")
    press(page, "Preview")

    expect(page.get_by_role("listitem").filter(has_text="Row 4")).to_contain_text(
        "No correct answer"
    )
    assert not Question.objects.exists()
    assert_usable(page)
    page.get_by_label("Role of column F").select_option("trap")
    press(page, "Update the preview")
    press(page, "Import and publish")

    expect(page.get_by_role("status")).to_contain_text("2 questions published")
    assert Question.objects.first().trap == "Secure shell"
    follow(page, "Skip, and see the questions")
    assert_usable(page)
    page.get_by_label("Select all objects on this page").check()
    page.get_by_label("Action:").select_option("export_chosen")
    press(page, "Go")
    with page.expect_download() as download:
        press(page, "Download")
    assert "Secure shell" in download.value.path().read_text()


MISREAD = """1. איזו יציאה משמשת את SSH בשרת Linux?
A. 21
B. 22
Answer: B

2. Which protocol resolves names?
A. ARP
B. DNS C. NTP
Answer: B
"""


def test_repairing_a_misread_question_in_the_preview_and_publishing_it(page):
    page.goto(url("question_import"))
    page.get_by_label("Or paste questions").fill(MISREAD)
    page.get_by_label("Exam").fill("NET-200")
    press(page, "Preview")

    expect(page.locator("#doubtful .source")).to_contain_text("B. DNS C. NTP")
    expect(page.locator("#new .as-read > .prose")).to_have_css("direction", "rtl")
    press(page, "Fix")
    assert_usable(page)
    page.get_by_label("Option 2", exact=True).fill("NTP")
    page.get_by_label("Option 2 is correct").uncheck()
    page.get_by_label("Option 3", exact=True).fill("DNS")
    page.get_by_label("Option 3 is correct").check()
    press(page, "Save the question")
    expect(page.locator("#doubtful")).to_have_count(0)
    press(page, "Import and publish")

    expect(page.get_by_role("status")).to_contain_text("2 questions published")
    options = Question.objects.get(stem__contains="names").live.source["options"]
    assert [(each["text"], each["correct"]) for each in options] == [
        ("ARP", False),
        ("NTP", False),
        ("DNS", True),
    ]


def test_adding_and_publishing_a_question(page, blueprint):
    page.goto(url("question_add"))
    option = [page.get_by_role("group", name=f"Option {n}") for n in range(1, 6)]
    page.get_by_label("Type", exact=True).select_option("matching")
    expect(option[0].get_by_label("Match")).to_be_visible()
    expect(option[0].get_by_label("Correct")).to_be_hidden()
    page.get_by_label("Type", exact=True).select_option("single")

    page.get_by_label("Question text", exact=True).fill("Which command lists pods?")
    press(page, "Add an option")
    for row, text in zip(option, ["ls", "ps", "top", "df", "`kubectl get pods`"], strict=True):
        row.get_by_label("Text").fill(text)
    option[4].get_by_label("Correct").check()
    option[4].get_by_role("button", name="Move up").click()
    option[0].get_by_role("button", name="Remove").click()
    page.get_by_label("Topic").select_option(label="Routing")
    image = {"name": "pods.png", "mimeType": "image/png", "buffer": banks.png()}
    page.get_by_label("Add an image").set_input_files(image)
    page.get_by_label("Alt text").fill("Three pods")
    press(page, "Preview")

    expect(page.locator("#preview").get_by_alt_text("Three pods")).to_have_js_property(
        "naturalWidth", 40
    )
    assert_usable(page)
    press(page, "Save and publish")

    expect(page.get_by_text("Published. Learners now get version 1.")).to_be_visible()
    source = Question.objects.latest("pk").live.source
    assert [each["text"] for each in source["options"]] == ["ps", "top", "`kubectl get pods`", "df"]
    assert source["image"]["name"] == "pods.png"


def test_two_authors_edit_one_question(page, new_page, new_user, blueprint):
    second, colleague = new_page(), new_user("second@example.com", "author")
    blueprint.exam.authors.add(colleague)
    sign_in(second, colleague)
    for each in (page, second):
        each.goto(url("question_change", stored("q1").pk))

    page.get_by_label("Question text", exact=True).fill("The first author's stem")
    press(page, "Save and publish")
    expect(page.get_by_text("Learners now get version 2")).to_be_visible()
    option = second.get_by_role("group", name="Option 2")
    option.get_by_label("Text").fill("Alluring")
    expect(option.get_by_text("Does the rationale still fit?")).to_be_visible()
    press(second, "Save and publish")

    expect(second.get_by_role("alert")).to_contain_text("someone changed this question")
    expect(option.get_by_label("Text")).to_have_value("Alluring")
    assert stored("q1").stem == "The first author's stem"
    second.get_by_label("Question text", exact=True).fill("The first author's stem")
    press(second, "Save and publish")
    expect(second.get_by_text("Learners now get version 3")).to_be_visible()


def test_the_other_pages_are_accessible_and_fit_a_phone(page, blueprint, learner):
    report = Report.objects.create(version=stored("q1").live, learner=learner, reason="key")
    for address in (
        "/admin/",
        url("blueprint_change", blueprint.pk),
        url("blueprint_report", blueprint.pk),
        url("report_change", report.pk),
    ):
        page.goto(address)
        assert_usable(page)
