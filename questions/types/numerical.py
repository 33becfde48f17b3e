"""A number, within a tolerance. Compared exactly: 0.1 + 0.2 is within 0.2 of 0.1."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from courseiva.translation import gettext, gettext_lazy
from questions.records import Question
from questions.types import first_release, numbers
from questions.types.base import DEFAULT_LANGUAGE, FIRST_RELEASE, Json, Render, Rows, language_of
from questions.types.typed import Typed


def parse_number(text: str, unit: str = "") -> Fraction | None:
    """Return the number that an author's text means, which is the same in every language.

    The first release's reading comes first, so that no published key changes its value.
    """
    number = first_release.read_number(text, unit)
    if number is None:
        return next(iter(numbers.readings(text, unit, DEFAULT_LANGUAGE)), None)
    return number


def _fits(row: Json, given: Fraction | None) -> bool:
    wanted = parse_number(row["text"])
    if wanted is None:  # "*": any other answer
        return True
    return given is not None and abs(given - wanted) <= Fraction(row["tolerance"])


def _number_in(typed: str, key: Json) -> Fraction | None:
    """Of two readings, the second is taken if it is correct and no row names the first."""
    if language_of(key) == FIRST_RELEASE:
        return first_release.read_number(typed, key["unit"])
    readings = numbers.readings(typed, key["unit"], language_of(key))
    if len(readings) == 2:
        rows = [row for row in key["answers"] if row["text"].strip() != "*"]
        first, second = (next((r for r in rows if _fits(r, each)), None) for each in readings)
        if not first and second and second["correct"]:
            return readings[1]
    return readings[0] if readings else None


class Numerical(Typed):
    label = gettext_lazy("Numerical")
    editor_fields = ("options", "correct", "trap", "tolerance", "unit")
    editor_formatted = ()
    editor_help = gettext_lazy(
        "Mark the accepted numbers as correct. Other rows explain likely mistakes."
    )

    def faults(self, question: Question) -> Iterator[str]:
        yield from super().faults(question)
        for row in question.options:
            is_catch_all = row.text.strip() == "*" and not row.correct
            if row.text.strip() and not is_catch_all and parse_number(row.text) is None:
                yield gettext("“%(text)s” is not a number.") % {"text": row.text[:80]}

    def warnings(self, question: Question) -> Iterator[str]:
        yield from super().warnings(question)
        for row in question.options:
            if len(readings := numbers.readings(row.text, "", DEFAULT_LANGUAGE)) == 2:
                whole, decimal = (numbers.written(each, DEFAULT_LANGUAGE) for each in readings)
                yield gettext(
                    "“%(text)s” can mean %(whole)s or %(decimal)s. Type the one that you mean."
                ) % {"text": row.text[:80], "whole": whole, "decimal": decimal}

    def prompt(self, question: Question, rows: Rows, render: Render) -> Json:
        prompt = {"options": [], "unit": question.unit}
        return prompt | {"instruction": self.instruction_for(prompt)}

    def instruction_for(self, prompt: Json) -> str:
        if prompt["unit"]:
            return gettext("Type a number, in %(unit)s.") % {"unit": prompt["unit"]}
        return gettext("Type a number.")

    def key(self, question: Question, rows: Rows) -> Json:
        return {**super().key(question, rows), "unit": question.unit}

    def fits(self, key: Json, row: Json, typed: str) -> bool:
        return _fits(row, _number_in(typed, key))

    def reading(self, key: Json, response: Sequence[str]) -> str:
        language, typed = key.get("language"), self.quoted(response).strip()
        if not (language and typed):
            return ""
        number = _number_in(typed, key)
        if number is None and key["unit"]:
            return gettext("It could not be read as a number in %(unit)s.") % {"unit": key["unit"]}
        if number is None:
            return gettext("It could not be read as a number.")
        read = numbers.written(number, language)
        if read == typed:
            return ""
        return gettext("Read as %(number)s.") % {"number": f"{read} {key['unit']}".strip()}

    def describe(self, prompt: Json, row: Json) -> str:
        if row["text"].strip() == "*":
            return gettext("Any other answer")
        tolerance = f" ± {row['tolerance']}" if Fraction(row["tolerance"]) else ""
        return f"{row['text']}{tolerance} {prompt['unit']}".strip()
