"""What a new assignment's form starts with. `exams.assignments.links` writes the query string."""

import secrets
from datetime import datetime, time, timedelta
from typing import Any

from django.http import QueryDict
from django.utils.translation import gettext as _

from exams.assignments import question_lists
from exams.attempts.draws import Form
from exams.models import Assignment, Cohort
from exams.views.cohorts.base import ids_in
from questions.blueprints.question_cache import stock_of

Kind, Release, Source = Assignment.Kind, Assignment.Release, Assignment.Source
DRILL_LENGTH = 10


def initial_values(cohort: Cohort, query: QueryDict) -> dict[str, Any]:
    stock = stock_of(cohort.blueprint)
    topics = [topic for topic in query.getlist("topic") if topic in stock.weights]
    misconception = query.get("misconception", "")
    questions = [pk for pk in ids_in(query.getlist("questions")) if pk in stock.entries]
    if misconception and not questions:
        questions = question_lists.about_misconception(cohort, misconception)

    is_drill = query.get("kind") == Kind.DRILL or ("kind" not in query and bool(query))
    values = _drill(cohort, topics, misconception) if is_drill else _mock(cohort)
    if questions:
        values["source"] = Source.CHOSEN
    return values | {
        "title": (query.get("title") or values["title"])[:120],
        "topics": topics,
        "questions": questions,
        "audience": "some" if query.get("members") or "selection" in query else "all",
        "members": ids_in(query.getlist("members")),
        "tries": 1,
        "seed": secrets.randbits(31),
    }


def _drill(cohort: Cohort, topics: list[str], misconception: str) -> dict[str, Any]:
    subject = misconception or ", ".join(topics)
    available = Form(question_lists.practice(cohort, topics)).counts
    numbered = _("Drill %(number)d") % {"number": _next_number(cohort, Kind.DRILL)}
    return {
        "kind": Kind.DRILL,
        "title": _("Drill: %(subject)s") % {"subject": subject} if subject else numbered,
        "source": Source.PRACTICE,
        "length": min(DRILL_LENGTH, available.questions) or DRILL_LENGTH,
        "release_scores": Release.AT_ONCE,
        "release_keys": Release.AT_ONCE,
    }


def _mock(cohort: Cohort) -> dict[str, Any]:
    blueprint, protected = cohort.blueprint, Form(question_lists.protected(cohort)).counts
    is_protected = protected.questions >= min(DRILL_LENGTH, blueprint.length)
    available = protected if is_protected else Form(question_lists.practice(cohort)).counts
    length = min(blueprint.length, available.questions) or blueprint.length
    in_a_week = cohort.today + timedelta(days=7)
    return {
        "kind": Kind.MOCK,
        "title": _("Mock exam %(number)d") % {"number": _next_number(cohort, Kind.MOCK)},
        "source": Source.PROTECTED if is_protected else Source.PRACTICE,
        "length": length,
        # Even with too few protected labs: the instructor is then told, before it is assigned.
        "labs": blueprint.labs,
        "minutes": blueprint.minutes_for(length, blueprint.labs),
        "closes": datetime.combine(in_a_week, time(18), cohort.zone),
        "release_scores": Release.AT_ONCE,
        "release_keys": Release.ON_CLOSING,
    }


def _next_number(cohort: Cohort, kind: str) -> int:
    return cohort.assignments.filter(kind=kind).count() + 1
