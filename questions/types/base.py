"""What every question type provides, and its defaults.

A type turns a question into two JSON-ready parts. The *prompt* may be shown before answering,
and says nothing of what is correct. The *key* is what a response is graded against. A response is
always a list of strings; the empty list is no answer.
"""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from random import Random
from typing import Any

from courseiva.errors import InputError
from courseiva.translation import gettext, gettext_lazy, ngettext
from questions.records import Option, Question, Record
from questions.types.text import text_of

Json = dict[str, Any]
Rows = Sequence[tuple[str, Option]]  # each option with its id
Render = Callable[[str], str]

MAX_OPTIONS = 50
DEFAULT_LANGUAGE = "en"
FIRST_RELEASE = ""  # in place of a language, for an answer that release 0.1.0 graded
# The editor's fields that only some types use. "options" is the rows, with text and rationale.
OPTIONAL_FIELDS = (
    *("options", "correct", "trap", "pinned", "match", "tolerance"),
    *("shuffle", "case_sensitive", "unit"),
)
_ROW_FAULTS = {
    "option": (
        gettext_lazy("It needs at least two options."),
        gettext_lazy("One option is blank."),
    ),
    "step": (gettext_lazy("It needs at least two steps."), gettext_lazy("One step is blank.")),
    "item": (gettext_lazy("It needs at least two items."), gettext_lazy("One item is blank.")),
    "statement": (
        gettext_lazy("It needs at least two statements."),
        gettext_lazy("One statement is blank."),
    ),
}


@dataclass(frozen=True)
class Line:
    """One row of the breakdown that follows an answer."""

    id: str
    html: str
    right: bool  # a key, or for ordering and matching, placed correctly by the learner
    chosen: bool = False
    belongs_html: str = ""  # where it should have gone
    given_html: str = ""  # where the learner put it
    part: str = ""  # the name of what it answers, such as "Gap 1"
    # These are in the reader's language, and not an author's text in the exam's.
    text_is_translated: bool = False
    places_are_translated: bool = False

    @property
    def text(self) -> str:
        """The line without markup, after the name of its part."""
        return ": ".join(filter(None, (self.part, text_of(self.html))))


@dataclass(frozen=True)
class Choice:
    """One thing that a response says, or could have said, for counting a class's answers."""

    html: str
    right: bool
    chosen: bool = True
    part_html: str = ""  # the step, statement or gap that it answers
    id: str = ""  # of its rationale


class QuestionType(ABC):
    """How one kind of question is written, asked, graded and explained.

    Templates, scripts and forms are named by path, so that a type needs no Django.
    """

    label: str

    # Writing it

    # The shape of `Question.data`. Give each field a default, since a draft may be unfinished.
    # The editor has an input for each field, labeled with its `title` and `description`.
    data_model: type[Record] = Record
    editor_fields: tuple[str, ...] = ()  # those of OPTIONAL_FIELDS that it uses
    editor_help = ""  # HTML, above the option rows
    editor_match_label = gettext_lazy("Match")  # what a row's `match` is called
    editor_formatted: tuple[str, ...] = ("text",)  # the parts of a row that may hold Markdown
    editor_rows: tuple[str, ...] = ()  # the texts that empty option rows are given
    editor_form = "questions.admin.data_form.DataForm"  # edits `Question.data`
    editor_template = "admin/authoring/data_fields.html"  # shows that form, as `data_form`
    editor_script = ""  # a static file
    # One correct option among several: lint measures how guessable these are.
    is_one_of_many = False
    # Done at a terminal. The server keeps the work, and each part earns credit in any exam.
    is_hands_on = False

    def data_of(self, question: Question) -> Any:
        """Return the question's `data` as an instance of `data_model`."""
        return self.data_model.model_validate(question.data)

    @abstractmethod
    def faults(self, question: Question) -> Iterator[str]:
        """Yield the reasons why the question cannot be published."""

    def warnings(self, question: Question) -> Iterator[str]:
        """Yield the flaws that do not stop publishing."""
        if not (question.explanation or any(option.rationale for option in question.options)):
            yield gettext("It has no explanation.")

    def texts(self, question: Question) -> Iterator[str]:
        """Yield the texts that are rendered, in which lint looks at math and images."""
        return texts_of(question)

    # Publishing it

    @abstractmethod
    def prompt(self, question: Question, rows: Rows, render: Render) -> Json:
        """Return `options` and whatever else the control needs. The API passes on `data`."""

    def stem_parts(self, stem_html: str, figure_html: str) -> Json:
        """Return the prompt's `stem_html`, and `lead_html` if the control shows the rest of it."""
        return {"stem_html": stem_html + figure_html}

    @abstractmethod
    def key(self, question: Question, rows: Rows) -> Json:
        """Return what responses are graded against."""

    def rationales(self, question: Question, rows: Rows) -> dict[str, str]:
        """Return the text that explains each line of the breakdown, by the line's id."""
        return {id_: option.rationale for id_, option in rows}

    def search_texts(self, question: Question) -> list[str]:
        """Return what search may find besides the stem. It must not give the answer away."""
        return []

    # Asking it

    control: str  # the inputs: templates/questions/controls/CONTROL.html
    # A static file that calls `defineControl`. Boxes, menus or a single text field need none.
    control_script = ""
    # For a control that shows an answer from the start: the button that accepts it unchanged.
    accept_label = ""

    def instruction_for(self, prompt: Json) -> str:
        """Return what the learner is told to do, in the active language.

        The first types also store theirs in the prompt, but only for programs written for 0.1.0.
        """
        return ""

    def options_in(self, prompt: Json) -> list[Json]:
        """Return the prompt's options as they are shown in the active language."""
        return list(prompt["options"])

    def arrange(self, prompt: Json, random: Random) -> list[str]:
        """Return the options' ids in the order to show them."""
        options = prompt["options"]
        loose = [option["id"] for option in options if not option.get("pinned")]
        random.shuffle(loose)
        return [option["id"] if option.get("pinned") else loose.pop() for option in options]

    def control_context(self, prompt: Json, options: list[Json], response: Sequence[str]) -> Json:
        """Return more values for the control's template, which reads them as `asked.NAME`."""
        return {}

    def parts(self, prompt: Json) -> int:
        """Return the length of a complete response. A shorter one is "partly answered"."""
        return 1

    def schema_org_type(self, prompt: Json) -> str:
        """Return its `eduQuestionType`, if search engines should list its options as answers."""
        return ""

    # Grading it

    def from_form(self, values: list[str]) -> list[str]:
        """Return the response in what the control's fields sent, blank ones included."""
        return [value for value in values if value.strip()]

    def as_left(self, order: Sequence[str], values: list[str]) -> list[str]:
        """Return what to put back in the control after the form's `values` were refused."""
        return values

    def is_blank(self, response: list[str]) -> bool:
        return not any(part.strip() for part in response)

    @abstractmethod
    def check(self, prompt: Json, response: list[str]) -> None:
        """Raise InputError for a response that this question cannot be given."""

    def check_finished(self, prompt: Json, response: list[str]) -> None:  # noqa: B027
        """Raise InputError for half an answer, which an exam keeps but practice must not grade."""

    @abstractmethod
    def credit(self, key: Json, response: list[str]) -> Fraction:
        """Return the share of the question's parts that are correct."""

    def right_response(self, key: Json) -> list[str]:
        """Return a response that earns full credit."""
        return list(key["ids"])

    def picked(self, key: Json, response: list[str]) -> list[str]:
        """Return the ids of the options that a response stands for, for traps and item analysis."""
        return []

    def rekeyed(self, rows: Rows, response: list[str]) -> Rows:
        """Return the rows, changed so that `response` is correct, or raise InputError."""
        return rows

    def rekeyed_data(self, question: Question, response: list[str]) -> Json:
        """Return the question's `data`, changed so that `response` is correct."""
        return question.data

    spells_every_part = True  # False if a response may hold typed text beside ids

    def spellings(self, rows: Rows) -> dict[str, str]:
        """Return how a bank file writes each part of a response that holds an id."""
        return {}

    # Explaining it

    breakdown_heading = gettext_lazy("Each option")
    breakdown_template = "questions/breakdown_lines.html"  # takes `breakdown` and `theirs`

    @abstractmethod
    def lines(
        self, options: list[Json], prompt: Json, key: Json, response: list[str]
    ) -> list[Line]:
        """Return the rows of the breakdown; `options` are in the order shown."""

    def choices(
        self, options: list[Json], prompt: Json, key: Json, response: list[str]
    ) -> list[Choice]:
        """Return what a response chose. Only `right` may tell the key, not a text or the order."""
        places = {each["id"]: place for place, each in enumerate(options)}
        lines = self.lines(options, prompt, key, response)
        return [
            Choice(line.given_html, line.right, bool(line.given_html), line.html, line.id)
            if line.belongs_html
            else Choice(line.html, line.right, line.chosen, id=line.id)
            for line in sorted(lines, key=lambda line: places.get(line.id, 0))
        ]

    def quoted(self, response: Sequence[str]) -> str:
        """Return the text that follows "You answered", if the lines do not show it."""
        return ""

    def reading(self, key: Json, response: Sequence[str]) -> str:
        """Return a sentence on how the response was understood, if that is not obvious."""
        return ""


def for_language(key: Json, language: str) -> Json:
    """Return the key as it grades a response that was given in this language."""
    return key | {"language": language}


def language_of(key: Json) -> str:
    return str(key.get("language", DEFAULT_LANGUAGE))


def texts_of(question: Question) -> Iterator[str]:
    """Yield every text that the author wrote, answer material included."""
    yield from (question.stem, question.explanation, question.trap)
    for option in question.options:
        yield from (option.text, option.match, option.rationale)
    yield from strings_in(question.data)


def strings_in(value: Any) -> Iterator[str]:
    """Yield the strings in a JSON value, at any depth."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from strings_in(each)


def unordered(rows: Iterable[tuple[str, str]], render: Render) -> list[Json]:
    """Options for a prompt, sorted by their random ids, because the author's order is the key."""
    return [{"id": id_, "html": render(text)} for id_, text in sorted(rows)]


def text_faults(texts: Sequence[str], noun: str) -> Iterator[str]:
    """Yield what is wrong with the rows' texts. `noun` is option, step, item or statement."""
    too_few, blank = _ROW_FAULTS.get(noun, _ROW_FAULTS["option"])
    if len(texts) < 2:
        yield str(too_few)
    if len(texts) > MAX_OPTIONS:
        yield gettext("It has too many rows. The limit is %(most)d.") % {"most": MAX_OPTIONS}
    if not all(text.strip() for text in texts):
        yield str(blank)
    # Case and inner spacing can be the whole point: `ls -r` and `ls -R`.
    for text, count in Counter(text.strip() for text in texts).items():
        if text and count > 1:
            yield ngettext(
                "Duplicate text: “%(text)s” is in %(count)d row.",
                "Duplicate text: “%(text)s” is in %(count)d rows.",
                count,
            ) % {"text": text[:80], "count": count}


def check_ids(response: Iterable[str], offered: list[Json]) -> None:
    known = {option["id"] for option in offered}
    for id_ in response:
        if id_ not in known:
            message = gettext("This question has no option with the id %(id)r.")
            raise InputError(message % {"id": id_[:40]})
