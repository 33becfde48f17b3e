"""The report of what an export format cannot hold: whole questions, and details of the rest."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator

from courseiva.translation import gettext, gettext_lazy, grouped, ngettext
from questions.formats.kinds import CHOICES, reference_text
from questions.formats.lms.collector import excerpt
from questions.formats.source import Written
from questions.records import BYLINE, Bank, Case, Question
from questions.types import TYPES

# Listed, not read from the registry: a new type is in no format until its writer names it.
BASIC_TYPES = (*CHOICES, "ordering", "matching", "short", "numerical")

_NAMED = 5
_FIELDS = {
    "id": gettext_lazy("Ids are not kept."),
    "topic": gettext_lazy("Topics are not kept."),
    "objective": gettext_lazy("Objectives are not kept."),
    "difficulty": gettext_lazy("Difficulty is not kept."),
    "pool": gettext_lazy("Pools are not kept."),
    "set": gettext_lazy("Sets are not kept."),
    "case": gettext_lazy("Case studies are not kept."),
    "text_format": gettext_lazy("Markdown formatting will show as typed."),
    "shuffle": gettext_lazy("A fixed order of options is not kept."),
    "case_sensitive": gettext_lazy("Case sensitivity is not kept."),
    "unit": gettext_lazy("Units are not kept."),
    "also_accept": gettext_lazy("“Also accept” answers are not kept."),
    "trap": gettext_lazy("Traps are not kept."),
    "misconception": gettext_lazy("Misconceptions are not kept."),
    "references": gettext_lazy("References are not kept."),
    "images": gettext_lazy("Images are not kept."),
    **dict.fromkeys(BYLINE, gettext_lazy("Authors and reviews are not kept.")),
    "retired": gettext_lazy("The retired state is not kept."),
}
_OF_OPTIONS = {
    "pins": gettext_lazy("Pinned options are not kept."),
    "pair_rationales": gettext_lazy("Rationales of matching pairs are not kept."),
}
# The fields that can be written as one text each.
DETAILS = tuple(name for name in _FIELDS if name not in ("case", "images", "also_accept"))


def detail_text(question: Question, name: str) -> str:
    """One of DETAILS as `kinds.details` reads it; empty where it has its default."""
    value = getattr(question, name)
    if value == Question.model_fields[name].default:
        return ""
    if name == "references":
        return "\n".join(map(reference_text, value))
    return ("yes" if value else "no") if isinstance(value, bool) else str(value)


def _has(question: Question, detail: str) -> bool:
    options = question.options
    match detail:
        case "pins":
            return any(option.pinned for option in options)
        case "pair_rationales":
            return question.type == "matching" and any(option.rationale for option in options)
        case "trap":
            return bool(question.trap) or any(option.trap for option in options)
        case "shuffle":
            return not question.shuffle and question.type != "truefalse"
    return bool(getattr(question, detail) != Question.model_fields[detail].default)


class Loss(str):
    """What is lost and the `questions` that it affects, as one text with two parts."""

    what: str
    questions: str

    def __new__(cls, what: str, questions: str = "") -> "Loss":
        loss = super().__new__(cls, f"{what} {questions}".strip())
        loss.what, loss.questions = what, questions
        return loss


class Losses:
    """What one export loses of a bank.

    A writer declares the question `types` and the details that its format `holds`, writes what
    `questions()` yields, and returns `written(data)`. Everything else is reported.
    """

    def __init__(
        self, bank: Bank, holds: Collection[str] = (), *, types: Collection[str] = BASIC_TYPES
    ) -> None:
        self.notes = (
            [gettext("The exam's blueprint and settings are not kept.")] if bank.exam else []
        )
        if bank.exam and any(each.note for topic in bank.exam.topics for each in topic.objectives):
            self.notes.append(gettext("Study notes are not kept."))
        self.left_out = 0
        self._bank, self._holds, self._types = bank, holds, types
        self._lost: dict[str, dict[str, None]] = defaultdict(dict)
        self._current = ""

    def questions(
        self, obstacle: Callable[[Question], str] = lambda _: ""
    ) -> Iterator[tuple[Question, Case | None]]:
        """Yield each question to write, with its case. `obstacle` says why one cannot be."""
        cases = {case.id: case for case in self._bank.cases}
        for number, question in enumerate(self._bank.questions, 1):
            self._current = _name(number, question)
            if question.type not in self._types:
                self.left_out += 1
                what = gettext("Questions of the type “%(type)s” are left out.")
                kind = TYPES.get(question.type)
                self.lose(what % {"type": kind.label if kind else question.type})
            elif question.retired and "retired" not in self._holds:
                self.left_out += 1  # or it would be in use again wherever the file is imported
                self.lose(gettext("Retired questions are left out."))
            elif reason := obstacle(question):
                self.left_out += 1
                name = question.id or f'{number} ("{excerpt(question.stem, 40)}")'
                note = gettext("Question %(name)s is left out. %(reason)s")
                self.notes.append(note % {"name": name, "reason": reason})
            else:
                self.add_fields(number, question, kept=self._holds)
                yield question, cases.get(question.case)

    def lose(self, what: str) -> None:
        """Report a loss, as a whole sentence, of the question that is being written."""
        self._lost[what][self._current] = None

    def add(self, what: str, number: int, question: Question) -> None:
        """Report a loss, as a whole sentence, of the bank's question with this number."""
        self._lost[what][_name(number, question)] = None

    def add_fields(self, number: int, question: Question, *, kept: Collection[str]) -> None:
        """Report each detail that the question has, apart from those that are `kept`."""
        for detail, what in (_FIELDS | _OF_OPTIONS).items():
            if detail not in kept and _has(question, detail):
                self.add(str(what), number, question)

    def told(self) -> tuple[str, ...]:
        """Return each loss, with the questions that it affects."""
        lost = (Loss(what, _affected(list(names))) for what, names in self._lost.items())
        return (*map(Loss, dict.fromkeys(self.notes)), *lost)

    def written(self, data: bytes) -> Written:
        """Return the file with its report."""
        return Written(data, self.told(), self.left_out)


def _name(number: int, question: Question) -> str:
    return f"{number} ({question.id})" if question.id else str(number)


def _affected(names: list[str]) -> str:
    more = len(names) - _NAMED
    if more > 0:
        sentence = ngettext(
            "Questions: %(names)s and %(more)s more.",
            "Questions: %(names)s and %(more)s more.",
            more,
        )
    else:
        sentence = ngettext("Question: %(names)s.", "Questions: %(names)s.", len(names))
    listed = ", ".join(names[:_NAMED])
    return sentence % {"names": listed, "more": grouped(more)}
