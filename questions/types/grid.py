"""Statements to answer with yes or no. A row that is `correct` is a yes."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from html import escape

from courseiva.errors import InputError
from courseiva.translation import gettext, gettext_lazy
from questions.records import Question
from questions.types.base import Json, Line, Render, Rows, text_faults
from questions.types.parts import InParts, by_part, check_parts

_VERDICTS = {"yes": gettext_lazy("Yes"), "no": gettext_lazy("No")}


class Grid(InParts):
    label = gettext_lazy("Yes/no grid")
    editor_fields = ("options", "correct", "shuffle")
    editor_help = gettext_lazy(
        "Write one statement in each row. Mark it as correct if its answer is Yes."
    )
    control = "grid"
    unfinished = gettext_lazy("Select Yes or No for every statement.")
    breakdown_heading = gettext_lazy("Each statement")

    def faults(self, question: Question) -> Iterator[str]:
        return text_faults([row.text for row in question.options], "statement")

    def warnings(self, question: Question) -> Iterator[str]:
        yield from super().warnings(question)
        if question.options and not any(row.correct for row in question.options):
            yield gettext("Every answer is No. Mark each true statement as correct.")

    def prompt(self, question: Question, rows: Rows, render: Render) -> Json:
        return {
            "options": [
                {"id": id_, "html": render(row.text), "pinned": not question.shuffle}
                for id_, row in rows
            ]
        }

    def key(self, question: Question, rows: Rows) -> Json:
        return {"ids": sorted(f"{id_}:{'yes' if row.correct else 'no'}" for id_, row in rows)}

    def search_texts(self, question: Question) -> list[str]:
        return [row.text for row in question.options]

    def instruction_for(self, prompt: Json) -> str:
        return gettext("Select Yes or No for each statement.")

    def parts(self, prompt: Json) -> int:
        return len(prompt["options"])

    def control_context(self, prompt: Json, options: list[Json], response: Sequence[str]) -> Json:
        given = by_part(response)
        statements = [each | {"given": given.get(each["id"])} for each in options]
        return {"statements": statements, "verdicts": _VERDICTS}

    def check(self, prompt: Json, response: list[str]) -> None:
        check_parts(response, [each["id"] for each in prompt["options"]])
        if any(each.partition(":")[2] not in _VERDICTS for each in response):
            raise InputError(gettext("Answer each statement with “yes” or “no”."))

    def credit(self, key: Json, response: list[str]) -> Fraction:
        return Fraction(len(set(response) & set(key["ids"])), len(key["ids"]))

    def rekeyed(self, rows: Rows, response: list[str]) -> Rows:
        given = by_part(response)
        if any(id_ not in given for id_, _ in rows):
            raise InputError(str(self.unfinished))
        return [(id_, row.model_copy(update={"correct": given[id_] == "yes"})) for id_, row in rows]

    def spellings(self, rows: Rows) -> dict[str, str]:
        return {f"{id_}:{each}": f"{row.text} -> {each}" for id_, row in rows for each in _VERDICTS}

    def lines(
        self, options: list[Json], prompt: Json, key: Json, response: list[str]
    ) -> list[Line]:
        given, right = by_part(response), by_part(key["ids"])
        words = {verdict: escape(str(word)) for verdict, word in _VERDICTS.items()}
        return [
            Line(
                each["id"],
                each["html"],
                right=given.get(each["id"]) == right[each["id"]],
                belongs_html=words[right[each["id"]]],
                given_html=words.get(given.get(each["id"], ""), ""),
                places_are_translated=True,
            )
            for each in options
        ]
