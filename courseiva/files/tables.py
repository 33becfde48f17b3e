"""Reading CSV, TSV and XLSX, and writing CSV and XLSX in which users' text is never a formula."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from datetime import date, datetime
from decimal import Decimal
from typing import Any

from courseiva.errors import InputError
from courseiva.files import limits
from courseiva.files.archives import is_archive
from courseiva.files.decoding import decode
from courseiva.files.delimited import FORMULA, read_delimited
from courseiva.files.rows import Row, Table, column_letter
from courseiva.files.workbooks import read_workbook
from courseiva.translation import gettext, grouped

__all__ = ["Row", "Table", "Value", "read_table", "read_tables", "write_csv", "write_xlsx"]

Value = str | int | float | Decimal | date | None

XLSX_MEDIA_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
XLSX_CELL_CHARACTERS = 32_767
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_NOT_IN_TITLE = re.compile(r"[\\/*?:\[\]\x00-\x1f]")


def read_tables(data: bytes) -> list[Table]:
    """Every sheet of a workbook, or the one table of a text file."""
    limits.check_file_size(data)
    if is_archive(data):
        return read_workbook(data)
    text, warnings = decode(data)
    table = read_delimited(text)
    return [table._replace(warnings=(*warnings, *table.warnings))]


def read_table(data: bytes) -> Table:
    """The first visible sheet that holds anything. Its warnings name the other such sheets."""
    tables = [table for table in read_tables(data) if table.rows and not table.hidden]
    if not tables:
        raise InputError(gettext("The file is empty."))
    first, *others = tables
    unread = (
        gettext('Only the sheet "%(read)s" was read, not "%(other)s".')
        % {"read": first.name, "other": each.name}
        for each in others
    )
    return first._replace(warnings=(*first.warnings, *unread))


def write_csv(rows: Iterable[Sequence[Value]]) -> bytes:
    """Return the rows as CSV, in UTF-8 with the byte order mark that Excel needs.

    Text that looks like a formula gets a leading apostrophe, which `read_tables` removes.
    """
    file = io.StringIO()
    csv.writer(file).writerows([_guarded(value) for value in row] for row in rows)
    return file.getvalue().encode("utf-8-sig", errors="replace")


def _guarded(value: Value) -> Value:
    return f"'{value}" if isinstance(value, str) and FORMULA.match(value) else value


def write_xlsx(rows: Iterable[Sequence[Value]], *, title: str = "Sheet1") -> bytes:
    """Return the rows as a workbook of one sheet, whose first row is its header."""
    from openpyxl import Workbook, styles  # only now, to keep a web process small

    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title = _NOT_IN_TITLE.sub(" ", title)[:31].strip("' ") or "Sheet1"
    sheet.freeze_panes = "A2"
    widths: dict[int, int] = {}
    for number, row in enumerate(rows, 1):
        for column, value in enumerate(row):
            if value is not None and value != "":
                cell = sheet.cell(number, column + 1)
                _fill(cell, value)
                if number == 1:
                    cell.font = styles.Font(bold=True)
                widths[column] = max(widths.get(column, 8), len(str(value)))
    for column, width in widths.items():
        sheet.column_dimensions[column_letter(column)].width = min(width + 2, 60)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def _fill(cell: Any, value: Value) -> None:
    if not isinstance(value, str):
        # A workbook has no time zones, so a moment keeps the clock time that it was given in.
        cell.value = value.replace(tzinfo=None) if isinstance(value, datetime) else value
        return
    text = _NOT_IN_XML.sub(lambda found: f"_x{ord(found[0]):04X}_", value)
    if len(text) > XLSX_CELL_CHARACTERS:
        raise InputError(
            gettext(
                "Cell %(cell)s would have more than the %(limit)s characters that XLSX allows. "
                "Choose CSV."
            )
            % {"cell": cell.coordinate, "limit": grouped(XLSX_CELL_CHARACTERS)}
        )
    cell.value = text
    cell.data_type = "s"
    if FORMULA.match(text):
        cell.quotePrefix = True  # stays text when someone edits it
