"""Items to pair with matches. The response lists "ITEM_ID:MATCH_ID" for each pair given."""

import hashlib
from collections.abc import Iterator, Sequence
from fractions import Fraction

from courseiva.errors import InputError
from courseiva.translation import gettext, gettext_lazy
from questions.records import Question
from questions.types.base import (
    Json,
    Line,
    QuestionType,
    Render,
    Rows,
    check_ids,
    text_faults,
    unordered,
)
from questions.types.text import letter, text_of

_FITS_A_MENU = 40  # characters that a closed <select> shows on a phone


def _match_id(text: str) -> str:
    """From the text alone: items may share a match, and a row's own id would give the pair away."""
    return hashlib.sha256(text.strip().encode()).hexdigest()[:10]


def _pairs(response: list[str]) -> dict[str, str]:
    return {item: match for item, _, match in (pair.partition(":") for pair in response)}


class Matching(QuestionType):
    label = gettext_lazy("Matching")
    editor_fields = ("options", "match")
    editor_formatted = ("text", "match")
    editor_help = gettext_lazy(
        "Give each item its match. To add an extra, incorrect match, leave the item empty."
    )
    control = "matching"
    control_script = "js/controls/matching.js"
    breakdown_heading = gettext_lazy("The correct matches")

    def faults(self, question: Question) -> Iterator[str]:
        yield from text_faults([row.text for row in question.options if row.text.strip()], "item")
        if not all(row.match.strip() for row in question.options):
            yield gettext("Every row needs a match.")

    def prompt(self, question: Question, rows: Rows, render: Render) -> Json:
        matches = {_match_id(row.match): row.match for _, row in rows}
        return {
            "options": unordered(
                ((id_, row.text) for id_, row in rows if row.text.strip()), render
            ),
            "matches": unordered(matches.items(), render),
            "instruction": self.instruction_for({}),
        }

    def search_texts(self, question: Question) -> list[str]:
        return [text for option in question.options for text in (option.text, option.match)]

    def instruction_for(self, prompt: Json) -> str:
        return gettext("Choose a match for each item.")

    def parts(self, prompt: Json) -> int:
        return len(prompt["options"])

    def control_context(self, prompt: Json, options: list[Json], response: Sequence[str]) -> Json:
        """`menus` has each item, with the values and labels of its menu."""
        matches = [
            match | {"letter": letter(index), "text": text_of(match["html"])}
            for index, match in enumerate(prompt["matches"])
        ]
        # A menu cannot show an image, a formula or a long sentence.
        need_a_list = any(
            len(match["text"]) > _FITS_A_MENU or "<img" in match["html"] or "<math" in match["html"]
            for match in matches
        )
        label = "{letter}. {text}" if need_a_list else "{text}"
        labels = {match["id"]: label.format_map(match) for match in matches}
        menus = [
            (item, [(f"{item['id']}:{id_}", text) for id_, text in labels.items()])
            for item in options
        ]
        return {"matches": matches, "matches_need_a_list": need_a_list, "menus": menus}

    def key(self, question: Question, rows: Rows) -> Json:
        return {"pairs": {id_: _match_id(row.match) for id_, row in rows if row.text.strip()}}

    def right_response(self, key: Json) -> list[str]:
        return [f"{item}:{match}" for item, match in key["pairs"].items()]

    def rekeyed(self, rows: Rows, response: list[str]) -> Rows:
        texts, pairs = {_match_id(row.match): row.match for _, row in rows}, _pairs(response)
        if any(row.text.strip() and id_ not in pairs for id_, row in rows):
            raise InputError(gettext("Choose a match for every item."))
        return [
            (id_, row.model_copy(update={"match": texts[pairs[id_]]}) if id_ in pairs else row)
            for id_, row in rows
        ]

    def spellings(self, rows: Rows) -> dict[str, str]:
        return {
            f"{id_}:{_match_id(other.match)}": f"{row.text} -> {other.match}"
            for id_, row in rows
            for _, other in rows
            if row.text.strip()
        }

    def check(self, prompt: Json, response: list[str]) -> None:
        pairs = _pairs(response)
        check_ids(pairs, prompt["options"])
        check_ids(pairs.values(), prompt["matches"])
        if len(pairs) < len(response):
            raise InputError(gettext("An item was given two matches."))

    def credit(self, key: Json, response: list[str]) -> Fraction:
        return Fraction(len(_pairs(response).items() & key["pairs"].items()), len(key["pairs"]))

    def lines(
        self, options: list[Json], prompt: Json, key: Json, response: list[str]
    ) -> list[Line]:
        html = {match["id"]: match["html"] for match in prompt["matches"]}
        given, right = _pairs(response), key["pairs"]
        return [
            Line(
                item["id"],
                item["html"],
                right=given.get(item["id"]) == right[item["id"]],
                belongs_html=html[right[item["id"]]],
                given_html=html.get(given.get(item["id"], ""), ""),
            )
            for item in options
        ]
