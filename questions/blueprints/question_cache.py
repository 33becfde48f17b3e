"""Reading a blueprint's stock from the database.

Reading a large bank for each mock would make drawing slower as the bank grows, so each process
keeps what it read for as long as the exam's `stamp` stays the same. Whatever changes a question's
live version, topic, objective, pool, set or difficulty, or a blueprint's topics or
objectives, must call `changed`.
"""

import uuid
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from fractions import Fraction

from django.db.models import Exists, OuterRef

from questions.blueprints.stock import Entry, Stock
from questions.catalog import sets, used_names
from questions.models import Blueprint, Exam, Objective, Placement, Topic
from questions.types import hands_on_types

# One for each blueprint, however many there are: the catalog reads them all in turn.
_kept: dict[int, tuple[uuid.UUID, Stock]] = {}


def stock_of(blueprint: Blueprint) -> Stock:
    """Return the blueprint's published questions, from a cache as new as `blueprint.exam`."""
    kept = _kept.get(blueprint.pk)
    if kept and kept[0] == blueprint.exam.stamp:
        return kept[1]
    return _read([blueprint])[blueprint.pk]


def refresh(blueprints: Iterable[Blueprint]) -> None:
    """Read what `stock_of` will need for all these blueprints, in two queries at most."""
    _read([each for each in blueprints if _kept.get(each.pk, [None])[0] != each.exam.stamp])


def _read(blueprints: Sequence[Blueprint]) -> dict[int, Stock]:
    weights: dict[int, dict[str, Fraction]] = {each.pk: {} for each in blueprints}
    for topic in Topic.objects.filter(blueprint__in=blueprints):
        weights[topic.blueprint_id][topic.name] = topic.drawing_weight
    placed = Placement.objects.filter(blueprint__in=blueprints, question__live__isnull=False)
    rows = placed.order_by("question_id").values_list(
        "blueprint",
        "question",
        "question__live",
        "topic__name",
        "question__pool",
        "question__live__case",
        "question__difficulty",
        "objective",
        "question__live__type",
    )
    entries, labs = defaultdict(list), hands_on_types()
    for row in rows:
        if (entry := Entry(*row[1:-1], row[-1] in labs)).topic in weights[row[0]]:
            entries[row[0]].append(entry)
    stocks = {pk: Stock(weights[pk], entries[pk]) for pk in weights}
    _kept.update({each.pk: (each.exam.stamp, stocks[each.pk]) for each in blueprints})
    return stocks


def changed(exam_ids: Collection[int]) -> None:
    if exam_ids:
        listed = Exists(Objective.objects.filter(topic__blueprint__exam=OuterRef("pk")))
        Exam.objects.filter(pk__in=exam_ids).update(stamp=uuid.uuid4(), has_objectives=listed)
    for exam_id in exam_ids:
        sets.place_newcomers(exam_id)
        used_names.record(exam_id)
