"""Giving and ending one person's access."""

from dataclasses import replace
from datetime import datetime
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from courseiva import audit
from courseiva.accounts.models import User
from courseiva.errors import InputError
from courseiva.notices import notify
from courseiva.phrases import Phrase, phrase
from exams.access.rules import grants_of
from exams.models import Grant
from exams.models.access import GrantQuerySet
from questions.models import Exam


def check_end(until: datetime | None) -> None:
    if until and until <= timezone.now():
        raise InputError(_("This date is in the past. Enter a later one, or leave it empty."))


def held_by(email: str) -> GrantQuerySet:
    """Return the grants for this email, whether or not it has an account."""
    email = User.objects.normalize_email(email)
    if person := User.objects.filter(email=email).first():
        return grants_of(person)
    return Grant.objects.filter(learner=None, email=email)


@transaction.atomic
def give(
    email: str, exam: Exam, *, until: datetime | None, source: Grant.Source, by: User
) -> Grant:
    """Give access to the account with this email, now or once it exists. Safe to repeat."""
    check_end(until)
    terms = {"exam": exam, "until": until, "source": source}
    if same := held_by(email).filter(**terms).first():
        return same
    email = User.objects.normalize_email(email)
    learner = User.objects.filter(email=email).first()
    grant = Grant.objects.create(learner=learner, email="" if learner else email, **terms)
    record(by, grant, "grant.given", phrase("Gave access to %(exam)s (grant %(id)s)"))
    if learner and exam.is_restricted:
        told = phrase("You now have access to %(exam)s.", exam=exam.code)
        notify([learner.pk], told, exam.get_absolute_url())
    return grant


@transaction.atomic
def end(grants: QuerySet[Grant], *, by: User) -> int:
    """End those of the grants that have not ended, and return how many."""
    current = Grant.objects.filter(pk__in=grants.values("pk")).current()
    ending = list(current.select_related("exam"))
    current.update(until=timezone.now())
    for grant in ending:
        record(by, grant, "grant.ended", phrase("Ended access to %(exam)s (grant %(id)s)"))
    return len(ending)


def record(by: User, grant: Grant, action: str, summary: Phrase) -> None:
    """Add to the audit log, giving `summary` the values `id` and `exam`.

    The person's email is left out, since the log is kept after their account is deleted.
    """
    summary = replace(summary, values={"id": grant.pk, "exam": grant.exam.code})
    audit.record(by, action, summary, scope=f"exam:{grant.exam_id}")


def admits(request: HttpRequest, email: str | None) -> bool:
    """Return whether a grant waits for this email, which is an invitation to sign up.

    A buyer brings no link, so the sign-in page offers the form for as long as any grant waits.
    Other pages do not, since most of their visitors would be refused.
    """
    waiting = Grant.objects.current().filter(learner=None)
    if email:
        return waiting.filter(email=User.objects.normalize_email(email)).exists()
    is_a_way_in = request.path in (reverse("account_login"), reverse("account_signup"))
    return is_a_way_in and waiting.exclude(email__in=User.objects.values("email")).exists()


def personal_data(person: User) -> dict[str, Any]:
    return {
        "grants": list(grants_of(person).values("exam__code", "source", "created", "until")),
        "manages": list(person.managed_organizations.values_list("name", flat=True)),
    }


def forget(person: User) -> None:
    """Delete the person's grants with their account, including any that only name their email."""
    grants_of(person).delete()
