"""What cohorts hold about a person, for downloading it and for deleting their account."""

from typing import Any

from django.db.models import Count, Q, QuerySet
from django.utils.translation import gettext as _

from courseiva import audit
from courseiva.accounts.models import User
from courseiva.errors import InputError
from exams.cohorts import administration, departures, log
from exams.models import Cohort, Extension, KeptTerms, Member


def collect(person: User) -> dict[str, Any]:
    """Return the person's cohort data, for their data download.

    Invitations that they never accepted are left out, as their address may be unverified.
    """
    extensions = Extension.objects.filter(member__learner=person)
    kept = KeptTerms.objects.filter(departure__learner=person)
    terms = ("assignment__title", "minutes", "tries", "closes", "tries_used")
    membership = ("cohort__name", "name", "email", "other_emails", "joined")
    return {
        "member_of": list(person.memberships.values(*membership)),
        "asked_to_join": list(person.join_requests.values("cohort__name", "asked")),
        "left": list(person.departures.values("cohort__name", "name", "emails", "left")),
        "teaches": list(person.taught_cohorts.values_list("name", flat=True)),
        "extensions": [*extensions.values(*terms), *kept.values(*terms)],
        "log": audit.as_personal_data(log.entries_about(_addresses(person))),
    }


def reason_to_keep(person: User) -> str:
    """Return which cohorts would leave their learners without an instructor, if any."""
    in_use = _taught_alone(person).filter(members__isnull=False).distinct()
    told = _(
        "This is the only instructor of %(cohorts)s. First add another instructor in the "
        "cohort's settings, or delete the cohort."
    )
    return told % {"cohorts": ", ".join(cohort.name for cohort in in_use)} if in_use else ""


def forget(person: User) -> None:
    if reason := reason_to_keep(person):  # also on a site whose settings lack that rule
        raise InputError(reason)
    for cohort in _taught_alone(person):
        administration.delete(cohort, by=person)
    log.make_anonymous(log.entries_about(_addresses(person)))
    # A start holds this lock too, so no try goes uncounted.
    User.objects.select_for_update(no_key=True).only("pk").get(pk=person.pk)
    for member in person.memberships.all():
        departures.record(member, was_removed=False)
    departures.make_anonymous(person)
    Member.objects.filter(Q(learner=person) | Q(learner=None, email=person.email)).delete()


def _addresses(person: User) -> set[str]:
    present = (member.emails for member in person.memberships.all())
    return {person.email}.union(*present, *person.departures.values_list("emails", flat=True))


def _taught_alone(person: User) -> QuerySet[Cohort]:
    single = Cohort.objects.annotate(teachers=Count("instructors")).filter(teachers=1)
    return person.taught_cohorts.filter(pk__in=single.values("pk"))
