"""Copying a cohort and its assignments for the next class, with every date moved."""

from datetime import UTC, date, datetime, timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from analytics.cohorts.rule import PARTS
from analytics.models import VoucherRule
from courseiva.accounts.models import User
from courseiva.errors import InputError
from courseiva.phrases import phrase
from exams.access.rules import may_offer
from exams.cohorts import administration, log
from exams.cohorts.access import may_teach
from exams.models import Assignment, Cohort

_SETTINGS = (
    *("blueprint", "organization", "time_zone"),
    *("code_admits", "approves_joins", "offers_vouchers"),
)
_RULES = (
    *("title", "kind", "roster_only", "source", "topics", "length", "labs", "notes"),
    *("minutes", "tries", "release_scores", "release_keys"),
)


def may_copy(instructor: User, cohort: Cohort) -> bool:
    """Return whether they may offer its exam again: by themselves, or as their LMS's teacher."""
    offering = cohort.lms_courses.filter(platform__is_active=True, platform__exams=cohort.exam_id)
    taught = offering.filter(
        enrollments__identity__user=instructor, enrollments__is_instructor=True
    )
    return may_offer(instructor, cohort.exam) or taught.exists()


def assignments_to_copy(cohort: Cohort) -> list[Assignment]:
    """Return those for the whole class. One for some learners means nothing in another cohort."""
    return list(cohort.assignments.filter(for_everyone=True).order_by("opens", "pk"))


def first_day(cohort: Cohort) -> date:
    """Return the day that dates are moved from: the first day, or else the first assignment's."""
    opens = [each.opens for each in assignments_to_copy(cohort)]
    return cohort.starts or min(opens, default=cohort.created).astimezone(cohort.zone).date()


@transaction.atomic
def copy(cohort: Cohort, *, name: str, starts: date, by: User) -> Cohort:
    """Return a new cohort like this one that starts on another day, and has no learners."""
    shift = starts - first_day(cohort)
    ends = cohort.ends and max(starts, cohort.ends + shift)
    settings = {field: getattr(cohort, field) for field in _SETTINGS}
    new = administration.create(
        by, name=name, starts=starts, ends=ends, is_offered=may_copy(by, cohort), **settings
    )
    if new.has_ended:
        raise InputError(_("The copy would already have ended. Select a later first day."))
    for person in filter(may_teach, cohort.instructors.filter(is_active=True)):
        administration.add_instructor(new, person.email, by=by)
    new.held_back.set(cohort.held_back.all())
    if numbers := VoucherRule.objects.filter(cohort=cohort).values(*PARTS).first():
        VoucherRule.objects.create(cohort=new, **numbers)
    for assignment in assignments_to_copy(cohort):
        _copy_assignment(assignment, new, shift)
    log.record(by, new, "cohort.copied", phrase("Copied from %(cohort)s", cohort=cohort.name))
    return new


def _copy_assignment(assignment: Assignment, cohort: Cohort, shift: timedelta) -> None:
    def moved(moment: datetime) -> datetime:
        """The same time on the cohort's clocks, even if they have changed for the summer."""
        return (moment.astimezone(cohort.zone) + shift).astimezone(UTC)

    opens, closes, now = moved(assignment.opens), None, timezone.now()
    if assignment.closes:
        closes = moved(assignment.closes)
        if closes <= opens:  # it opens in the hour that a change of the clocks skips
            closes = opens + (assignment.closes - assignment.opens)
    if closes and closes <= now:
        told = _("“%(title)s” would already have closed. Select a later first day.")
        raise InputError(told % {"title": assignment})
    if assignment.roster_only and opens <= now:
        told = _("“%(title)s” would open before anyone is on the roster. Select a later first day.")
        raise InputError(told % {"title": assignment})
    rules = {field: getattr(assignment, field) for field in _RULES}
    new = Assignment.objects.create(cohort=cohort, opens=opens, closes=closes, **rules)
    new.questions.set(assignment.questions.all())
