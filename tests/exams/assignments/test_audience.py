"""Who gets an assignment, and what each of them is told."""

from datetime import UTC, datetime, timedelta
from decimal import Decimal

import pytest
from django.utils import timezone

from courseiva.errors import InputError
from exams.assignments import extensions
from exams.assignments.links import drill_url
from exams.cohorts import extra_time, memberships, rosters
from exams.models import Assignment, Member
from tests.exams.assignments.test_lifecycle import send
from tests.support.cohorts import assigned, member_of, reserve, started, url
from tests.support.sitting import client_of, person
from tests.support.studying import words_on

pytestmark = [pytest.mark.both_databases, pytest.mark.usefixtures("wait")]


def test_a_mock_for_the_roster_leaves_out_late_arrivals_until_they_are_included(
    cohort, member, instructor, teacher, wait
):
    reserve(cohort.exam, 10)
    [invited] = rosters.add(cohort, [("invited@example.com", "")], by=instructor)
    send(teacher, url("assignment_new", cohort), audience="roster")
    mock = Assignment.objects.get()
    wait(1)
    late = member_of(cohort, "late")
    memberships.remove(member, by=member.learner)

    for each in (
        memberships.join(cohort, person("invited"), invited),
        memberships.join(cohort, member.learner),
    ):
        assert client_of(each.learner).post(mock.start_url).url.startswith("/attempts/")
    assert client_of(late.learner).post(mock.start_url).status_code == 404
    with pytest.raises(InputError, match="not assigned to you"):
        started(mock, late)
    assert "1 learner was added too late" in words_on(mock.get_absolute_url(), instructor)
    assert teacher.get(url("cohort_assignments", cohort)).context["rows"] == [(mock, 2)]

    teacher.post(mock.get_absolute_url(), {"include": late.pk})

    assert "New in Spring: Mock exam 1" in late.learner.notices.get().text
    assert started(mock, late)
    assert teacher.get(url("cohort_assignments", cohort)).context["rows"] == [(mock, 3)]


def test_limiting_it_later_keeps_those_who_started_and_not_those_removed(
    cohort, member, instructor, teacher, wait
):
    mock = assigned(cohort)
    wait(1)
    busy, _idle = member_of(cohort, "busy"), member_of(cohort, "idle")
    started(mock, busy)
    memberships.remove(member, by=instructor)
    memberships.join(cohort, member.learner)

    send(teacher, url("assignment_change", cohort, mock), roster_only=True)

    assert list(Assignment.objects.get().audience()) == [busy]


def test_a_second_drill_within_seconds_is_assigned(cohort, teacher):
    first, second = cohort.exam.questions.values_list("pk", flat=True)[:2]
    address = drill_url(cohort, topic="Routing")
    shown = teacher.get(address)

    for changes in ({}, {}, {"length": 3}):  # a double click, then Back and an edit
        send(teacher, address, shown, **changes)
    send(teacher, address)
    for question in (first, second):
        send(teacher, drill_url(cohort, questions=[question], title="Second look"))

    assert list(Assignment.objects.order_by("pk").values_list("length", flat=True)) == [
        *(6, 3, 6, 1, 1)
    ]


def test_a_drill_goes_to_5000_selected_learners_through_short_addresses(cohort, teacher):
    rows = Member.objects.bulk_create(
        Member(cohort=cohort, email=f"{number}@example.com") for number in range(5001)
    )
    selected = [member.pk for member in rows[1:]]

    reply = teacher.post(url("cohort_learners", cohort), {"action": "assign", "members": selected})
    teacher.post(url("cohort_learners", cohort), {"action": "assign", "members": rows[0].pk})
    send(teacher, reply.url)

    assert len(reply.url) < 100
    assert set(Assignment.objects.get().audience().values_list("pk", flat=True)) == set(selected)


def test_an_expired_selection_does_not_become_everyone(cohort, member, teacher):
    address = drill_url(cohort) + "&selection=gone"

    assert "Select the learners again" in teacher.get(address).text
    assert "members" in send(teacher, address).context["form"].errors


def test_each_notice_gives_its_readers_own_closing_time(cohort, member, instructor, teacher):
    slower = member_of(cohort, "slower", time_multiplier=Decimal(2))

    mock = assigned(cohort, closes=datetime(2131, 6, 1, 10, tzinfo=UTC))
    extensions.add_minutes(mock, slower, 5, by=instructor)
    send(teacher, url("assignment_change", cohort, mock), closes="2131-06-01T14:00")

    def closings(each):
        notices = each.learner.notices.filter(text__contains="closes").order_by("pk")
        return [notice.text.split()[-2] for notice in notices]

    assert (closings(member), closings(slower)) == (["12:00", "14:00"], ["12:30", "14:35"])


def test_extra_time_given_after_a_start_is_not_shown_as_on_the_clock(
    cohort, member, instructor, wait
):
    mock, waiting = assigned(cohort, tries=2), member_of(cohort, "waiting")
    sitting = started(mock, member)
    for each in (member, waiting):
        extra_time.give(each, Decimal(2), by=instructor)

    live = words_on(mock.get_absolute_url(), instructor)

    assert (
        "member@example.com limit of 30 minutes · 2× time from the next attempt In progress" in live
    )
    assert "waiting@example.com 2× time Not started" in live
    assert "extra time is included" not in words_on(mock.start_url, member.learner)
    sitting.submit()
    wait(1)  # or the two attempts could start at the same instant, in no certain order
    started(mock, member)
    assert "member@example.com 2× time In progress" in words_on(mock.get_absolute_url(), instructor)


def test_a_reopened_mock_is_back_in_my_study(cohort, member, instructor):
    mock = assigned(cohort)
    started(mock, member).submit()
    browser = client_of(member.learner)
    assert browser.get(url("home")).context["assignments"] == []

    extensions.reopen(mock, member, another_try=True, by=instructor)

    assert [each.assignment for each in browser.get(url("home")).context["assignments"]] == [mock]
    assert "Try again" in words_on("/cohorts/", member.learner)


def test_a_refused_form_comes_back_as_it_was_typed(cohort, member, instructor, teacher, wait):
    mock = assigned(cohort, closes=timezone.now() + timedelta(minutes=30))
    page = url("assignment_extend", cohort, mock, member)
    started(mock, member)

    extensions.add_minutes(mock, member, 1, by=instructor)
    minutes = teacher.post(page, {"action": "add", "minutes": 25, "had": 0})
    change = send(
        teacher, url("assignment_change", cohort, mock), title="Typed", release_keys="by_hand"
    )
    colleague = teacher.post(url("cohort_settings", cohort), {"action": "add", "email": "x@y.org"})
    wait(40)
    reopen = teacher.post(page, {"action": "reopen", "another_try": "on"})

    assert "just been given more time" in minutes.text
    assert 'value="25"' in minutes.text
    assert 'name="had" value="1"' in minutes.text
    assert 'value="Typed"' in change.text
    assert 'value="x@y.org"' in colleague.text
    assert "still be closed" in reopen.text
    assert reopen.context["reopening"]["another_try"].value() is True
