import io
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone
from lxml import html
from openpyxl import Workbook

from courseiva.background.sweep import run_sweep
from questions.formats import write_bank
from questions.models import Exam, Question, Upload
from tests.questions.admin.pages import Form, editor, stored, url
from tests.support import banks
from tests.support.sitting import client_of

SHEET = """Question,Option A,Option B,Option C,Correct answer,Remarks
Which port does SSH listen on by default on a server?,21,22,23,B,Secure shell
Which record holds an IPv6 address?,A,AAAA,MX,B,Four times as long
Which has no key?,One,Two,Three,,
"""


def send(client, *contents, **fields):
    files = [
        SimpleUploadedFile(f"bank{n}", data if isinstance(data, bytes) else data.encode())
        for n, data in enumerate(contents, 1)
    ]
    return Form(client, url("question_import")).press(chosen=files, **{"exam": "NEW-1"} | fields)


def keys():
    return list(
        Question.objects.filter(options__correct=True)
        .order_by("pk")
        .values_list("options__text", flat=True)
    )


@pytest.mark.both_databases
def test_preview_confirm_and_the_same_file_again(client, author):
    preview = send(client, SHEET)
    assert "New 2 Changed 0 Unchanged 0 With errors 1" in preview.text
    assert "row 4 No correct answer is given." in preview.text
    assert not Exam.objects.exists()

    assert "2 questions published" in preview.press("_publish").text
    assert author.authored_exams.get().questions.filter(live__isnull=False).count() == 2
    assert not Upload.objects.exists()
    assert "was already imported" in preview.press("_publish").text
    assert "New 0 Changed 0 Unchanged 2" in send(client, SHEET).text


def test_pasted_questions_are_asked_for_their_exam_and_come_in_as_drafts(client):
    preview = send(client, pasted="1. Which port?\r\nA. 21\r\nB. 22\r\nAnswer: B", exam="")
    assert "does not say which exam" in preview.text

    preview.press("_preview", exam="NEW-1", pool="reserved").press("_import")

    assert Question.objects.values_list("status", "pool").get() == ("draft", "reserved")


def test_the_author_changes_how_a_sheet_is_read(client):
    preview = send(client, SHEET.replace(",B,", ",1,").replace("Remarks", "Xyz"))
    choices = {"keys": "numbers_from_0", "column_F": "trap"}

    unseen = preview.press("_import", choices)
    assert "Nothing was imported" in unseen.text
    unseen.press("_import")

    assert keys() == ["22", "AAAA"]
    assert Question.objects.first().trap == "Secure shell"


def test_a_sheet_with_unknown_headers_can_be_mapped(client):
    preview = send(client, "w,x,y,z\nWhich port?,21,22,B\nWhich record?,MX,AAAA,B\n")
    roles = {"column_A": "stem", "column_B": "option", "column_C": "option", "column_D": "key"}
    assert roles.keys() <= preview.values.keys()

    preview.press("_preview", roles, header_row=1).press("_import")

    assert keys() == ["22", "AAAA"]


def test_one_sheet_of_a_workbook_can_be_chosen(client):
    book, file = Workbook(), io.BytesIO()
    header, *rows = (line.split(",") for line in SHEET.splitlines())
    for sheet, row in zip([book.active, book.create_sheet("DNS")], rows, strict=False):
        sheet.append(header)
        sheet.append(row)
    book.save(file)

    preview = send(client, file.getvalue())
    assert "New 2" in preview.text
    preview.press("_preview", sheet="DNS").press("_import")

    assert keys() == ["AAAA"]


def test_a_near_match_is_offered_as_an_update(client):
    send(client, SHEET).press("_publish")

    preview = send(client, SHEET.replace("a server", "a host"))
    assert b"<del>server</del><ins>host</ins>" in preview.response.content
    preview.press("_publish", update=0)

    assert Question.objects.count() == 2
    assert Question.objects.get(stem__contains="a host").live.number == 2


def test_an_edit_made_after_the_preview_is_not_overwritten_unseen(client, blueprint):
    preview = send(client, write_bank(banks.bank(), "json").data, exam="")
    editor(client, "q1").press(stem="Edited here")

    again = preview.press("_import")

    assert stored("q1").stem == "Edited here"
    assert "Changed 1" in again.text


def test_a_bank_cannot_go_into_someone_elses_exam(client):
    banks.published(2)

    for code in ("", "net-100"):
        preview = send(client, write_bank(banks.bank(), "json").data, exam=code)
        assert "You are not an author of" in preview.press("_publish").text

    assert Question.objects.count() == 2


@pytest.mark.parametrize(
    ("contents", "message"),
    [
        ((), "Choose a file"),
        (("",), "bank1: The file is empty"),
        ((SHEET, "Dear diary"), "bank2: No questions were found"),
        ((b"PK\x03\x04 cut off",), "bank1: "),
        (
            [write_bank(banks.bank(1, code=c), "json").data for c in "AB"],
            "The files are for several exams: A, B",
        ),
    ],
)
def test_a_bad_upload_gets_a_reason(client, contents, message):
    assert message in send(client, *contents, exam="").text


def test_an_upload_is_its_owners_and_is_forgotten_after_a_day(client, administrator):
    preview = send(client, SHEET)
    assert "IPv6" not in client_of(administrator).get(preview.address, follow=True).text

    run_sweep()
    assert Upload.objects.update(created=timezone.now() - timedelta(hours=25)) == 1
    run_sweep()
    assert not Upload.objects.exists()


def test_the_columns_are_folded_away_unless_something_was_not_read(client, author):
    plain = "Question,Option A,Option B,Correct answer\nWhich port is for SSH?,21,22,B\n"

    def is_open(sheet):
        page = html.fromstring(send(client, sheet).response.content)
        return "open" in page.xpath("//details[summary='How the sheet was read']")[0].attrib

    assert (is_open(plain), is_open(SHEET)) == (False, True)
