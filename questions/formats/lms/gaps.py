"""The rows of gaps and grid questions, from other tools' answers."""

from collections.abc import Sequence

from courseiva.translation import gettext
from questions.formats import kinds
from questions.formats.lms import keys
from questions.formats.lms.keys import Answers, Weighted
from questions.formats.markup import EMPTY, Draft, Row, Text


def mark(number: int) -> str:
    return f"[[{number}]]"


def menu(draft: Draft, number: int, answers: Sequence[Weighted]) -> list[Row]:
    """Return the rows of a drop-down gap, which shows only plain text."""
    rows = keys.keyed(draft, "single", answers)
    if any(isinstance(row.text, Text) and row.text.plain is None for row in rows):
        draft.warn(gettext("A drop-down list cannot show formatting. Check its options."))
    return [_in_gap(number, row) for row in rows]


def typed(draft: Draft, number: int, answers: Sequence[Weighted]) -> list[Row]:
    """Return the rows of a typed gap. An incorrect one would make it a drop-down list."""
    rows = keys.keyed(draft, "short", answers)
    if any(row.rationale and not row.correct for row in rows):
        draft.leave_out(gettext("Comments on incorrect answers in typed gaps are not kept."))
    return [_in_gap(number, row) for row in rows if row.correct]


def _in_gap(number: int, row: Row) -> Row:
    text = row.text if isinstance(row.text, str) else row.text.simplest
    return row._replace(text=text, match=Text(str(number), str(number)), pinned=False)


def grid_or_matching(pairs: list[Row]) -> Answers:
    """Return a grid if the only two matches are words for yes and no."""
    words = {row.match.simplest for row in pairs}
    verdicts = {word: kinds.yes_or_no(word) if len(word) > 1 else None for word in words}
    if len(words) != 2 or set(verdicts.values()) != {True, False}:
        return "matching", pairs
    return "grid", [
        row._replace(correct=bool(verdicts[row.match.simplest]), match=EMPTY)
        for row in pairs
        if row.text
    ]
