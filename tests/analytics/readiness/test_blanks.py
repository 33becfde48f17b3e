"""Leaving questions blank does not make a learner ready."""

from datetime import timedelta

import pytest

from analytics.cohorts.rule import Rule
from analytics.cohorts.standings import standings_of
from exams.attempts import creation
from exams.cohorts import administration, memberships
from tests.support import banks
from tests.support.sitting import client_of
from tests.support.studying import hand_in, questions_of, readiness, sit, words_on

URL = "/exams/net-100/readiness/"


@pytest.fixture
def take_mock(learner, blueprint, time_machine):
    def take(*, answers, minutes):
        attempt, _ = creation.start_exam(learner, blueprint)
        time_machine.shift(timedelta(minutes=minutes))
        return hand_in(attempt, answers=answers)

    return take


@pytest.fixture
def blueprint(db, time_machine):
    time_machine.move_to("2030-01-01 09:00Z")
    return banks.published(180, length=60, minutes=60)


def test_32_known_and_28_blank_predicts_the_score_of_that_mock(learner, blueprint, take_mock):
    mock = take_mock(answers=32, minutes=20)

    now = readiness(learner, blueprint)

    assert (now.state, now.evidence) == ("not_ready", 60)
    assert now.expected == pytest.approx(mock.percent, abs=5)
    assert "You skipped 28 questions." in words_on(mock.get_absolute_url(), learner)
    assert "28 Missed" in words_on("/exams/net-100/practice/", learner)


def test_running_out_of_time_keeps_ready_away_until_a_mock_is_passed(learner, blueprint, take_mock):
    mock = take_mock(answers=32, minutes=61)

    held = readiness(learner, blueprint)

    assert (held.state, held.evidence, held.left_blank) == ("borderline", 32, 28)
    assert held.expected > 80
    assert "You left 28 questions unanswered in your last mock exam" in words_on(URL, learner)
    assert "28 unanswered questions lower this score" in words_on(mock.get_absolute_url(), learner)

    repeats = list(mock.items.values_list("question", flat=True))
    sit(learner, blueprint, repeats, mode=mock.Mode.MOCK)
    take_mock(answers=0, minutes=1)
    assert readiness(learner, blueprint).state == "borderline"  # repeats, then an abandoned one

    take_mock(answers=55, minutes=61)
    assert readiness(learner, blueprint).state == "ready"


def test_an_abandoned_mock_changes_nothing(learner, blueprint, take_mock):
    sit(learner, blueprint, questions_of(blueprint)[:40], share=0.9)
    before = readiness(learner, blueprint)

    mock = take_mock(answers=3, minutes=2)

    after = readiness(learner, blueprint)
    assert (after.state, after.expected) == ("ready", before.expected)
    assert "does not count toward" in client_of(learner).get(mock.get_absolute_url()).text


def test_a_mock_failed_with_blanks_earns_no_voucher(learner, instructor, blueprint, take_mock):
    cohort = administration.create(instructor, name="Evening", blueprint=blueprint)
    memberships.join(cohort, learner)
    take_mock(answers=32, minutes=61)
    readiness(learner, blueprint)

    [standing] = standings_of(cohort)

    assert standing.p_pass > 0.9
    assert "chance" in Rule(cohort).unmet(standing)
