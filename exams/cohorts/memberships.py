"""Joining and leaving. Joining is the only way an account comes into an instructor's view."""

import re
from collections.abc import Collection

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from courseiva.accounts.models import User
from courseiva.errors import InputError
from courseiva.phrases import phrase
from exams.cohorts import departures, duplicates, extra_time, log, organizations
from exams.cohorts.access import own_cohorts
from exams.cohorts.administration import lock
from exams.models import Cohort, Member

UNKNOWN_CODE = gettext_lazy(
    "No cohort can be joined with this code. Check it with your instructor."
)


def what_is_shared(cohort: Cohort) -> list[str]:
    lines = [
        _("Your name, your email address and any extra time you have."),
        _(
            "Your answers, scores and readiness in %(exam)s. This includes your own practice, "
            "also from before you joined."
        ),
        _("When you last studied %(exam)s, and your progress while you take an assignment."),
        _(
            "Your result in the real %(exam)s exam, if you record it, and whether you have a "
            "voucher."
        ),
    ]
    managers = [organizations.what_managers_see(cohort.organization)] if cohort.organization else []
    return [line % {"exam": cohort.exam.code} for line in lines] + managers


def cohort_with_code(code: str) -> Cohort | None:
    """Return the cohort that this code admits to, if any. Case, spaces and dashes are ignored."""
    admitting = Cohort.objects.filter(code_admits=True).select_related("exam")
    return admitting.filter(join_code=re.sub(r"[^A-Z0-9]", "", code.upper())).first()


def open_invitations() -> QuerySet[Member]:
    return Member.objects.filter(learner=None).select_related("cohort__exam")


def rows_listing(cohort: Cohort, emails: Collection[str]) -> list[Member]:
    """Return the roster's rows that have one of these addresses and have not joined."""
    rows = cohort.members.filter(Q(email__in=emails) | ~Q(other_emails=[]), learner=None)
    return [row for row in rows.order_by("pk") if set(row.emails).intersection(emails)]


def why_closed(cohort: Cohort) -> str:
    """Return why nobody can join the cohort any more, or "" if they can."""
    if not (cohort.ends and cohort.has_ended):
        return ""
    text = _(
        "This cohort ended on %(day)s. Nobody can join until an instructor changes its last day."
    )
    return text % {"day": date_format(cohort.ends)}


def refuse_if_ended(cohort: Cohort) -> None:
    if reason := why_closed(cohort):
        raise InputError(reason)


@transaction.atomic
def join(cohort: Cohort, person: User, invitation: Member | None = None) -> Member:
    """Add the person to the cohort, and return their membership. Safe to repeat.

    An invitation may be accepted under another address than it was sent to. This asks for no
    approval: see `join_requests`.
    """
    lock(cohort)
    if member := cohort.members.filter(learner=person).first():
        return member
    refuse_if_ended(cohort)
    if cohort.members.joined().filter(email=person.email).exists():
        raise InputError(_("Another account has joined with your address. Tell your instructor."))
    member = _take_over(invitation, person) if invitation else None
    past = cohort.departures.filter(learner=person).values_list("emails", flat=True).first() or []
    listed = [row for row in rows_listing(cohort, [person.email, *past]) if row != member]
    member = member or (listed.pop(0) if listed else Member(cohort=cohort, email=person.email))
    for row in listed:
        member.promised_multiplier = max(member.promised_multiplier, row.promised_multiplier)
        duplicates.absorb(member, row)
    member.other_emails = sorted(set(member.emails) - {person.email})
    member.email, member.learner = person.email, person
    member.joined, member.mail_due = timezone.now(), None
    member.save()
    departures.restore(member)
    cohort.join_requests.filter(learner=person).delete()
    log.record(person, cohort, "member.joined", phrase("Joined the cohort"), member)
    if member.promised_multiplier > person.time_multiplier:
        extra_time.give(member, member.promised_multiplier, by=None)
    return member


def _take_over(invitation: Member, person: User) -> Member:
    if invitation.email != person.email and own_cohorts(person).contains(invitation.cohort):
        told = _("This invitation is for %(email)s. If you joined with it, they could not use it.")
        raise InputError(told % {"email": invitation.email})
    if member := open_invitations().filter(pk=invitation.pk).first():
        return member
    raise InputError(
        _("This invitation has been used or withdrawn. Ask your instructor for another.")
    )


@transaction.atomic
def remove(member: Member, *, by: User | None) -> None:
    """Remove a member. They keep their attempts, which the cohort's instructors no longer see."""
    lock(member.cohort)
    # Read again, since they may have joined or left by now.
    if not (current := Member.objects.filter(pk=member.pk).first()):
        return
    was_removed = not by or by.pk != current.learner_id
    summary = phrase("Removed from the cohort") if was_removed else phrase("Left the cohort")
    log.record(by, member.cohort, "member.removed", summary, member)
    if current.learner_id:
        departures.record(current, was_removed=was_removed)
    member.delete()
