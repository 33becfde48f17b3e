from datetime import timedelta

import pytest
import time_machine
from django.urls import reverse
from django.utils import timezone

from courseiva.errors import InputError
from exams.attempts import creation, disclosure, submission
from exams.practice import sessions
from exams.practice.selections import Selection
from questions.models import Exam
from tests.support import banks
from tests.support.sitting import client_of
from tests.support.studying import questions_of, sit


def bank_of(size, limit=None):
    blueprint = banks.published(questions=[banks.question(f"q{n}") for n in range(size)])
    Exam.objects.update(daily_reveal_limit=limit)
    blueprint.exam.refresh_from_db()
    return blueprint


def copy(learner, blueprint, **selection):
    quiz, _ = sessions.start_quiz(learner, blueprint, Selection(**selection))
    submission.submit(quiz.pk, learner)
    quiz.refresh_from_db()
    return [shown.item.question_id for shown in disclosure.shown_items(quiz)]


@pytest.mark.both_databases
def test_blank_quizzes_reveal_only_so_many_new_answers_a_day(learner, new_user):
    blueprint = bank_of(40, limit=12)
    seen = copy(learner, blueprint, count=10)

    page = client_of(learner).post("/exams/net-100/practice/start/", {"count": 3}, follow=True)
    assert "The limit is 12 in 24 hours, and you have 2 left" in page.text
    by_api = client_of(learner).post("/api/v1/attempts", {"exam": "NET-100"}, "application/json")
    assert "too many new questions" in by_api.text
    assert learner.attempts.count() == 1

    assert len(copy(learner, blueprint, count=2)) == 2
    assert set(copy(learner, blueprint, questions=frozenset(seen))) == set(seen)
    assert len(copy(new_user("other@example.com"), blueprint, count=12)) == 12
    with time_machine.travel(timezone.now() + timedelta(hours=25)):
        assert len(copy(learner, blueprint, count=12)) == 12


def test_a_low_limit_still_allows_one_mock_a_day(learner):
    blueprint = bank_of(130, limit=1)

    mock, _ = creation.start_exam(learner, blueprint)
    submission.submit(mock.pk, learner)

    with pytest.raises(InputError, match="you have 0 left"):
        creation.start_exam(learner, blueprint)


@pytest.mark.both_databases
def test_only_administrators_see_who_reveals_without_answering(
    learner, new_user, administrator, author
):
    blueprint = bank_of(100)
    blueprint.exam.authors.add(author)
    sit(learner, blueprint, questions_of(blueprint), share=0.5)
    copy(new_user("copier@example.com"), blueprint, count=100)
    address = reverse("admin:questions_exam_change", args=[blueprint.exam_id])

    page = client_of(administrator).get(address).text

    assert "copier@example.com" in page
    assert learner.email not in page
    assert "copier@example.com" not in client_of(author).get(address).text
