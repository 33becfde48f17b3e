from datetime import timedelta

from django.urls import resolve

from analytics.planning import plans
from exams.attempts import creation
from exams.practice.selections import Shelves
from questions.objectives.outlines import outline_of
from tests.support import banks, guides
from tests.support.cohorts import said
from tests.support.practising import Practice
from tests.support.sitting import client_of
from tests.support.studying import sit

URL = "/exams/net-100/quick-session/"


def tap(learner):
    return Practice(learner, resolve(client_of(learner).post(URL).url).kwargs["attempt_id"])


def test_one_tap_gives_ten_questions_with_reviews_and_weak_objectives(learner):
    blueprint = guides.published(15, length=10)
    weak = outline_of(blueprint).headings[1].questions
    missed = set(sorted(weak)[-6:])
    sit(learner, blueprint, missed, share=0, days_ago=3)
    plans.save(learner, blueprint, exam_date=learner.today + timedelta(days=5), minutes=30)
    saved = Shelves(learner, blueprint).saved
    assert URL in client_of(learner).get("/exams/net-100/practice/").text

    session = tap(learner)

    asked = set(session.attempt.items.values_list("question", flat=True))
    assert (len(asked), len(asked & missed), len(saved), asked & saved) == (10, 4, 10, set())
    assert len(asked & weak - missed) >= 3
    session.answer(1, correctly=True)
    assert tap(learner).id == session.id
    session.finish()
    assert tap(learner).id != session.id


def test_it_takes_nothing_from_an_open_mock(learner):
    creation.start_exam(learner, banks.published(5))

    assert "No matching question" in said(client_of(learner).post(URL))
