"""An author who reads Spanish gets the same questions and numbers as one who reads English."""

from decimal import Decimal

import pytest
from django.utils import translation

from questions.authoring import edits, reviews
from questions.models import Blueprint, Option, Question
from tests.questions.admin.pages import Form, editor, stored, url
from tests.support import banks


@pytest.fixture(autouse=True)
def in_spanish(client):
    client.defaults["HTTP_ACCEPT_LANGUAGE"] = "es"
    yield
    translation.deactivate()


def test_opening_and_publishing_a_question_changes_nothing(client, author):
    banks.published(questions=banks.every_type()).exam.authors.add(author)
    Option.objects.filter(question__type="numerical").update(tolerance=0.00005)
    for question in Question.objects.all():
        before, form = edits.stored_draft(question), editor(client, question.ref)
        assert form.response["Content-Language"] == "es"

        form.send("_publish")

        after = edits.stored_draft(question)
        assert after.row.edition == question.edition + 1
        assert (after.record, after.option_keys) == (before.record, before.option_keys)
        assert (after.row.live_id == question.live_id) == (question.type != "numerical")


@pytest.mark.parametrize("typed", ["72,5", "72.5"])
def test_a_decimal_is_read_with_either_mark(client, blueprint, typed):
    address = url("blueprint_change", blueprint.pk)

    Form(client, address).send(fields={"topics-0-weight": typed}, pass_percent=typed)

    saved = Blueprint.objects.get()
    assert saved.pass_percent == saved.topics.first().weight == Decimal("72.5")
    assert Form(client, address)["pass_percent"] == "72,50"


def test_a_review_is_read_in_each_readers_language(client, blueprint, author):
    with translation.override("es"):
        reviews.send_back(stored("q1"), by=author, comment="100% unclear", url="/")

    entry = reviews.reviews_of(stored("q1")).get()

    with translation.override("es"):
        assert str(entry) == "Devolvió q1: 100% unclear"
    with translation.override("en"):
        assert str(entry) == "Sent q1 back: 100% unclear"
