"""Writing a learner's `StudySummary`."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from django.db.models import Avg, Count, F, Max, Q, QuerySet

from analytics.models import StudySummary
from analytics.readiness.assessments import FirstAnswer
from analytics.readiness.packed_ids import pack
from analytics.readiness.progress import timed_attempts
from courseiva.db.prepared import Prepared, blank_id
from exams.models import Assignment, Attempt, Item
from exams.models.attempts import ItemQuerySet
from questions.types import TYPES
from questions.types.base import for_language

_LEARNER, _EXAM = blank_id("learner"), blank_id("exam")


def _items() -> ItemQuerySet:
    return Item.objects.filter(attempt__learner=_LEARNER, attempt__exam=_EXAM)


def _totals(items: ItemQuerySet, **aggregates: Any) -> QuerySet[Item, Any]:
    """Return `aggregate` as a query, which has no row if there are no items."""
    by_learner = items.values("attempt__learner")
    totals: QuerySet[Item, Any] = by_learner.annotate(**aggregates).values(*aggregates)
    return totals


_last_active = Prepared(lambda: _totals(_items(), last_active=Max("answered")))
_repeats = Prepared(
    lambda: _totals(
        _items().marked().filter(fresh=False),
        repeats=Count("pk"),
        repeat_percent=100 * Avg("credit"),
    )
)


def summarise(learner_id: int, exam_id: int, history: Sequence[FirstAnswer]) -> StudySummary:
    """Return the learner's `StudySummary` for an exam, unsaved."""
    whose = {"learner": learner_id, "exam": exam_id}
    credits = [answer.credit for answer in history if not answer.is_lab]
    values = {
        **next(iter(_last_active.all(**whose)), {}),
        **next(iter(_repeats.all(**whose)), {"repeats": 0}),
        **_last_mock(learner_id, exam_id),
        "new_percent": 100 * sum(credits) / len(credits) if credits else None,
        "answered": pack(answer.question for answer in history),
        "missed": pack(answer.question for answer in history if answer.credit < 1),
        "trapped": pack(_trapped(learner_id, exam_id)),
        "weeks": _by_week(history),
    }
    return StudySummary(learner_id=learner_id, exam_id=exam_id, **values)


def store(summary: StudySummary) -> None:
    """Replace the learner's stored summary. The caller holds the lock on their readiness."""
    StudySummary.objects.filter(learner=summary.learner_id, exam=summary.exam_id).delete()
    summary.save()


@Prepared
def _newest_mock() -> QuerySet[Attempt]:
    """Return the newest mock exam in which at least half of the questions were answered."""
    timed = timed_attempts(_LEARNER, _EXAM).filter(
        Q(mode=Attempt.Mode.MOCK) | Q(assignment__kind=Assignment.Kind.MOCK)
    )
    counted = timed.alias(asked=Count("items"), given=Count("items__answered"))
    return counted.filter(asked__lte=2 * F("given")).order_by("-finished")[:1]


def _last_mock(learner_id: int, exam_id: int) -> dict[str, Any]:
    mock = next(iter(_newest_mock.all(learner=learner_id, exam=exam_id)), None)
    return {
        "last_mock": mock and mock.finished,
        "mock_percent": mock.percent if mock and mock.shows_keys else None,
    }


@Prepared
def _incorrect() -> QuerySet[Item, Any]:
    wrong = _items().evidence().filter(credit__lt=1)
    return wrong.values_list(
        "question",
        "response",
        "language",
        "version__type",
        "version__key",
        "version__feedback__trapped",
    )


def _trapped(learner_id: int, exam_id: int) -> list[int]:
    rows = _incorrect.all(learner=learner_id, exam=exam_id)
    return [
        question
        for question, response, language, kind, key, traps in rows
        if set(traps) & set(TYPES[kind].picked(for_language(key, language), response))
    ]


def _by_week(history: Sequence[FirstAnswer]) -> dict[str, list[float]]:
    weeks: dict[str, list[float]] = {}
    for answer in history:
        day = answer.answered.date()
        tally = weeks.setdefault((day - timedelta(days=day.weekday())).isoformat(), [0, 0])
        tally[0] += answer.credit
        tally[1] += 1
    return weeks
