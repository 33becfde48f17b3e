"""Saving one answer, and in practice, checking it."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import Any
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.db.models import Exists, F, IntegerField, OuterRef, QuerySet, UUIDField
from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from courseiva.accounts.models import User
from courseiva.db.bulk import update_rows
from courseiva.db.prepared import Blank, Prepared
from courseiva.errors import Conflict, InputError
from exams import pending
from exams.attempts import clock, exposure, grading, submission
from exams.models import Attempt, Item
from questions.models.blueprints import Navigation
from questions.types import TYPES
from questions.types.base import QuestionType, check_ids

_OPS_KEPT = 20  # an older one that is sent again is refused as stale, which changes nothing either
_SAVED = ["response", "answered", "revision", "ops", "flagged", "struck", "guessed", "seconds"]


class Refusal(StrEnum):
    CLOSED = "closed"
    STALE = "stale"
    BEHIND = "behind"


REFUSALS = {
    Refusal.CLOSED: _("The attempt or this question has closed, so this change does not count."),
    Refusal.STALE: _("This answer has been changed elsewhere since that revision."),
    Refusal.BEHIND: _("You cannot go back to an earlier question in this exam."),
}


@dataclass(frozen=True)
class Change:
    """One edit to a saved answer. A field left as None is not changed."""

    response: list[str]
    revision: int
    op: str
    flagged: bool | None = None
    struck: list[str] | None = None
    guessed: bool | None = None
    seconds: int | None = None
    language: str | None = None  # in which it was typed, if that may not be the request's


@dataclass(frozen=True)
class Outcome:
    """The result of a save: the stored item, the time left and any refusal.

    A refusal is returned, not raised: raising would roll back the closing of the attempt.
    """

    item: Item
    seconds_left: int | None
    refusal: Refusal | None = None


@transaction.atomic
def save(attempt_id: UUID, learner: User, position: int, change: Change) -> Outcome:
    attempt = submission.locked(attempt_id, learner)
    now = timezone.now()
    if not attempt.finished and clock.is_overdue(attempt.deadline, now):
        submission.grade(attempt, now)
    query = _forward_item if attempt.navigation == Navigation.FORWARD else _item
    item: Any = query.get(attempt=attempt.pk, position=position)
    left = 0 if attempt.finished else clock.seconds_left(attempt.deadline, now)
    if change.op in item.ops:  # the reply was lost, and the page is asking again
        return Outcome(item, left)

    kind = TYPES[item.type]
    kind.check(item.prompt, change.response)
    check_ids(change.struck or (), item.prompt["options"])
    refusal = _refusal(attempt, item, change)
    if not refusal:
        _store(item, kind, change, now)
    elif attempt.finished and change.response != item.response and not kind.is_hands_on:
        Item.objects.filter(pk=item.pk).update(late=True)
    return Outcome(item, left, refusal)


def _item_query() -> QuerySet[Item]:
    """With just what saving needs of its version: `type` and `prompt`."""
    attempt, position = Blank("attempt", UUIDField()), Blank("position", IntegerField())
    items = Item.objects.filter(attempt=attempt, position=position, shown=True)
    return items.only("checked", *_SAVED).annotate(
        type=F("version__type"), prompt=F("version__prompt")
    )


def _forward_item_query() -> QuerySet[Item]:
    later = Item.objects.filter(attempt=OuterRef("attempt"), position__gt=OuterRef("position"))
    return _item_query().annotate(is_behind=Exists(later.filter(revision__gt=0)))


_item, _forward_item = Prepared(_item_query), Prepared(_forward_item_query)


def _refusal(attempt: Attempt, item: Item, change: Change) -> Refusal | None:
    if attempt.finished or item.checked:
        return Refusal.CLOSED
    if getattr(item, "is_behind", False):
        return Refusal.BEHIND
    return Refusal.STALE if change.revision != item.revision else None


def _store(item: Item, kind: QuestionType, change: Change, now: datetime) -> None:
    values: dict[str, Any] = {
        "revision": item.revision + 1,
        "ops": [*item.ops, change.op][-_OPS_KEPT:],
        "seconds": max(item.seconds, change.seconds or 0),
    }
    if change.response != item.response and not kind.is_hands_on:
        is_blank = kind.is_blank(change.response)
        values |= {"response": change.response, "answered": None if is_blank else now}
        values["language"] = _typed_in(change.language)
    for name in ("flagged", "struck", "guessed"):
        if getattr(change, name) not in (None, getattr(item, name)):
            values[name] = getattr(change, name)
    vars(item).update(values)
    update_rows([item], list(values))


def _typed_in(language: str | None) -> str:
    """Return the language that an answer says it was typed in, or else the request's."""
    return language if language and language in dict(settings.LANGUAGES) else get_language()


@transaction.atomic
def check(
    attempt_id: UUID,
    learner: User,
    position: int,
    response: list[str],
    *,
    guessed: bool = False,
    seconds: int = 0,
    given: datetime | None = None,
    language: str | None = None,
) -> Item:
    """Grade one answer of an instant attempt, after which it may be explained. Safe to repeat.

    `given` is when a download was answered, by the clock of the learner's device. `language` is
    the one in which the answer was typed, if it has waited in a queue since.
    """
    attempt = submission.locked(attempt_id, learner)
    item = attempt.items.select_related("version").get(position=position)
    if item.checked:
        return item
    now = timezone.now()
    if not attempt.instant or attempt.finished or clock.is_overdue(attempt.deadline, now):
        raise Conflict(_("This attempt is over, or is graded only at its end."))
    if item.question_id in exposure.withheld_in(attempt):
        raise Conflict(_("This question is set aside for an exam of yours that is not over yet."))
    item.version.kind.check(item.version.prompt, response)
    if item.version.kind.is_blank(response):
        raise InputError(_("Answer the question first."))

    item.response, item.guessed, item.seconds = response, guessed, seconds
    item.answered = item.checked = now
    if given and attempt.downloaded:
        item.answered = min(max(given, attempt.started), now)
    item.shown, item.language = True, _typed_in(language)
    grading.mark(attempt, [item], grading.newest_corrections([item]))
    grading.note_what_is_fresh(attempt, [item])
    item.save()
    pending.queue_recompute(attempt.exam_id, [attempt.learner_id])
    return item
