"""One learner's open attempts, exams and assignments, for their home page."""

from datetime import date
from typing import NamedTuple

from django.db.models import Count, F, Max, Q, QuerySet

from analytics.ability import MIN_EVIDENCE
from analytics.models import Readiness
from analytics.planning import plans
from analytics.planning.agenda import Agenda
from analytics.readiness.lookups import readiness_of
from analytics.readiness.progress import few_more, left_to_measure, measured_until
from courseiva.accounts.models import User
from exams.assignments import progress
from exams.assignments.progress import Progress
from exams.attempts import creation
from exams.models import Attempt
from exams.practice import history
from exams.practice.selections import Shelves
from questions import visibility
from questions.blueprints import lookups
from questions.models import Blueprint, Exam

_MOST_UNDER_WAY = 5


class Study(NamedTuple):
    blueprint: Blueprint
    readiness: Readiness
    updating: bool
    agenda: Agenda | None
    dated: date | None
    left: int = 0  # questions that can still give a first answer

    @property
    def needs_diagnostic(self) -> bool:
        """Whether the diagnostic is the way to a first verdict, as on the readiness page."""
        evidence = self.readiness.evidence
        if self.updating or self.readiness.expected is not None or few_more(evidence):
            return False
        return self.left >= MIN_EVIDENCE - evidence

    @property
    def has_planned_work(self) -> bool:
        agenda = self.agenda
        return bool(
            agenda and agenda.is_running and (agenda.under_way or not agenda.today.is_empty)
        )

    @property
    def shows_end_of_plan(self) -> bool:
        """Whether the plan has ended, and not with a failed exam, after which study goes on."""
        agenda = self.agenda
        return bool(
            agenda and not agenda.is_running and (not agenda.result or agenda.result.passed)
        )

    @property
    def has_next_step(self) -> bool:
        """Whether the home page has a button for this exam."""
        if self.agenda and self.shows_end_of_plan:
            return not self.agenda.result and self.agenda.days_left <= 0
        return self.has_planned_work or not (self.agenda and self.agenda.is_running)


def under_way(learner: User) -> list[Attempt]:
    """Return the learner's first few open attempts, nearest deadline first.

    Each is annotated with its `length` and how many questions are `answered`.
    """
    history.close_overdue_of(learner)
    unfinished = learner.attempts.filter(finished=None).select_related("exam")
    counted = unfinished.annotate(length=Count("items"), answered=Count("items__answered"))
    return list(counted.order_by(F("deadline").asc(nulls_last=True), "-started")[:_MOST_UNDER_WAY])


def by_urgency(
    attempts: list[Attempt], studies: list[Study]
) -> tuple[list[Attempt], list[Attempt]]:
    """Split open attempts into those to resume first, and practice that can wait for a plan's work.

    Today's session of a plan is in neither list, since the plan resumes it.
    """
    planned = [study.agenda for study in studies if study.agenda and study.has_planned_work]
    sessions = [agenda.under_way for agenda in planned]
    first, later = [], []
    for attempt in attempts:
        if attempt.deadline or attempt.assignment_id or not planned:
            first.append(attempt)
        elif attempt not in sessions:
            later.append(attempt)
    return first, later


def studies_of(learner: User) -> list[Study]:
    """Return the exams that the learner may study, and has a plan, attempts or a cohort for.

    The nearest exam date comes first.
    """
    attempted = learner.attempts.values("exam").annotate(last=Max("started")).order_by("-last")
    ids = [
        *learner.plans.order_by("exam_date").values_list("exam", flat=True),
        *(row["exam"] for row in attempted),
        *learner.memberships.values_list("cohort__exam", flat=True),
    ]
    live = {each.exam_id: each.exam for each in lookups.live_blueprints().filter(exam__in=ids)}
    exams = [live[pk] for pk in dict.fromkeys(ids) if pk in live]
    exams = [exam for exam in exams if visibility.may_study(learner, exam)]
    return [_study(learner, creation.blueprint_for(learner, exam)) for exam in exams]


def _studied_by(learner: User) -> Q:
    return (
        Q(pk__in=learner.attempts.values("exam"))
        | Q(pk__in=learner.plans.values("exam"))
        | Q(pk__in=learner.real_results.values("exam"))
        | Q(pk__in=learner.memberships.values("cohort__exam"))
    )


def lapsed_exams_of(learner: User) -> list[Exam]:
    """Return the exams that the learner studied, and no longer has access to."""
    live = lookups.live_blueprints().values("exam")
    exams = Exam.objects.filter(_studied_by(learner), access=Exam.Access.RESTRICTED, pk__in=live)
    return [exam for exam in exams if not visibility.may_study(learner, exam)]


def retired_exams_of(learner: User) -> QuerySet[Exam]:
    """Return the exams that the learner studied, and whose every blueprint is now retired."""
    retired = Exam.objects.filter(_studied_by(learner), blueprints__state=Blueprint.State.RETIRED)
    return retired.exclude(blueprints__state=Blueprint.State.LIVE).distinct()


def _study(learner: User, blueprint: Blueprint) -> Study:
    readiness, updating = readiness_of(learner, blueprint)
    plan = plans.plan_of(learner, blueprint.exam_id)
    agenda = Agenda(plan, readiness) if plan else None
    shelves = agenda.shelves if agenda else Shelves(learner, blueprint)
    left = left_to_measure(shelves)
    dated = None if left else measured_until(shelves)
    return Study(blueprint, readiness, updating, agenda, dated, left)


def assignments_of(learner: User) -> list[Progress]:
    """Return the assignments that wait for the learner to start: open ones first, by closing."""
    work = [
        each
        for member in learner.memberships.select_related("cohort__exam")
        if visibility.may_study(learner, member.cohort.exam)
        for each in progress.of_member(member, list(progress.set_for(member)))
        if each.is_to_do
    ]
    return sorted(work, key=lambda w: (w.is_upcoming, not w.terms.closes, w.terms.closes or w.now))
