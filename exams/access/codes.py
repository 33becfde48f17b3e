"""Access codes: making a batch, and using a code."""

import re
import unicodedata
from collections.abc import Iterator
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from courseiva import audit
from courseiva.accounts import links
from courseiva.accounts.models import User
from courseiva.errors import InputError
from courseiva.files.tables import Value
from courseiva.phrases import nphrase
from exams.access.rules import end_of, grants_of
from exams.models import AccessCode, CodeBatch, Grant

SESSION_KEY = "access_code"  # the code that a visitor entered before signing up


@transaction.atomic
def issue(batch: CodeBatch, count: int, *, by: User) -> None:
    """Save a new batch with this many codes."""
    batch.save()
    AccessCode.objects.bulk_create([AccessCode(batch=batch) for _number in range(count)])
    summary = nphrase(
        "Created %(count)s access code for %(exam)s, in the batch %(batch)s",
        "Created %(count)s access codes for %(exam)s, in the batch %(batch)s",
        count,
        exam=batch.exam.code,
        batch=batch.name,
    )
    audit.record(by, "codes.issued", summary, scope=f"exam:{batch.exam_id}")


@transaction.atomic
def withdraw(codes: QuerySet[AccessCode], *, by: User) -> int:
    """Stop these codes from being used again, and return how many were still in use."""
    if count := codes.filter(is_withdrawn=False).update(is_withdrawn=True):
        summary = nphrase(
            "Withdrew %(count)s access code", "Withdrew %(count)s access codes", count
        )
        audit.record(by, "codes.withdrawn", summary)
    return count


def sheet(batch: CodeBatch) -> Iterator[list[Value]]:
    """Yield a header, and a row for each of the batch's codes."""
    yield [
        *(_("Code"), _("Link"), _("Exam"), _("Uses allowed"), _("Times used")),
        *(_("Last day"), _("Days"), pgettext("access code", "Withdrawn")),
    ]
    for code in batch.codes.all():
        link = links.absolute(reverse("access_code", query={"code": str(code)}))
        yield [
            *(str(code), link, batch.exam.code, batch.seats, code.used),
            *(batch.last_day, batch.days, _("Yes") if code.is_withdrawn else _("No")),
        ]


def as_stored(typed: str) -> str:
    """Return a code without what typing or pasting adds: case, width, spaces and dashes."""
    return re.sub(r"[^A-Z0-9]", "", unicodedata.normalize("NFKC", typed).upper())


def find(typed: str) -> AccessCode | None:
    return AccessCode.objects.select_related("batch__exam").filter(code=as_stored(typed)).first()


def why_unusable(code: AccessCode) -> str:
    """Return why nobody else can use the code, or "" if they can."""
    if code.is_withdrawn:
        return _("This code has been withdrawn. Ask the person who gave it to you.")
    if code.batch.last_day and code.batch.last_day < timezone.localdate():
        return _("This code has expired. Ask the person who gave it to you.")
    if code.used >= code.batch.seats:
        return _("This code has no uses left. Ask the person who gave it to you.")
    return ""


@transaction.atomic
def redeem(code: AccessCode, person: User) -> Grant:
    """Take one of the code's seats for the person, and return their grant. Safe to repeat.

    Raises InputError, and takes no seat, if the code cannot be used or would give them nothing.
    """
    # The account first, so that two codes add up, and then the code, so that seats hold.
    User.objects.select_for_update(no_key=True).only("pk").get(pk=person.pk)
    rows = AccessCode.objects.select_for_update(no_key=True, of=["self"])
    code = rows.select_related("batch__exam").get(pk=code.pk)
    exam = code.batch.exam
    current = list(grants_of(person).current().filter(exam=exam))
    if same := next((grant for grant in current if grant.code_id == code.pk), None):
        return same
    if code.grants.filter(learner=person).exists():
        raise InputError(_("You have already used this code, and its access has ended."))
    with timezone.override(person.zone):
        if reason := why_unusable(code):
            raise InputError(reason)
    if not exam.is_restricted:
        told = _("%(exam)s is open to everyone, so you need no code. This one was not used.")
        raise InputError(told % {"exam": exam.code})
    start = max((grant.until for grant in current if grant.until), default=timezone.now())
    until = _end_of_access(code.batch, start, person)
    if until <= start or any(grant.until is None for grant in current):
        told = _("This code would not extend your access to %(exam)s, so it was not used.")
        raise InputError(told % {"exam": exam.code})
    AccessCode.objects.filter(pk=code.pk).update(used=F("used") + 1)
    return code.grants.create(exam=exam, learner=person, source=Grant.Source.CODE, until=until)


def _end_of_access(batch: CodeBatch, start: datetime, person: User) -> datetime:
    """Return the end of the last whole day, so that no access ends in the middle of an evening."""
    first_day = timezone.localdate(start, person.zone)
    last_days = [batch.last_day, first_day + timedelta(days=batch.days) if batch.days else None]
    return end_of(min(filter(None, last_days)), person.zone)


def admits(request: HttpRequest, email: str | None) -> bool:
    """Return whether this visitor has entered a usable code, which is an invitation to sign up."""
    entered = request.session.get(SESSION_KEY)
    code = find(entered) if entered else None
    return bool(code and code.batch.exam.is_restricted and not why_unusable(code))
