"""Grading an attempt's items. The caller holds the attempt's lock, and saves what is changed."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import reduce
from operator import or_
from uuid import UUID

from django.db.models import Q, QuerySet

from exams.attempts import blanks, exposure, scoring
from exams.labs import outcomes
from exams.models import Attempt, Correction, Item
from questions.models.blueprints import Scoring
from questions.types.base import DEFAULT_LANGUAGE

MARK_FIELDS = ["credit", "correction", "fresh", "language"]
SCORE_FIELDS = ["points", "max_points", "passed"]


def items_to_mark(attempt: Attempt) -> QuerySet[Item]:
    """Return the items that count toward the attempt's score.

    In practice only checked answers count. In an assigned drill, a blank scores nothing.
    """
    return _with_keys(attempt.items.filter(_counts_in(attempt)))


def items_to_mark_in(attempts: Sequence[Attempt]) -> dict[UUID, list[Item]]:
    """Return `items_to_mark` of many attempts from one query, keyed by attempt id."""
    items: dict[UUID, list[Item]] = {attempt.pk: [] for attempt in attempts}
    if attempts:
        counted = reduce(or_, (Q(attempt=each.pk) & _counts_in(each) for each in attempts))
        for item in _with_keys(Item.objects.filter(counted)):
            items[item.attempt_id].append(item)
    return items


def _counts_in(attempt: Attempt) -> Q:
    return Q(checked__isnull=False) if attempt.mode == Attempt.Mode.PRACTICE else Q()


def _with_keys(items: QuerySet[Item]) -> QuerySet[Item]:
    own = ("attempt", "position", "question", "response", "answered", "seconds", "revision")
    of_version = ("version__type", "version__key")
    return items.select_related("version").only(*own, "skipped", *MARK_FIELDS, *of_version)


def newest_corrections(items: Iterable[Item]) -> dict[int, Correction]:
    """Return the newest key correction for each item, keyed by version id."""
    corrections = Correction.objects.filter(version__in={item.version_id for item in items})
    return {correction.version_id: correction for correction in corrections.order_by("pk")}


def mark(
    attempt: Attempt, items: Sequence[Item], corrections: Mapping[int, Correction]
) -> list[Fraction | None]:
    """Set each item's credit, and return the credits exactly."""
    credits = []
    for item in items:
        correction = corrections.get(item.version_id)
        # An answer that 0.1.0 graded keeps that release's reading until it is regraded.
        if item.credit is None or item.correction_id != (correction and correction.pk):
            item.language = item.language or DEFAULT_LANGUAGE
        item.correction = correction
        outcomes.store(item)
        credit = scoring.credit_for(
            item.version.type,
            item.version.key,
            outcomes.graded_response(item),
            per_part=attempt.scoring == Scoring.PER_PART,
            ruling=item.correction.ruling if item.correction else None,
            language=item.language,
        )
        item.credit = None if credit is None else float(credit)
        credits.append(credit)
    return credits


def set_score(
    attempt: Attempt, credits: Iterable[Fraction | None], items: Sequence[Item] = ()
) -> None:
    """Set the attempt's score. One with a lab section needs the `items` that earned the credits."""
    if attempt.lab_percent:
        marks = list(zip((item.version.type for item in items), credits, strict=True))
        score = scoring.total_of(marks, attempt.pass_percent, attempt.lab_percent)
    else:
        score = scoring.score_of(credits, attempt.pass_percent)
    attempt.points, attempt.max_points = float(score.points), score.max
    attempt.passed = score.passed


def note_what_is_fresh(attempt: Attempt, items: Sequence[Item]) -> None:
    """Set each item's `fresh`: whether it is a first answer. Call before storing the grades.

    A key seen after answering disqualifies the answer too. Otherwise a learner could look keys up
    mid-exam, fix the incorrect answers, and keep the correct ones as first answers.
    """
    spent = exposure.spent_before(attempt)
    for item in items:
        item.fresh = item.question_id not in spent


def judge_blanks(attempt: Attempt, items: Sequence[Item]) -> None:
    """Set the finished attempt's `abandoned`, and each blank item's `skipped`.

    Skipping what they do not know must not raise a learner's readiness. An API client need not
    report what was looked at, so with time to spare every blank was skipped.
    """
    assert attempt.finished
    blank = [item for item in items if not item.answered]
    attempt.abandoned = blanks.is_abandoned(answered=len(items) - len(blank), length=len(items))
    had_time = blanks.had_time_to_spare(
        started=attempt.started, finished=attempt.finished, deadline=attempt.deadline
    )
    for item in () if attempt.abandoned else blank:
        item.skipped = had_time or blanks.was_looked_at(seconds=item.seconds, saves=item.revision)
