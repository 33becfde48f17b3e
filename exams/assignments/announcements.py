"""Notices about an assignment, each with the times that apply to the learner who reads it."""

from collections import defaultdict
from datetime import datetime

from django.utils import timezone

from courseiva.notices import notify
from courseiva.phrases import Phrase, phrase, sentences
from exams.assignments import progress
from exams.models import Assignment, Member


def announce_new(assignment: Assignment, only: Member | None = None) -> None:
    text = phrase(
        "New in %(cohort)s: %(assignment)s.",
        cohort=assignment.cohort.name,
        assignment=assignment.title,
    )
    announce(assignment, text, only)


def announce(assignment: Assignment, text: Phrase | str, only: Member | None = None) -> None:
    """Tell the assignment's learners, adding when it opens and when it closes for each."""
    members = assignment.audience().joined().select_related("learner")
    if only:
        members = members.filter(pk=only.pk)
    given = {each.member_id: each for each in assignment.extensions.all()}
    learners_by_closing: dict[datetime | None, list[int]] = defaultdict(list)
    for member in members:
        assert member.learner_id
        closes = progress.terms_of(assignment, member, given.get(member.pk)).closes
        learners_by_closing[closes].append(member.learner_id)

    zone = assignment.cohort.zone
    is_upcoming = assignment.opens > timezone.now()
    opens = assignment.opens.astimezone(zone)
    opening = phrase("It opens on %(time)s.", time=opens) if is_upcoming else ""
    for closes, learners in learners_by_closing.items():
        ending = phrase("It closes on %(time)s.", time=closes.astimezone(zone)) if closes else ""
        notify(learners, sentences(text, opening, ending), assignment.start_url)
