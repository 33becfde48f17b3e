"""A statement to judge. Its two options keep their order."""

from collections.abc import Iterator
from html import escape

from courseiva.translation import gettext, gettext_lazy, pgettext
from questions.records import Question
from questions.types.base import Json, Render, Rows
from questions.types.single import Single
from questions.types.text import text_of


class TrueFalse(Single):
    label = gettext_lazy("True or false")
    editor_fields = ("options", "correct", "trap")
    editor_rows = ("True", "False")  # stored in English, and translated when they are shown
    is_one_of_many = False

    def faults(self, question: Question) -> Iterator[str]:
        yield from super().faults(question)
        if len(question.options) > 2:
            yield gettext("A true-or-false question has exactly two options.")

    def warnings(self, question: Question) -> Iterator[str]:
        return super().warnings(question.model_copy(update={"shuffle": False}))

    def prompt(self, question: Question, rows: Rows, render: Render) -> Json:
        return super().prompt(question.model_copy(update={"shuffle": False}), rows, render)

    def options_in(self, prompt: Json) -> list[Json]:
        """The editor and most file formats supply "True" and "False". Others are an author's."""
        options = super().options_in(prompt)
        texts = [text_of(each["html"]) for each in options]
        if set(texts) != set(self.editor_rows):
            return options
        words = {"True": pgettext("answer", "True"), "False": pgettext("answer", "False")}
        return [
            each | {"html": each["html"].replace(text, escape(words[text])), "is_translated": True}
            for each, text in zip(options, texts, strict=True)
        ]
