from datetime import timedelta
from decimal import Decimal

import pytest
from django.urls import reverse
from django.utils import timezone

from exams.models import Attempt, Item
from exams.practice import bookmarks, sessions
from exams.practice.selections import Kind, Selection, Shelves
from questions.records import Case
from tests.support import banks, cohorts
from tests.support.practising import Practice, ask_to_start
from tests.support.sitting import Sitting, person

pytestmark = pytest.mark.both_databases

PAGE = "/exams/net-100/practice/"


def test_each_kind_is_counted_and_draws_its_own_questions(learner, client, blueprint, practise, pk):
    practise("q1", correctly=False)
    practise("q2", correctly=False)
    practise("q2", correctly=True)
    client.post(reverse("annotate", args=[pk("q3")]), {"bookmark": "on"})

    counts = dict(client.get(PAGE).context["kinds"])

    assert counts == {"all": 10, "unseen": 8, "missed": 1, "bookmarked": 1, "due": 0}
    assert Practice.start(learner, kind="missed").refs == {"q1"}
    assert Practice.start(learner, kind="bookmarked").refs == {"q3"}
    assert Practice.start(learner, kind="unseen").refs == {f"q{n}" for n in range(3, 11)}
    assert Practice.start(learner, topic="Routing").refs == {"q4", "q5", "q9", "q10"}


def test_unseen_questions_come_first_and_some_can_be_left_out(learner, blueprint, practise, pk):
    practise("q4", correctly=True)
    practise("q5", correctly=True)

    session = Practice.start(learner, topic="Routing", count=2, without=pk("q10"))

    assert session.refs == {"q9", "q4"}


def test_a_case_study_is_asked_together(learner):
    in_case = [banks.question(f"c{n}", case="lan") for n in (1, 2)]
    others = [banks.question(f"q{n}") for n in range(6)]
    banks.published(questions=in_case + others, cases=[Case(id="lan", text="A small office.")])

    items = Practice.start(learner).attempt.items.filter(question__ref__startswith="c")

    first, second = items.order_by("question__ref")
    assert second.position == first.position + 1


def test_a_newcomer_is_not_shown_lists_that_are_still_empty(learner, client, blueprint):
    assert "Due for review" not in client.get(PAGE).text

    Practice.start(learner, count=1).answer(1, correctly=True)

    assert "Due for review" in client.get(PAGE).text


def test_reserved_questions_and_an_open_mock_are_left_out(learner, client, pk):
    questions = [banks.question(f"q{n}") for n in range(4)]
    banks.published(questions=[*questions, banks.question("kept", pool="reserved")], length=3)
    in_mock = Practice(learner, Sitting.start(learner).id).refs

    assert "3 questions are not available for practice" in client.get(PAGE).text
    assert Practice.start(learner).refs == {"q0", "q1", "q2", "q3"} - in_mock
    named = ",".join(str(pk(ref)) for ref in [*in_mock, "kept"])
    assert "No matching question" in client.get(ask_to_start(client, questions=named).url).text


def test_a_trap_is_named_once_fallen_for_and_drills_its_questions(learner, client, practise):
    named = {"q1": "Masks are counts", "q2": "Masks are counts", "q3": "404"}
    banks.published(questions=[banks.question(q, misconception=m) for q, m in named.items()])
    assert "Masks are counts" not in client.get(PAGE).text

    practise("q1", correctly=False)
    practise("q3", correctly=True)

    listed = client.get(PAGE).context["traps"]
    assert [(trap.name, trap.times, trap.among) for trap in listed] == [("Masks are counts", 1, 2)]
    assert Practice.start(learner, misconception="Masks are counts").refs == {"q1", "q2"}
    assert Practice.start(learner, misconception="404").refs == {"q3"}


def test_a_double_click_starts_one_session(learner, blueprint, pk):
    assert Practice.start(learner).id == Practice.start(learner).id
    assert Practice.start(learner, questions=pk("q1")).refs == {"q1"}
    assert Practice.start(learner, questions=pk("q2")).refs == {"q2"}


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"count": 0}, "Questions: Ensure this value is greater than or equal to 1"),
        ({"topic": "Cookery"}, "Cookery is not one of the available choices"),
        ({"questions": "1,x"}, "Enter whole numbers"),
        ({"kind": "missed"}, "No matching question"),
    ],
)
def test_a_faulty_selection_says_why(client, blueprint, fields, message):
    assert message in client.get(ask_to_start(client, **fields).url).text
    assert not Attempt.objects.exists()


def test_a_timed_quiz_keeps_the_exams_pace_or_the_time_asked_for(blueprint):
    paced = Practice.start(person("paced"), timed="on", count=2, topic="Routing").attempt
    slower = person("slower", time_multiplier=Decimal("1.5"))
    chosen = Practice.start(slower, timed="on", minutes=10).attempt

    assert (paced.mode, paced.instant, paced.title) == ("quiz", False, "Timed quiz: Routing")
    assert paced.deadline - paced.started == timedelta(minutes=24)
    assert chosen.deadline - chosen.started == timedelta(minutes=15)
    assert Practice.start(slower, timed="on").attempt == chosen


def days_until_review(learner, blueprint):
    shelves = Shelves(learner, blueprint)
    return {each: (day - shelves.today).days for each, day in shelves.review_dates.items()}


def test_a_miss_or_a_guess_comes_back_sooner(learner, client, blueprint, practise, time_machine):
    time_machine.move_to("2030-01-01T22:00Z")
    client.force_login(learner)
    practise("q1", correctly=False)
    practise("q2", correctly=True, guessed="on")
    practise("q3", correctly=True)
    assert "Next review: 2 questions on Wed 2 Jan" in client.get(PAGE, {"kind": "due"}).text

    time_machine.move_to("2030-01-02T07:00Z")
    assert Practice.start(learner, kind="due").refs == {"q1", "q2"}

    time_machine.move_to("2030-01-03T07:00Z")
    assert Practice.start(learner, kind="due", count=2).refs == {"q1", "q2"}
    assert len(Shelves(learner, blueprint).of_kind(Kind.DUE)) == 3


def test_each_right_review_lengthens_the_wait(learner, blueprint, practise, pk, time_machine):
    waits = []
    for _ in range(3):
        practise("q1", correctly=True)
        waits.append(days_until_review(learner, blueprint)[pk("q1")])
        time_machine.move_to(timezone.now() + timedelta(days=waits[-1]))

    assert 1 < waits[0] < waits[1] < waits[2]


def test_the_day_is_the_learners_own(blueprint, time_machine):
    learner = person("tokyo", time_zone="Asia/Tokyo")
    time_machine.move_to("2030-01-01T14:00Z")  # 23:00 there
    Practice.start(learner, count=1).answer(1, correctly=False)

    time_machine.move_to("2030-01-01T22:00Z")

    assert len(Shelves(learner, blueprint).of_kind(Kind.DUE)) == 1


def test_mock_answers_are_scheduled_once_released_and_follow_a_regrade(learner, blueprint):
    mock = Sitting.start(learner)
    mock.answer(1, correctly=False)
    question = mock.item(1).question_id
    assert days_until_review(learner, blueprint) == {}
    mock.submit()
    missed = dict.fromkeys(mock.attempt.items.values_list("question", flat=True), 1)  # blanks too
    assert days_until_review(learner, blueprint) == missed

    Item.objects.filter(question=question).update(credit=1)
    assert days_until_review(learner, blueprint) == missed | {question: 2}

    Attempt.objects.update(keys_withheld=True)
    assert days_until_review(learner, blueprint) == {}


def test_an_empty_list_says_when_an_open_exam_hides_its_questions(learner, client, blueprint):
    mock = Sitting.start(learner)
    mock.answer_all(right=0).submit()
    first = mock.item(1).question
    bookmarks.annotate(learner, first, bookmarked=True)
    quiz = Selection(Kind.MISSED)
    sessions.start_quiz(learner, blueprint, quiz)

    for page, hidden in [
        (f"{PAGE}?kind=bookmarked", "1 question is hidden"),
        (f"{PAGE}?kind=missed", "5 questions are hidden"),
        (reverse("search", args=["net-100"]), "1 question is hidden"),
    ]:
        text = client.get(page).text
        assert hidden in text
        assert "No bookmarks" not in text
        assert "No missed questions" not in text


def test_practice_says_why_each_question_is_kept_out(client, instructor):
    cohort = cohorts.cohort_of(instructor, banks.published(5, length=3))
    learner = cohorts.member_of(cohort, "member").learner
    client.force_login(learner)
    cohort.held_back.set(cohort.exam.questions.all()[:2])

    page = client.get(PAGE).text
    assert "Your instructor has set aside 2 questions" in page
    assert "an exam that you have not finished" not in page

    Sitting.start(learner)

    page = client.get(PAGE).text
    assert "Your instructor has set aside 2 questions" in page
    assert "3 questions are not available for practice now. They are in an exam" in page
    assert "no published practice questions" not in page
