"""Leaving a cohort, or deleting the account, neither loses nor gains a learner anything."""

from datetime import timedelta

import pytest
from django.core import serializers

from courseiva.accounts import personal_data, users
from courseiva.errors import InputError
from exams.assignments import extensions, progress
from exams.cohorts import held_questions, memberships
from exams.models import Departure, KeptTerms
from questions import visibility
from tests.support.cohorts import assigned, cohort_of, member_of, started, url
from tests.support.sitting import Sitting, client_of
from tests.support.studying import words_on

pytestmark = pytest.mark.both_databases


def leave(member):
    client_of(member.learner).post(url("cohort", member.cohort))


def delete_account(member):
    users.delete(member.learner, by=member.learner)


def test_rejoining_brings_back_drills_and_extra_time_but_no_try(cohort, member, instructor):
    drill, mock = assigned(cohort, members=[member]), assigned(cohort)
    extensions.add_minutes(drill, member, 10, by=instructor)
    started(mock, member).submit()

    leave(member)
    held = personal_data.collect(member.learner)["cohorts"]
    back = memberships.join(cohort, member.learner)

    assert (held["left"][0]["cohort__name"], held["extensions"][0]["minutes"]) == ("Spring", 10)
    attempt = started(drill, back).attempt
    assert attempt.deadline - attempt.started == timedelta(minutes=40)
    with pytest.raises(InputError, match="used all your attempts"):
        started(mock, back)
    live = words_on(mock.get_absolute_url(), instructor)
    assert "Left, and joined again after it opened" in live
    assert "Left the cohort" not in live


def test_held_back_questions_stay_out_of_reach_after_leaving(cohort, member, instructor):
    held_questions.hold_some(cohort, 5, by=instructor)
    leave(member)
    held_questions.hold_some(cohort, 5, by=instructor)
    held = held_questions.held_by(cohort)

    for _ in range(2):
        mock = Sitting.start(member.learner)
        assert not held & {item.question_id for item in mock.attempt.items.all()}
        mock.submit()
    assert visibility.withheld_from(member.learner, cohort.exam_id) == held
    assert len(held) == 10


@pytest.mark.parametrize("leaves_first", [False, True])
def test_a_new_account_with_the_same_address_gets_no_new_try(
    cohort, member, instructor, leaves_first
):
    mock = assigned(cohort)
    started(mock, member).submit()
    if leaves_first:
        leave(member)

    for _ in range(2):
        delete_account(member)
        member = member_of(cohort, "member")
        with pytest.raises(InputError, match="used all your attempts"):
            started(mock, member)

    assert "earlier account still count" in words_on(mock.start_url, member.learner)
    assert "Finished (1 attempt with a deleted account)" in words_on(
        mock.get_absolute_url(), instructor
    )
    extensions.reopen(mock, member, another_try=True, by=instructor)
    assert progress.of_one(mock, member).tries_left == 1


def test_another_try_can_be_given_to_one_who_used_extra_tries_before(cohort, member, instructor):
    mock = assigned(cohort)
    extensions.reopen(mock, member, another_try=True, by=instructor)
    for _ in range(2):
        started(mock, member).submit()
    delete_account(member)
    back = member_of(cohort, "member")

    extensions.reopen(mock, back, another_try=True, by=instructor)

    assert progress.of_one(mock, back).tries_left == 1


def test_a_used_try_is_kept_without_personal_data(cohort, instructor):
    other = cohort_of(instructor, cohort.blueprint)
    member = member_of(cohort, "private.person")
    cohort.members.update(name="Private Person")
    mock = assigned(cohort)
    extensions.add_minutes(mock, member, 17, by=instructor)
    started(mock, member).submit()
    started(assigned(other), memberships.join(other, member.learner)).submit()

    delete_account(member)
    delete_account(member_of(cohort, "never.started"))

    here, there = Departure.objects.order_by("cohort")
    assert "private" not in serializers.serialize("json", [here, there]).lower()
    assert here.learner is None
    assert here.fingerprints != there.fingerprints
    assert list(KeptTerms.objects.values_list("minutes", "tries_used")) == [(0, 1), (0, 1)]
    assert progress.of_one(mock, member_of(cohort, "stranger")).tries_left == 1


def test_the_live_view_shows_throwaway_accounts_leavers_and_late_joins(cohort, member, instructor):
    leave(member_of(cohort, "long.gone"))
    idle = member_of(cohort, "idle")
    mock = assigned(cohort)
    for number in range(3):
        throwaway = member_of(cohort, f"throwaway{number}")
        started(mock, throwaway).submit()
        delete_account(throwaway)
    started(mock, member).answer_all(right=4).submit()
    leave(member)
    leave(idle)
    member_of(cohort, "late")

    live = words_on(mock.get_absolute_url(), instructor)

    assert "5 learners have left the cohort." in live
    assert (live.count("Deleted account"), live.count("Used 1 attempt")) == (3, 4)
    assert "late@example.com Joined after it opened" in live
    assert "idle@example.com" in live
    assert not any(text in live for text in ("throwaway", "long.gone", "80%"))
