"""More time, or another try, for one learner."""

from datetime import datetime, timedelta

from django.db import transaction
from django.utils.translation import gettext as _

from courseiva.accounts.models import User
from courseiva.errors import InputError
from courseiva.notices import notify
from courseiva.phrases import Phrase, Value, nphrase, phrase
from exams.assignments import progress, take_backs
from exams.assignments.locks import locked
from exams.assignments.progress import Progress
from exams.attempts import submission
from exams.cohorts import log
from exams.models import Assignment, Attempt, Member


@transaction.atomic
def add_minutes(
    assignment: Assignment, member: Member, minutes: int, *, by: User, had: int | None = None
) -> None:
    """Extend one learner's time limit and closing time, for this try and any later one.

    `had` is the total that the instructor was looking at, so that a double click adds only once.
    """
    standing = progress.of_one(locked(assignment), member)
    extension, added = standing.extension, timedelta(minutes=minutes)
    if had is not None and had != extension.minutes:
        told = _("%(name)s has just been given more time: %(minutes)d min in total.")
        raise InputError(told % {"name": member, "minutes": extension.minutes})
    if not (standing.terms.limit or standing.terms.closes):
        raise InputError(_("This assignment has no time limit and no closing time."))
    attempt = _still_open(standing)
    if not attempt and not standing.tries_left:
        told = _("%(name)s has already finished. You can allow another attempt instead.")
        raise InputError(told % {"name": member})
    was_over = standing.is_over
    extension.minutes += minutes
    extension.closes = extension.closes + added if extension.closes else None
    if not attempt and standing.has_closed:
        raise _still_closed(member)
    extension.save()
    if attempt and attempt.deadline:
        attempt.deadline += added
        attempt.save(update_fields=["deadline"])
    if was_over:
        take_backs.after_reopening(assignment, by=by)
    title = assignment.title
    _announce(
        standing,
        by,
        nphrase(
            "%(assignment)s: gave %(count)s more minute",
            "%(assignment)s: gave %(count)s more minutes",
            minutes,
            assignment=title,
        ),
        nphrase(
            "%(assignment)s: you have %(count)s more minute.",
            "%(assignment)s: you have %(count)s more minutes.",
            minutes,
            assignment=title,
        ),
    )


@transaction.atomic
def reopen(
    assignment: Assignment,
    member: Member,
    *,
    by: User,
    closes: datetime | None = None,
    another_try: bool = False,
) -> None:
    """Give one learner a later closing time, another try, or both, as after an illness."""
    standing = progress.of_one(locked(assignment), member)
    extension, was_over = standing.extension, standing.is_over
    if closes:
        if not standing.terms.closes or closes <= standing.terms.closes:
            raise InputError(_("It is already open for %(name)s until then.") % {"name": member})
        extension.closes = closes
    if another_try:
        # They may have used more than is now allowed.
        extension.tries += 1 + max(0, standing.tries_used - standing.terms.tries)
    if not (closes or another_try):
        raise InputError(_("Set a later closing time, allow another attempt, or do both."))
    if standing.has_closed:
        raise _still_closed(member)
    if not (standing.current or standing.tries_left):
        told = _("%(name)s has no attempts left. Also allow another attempt.")
        raise InputError(told % {"name": member})
    extension.save()
    follow_terms(standing)
    if was_over:
        take_backs.after_reopening(assignment, by=by)
    _announce(standing, by, *_reopening_in_words(assignment, closes, another_try))


def _reopening_in_words(
    assignment: Assignment, closes: datetime | None, another_try: bool
) -> tuple[Phrase, Phrase]:
    """Return the log's summary, and the learner's notice."""
    title = assignment.title
    if not closes:
        return (
            phrase("%(assignment)s: gave another attempt", assignment=title),
            phrase("%(assignment)s: you have another attempt.", assignment=title),
        )
    values: dict[str, Value] = {
        "assignment": title,
        "time": closes.astimezone(assignment.cohort.zone),
    }
    if another_try:
        return (
            phrase("%(assignment)s: gave another attempt until %(time)s", **values),
            phrase("%(assignment)s: you have another attempt until %(time)s.", **values),
        )
    return (
        phrase("%(assignment)s: gave more time, until %(time)s", **values),
        phrase("%(assignment)s: you have until %(time)s.", **values),
    )


def _still_closed(member: Member) -> InputError:
    told = _("It would still be closed for %(name)s. Set a later closing time.")
    return InputError(told % {"name": member})


def follow_terms(standing: Progress) -> None:
    """Extend the learner's open attempt to the deadline that their new terms allow.

    The deadline never moves earlier, so the learner keeps the time that they were promised.
    """
    attempt = _still_open(standing)
    if attempt and attempt.deadline:
        deadline = standing.terms.deadline(attempt.started)
        if deadline is None or deadline > attempt.deadline:
            attempt.deadline = deadline
            attempt.save(update_fields=["deadline"])


def _still_open(standing: Progress) -> Attempt | None:
    """Return the open attempt, locked so that it cannot be closed while its deadline moves."""
    if not standing.current:
        return None
    attempt = submission.locked(standing.current.pk, standing.current.learner_id)
    return None if attempt.finished else attempt


def _announce(standing: Progress, by: User, summary: Phrase, notice: Phrase) -> None:
    assignment, member = standing.assignment, standing.member
    log.record(by, assignment.cohort, "assignment.extended", summary, member)
    if member.learner_id:
        notify([member.learner_id], notice, assignment.start_url)
