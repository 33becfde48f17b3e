"""Questions in CSV, TSV, XLSX and ODS sheets, Udemy's two templates among them."""

from typing import NamedTuple

from courseiva.errors import InputError
from courseiva.files.rows import Row, Table
from courseiva.translation import gettext
from questions.formats.findings import Findings, quoted, worded_doubt
from questions.formats.numbered.lines import classify
from questions.formats.sheet_mapping import SheetMapping
from questions.formats.sheets.layout import Layout, find_header, lay_out
from questions.formats.sheets.reader import Sheet
from questions.formats.source import Source
from questions.records import Bank

_SAMPLES_SHOWN = 3


class ColumnReading(NamedTuple):
    letter: str
    header: str
    role: str  # one of ROLES
    samples: tuple[str, ...]


class SheetReading(NamedTuple):
    name: str
    header_row: int  # 0: there is none
    columns: tuple[ColumnReading, ...]
    keys: str  # one of KEY_READINGS; "auto" where no single reading fits best
    keys_explained: str
    problem: str  # why no question can be read from it, if so
    guess: str = ""  # what the author has yet to confirm about the columns
    signature: str = ""  # for `SheetMapping.confirmed`
    keys_in_doubt: str = ""  # why the author must say how the keys are read
    first_rows: tuple[Row, ...] = ()

    @property
    def mapping(self) -> SheetMapping:
        """This reading, written out for an author to change."""
        roles = {column.letter: column.role for column in self.columns}
        return SheetMapping(
            sheet=self.name, header_row=self.header_row, columns=roles, keys=self.keys
        )


class SheetDescription(NamedTuple):
    names: tuple[str, ...]  # every sheet that a mapping can choose; none for a text file
    sheets: tuple[SheetReading, ...]


def recognises(source: Source) -> bool:
    if source.archive is not None:
        return bool(source.tables)
    header = find_header(source.first_rows)
    return header is not None and not _is_typed(source.first_rows, above=header.number)


def _is_typed(table: Table, *, above: int) -> bool:
    """A table below typed questions belongs to them, and may list their keys."""
    texts = (row.cells[0] for row in table.rows if row.number < above)
    lines = [classify(0, text, markdown=True) for text in texts]
    letters = {line.label for line in lines if line.kind == "letter"}
    return {"a", "b"} <= letters or any(line.certain and line.level for line in lines)


def is_table(source: Source) -> bool:
    """Whether a file in no known format has columns, so that a mapping could make sense of it."""
    rows = source.first_rows.rows
    widths = [len(row.cells) for row in rows]
    if len(widths) < 2:
        return bool(widths) and widths[0] > 3
    asks = any(row.cells[0].endswith(("?", "？")) for row in rows if len(row.cells) == 2)
    return sum(width > 1 for width in widths) >= 0.8 * len(widths) and (max(widths) > 2 or asks)


def read(source: Source) -> Bank:
    mapping = source.mapping or SheetMapping()
    findings = Findings()
    layouts = _layouts(source, mapping)
    if all(layout.problem for layout in layouts):
        first = layouts[0].header or layouts[0].table.rows[0]
        advice = gettext(
            "Row %(number)s has %(cells)s. Use headers such as Question, Option A, Option B and "
            "Correct answer, or give the columns their roles in the preview or with --column "
            "COLUMN=ROLE."
        ) % {"number": first.number, "cells": quoted(" | ".join(first.cells))}
        raise InputError(f"{layouts[0].problem} {advice}")
    for layout in layouts:
        if layout.problem:
            findings.warn(f'sheet "{layout.table.name}"', _left_out(layout.problem))
            rows = "\n".join(row.text for row in layout.table.rows)
            findings.leave_out(f'sheet "{layout.table.name}"', rows)
        else:
            Sheet(layout, mapping.keys).read(findings)
    for table in () if mapping.sheet else source.tables:
        if table.hidden and table.rows:
            findings.warn(
                f'sheet "{table.name}"', gettext("The sheet is hidden, so it was left out.")
            )
    return findings.bank()


def describe(source: Source) -> SheetDescription:
    mapping = source.mapping or SheetMapping()
    names = tuple(table.name for table in source.tables if table.name and table.rows)
    sheets = (Sheet(layout, mapping.keys) for layout in _layouts(source, mapping))
    return SheetDescription(names, tuple(map(_reading, sheets)))


def _reading(sheet: Sheet) -> SheetReading:
    layout = sheet.layout
    return SheetReading(
        name=layout.table.name,
        header_row=layout.header.number if layout.header else 0,
        columns=tuple(
            ColumnReading(each.letter, each.header, each.role, tuple(each.samples[:_SAMPLES_SHOWN]))
            for each in layout.columns
        ),
        keys=sheet.keys.reading,
        keys_explained=sheet.keys.explained,
        problem=layout.problem,
        guess="" if layout.problem else layout.guess,
        signature=layout.signature,
        keys_in_doubt=f"{worded_doubt(sheet.keys.doubt)} {sheet.keys.example}".strip(),
        first_rows=tuple(layout.rows[:_SAMPLES_SHOWN]),
    )


def _layouts(source: Source, mapping: SheetMapping) -> list[Layout]:
    """A mapping without a sheet's name holds for each sheet that it fits."""
    layouts, errors = [], []
    for table in _chosen(source.tables, mapping.sheet):
        try:
            layouts.append(lay_out(table, mapping))
        except InputError as error:
            errors.append(error)
            source.warn(f'sheet "{table.name}"', _left_out(str(error)))
    if not layouts:
        raise errors[0] if errors else InputError(gettext("The file is empty."))
    return layouts


def _left_out(reason: str) -> str:
    return gettext("%(reason)s The sheet was left out.") % {"reason": reason}


def _chosen(tables: list[Table], name: str) -> list[Table]:
    tables = [table for table in tables if table.rows]
    if not name:
        return [table for table in tables if not table.hidden]
    if chosen := [table for table in tables if table.name.casefold() == name.casefold()]:
        return chosen
    if names := ", ".join(table.name for table in tables if table.name):
        message = gettext("The sheet %(name)s is missing or empty. The file has: %(names)s.")
    else:
        message = gettext("The sheet %(name)s is missing. The file has no named sheets.")
    raise InputError(message % {"name": quoted(name), "names": names})
