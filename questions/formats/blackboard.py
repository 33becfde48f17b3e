"""Blackboard's upload file: a question to a line, with tabs between its type, text and answers."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from itertools import zip_longest

from courseiva.errors import InputError
from courseiva.files.delimited import read_delimited
from courseiva.files.rows import Row as Cells
from courseiva.files.rows import Table
from courseiva.translation import gettext
from questions.formats import kinds
from questions.formats.findings import quoted
from questions.formats.lms import keys, tables
from questions.formats.lms.collector import Reading, unsupported
from questions.formats.lms.keys import FULL, NONE, Answers, Weighted
from questions.formats.markup import Draft, Row
from questions.formats.sheets.layout import find_header
from questions.formats.source import Source
from questions.records import Bank, Question, TypeName

_OTHER_TYPES = ("ESS", "FIB_PLUS", "FIL", "JUMBLED_SENTENCE", "OP", "QUIZ_BOWL", "SR")
_MARKS = {"correct": FULL, "incorrect": NONE}
_TABBED = re.compile(r"^ *[A-Za-z_]{2,16} *\t", re.MULTILINE)
# A spreadsheet quotes a cell only for what is in it, so these marks are the author's: "5" is not 5.
_OWN_QUOTES = re.compile(r'(?<=\t)"[^",\t\n]*"(?=\t|$)', re.MULTILINE)
_SAMPLE = 50_000


def recognises(source: Source) -> bool:
    try:
        tabbed = _tabbed(source.text[:_SAMPLE])
    except InputError:
        return False
    return tables.any_fits(source, _fits, *tabbed)


def read(source: Source) -> Bank:
    reading = Reading()
    found = [table for table in _tabbed(source.text) if _fits(table)] or source.tables
    for table in tables.fitting(found, _fits, reading):
        first = next((row.number for row in table.rows if _is_question(row)), 0)
        for row in table.rows:
            where = table.place(row)
            if row.number < first and not _has_marks(row):
                reading.not_a_question(where, " ".join(row.cells))
            else:
                reading.add(where, partial(_question, row), row.text)
    return reading.bank()


def _tabbed(text: str) -> list[Table]:
    """Rows differ in width, so the commas in them could pass for the separator."""
    if not _TABBED.search(text):
        return []
    return [read_delimited(_OWN_QUOTES.sub(r'""\g<0>""', text), delimiter="\t")]


def _fits(table: Table) -> bool:
    """An ordinary sheet may start with a column of types too, but keeps its key in one cell."""
    rows = [row for row in table.rows[:200] if len(row.cells) > 1]
    questions = list(filter(_is_question, rows))
    if not questions or len(questions) < len(rows) / 2:
        return False
    choices = [row for row in questions if row.cell(0).upper() in ("MC", "MA")]
    return any(map(_has_marks, choices)) if choices else find_header(table) is None


def _is_question(row: Cells) -> bool:
    return row.cell(0).upper() in (*_TYPES, *_OTHER_TYPES)


def _has_marks(row: Cells) -> bool:
    return row.cell(3).lower() in _MARKS and row.cell(5).lower() in _MARKS


def _question(row: Cells, draft: Draft) -> Question:
    if row.problem:
        raise InputError(row.problem)
    name = row.cell(0).upper()
    if name in _OTHER_TYPES:
        raise unsupported(name)
    if name not in _TYPES:
        raise InputError(
            gettext("The row starts with %(text)s, not a type such as MC.")
            % {"text": quoted(row.cell(0))}
        )
    if row.dates:
        draft.warn(
            gettext(
                "A cell has a date. Check that it was not typed as something else, such as 1/2."
            )
        )
    kind, rows = _TYPES[name](draft, row.cells[2:])
    return draft.question(kind, draft.either(row.cell(1)), rows)


def _pairs(cells: Sequence[str]) -> list[tuple[str, str]]:
    return [pair for pair in zip_longest(cells[::2], cells[1::2], fillvalue="") if any(pair)]


def _choice(kind: TypeName, draft: Draft, cells: Sequence[str]) -> Answers:
    answers = []
    for text, mark in _pairs(cells):
        if mark.lower() not in _MARKS:
            raise InputError(
                gettext('The option %(option)s needs "correct" or "incorrect" after it.')
                % {"option": quoted(text)}
            )
        answers.append(Weighted(Row(draft.either(text)), _MARKS[mark.lower()]))
    return kind, keys.keyed(draft, kind, answers)


def _true_false(draft: Draft, cells: Sequence[str]) -> Answers:
    if len(cells) != 1 or (truth := kinds.truth(cells[0])) is None:
        raise InputError(
            gettext('A TF question needs "true" or "false" after its text, and nothing more.')
        )
    return "truefalse", [Row(draft.plain(str(each)), each == truth) for each in (True, False)]


def _ordering(draft: Draft, cells: Sequence[str]) -> Answers:
    return "ordering", keys.ordered([Row(draft.either(cell)) for cell in cells])


def _matching(draft: Draft, cells: Sequence[str]) -> Answers:
    pairs = [Row(draft.either(text), match=draft.either(match)) for text, match in _pairs(cells)]
    return "matching", keys.paired(draft, pairs)


def _short(draft: Draft, cells: Sequence[str]) -> Answers:
    answers = [Weighted(Row(kinds.literal(cell)), FULL) for cell in cells if cell]
    return "short", keys.keyed(draft, "short", answers)


def _numerical(_: Draft, cells: Sequence[str]) -> Answers:
    if len(cells) not in (1, 2):
        raise InputError(
            gettext("A NUM question needs a number after its text, and at most a tolerance.")
        )
    tolerance = abs(keys.number(cells[1])) if cells[1:] else NONE
    return "numerical", [Row(keys.numeral(cells[0]), correct=True, tolerance=tolerance)]


_TYPES: dict[str, Callable[[Draft, Sequence[str]], Answers]] = {
    "MC": partial(_choice, "single"),
    "MA": partial(_choice, "multiple"),
    "TF": _true_false,
    "ORD": _ordering,
    "MAT": _matching,
    "FIB": _short,
    "NUM": _numerical,
}
