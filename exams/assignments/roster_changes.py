"""Who has left an assignment's cohort, and who came too late for it."""

from typing import NamedTuple

from django.db import transaction
from django.db.models import Count

from courseiva.accounts.models import User
from courseiva.phrases import phrase
from exams.assignments import announcements
from exams.assignments.locks import locked
from exams.cohorts import log
from exams.models import Assignment, Departure, Member


class Leaver(NamedTuple):
    departure: Departure
    tries_used: int


def leavers(assignment: Assignment) -> list[Leaver]:
    """Return those who used a try and then left, or who left while it was assigned to them."""
    departures = list(assignment.cohort.departures.select_related("learner").order_by("left", "pk"))
    if not departures:
        return []
    kept = {terms.departure_id: terms for terms in assignment.kept_terms.all()}
    theirs = assignment.attempts.filter(learner__departures__cohort=assignment.cohort_id)
    attempts = dict(theirs.values_list("learner").annotate(Count("pk")))
    found = []
    for departure in departures:
        terms = kept.get(departure.pk)
        used = attempts.get(departure.learner_id or 0, 0) + (terms.tries_used if terms else 0)
        was_set = bool(terms and terms.is_named) or _was_on_the_roster(departure, assignment)
        if used or (was_set and _left_during(departure, assignment)):
            found.append(Leaver(departure, used))
    return found


def _was_on_the_roster(departure: Departure, assignment: Assignment) -> bool:
    if not (assignment.for_everyone and departure.added):
        return False
    return not assignment.roster_only or departure.added <= assignment.opened


def _left_during(departure: Departure, assignment: Assignment) -> bool:
    left = departure.left
    return left is not None and assignment.created <= left <= (assignment.closes or left)


def left_out(assignment: Assignment) -> list[Member]:
    """Return the members who came too late for an assignment that is limited to its roster."""
    if not (assignment.for_everyone and assignment.roster_only):
        return []
    members = assignment.cohort.members.counted().exclude(pk__in=assignment.audience())
    return sorted(members, key=lambda member: member.display_name.casefold())


@transaction.atomic
def include(assignment: Assignment, member: Member, *, by: User) -> None:
    """Give the assignment to a member whom it left out. Safe to repeat."""
    assignment = locked(assignment)
    if assignment.audience().contains(member):
        return
    assignment.members.add(member)
    summary = phrase(
        "%(assignment)s: included a learner who was added late", assignment=assignment.title
    )
    log.record(by, assignment.cohort, "assignment.included", summary, member)
    announcements.announce_new(assignment, only=member)
