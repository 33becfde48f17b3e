"""Writing to the audit log."""

from collections.abc import Iterable
from typing import Any

from courseiva.accounts.models import User
from courseiva.models import AuditEntry
from courseiva.phrases import Phrase, english_and_stored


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


def as_personal_data(entries: Iterable[AuditEntry]) -> list[dict[str, Any]]:
    """Return entries for "Download my data", in the reader's language and without details."""
    return [{"at": each.at, "action": each.action, "summary": str(each)} for each in entries]
