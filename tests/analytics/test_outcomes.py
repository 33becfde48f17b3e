"""Real results, and the one basis of their predictions."""

from datetime import timedelta

import pytest

from analytics import outcomes
from analytics.models import RealResult
from analytics.readiness.updates import catch_up
from courseiva.background.sweep import run_sweep
from exams.assignments import releases, tries
from exams.regrading import proposals
from questions.models import Blueprint
from tests.support import banks
from tests.support.cohorts import assigned, cohort_of, member_of, url
from tests.support.sitting import client_of, person, wrong_response
from tests.support.studying import hand_in, questions_of, readiness, sit, words_on

RECORD = "/exams/net-100/real-result/"


@pytest.fixture
def blueprint(db, time_machine):
    time_machine.move_to("2027-03-10 12:00Z")
    return banks.published(60, length=20)


@pytest.mark.parametrize("stored", ["blueprint", "none, as in the first release"])
def test_a_key_correction_reaches_the_prediction_and_later_answers_do_not(
    blueprint, learner, author, stored
):
    day = learner.today - timedelta(days=2)
    quiz = sit(learner, blueprint, questions_of(blueprint)[:40], share=0.5, days_ago=3)
    sit(learner, blueprint, questions_of(blueprint)[40:])
    before = outcomes.record(learner, blueprint, sat=day, passed=True, by=learner)
    if stored != "blueprint":
        RealResult.objects.update(blueprint=None)

    for item in quiz.items.filter(credit=0)[:10]:
        proposal = proposals.propose([item.version], "new_key", wrong_response(item))
        proposals.record(proposal, reason="Our mistake.", by=author)
    assert run_sweep() == []

    after = RealResult.objects.get()
    assert (after.evidence, after.recorded) == (40, before.recorded)
    assert after.expected > before.expected + 15
    again = outcomes.record(learner, blueprint, sat=day, passed=True, by=learner)
    assert again.expected == after.expected


def test_a_result_recorded_before_a_release_gets_its_prediction_afterward(blueprint, instructor):
    cohort = cohort_of(instructor, blueprint)
    member = member_of(cohort)
    assignment = assigned(cohort, length=40, release_keys="by_hand")
    hand_in(tries.start(assignment, member), share=0.9)
    learner = member.learner
    result = outcomes.record(learner, blueprint, sat=learner.today, passed=True, by=instructor)
    assert result.state == "insufficient"

    releases.release(assignment, keys=True, by=instructor)
    catch_up()

    result.refresh_from_db()
    assert (result.state, result.expected) == ("ready", readiness(learner, blueprint).expected)
    basis = "the first answers given up to the day of the exam, as they are graded now"
    assert basis in words_on(url("cohort_results", cohort), instructor)
    assert basis in words_on("/exams/net-100/plan/", learner)


def test_a_result_can_be_recorded_once_every_blueprint_is_retired(blueprint, instructor):
    cohort = cohort_of(instructor, blueprint)
    member = member_of(cohort)
    sit(member.learner, blueprint, questions_of(blueprint), share=0.9, days_ago=5)
    Blueprint.objects.update(state="retired")
    client = client_of(member.learner)
    assert RECORD in client.get("/study/").text

    page = client.post(RECORD, {"sat": "2027-03-08", "passed": "no"}, follow=True)
    typed = {"member": member.pk, "sat": "2027-03-09", "passed": "pass"}
    client_of(instructor).post(url("cohort_results", cohort), typed)

    assert "Your result is recorded." in page.text
    assert "Prediction on that day: Ready" in page.text
    assert list(RealResult.objects.values_list("passed", "state")) == [
        (True, "ready"),
        (False, "ready"),
    ]
    assert client_of(person("stranger")).get(RECORD).status_code == 404
