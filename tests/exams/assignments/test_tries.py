import re
from datetime import timedelta
from decimal import Decimal

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from courseiva.background.sweep import run_sweep
from courseiva.errors import InputError
from exams.assignments import extensions
from exams.cohorts import rosters
from exams.models import Attempt
from questions.authoring import publishing
from tests.support.cohorts import assigned, member_of, reserve, said, started, url
from tests.support.practising import Practice
from tests.support.sitting import client_of

pytestmark = [pytest.mark.both_databases, pytest.mark.usefixtures("wait")]


def minutes_left(sitting):
    return sitting.client.get(f"{sitting.url}/clock").json()["seconds_left"] / 60


def test_it_can_be_started_only_while_it_is_open(cohort, member, wait):
    assignment = assigned(cohort, opens=timezone.now() + timedelta(minutes=5), closes_in=10)
    browser = client_of(member.learner)

    assert "not opened yet" in said(browser.post(assignment.start_url))
    wait(10)
    assert "has closed" in said(browser.post(assignment.start_url))
    assert "Missed" in browser.get("/cohorts/").text
    assert not Attempt.objects.exists()


def test_a_double_click_uses_one_try_and_the_tries_run_out(cohort, member):
    assignment = assigned(cohort, tries=2)

    for _ in range(2):
        sitting = started(assignment, member)
        assert sitting.client.post(assignment.start_url).url == sitting.attempt.get_absolute_url()
        sitting.submit()

    assert "used all your attempts" in said(sitting.client.post(assignment.start_url))
    assert Attempt.objects.count() == 2


def test_a_late_starter_is_told_how_long_they_really_have(cohort, member, wait):
    assignment = assigned(cohort, closes_in=60)
    browser = client_of(member.learner)
    assert "To get the full time" in browser.get(assignment.start_url).text

    wait(48)

    assert "<strong>12 minutes</strong> instead of 30" in browser.get(assignment.start_url).text
    assert minutes_left(started(assignment, member)) == 12


def test_a_tight_window_does_not_take_extra_time_away(cohort):
    member = member_of(cohort, time_multiplier=Decimal("1.5"))

    assert minutes_left(started(assigned(cohort, closes_in=30), member)) == 45


def test_added_minutes_move_one_clock_past_closing_and_only_once(cohort, member, teacher, wait):
    assignment = assigned(cohort, closes_in=30)
    helped, other = (started(assignment, each) for each in (member, member_of(cohort, "other")))
    page = url("assignment_extend", cohort, assignment, member)
    wait(25)

    for _ in range(2):
        teacher.post(page, {"action": "add", "minutes": 10, "had": 0})

    assert (minutes_left(helped), minutes_left(other)) == (15, 5)
    wait(12)
    run_sweep()
    helped.answer(1, correctly=True)
    assert other.attempt.timed_out
    assert "Mock 1: gave 10 more minutes" in teacher.get(url("cohort_log", cohort)).text


def test_minutes_added_beforehand_count_from_the_start(cohort, member, instructor):
    assignment = assigned(cohort, closes_in=30)

    extensions.add_minutes(assignment, member, 10, by=instructor)

    assert minutes_left(started(assignment, member)) == 40


def test_minutes_come_too_late_for_a_graded_try_but_another_can_be_allowed(
    cohort, member, instructor, wait
):
    assignment = assigned(cohort, closes_in=30)
    first = started(assignment, member)
    wait(31)

    with pytest.raises(InputError, match="already finished"):
        extensions.add_minutes(assignment, member, 10, by=instructor)
    with pytest.raises(InputError, match="still be closed"):
        extensions.reopen(assignment, member, another_try=True, by=instructor)
    tomorrow = timezone.now() + timedelta(days=1)
    extensions.reopen(assignment, member, another_try=True, closes=tomorrow, by=instructor)

    assert minutes_left(started(assignment, member)) == 30
    assert first.attempt.timed_out


def test_the_live_view_says_who_is_where_and_leaves_staff_out(cohort, instructor, teacher):
    assignment = assigned(cohort)
    rosters.add(cohort, [("absent@example.com", "")], by=instructor)
    member_of(cohort, "staff", role="author")
    started(assignment, member_of(cohort, "busy")).answer(1, correctly=True)
    started(assignment, member_of(cohort, "done")).answer_all(right=4).submit()

    live = teacher.get(url("assignment_live", cohort, assignment))

    assert [(row.member.email.split("@")[0], row.state) for row, _ in live.context["rows"]] == [
        ("absent", "not_started"),
        ("busy", "working"),
        ("done", "finished"),
    ]
    assert "1 of 5 answered · 30 min left" in " ".join(live.text.split())
    assert "80%" in live.text


def test_the_live_view_and_the_lists_cost_no_more_queries_for_more_learners(cohort, teacher):
    assignment = assigned(cohort)
    pages = [url("assignment_live", cohort, assignment), url("cohort_learners", cohort)]
    pages += [url("cohort_assignments", cohort), url("assignment_new", cohort)]

    def queries_with(names):
        for name in names:
            started(assignment, member_of(cohort, name))
        with CaptureQueriesContext(connection) as queries:
            assert {teacher.get(page).status_code for page in pages} == {200}
        return len(queries)

    assert queries_with("a") == queries_with("bcde")


def test_an_untimed_drill_explains_each_answer_and_counts_what_is_left_out(cohort, member):
    assignment = assigned(cohort, kind="drill", minutes=None)
    drill = Practice(member.learner, started(assignment, member).id)
    drill.resume()

    assert "Common trap" in drill.answer(1, correctly=True).text
    drill.finish()

    assert (drill.attempt.points, drill.attempt.max_points) == (1, 5)


def test_a_drill_whose_explanations_are_kept_back_is_sat_as_an_exam(cohort, member):
    assignment = assigned(cohort, kind="drill", minutes=None, release_keys="by_hand")

    assert not started(assignment, member).attempt.instant


def test_both_sides_are_told_when_its_questions_have_been_retired(cohort, member, teacher):
    drill = assigned(cohort, questions=reserve(cohort.exam, 2))
    assert "A learner who starts now" not in teacher.get(drill.get_absolute_url()).text

    publishing.retire(drill.questions.all())

    assert "gets 0 questions instead of 2" in teacher.get(drill.get_absolute_url()).text
    page = client_of(member.learner).get(drill.start_url).text
    assert "no questions available for you now" in page
    assert "Start" not in [text.strip() for text in re.split("[<>]", page)]
