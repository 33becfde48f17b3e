"""Decisions whose evidence a later regrade has changed. Nothing is written to a decision."""

from collections.abc import Collection, Iterator
from datetime import datetime
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet
from django.utils.translation import gettext as _

from analytics.models import Decision
from exams.models import Cohort, ScoreChange


def _changes(learner: Any, exam: Any, decided: datetime | OuterRef) -> QuerySet[ScoreChange]:
    return ScoreChange.objects.filter(
        attempt__learner=learner, attempt__exam=exam, attempt__started__lte=decided, at__gt=decided
    )


def changes_since(decision: Decision) -> QuerySet[ScoreChange]:
    changes = _changes(decision.learner_id, decision.cohort.exam_id, decision.decided)
    return changes.select_related("attempt", "correction")


def _is_flagged() -> Exists:
    return Exists(_changes(OuterRef("learner"), OuterRef("cohort__exam"), OuterRef("decided")))


def with_flags(decisions: QuerySet[Decision]) -> QuerySet[Decision]:
    """Annotate each decision with `flagged`: whether a later regrade changed its evidence."""
    return decisions.annotate(flagged=_is_flagged())


def _standing() -> QuerySet[Decision]:
    """Each learner's latest in a cohort: deciding again takes a regrade into account."""
    same = Decision.objects.filter(cohort=OuterRef("cohort"), learner=OuterRef("learner"))
    return Decision.objects.exclude(Exists(same.filter(pk__gt=OuterRef("pk"))))


def flagged_in(cohort: Cohort) -> QuerySet[Decision]:
    present = cohort.members.counted().joined().values("learner")
    decisions = _standing().filter(cohort=cohort, learner__in=present)
    return decisions.filter(_is_flagged()).order_by("-awarded", "pk")


def would_be_flagged(exam_id: int, learner_ids: Collection[int]) -> Iterator[str]:
    """Yield a note on these learners' voucher decisions, for the preview of a regrade.

    It gives counts only: authors do not see cohorts.
    """
    decisions = _standing().filter(cohort__exam=exam_id).values_list("learner", "awarded")
    awards = [awarded for learner, awarded in decisions if learner in learner_ids]
    if awards:
        yield _(
            "Voucher decisions about these learners: %(decisions)d. Vouchers given: %(given)d. "
            "The decisions do not change. Instructors see a warning on any that used a changed "
            "score."
        ) % {"decisions": len(awards), "given": sum(awards)}
