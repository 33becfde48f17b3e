import pytest

from courseiva.errors import InputError
from questions.formats import describe_sheet
from questions.formats.source import Source
from tests.questions.formats.lms_samples import zipped
from tests.questions.formats.sketches import read, sketch, told

HIDING = '<style:style style:name="h"><style:table-properties table:display="false"/></style:style>'


def cell(text="", attributes=""):
    return (
        f"<table:table-cell {attributes}>{text and f'<text:p>{text}</text:p>'}</table:table-cell>"
    )


def row(*cells, repeated=1):
    inner = "".join(each if each.startswith("<table:") else cell(each) for each in cells)
    return f'<table:table-row table:number-rows-repeated="{repeated}">{inner}</table:table-row>'


def sheet(*rows, name="Ports", style=""):
    start = f'<table:table table:name="{name}" table:style-name="{style}">'
    return f"{start}{''.join(rows)}</table:table>"


def workbook(*sheets, prologue="", manifest=""):
    content = (
        f"{prologue}<office:document-content><office:automatic-styles>{HIDING}"
        f"</office:automatic-styles><office:body><office:spreadsheet>{''.join(sheets)}"
        "</office:spreadsheet></office:body></office:document-content>"
    )
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    return zipped({"mimetype": kind, "content.xml": content, "META-INF/manifest.xml": manifest})


def across(count, text=""):
    return cell(text, f'table:number-columns-repeated="{count}"')


def test_repeated_merged_and_grouped_cells_keep_their_places():
    header = row("Topic", "Question", "A", "B", "C", "D", "Key")
    data = workbook(
        sheet(
            f"<table:table-header-rows>{header}</table:table-header-rows>",
            row(across(16384), repeated=3),
            row(
                cell("Web", 'table:number-rows-spanned="2"'),
                "Secure?",
                "ftp",
                across(2),
                "ssh",
                "D",
            ),
            row(
                "<table:covered-table-cell/>",
                "Which letter?",
                "B",
                across(2),
                "C",
                "A",
                across(9999),
            ),
            row("", "Twice?", "x", across(2, "y"), "", "A", repeated=2),
            row(across(16384), repeated=1_048_000),
        )
    )

    bank = read(data, keys="letters")

    assert sketch(bank) == [
        ("Secure?", "ftp", "*ssh"),
        ("Which letter?", "*B", "C"),
        *[("Twice?", "*x", "y", "y")] * 2,
    ]
    assert [question.topic for question in bank.questions] == ["Web", "Web", "", ""]
    assert bank.questions[3].where == 'row 8 of "Ports"'
    assert describe_sheet(data).names == ("Ports",)


@pytest.mark.parametrize(
    ("given", "text"),
    [
        (cell('a<text:s text:c="2"/><text:span>b</text:span></text:p><text:p>c'), "a  b\nc"),
        (cell("007", 'office:value-type="float" office:value="7"'), "007"),
        (cell("3,14", 'office:value-type="float" office:value="3.14159"'), "3.14159"),
        (cell("13 %", 'office:value-type="percentage" office:value="0.125"'), "12.5%"),
        (cell("WAHR", 'office:value-type="boolean" office:boolean-value="true"'), "TRUE"),
        (cell("1/2/26", 'office:value-type="date" office:date-value="2026-02-01"'), "2026-02-01"),
        (cell("", 'table:formula="of:=1+1"'), "=1+1"),
        (
            "<table:table-cell><office:annotation><text:p>Check</text:p></office:annotation>"
            "<text:p>a</text:p></table:table-cell>",
            "a",
        ),
    ],
)
def test_a_cell_reads_as_its_author_means_it(given, text):
    assert Source(workbook(sheet(row(given)))).tables[0].rows[0].cells == (text,)


def test_a_hidden_sheet_is_named_and_not_read():
    rows = row("Question", "Answer"), row("Port of SSH?", "22")

    bank = read(workbook(sheet(*rows), sheet(*rows, name="Old", style="h")))

    assert len(bank.questions) == 1
    assert 'sheet "Old": The sheet is hidden' in told(bank.warnings)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (workbook(sheet(row("x", repeated=10**9))), "too large"),
        (workbook(sheet(row('<text:s text:c="999999999"/>'))), "too large"),
        (workbook(sheet(row(across(10**9, "x")))), "2,000 columns"),
        (workbook(sheet(row(repeated=10**7), row("x"))), "1,000,000 rows"),
        (workbook(sheet(row("x", repeated=-1))), "damaged"),
        (workbook(prologue='<!DOCTYPE d [<!ENTITY e "x">]>'), "entity"),
        (workbook(manifest="<manifest:encryption-data/>"), "password"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_workbook_past_a_limit_is_refused(data, cause):
    with pytest.raises(InputError, match=cause):
        read(data)
