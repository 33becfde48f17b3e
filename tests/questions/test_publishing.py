import json

import pytest

from questions.authoring import publishing
from questions.blueprints.question_cache import stock_of
from questions.models import Blueprint, Option, Question, Version
from tests.support import banks

pytestmark = [pytest.mark.django_db, pytest.mark.both_databases]


def test_only_a_change_makes_a_version_and_the_old_one_stays():
    banks.published(2)
    first = Version.objects.values().get(question__ref="q1")
    slug = Question.objects.get(ref="q1").slug
    Question.objects.filter(ref="q1").update(stem="Reworded")

    outcome = publishing.publish(Question.objects.all())

    assert (outcome.published, outcome.unchanged) == (1, 1)
    assert Question.objects.values_list("live__number", "slug").get(ref="q1") == (2, slug)
    assert Version.objects.values().get(pk=first["id"]) == first


def test_an_error_stops_one_question_and_not_the_rest():
    banks.published(2)
    Question.objects.update(stem="Reworded")
    Option.objects.filter(question__ref="q1", text="Wrong").update(text="Worse")

    outcome = publishing.publish(Question.objects.all())

    assert list(outcome.refused.values()) == [["Duplicate text: “Worse” is in 2 rows."]]
    assert dict(Question.objects.values_list("ref", "live__number")) == {"q1": 1, "q2": 2}


def test_a_retired_question_leaves_the_stock_and_can_come_back():
    banks.published(2)
    first = Question.objects.filter(ref="q1")

    publishing.retire(first)
    assert len(stock_of(Blueprint.objects.get()).entries) == 1
    publishing.publish(first)

    assert len(stock_of(Blueprint.objects.get()).entries) == Version.objects.count() == 2


def test_what_is_shown_before_answering_holds_no_answer_material():
    banks.published(questions=banks.every_type())

    for version in Version.objects.all():
        assert banks.SECRET in json.dumps(version.feedback)
        assert banks.SECRET not in json.dumps([version.prompt, version.searchable]).upper()
