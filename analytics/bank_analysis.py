"""Item analysis of a site's own answers, for authors."""

from dataclasses import asdict

from django.db import transaction
from django.db.models import Min, QuerySet
from django.utils import timezone

from analytics.item_analysis import ItemStats, Response, analyse, reliability
from analytics.models import BankStatistics, VersionStatistics
from courseiva.accounts.models import learners_only
from exams.models import Attempt, Correction, Item
from questions.models import Exam, Version
from questions.types.base import for_language

MOST_ANSWERS = 500_000  # the newest; this bounds the worker's memory
_FIGURES = ["sample", "share_right", "point_biserial", "options", "suspect_key", "median_seconds"]


def _evidence(exam_id: int) -> QuerySet[Item]:
    return Item.objects.evidence().filter(learners_only("attempt__learner"), attempt__exam=exam_id)


def analyse_if_changed(exam_id: int) -> None:
    last = BankStatistics.objects.filter(exam=exam_id).first() or BankStatistics(answers=0)
    corrections = Correction.objects.filter(version__question__exam=exam_id)
    is_regraded = corrections.exclude(finished__lt=last.computed).exists()
    if is_regraded or _evidence(exam_id).count() != last.answers:
        analyse_exam(exam_id)


def analyse_exam(exam_id: int) -> None:
    items = _evidence(exam_id)
    answers = items.count()
    responses, in_mocks = _responses(items, exam_id)
    rows = [_row(stats) for stats in analyse(responses).values()]
    summary = {
        "answers": answers,
        "mocks": len({response.learner for response in in_mocks}),
        "reliability": reliability(in_mocks) if in_mocks else None,
        "computed": timezone.now(),
    }
    with transaction.atomic():
        stored = VersionStatistics.objects.filter(version__question__exam=exam_id)
        stored.exclude(version__in=items.values("version")).delete()
        VersionStatistics.objects.bulk_create(
            rows,
            update_conflicts=True,
            unique_fields=["version"],
            update_fields=[*_FIGURES, "is_suspect"],
        )
        BankStatistics.objects.update_or_create(exam_id=exam_id, defaults=summary)


def _responses(items: QuerySet[Item], exam_id: int) -> tuple[list[Response], list[Response]]:
    """All first answers; and those of each learner's first mock exam, all new to them."""
    versions = Version.objects.filter(question__exam=exam_id).only("type", "key").in_bulk()
    mocks = Attempt.objects.filter(exam=exam_id, mode=Attempt.Mode.MOCK, finished__isnull=False)
    first_mocks = set(mocks.values_list("learner").annotate(first=Min("started")))
    columns = ("attempt__learner", "attempt__started", "version", "credit", "response", "seconds")
    responses, in_mocks = [], []
    for learner, started, pk, credit, given, seconds, language in (
        items.order_by("-pk").values_list(*columns, "language")[:MOST_ANSWERS].iterator()
    ):
        chosen = tuple(versions[pk].kind.picked(for_language(versions[pk].key, language), given))
        responses.append(Response(str(learner), str(pk), credit, chosen, seconds or None))
        if (learner, started) in first_mocks:
            in_mocks.append(responses[-1])
    return responses, in_mocks


def _row(stats: ItemStats) -> VersionStatistics:
    figures = asdict(stats)
    return VersionStatistics(
        version_id=int(figures.pop("question")), is_suspect=bool(stats.suspect_key), **figures
    )


def suspect_keys(exams: QuerySet[Exam]) -> QuerySet[VersionStatistics]:
    """Return the statistics with a suspect key that no author has corrected or confirmed."""
    return VersionStatistics.objects.filter(
        version__question__exam__in=exams,
        is_suspect=True,
        key_confirmed=False,
        version__corrections=None,
    )
