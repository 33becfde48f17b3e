"""A sheet as rows of text, numbered as a spreadsheet numbers them."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from courseiva.errors import InputError
from courseiva.files import limits
from courseiva.translation import gettext, grouped


class Row(NamedTuple):
    number: int
    cells: tuple[str, ...]  # trimmed, and without the empty ones at the end
    problem: str = ""  # why the cells cannot be trusted; report the row instead of using it
    dates: tuple[int, ...] = ()  # the columns in which a workbook holds a date or a time
    place: str = ""  # for a row that was made from something else: where that is in the file
    source: str = ""  # and how the file has it

    def cell(self, column: int) -> str:
        """Return the text in a column, counted from 0, or "" if the row is shorter."""
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def text(self) -> str:
        return " | ".join(self.cells)


class Table(NamedTuple):
    name: str  # a workbook's sheet; empty for a text file
    rows: tuple[Row, ...]  # without the blank ones
    warnings: tuple[str, ...] = ()
    hidden: bool = False
    is_headed: bool = False  # the first row is known to name the columns

    def place(self, row: Row) -> str:
        return (row.place or f"row {row.number}") + (f' of "{self.name}"' if self.name else "")


class Columns(NamedTuple):
    """Where a sheet has each thing that is read from it."""

    header: Row | None
    at: Mapping[str, int | None]  # None where it has no such column

    def cell(self, row: Row, name: str) -> str:
        at = self.at.get(name)
        return "" if at is None else row.cell(at)

    def rows_of(self, table: Table) -> list[Row]:
        """Return the rows below the header, without any repeats of it."""
        if not (header := self.header):
            return list(table.rows)
        return [r for r in table.rows if r.number > header.number and r.cells != header.cells]


def filled(rows: Iterable[Row]) -> tuple[Row, ...]:
    """The rows that hold something, trimmed. Stops as soon as a limit is passed."""
    kept, seen = [], 0
    for row in rows:
        seen += len(row.cells)
        if row.number > limits.MAX_ROWS:
            raise InputError(
                gettext("The sheet has more than %(limit)s rows.")
                % {"limit": grouped(limits.MAX_ROWS)}
            )
        if seen > limits.MAX_CELLS:
            raise InputError(
                gettext("The sheet has more than %(limit)s cells.")
                % {"limit": grouped(limits.MAX_CELLS)}
            )
        cells = [cell.strip() for cell in row.cells]
        while cells and not cells[-1]:
            cells.pop()
        if len(cells) > limits.MAX_COLUMNS:
            raise InputError(
                gettext("Row %(number)s has more than %(limit)s columns.")
                % {"number": row.number, "limit": grouped(limits.MAX_COLUMNS)}
            )
        if cells:
            kept.append(row._replace(cells=tuple(cells)))
    return tuple(kept)


def column_letter(column: int) -> str:
    """Return a column's spreadsheet name: A, B ... Z, AA for 0, 1 ... 25, 26."""
    before, last = divmod(column, 26)
    return (column_letter(before - 1) if before else "") + chr(ord("A") + last)
