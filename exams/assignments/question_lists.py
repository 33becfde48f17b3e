"""The questions of a new assignment."""

import re
from collections.abc import Collection
from fractions import Fraction
from random import Random

from django.db.models import F, Q, QuerySet
from django.db.models.fields.json import KeyTextTransform
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from courseiva.errors import InputError
from exams.assignments import seen
from exams.attempts import draws
from exams.cohorts import held_questions
from exams.models import Cohort
from questions.blueprints.question_cache import stock_of
from questions.blueprints.stock import OPEN_POOLS, Entry, Stock
from questions.models import Question


def weights_of(stock: Stock, topics: Collection[str]) -> dict[str, Fraction]:
    """Return the blueprint's weights for these topics, or for all if none is named.

    A topic that is asked for by name counts even if mock exams leave it out.
    """
    if not topics:
        return dict(stock.weights)
    return {name: weight or Fraction(1) for name, weight in stock.weights.items() if name in topics}


def protected(cohort: Cohort) -> list[Entry]:
    """Return the reserved and set-aside questions, which this cohort gets only in assignments."""
    held = held_questions.held_by(cohort)
    entries = stock_of(cohort.blueprint).entries.values()
    return [entry for entry in entries if entry.pool == "reserved" or entry.question in held]


def practice(cohort: Cohort, topics: Collection[str] = ()) -> list[Entry]:
    stock, held = stock_of(cohort.blueprint), held_questions.held_by(cohort)
    weights = weights_of(stock, topics)
    return [
        entry
        for entry in stock.entries.values()
        if entry.pool in OPEN_POOLS and entry.question not in held and weights.get(entry.topic)
    ]


def draw_protected(
    cohort: Cohort, length: int, topics: Collection[str], seed: int, labs: int = 0
) -> draws.Form:
    """Draw a form from the cohort's reserved and set-aside questions.

    The same `seed` draws the same form, so what was warned about is what gets assigned.
    """
    weights = weights_of(stock_of(cohort.blueprint), topics)
    stock = Stock(weights, (entry._replace(pool="reserved") for entry in protected(cohort)))
    form = draws.draw(
        stock,
        length,
        random=Random(seed),
        seen=seen.last_shown(cohort),
        pools=["reserved"],
        labs=labs,
    )
    if not form.entries:
        if topics:
            raise InputError(
                _(
                    "These topics have no reserved or set-aside questions. Set some aside, or use "
                    "practice questions."
                )
            )
        raise InputError(
            _(
                "There are no reserved or set-aside questions. Set some aside, or use practice "
                "questions."
            )
        )
    return form


def listed(cohort: Cohort, topic: str = "") -> QuerySet[Question]:
    """The blueprint's published questions, with `text` and `topic`, and without their keys."""
    place = Q(placements__blueprint=cohort.blueprint_id)
    if topic:
        place &= Q(placements__topic__name=topic)
    return (
        Question.objects.filter(place, live__isnull=False)
        .annotate(text=KeyTextTransform("stem", "live__source"), topic=F("placements__topic__name"))
        .only("ref", "pool")
        .order_by("placements__topic__position", "pk")
    )


def gist(question: Question) -> str:
    """Return a short excerpt of the stem, for a question that came from `listed`."""
    prose = re.sub(r"```.*?```", _("[code]"), vars(question)["text"], flags=re.DOTALL)
    return Truncator(" ".join(prose.replace("`", "").split())).chars(180)


def about_misconception(cohort: Cohort, misconception: str) -> list[int]:
    """Return the ids of the questions about a misconception, for a drill.

    Protected questions are left out unless there are no others, since a drill would use them up.
    """
    named = listed(cohort).filter(live__feedback__misconception=misconception)
    found = named.values_list("pk", flat=True)
    spare = set(found) - {entry.question for entry in protected(cohort)}
    return sorted(spare or found)
