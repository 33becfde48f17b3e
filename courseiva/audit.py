"""Writing to the audit log, and naming what its entries are about."""

from collections.abc import Iterable
from typing import Any

from django.apps import apps

from courseiva.accounts.models import User
from courseiva.models import AuditEntry
from courseiva.phrases import Phrase, english_and_stored

# The model that each kind of scope refers to.
_SCOPED = {
    "cohort": "exams.Cohort",
    "exam": "questions.Exam",
    "lms": "exams.Platform",
    "question": "questions.Question",
    "user": "accounts.User",
}


def record(
    actor: User | None,
    action: str,
    summary: Phrase | str,
    *,
    scope: str = "",
    details: dict[str, Any] | None = None,
) -> AuditEntry:
    """Add an entry to the audit log. A command or a job has no actor.

    Call it in the transaction that makes the change.
    """
    english, wording = english_and_stored(summary)
    return AuditEntry.objects.create(
        actor=actor,
        action=action,
        summary=english,
        wording=wording,
        scope=scope,
        details=details or {},
    )


def names_of(scopes: Iterable[str]) -> dict[str, str]:
    """Return the present name of each scope, such as "cohort:12". A deleted one has none."""
    parts = [scope.partition(":") for scope in scopes]
    names = {}
    for kind, model in _SCOPED.items():
        ids = {pk for each, _colon, pk in parts if each == kind and pk.isdecimal()}
        for row in apps.get_model(model).objects.filter(pk__in=ids):
            names[f"{kind}:{row.pk}"] = str(row)
    return names


def as_personal_data(entries: Iterable[AuditEntry]) -> list[dict[str, Any]]:
    """Return entries for "Download my data", in the reader's language and without details."""
    return [{"at": each.at, "action": each.action, "summary": str(each)} for each in entries]
