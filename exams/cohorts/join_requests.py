"""Joins by code that wait for an instructor's approval."""

from collections.abc import Collection

from allauth.account.models import EmailAddress
from django.db import transaction
from django.urls import reverse

from courseiva.accounts.models import User
from courseiva.notices import notify
from courseiva.phrases import phrase
from exams.cohorts import log, memberships
from exams.cohorts.administration import lock
from exams.models import Cohort, JoinRequest, Member


def needs_approval(cohort: Cohort, person: User) -> bool:
    """Return whether the person must wait after using the cohort's code.

    A listed address is not enough unless it is verified: anyone can sign up with it.
    """
    if not cohort.approves_joins or cohort.members.filter(learner=person).exists():
        return False
    verified = EmailAddress.objects.filter(user=person, email=person.email, verified=True)
    return not (verified.exists() and memberships.rows_listing(cohort, [person.email]))


@transaction.atomic
def join_or_ask(cohort: Cohort, person: User, invitation: Member | None = None) -> Member | None:
    """Join the cohort and return the membership, or ask to and return None. Safe to repeat."""
    lock(cohort)
    if invitation or not needs_approval(cohort, person):
        return memberships.join(cohort, person, invitation)
    memberships.refuse_if_ended(cohort)
    if not cohort.join_requests.exists():  # one notice for a whole class that asks at once
        notify(
            cohort.instructors.values_list("pk", flat=True),
            phrase("%(cohort)s: learners are waiting for approval to join.", cohort=cohort.name),
            reverse("cohort_learners", args=[cohort.pk]),
        )
    JoinRequest.objects.get_or_create(cohort=cohort, learner=person)
    return None


@transaction.atomic
def approve(cohort: Cohort, request_ids: Collection[int], *, by: User) -> int:
    """Admit those who made these requests, and return how many."""
    people = _take(cohort, request_ids)
    for person in people:
        member = memberships.join(cohort, person)
        log.record(by, cohort, "member.approved", phrase("Approved a request to join"), member)
    text = phrase("Your request was approved. You have joined %(cohort)s.", cohort=cohort.name)
    notify([person.pk for person in people], text, cohort.get_absolute_url())
    return len(people)


@transaction.atomic
def decline(cohort: Cohort, request_ids: Collection[int], *, by: User) -> int:
    """Decline these requests, and return how many."""
    people = _take(cohort, request_ids)
    for person in people:
        log.record(by, cohort, "member.declined", phrase("Declined a request to join"), person)
    text = phrase("Your request to join %(cohort)s was declined.", cohort=cohort.name)
    notify([person.pk for person in people], text)
    return len(people)


def _take(cohort: Cohort, request_ids: Collection[int]) -> list[User]:
    """Delete those of the requests that still wait, and return who made them."""
    lock(cohort)
    requests = cohort.join_requests.filter(pk__in=request_ids)
    people = [each.learner for each in requests.select_related("learner")]
    requests.delete()
    return people
