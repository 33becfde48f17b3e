import html
from datetime import date, timedelta

import pytest
from django.urls import resolve

from analytics import outcomes
from analytics.models import RealResult, StudyPlan
from analytics.planning import plans
from analytics.readiness.updates import catch_up
from exams.attempts import creation, exposure
from exams.models import Attempt
from questions.models import Blueprint
from questions.records import Topic
from tests.support import banks
from tests.support.practising import Practice
from tests.support.sitting import client_of
from tests.support.studying import hand_in, questions_of, readiness, sit, words_on

URL = "/exams/net-100/plan/"
RESULT = "/exams/net-100/real-result/"


@pytest.fixture
def blueprint(db, time_machine):
    time_machine.move_to("2027-03-01 09:00Z")
    halves = [Topic(name="Addressing", weight=50), Topic(name="Routing", weight=50)]
    return banks.published(120, length=20, minutes=25, topics=halves)


@pytest.fixture
def planned(learner, blueprint):
    """A fortnight of 30 minutes a day."""
    return plans.save(learner, blueprint, exam_date=date(2027, 3, 15), minutes=30)


def start_today(learner):
    match = resolve(client_of(learner).post(URL + "today/").url)
    return Attempt.objects.filter(pk=match.kwargs.get("attempt_id")).first()


def agenda_of(learner):
    return client_of(learner).get(URL).context["agenda"]


def diagnose(learner, blueprint):
    """Yesterday: all of Addressing right, and all of Routing wrong."""
    for topic, share in (("Addressing", 1), ("Routing", 0)):
        placed = blueprint.placements.filter(topic__name=topic).values_list("question", flat=True)
        sit(learner, blueprint, list(placed[:15]), share=share, days_ago=1)
    catch_up()


@pytest.mark.parametrize(
    ("sent", "problem"),
    [
        ({"exam_date": "2027-03-01"}, "between tomorrow and one year from today"),
        ({"exam_date": "9999-12-31"}, "between tomorrow and one year from today"),
        ({"minutes": "0"}, "greater than or equal to 10"),
    ],
)
def test_a_plan_that_cannot_be_made_says_why(learner, sent, problem, time_machine):
    time_machine.move_to("2027-03-01 09:00Z")
    banks.published(1)
    good = {"version": "1", "exam_date": "2027-03-15", "minutes": "30"}

    reply = client_of(learner).post(URL, good | sent)

    assert problem in reply.text
    assert not StudyPlan.objects.exists()


def test_a_whole_plan_followed_with_one_click_a_day(learner, blueprint, planned, time_machine):
    modes = []
    for _ in range(14):
        seen = exposure.seen_by(learner, blueprint.exam_id)
        attempt = start_today(learner)
        assert start_today(learner) == attempt
        if attempt.mode == "mock":
            assert not attempt.items.filter(question__in=seen).exists()
        if attempt.instant:
            attempt.items.update(shown=True, checked=attempt.started)
        hand_in(attempt, share=0.7)
        catch_up()
        assert start_today(learner) is None
        modes.append(attempt.mode[0])
        time_machine.shift(timedelta(days=1))

    assert "".join(modes) == "dppppmpppppmpp"
    assert "Your exam is today" in words_on(URL, learner)


def test_todays_work_is_what_the_page_promised(learner, blueprint, planned):
    diagnose(learner, blueprint)
    today, seen = agenda_of(learner).today, exposure.seen_by(learner, blueprint.exam_id)

    items = start_today(learner).items

    assert (today.new, today.reviews, today.minutes) == ({"Routing": 5}, 15, 29)
    assert list(items.exclude(question__in=seen).values_list("topic", flat=True)) == ["Routing"] * 5
    assert items.filter(question__in=seen, topic="Routing").count() == 15
    assert "Resume today's work" in words_on("/study/", learner)


def test_missed_days_redraw_the_plan_and_move_the_mock(learner, blueprint, planned, time_machine):
    diagnose(learner, blueprint)
    abandoned = start_today(learner)

    time_machine.shift(timedelta(days=7))

    assert "You missed 6 days" in words_on(URL, learner)
    agenda = agenda_of(learner)
    assert agenda.mocks == [date(2027, 3, 8), date(2027, 3, 12)]
    assert max(day.minutes for day in agenda.days) <= 30
    hand_in(start_today(learner))
    time_machine.shift(timedelta(days=1))
    assert start_today(learner).mode == "practice"
    abandoned.refresh_from_db()
    assert abandoned.finished


def test_practice_of_ones_own_takes_the_saved_questions_last(learner, planned):
    saved = agenda_of(learner).shelves.saved

    items = Practice.start(learner, count=81).attempt.items

    assert len(saved) == 40
    assert items.filter(question__in=saved).count() == 1


def test_an_extra_mock_warns_if_it_would_use_the_saved_questions(
    learner, blueprint, planned, time_machine
):
    page, caution = "/exams/net-100/mock/", "Your plan's next mock exam is on 6 Mar."
    assert "plan's" not in html.unescape(words_on(page, learner))

    sit(learner, blueprint, questions_of(blueprint)[:70])

    assert caution in html.unescape(words_on(page, learner))
    time_machine.move_to("2027-03-06 09:00Z")
    assert "plan's" not in html.unescape(words_on(page, learner))


def test_the_planned_version_is_the_learners_own_until_it_is_retired(learner, blueprint, planned):
    newer = Blueprint.objects.create(exam=blueprint.exam, version="2")
    assert creation.blueprint_for(learner, blueprint.exam) == blueprint

    Blueprint.objects.filter(pk=blueprint.pk).update(state="retired")

    assert creation.blueprint_for(learner, blueprint.exam) == newer
    assert "Version 1 of this exam is no longer offered" in words_on(URL, learner)
    assert start_today(learner) is None


def test_a_result_recorded_late_keeps_the_prediction_of_the_day(
    learner, blueprint, planned, time_machine
):
    diagnose(learner, blueprint)
    then = readiness(learner, blueprint)
    time_machine.shift(timedelta(days=20))
    sit(learner, blueprint, questions_of(blueprint)[60:])
    assert "Did you pass your exam on 15 Mar?" in words_on("/study/", learner)

    for score in ("560", "650"):
        client_of(learner).post(RESULT, {"sat": "2027-03-15", "passed": "no", "score": score})

    result = RealResult.objects.get()
    assert (result.passed, result.score, result.recorded_by) == (False, 650, learner)
    assert (result.state, result.expected, result.evidence) == ("not_ready", then.expected, 30)
    assert "You did not pass this time" in words_on(URL, learner)

    client_of(learner).post(URL, {"version": "1", "exam_date": "2027-04-30", "minutes": "30"})
    assert "40 days until your exam" in words_on(URL, learner)


def test_a_learner_changes_only_results_of_their_own_recording(learner, instructor, blueprint):
    client = client_of(learner)
    theirs = outcomes.record(learner, blueprint, sat=date(2027, 2, 1), passed=False, by=instructor)
    own = outcomes.record(learner, blueprint, sat=date(2027, 2, 20), passed=True, by=learner)

    assert "in the future" in client.post(RESULT, {"sat": "2027-03-02", "passed": "yes"}).text
    assert "Ask them" in client.post(RESULT, {"sat": "2027-02-01", "passed": "yes"}).text
    assert client.post(f"{RESULT}{theirs.pk}/remove/").status_code == 404
    assert client_of(instructor).post(f"{RESULT}{own.pk}/remove/").status_code == 404
    client.post(f"{RESULT}{own.pk}/remove/")

    assert list(RealResult.objects.values_list("pk", "passed")) == [(theirs.pk, False)]


def test_a_day_is_done_only_as_far_as_its_session_was_answered(learner, blueprint, planned):
    diagnose(learner, blueprint)
    whole = agenda_of(learner).today.minutes

    Practice(learner, start_today(learner).pk).finish()
    assert "Done for today" not in words_on(URL, learner)
    assert agenda_of(learner).today.minutes == pytest.approx(whole, abs=2)

    hand_in(creation.start_exam(learner, blueprint)[0], answers=1)  # an abandoned mock
    assert "Done for today" not in words_on(URL, learner)

    session = Practice(learner, start_today(learner).pk)
    for position in (1, 2, 3):
        session.answer(position, correctly=True)
    session.finish()
    assert 0 < agenda_of(learner).today.minutes < whole


def test_practice_says_that_the_plan_has_set_unseen_questions_aside(learner, blueprint):
    practice = "/exams/net-100/practice/"
    assert "Unseen questions come first" in words_on(practice, learner)

    plans.save(learner, blueprint, exam_date=date(2027, 3, 15), minutes=30)

    assert "Unseen questions come first" not in words_on(practice, learner)
    assert "Your plan has set aside 40 unseen questions" in words_on(practice, learner)
