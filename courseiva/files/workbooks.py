"""XLSX workbooks, with each cell as the text that its author sees."""

import io
import re
import warnings
from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from typing import Any

from courseiva.errors import InputError
from courseiva.files import limits
from courseiva.files.archives import Archive
from courseiva.files.decoding import storable
from courseiva.files.rows import Row, Table, column_letter, filled
from courseiva.translation import gettext

_ESCAPED_CONTROL = re.compile(r"_x(00[01][0-9A-F]|FFF[EF])_")
_FIXED = re.compile(r"(0{1,20})(?:\.(0{1,20}))?(%?)")
_FORMULA = re.compile(rb"<(?:\w+:)?f[ >]")
_MERGED = re.compile(rb'mergeCell ref="([A-Z]{1,3}\d{1,7}:[A-Z]{1,3}\d{1,7})"')


def is_workbook(archive: Archive) -> bool:
    return "xl/workbook.xml" in archive


def read_workbook(data: bytes) -> list[Table]:
    archive = Archive(data)
    if not is_workbook(archive):
        raise InputError(gettext("This is not an XLSX workbook. Save it as .xlsx or as CSV."))
    for name in archive.names:
        part = archive.read(name)  # also proves the sizes that were checked against the limit
        if name.endswith((".xml", ".rels")) and b"<!ENTITY" in part:
            raise InputError(gettext("The workbook declares XML entities, which are not allowed."))
    try:
        with warnings.catch_warnings(action="ignore"):
            return _Workbook(data, archive).tables()
    except InputError:
        raise
    except Exception as error:  # openpyxl reports damage with whatever error it runs into
        raise InputError(gettext("The workbook is damaged. Open it and save it again.")) from error


class _Workbook:
    def __init__(self, data: bytes, archive: Archive) -> None:
        self.data, self.archive = data, archive
        self.book = self._load(values=True)
        self.formulas: Any = None

    def _load(self, *, values: bool) -> Any:
        from openpyxl import load_workbook  # only now, to keep a web process small

        file = io.BytesIO(self.data)
        return load_workbook(file, read_only=True, data_only=values, keep_links=False)

    def tables(self) -> list[Table]:
        return [self._table(sheet) for sheet in self.book.worksheets]

    def _table(self, sheet: Any) -> Table:
        xml = self.archive.read(sheet._worksheet_path)
        formulas = self._formulas(sheet.title) if _FORMULA.search(xml) else {}
        notes: list[str] = []
        rows = filled(_rows(sheet, formulas, notes))
        return Table(
            sheet.title, _unmerged(rows, xml), tuple(notes), sheet.sheet_state != "visible"
        )

    def _formulas(self, title: str) -> dict[str, str]:
        self.formulas = self.formulas or self._load(values=False)
        return {
            cell.coordinate: cell.value
            for _, cells in _cells(self.formulas[title])
            for cell in cells
            if cell.data_type == "f" and isinstance(cell.value, str)
        }


def _cells(sheet: Any) -> Iterator[tuple[int, tuple[Any, ...]]]:
    sheet.reset_dimensions()  # some programs state an incorrect size
    seen = 0
    for number, cells in enumerate(sheet.iter_rows(), 1):
        seen += len(cells)
        if number > 2 * limits.MAX_ROWS or seen > limits.MAX_CELLS:
            raise InputError(
                gettext("The sheet is too large. Copy the filled cells to a new workbook.")
            )
        if cells:
            yield number, cells


def _rows(sheet: Any, formulas: dict[str, str], notes: list[str]) -> Iterator[Row]:
    for number, cells in _cells(sheet):
        texts = [_text(cell) for cell in cells]
        for column, cell in enumerate(cells):
            # A formula whose result is empty text has the type "str".
            if cell.data_type == "e" or (formulas and cell.value is None and cell.data_type == "n"):
                place = f"{column_letter(column)}{number}"
                if place in formulas:
                    texts[column] = formulas[place]
                    notes.append(
                        gettext(
                            "Cell %(cell)s is a formula without a result, so its text was read."
                        )
                        % {"cell": place}
                    )
                elif cell.value:
                    notes.append(
                        gettext("Cell %(cell)s has the error %(error)s.")
                        % {"cell": place, "error": cell.value}
                    )
        if any(texts):
            dated = (n for n, cell in enumerate(cells) if isinstance(cell.value, date | time))
            yield Row(number, tuple(texts), dates=tuple(dated))


def _text(cell: Any) -> str:
    match value := cell.value:
        case None:
            return ""
        case bool():
            return str(value).upper()
        case int() | float():
            return _number(value, cell.number_format or "")
        case datetime():
            return value.isoformat(" ", "seconds").removesuffix(" 00:00:00")
        case date() | time() | timedelta():
            return str(value)
    text = _ESCAPED_CONTROL.sub(lambda found: chr(int(found[1], 16)), str(value))
    return storable(text).replace("\r\n", "\n").replace("\r", "\n")


def _number(value: float, style: str) -> str:
    """80, not 80.0; 50% and 007 where they are shown so. Digits are never rounded away."""
    number = Decimal(str(value) if isinstance(value, int) else f"{value:.15g}")
    fixed = _FIXED.fullmatch(style)
    if not fixed:
        return f"{number:f}" if abs(number.adjusted()) < 21 else str(value)
    whole, _, part = f"{(abs(number) * (100 if fixed[3] else 1)).normalize():f}".partition(".")
    part = part.ljust(len(fixed[2] or ""), "0")
    sign = "-" if number < 0 else ""
    return f"{sign}{whole.zfill(len(fixed[1]))}{'.' if part else ''}{part}{fixed[3]}"


def _unmerged(rows: tuple[Row, ...], xml: bytes) -> tuple[Row, ...]:
    """A cell that is merged downwards, such as a topic, belongs to each of its rows."""
    from openpyxl.utils import range_boundaries

    by_number = {row.number: row for row in rows}
    budget = limits.MAX_ROWS
    for area in _MERGED.findall(xml):
        left, top, _, bottom = (edge or 1 for edge in range_boundaries(area.decode()))
        if top not in by_number or not (text := by_number[top].cell(left - 1)):
            continue
        below = range(top + 1, min(bottom, rows[-1].number) + 1)
        if (budget := budget - len(below)) < 0:
            raise InputError(gettext("The sheet has too many merged cells."))
        for row in filter(None, map(by_number.get, below)):
            cells = [row.cell(column) for column in range(max(left, len(row.cells)))]
            cells[left - 1] = cells[left - 1] or text
            by_number[row.number] = row._replace(cells=tuple(cells))
    return tuple(by_number.values())
