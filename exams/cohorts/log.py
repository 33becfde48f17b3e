"""A cohort's part of the audit log.

Whom an entry concerns is kept beside its summary, not in it, so that deleting an account can take
the person out and leave the record of what was done. So a summary never has a person as a value.
"""

from datetime import date
from decimal import Decimal
from typing import Any

from django.db.models import F, Q, QuerySet

from courseiva import audit
from courseiva.accounts.models import User
from courseiva.models import AuditEntry
from courseiva.phrases import Phrase, Value, phrase
from exams.models import Cohort, Correction, Member


def record(
    by: User | None,
    cohort: Cohort,
    action: str,
    summary: Phrase | str,
    about: Member | User | None = None,
    **details: Any,
) -> None:
    if about:
        details["about"] = {"name": about.display_name, "email": about.email}
    audit.record(by, action, summary, scope=cohort.scope, details=details)


def changed(setting: Phrase | str, value: object) -> Phrase:
    """Return the summary of a change to one setting."""
    return phrase("%(setting)s: now %(value)s", setting=setting, value=_as_value(value))


def in_words(value: object) -> str:
    """Return a changed value as text, in the active language."""
    return str(Phrase("%(value)s", {"value": _as_value(value)}))


def _as_value(value: object) -> Value:
    match value:
        case bool():
            return phrase("yes") if value else phrase("no")
        case None:
            return phrase("none")
        case Phrase() | date() | int() | Decimal():
            return value
    return str(value)


def entries_of(cohort: Cohort) -> QuerySet[AuditEntry]:
    """Return the cohort's audit entries, and key corrections to questions its learners had."""
    corrections = Correction.objects.filter(
        created__gte=cohort.created,
        version__question__exam=cohort.exam_id,
        version__items__attempt__learner__memberships__cohort=cohort,
        version__items__attempt__started__lte=F("created"),
    )
    questions = corrections.values_list("version__question", flat=True).distinct()
    scopes = [f"question:{pk}" for pk in questions]
    regrades = Q(action="key.corrected", scope__in=scopes, at__gte=cohort.created)
    return AuditEntry.objects.filter(Q(scope=cohort.scope) | regrades)


def entries_about(emails: set[str]) -> QuerySet[AuditEntry]:
    entries = AuditEntry.objects.filter(scope__startswith="cohort:")
    return entries.filter(details__about__email__in=emails)


def make_anonymous(entries: QuerySet[AuditEntry]) -> None:
    for entry in entries.filter(details__has_key="about"):
        entry.details["about"] = {"name": "Deleted"}
        entry.save(update_fields=["details"])
