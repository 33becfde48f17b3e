"""Moodle's questions with gaps: embedded answers (cloze), and missing words."""

import re
from itertools import count
from xml.etree.ElementTree import Element

from courseiva.errors import InputError
from courseiva.translation import gettext
from questions.formats.lms import gaps, keys
from questions.formats.lms.keys import FULL, NONE, Weighted
from questions.formats.markup import Draft, Row
from questions.formats.markup.draft import MAX_ANSWERS
from questions.formats.markup.tags import decoded_entities
from questions.formats.moodle_xml.fields import typed

MISSING_WORD = re.compile(r"\[\[([0-9]{1,4})\]\]")

_EMBEDDED = re.compile(
    r"\{[0-9]{0,9}:(SHORTANSWER|SA|MW|NUMERICAL|NM|MULTICHOICE|MC|MULTIRESPONSE|MR)(_?[CVHS]{0,2}):"
    r"((?:[^\\}]|\\.){1,20000}+)\}",
    re.DOTALL,
)
_BETWEEN_ANSWERS = re.compile(r"(?<!\\)~")
_BEFORE_FEEDBACK = re.compile(r"(?<![\\&])#")
_WEIGHT = re.compile(r"\s*(?:(=)|%(-?[0-9]{1,3}(?:[.,][0-9]{1,9})?)%)?")
_ESCAPED = re.compile(r"\\([}#~/\"])")


def _replace_in_stem(question: Element, pattern: re.Pattern[str]) -> list[re.Match[str]]:
    """Turn each match in the stem into a numbered gap, and return the matches."""
    found, numbers = [], count(1)

    def gap(match: re.Match[str]) -> str:
        found.append(match)
        return gaps.mark(next(numbers))

    def replace(part: Element) -> None:
        part.text = pattern.sub(gap, part.text or "")
        for child in part:
            replace(child)
            child.tail = pattern.sub(gap, child.tail or "")

    for stem in question.findall("questiontext/text"):
        replace(stem)
    if not found:
        raise InputError(gettext("The question's text has no gap."))
    return found


def missing_words(draft: Draft, question: Element, tag: str) -> list[Row]:
    """`[[2]]` is a gap for the second choice, which is offered with the others of its group."""
    choices = [(typed(each), typed(each.find("group"))) for each in question.findall(tag)]
    rows: list[Row] = []
    for number, found in enumerate(_replace_in_stem(question, MISSING_WORD), 1):
        if not 0 < int(found[1]) <= len(choices):
            raise InputError(
                gettext("The answer key names an option that the question does not have.")
            )
        if len(rows) > MAX_ANSWERS:
            break  # the draft refuses that many
        key, group = choices[int(found[1]) - 1]
        words = dict.fromkeys(word for word, its_group in choices if its_group == group)
        answers = [Weighted(Row(decoded_entities(w)), FULL if w == key else NONE) for w in words]
        rows += gaps.menu(draft, number, answers)
    return rows


def embedded_answers(draft: Draft, question: Element) -> tuple[list[Row], bool]:
    """Return the rows of `{1:MC:=a~b}` and its kin, and whether capitals matter."""
    rows, capitals = [], set()
    for number, found in enumerate(_replace_in_stem(question, _EMBEDDED), 1):
        kind, variant, listed = found.groups()
        answers = [_answer(draft, each) for each in _BETWEEN_ANSWERS.split(listed) if each.strip()]
        if kind in ("MULTIRESPONSE", "MR"):
            raise InputError(gettext("Gaps that take several answers at once are not supported."))
        if kind in ("MULTICHOICE", "MC"):
            rows += gaps.menu(draft, number, answers)
        elif kind in ("NUMERICAL", "NM"):
            rows += [_exact(draft, row) for row in gaps.typed(draft, number, answers)]
        else:
            capitals.add("C" in variant)
            rows += gaps.typed(draft, number, answers)
    if len(capitals) > 1:
        draft.warn(gettext("Only some gaps were case sensitive. Now all of them are."))
    return rows, any(capitals)


def _answer(draft: Draft, written: str) -> Weighted:
    start = _WEIGHT.match(written)
    assert start
    weight = FULL if start[1] else keys.number((start[2] or "0").replace(",", "."))
    text, *feedback = _BEFORE_FEEDBACK.split(written[start.end() :], maxsplit=1)
    text, comment = (_ESCAPED.sub(r"\1", each) for each in (text, "".join(feedback)))
    return Weighted(Row(decoded_entities(text).strip(), rationale=draft.html(comment)), weight)


def _exact(draft: Draft, row: Row) -> Row:
    value, _, tolerance = str(row.text).partition(":")
    if keys.number(tolerance or "0"):
        raise InputError(gettext("Gaps for a number with a tolerance are not supported."))
    draft.warn(gettext("A number in a gap must now be typed exactly as it is in the answer key."))
    return row._replace(text=value)
