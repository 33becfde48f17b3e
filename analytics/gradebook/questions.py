"""How a class answered each question of an assignment."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from statistics import fmean
from typing import NamedTuple
from uuid import UUID

from analytics.gradebook.scores import Column, rounded_average
from exams.models import Assignment, Attempt, Correction, Item
from questions.models import Version
from questions.types import lab
from questions.types.base import Choice, Json, for_language
from questions.versions.display import Asked, gist_of, steady_order


class Answer(NamedTuple):
    attempt: UUID
    topic: str
    response: list[str]
    language: str
    is_blank: bool
    credit: float | None  # None if the question is void
    seconds: int


class Tally(NamedTuple):
    """One choice, and how many learners made it."""

    part_html: str
    html: str
    learners: int
    right: bool
    id: str

    @property
    def part(self) -> str:
        return gist_of(self.part_html)

    @property
    def text(self) -> str:
        return gist_of(self.html)


@dataclass(frozen=True)
class QuestionResult:
    """The answers to one question version. A question edited between two starts has two."""

    version: Version
    answers: Sequence[Answer]
    correction: Correction | None

    @property
    def topic(self) -> str:
        return self.answers[-1].topic

    @property
    def text(self) -> str:
        return gist_of(self.version.prompt["stem_html"])

    @property
    def learners(self) -> int:
        return len(self.answers)

    @cached_property
    def percent(self) -> float | None:
        """The average credit, with blanks, or None for a void question."""
        credits = [each.credit for each in self.answers if each.credit is not None]
        return 100 * fmean(credits) if credits else None

    @property
    def shown_percent(self) -> Decimal | None:
        return None if self.percent is None else rounded_average(self.percent)

    @cached_property
    def counts(self) -> dict[str, int]:
        """How many had each outcome. They add up to `learners`."""
        counts = Counter(map(_outcome, self.answers))
        return {name: counts[name] for name in ("correct", "partly", "incorrect", "blank", "void")}

    @property
    def blanks(self) -> int:
        return sum(each.is_blank for each in self.answers)

    @property
    def seconds(self) -> int:
        return round(fmean(each.seconds for each in self.answers))

    @cached_property
    def asked(self) -> Asked:
        """In one order for the whole class, since each learner had their own."""
        return Asked.of(self.version, steady_order(self.version))

    @property
    def keys(self) -> list[Json]:
        return (self.correction and self.correction.keys) or [self.version.key]

    def choices(self, *, with_key: bool) -> list[Tally]:
        """Return the class's choices, part by part. Without the key, nothing in them tells it."""
        kind = self.version.kind
        if kind.is_hands_on and not with_key:
            return []
        responses = Counter((tuple(each.response), each.language) for each in self.answers)
        made = [(self._choices_in(list(r), language), n) for (r, language), n in responses.items()]
        if with_key:  # a correct answer that nobody gave
            made += [(self._choices_in(kind.right_response(key), ""), 0) for key in self.keys]
        counts = Counter[tuple[str, str, str]]()
        right = set()
        for choices, learners in made:
            for each in choices:
                name = (each.part_html, each.html, each.id)
                counts[name] += learners * each.chosen
                if each.right and with_key:
                    right.add(name)
        tallies = [
            Tally(part, html, learners, (part, html, id_) in right, id_)
            for (part, html, id_), learners in counts.items()
        ]
        if not kind.is_hands_on and not self._lists_options:
            parts = list(dict.fromkeys(each.part_html for each in tallies))
            tallies.sort(key=lambda each: (parts.index(each.part_html), -each.learners, each.html))
        return [each for each in tallies if each.html]

    @property
    def _lists_options(self) -> bool:
        return "choose" in self.version.prompt

    def _choices_in(self, response: list[str], language: str) -> list[Choice]:
        """Under the accepted key that suits the response best, as in grading."""
        kind = self.version.kind
        keys = [for_language(key, language) for key in self.keys]
        key = max(keys, key=lambda each: kind.credit(each, response))
        return kind.choices(self.asked.options, self.version.prompt, key, response)


def _outcome(answer: Answer) -> str:
    if answer.credit is None:
        return "void"
    if answer.credit:
        return "correct" if answer.credit == 1 else "partly"
    return "blank" if answer.is_blank else "incorrect"


def results_of(column: Column, *, first_tries: bool = False) -> list[QuestionResult]:
    """Return a result for each question in the tries that count, the most missed first."""
    attempts: list[Attempt] = column.graded
    if first_tries:
        attempts = [each.attempts[0] for each in column.scores if each.attempts]
    rows = Item.objects.filter(attempt__in=attempts).values_list(
        *("version", "lab_work__passed", "attempt", "topic", "response", "language"),
        *("answered", "credit", "seconds"),
    )
    versions = Version.objects.select_related("question").defer("source", "searchable")
    by_id = versions.in_bulk({row[0] for row in rows})
    answers = defaultdict(list)
    for pk, passed, attempt, topic, response, language, answered, credit, seconds in rows:
        if by_id[pk].kind.is_hands_on:
            response = lab.as_graded(by_id[pk].key, passed)
        answers[pk].append(
            Answer(attempt, topic, response, language, not answered, credit, seconds)
        )
    corrections = Correction.objects.filter(version__in=by_id).order_by("pk")
    newest = {each.version_id: each for each in corrections}
    results = [QuestionResult(by_id[pk], answers[pk], newest.get(pk)) for pk in sorted(by_id)]
    return sorted(results, key=lambda each: (each.percent is None, each.percent))


def withholding(assignment: Assignment, version: Version) -> list[Assignment]:
    """Return the cohort's assignments that have this question and have not released its key."""
    sharing = assignment.cohort.assignments.filter(questions=version.question_id)
    return [each for each in dict.fromkeys([assignment, *sharing]) if each.withholds_keys]
