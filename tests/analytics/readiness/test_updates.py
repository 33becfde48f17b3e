import pytest

from analytics.models import Readiness
from analytics.readiness import updates
from courseiva.background import jobs
from courseiva.background.sweep import run_sweep
from exams.models import PendingWork
from tests.support import banks
from tests.support.sitting import client_of
from tests.support.studying import questions_of, readiness, sit, words_on


@pytest.fixture
def blueprint(db):
    return banks.published(60)


def test_someone_who_has_improved_is_not_held_back(learner):
    blueprint = banks.published(160)
    questions = questions_of(blueprint)
    sit(learner, blueprint, questions[:100], share=0.5, days_ago=30)
    sit(learner, blueprint, questions[100:], share=0.85)

    assert run_sweep() == []

    now = client_of(learner).get("/api/v1/readiness/NET-100").json()
    assert (now["evidence"], now["updating"]) == (160, False)
    assert 76 <= now["expected"] <= 85


def test_perfect_retakes_move_nothing_and_the_page_says_why(learner, blueprint):
    known = questions_of(blueprint)[:40]
    sit(learner, blueprint, known, share=0.5, days_ago=9)
    before = readiness(learner, blueprint)

    for days_ago in (6, 3, 0):
        assert sit(learner, blueprint, known, days_ago=days_ago).percent == 100

    after = readiness(learner, blueprint)
    assert after.computed > before.computed
    assert (after.expected, after.evidence) == (before.expected, 40)
    words = words_on("/exams/net-100/readiness/", learner)
    assert "120 of 120 repeated questions correctly. Repeated questions do not change" in words
    assert "you may remember their answers" in words


def test_a_task_delivered_twice_does_its_work_once(learner, blueprint):
    sit(learner, blueprint, questions_of(blueprint)[:30])
    jobs.run("recompute", learner.pk, blueprint.exam_id)
    first = Readiness.objects.values().get()

    jobs.run("recompute", learner.pk, blueprint.exam_id)

    assert Readiness.objects.values().get() == first
    assert first["evidence"] == 30


@pytest.mark.parametrize("is_overtaken", [False, True])
def test_answers_that_arrive_during_a_recompute_are_not_lost(
    learner, blueprint, monkeypatch, is_overtaken
):
    sit(learner, blueprint, questions_of(blueprint)[:30])

    def slowly(*arguments):
        monkeypatch.undo()
        sit(learner, blueprint, questions_of(blueprint)[30:40])
        if is_overtaken:
            updates.recompute(learner.pk, blueprint.exam_id)
        return updates.assess_learner(*arguments)

    monkeypatch.setattr(updates, "assess_learner", slowly)
    updates.recompute(learner.pk, blueprint.exam_id)

    assert PendingWork.objects.exists() != is_overtaken
    assert readiness(learner, blueprint).evidence == 40
