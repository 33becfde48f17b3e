"""Slowing down, and noticing, an account that copies the bank."""

from collections.abc import Collection
from datetime import timedelta
from typing import NamedTuple

from django.db.models import Count, F, Min, Q
from django.utils import timezone
from django.utils.translation import gettext as _

from courseiva.accounts.models import User
from courseiva.errors import InputError
from exams.models import Attempt, Item
from questions.models import Exam

DAY = timedelta(hours=24)
WATCHED_DAYS = 30
LEAST_UNANSWERED = 100  # more than one abandoned mock exam reveals


class Revealer(NamedTuple):
    learner_id: int
    email: str
    revealed: int
    answered: int


def check(learner: User, exam: Exam, mode: Attempt.Mode, questions: Collection[int]) -> None:
    """Raise InputError if these questions would take the learner past the exam's daily limit.

    A question counts when it is first drawn, because nothing can then stop its answer showing.
    """
    limit = exam.daily_reveal_limit
    if not limit or mode == Attempt.Mode.ASSIGNMENT or learner.is_superuser:
        return
    own = Item.objects.filter(attempt__learner=learner, attempt__exam=exam).values("question")
    unassigned = ~Q(attempt__mode=Attempt.Mode.ASSIGNMENT)
    drawn = own.annotate(
        first=Min("attempt__started"), chosen=Min("attempt__started", filter=unassigned)
    )
    known = {row["question"]: row for row in drawn}
    since = timezone.now() - DAY
    used = sum(row["first"] > since and row["first"] == row["chosen"] for row in known.values())
    wanted = len(set(questions) - known.keys())
    # However low the limit, a day can hold one whole mock exam.
    whole_exam = not used and mode in (Attempt.Mode.MOCK, Attempt.Mode.DIAGNOSTIC)
    if wanted and used + wanted > limit and not whole_exam:
        message = _(
            "This has too many new questions for today: %(wanted)d. The limit is %(limit)d in 24 "
            "hours, and you have %(left)d left. Choose fewer, practice questions that you have "
            "answered, or come back tomorrow."
        )
        raise InputError(message % {"wanted": wanted, "left": max(0, limit - used), "limit": limit})


def heavy_revealers(exam: Exam) -> list[Revealer]:
    """Return the accounts that lately answered under half of the questions that they revealed."""
    revealed = Q(checked__isnull=False) | Q(attempt__reviewed__isnull=False)
    since = timezone.now() - timedelta(days=WATCHED_DAYS)
    items = Item.objects.filter(revealed, attempt__exam=exam, attempt__started__gt=since)
    counts = items.values_list("attempt__learner", "attempt__learner__email").annotate(
        seen=Count("question", distinct=True),
        given=Count("question", distinct=True, filter=Q(answered__isnull=False)),
    )
    heavy = counts.filter(seen__gt=2 * F("given"), seen__gte=F("given") + LEAST_UNANSWERED)
    return [Revealer(*row) for row in heavy.order_by("-seen")]
