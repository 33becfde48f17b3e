from datetime import UTC, datetime, timedelta

import pytest
import time_machine

from exams.assignments.links import drill_url
from exams.cohorts import held_questions
from exams.models import Assignment
from tests.support.banks import published, question
from tests.support.cohorts import assigned, cohort_of, member_of, reserve, said, started, url
from tests.support.sitting import Sitting, client_of

pytestmark = pytest.mark.both_databases


def send(browser, address, shown=None, **changes):
    """Presses the button of the form as it was shown, with some fields changed."""
    shown = shown or browser.get(address)
    values = {field.name: field.value() for field in shown.context["form"]}
    values |= {"heeded": shown.context.get("cautions", []), **changes}
    return browser.post(address, {name: v for name, v in values.items() if v is not None})


def asked(sitting):
    return set(sitting.attempt.items.values_list("question", flat=True))


@pytest.fixture
def new_mock(cohort):
    reserve(cohort.exam, 10)
    return url("assignment_new", cohort)


def test_a_mock_of_reserved_questions_is_the_same_for_all_and_the_next_has_others(
    cohort, member, teacher, new_mock
):
    other = member_of(cohort, "other")
    send(teacher, new_mock)
    send(teacher, new_mock)
    second, first = Assignment.objects.order_by("-pk")

    form = asked(started(first, member))

    assert form == asked(started(first, other))
    assert set(first.questions.values_list("pool", flat=True)) == {"reserved"}
    assert len(form | asked(started(second, member))) == 10
    assert "New in Spring: Mock exam 1. It closes on" in other.learner.notices.last().text


def test_a_double_click_on_assign_sets_one_assignment(teacher, new_mock):
    shown = teacher.get(new_mock)

    assert send(teacher, new_mock, shown).url == send(teacher, new_mock, shown).url


def test_the_instructor_is_warned_of_questions_already_seen(cohort, member, teacher, instructor):
    mock = Sitting.start(member.learner)
    mock.submit()
    held_questions.hold(cohort, asked(mock), by=instructor)
    address = url("assignment_new", cohort)

    warned = send(teacher, address)

    assert "1 learner has already seen some of these questions (5 of 5)" in warned.text
    assert not Assignment.objects.exists()
    send(teacher, address, warned)
    assert set(Assignment.objects.get().questions.values_list("pk", flat=True)) == asked(mock)


def test_and_of_questions_that_learners_can_meet_in_practice(cohort, teacher):
    chosen = drill_url(cohort, questions=[cohort.exam.questions.first().pk])

    assert (
        "can see these questions and their answers in practice"
        in send(teacher, url("assignment_new", cohort)).text
    )
    assert "can see first in practice" in send(teacher, chosen, release_keys="by_hand").text


def test_and_of_a_drill_that_would_spend_or_give_away_reserved_questions(cohort, teacher):
    first, second = reserve(cohort.exam, 2)
    assigned(cohort, questions=[first], release_keys="by_hand")

    page = teacher.get(drill_url(cohort, questions=[first, second])).text

    assert "that nobody has seen: 1 of 2." in page
    assert "shares questions with “Mock 1”" in page


def test_a_drill_on_a_topic_goes_to_those_concerned_only(cohort, member, teacher):
    other = member_of(cohort, "other")

    send(teacher, drill_url(cohort, topic="Routing", members=[member.pk]))

    drill = Assignment.objects.get()
    attempt = started(drill, member).attempt
    assert (drill.title, attempt.deadline) == ("Drill: Routing", None)
    assert [item.topic for item in attempt.items.all()] == ["Routing"] * 6
    assert client_of(other.learner).post(drill.start_url).status_code == 404
    assert "Drill: Routing" not in client_of(other.learner).get("/cohorts/").text


def test_a_drill_on_missed_questions_warns_beforehand_and_takes_one_click(cohort, member, teacher):
    mock = Sitting.start(member.learner)
    mock.submit()
    address = drill_url(cohort, questions=asked(mock), members=[member.pk], title="Again")

    assert "already seen" in teacher.get(address).text
    send(teacher, address)

    assert asked(started(Assignment.objects.get(), member)) == asked(mock)


def test_a_drill_on_a_misconception_spends_no_reserved_question(instructor, teacher):
    misled = [question(f"m{n}", misconception="Counting the broadcast") for n in range(3)]
    cohort = cohort_of(instructor, published(questions=[*misled, question("other")]))
    reserve(cohort.exam, 1)

    send(teacher, drill_url(cohort, misconception="Counting the broadcast"))

    assert sorted(each.ref for each in Assignment.objects.get().questions.all()) == ["m1", "m2"]


def test_questions_and_learners_from_elsewhere_cannot_be_slipped_in(cohort, instructor, teacher):
    elsewhere = cohort_of(instructor, published(2, code="OTHER"))
    foreign, stranger = elsewhere.exam.questions.first().pk, member_of(elsewhere).pk
    address = drill_url(cohort, questions=[foreign], members=[stranger])

    reply = send(teacher, address, source="chosen", questions=[foreign])

    assert set(reply.context["form"].errors) == {"source", "questions", "members"}


def test_times_are_the_cohorts_across_a_change_of_clocks(cohort, teacher, new_mock):
    reader = member_of(cohort, time_zone="America/Los_Angeles").learner

    send(teacher, new_mock, opens="2031-03-29T08:00", closes="2031-03-30T08:00")

    assignment = Assignment.objects.get()
    assert assignment.opens == datetime(2031, 3, 29, 7, tzinfo=UTC)
    assert assignment.closes - assignment.opens == timedelta(hours=23)
    page = client_of(reader).get(assignment.start_url).text
    assert "Sun 30 Mar 2031, 08:00 CEST (Sat 23:00 PDT)" in page


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"closes": "2031-03-30T02:30"}, "02:30 does not exist"),
        ({"closes": "2031-10-26T02:30"}, "02:30 happens twice"),
        ({"closes": "9999-12-31T23:59"}, "Enter a date and a time"),
        ({"closes": "2020-01-01T09:00"}, "must close after it opens"),
        ({"closes": ""}, "Enter a closing time"),
        ({"release_scores": "by_hand"}, "cannot be shown before scores"),
        ({"audience": "some"}, "Select at least one learner"),
        ({"length": ""}, "Enter the number of questions"),
        ({"source": "practice", "length": 6}, "too few practice questions for this. Available: 5"),
    ],
)
def test_what_cannot_work_is_refused_with_the_cause(teacher, new_mock, changes, cause):
    assert cause in send(teacher, new_mock, **changes).text
    assert not Assignment.objects.exists()


def test_one_set_in_the_repeated_hour_can_still_be_renamed(cohort, teacher):
    opens = datetime(2031, 10, 26, 1, 30, 15, tzinfo=UTC)
    assignment = assigned(cohort, opens=opens)

    send(teacher, url("assignment_change", cohort, assignment), title="Renamed")

    assert Assignment.objects.values_list("title", "opens").get() == ("Renamed", opens)


@time_machine.travel(datetime(2031, 6, 1, 10, tzinfo=UTC), tick=False)
def test_those_at_work_gain_from_a_later_closing_time_and_never_lose(cohort, member, instructor):
    assignment, teacher = assigned(cohort, closes_in=10), client_of(instructor)
    sitting, address = started(assignment, member), url("assignment_change", cohort, assignment)

    send(teacher, address, closes="2031-06-01T12:20")
    assert sitting.read()["seconds_left"] == 20 * 60
    send(teacher, address, closes="2031-06-01T12:05")
    assert sitting.read()["seconds_left"] == 20 * 60


def test_once_started_it_cannot_be_withdrawn_or_its_results_taken_back(cohort, member, teacher):
    used, unused = assigned(cohort), assigned(cohort)
    started(used, member)
    address = url("assignment_change", cohort, used)

    assert "cannot be hidden now" in said(send(teacher, address, release_keys="by_hand"))
    for assignment in (used, unused):
        teacher.post(url("assignment_change", cohort, assignment), {"withdraw": ""})

    assert Assignment.objects.get() == used
    assert not Assignment.objects.get().withholds_keys
