"""Noticing that a blueprint has changed. `questions` cannot tell us: imports run one way."""

import hashlib

from django.db import transaction

from analytics.models import AssessedBlueprint
from analytics.readiness.updates import queue_everyone
from questions.blueprints.question_cache import stock_of
from questions.blueprints.stock import OPEN_POOLS
from questions.models import Blueprint

# Raise this when a release changes the estimates, so that upgraded sites compute them again.
METHOD = 2


def notice_changes() -> None:
    """Queue everyone's readiness where a blueprint's rules or questions have changed.

    A step of the sweep. It is one query while nothing has changed.
    """
    for blueprint in Blueprint.objects.select_related("exam", "assessed"):
        assessed = getattr(blueprint, "assessed", None) or AssessedBlueprint(blueprint=blueprint)
        stamp = f"{blueprint.exam.stamp} {_rules(blueprint)}"
        if stamp == assessed.stamp:
            continue
        digest = _digest(blueprint)
        with transaction.atomic():
            if digest and digest != assessed.digest:
                queue_everyone(blueprint.exam_id)
            assessed.stamp, assessed.digest = stamp, digest
            assessed.save()


def _rules(blueprint: Blueprint) -> str:
    is_draft = blueprint.state == Blueprint.State.DRAFT
    labs = f" {blueprint.labs} {blueprint.lab_percent}" if blueprint.labs else ""
    return "" if is_draft else f"{METHOD} {blueprint.length} {blueprint.pass_percent}{labs}"


def _digest(blueprint: Blueprint) -> str:
    """Fixing a typo, or working on a draft, leaves it the same. A draft has none."""
    if blueprint.state == Blueprint.State.DRAFT:
        return ""
    stock = stock_of(blueprint)
    facts = (
        _rules(blueprint),
        stock.weights,
        [(e.question, e.difficulty) for e in stock.entries.values() if e.pool in OPEN_POOLS],
        # Retired questions too: answers to them are still evidence.
        sorted(
            blueprint.placements.filter(question__versions__isnull=False)
            .values_list("question", "topic__name")
            .distinct()
        ),
    )
    return hashlib.sha256(repr(facts).encode()).hexdigest()
