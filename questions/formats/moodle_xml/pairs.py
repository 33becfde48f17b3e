"""Ordering and grid questions as matching questions, which every Moodle has, and back."""

from courseiva.translation import gettext_lazy
from questions.formats.lms import gaps
from questions.formats.lms.export import Writing
from questions.formats.lms.keys import Answers
from questions.formats.markup import EMPTY, Draft, Row, originals
from questions.formats.markup.export import Exported, Field
from questions.records import Option, Question

# They go into the file, so they are not translated.
_INSTRUCTIONS = {
    "ordering": "Give each item its place in the order. The first is 1.",
    "grid": "Select Yes or No for each statement.",
}
_RECAST = {
    "ordering": gettext_lazy(
        "Ordering questions become matching questions, with a place for each step."
    ),
    "grid": gettext_lazy(
        "Grid questions become matching questions, with Yes or No for each statement."
    ),
}


def stem(question: Question, texts: Exported, writing: Writing) -> Field:
    writing.lose(str(_RECAST[question.type]))
    return texts.stem_with(_INSTRUCTIONS[question.type], **{originals.TYPE: question.type})


def rows(question: Question) -> list[Option]:
    if question.type == "ordering":
        steps = enumerate(question.options, 1)
        return [Option(text=step.text, match=str(place)) for place, step in steps]
    verdicts = {True: "Yes", False: "No"}
    given = [Option(text=row.text, match=verdicts[row.correct]) for row in question.options]
    unused = verdicts.keys() - {row.correct for row in question.options}
    return given + [Option(match=verdicts[each]) for each in unused]


def restored(draft: Draft, pairs: list[Row]) -> Answers:
    """Return the question as it was before our own export, unless its pairs no longer fit."""
    was = draft.added.get(originals.TYPE)
    by_place = {row.match.simplest: row for row in pairs if row.text}
    steps = [by_place.get(str(place + 1)) for place in range(len(pairs))]
    if was == "ordering" and all(steps):
        return "ordering", [step._replace(correct=False, match=EMPTY) for step in steps if step]
    return gaps.grid_or_matching(pairs) if was == "grid" else ("matching", pairs)
