"""What an author changes in the preview of an import.

The file stays as it was sent. Repairs are a list that is applied to each new reading of it, so
the last one can be undone, and they survive a change to the rest of the file.
"""

from collections.abc import Iterable
from dataclasses import replace
from typing import Literal

from courseiva.errors import InputError
from courseiva.translation import gettext as _
from questions.formats import kinds, read_bank
from questions.formats.findings import Doubt, doubted
from questions.importing.pieces import Piece, pieces_of
from questions.records import Bank, Note, Option, Passage, Question, Record, TypeName


class Wording(Record):
    """The fields of a question that can be edited in the preview."""

    type: TypeName
    stem: str
    options: tuple[Option, ...]
    explanation: str
    topic: str


class Repair(Record):
    action: Literal["accept", "edit", "drop", "join", "split"]
    key: str  # of a piece
    reading: str = ""  # accept: the `Piece.reading` that the author saw
    wording: Wording | None = None  # edit
    other: str = ""  # join: the key of the piece that follows
    line: int = 0  # split: how many of its lines stay in the first part


def repaired(pieces: Iterable[Piece], repairs: Iterable[Repair]) -> list[Piece]:
    """A repair of a piece that the file no longer has is ignored."""
    result = list(pieces)
    for repair in repairs:
        keys = [piece.key for piece in result]
        if repair.key not in keys:
            continue
        at = keys.index(repair.key)
        if repair.action != "join":
            result[at : at + 1] = _in_place_of(result[at], repair)
        elif keys[at + 1 : at + 2] == [repair.other]:
            result[at : at + 2] = [_joined(*result[at : at + 2])]
    return result


def bank_of(pieces: list[Piece], read: Bank) -> Bank:
    """Return the bank that was `read`, with these pieces in place of its own."""
    skipped = (Note(where=each.where, reason=each.problem) for each in pieces if each.problem)
    unused = (Passage(where=each.where, text=each.excerpt) for each in pieces if each.is_unused)
    questions = tuple(each.question for each in pieces if each.question)
    return read.model_copy(
        update={"questions": questions, "skipped": tuple(skipped), "unused": tuple(unused)}
    )


def _in_place_of(piece: Piece, repair: Repair) -> list[Piece]:
    if repair.action == "drop":
        return []
    if repair.action == "split":
        return _split(piece, repair.line)
    if repair.wording:
        return [_holding(piece, piece.draft.model_copy(update=dict(repair.wording)))]
    if piece.question and repair.reading == piece.reading:
        return [_holding(piece, piece.question)]
    return [piece]


def _holding(piece: Piece, question: Question, *doubts: str) -> Piece:
    about = {"where": piece.where, "excerpt": piece.excerpt, "doubts": doubts}
    return replace(piece, question=question.model_copy(update=about), problem="", is_repaired=True)


def _joined(first: Piece, second: Piece) -> Piece:
    """Text above the options joins the stem, and text below them the explanation."""
    one, two = first.draft, second.draft

    def paragraphs(*texts: str) -> str:
        return "\n\n".join(filter(None, texts))

    stem, below = (one.stem, two.stem) if one.options else (paragraphs(one.stem, two.stem), "")
    options = (*one.options, *two.options)
    base = one if one.options else two
    is_multiple = base.type in kinds.CHOICES and sum(each.correct for each in options) > 1
    question = base.model_copy(
        update={
            "type": "multiple" if is_multiple else base.type,
            "text_format": "plain" if one.text_format == two.text_format == "plain" else "markdown",
            "stem": stem,
            "options": options,
            "explanation": paragraphs(one.explanation, below, two.explanation),
            "images": (*one.images, *two.images),
        }
    )
    whole = replace(first, excerpt=f"{first.excerpt}\n{second.excerpt}")
    return _holding(whole, question, Doubt("It was joined from two parts. Check it."))


def _split(piece: Piece, line: int) -> list[Piece]:
    lines = piece.excerpt.split("\n")
    halves = ("\n".join(half).strip("\n") for half in (lines[:line], lines[line:]))
    parts = [part for half in halves if half.strip() for part in _read_alone(half, piece)]
    return [
        replace(part, key=f"{piece.key}.{number}", is_repaired=True)
        for number, part in enumerate(parts, 1)
    ]


def _read_alone(text: str, whole: Piece) -> list[Piece]:
    """Return what a part of a piece holds. One that cannot be read is left for the author."""
    try:
        found = pieces_of(read_bank(text.encode()))
    except InputError:
        found = []
    if not any(each.question for each in found):
        return [Piece("", whole.where, text, problem=_("This part is not a complete question."))]
    parts = []
    for each in found:
        part = replace(each, where=whole.where, excerpt=each.excerpt or text)
        if question := each.question:
            question = question.model_copy(update={"topic": question.topic or whole.draft.topic})
            if whole.draft.images:
                question = doubted(question, Doubt("It was split, and has lost its images."))
            part = _holding(part, question, *question.doubts)
        parts.append(part)
    return parts
