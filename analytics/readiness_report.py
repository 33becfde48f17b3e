"""What a learner's readiness page reports: the verdict, what stands beside it, and a next step."""

from dataclasses import dataclass
from datetime import date

from analytics.ability import MIN_EVIDENCE
from analytics.models import Readiness
from analytics.planning import plans
from analytics.planning.agenda import Agenda
from analytics.readiness import advice, progress
from analytics.readiness.lookups import readiness_of
from courseiva.accounts.models import User
from courseiva.background import jobs
from courseiva.templatetags.figures import exact_percent
from exams.practice import history
from exams.practice.selections import Shelves
from exams.practice.traps import Trap, traps_of
from questions.models import Blueprint


@dataclass(frozen=True)
class Report:
    readiness: Readiness
    updating: bool
    reason: str
    topics: list[advice.TopicRow]
    stocked: set[str]  # topics that have questions to practice
    focus: advice.TopicRow | None  # the one of those with most to gain
    labs_come_first: bool
    next_lab: int | None  # the id of one that can still give a first try
    agenda: Agenda | None
    left: int  # questions that can still give a first answer
    within_reach: bool  # they are enough for a verdict
    few_more: int  # answers that a verdict still needs, once it is near; otherwise 0
    dated: date | None  # when the bank ran out of such questions
    pace: progress.Pace | None
    seconds_allowed: float
    traps: list[Trap]
    repeats: progress.Repeats


def report_for(learner: User, blueprint: Blueprint) -> Report:
    """Return the learner's report, after grading any attempt of theirs that is overdue."""
    history.close_overdue_of(learner)
    readiness, updating = readiness_of(learner, blueprint)
    if updating:  # ahead of the many that a calibration may have queued
        jobs.request("recompute", learner.pk, blueprint.exam_id)
    plan = plans.plan_of(learner, blueprint.exam_id)
    agenda = Agenda(plan, readiness) if plan and plan.blueprint == blueprint else None
    shelves = agenda.shelves if agenda else Shelves(learner, blueprint)
    left = progress.left_to_measure(shelves)
    wanted = MIN_EVIDENCE - readiness.evidence
    topics = advice.topics_of(readiness)
    stocked = {entry.topic for entry in shelves.entries.values()}
    return Report(
        readiness=readiness,
        updating=updating,
        reason=advice.reason_for(readiness, exact_percent(blueprint.pass_percent)),
        topics=topics,
        stocked=stocked,
        focus=next((topic for topic in topics if topic.name in stocked), None),
        labs_come_first=advice.labs_come_first(readiness),
        next_lab=progress.next_lab(shelves),
        agenda=agenda,
        left=left,
        within_reach=left >= wanted,
        few_more=progress.few_more(readiness.evidence),
        dated=None if left else progress.measured_until(shelves),
        pace=progress.pace_of(learner, blueprint),
        seconds_allowed=progress.seconds_allowed(learner, blueprint),
        traps=traps_of(shelves),
        repeats=progress.repeats_in(shelves.answers.values()),
    )
