"""One correct option among several."""

from collections.abc import Iterator
from fractions import Fraction

from courseiva.errors import InputError
from courseiva.translation import gettext, gettext_lazy, ngettext
from questions.records import Question
from questions.types import choice_flaws
from questions.types.base import Json, Line, QuestionType, Render, Rows, check_ids, text_faults


class Single(QuestionType):
    label = gettext_lazy("Single answer")
    editor_fields: tuple[str, ...] = ("options", "correct", "trap", "pinned", "shuffle")
    editor_help = gettext_lazy(
        "Mark one option as correct. A rationale says why an option is correct or incorrect."
    )
    is_one_of_many = True
    control = "choice"
    control_script = "js/controls/choice.js"

    def faults(self, question: Question) -> Iterator[str]:
        yield from text_faults([option.text for option in question.options], "option")
        keys = sum(option.correct for option in question.options)
        if keys:
            yield from self.key_faults(keys)
        else:
            yield gettext("It has no answer key. Mark an option as correct.")

    def key_faults(self, keys: int) -> Iterator[str]:
        if keys > 1:
            yield ngettext(
                "It has %(count)d correct option. Keep one, or change the type to "
                "“Multiple answers”.",
                "It has %(count)d correct options. Keep one, or change the type to "
                "“Multiple answers”.",
                keys,
            ) % {"count": keys}

    def warnings(self, question: Question) -> Iterator[str]:
        return choice_flaws.warnings(question)

    def search_texts(self, question: Question) -> list[str]:
        return [option.text for option in question.options]

    def prompt(self, question: Question, rows: Rows, render: Render) -> Json:
        options = [
            {
                "id": id_,
                "html": render(option.text),
                "pinned": option.pinned or not question.shuffle,
            }
            for id_, option in rows
        ]
        choose = sum(option.correct for _, option in rows)
        return {"options": options, "choose": choose, "instruction": self.instruction(choose)}

    def instruction(self, choose: int) -> str:
        return gettext("Choose one.")

    def instruction_for(self, prompt: Json) -> str:
        return self.instruction(prompt["choose"])

    def parts(self, prompt: Json) -> int:
        return int(prompt["choose"])

    def schema_org_type(self, prompt: Json) -> str:
        return "Checkbox" if prompt["choose"] > 1 else "Multiple choice"

    def key(self, question: Question, rows: Rows) -> Json:
        return {"ids": [id_ for id_, option in rows if option.correct]}

    def rekeyed(self, rows: Rows, response: list[str]) -> Rows:
        asked_for = sum(option.correct for _, option in rows)
        if len(response) != asked_for:
            message = ngettext(
                "Select %(count)d option, as learners were asked to.",
                "Select %(count)d options, as learners were asked to.",
                asked_for,
            )
            raise InputError(message % {"count": asked_for})
        return [(id_, row.model_copy(update={"correct": id_ in response})) for id_, row in rows]

    def spellings(self, rows: Rows) -> dict[str, str]:
        return {id_: row.text for id_, row in rows}

    def check(self, prompt: Json, response: list[str]) -> None:
        check_ids(response, prompt["options"])
        if len(set(response)) < len(response):
            raise InputError(gettext("An option was chosen twice."))
        if len(response) > prompt["choose"]:
            message = gettext("Choose no more than %(most)d.")
            raise InputError(message % {"most": prompt["choose"]})

    def check_finished(self, prompt: Json, response: list[str]) -> None:
        wanted, chosen = prompt["choose"], len(response)
        if wanted > 1 and chosen < wanted:
            message = ngettext(
                "Choose %(wanted)d answer. You have chosen %(chosen)d.",
                "Choose %(wanted)d answers. You have chosen %(chosen)d.",
                wanted,
            )
            raise InputError(message % {"wanted": wanted, "chosen": chosen})

    def credit(self, key: Json, response: list[str]) -> Fraction:
        # No more can be chosen than there are keys, so selecting everything gains nothing.
        return Fraction(len(set(response) & set(key["ids"])), max(len(key["ids"]), len(response)))

    def lines(
        self, options: list[Json], prompt: Json, key: Json, response: list[str]
    ) -> list[Line]:
        return [
            Line(
                each["id"],
                each["html"],
                each["id"] in key["ids"],
                each["id"] in response,
                text_is_translated=each.get("is_translated", False),
            )
            for each in options
        ]

    def picked(self, key: Json, response: list[str]) -> list[str]:
        return response
