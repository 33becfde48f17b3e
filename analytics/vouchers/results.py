"""A cohort's results in the real exam, against what was predicted."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from django.db import transaction
from django.db.models import F, QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _

from analytics import outcomes
from analytics.cohorts.rule import chance_in_words
from analytics.cohorts.standings import exported_verdict
from analytics.models import Readiness, RealResult
from analytics.templatetags.charts import whole_chance
from analytics.vouchers.result_files import Line, result_word
from courseiva import notices
from courseiva.accounts.models import User
from courseiva.errors import InputError
from courseiva.files.tables import Value
from courseiva.phrases import Phrase, phrase
from exams.cohorts import log, rosters
from exams.models import Cohort, Member

EARLIEST = date(2000, 1, 1)  # before it, a year has been mistyped


class Comparison(NamedTuple):
    state: str
    sat: int
    passed: int
    predicted: float | None  # how many of them were expected to pass


def results_in(cohort: Cohort) -> QuerySet[RealResult]:
    learners = cohort.members.counted().joined().values("learner")
    return RealResult.objects.filter(exam=cohort.exam_id, learner__in=learners)


def of_other_cohorts(cohort: Cohort) -> QuerySet[RealResult]:
    """Return the results that belong to another of the learner's cohorts, and not to this one."""
    theirs = results_in(cohort).filter(
        recorded_by__taught_cohorts__exam=cohort.exam_id,
        recorded_by__taught_cohorts__members__learner=F("learner"),
    )
    return theirs.exclude(recorded_by__in=cohort.instructors.all()).exclude(
        recorded_by=F("learner")
    )


def with_members(cohort: Cohort) -> list[tuple[Member, RealResult]]:
    members = {member.learner_id: member for member in cohort.members.counted()}
    return [(members[r.learner_id], r) for r in results_in(cohort) if r.learner_id in members]


def compare(results: Sequence[RealResult]) -> list[Comparison]:
    """Compare real passes with predicted ones, grouped by the verdict on the day of the exam."""
    comparisons = []
    for state in Readiness.State:
        group = [result for result in results if result.state == state]
        chances = [result.p_pass for result in group if result.p_pass is not None]
        passed = sum(result.passed for result in group)
        comparisons.append(Comparison(state, len(group), passed, sum(chances) if chances else None))
    return comparisons


def sheet(rows: Iterable[tuple[Member, RealResult]]) -> Iterator[list[Value]]:
    """Yield the rows to export. Programs read them, so released words keep their spelling."""
    yield [
        *(_("Learner"), _("Email"), _("Date"), _("Result"), _("Score"), _("Verdict")),
        *(_("Chance of passing"), _("First answers by that day, as graded now")),
        *(_("Provisional"), _("Chance of passing (%)")),
    ]
    for member, r in rows:
        yield [
            *(member.display_name, member.email, r.sat, result_word(r.passed), r.score),
            *(
                exported_verdict(r.state),
                None if r.p_pass is None else str(chance_in_words(r.p_pass)),
            ),
            *(r.evidence, _("Yes") if r.provisional else _("No"), whole_chance(r.p_pass)),
        ]


def checked(cohort: Cohort, lines: Iterable[Line]) -> list[Line]:
    """Return the lines with any problem that the cohort shows, such as an unknown address."""
    members = _by_email(cohort)
    locked = {(each.learner_id, each.sat): each for each in of_other_cohorts(cohort)}
    first_rows: dict[tuple[int, date | None], int] = {}
    result = []
    for line in lines:
        member = members.get(line.email)
        problem = line.problem or _problem(member, line.sat)
        if member and member.learner_id and line.sat and not problem:
            first = first_rows.setdefault((member.pk, line.sat), line.row)
            if first != line.row:
                problem = _("Row %(row)d is for the same learner and day.") % {"row": first}
            elif other := locked.get((member.learner_id, line.sat)):
                problem = _conflict(other, line.passed, line.score)
        result.append(line._replace(problem=problem))
    return result


def _by_email(cohort: Cohort) -> dict[str, Member]:
    counted = set(cohort.members.counted().values_list("pk", flat=True))
    return {email: each for email, each in rosters.by_email(cohort).items() if each.pk in counted}


def _conflict(other: RealResult, passed: bool, score: Decimal | None) -> str:
    """Return why another cohort's result cannot be replaced, or "" if this one agrees with it."""
    if passed == other.passed and score in (None, other.score):
        return ""
    return _("Another cohort's instructor recorded this result, so only they can change it.")


def _problem(member: Member | None, sat: date | None) -> str:
    if not member:
        return _("No learner in this cohort has this email address.")
    if not member.learner:
        return _("This learner has not joined the cohort.")
    if sat and sat > member.learner.today:
        return _("The date of the exam is in the future.")
    return _("Check the year. The date is too long ago.") if sat and sat < EARLIEST else ""


@transaction.atomic
def record(member: Member, *, sat: date, passed: bool, score: Decimal | None, by: User) -> None:
    if problem := _problem(member, sat):
        raise InputError(problem)
    assert member.learner
    cohort, learner = member.cohort, member.learner
    if other := of_other_cohorts(cohort).filter(learner=learner, sat=sat).first():
        if conflict := _conflict(other, passed, score):
            raise InputError(conflict)
        return
    old = learner.real_results.filter(exam=cohort.exam_id, sat=sat).first()
    if old and old.passed == passed and score is None:
        score = old.score  # a list of passes and fails does not erase the scores on record
    new = outcomes.record(learner, cohort.blueprint, sat=sat, passed=passed, score=score, by=by)
    summary = phrase("Recorded a real exam result of %(day)s", day=sat)
    if old and (old.passed, old.score) != (passed, score):
        summary = phrase(
            "Changed a real exam result of %(day)s from “%(old)s” to “%(new)s”",
            day=sat,
            old=old.outcome,
            new=new.outcome,
        )
        told = phrase(
            "%(instructor)s changed your %(exam)s result of %(day)s from “%(old)s” to “%(new)s”.",
            instructor=str(by),
            exam=cohort.exam.code,
            **summary.values,
        )
        _tell_others(cohort, learner, told, "result.recorded", summary)
    log.record(by, cohort, "result.recorded", summary, member)


def record_all(cohort: Cohort, lines: Iterable[Line], *, by: User) -> int:
    """Record each valid line, and return how many. Safe to repeat.

    Each has its own transaction, so that learners' saves need not wait.
    """
    members = _by_email(cohort)
    good = [line for line in checked(cohort, lines) if not line.problem]
    for line in good:
        assert line.sat
        record(members[line.email], sat=line.sat, passed=line.passed, score=line.score, by=by)
    return len(good)


@transaction.atomic
def remove(cohort: Cohort, result: RealResult, *, by: User) -> None:
    if result.recorded_by_id == result.learner_id:
        raise InputError(_("The learner recorded this result, so only they can remove it."))
    if of_other_cohorts(cohort).contains(result):
        raise InputError(
            _("Another cohort's instructor recorded this result, so only they can remove it.")
        )
    summary = phrase(
        "Removed a real exam result of %(day)s: %(result)s", day=result.sat, result=result.outcome
    )
    told = phrase(
        "%(instructor)s removed your %(exam)s result of %(day)s.",
        instructor=str(by),
        exam=cohort.exam.code,
        day=result.sat,
    )
    _tell_others(cohort, result.learner, told, "result.removed", summary)
    log.record(by, cohort, "result.removed", summary, result.learner)
    result.delete()


def _tell_others(cohort: Cohort, learner: User, told: Phrase, action: str, summary: Phrase) -> None:
    """Tell the learner of a change to their result, and log it in their other cohorts too."""
    notices.notify([learner.pk], told, reverse("plan", args=[cohort.exam.slug]))
    summary = phrase("%(change)s (in another cohort)", change=summary)
    for member in learner.memberships.filter(cohort__exam=cohort.exam_id).exclude(cohort=cohort):
        log.record(None, member.cohort, action, summary, member)
