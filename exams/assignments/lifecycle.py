"""Creating, changing and withdrawing an assignment."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from courseiva.accounts.models import User
from courseiva.errors import InputError
from courseiva.notices import notify
from courseiva.phrases import Phrase, phrase
from exams.assignments import (
    announcements,
    cautions,
    extensions,
    progress,
    question_lists,
    releases,
    take_backs,
)
from exams.assignments.locks import locked
from exams.attempts import draws
from exams.cohorts import log
from exams.cohorts.administration import lock
from exams.models import Assignment, Cohort, Member
from questions.blueprints.question_cache import stock_of

DOUBLE_CLICK = timedelta(seconds=10)
AT_ONCE = Assignment.Release.AT_ONCE
_RULES = ("release_scores", "release_keys")
_TYPED = (
    "title",
    "kind",
    "source",
    "topics",
    "length",
    "labs",
    "closes",
    "minutes",
    "tries",
    "roster_only",
)
_SETTINGS = {
    "title": phrase("Title"),
    "opens": phrase("Opening time"),
    "closes": phrase("Closing time"),
    "minutes": phrase("Time limit in minutes"),
    "tries": phrase("Attempts allowed"),
    "roster_only": phrase("Only for learners on the roster when it opens"),
    "release_scores": phrase("Show scores"),
    "release_keys": phrase("Show answers and explanations"),
}
_RELEASE_RULES: dict[str, Phrase] = {
    AT_ONCE: phrase("as soon as the learner finishes"),
    Assignment.Release.ON_CLOSING: phrase("when it has closed for everyone"),
    Assignment.Release.BY_HAND: phrase("when an instructor releases them"),
}


@dataclass(frozen=True)
class Draft:
    assignment: Assignment  # not saved
    questions: Collection[int]
    members: Collection[Member]

    def cautions(self) -> list[str]:
        audience = self.assignment.cohort.members.counted()
        if self.members:
            audience = audience.filter(pk__in=[member.pk for member in self.members])
        return cautions.about(self.assignment, self.questions, audience)


def draft(
    cohort: Cohort,
    *,
    questions: Collection[int] = (),
    members: Collection[Member] = (),
    seed: int = 0,
    **fields: Any,
) -> Draft:
    """Return an unsaved assignment with its questions chosen.

    Without `members` it is for everyone.
    """
    assignment = Assignment(cohort=cohort, for_everyone=not members, seed=seed, **fields)
    if assignment.source == Assignment.Source.PRACTICE:
        available = draws.Form(question_lists.practice(cohort, assignment.topics)).counts
        if assignment.counts.questions > available.questions:
            told = _("There are too few practice questions for this. Available: %(count)d.")
            raise InputError(told % {"count": available.questions})
        if assignment.labs > available.labs:
            told = _("There are too few practice labs for this. Available: %(count)d.")
            raise InputError(told % {"count": available.labs})
        return Draft(assignment, (), members)
    if assignment.source == Assignment.Source.PROTECTED:
        length, labs = assignment.counts
        form = question_lists.draw_protected(cohort, length, assignment.topics, seed, labs)
        questions, assignment.notes = [entry.question for entry in form.entries], list(form.notes)
    elif not questions:
        raise InputError(_("Select at least one question."))
    assignment.length = len(questions)
    assignment.labs = len(stock_of(cohort.blueprint).labs.keys() & questions)
    return Draft(assignment, questions, members)


@transaction.atomic
def assign(draft: Draft, *, by: User) -> Assignment:
    assignment, cohort = draft.assignment, draft.assignment.cohort
    lock(cohort)
    if twin := _sent_before(draft):
        return twin
    assignment.save()
    assignment.questions.set(draft.questions)
    assignment.members.set(draft.members)
    summary = phrase("Assigned %(assignment)s", assignment=assignment.title)
    log.record(by, cohort, "assignment.set", summary)
    announcements.announce_new(assignment)
    return assignment


def _sent_before(draft: Draft) -> Assignment | None:
    """Return the assignment that the same form, with the same values, has just created."""
    new, now = draft.assignment, timezone.now()
    same = {name: getattr(new, name) for name in (*_TYPED, *_RULES, "seed")}
    for twin in new.cohort.assignments.filter(created__gt=now - DOUBLE_CLICK, **same):
        # A second click opens a moment later, and draws other reserved questions.
        chosen = set(twin.questions.values_list("pk", flat=True))
        if (
            max(twin.opens, now) == max(new.opens, now)
            and (new.source != Assignment.Source.CHOSEN or chosen == set(draft.questions))
            and set(twin.members.all()) == set(draft.members)
        ):
            return twin
    return None


@transaction.atomic
def change(assignment: Assignment, changes: dict[str, Any], *, by: User) -> None:
    """Change an assignment's title, times, tries or release rules, but not its questions.

    New times or a stricter rule take back a release that nobody has seen.
    """
    if not changes:
        return
    for rule in _RULES:
        if changes.get(rule) == AT_ONCE:
            releases.release(assignment, keys=rule == "release_keys", by=by)
    assignment = locked(assignment)
    withheld = (assignment.withholds_scores, assignment.withholds_keys)
    stricter = [r for r in _RULES if getattr(assignment, r) == AT_ONCE != changes.get(r, AT_ONCE)]
    vars(assignment).update(changes)
    if stricter or withheld != (assignment.withholds_scores, assignment.withholds_keys):
        _refuse_if_started(assignment, _("Learners have started, so results cannot be hidden now."))
    assignment.save(update_fields=list(changes))
    is_rescheduled = bool(changes.keys() & {"opens", "closes"})
    if stricter or (is_rescheduled and not releases.is_over(assignment)):
        take_backs.after_reopening(assignment, by=by)
    if assignment.roster_only:  # whoever has started keeps it
        started = assignment.attempts.values("learner")
        assignment.members.add(*assignment.cohort.members.filter(learner__in=started))
    assignment.attempts.update(title=assignment.title)
    for standing in progress.of_everyone(assignment):
        extensions.follow_terms(standing)
    summary = phrase(
        "Changed %(assignment)s. %(changes)s",
        assignment=assignment.title,
        changes=[_describe(assignment, name) for name in changes],
    )
    log.record(by, assignment.cohort, "assignment.changed", summary)
    if is_rescheduled or "minutes" in changes:  # extra time ties the closing time to the limit
        text = phrase("The times of %(assignment)s have changed.", assignment=assignment.title)
        announcements.announce(assignment, text)


@transaction.atomic
def withdraw(assignment: Assignment, *, by: User) -> None:
    assignment = locked(assignment)
    _refuse_if_started(assignment, _("Learners have started it. Set a closing time instead."))
    summary = phrase("Withdrew %(assignment)s", assignment=assignment.title)
    log.record(by, assignment.cohort, "assignment.withdrawn", summary)
    learners = assignment.audience().joined().values_list("learner", flat=True)
    notify(
        learners,
        phrase("The assignment %(assignment)s has been withdrawn.", assignment=assignment.title),
    )
    assignment.delete()


def _refuse_if_started(assignment: Assignment, message: str) -> None:
    if assignment.attempts.exists():
        raise InputError(message)


def _describe(assignment: Assignment, name: str) -> Phrase:
    value = getattr(assignment, name)
    if name in _RULES:
        value = _RELEASE_RULES[value]
    elif isinstance(value, datetime):
        value = value.astimezone(assignment.cohort.zone)
    return log.changed(_SETTINGS.get(name, name), value)
