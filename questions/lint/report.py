"""Everything that lint has to say about a bank."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

from courseiva.translation import gettext
from questions.blueprints.weights import apportion, full_forms, midpoint
from questions.lint import flaws
from questions.lint.guessability import Guessing, guessing
from questions.lint.similarity import near_duplicates
from questions.records import Bank, Exam, Question
from questions.types import TYPES

DEFAULT_LENGTH = 60


@dataclass(frozen=True)
class Finding:
    question: str  # its id, or its place in the file
    is_error: bool
    message: str


@dataclass(frozen=True)
class Supply:
    length: int
    mocks: int  # that share no question
    short: tuple[tuple[str, int, int], ...]  # topic, questions it has, questions a mock exam needs


@dataclass(frozen=True)
class Report:
    questions: int
    findings: tuple[Finding, ...]
    guessing: Guessing | None
    supply: Supply

    @property
    def errors(self) -> int:
        return sum(finding.is_error for finding in self.findings)

    @property
    def warnings(self) -> int:
        return len(self.findings) - self.errors

    @property
    def guessable(self) -> bool:
        return bool(self.guessing and self.guessing.guessable)


def name_of(question: Question) -> str:
    return question.id or question.where


def lint(bank: Bank, progress: Callable[[int], object] = lambda more: None) -> Report:
    """Return the bank's report. `progress` is told how many more questions are checked."""
    questions = [question for question in bank.questions if not question.retired]
    unread = (Finding(note.where, True, note.reason) for note in bank.skipped)
    findings = (*unread, *_findings(questions, progress))
    return Report(len(questions), findings, guessing(questions), _supply(bank.exam, questions))


def _findings(
    questions: Sequence[Question], progress: Callable[[int], object]
) -> Iterator[Finding]:
    ids: set[str] = set()
    for question in questions:
        name = name_of(question)
        yield from (Finding(name, True, error) for error in flaws.errors(question))
        yield from (Finding(name, False, warning) for warning in flaws.warnings(question))
        if question.id and question.id in ids:
            yield Finding(name, True, gettext("An earlier question has the same id."))
        ids.add(question.id)
        progress(1)
    for question, earlier in near_duplicates(questions):
        yield Finding(
            name_of(question),
            False,
            gettext("It is nearly the same as %(question)s.") % {"question": name_of(earlier)},
        )


def _supply(exam: Exam | None, questions: Sequence[Question]) -> Supply:
    drawn = [question for question in questions if question.pool != "reserved"]
    stock = Counter(each.topic for each in drawn if not TYPES[each.type].is_hands_on)
    length = (exam and exam.questions) or min(DEFAULT_LENGTH, stock.total())
    if exam and exam.topics:
        weights = {topic.name: midpoint(topic.weight, topic.weight_max) for topic in exam.topics}
    else:
        weights = {topic: Fraction(count) for topic, count in stock.items()}
    wanted = apportion(length, weights).items()
    short = tuple((topic, stock[topic], count) for topic, count in wanted if stock[topic] < count)
    mocks = full_forms(length, weights, stock)
    if exam and exam.labs:
        labs = len(drawn) - stock.total()
        mocks = min(mocks, labs // exam.labs)
        short += ((gettext("The lab section"), labs, exam.labs),) if labs < exam.labs else ()
    return Supply(length, mocks, short)
