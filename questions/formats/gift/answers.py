"""What stands between a GIFT question's braces."""

import re
from decimal import Decimal
from itertools import pairwise
from textwrap import dedent
from typing import NamedTuple

from courseiva.errors import InputError
from courseiva.translation import gettext
from questions.formats.gift.blocks import TRUTH
from questions.formats.gift.escapes import hidden, revealed
from questions.formats.lms import keys, moodle
from questions.formats.lms.collector import excerpt, unsupported
from questions.formats.lms.keys import FULL, NONE, Weighted
from questions.formats.markup import EMPTY, Draft, Row, Text
from questions.records import TypeName

_FORMAT = re.compile(r"\s*\[(html|markdown|plain|moodle)\]", re.IGNORECASE)
_WEIGHT = re.compile(r"\s*%(-?\d+(?:[.,]\d+)?)%")
_MARK = re.compile(r"[=~]")
_LEADING_MARK = re.compile(r"^[^\S\n]*+([=~](?:\s*+%[1-9])?)", re.MULTILINE)
_ENCLOSED = re.compile(r"(\([^()\s]*+\)|\{[^{}\n]*+\}|`[^`\s]*+`)")
_CLOZE = re.compile(r"\d*:[A-Z_]+:")
_FEEDBACK_MARK = re.compile(r"(?<!&)#|#(?!\d+;|x[0-9a-fA-F]+;)")  # not the one in "&#39;"


class Entry(NamedTuple):
    mark: str
    weight: Decimal
    text: str
    feedback: str


class Fields:
    """Reads a question's texts. Options and feedback inherit the stem's format."""

    def __init__(self, draft: Draft, stem: str) -> None:
        self.draft = draft
        found = _FORMAT.match(stem)
        self.format = found[1].lower() if found else "moodle"

    def text(self, text: str) -> Text:
        found = _FORMAT.match(text)
        text_format = found[1].lower() if found else self.format
        return moodle.read_field(
            self.draft, revealed(text[found.end() if found else 0 :]), text_format
        )

    def wrapped(self, text: str) -> Text:
        """A text whose later lines are indented only to line up in the file."""
        first, _, rest = text.strip().partition("\n")
        return self.text(f"{first}\n{dedent(rest)}")


def read_answers(fields: Fields, body: str) -> tuple[TypeName, list[Row]]:
    body, draft = body.strip(), fields.draft
    if not body:
        raise unsupported("essay")
    if _CLOZE.match(body):
        raise unsupported("cloze")
    if body.startswith("#"):
        return "numerical", keys.keyed(draft, "numerical", _numerical(fields, body[1:]))
    if body.startswith(">") and "\n" in body:
        steps = filter(str.strip, body.split("\n")[1:])
        return "ordering", keys.ordered([Row(fields.text(step)) for step in steps])
    if truth := TRUTH.match(body):
        return "truefalse", _true_false(fields, truth[1], body[truth.end() + 1 :])
    entries = _entries(draft, body)
    if any(entry.mark == "~" for entry in entries):
        if any(each.feedback.strip() and not each.text.strip() for each in entries):
            raise InputError(
                gettext('An answer starts with "#", which starts feedback. Write it as \\#.')
            )
        kind = _choice_type(draft, entries)
        choices = [
            Weighted(
                Row(fields.wrapped(each.text), rationale=fields.wrapped(each.feedback)), each.weight
            )
            for each in entries
        ]
        return kind, keys.keyed(draft, kind, choices)
    if len(entries) > 1 and any("->" in entry.text for entry in entries):
        return "matching", keys.paired(draft, [_pair(fields, entry) for entry in entries])
    typed = [
        Weighted(Row(_typed(each.text), rationale=fields.wrapped(each.feedback)), each.weight)
        for each in entries
    ]
    return "short", keys.keyed(draft, "short", typed)


def _choice_type(draft: Draft, entries: list[Entry]) -> TypeName:
    """To Moodle any "=" means one answer, even where no single answer could earn the marks."""
    shares = [entry.weight for entry in entries if entry.weight > 0]
    if not any(entry.mark == "=" for entry in entries):
        if [entry.weight for entry in entries if entry.weight] != [FULL]:
            return "multiple"
        draft.warn(
            gettext(
                "One answer earns full credit and no other counts, so learners select one option."
            )
        )
    if len(shares) > 1 and abs(sum(shares) - FULL) <= 1:
        draft.warn(
            gettext(
                "The answers' weights add up to full credit, so learners must select all of them."
            )
        )
        return "multiple"
    return "single"


def _typed(text: str) -> str:
    found = _FORMAT.match(text)
    return revealed(text[found.end() if found else 0 :]).strip()


def _entries(draft: Draft, body: str) -> list[Entry]:
    body = body.strip()
    if not _MARK.match(body):
        if "~" in body or "\n" in body:
            draft.warn(
                gettext('The first answer starts with neither "=" nor "~". Check the answer key.')
            )
        body = ("~" if "~" in body else "=") + body
    starts = _starts(draft, body)
    return [_entry(draft, body[start:end]) for start, end in pairwise([*starts, len(body)])]


def _starts(draft: Draft, body: str) -> list[int]:
    """Moodle starts an answer at every = and ~. Where each answer has its own line, though, one
    in the middle of a line is nearly always part of the text."""
    leading = {found.start(1): found[1] for found in _LEADING_MARK.finditer(body)}
    marks = [found.start() for found in _MARK.finditer(body)]
    if len(leading) < 2 or len(marks) == len(leading):
        return marks
    is_choice = any(mark[0] == "~" for mark in leading.values())
    has_key = any(mark != "~" for mark in leading.values())
    starts, in_feedback = [0], False
    for previous, mark, following in zip(marks, marks[1:], [*marks[2:], len(body)], strict=False):
        in_feedback = in_feedback or "#" in body[previous:mark]
        after = body[mark + 1 : following]
        if mark in leading:
            is_text = False
        elif body[mark] == "~":
            is_operator = body.startswith(("/", "="), mark + 1)
            is_text = not is_choice or is_operator or (in_feedback and "#" not in after)
        else:
            is_text = has_key if is_choice else not body[mark - 1].isspace() or after[:1].isspace()
        if is_text:
            draft.warn(
                gettext('An unescaped "%(mark)s" inside an answer was read as text.')
                % {"mark": body[mark]}
            )
        else:
            if mark not in leading:
                draft.warn(
                    gettext('A "%(mark)s" in the middle of a line was read as a new answer.')
                    % {"mark": body[mark]}
                )
            starts.append(mark)
            in_feedback = False
    return starts


def _entry(draft: Draft, entry: str) -> Entry:
    mark, rest = entry[0], entry[1:]
    weight = FULL if mark == "=" else NONE
    if weighted := _WEIGHT.match(rest):
        weight, rest = keys.number(weighted[1].replace(",", ".")), rest[weighted.end() :]
    text, *feedback = _FEEDBACK_MARK.split(_with_enclosed_as_text(draft, rest), maxsplit=1)
    is_sharp = feedback and re.search(r"\b[CF]\Z", text[-2:]) and not (weighted and mark == "=")
    if is_sharp and feedback[0].strip()[:1] in ("", "#"):
        draft.warn(
            gettext('"%(letter)s#" was read as a name, and not as the start of feedback.')
            % {"letter": text[-1]}
        )
        text, feedback = f"{text}#", [feedback[0].strip()[1:]]
    return Entry(mark, weight, text, "".join(feedback))


def _with_enclosed_as_text(draft: Draft, entry: str) -> str:
    """Feedback does not start in the middle of brackets or of code."""
    pieces = _ENCLOSED.split(entry)
    for index, piece in enumerate(pieces):
        if _FEEDBACK_MARK.search(piece):
            if index % 2 == 0:
                break
            draft.warn(gettext('An unescaped "#" inside an answer was read as text.'))
            pieces[index] = hidden(piece.replace("#", r"\#"))
    return "".join(pieces)


def _true_false(fields: Fields, truth: str, feedback: str) -> list[Row]:
    if_wrong, if_right, *_ = *_FEEDBACK_MARK.split(feedback, maxsplit=1), ""
    is_true = truth[0] in "Tt"
    return [
        Row(Text(text, text), correct, fields.wrapped(if_right if correct else if_wrong))
        for text, correct in (("True", is_true), ("False", not is_true))
    ]


def _pair(fields: Fields, entry: Entry) -> Row:
    # A pair has no feedback, so a # in it is text.
    whole = f"{entry.text}#{entry.feedback}" if entry.feedback.strip() else entry.text
    text, arrow, match = whole.partition("->")
    if not arrow:
        raise InputError(
            gettext('The pair "%(pair)s" has no "->".') % {"pair": excerpt(revealed(whole))}
        )
    return Row(fields.wrapped(text), match=moodle.read_match(fields.draft, revealed(match)))


def _numerical(fields: Fields, body: str) -> list[Weighted]:
    answers = []
    for entry in _entries(fields.draft, body if _MARK.match(body.strip()) else f"={body}"):
        text = revealed(entry.text).strip()
        if text in ("", "*"):
            if entry.feedback.strip():
                fields.draft.leave_out(gettext("Comments on any other number are not kept."))
            continue
        low, dots, high = text.partition("..")
        if dots:
            row = keys.between(keys.number(low), keys.number(high))
        else:
            value, _, tolerance = text.partition(":")
            margin = abs(keys.number(tolerance.strip() or "0"))
            row = Row(keys.numeral(value), tolerance=margin)
        rationale = fields.wrapped(entry.feedback) if entry.feedback else EMPTY
        answers.append(Weighted(row._replace(rationale=rationale), entry.weight))
    return answers
