"""Recording how the real exam went, beside what had been predicted."""

from collections.abc import Sequence
from datetime import date, tzinfo
from decimal import Decimal
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from analytics.models import RealResult
from analytics.readiness.assessments import (
    FirstAnswer,
    assess_learner,
    assessor_for,
    first_answers_of,
)
from courseiva.accounts.models import User
from courseiva.db.prepared import Prepared, blank_id
from courseiva.errors import InputError
from exams.models import Attempt
from questions.models import Blueprint

PREDICTION = ("state", "expected", "low80", "high80", "p_pass", "evidence", "provisional")


def record(
    learner: User,
    blueprint: Blueprint,
    *,
    sat: date,
    passed: bool,
    score: Decimal | None = None,
    by: User,
) -> RealResult:
    """Save a real exam result, with the prediction from the first answers given by that day.

    Recording the same day again corrects the result. The prediction leaves out later answers, so a
    result that is recorded late is still a fair test.
    """
    if sat > learner.today:
        raise InputError(_("The date of the exam is in the future."))
    same_day = learner.real_results.filter(exam=blueprint.exam_id, sat=sat)
    if by == learner and same_day.exclude(recorded_by=learner).exists():
        raise InputError(_("Your instructor has recorded this result. Ask them to correct it."))
    history = first_answers_of(learner.pk, blueprint.exam_id)
    predicted = _prediction(learner.pk, blueprint, history, learner.zone, sat)
    given = {"passed": passed, "score": score, "recorded_by": by, "recorded": timezone.now()}
    result, _created = RealResult.objects.update_or_create(
        learner=learner,
        exam=blueprint.exam,
        sat=sat,
        defaults=given | predicted,
    )
    return result


_own_results = Prepared(
    lambda: RealResult.objects.select_related("blueprint__exam").filter(
        learner=blank_id("learner"), exam=blank_id("exam")
    )
)


def predictions_for(
    learner_id: int, exam_id: int, history: Sequence[FirstAnswer], zone: tzinfo
) -> dict[int, dict[str, Any]]:
    """Return the prediction fields of each of the learner's real results, keyed by its id."""
    return {
        result.pk: _prediction(learner_id, blueprint, history, zone, result.sat)
        for result in _own_results.all(learner=learner_id, exam=exam_id)
        if (blueprint := result.blueprint or last_studied(learner_id, exam_id, until=result.sat))
    }


def last_studied(learner_id: int, exam_id: int, *, until: date) -> Blueprint | None:
    """Return the blueprint of the learner's last attempt by that day, or else the newest."""
    attempts = Attempt.objects.filter(learner=learner_id, exam=exam_id, started__date__lte=until)
    if last := attempts.order_by("started").last():
        return last.blueprint
    return Blueprint.objects.filter(exam=exam_id).exclude(state=Blueprint.State.DRAFT).first()


def _prediction(
    learner_id: int, blueprint: Blueprint, history: Sequence[FirstAnswer], zone: tzinfo, day: date
) -> dict[str, Any]:
    if not assessor_for(blueprint).predictor:  # its questions are all retired: keep what is stored
        return {"blueprint": blueprint}
    values = assess_learner(learner_id, blueprint, history, zone, day)
    return {"blueprint": blueprint} | {name: values[name] for name in PREDICTION}
