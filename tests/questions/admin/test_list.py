import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from questions.blueprints.question_cache import stock_of
from questions.formats import WRITERS, read_bank
from questions.models import Blueprint, Question, Report, Reveal
from tests.questions.admin.pages import Form, act, editor, stored, url
from tests.support import banks
from tests.support.sitting import Sitting

pytestmark = pytest.mark.both_databases


def listed(client, **query):
    rows = client.get(url("question_changelist", **query)).context["cl"].result_list
    return {question.ref for question in rows}


def test_search_and_filters(client, blueprint):
    editor(client, "q2").press(
        fields={"options-1-rationale": "Old Name did it."}, set_name="Week 1"
    )
    editor(client, "q3").press("_publish", {f"topic_{blueprint.pk}": ""}, reviewed_on="2001-01-01")

    assert listed(client, q='"old name"') == listed(client, set="Week 1") == {"q2"}
    assert listed(client, status__exact="draft") == {"q2"}
    assert listed(client, needs="topic") == listed(client, needs="review") == {"q3"}
    assert listed(client, topic="Routing", q="q4") == {"q4"}


def test_more_questions_take_no_more_queries(client, blueprint):
    def queries():
        with CaptureQueriesContext(connection) as made:
            client.get(url("question_changelist"))
        return len(made)

    few = queries()
    banks.published(60)

    assert queries() == few


def test_search_hits_are_marked_for_review_and_stay_live(client, blueprint):
    act(client, "mark_for_review", q="q7")

    assert Question.objects.get(status="in_review", live__isnull=False).ref == "q7"


def test_publishing_names_what_it_refused_and_leaves_retired_questions(client, blueprint):
    editor(client, "q1").press(stem="New")
    editor(client, "q2").press(stem="")
    act(client, "retire", ["q3"])

    shown = act(client, "publish")

    assert "1 question published" in shown.text
    assert "q2 was not published. The question text is blank." in shown.text
    assert stored("q3").status == "retired"
    act(client, "publish", ["q3"])
    assert stored("q3").live.number == 1


def test_moving_everything_that_a_filter_finds(client, blueprint):
    slow = editor(client, "q4")

    act(client, "move_to_pool", topic="Routing").press("confirmed", to="reserved")
    moved = act(client, "move_to_topic", topic="Routing")
    moved.press("confirmed", to=blueprint.topics.first().pk)

    stock = stock_of(Blueprint.objects.get())
    assert stock.counts(["reserved"]) == {"Addressing": 4, "Routing": 0}
    assert slow.press().response.status_code == 409


def test_used_questions_are_retired_rather_than_deleted(client, author, learner):
    banks.published(questions=[banks.question("sat")]).exam.authors.add(author)
    Sitting.start(learner)
    banks.published(3)
    Report.objects.create(version=stored("q1").live, learner=learner, reason="key")
    Reveal.objects.create(question=stored("q2"), learner=learner)

    asked = act(client, "delete_unused")
    assert "1 question has never been used" in asked.text
    asked.press("confirmed")

    left = dict(Question.objects.values_list("ref", "status"))
    assert left == dict.fromkeys(["sat", "q1", "q2"], "retired")
    assert client.post(url("question_delete", stored("q1").pk), {"post": "yes"}).status_code == 403


@pytest.mark.parametrize("name", WRITERS)
def test_an_export_reads_back(client, blueprint, name):
    form = Form(client, url("exam_export", blueprint.exam_id))

    file = form.send(to=name, losses_seen=name)

    assert file["Content-Disposition"].endswith(f'net-100.{WRITERS[name].extension}"')
    assert len(read_bank(file.content).questions) == 10


def test_losses_are_shown_before_the_chosen_questions_download(client, blueprint):
    warned = act(client, "export_chosen", ["q1", "q2"]).press("download", to="gift")

    assert "This format does not keep everything" in warned.text
    assert len(read_bank(warned.send("download").content).questions) == 2
