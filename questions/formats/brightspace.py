"""Brightspace's question CSV: a row for each part of a question, under a row "NewQuestion"."""

from collections import defaultdict
from collections.abc import Callable
from decimal import Decimal
from functools import partial

from courseiva.errors import InputError
from courseiva.files.rows import Row as Cells
from courseiva.files.rows import Table
from courseiva.translation import gettext, gettext_lazy
from questions.formats import kinds
from questions.formats.findings import quoted
from questions.formats.lms import keys, tables
from questions.formats.lms.collector import Reading, unsupported
from questions.formats.lms.keys import FULL, NONE, Answers, Weighted
from questions.formats.markup import Draft, Row, Text, joined
from questions.formats.source import Source
from questions.records import Bank, Question, TypeName

_LEFT_OUT = {
    "title": gettext_lazy("Question names are not kept."),
    "points": gettext_lazy("Points are not kept."),
    "difficulty": gettext_lazy("Difficulty numbers are not kept."),
    "hint": gettext_lazy("Hints are not kept."),
    "scoring": gettext_lazy("Scoring rules are not kept."),
    "inputbox": gettext_lazy("Sizes of answer boxes are not kept."),
}
_OPTIONAL = (*_LEFT_OUT, "id", "image", "feedback", "option", "answer", "item", "choice", "match")


def recognises(source: Source) -> bool:
    return tables.any_fits(source, _fits)


def read(source: Source) -> Bank:
    reading = Reading()
    for table in tables.fitting(source.tables, _fits, reading):
        questions: list[list[Cells]] = []
        for row in table.rows:
            if _name(row) == "newquestion":
                questions.append([row])
            elif row.cell(0).startswith("//"):
                continue
            elif questions:
                questions[-1].append(row)
            else:
                reading.not_a_question(table.place(row), " ".join(row.cells))
        for rows in questions:
            excerpt = "\n".join(row.text for row in rows)
            reading.add(table.place(rows[0]), partial(_question, rows), excerpt)
    return reading.bank()


def _fits(table: Table) -> bool:
    return {"newquestion", "questiontext"} <= {
        _name(row) for row in table.rows[:200] if row.cell(1)
    }


def _name(row: Cells) -> str:
    """A spreadsheet saves TRUE and FALSE in its own language."""
    truth = kinds.truth(row.cell(0))
    return "".join(row.cell(0).lower().split()) if truth is None else str(truth).lower()


class _Parts:
    """One question's rows. Each is taken once, so that what is left over can be reported."""

    def __init__(self, draft: Draft, rows: list[Cells]) -> None:
        self.draft = draft
        self.left: dict[str, list[Cells]] = defaultdict(list)
        for row in rows:
            if row.problem:
                raise InputError(
                    gettext("Row %(number)s: %(problem)s")
                    % {"number": row.number, "problem": row.problem}
                )
            if row.dates:
                draft.warn(
                    gettext(
                        "Row %(number)s has a date. Check that it was not typed as something "
                        "else, such as 1/2."
                    )
                    % {"number": row.number}
                )
            if len(row.cells) > 1 or _name(row) not in _OPTIONAL:
                self.left[_name(row)].append(row)

    def take(self, name: str) -> list[Cells]:
        return self.left.pop(name, [])

    def text(self, row: Cells, at: int, *, last: bool = True) -> Text:
        """The cell after a text says whether it is HTML."""
        flag = row.cell(at + 1).upper()
        if flag not in ("", "HTML", "NOT HTML") or (last and len(row.cells) > at + 2):
            raise InputError(
                gettext(
                    "Row %(number)s has an extra cell after %(text)s. Put quotation marks "
                    "around text that contains the separator."
                )
                % {"number": row.number, "text": quoted(row.cell(at))}
            )
        return (self.draft.html if flag == "HTML" else self.draft.plain)(row.cell(at))

    def option(self, row: Cells, at: int) -> Row:
        return Row(self.text(row, at, last=False), rationale=self.text(row, at + 2))


def _question(rows: list[Cells], draft: Draft) -> Question:
    name = rows[0].cell(1).upper()
    if name not in _TYPES:
        raise unsupported(name) if name else InputError(gettext("The question has no type."))
    parts = _Parts(draft, rows[1:])
    stems = parts.take("questiontext")
    if len(stems) > 1:
        raise InputError(
            gettext('Row %(number)s starts a question without a "NewQuestion" row.')
            % {"number": stems[1].number}
        )
    stem = joined([parts.text(row, 1) for row in stems])
    kind, answers = _TYPES[name](parts)
    explanation = joined([parts.text(row, 1) for row in parts.take("feedback")])
    identifier = next((row.cell(1) for row in parts.take("id")), "")
    for row in parts.take("image"):
        draft.warn(
            gettext("The image %(name)s is not in the file. Add it to the question.")
            % {"name": quoted(row.cell(1))}
        )
    for part, (row, *_) in parts.left.items():
        if part not in _LEFT_OUT:  # it may be a mistyped option
            raise InputError(
                gettext("Row %(number)s: %(text)s is unknown in type %(type)s.")
                % {"number": row.number, "text": quoted(row.cell(0)), "type": name}
            )
        draft.leave_out(str(_LEFT_OUT[part]))
    return draft.question(kind, stem, answers, explanation, id=identifier)


def _weight(row: Cells) -> Decimal:
    return keys.number(row.cell(1).removesuffix("%") or "0")


def _choice(kind: TypeName, parts: _Parts) -> Answers:
    answers = [Weighted(parts.option(row, 2), _weight(row)) for row in parts.take("option")]
    return kind, keys.keyed(parts.draft, kind, answers)


def _true_false(parts: _Parts) -> Answers:
    given = {
        name: Weighted(Row(Text(name, name), rationale=parts.text(row, 2)), _weight(row))
        for name in ("True", "False")
        for row in parts.take(name.lower())
    }
    other = NONE if any(answer.weight > 0 for answer in given.values()) or not given else FULL
    both = [given.get(name, Weighted(Row(Text(name, name)), other)) for name in ("True", "False")]
    return "truefalse", keys.keyed(parts.draft, "truefalse", both)


def _short(parts: _Parts) -> Answers:
    rows = parts.take("answer")
    for row in rows:
        if row.cell(3).lower() == "regexp":
            raise InputError(gettext("Answers that are regular expressions are not supported."))
        parts.text(row, 2)
    answers = [Weighted(Row(kinds.literal(row.cell(2))), _weight(row)) for row in rows]
    return "short", keys.keyed(parts.draft, "short", answers)


def _ordering(parts: _Parts) -> Answers:
    return "ordering", keys.ordered([parts.option(row, 1) for row in parts.take("item")])


def _matching(parts: _Parts) -> Answers:
    """A learner picks a Choice for each Match, so a Choice may be spare or serve twice."""
    rows, matches = parts.take("choice"), parts.take("match")
    choices = {row.cell(1): parts.text(row, 2) for row in rows}
    used = {row.cell(1) for row in matches}
    if len(choices) < len(rows) or not used <= choices.keys():
        raise InputError(gettext("Each Match needs the number of exactly one Choice."))
    pairs = [Row(parts.text(row, 2), match=choices[row.cell(1)]) for row in matches]
    spare = [Row("", match=text) for number, text in choices.items() if number not in used]
    return "matching", keys.paired(parts.draft, pairs + spare)


_TYPES: dict[str, Callable[[_Parts], Answers]] = {
    "MC": partial(_choice, "single"),
    "MS": partial(_choice, "multiple"),
    "TF": _true_false,
    "SA": _short,
    "O": _ordering,
    "M": _matching,
}
