"""Every action publishes exactly what its page showed."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from questions import exporting, importing
from questions.formats import write_bank
from questions.models import Case, Exam
from questions.records import Case as CaseRecord
from tests.questions.admin.pages import Form, act, editor, stored, url
from tests.support import banks
from tests.support.sitting import client_of

HEADER = "ID,Question,A,B,C,D,Answer"
ROW = "q1,What does question q1 ask?,Right,Tempting,Wrong,Worse,A"


@pytest.fixture
def colleague(administrator):
    return client_of(administrator)


def preview(client, text, name="bank.csv"):
    file = SimpleUploadedFile(name, text if isinstance(text, bytes) else text.encode())
    return Form(client, url("question_import")).press(chosen=file, exam="NET-100")


def case_page(client):
    return Form(client, url("case_change", Case.objects.get().pk))


def with_a_case_study():
    questions = [banks.question(ref, case="c") for ref in ("q1", "q2")]
    banks.published(questions=questions, cases=[CaseRecord(id="c", text="Two sites.")])


@pytest.mark.parametrize(
    ("button", "row", "reason"),
    [
        ("_review", ROW, "It is in review."),
        ("_save", ROW, "It has unpublished edits that are not in this file."),
        (
            "_save",
            ROW.replace("ask", "mean"),
            "It has unpublished edits that are not in this file.",
        ),
    ],
    ids=["in review", "unchanged", "changed"],
)
def test_an_import_publishes_nobodys_waiting_edit(
    client, colleague, blueprint, button, row, reason
):
    editor(colleague, "q1").press(button, explanation="Half a thought")
    status = stored("q1").status

    page = preview(client, f"{HEADER}\n{row}\n{ROW.replace('q1', 'new')}\n")
    assert f"This import does not publish it. {reason}" in page.text
    done = page.press("_publish")

    assert "1 question published" in done.text
    assert f"q1 was not published. {reason}" in done.text
    assert (stored("q1").live.number, stored("q1").status) == (1, status)
    assert "Half a thought" in act(client, "publish", ["q1"]).text  # nor does the list, unread


def test_an_export_of_a_question_in_review_does_not_publish_it(client, blueprint):
    editor(client, "q1").press("_review", stem="Waiting")

    exported = write_bank(exporting.bank_of(blueprint.exam), "json").data
    preview(client, exported, "bank.json").press("_publish")

    assert (stored("q1").live.number, stored("q1").status) == (1, "in_review")


def test_a_file_that_was_imported_as_drafts_is_shown_again_before_it_is_published(
    client, blueprint
):
    sheet = f"{HEADER}\n{ROW.replace('ask', 'mean')}\n"
    preview(client, sheet).press("_import")

    page = preview(client, sheet)
    assert b"<del>ask</del><ins>mean</ins>" in page.response.content
    page.press("_publish")

    assert stored("q1").live.number == 2


def test_an_edit_between_planning_and_publishing_stays_a_draft(client, blueprint):
    plan = importing.plan(banks.bank())
    editor(client, "q1").press(stem="Slipped in")

    _, outcome = importing.apply(plan, publish=True)

    assert ([row.ref for row in outcome.refused], stored("q1").live.number) == (["q1"], 1)


@pytest.mark.parametrize(
    ("sheet", "text_format"),
    [
        (f"{HEADER}\n{ROW}\n", "markdown"),
        # The format is changed only where it matters to some text.
        (f"{HEADER},Explanation,Text format\n{ROW},See __init__.py,plain\n", "plain"),
    ],
    ids=["no column", "a column"],
)
def test_a_sheet_changes_the_text_format_only_if_it_states_one(
    client, blueprint, sheet, text_format
):
    editor(client, "q1").press("_publish", text_format="markdown")

    assert "Imported into" in preview(client, sheet).press("_publish").text

    assert stored("q1").live.source["text_format"] == text_format


def test_the_list_shows_someone_elses_edit_first_and_publishes_only_that(
    client, colleague, blueprint
):
    editor(colleague, "q1").press(explanation="First thought")

    page = act(client, "publish")
    assert ("First thought" in page.text, stored("q1").live.number) == (True, 1)
    editor(colleague, "q1").press(explanation="Second idea")
    page = page.press("confirmed")
    assert ("Nothing was published" in page.text, stored("q1").live.number) == (True, 1)

    assert "1 question published" in page.press("confirmed").text
    assert stored("q1").live.source["explanation"] == "Second idea"


def test_a_new_case_study_publishes_the_questions_that_its_page_showed(client, blueprint):
    case = Case.objects.create(exam=Exam.objects.get(), ref="c", text="Two sites.")
    drafts = [banks.question(ref, case="c") for ref in ("new", "edited", "in-review")]
    importing.apply(importing.plan(banks.bank(questions=drafts)))
    editor(client, "in-review").press("_review")
    editor(client, "q1").press(case=case.pk)

    page = case_page(client)
    assert "SECRET explanation of new." in page.text
    editor(client, "edited").press(stem="Slipped in")
    done = page.press("_publish")

    assert "2 questions published with the new text." in done.text
    assert "edited was not published. Someone changed it" in done.text
    assert {each.ref for each in case.questions.filter(live__case=case)} == {"new", "q1"}


def test_the_editor_publishes_no_case_text_that_it_did_not_show(client, colleague, blueprint):
    with_a_case_study()
    page = editor(client, "q1")
    assert "Two sites." in page.text
    case_page(colleague).press(text="Three sites.")

    page = page.press("_publish", stem="Reworded")

    assert "Saved, but not published" in page.text
    assert ("Three sites." in page.text, stored("q1").live.source["case"]["text"]) == (
        True,
        "Two sites.",
    )
    page.press("_publish")
    assert stored("q1").live.source["case"]["text"] == "Three sites."


def test_an_import_shows_the_case_text_that_it_publishes_and_holds_any_other(client, blueprint):
    with_a_case_study()
    case_page(client).press(text="Three sites.")

    preview(client, f"{HEADER}\n{ROW}\n").press("_publish")
    assert stored("q1").live.source["case"]["text"] == "Two sites."

    bank = banks.bank(
        questions=[banks.question("q1", case="c")], cases=[CaseRecord(id="c", text="Four sites.")]
    )
    page = preview(client, write_bank(bank, "json").data, "bank.json")
    assert b"<del>Two</del><ins>Four</ins>" in page.response.content
    assert "these questions get this text: q1, q2." in page.text
    page.press("_publish")
    assert {stored(ref).live.source["case"]["text"] for ref in ("q1", "q2")} == {"Four sites."}
