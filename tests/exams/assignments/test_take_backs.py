"""A release that came too early, and one that would spoil another cohort's assignment."""

from datetime import timedelta

import pytest
from django.utils import timezone

from courseiva.accounts import users
from courseiva.background.sweep import run_sweep
from exams.assignments import extensions, lifecycle, releases
from exams.cohorts import administration, memberships
from tests.exams.assignments.test_lifecycle import send
from tests.exams.assignments.test_releases import BY_HAND, ON_CLOSING, handed_in, visible
from tests.support.cohorts import assigned, cohort_of, member_of, reserve, said, started, url
from tests.support.sitting import Sitting, person
from tests.support.studying import words_on

pytestmark = [pytest.mark.both_databases, pytest.mark.usefixtures("wait")]


def in_minutes(count, cohort):
    return f"{(timezone.now() + timedelta(minutes=count)).astimezone(cohort.zone):%Y-%m-%dT%H:%M}"


def change(teacher, assignment, **changes):
    return send(teacher, url("assignment_change", assignment.cohort, assignment), **changes)


@pytest.fixture
def close(wait):
    def pass_the_closing_time():
        wait(60)
        run_sweep()

    return pass_the_closing_time


def test_a_closing_time_in_the_past_is_refused_but_this_minute_is_not(cohort, teacher, wait):
    past = {"opens": "2020-01-01T09:00", "closes": "2020-01-01T10:00"}
    mock = assigned(cohort, closes_in=60, **ON_CLOSING)
    wait(10)

    assert "That time has passed" in send(teacher, url("assignment_new", cohort), **past).text
    assert "That time has passed" in change(teacher, mock, closes=in_minutes(-2, cohort)).text
    assert change(teacher, mock, closes=in_minutes(0, cohort)).status_code == 302
    wait(10)
    assert change(teacher, mock, title="Renamed after closing").status_code == 302


@pytest.mark.parametrize("for_whom", ["everyone", "one learner"])
def test_a_mock_that_closed_before_anyone_started_withholds_again_when_reopened(
    cohort, member, teacher, close, for_whom
):
    mock, other = assigned(cohort, closes_in=60, **ON_CLOSING), member_of(cohort, "other")
    close()

    later = {"action": "reopen", "closes": in_minutes(60, cohort)}
    if for_whom == "everyone":
        reply = change(teacher, mock, **later)
    else:
        reply = teacher.post(url("assignment_extend", cohort, mock, other), later)
        teacher.post(url("assignment_extend", cohort, mock, member), later)
    sitting = handed_in(mock, member)

    assert "was undone" in said(reply)
    assert visible(sitting) == (None, False, 0)
    close()
    assert visible(sitting) == (4, True, 5)


def test_explanations_that_nobody_opened_are_taken_back(cohort, member, teacher, close):
    mock = assigned(cohort, closes_in=60, **ON_CLOSING)
    sitting = handed_in(mock, member)
    close()

    change(teacher, mock, closes=in_minutes(60, cohort))

    assert visible(sitting) == (4, False, 0)
    assert member.learner.notices.filter(text__contains="released too early").exists()


@pytest.mark.parametrize("how", ["in the result", "in their own mock", "account deleted"])
def test_a_release_that_may_have_been_seen_stays_and_the_instructor_is_told(
    cohort, member, instructor, teacher, close, how
):
    mock = assigned(cohort, length=15, closes_in=60, **ON_CLOSING)
    sitting = handed_in(mock, member)
    close()
    if how == "in the result":
        sitting.read()
    elif how == "in their own mock":
        Sitting.start(member.learner).submit()
    else:
        users.delete(member.learner, by=member.learner)

    assert "may have been seen" in words_on(url("assignment_change", cohort, mock), instructor)
    change(teacher, mock, closes=in_minutes(60, cohort))
    refused = teacher.post(mock.get_absolute_url(), {"take_back": "yes"})

    mock.refresh_from_db()
    assert mock.keys_released
    assert "cannot be undone" in said(refused)


def test_a_release_by_mistake_is_taken_back_from_those_at_work(cohort, member, instructor, teacher):
    mock = assigned(cohort, **BY_HAND)
    sitting = started(mock, member).answer_all(right=4)
    releases.release(mock, keys=True, by=instructor)

    assert "Undo the release" in teacher.get(mock.get_absolute_url()).text
    teacher.post(mock.get_absolute_url(), {"take_back": "yes"})
    sitting.submit()

    assert visible(sitting) == (None, False, 0)


def test_another_try_for_one_leaves_the_others_a_release_by_hand(cohort, member, instructor):
    mock = assigned(cohort, **BY_HAND)
    sitting = handed_in(mock, member)
    releases.release(mock, keys=True, by=instructor)

    extensions.reopen(mock, member, another_try=True, by=instructor)

    assert visible(sitting) == (4, True, 5)


def test_a_rule_changed_to_at_once_and_back_withholds_again(cohort, member, instructor):
    mock = assigned(cohort, **BY_HAND)

    for rules in (dict.fromkeys(BY_HAND, "at_once"), BY_HAND):
        lifecycle.change(mock, rules, by=instructor)

    assert visible(handed_in(mock, member)) == (None, False, 0)


def test_leaving_with_more_time_does_not_bring_the_release_forward(
    cohort, member, instructor, close
):
    mock, slower = assigned(cohort, closes_in=60, **ON_CLOSING), member_of(cohort, "slower")
    sitting = handed_in(mock, member)
    extensions.add_minutes(mock, slower, 60, by=instructor)
    started(mock, slower)
    memberships.remove(slower, by=slower.learner)

    close()

    assert visible(sitting) == (None, False, 0)


def test_deleting_a_cohort_keeps_back_keys_that_another_is_using(cohort, member, instructor, close):
    reserved = reserve(cohort.exam, 10)
    shared = handed_in(assigned(cohort, questions=reserved[:5], **BY_HAND), member)
    own = handed_in(assigned(cohort, questions=reserved[5:], **BY_HAND), member_of(cohort, "other"))
    rival = cohort_of(person("rival", "instructor"), cohort.blueprint)
    assigned(rival, questions=reserved[4:5], closes_in=60, **ON_CLOSING)

    administration.delete(cohort, by=instructor)
    run_sweep()

    assert own.attempt.shows_keys
    assert shared.read()["score"]["points"] == 4
    assert "credit" not in shared.read()["items"][0]
    assert "no other cohort is using" in member.learner.notices.first().text
    close()
    assert "credit" in shared.read()["items"][0]
    assert member.learner.notices.first().text == "Mock 1: you can now see the explanations."
    assert shared.client.get("/api/v1/readiness/NET-100").json()["evidence"] == 5
