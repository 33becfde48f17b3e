from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from exams.attempts import creation, draws
from exams.models import Attempt, Item
from questions.blueprints import question_cache
from questions.models import Question
from tests.support import banks
from tests.support.banks import SECRET
from tests.support.practising import Practice
from tests.support.sitting import Sitting, client_of, person, right_response


def test_a_question_is_explained_only_once_it_is_answered(learner, blueprint):
    session = Practice.start(learner, count=3)
    ref = session.item(1).question.ref

    asked = session.resume().text
    assert f"question {ref} ask" in asked
    assert SECRET not in asked

    explained = session.answer(1, correctly=False).text
    assert "Common trap: you chose it" in explained
    assert explained.count(f"of {ref}.") == explained.count(SECRET) == 6
    assert SECRET not in session.open(2).text
    assert f"of {session.item(2).question.ref}." not in session.summary().text


def test_only_what_was_displayed_counts_as_seen(learner, blueprint):
    session = Practice.start(learner, count=3)
    assert not Item.objects.filter(shown=True).exists()

    session.resume()

    assert [item.position for item in Item.objects.filter(shown=True)] == [1]
    assert session.summary().text.count("What does question") == 1


def test_every_type_can_be_answered_and_the_last_answer_ends_the_session(learner):
    banks.published(questions=banks.every_type())
    session = Practice.start(learner)

    for position in range(1, 8):
        assert not session.attempt.finished
        assert "<strong>Correct</strong>" in session.answer(position, correctly=True).text

    assert session.attempt.finished
    assert "7 of 7 correct" in session.resume().text
    assert Item.objects.evidence().count() == 7


def test_an_answer_cannot_be_changed_after_its_explanation(learner, blueprint):
    session = Practice.start(learner, count=2)
    session.answer(1, correctly=False, guessed="on")
    session.answer(1, correctly=True)

    assert (session.item(1).credit, session.item(1).guessed) == (0, True)


@pytest.mark.parametrize(
    ("type_", "given", "message"),
    [
        ("single", [], "Answer the question first"),
        ("single", ["made-up"], "no option with the id"),
        ("short", ["x" * 501], "x" * 501),
        ("ordering", ["1:a", "1:b"], "no option with the id"),
    ],
)
def test_a_faulty_answer_is_sent_back_unmarked(learner, type_, given, message):
    banks.published(questions=[banks.question("q1", type_)])
    session = Practice.start(learner)

    reply = session.send(1, q1=given)

    assert reply.status_code == 400
    assert message in reply.text
    assert SECRET not in reply.text
    assert not session.item(1).checked


def test_one_tick_in_a_choose_two_is_kept_and_not_marked(learner):
    banks.published(questions=[banks.question("q1", "multiple")])
    session = Practice.start(learner)
    tick = right_response(session.item(1))[0]

    page = session.send(1, q1=[tick]).text

    assert "Choose 2 answers. You have chosen 1" in page
    assert f'value="{tick}" checked' in page


def test_a_skipped_question_can_be_come_back_to_and_keeps_its_time(learner, blueprint):
    session = Practice.start(learner, count=2)
    now = int(timezone.now().timestamp())
    session.resume()

    assert session.send(1, skip="", since=now - 20).request["PATH_INFO"] == session.url(2)
    session.answer(2, correctly=True, since=now - 86_400)
    summary = " ".join(session.resume().text.split())
    assert f'href="{session.url(1)}"> Continue (1 left)' in summary
    session.answer(1, correctly=True, since=now - 30)

    assert 50 <= session.item(1).seconds < 100
    assert session.item(2).seconds == 600
    assert session.attempt.finished


def test_finishing_early_counts_only_what_was_answered(learner, blueprint):
    session = Practice.start(learner, count=5)
    session.answer(1, correctly=True)
    session.open(2)

    assert "1 of 1 correct" in session.finish().text

    assert "was not graded" in session.answer(2, correctly=True).text
    assert SECRET not in session.open(2).text + session.open(3).text
    assert not session.item(3).shown


def test_a_session_drawn_earlier_keeps_quiet_about_an_open_mock(learner):
    banks.published(3)
    session = Practice.start(learner)
    session.answer(1, correctly=True)
    mock = Sitting.start(learner)

    pages = [session.open(1), session.open(2), session.answer(2, correctly=True), session.summary()]
    through_the_api = Sitting(learner, session.id).read()["items"]

    for page in pages:
        assert SECRET not in page.text
        assert "What does question" not in page.text
    assert not any("key" in item or "credit" in item for item in through_the_api)
    assert not session.item(2).shown

    mock.submit()
    assert SECRET in session.open(1).text
    assert SECRET in session.answer(2, correctly=True).text


@pytest.mark.parametrize("change", [{"pool": "reserved"}, {"live": None}])
def test_a_question_reserved_or_retired_since_the_draw_is_passed_over(learner, blueprint, change):
    session = Practice.start(learner, count=2)
    Question.objects.filter(pk=session.item(1).question_id).update(**change)

    assert session.resume().request["PATH_INFO"] == session.url(2)
    assert SECRET not in session.answer(1, correctly=True).text


def test_an_assigned_drill_may_ask_reserved_questions_until_it_closes(learner, time_machine):
    reserved = [banks.question(ref, pool="reserved") for ref in ("q1", "q2")]
    blueprint = banks.published(questions=reserved)
    drill = creation.begin(
        learner,
        blueprint,
        draws.Form(list(question_cache.stock_of(blueprint).entries.values())),
        mode=Attempt.Mode.ASSIGNMENT,
        instant=True,
        closes=timezone.now() + timedelta(hours=1),
    )
    session = Practice(learner, drill.pk)
    assert "Closes" in session.resume().text
    assert SECRET in session.answer(1, correctly=True).text

    time_machine.move_to(timezone.now() + timedelta(hours=2))

    late = session.answer(2, correctly=True).text
    assert "was not graded" in late
    assert "This session closed on" in late


def test_the_pages_serve_neither_someone_elses_session_nor_a_mock(learner, blueprint):
    session, mock = Practice.start(learner), Sitting.start(learner)
    stranger, as_practice = client_of(person("stranger")), Practice(learner, mock.id)

    assert stranger.get(session.url(1)).status_code == 404
    assert stranger.post(reverse("practice_finish", args=[session.id])).status_code == 404
    assert as_practice.answer(1, correctly=True).status_code == 404
    assert as_practice.summary().status_code == as_practice.finish().status_code == 404
    assert session.open(99).status_code == 404
