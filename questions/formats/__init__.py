"""Question banks in and out of files.

A format is one module and one line here. A reader has `recognises(source)` and `read(source)`;
a writer has `write(bank)`, and declares to `losses.Losses` which question types it can hold.
None of them needs Django to be set up.
"""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Protocol

from courseiva.errors import InputError
from courseiva.files import limits
from courseiva.files.tables import XLSX_MEDIA_TYPE
from courseiva.translation import gettext, gettext_lazy
from questions.formats import (
    blackboard,
    brightspace,
    edx,
    gift,
    markdown_export,
    moodle_xml,
    native,
    numbered,
    page_sets,
    pages,
    pdf,
    qti,
    sheets,
    structured,
    text2qti,
    word,
)
from questions.formats.cleanup import cleaned
from questions.formats.doubts import with_doubts
from questions.formats.refusals import refuse_known
from questions.formats.sheet_mapping import SheetMapping
from questions.formats.sheets.writer import write_as_csv, write_as_udemy, write_as_xlsx
from questions.formats.source import Source, Written
from questions.records import Bank

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class Reader(Protocol):
    def recognises(self, source: Source) -> bool: ...

    def read(self, source: Source) -> Bank: ...


class Writer(NamedTuple):
    label: "StrOrPromise"
    extension: str  # without the dot
    media_type: str
    write: Callable[[Bank], Written]


# The first that recognizes a file reads it, so the strictest come first.
READERS: tuple[Reader, ...] = (
    native,
    pdf,
    word,
    markdown_export,
    moodle_xml,
    edx,
    qti,
    brightspace,
    blackboard,
    sheets,
    pages,
    page_sets,
    gift,
    text2qti,
    numbered,
)

WRITERS = {
    "json": Writer(gettext_lazy("Native JSON"), "json", "application/json", native.write),
    "gift": Writer("GIFT", "txt", "text/plain", gift.write),
    "moodle-xml": Writer(
        gettext_lazy("Moodle XML, for any Moodle"), "xml", "application/xml", moodle_xml.write
    ),
    "moodle-xml-4.4": Writer(
        gettext_lazy("Moodle XML, for Moodle 4.4 or later, or with the Ordering plugin"),
        "xml",
        "application/xml",
        partial(moodle_xml.write, ordering=True),
    ),
    "qti": Writer("QTI 1.2 (Canvas)", "zip", "application/zip", qti.write),
    "csv": Writer("CSV", "csv", "text/csv", write_as_csv),
    "xlsx": Writer(gettext_lazy("Excel workbook"), "xlsx", XLSX_MEDIA_TYPE, write_as_xlsx),
    "udemy": Writer("Udemy CSV", "csv", "text/csv", write_as_udemy),
    "markdown": Writer("Markdown", "md", "text/markdown", markdown_export.write),
}


def read_bank(data: bytes, *, name: str = "", mapping: SheetMapping | None = None) -> Bank:
    """The questions in a file of any supported format. Raises InputError if there are none."""
    source = _source(data, name, mapping)
    reader = _reader_for(source)
    if reader is None:
        raise InputError(
            gettext(
                "No questions were found. The format of the file was not recognized. Typed "
                'questions need options such as "A. …" and "B. …", and a line such as "Answer: '
                'B".'
            )
        )
    if mapping and reader is not sheets:
        source.warn(
            "file",
            gettext("This is not a sheet, so the choices for reading a sheet were not used."),
        )
    bank = reader.read(source)
    if not (bank.questions or bank.skipped or bank.exam):
        reasons = dict.fromkeys(note.reason for note in bank.warnings[:3])
        raise InputError(" ".join([gettext("The file has no questions."), *reasons]))
    warnings = tuple(dict.fromkeys((*source.warnings, *bank.warnings)))
    bank = cleaned(bank.model_copy(update={"warnings": warnings}))
    # Our own JSON names each field, so nothing in it was worked out. It keeps the doubts it lists.
    return bank if reader is native else with_doubts(bank, source.text)


def describe_sheet(
    data: bytes, mapping: SheetMapping | None = None
) -> sheets.SheetDescription | None:
    """How a sheet's columns and keys are read, even if no question can be. None for other files."""
    source = _source(data, "", mapping)
    return sheets.describe(source) if _reader_for(source) is sheets else None


def read_file(path: Path | str, *, mapping: SheetMapping | None = None) -> Bank:
    return read_bank(limits.read_limited(path), name=Path(path).name, mapping=mapping)


def write_bank(bank: Bank, format_name: str) -> Written:
    if format_name not in WRITERS:
        raise InputError(
            gettext("There is no format %(name)s. Choose from %(choices)s.")
            % {"name": repr(format_name), "choices": ", ".join(WRITERS)}
        )
    return WRITERS[format_name].write(bank)


def _source(data: bytes, name: str, mapping: SheetMapping | None) -> Source:
    limits.check_file_size(data)
    source = Source(data, name, mapping)
    if source.archive is None and not (source.is_pdf or source.text.strip()):
        raise InputError(gettext("The file is empty."))
    return source


def _reader_for(source: Source) -> Reader | None:
    """A file that none recognizes goes to the reader that can best say what it lacks."""
    if not native.recognises(source):
        refuse_known(source)
        if table := structured.table_in(source.text):
            source.tables = [table]
            return sheets
    if reader := next((reader for reader in READERS if reader.recognises(source)), None):
        return reader
    mapping = source.mapping
    if mapping and mapping.columns and source.archive is None:
        return sheets
    if numbered.has_options(source):
        return numbered
    return sheets if sheets.is_table(source) else None
