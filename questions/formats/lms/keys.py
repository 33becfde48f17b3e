"""From weighted answers to ours, which are either correct or incorrect."""

import re
from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from courseiva.errors import InputError
from courseiva.translation import gettext
from questions.formats.lms.collector import excerpt
from questions.formats.markup import EMPTY, Draft, Row, Text, joined
from questions.records import TypeName

Answers = tuple[TypeName, list[Row]]

FULL, NONE = Decimal(100), Decimal(0)
CHOICES = ("single", "multiple", "truefalse")

_NUMBER = re.compile(
    r"[-+]?(?:[0-9]{1,60}(?:\.[0-9]{0,60})?|\.[0-9]{1,60})(?:[eE][-+]?[0-9]{1,2})?"
)
_DECIMAL_COMMA = re.compile(r"[-+]?(?:0,\d+|\d+,(?:\d{1,2}|\d{4,}))")
# "Your answer is correct.", in the languages that banks most often come in.
_VERDICT = re.compile(
    r"(?:\W*+(?:your|the|that|that's|this|answer|response|is|was|not|partially|partly|sorry|yes|no"
    r"|very|well|done|good|job|try|again|(?:in)?corr[eè]c?t\w*|right|wrong|die|antwort|ist|teilweise"
    r"|richtig|falsch|votre|réponse|est|partiellement|respuesta|resposta|risposta|sua|está"
    r"|par[cz]ialmente|errata|ваш|ответ|частично|(?:не)?(?:верн|правильн)\w+)\b)+\W*",
    re.IGNORECASE,
)


class Weighted(NamedTuple):
    row: Row
    weight: Decimal


def number(text: str) -> Decimal:
    return Decimal(numeral(text))


def numeral(text: str) -> str:
    """A number as it was typed, but with a decimal point."""
    text = text.strip().replace("−", "-")
    if _DECIMAL_COMMA.fullmatch(text):
        text = text.replace(",", ".")
    if not _NUMBER.fullmatch(text):
        reasons = [gettext('"%(text)s" is not a number.') % {"text": excerpt(text)}]
        if "," in text:
            reasons.append(gettext("Write it with a decimal point and no commas."))
        raise InputError(" ".join(reasons))
    return text


def digits(value: Decimal) -> str:
    """Without an exponent or trailing zeros."""
    text = f"{value:f}"
    return text.rstrip("0").rstrip(".") if "." in text else text


def between(low: Decimal, high: Decimal) -> Row:
    return Row(digits((low + high) / 2), tolerance=abs(high - low) / 2)


def keyed(draft: Draft, kind: TypeName, answers: Sequence[Weighted]) -> list[Row]:
    """In a multiple, every answer that earns something is correct; elsewhere, only the best."""
    filled = [answer for answer in answers if answer.row.text != "" and answer.row.text != EMPTY]
    if len(filled) < len(answers):
        if not _has_key(filled) and _has_key(answers):
            raise InputError(gettext("The correct answer is blank."))
        draft.warn(gettext("Blank options were left out."))
    if kind in CHOICES and len(filled) < 2:
        raise InputError(gettext("The question has fewer than two options."))
    if not _has_key(filled):
        if kind not in CHOICES:
            raise InputError(gettext("No answer is marked as correct."))
        draft.warn(gettext("No answer is marked as correct. Select one before you publish."))
        return [answer.row for answer in filled]
    best = max(answer.weight for answer in filled)
    rows = [
        row._replace(correct=weight > 0 if kind == "multiple" else weight == best)
        for row, weight in filled
    ]
    if kind != "multiple" and any(0 < answer.weight < best for answer in filled):
        draft.warn(gettext("Answers that earned partial credit now count as incorrect."))
    if kind in ("single", "truefalse") and sum(row.correct for row in rows) > 1:
        draft.warn(
            gettext(
                "Learners can select one answer, but several are marked as correct. Check the "
                "answer key."
            )
        )
    return rows


def paired(draft: Draft, pairs: Sequence[Row]) -> list[Row]:
    rows = [row._replace(correct=bool(row.text)) for row in pairs if row.text or row.match]
    if any(not row.match for row in rows):
        raise InputError(gettext("An item has nothing to match."))
    if len(rows) < len(pairs):
        draft.warn(gettext("Blank pairs were left out."))
    if not any(row.text for row in rows):
        raise InputError(gettext("The question has no pairs to match."))
    return rows


def ordered(steps: Sequence[Row]) -> list[Row]:
    if len(steps) < 2 or not all(step.text for step in steps):
        raise InputError(
            gettext("An ordering question needs two or more steps, and no step can be blank.")
        )
    return list(steps)


def true_or_false(rows: Sequence[Row]) -> bool:
    texts = [row.text.markdown.lower() for row in rows if isinstance(row.text, Text)]
    return sorted(texts) == ["false", "true"]


def with_outcomes(
    draft: Draft, kind: TypeName, rows: list[Row], general: Text, *, right: Text, wrong: Text
) -> tuple[list[Row], Text]:
    """Feedback for any correct or any incorrect answer: a rationale where one is missing, or else
    part of the explanation, which is returned with the rows."""
    explanations = [general]
    for correct, text in ((True, right), (False, wrong)):
        if not text or text in explanations:
            continue
        if len(text.markdown) < 80 and _VERDICT.fullmatch(text.markdown):
            draft.leave_out(
                gettext('Standard comments such as "Your answer is correct" are not kept.')
            )
            continue
        lacking = [row.correct == correct and not row.rationale for row in rows]
        if kind in ("single", "truefalse") and right != wrong and 0 < sum(lacking) <= 26:
            rows = [
                row._replace(rationale=text) if lacks else row
                for row, lacks in zip(rows, lacking, strict=True)
            ]
        else:
            explanations.append(text)
    return rows, joined(explanations)


def _has_key(answers: Sequence[Weighted]) -> bool:
    return any(answer.weight > 0 for answer in answers)
