"""Canvas's questions with named blanks."""

import re
from xml.etree.ElementTree import Element

from courseiva.errors import InputError
from courseiva.translation import gettext
from questions.formats import kinds
from questions.formats.lms import gaps
from questions.formats.lms.keys import FULL, NONE, Weighted
from questions.formats.markup import Draft, Row
from questions.formats.markup.text import BLANK
from questions.formats.qti.version1.answers import Answers
from questions.records import TypeName


def show_blank(presentation: Element, response: Element, blank: str = BLANK) -> None:
    """The stem names its blank, in New Quizzes by a long random id."""
    name = response.get("ident", "").removeprefix("response_")
    for text in presentation.findall(".//mattext") if name else ():
        text.text = (text.text or "").replace(f"[{name}]", blank)


def show_gaps(presentation: Element, responses: list[Element]) -> None:
    # In two steps, because a blank named "1" would be found again in the mark "[[1]]".
    for number, response in enumerate(responses, 1):
        show_blank(presentation, response, f"\0{number}\0")
    for text in presentation.iter("mattext"):
        text.text = re.sub("\0([0-9]+)\0", lambda found: gaps.mark(int(found[1])), text.text or "")


def blanks(
    answers: Answers, responses: list[Element], draft: Draft, *, menus: bool
) -> tuple[TypeName, list[Row]]:
    """Return the type and the rows. With one blank, it is an ordinary question."""
    rows = []
    for number, response in enumerate(responses, 1):
        kind = "single" if menus or is_menu(response) else "short"
        own = answers.choices(kind, response, is_one_gap=len(responses) > 1)
        if kind == "short":
            own = as_typed(own, response, draft)
        if len(responses) == 1:
            return kind, own
        weighted = [Weighted(row, FULL if row.correct else NONE) for row in own]
        rows += (gaps.typed if kind == "short" else gaps.menu)(draft, number, weighted)
    return "gaps", rows


def is_menu(response: Element) -> bool:
    kinds = {label.get("answer_type") for label in response.iter("response_label")}
    return bool(kinds & {"dropdown", "wordbank"})


def as_typed(rows: list[Row], response: Element, draft: Draft) -> list[Row]:
    rules = {label.get("scoring_algorithm") for label in response.iter("response_label")}
    if "TextRegex" in rules:
        raise InputError(gettext("Answers that are regular expressions are not supported."))
    if "TextCloseEnough" in rules:
        draft.warn(
            gettext("Answers that are nearly correct were accepted, and now count as incorrect.")
        )
    if not any(rules):  # Classic Quizzes accept every listed answer, but name only the first
        rows = [row._replace(correct=True) for row in rows]
    rest = "*" if "TextContainsAnswer" in rules else ""
    return [row._replace(text=f"{rest}{_literal(row)}{rest}") for row in rows]


def _literal(row: Row) -> str:
    return kinds.literal(row.text if isinstance(row.text, str) else row.text.simplest)
