"""What short text and numerical questions share: the response is one typed string."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from fractions import Fraction
from html import escape

from courseiva.errors import InputError
from courseiva.files.decoding import storable
from courseiva.translation import gettext, gettext_lazy
from questions.records import Question
from questions.types.base import Choice, Json, Line, QuestionType, Rows
from questions.types.numbers import MAX_LENGTH


class Typed(QuestionType):
    control = "typed"
    control_script = "js/controls/typed.js"
    breakdown_heading = gettext_lazy("Each answer")

    @abstractmethod
    def fits(self, key: Json, row: Json, typed: str) -> bool: ...

    @abstractmethod
    def describe(self, prompt: Json, row: Json) -> str: ...

    def faults(self, question: Question) -> Iterator[str]:
        if not any(row.correct for row in question.options):
            yield gettext("It has no answer key. Add an accepted answer and mark it as correct.")
        if not all(row.text.strip() for row in question.options):
            yield gettext("One answer is blank.")

    def warnings(self, question: Question) -> Iterator[str]:
        yield from super().warnings(question)
        if not any(self.faults(question)):
            told = gettext(
                "“%(text)s” would be graded as incorrect, because an incorrect answer above it "
                "matches it too."
            )
            yield from (told % {"text": text[:80]} for text in self.overruled(question))

    def key(self, question: Question, rows: Rows) -> Json:
        answers = [
            {"id": id_, "text": row.text, "correct": row.correct, "tolerance": str(row.tolerance)}
            for id_, row in rows
        ]
        return {"answers": answers, "case_sensitive": question.case_sensitive}

    def right_response(self, key: Json) -> list[str]:
        return [row["text"].replace("\\*", "*") for row in key["answers"] if row["correct"]][:1]

    def overruled(self, question: Question) -> Iterator[str]:
        """Accepted answers that earn nothing, since the first row that fits decides."""
        key = self.key(question, [("", row) for row in question.options])
        for row in question.options:
            if row.correct and not self.credit(key, [row.text.replace("\\*", "*")]):
                yield row.text

    def rekeyed(self, rows: Rows, response: list[str]) -> Rows:
        """The first key takes the new text, and keeps its tolerance; other keys go."""
        id_, key = next(row for row in rows if row[1].correct)
        text = response[0].strip()
        mistakes = [row for row in rows if not row[1].correct and row[1].text.strip() != text]
        return [(id_, key.model_copy(update={"text": text, "rationale": ""})), *mistakes]

    def check(self, prompt: Json, response: list[str]) -> None:
        """Half-typed text is stored too: refusing it would lose what the learner has so far."""
        if len(response) > 1:
            raise InputError(gettext("Give one answer."))
        if response and len(response[0]) > MAX_LENGTH:
            message = gettext("An answer can be up to %(most)d characters long.")
            raise InputError(message % {"most": MAX_LENGTH})
        if response and storable(response[0]) != response[0]:
            raise InputError(gettext("The answer has a character that is not text."))

    def _row_for(self, key: Json, response: list[str]) -> Json | None:
        """The first that fits, so a likely mistake can stand before a wider correct answer."""
        if self.is_blank(response):
            return None
        return next((row for row in key["answers"] if self.fits(key, row, response[0])), None)

    def credit(self, key: Json, response: list[str]) -> Fraction:
        row = self._row_for(key, response)
        return Fraction(bool(row and row["correct"]))

    def picked(self, key: Json, response: list[str]) -> list[str]:
        row = self._row_for(key, response)
        return [row["id"]] if row else []

    def choices(
        self, options: list[Json], prompt: Json, key: Json, response: list[str]
    ) -> list[Choice]:
        if self.is_blank(response):
            return []
        return [Choice(escape(response[0].strip()), self.credit(key, response) == 1)]

    def quoted(self, response: Sequence[str]) -> str:
        return response[0] if response else ""

    def lines(
        self, options: list[Json], prompt: Json, key: Json, response: list[str]
    ) -> list[Line]:
        picked = self.picked(key, response)
        return [
            Line(
                row["id"],
                escape(self.describe(prompt, row)),
                row["correct"],
                row["id"] in picked,
                text_is_translated=row["text"].strip() == "*",
            )
            for row in key["answers"]
            if row["text"].strip() != "*" or row["id"] in picked
        ]
