"""Merging two roster rows that are the same person."""

from collections.abc import Sequence

from django.db import transaction
from django.utils.translation import gettext as _

from courseiva.accounts.models import User
from courseiva.errors import InputError
from courseiva.phrases import phrase
from exams.cohorts import extra_time, log
from exams.cohorts.administration import lock
from exams.models import Assignment, Cohort, Member


def kept_and_dropped(members: Sequence[Member]) -> tuple[Member, Member]:
    """Return the row that a merge keeps, then the other: the one that joined, or else the older."""
    if len(members) != 2:
        raise InputError(_("Select exactly two rows to merge."))
    kept, dropped = sorted(members, key=lambda each: (not each.learner_id, each.added, each.pk))
    if dropped.learner_id:
        raise InputError(
            _("Both have joined, and two accounts cannot be merged. Remove one of them instead.")
        )
    return kept, dropped


@transaction.atomic
def merge(cohort: Cohort, members: Sequence[Member], *, by: User) -> Member:
    """Merge two rows, and return the one that is kept."""
    lock(cohort)
    # Read again, since either may have joined by now.
    kept, dropped = kept_and_dropped(list(cohort.members.filter(pk__in=[m.pk for m in members])))
    absorb(kept, dropped)
    if dropped.promised_multiplier > kept.time_multiplier:
        extra_time.give(kept, dropped.promised_multiplier, by=by)
    log.record(by, cohort, "member.merged", phrase("Merged two rows of the roster"), kept)
    return kept


def absorb(kept: Member, dropped: Member) -> None:
    """Move a row's addresses, drills and extensions to another, and delete it."""
    for assignment in Assignment.objects.filter(members=dropped):
        assignment.members.add(kept)
    for given in dropped.extensions.all():
        extension, _created = kept.extensions.get_or_create(assignment_id=given.assignment_id)
        extension.absorb(given)
        extension.save()
    dropped.enrollments.update(member=kept)
    kept.name = kept.name or dropped.name
    kept.added = min(kept.added, dropped.added)
    kept.other_emails = sorted({*kept.other_emails, *dropped.emails} - {kept.email})
    dropped.delete()
    kept.save(update_fields=["name", "added", "other_emails"])
