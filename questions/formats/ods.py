"""OpenDocument workbooks, with each cell as the text that its author sees."""

import re
from collections.abc import Iterator
from decimal import Decimal
from xml.etree.ElementTree import Element

from courseiva.errors import InputError
from courseiva.files import limits
from courseiva.files.archives import Archive
from courseiva.files.rows import Row, Table, column_letter, filled
from courseiva.translation import gettext, gettext_lazy, grouped
from questions.formats import safe_xml

_MEDIA_TYPE = b"application/vnd.oasis.opendocument.spreadsheet"
_MANIFEST = "META-INF/manifest.xml"
_ROW_GROUPS = ("table-header-rows", "table-rows", "table-row-group")
_CELLS = ("table-cell", "covered-table-cell")
_SPACING = {"s": " ", "tab": "\t", "line-break": "\n"}
_NUMBER = re.compile(r"-?[0-9]{1,40}(?:\.[0-9]{1,40})?(?:[eE][-+]?[0-9]{1,2})?")
_TOO_LARGE = gettext_lazy("The workbook is too large. Copy the filled cells to a new one.")


def is_ods(archive: Archive) -> bool:
    return "mimetype" in archive and archive.read("mimetype").startswith(_MEDIA_TYPE)


def read_ods(archive: Archive) -> list[Table]:
    if _MANIFEST in archive and b"encryption-data" in archive.read(_MANIFEST):
        raise InputError(gettext("The workbook has a password. Save it without one."))
    notes: list[str] = []
    root = safe_xml.parse(
        safe_xml.xml_text(archive.read("content.xml"), notes.append), notes.append
    )
    hidden = {
        style.get("style:name")
        for style in root.iterfind("automatic-styles/style")
        if any(each.get("table:display") == "false" for each in style)
    }
    budget, tables = _Budget(), list[Table]()
    for element in root.iterfind("body/spreadsheet/table"):
        sheet = _Sheet(budget)
        rows = filled(sheet.rows(element))
        if element.find(".//frame") is not None:
            sheet.notes.append(gettext("The sheet's images and charts were left out."))
        name = element.get("table:name") or f"Sheet{len(tables) + 1}"
        is_hidden = element.get("table:style-name", "") in hidden
        tables.append(Table(name, rows, (*notes, *sheet.notes), is_hidden))
    return tables


class _Budget:
    """A few bytes can ask for a space, a cell or a row to be repeated without end."""

    def __init__(self) -> None:
        self.cells, self.characters = limits.MAX_CELLS, limits.MAX_UNPACKED_BYTES

    def spend(self, *, cells: int = 0, characters: int = 0) -> None:
        self.cells -= cells
        self.characters -= characters
        if self.cells < 0 or self.characters < 0:
            raise InputError(str(_TOO_LARGE))


class _Sheet:
    def __init__(self, budget: _Budget) -> None:
        self.budget = budget
        self.notes: list[str] = []
        self.merged: dict[int, tuple[int, str]] = {}  # by column: its last row, and its text

    def rows(self, table: Element) -> Iterator[Row]:
        """The blank rows and cells that pad a sheet to its full size are only counted."""
        number = 1
        for element in _rows_in(table):
            repeats = _count(element, "table:number-rows-repeated")
            row = self._row(element, number)
            if row.cells:
                characters = sum(map(len, row.cells))
                self.budget.spend(cells=repeats * len(row.cells), characters=repeats * characters)
                yield from (row._replace(number=number + step) for step in range(repeats))
            number += repeats

    def _row(self, element: Element, number: int) -> Row:
        texts: dict[int, str] = {}
        dates: list[int] = []
        column = 0
        for cell in (child for child in element if child.tag in _CELLS):
            columns = range(column, column + _count(cell, "table:number-columns-repeated"))
            column = columns.stop
            if cell.tag != "table-cell" or not (text := self._text(cell, columns.start, number)):
                continue
            if column > limits.MAX_COLUMNS:
                raise InputError(
                    gettext("Row %(number)s has more than %(limit)s columns.")
                    % {"number": number, "limit": grouped(limits.MAX_COLUMNS)}
                )
            texts |= dict.fromkeys(columns, text)
            if cell.get("office:value-type") in ("date", "time"):
                dates += columns
            if (height := _count(cell, "table:number-rows-spanned")) > 1:
                self.merged[columns.start] = (number + height - 1, text)
        if texts:  # a cell that is merged downwards, such as a topic, belongs to each of its rows
            self.merged = {at: span for at, span in self.merged.items() if span[0] >= number}
            texts = {at: text for at, (_, text) in self.merged.items()} | texts
        cells = tuple(texts.get(at, "") for at in range(max(texts, default=-1) + 1))
        return Row(number, cells, dates=tuple(dates))

    def _text(self, cell: Element, column: int, number: int) -> str:
        shown = "\n".join("".join(self._pieces(each)) for each in cell.iterfind("p")).strip()
        kind, formula = cell.get("office:value-type"), cell.get("table:formula")
        place = f"{column_letter(column)}{number}"
        if cell.get("calcext:value-type") == "error":
            self.notes.append(
                gettext("Cell %(cell)s has the error %(error)s.") % {"cell": place, "error": shown}
            )
        elif formula and not kind and cell.find("p") is None:
            self.notes.append(
                gettext("Cell %(cell)s is a formula without a result, so its text was read.")
                % {"cell": place}
            )
            return formula.removeprefix("of:")
        elif kind in ("float", "percentage"):
            return _number(shown, cell.get("office:value", ""), is_percentage=kind != "float")
        elif kind == "boolean":
            return cell.get("office:boolean-value", shown).upper()
        elif kind == "date":
            return cell.get("office:date-value", shown).replace("T", " ").removesuffix(" 00:00:00")
        return shown or cell.get("office:string-value", "")

    def _pieces(self, element: Element) -> Iterator[str]:
        yield element.text or ""
        for child in element:
            if child.tag in _SPACING:
                self.budget.spend(characters=(count := _count(child, "text:c")))
                yield _SPACING[child.tag] * count
            elif child.tag != "annotation":
                yield from self._pieces(child)
            yield child.tail or ""


def _rows_in(parent: Element) -> Iterator[Element]:
    for child in parent:
        if child.tag == "table-row":
            yield child
        elif child.tag in _ROW_GROUPS:
            yield from _rows_in(child)


def _count(element: Element, name: str) -> int:
    given = element.get(name, "1")
    if not re.fullmatch("[0-9]{1,12}", given):
        raise InputError(gettext("The workbook is damaged. Open it and save it again."))
    return int(given)


def _number(shown: str, value: str, *, is_percentage: bool) -> str:
    """007 and 1.50 where they are shown so. Digits are never rounded away."""
    if not _NUMBER.fullmatch(value):
        return shown
    number = (Decimal(f"{float(value):.15g}") * (100 if is_percentage else 1)).normalize()
    digits = shown.removesuffix("%").strip()
    is_exact = _NUMBER.fullmatch(digits) and Decimal(digits) == number
    return (digits if is_exact else f"{number:f}") + "%" * is_percentage
