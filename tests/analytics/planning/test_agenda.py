from datetime import date, timedelta

import pytest

from analytics.planning import calendar, plans
from analytics.planning.agenda import agendas_of, start_today
from analytics.planning.checklist import checklist_of
from analytics.readiness.updates import catch_up
from exams.attempts import creation
from exams.models import Attempt
from exams.practice import downloads
from exams.practice.selections import Selection
from questions.importing.bundled import load_bundled
from questions.objectives.outlines import outline_of
from tests.support import banks, guides
from tests.support.sitting import client_of
from tests.support.studying import do_todays_work, hand_in, questions_of, sit, words_on

URL = "/exams/net-100/plan/"
DAY = timedelta(days=1)


@pytest.fixture(autouse=True)
def monday(db, time_machine):
    time_machine.move_to("2027-03-01 09:00Z")


def three_weeks(learner, blueprint):
    return plans.save(learner, blueprint, exam_date=date(2027, 3, 22), minutes=45)


def agenda_of(learner):
    return agendas_of(learner)[0]


@pytest.mark.parametrize("code", ["NCP-AIO", "NCP-GENL"])
def test_three_weeks_on_a_bundled_bank_have_new_questions_every_study_day(
    learner, code, time_machine
):
    plan = three_weeks(learner, creation.blueprint_for(learner, load_bundled(code)))
    assert not agenda_of(learner).days_without_new
    new_by_day = []

    for _ in range(21):
        attempt = do_todays_work(plan, share=0.6)
        if attempt.instant:
            new = attempt.items.filter(fresh=True)
            # A new lab takes most of a day.
            new_by_day.append(new.count() + 2 * new.filter(version__type="lab").count())
        time_machine.shift(DAY)

    assert len(new_by_day) == 18  # the others have the diagnostic and two mocks
    assert min(new_by_day) >= 3, new_by_day


def test_a_small_bank_gives_a_third_to_mocks_and_says_at_once_that_it_will_run_out(
    learner, time_machine
):
    plan = three_weeks(learner, banks.published(100, length=60))

    agenda = agenda_of(learner)
    assert len(agenda.shelves.saved) == 33
    assert sum(sum(day.new.values()) for day in agenda.days) == 100 - 33 - 30
    assert "no new questions on 10 study days, starting on 11 Mar" in words_on(URL, learner)

    time_machine.move_to("2027-03-10 09:00Z")
    sit(learner, plan.blueprint, sorted(agenda.shelves.saved), mode=Attempt.Mode.MOCK)
    assert not agenda_of(learner).shelves.saved  # the third is used up


def test_an_open_diagnostic_does_not_make_the_bank_look_too_small(learner):
    plan = three_weeks(learner, banks.published(165, length=20))
    assert not agenda_of(learner).days_without_new

    start_today(plan)

    assert not agenda_of(learner).days_without_new


def test_a_note_on_a_weak_objective_comes_before_its_questions(learner, time_machine):
    blueprint = guides.published(30, length=10, minutes=10)
    subnets, leases, routes, no_note = outline_of(blueprint).headings
    for heading, share in ((subnets, 1), (leases, 0.4), (routes, 0), (no_note, 0)):
        sit(learner, blueprint, sorted(heading.questions)[-8:], share=share, days_ago=1)
    catch_up()
    plan = plans.save(learner, blueprint, exam_date=date(2027, 3, 15), minutes=20)
    client = client_of(learner)

    assert [[note.label for note in day.reading] for day in agenda_of(learner).days[:3]] == [
        [routes.label],
        [leases.label],
        [],
    ]
    assert "Read the note Skip to the questions" in words_on("/study/", learner)
    note = client.get(agenda_of(learner).first_task.url)
    assert "Mark as read and return to your plan" in note.text
    mark = f"/exams/net-100/objectives/{routes.id}/read/"
    assert client.post(mark, {"next": "https://example.com/"}).url == f"{routes.url}#read"
    assert client.post(mark, {"next": URL}).url == URL

    read, *rest = checklist_of(agenda_of(learner))
    assert (read.label, read.is_done) == (f"Read: {routes.label}", True)
    assert not any(task.is_done or task.url for task in rest)  # no other note took its place
    new = set(start_today(plan).items.values_list("question", flat=True))
    new -= agenda_of(learner).shelves.answers.keys()
    assert len(new & routes.questions) >= 2
    assert not new & leases.questions

    time_machine.shift(DAY)
    assert [note.label for note in agenda_of(learner).today.reading] == [leases.label]


@pytest.mark.both_databases
def test_the_calendar_shows_what_became_of_each_day(learner, time_machine):
    blueprint = banks.published(200, length=20, minutes=25)
    plan = three_weeks(learner, blueprint)
    do_todays_work(plan)
    time_machine.shift(DAY)
    do_todays_work(plan)
    assert [task.is_done for task in checklist_of(agenda_of(learner))] == [True]
    time_machine.shift(DAY)
    hand_in(start_today(plan), answers=2)
    time_machine.shift(2 * DAY)
    sit(learner, blueprint, questions_of(blueprint)[:2])

    cells = [cell for week in calendar.weeks_of(agenda_of(learner)) for cell in week]

    assert {cell.on.day: cell.marks for cell in cells if cell.marks} == {
        1: ["diagnostic", "finished"],
        2: ["finished"],
        3: ["studied"],
        4: ["missed"],
        10: ["mock"],
        19: ["mock"],
        22: ["exam"],
    }
    assert [cell.is_in_plan for cell in cells] == [True] * 22 + [False] * 6
    assert "too small" not in words_on(URL, learner)


def test_what_is_set_aside_is_spread_over_objectives_and_never_downloaded(learner):
    blueprint = guides.published(25, length=20)
    three_weeks(learner, blueprint)
    saved = agenda_of(learner).shelves.saved

    download = downloads.start(learner, blueprint, Selection(count=100))

    shares = [len(saved.intersection(each.questions)) for each in outline_of(blueprint).headings]
    assert shares == [10, 10, 7, 6]
    assert (download.items.count(), download.items.filter(question__in=saved).count()) == (67, 0)
