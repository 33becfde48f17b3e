from decimal import Decimal

import pytest

from courseiva.background.sweep import run_sweep
from courseiva.errors import InputError
from exams.assignments import lifecycle, releases
from tests.support.banks import SECRET
from tests.support.cohorts import assigned, member_of, reserve, started, url
from tests.support.sitting import client_of

pytestmark = [pytest.mark.both_databases, pytest.mark.usefixtures("wait")]

BY_HAND = {"release_scores": "by_hand", "release_keys": "by_hand"}
ON_CLOSING = {"release_scores": "on_closing", "release_keys": "on_closing"}


def visible(sitting):
    """The score, whether any key shows, and how many answers have reached mastery."""
    run_sweep()
    attempt = sitting.read()
    page = sitting.client.get(f"/attempts/{sitting.id}/explanations/", follow=True).text
    assert (SECRET in page) == (SECRET in str(attempt)) == ("credit" in attempt["items"][0])
    assert ("Result: 80%" in sitting.client.get("/cohorts/").text) == ("score" in attempt)
    evidence = sitting.client.get("/api/v1/readiness/NET-100").json()["evidence"]
    return attempt.get("score", {}).get("points"), SECRET in page, evidence


def handed_in(assignment, member):
    sitting = started(assignment, member).answer_all(right=4)
    sitting.submit()
    return sitting


def test_scores_and_explanations_are_released_one_after_the_other(cohort, member, teacher):
    assignment = assigned(cohort, **BY_HAND)
    sitting, page = handed_in(assignment, member), url("assignment", cohort, assignment)
    assert visible(sitting) == (None, False, 0)
    assert "80%" not in sitting.client.get(assignment.start_url).text

    teacher.post(page, {"release": "scores"})
    assert visible(sitting) == (4, False, 0)

    for _ in range(2):
        teacher.post(page, {"release": "keys"})
    assert visible(sitting) == (4, True, 5)
    assert [notice.text for notice in member.learner.notices.all()[:2]] == [
        "Mock 1: you can now see the explanations.",
        "Mock 1: you can now see your score.",
    ]
    assert teacher.get(url("cohort_log", cohort)).text.count("released the") == 2


def test_the_sweep_releases_on_closing(cohort, member, wait):
    sitting = handed_in(assigned(cohort, closes_in=60, **ON_CLOSING), member)

    wait(59)
    assert visible(sitting) == (None, False, 0)
    wait(1)
    assert visible(sitting) == (4, True, 5)


def test_scores_on_closing_leave_the_explanations_to_the_instructor(cohort, member, wait):
    assignment = assigned(cohort, closes_in=60, release_scores="on_closing", release_keys="by_hand")
    sitting = handed_in(assignment, member)

    wait(60)

    assert visible(sitting) == (4, False, 0)


def test_it_waits_for_whoever_has_more_time(cohort, member, wait):
    assignment = assigned(cohort, closes_in=60, **ON_CLOSING)
    sitting = handed_in(assignment, member)
    slower = member_of(cohort, "slower", time_multiplier=Decimal(2))

    wait(70)
    assert visible(sitting) == (None, False, 0)
    last = started(assignment, slower)
    assert visible(sitting) == (None, False, 0)
    last.submit()
    assert visible(sitting) == (4, True, 5)


def test_releasing_while_others_can_answer_asks_first(cohort, member, teacher):
    assignment = assigned(cohort, **BY_HAND)
    sitting, page = started(assignment, member), url("assignment", cohort, assignment)

    assert "1 learner can still answer" in teacher.post(page, {"release": "keys"}).text
    assert sitting.attempt.keys_withheld
    teacher.post(page, {"release": "keys", "confirmed": "yes"})

    assert SECRET not in str(sitting.read())
    assert SECRET in str(sitting.submit())
    assert SECRET in str(started(assignment, member_of(cohort, "later")).submit())


def test_changing_the_rule_to_at_once_releases_what_was_held(cohort, member, instructor):
    assignment = assigned(cohort, **BY_HAND)
    sitting = handed_in(assignment, member)

    lifecycle.change(assignment, dict.fromkeys(BY_HAND, "at_once"), by=instructor)

    assert visible(sitting) == (4, True, 5)


def test_a_drill_cannot_be_used_to_test_answers_of_an_unreleased_mock(cohort, member, instructor):
    reserved = reserve(cohort.exam, 6)
    mock = assigned(cohort, questions=reserved[:5], tries=2, **BY_HAND)
    drill = assigned(cohort, questions=reserved[3:], tries=2)
    handed_in(mock, member)

    shortened = started(drill, member).submit()

    assert len(shortened["items"]) == 1
    assert "2 of the 3 questions are left out" in shortened["notes"][0]
    assert len(started(mock, member).submit()["items"]) == 5
    releases.release(mock, keys=True, by=instructor)
    assert len(started(drill, member).read()["items"]) == 3


@pytest.mark.parametrize("rules", [{}, BY_HAND], ids=["at once", "by hand"])
def test_one_score_cannot_be_used_to_try_answers_for_another_open_assignment(cohort, member, rules):
    reserved = reserve(cohort.exam, 8)
    first = started(assigned(cohort, questions=reserved[:3]), member)
    sharing = assigned(cohort, questions=reserved[2:5], **rules)

    with pytest.raises(InputError, match="Finish “Mock 1” first"):
        started(sharing, member)
    assert len(started(assigned(cohort, questions=reserved[5:]), member).read()["items"]) == 3
    first.submit()
    assert len(started(sharing, member).read()["items"]) == 3


@pytest.mark.parametrize(
    ("scores", "keys", "told"),
    [
        ("at_once", "at_once", "your score and the explanations as soon as you finish."),
        ("on_closing", "on_closing", "your score and the explanations after the assignment closes"),
        ("by_hand", "by_hand", "your score and the explanations when your instructor releases"),
        ("at_once", "by_hand", "as soon as you finish. You see the explanations when your"),
    ],
)
def test_a_learner_is_told_beforehand_when_results_come(cohort, member, scores, keys, told):
    mock = assigned(cohort, closes_in=60, release_scores=scores, release_keys=keys)

    assert told in client_of(member.learner).get(mock.start_url).text
