"""Writes GIFT. It has no files, so an image goes inside its own address."""

import base64

from courseiva.translation import gettext
from questions.formats.gift.escapes import escaped
from questions.formats.lms import keys, moodle
from questions.formats.lms.export import PAIR_RATIONALES, UNITS, Writing, is_true_or_false
from questions.formats.markup.attachments import media_type
from questions.formats.markup.export import Exported, Field
from questions.formats.source import Written
from questions.records import Bank, ImageFile, Option, Question

_TYPES = (*keys.CHOICES, "matching", "short", "numerical")


def write(bank: Bank) -> Written:
    writing, blocks, topic = Writing(bank, (UNITS, PAIR_RATIONALES), types=_TYPES), [], ""
    for question, case in writing.questions(_obstacle):
        if question.topic != topic:
            topic = question.topic
            blocks.append("$CATEGORY: " + moodle.category_of(topic).replace("\\", "&#92;"))
        blocks.append(_question(question, Exported(question, case, _address), writing))
    data = "".join(f"{block}\n\n" for block in blocks).encode()
    return writing.written(data)


def _obstacle(question: Question) -> str:
    if question.type == "matching" and len(question.options) < 2:
        return gettext("GIFT needs two or more pairs.")
    if question.type == "short" and any("->" in option.text for option in question.options):
        return gettext('Moodle would read the "->" in its answer as a matching pair.')
    return ""


def _address(image: ImageFile) -> str:
    return f"data:{media_type(image.data)};base64,{base64.b64encode(image.data).decode()}"


def _question(question: Question, texts: Exported, writing: Writing) -> str:
    stem = texts.stem
    answers = _Answers(question, texts, stem, writing)
    lines = answers.lines()
    if (explanation := moodle.general_feedback(question, texts, writing)).text:
        lines.append(f"####{answers.text(explanation)}")
    identifier = " ".join(question.id.split()).replace("]", r"\]")
    comment = f"// [id:{identifier}]\n" if identifier else ""
    head = f"::{escaped(moodle.name_of(question))}::{_format(stem)}{escaped(stem.text)}"
    opening = "{#" if question.type == "numerical" else "{"
    return "".join([comment, head, opening, *(f"\n\t{line}" for line in lines), "\n}"])


def _format(field: Field) -> str:
    return "[html]" if field.is_html else "[plain]"


class _Answers:
    def __init__(self, question: Question, texts: Exported, stem: Field, writing: Writing) -> None:
        self._question, self._texts, self._stem, self._writing = question, texts, stem, writing

    def text(self, field: Field) -> str:
        """Naming the format also keeps a text from being taken for a format or a weight."""
        named = field.is_html != self._stem.is_html or field.text.startswith(("[", "%"))
        return (_format(field) if named and field.text else "") + escaped(field.text)

    def lines(self) -> list[str]:
        question = self._question
        if question.type == "matching":
            return [self._pair(option) for option in question.options]
        if is_true_or_false(question):
            wrong, right = sorted(question.options, key=lambda option: option.correct)
            feedback = self._feedback(wrong) or "# " * bool(right.rationale)
            return [f"{right.text.upper()}{feedback}{self._feedback(right)}"]
        moodle.note_type(question, self._writing)
        weights = moodle.weights(question, self._writing.notes)
        return [
            self._answer(option, weight) + self._feedback(option)
            for option, weight in zip(question.options, weights, strict=True)
        ]

    def _answer(self, option: Option, weight: str) -> str:
        kind = self._question.type
        if kind == "numerical":
            return f"=%{weight}%{keys.numeral(option.text)}:{keys.digits(option.tolerance)}"
        if kind == "short":
            guard = "[plain]" if option.text.lstrip().startswith("[") else ""
            return f"=%{weight}%{guard}{escaped(option.text.strip())}"
        if kind == "multiple":
            mark = f"~%{weight}%"
        elif option is self._question.options[-1] and all(
            each.correct for each in self._question.options
        ):
            mark = "~%100%"  # without a single ~ it would be a short answer
        else:
            mark = "=" if option.correct else "~"
        return mark + self.text(self._texts.field(option.text))

    def _feedback(self, option: Option) -> str:
        field = self._texts.field(option.rationale)
        return f" #{self.text(field)}" if field.text else ""

    def _pair(self, option: Option) -> str:
        field = self._texts.field(option.text)
        if "->" in field.text:
            html = self._texts.html(option.text)
            field = html._replace(text=html.text.replace("->", "&#45;>"))
        match = moodle.written_match(self._texts, option.match, self._writing)
        return f"={self.text(field)} -> {escaped(match)}"
