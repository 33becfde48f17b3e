"""Grouping cohorts under a client, and who may read that client's reports."""

from collections.abc import Collection

from django.db import transaction
from django.db.models import QuerySet

from courseiva import audit
from courseiva.accounts.models import User
from courseiva.notices import notify
from courseiva.phrases import Phrase, phrase, sentences
from exams.cohorts import log
from exams.models import Cohort, Organization


def readable_by(person: User) -> QuerySet[Organization]:
    return Organization.objects.all() if person.is_superuser else person.managed_organizations.all()


def what_managers_see(organization: Organization) -> str:
    return str(_managers_see(organization))


def _managers_see(organization: Organization) -> Phrase:
    return phrase(
        "The managers of %(organization)s also see your name, email address, scores, readiness, "
        "when you last studied, and whether you passed the real exam. They do not see your "
        "answers.",
        organization=organization.name,
    )


@transaction.atomic
def set_cohorts(organization: Organization, cohorts: Collection[Cohort], *, by: User) -> None:
    """Make these the organization's cohorts, and tell the learners of those that are new."""
    before, name = set(organization.cohorts.all()), organization.name
    added = phrase("Added to %(organization)s", organization=name)
    removed = phrase("Removed from %(organization)s", organization=name)
    organization.cohorts.set(cohorts)
    for cohort in before.difference(cohorts):
        log.record(by, cohort, "cohort.organization", removed)
    for cohort in set(cohorts) - before:
        log.record(by, cohort, "cohort.organization", added)
        told = phrase(
            "%(cohort)s now belongs to %(organization)s.", cohort=cohort.name, organization=name
        )
        learners = cohort.members.joined().values_list("learner", flat=True)
        notify(learners, sentences(told, _managers_see(organization)), cohort.get_absolute_url())


@transaction.atomic
def set_managers(organization: Organization, people: Collection[User], *, by: User) -> None:
    before, name = set(organization.managers.all()), organization.name
    added = phrase("Now manages %(organization)s", organization=name)
    removed = phrase("No longer manages %(organization)s", organization=name)
    organization.managers.set(people)
    for person in before.symmetric_difference(people):
        summary = removed if person in before else added
        audit.record(by, "user.changed", summary, scope=f"user:{person.pk}")
    told = phrase("You can now read the reports of %(organization)s.", organization=name)
    notify([each.pk for each in set(people) - before], told, organization.get_absolute_url())
