"""Each learner's score in each assignment."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from statistics import fmean
from typing import NamedTuple
from uuid import UUID

from django.db.models import Sum, TextChoices
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from courseiva.templatetags.figures import rounded_score
from exams.assignments import progress
from exams.attempts import scoring
from exams.models import Assignment, Attempt, Cohort, Item, Member

SECTIONS = {"questions": _("Questions"), "labs": _("Labs")}


class State(TextChoices):
    NOT_ASSIGNED = "not_assigned", pgettext_lazy("learner's progress", "Not assigned")
    NOT_JOINED = "not_joined", _("Not joined")
    NOT_STARTED = "not_started", pgettext_lazy("learner's progress", "Not started")
    MISSED = "missed", pgettext_lazy("learner's progress", "Missed")
    WORKING = "working", pgettext_lazy("learner's progress", "In progress")
    FINISHED = "finished", pgettext_lazy("learner's progress", "Finished")


class SectionScore(NamedTuple):
    name: str
    percent: float

    @property
    def label(self) -> str:
        return str(SECTIONS[self.name])


@dataclass(frozen=True)
class Score:
    """One learner in one assignment. Its figures are those of the attempt that counts."""

    assignment: Assignment
    member: Member
    state: State
    tries: int = 0  # an open one included
    attempts: Sequence[Attempt] = ()  # finished, oldest first
    counted: Attempt | None = None
    counted_try: int | None = None  # from 1
    sections: Sequence[SectionScore] = ()
    seconds: int | None = None

    @property
    def percent(self) -> float | None:
        return self.counted.percent if self.counted else None

    @property
    def pass_percent(self) -> Decimal | None:
        return self.counted.pass_percent if self.counted else None


class Column(NamedTuple):
    """One assignment's scores, in the order of the learners."""

    assignment: Assignment
    scores: Sequence[Score]

    @property
    def graded(self) -> list[Attempt]:
        return [each.counted for each in self.scores if each.counted]

    @property
    def assigned(self) -> int:
        return sum(each.state != State.NOT_ASSIGNED for each in self.scores)

    @property
    def average(self) -> float | None:
        """Of those who have a score. A missing one is not a zero."""
        percents = [each.percent for each in self.scores if each.percent is not None]
        return fmean(percents) if percents else None

    @property
    def shown_average(self) -> Decimal | None:
        """The average as it is shown: never outside the range of the scores shown beside it."""
        if self.average is None:
            return None
        shown = [
            rounded_score(each.percent, each.pass_percent)
            for each in self.scores
            if each.percent is not None
        ]
        return min(max(rounded_average(self.average), min(shown)), max(shown))

    @property
    def passed(self) -> int:
        return sum(bool(each.passed) for each in self.graded)

    @property
    def pass_is_target(self) -> bool:
        """Whether `passed` counts those who met a target score, where nobody passes or fails."""
        return all(each.pass_is_target for each in self.graded)

    @property
    def has_sections(self) -> bool:
        return any(each.sections for each in self.scores)


class Gradebook:
    """A cohort's learners by name, and its assignments in the order that they open."""

    def __init__(self, cohort: Cohort, assignments: Iterable[Assignment] | None = None) -> None:
        listed = list(assignments or cohort.assignments.order_by("opens", "pk"))
        self.members = sorted(cohort.members.counted(), key=lambda m: m.display_name.casefold())
        standings = progress.of_cohort(self.members, listed)
        marks, worked = _marks_in(listed), _seconds_on_questions(listed)
        self.columns = [
            Column(
                a, [_score(a, m, standings.get((m.pk, a.pk)), marks, worked) for m in self.members]
            )
            for a in listed
        ]

    @property
    def rows(self) -> list[tuple[Member, list[Score]]]:
        return [
            (member, [column.scores[at] for column in self.columns])
            for at, member in enumerate(self.members)
        ]


def rounded_average(percent: float) -> Decimal:
    """Return an average with one decimal at most. Only a perfect one is 100.

    A score gets more decimals where rounding would make it look like a pass. An average need not.
    """
    exact = round(Decimal(percent), 6)
    rounded = exact.quantize(Decimal("0.1"), ROUND_HALF_UP)
    return rounded_score(rounded if exact == 100 else min(rounded, Decimal("99.9")))


def column_of(assignment: Assignment) -> Column:
    """Return the scores of the learners that the assignment is for."""
    scores = Gradebook(assignment.cohort, [assignment]).columns[0].scores
    return Column(assignment, [each for each in scores if each.state != State.NOT_ASSIGNED])


def _marks_in(assignments: Sequence[Assignment]) -> dict[UUID, list[scoring.Mark]]:
    """Return the items' types and credits, for the attempts that have a lab section."""
    attempts = Attempt.objects.filter(assignment__in=assignments, lab_percent__gt=0)
    items = Item.objects.filter(attempt__in=attempts, credit__isnull=False)
    marks = defaultdict(list)
    for attempt, type_name, credit in items.values_list("attempt", "version__type", "credit"):
        marks[attempt].append((type_name, scoring.exactly(credit)))
    return marks


def _seconds_on_questions(assignments: Sequence[Assignment]) -> dict[UUID, int]:
    """Return the time of each untimed drill as its learner sees it. It can stay open for days."""
    items = Item.objects.filter(attempt__assignment__in=assignments, attempt__instant=True)
    return dict(items.values_list("attempt").annotate(Sum("seconds")))


def _score(
    assignment: Assignment,
    member: Member,
    standing: progress.Progress | None,
    marks: dict[UUID, list[scoring.Mark]],
    worked: dict[UUID, int],
) -> Score:
    if not standing:
        return Score(assignment, member, State.NOT_ASSIGNED)
    state, tries = _state(standing), standing.tries_used
    if not (counted := progress.try_that_counts(standing.attempts)):
        return Score(assignment, member, state, tries)
    # Tries under a deleted account came first.
    number = standing.extension.tries_used + standing.attempts.index(counted) + 1
    sections = [
        SectionScore(each.name, float(100 * each.credit / each.items))
        for each in scoring.sections_of(marks.get(counted.pk, ()), counted.lab_percent)
    ]
    assert counted.finished
    seconds = worked.get(counted.pk, round((counted.finished - counted.started).total_seconds()))
    return Score(
        assignment, member, state, tries, standing.finished, counted, number, sections, seconds
    )


def _state(standing: progress.Progress) -> State:
    if not standing.member.learner_id:
        return State.NOT_JOINED
    if standing.has_closed and not standing.tries_used:
        return State.MISSED
    return State(standing.state.value)
