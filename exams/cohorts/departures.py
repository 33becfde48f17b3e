"""What is kept about a member who leaves, so that joining again changes nothing for them."""

from collections.abc import Iterable

from django.db.models import Count, Q
from django.utils.crypto import salted_hmac

from courseiva.accounts.models import User
from exams.models import Assignment, Departure, Extension, KeptTerms, Member

_Named = Assignment.members.through
_OF_EXTENSION = ("minutes", "tries", "closes", "tries_used")


def record(member: Member, *, was_removed: bool) -> None:
    """Keep a joined member's place on the roster, their drills and their extensions."""
    departure = Departure.objects.create(
        cohort_id=member.cohort_id,
        learner_id=member.learner_id,
        name=member.name,
        emails=member.emails,
        added=member.added,
        was_removed=was_removed,
    )
    named = set(_Named.objects.filter(member=member).values_list("assignment", flat=True))
    given = {row.pop("assignment"): row for row in _extensions_of(member)}
    KeptTerms.objects.bulk_create(
        KeptTerms(departure=departure, assignment_id=pk, is_named=pk in named, **given.get(pk, {}))
        for pk in named | given.keys()
    )


def _extensions_of(member: Member) -> list[dict]:
    return [dict(row) for row in member.extensions.values("assignment", *_OF_EXTENSION)]


def restore(member: Member) -> None:
    """Give someone who has just joined what they had before, used tries included."""
    marks = set(_fingerprints(member.cohort_id, member.emails))
    for departure in member.cohort.departures.filter(Q(learner=member.learner) | Q(learner=None)):
        if not (departure.learner_id or marks.intersection(departure.fingerprints)):
            continue
        for terms in departure.terms.select_related("assignment"):
            _restore_terms(member, terms)
        # Someone who was removed has no claim to an assignment that is limited to the roster.
        if departure.added and not departure.was_removed:
            member.added = min(member.added, departure.added)
        member.name = member.name or departure.name
        member.other_emails = sorted({*member.other_emails, *departure.emails} - {member.email})
        member.has_rejoined = True
        member.save()
        departure.delete()


def _restore_terms(member: Member, terms: KeptTerms) -> None:
    if terms.is_named:
        terms.assignment.members.add(member)
    if any(getattr(terms, name) for name in _OF_EXTENSION):
        extension, _ = member.extensions.get_or_create(assignment=terms.assignment)
        extension.absorb(Extension(**{name: getattr(terms, name) for name in _OF_EXTENSION}))
        extension.save()


def make_anonymous(person: User) -> None:
    """Reduce the person's departures to the tries that they used, as their account is deleted.

    Otherwise deleting the account and signing up again would give new tries.
    """
    for departure in person.departures.all():
        used = dict(
            departure.terms.filter(tries_used__gt=0).values_list("assignment", "tries_used")
        )
        attempts = person.attempts.filter(assignment__cohort=departure.cohort_id)
        for assignment, count in attempts.values_list("assignment").annotate(Count("pk")):
            used[assignment] = used.get(assignment, 0) + count
        if used:
            anonymous = Departure.objects.create(
                cohort_id=departure.cohort_id,
                left=departure.left,
                fingerprints=_fingerprints(departure.cohort_id, {person.email, *departure.emails}),
            )
            KeptTerms.objects.bulk_create(
                KeptTerms(departure=anonymous, assignment_id=pk, tries_used=count)
                for pk, count in used.items()
            )
        departure.delete()


def _fingerprints(cohort_id: int, emails: Iterable[str]) -> list[str]:
    """Return a keyed hash of each address. It differs by cohort, so cohorts cannot be matched."""
    salt = f"exams.departure.{cohort_id}"
    return sorted(salted_hmac(salt, email, algorithm="sha256").hexdigest() for email in emails)
