"""Steps to put in order. The response is every step's id; a part is a step in its place."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from html import escape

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


def _step(place: int) -> str:
    return escape(gettext("Step %(number)d") % {"number": place})


class Ordering(QuestionType):
    label = gettext_lazy("Ordering")
    editor_fields = ("options",)
    editor_help = gettext_lazy("List the steps in the correct order. Learners see them shuffled.")
    control = "ordering"
    control_script = "js/controls/ordering.js"
    accept_label = gettext_lazy("Use this order")
    breakdown_heading = gettext_lazy("The correct order")

    def faults(self, question: Question) -> Iterator[str]:
        return text_faults([option.text for option in question.options], "step")

    def prompt(self, question: Question, rows: Rows, render: Render) -> Json:
        steps = unordered(((id_, option.text) for id_, option in rows), render)
        return {"options": steps, "instruction": self.instruction_for({})}

    def search_texts(self, question: Question) -> list[str]:
        return [option.text for option in question.options]

    def instruction_for(self, prompt: Json) -> str:
        return gettext("Put these in order, first to last.")

    def control_context(self, prompt: Json, options: list[Json], response: Sequence[str]) -> Json:
        """`steps` are in the order that the learner left them in."""
        if response:
            options = sorted(options, key=lambda step: response.index(step["id"]))
        return {"steps": options}

    def key(self, question: Question, rows: Rows) -> Json:
        return {"ids": [id_ for id_, _ in rows]}

    def from_form(self, values: list[str]) -> list[str]:
        """Each step sends "PLACE:ID"."""
        places = dict(value.partition(":")[::2] for value in super().from_form(values))
        return [places[place] for place in sorted(places, key=lambda place: place.zfill(3))]

    def as_left(self, order: Sequence[str], values: list[str]) -> list[str]:
        places = {id_: place.zfill(3) for place, _, id_ in (each.partition(":") for each in values)}
        return sorted(order, key=lambda id_: places.get(id_, "")) if values else []

    def rekeyed(self, rows: Rows, response: list[str]) -> Rows:
        return sorted(rows, key=lambda row: response.index(row[0]))

    def spellings(self, rows: Rows) -> dict[str, str]:
        return {id_: row.text for id_, row in rows}

    def check(self, prompt: Json, response: list[str]) -> None:
        check_ids(response, prompt["options"])
        if response and sorted(response) != sorted(step["id"] for step in prompt["options"]):
            raise InputError(gettext("Give each step a different position."))

    def credit(self, key: Json, response: list[str]) -> Fraction:
        placed = sum(given == right for given, right in zip(response, key["ids"], strict=False))
        return Fraction(placed, len(key["ids"]))

    def lines(
        self, options: list[Json], prompt: Json, key: Json, response: list[str]
    ) -> list[Line]:
        html = {step["id"]: step["html"] for step in options}
        given = {id_: place for place, id_ in enumerate(response, 1)}
        return [
            Line(
                id_,
                html[id_],
                right=given.get(id_) == place,
                belongs_html=_step(place),
                given_html=_step(given[id_]) if id_ in given else "",
                places_are_translated=True,
            )
            for place, id_ in enumerate(key["ids"], 1)
        ]
