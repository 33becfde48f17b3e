from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from exams.models import Attempt
from questions.models import Blueprint, Question
from tests.support import banks
from tests.support.banks import SECRET, question
from tests.support.practising import Practice
from tests.support.sitting import Sitting, client_of, person

pytestmark = pytest.mark.both_databases

SEARCH, HISTORY = "/exams/net-100/search/", "/exams/net-100/history/"


def found(client, query):
    reply = client.get(SEARCH, {"q": query})
    assert f"{SECRET} " not in reply.text.replace(query, "")
    return {Question.objects.get(pk=hit.question).ref for hit in reply.context["hits"]}


@pytest.fixture
def bank(db):
    return banks.published(
        questions=[
            question("pod", stem="Which flag deletes <pod-name> at 100% load?"),
            question("umlaut", stem="Which Überlauf flag is set?"),
            question("typed", "short", stem="Which command lists them?"),
            question("kept", stem="Which flag is reserved?", pool="reserved"),
        ]
    )


@pytest.mark.parametrize(
    ("query", "refs"),
    [
        ("FLAG which", {"pod", "umlaut"}),
        ('"which flag"', {"pod"}),
        ("ÜBERLAUF", {"umlaut"}),
        ("%", {"pod"}),
        ("tempting", {"pod", "umlaut"}),
        (SECRET, set()),
        ("kubectl", set()),
        ("reserved", set()),
        ("(", set()),
    ],
)
def test_search_matches_wording_and_never_answers(client, bank, query, refs):
    assert found(client, query) == refs


def test_a_hit_is_marked_and_stays_text(client, bank):
    assert "deletes <mark>&lt;pod</mark>-name&gt;" in client.get(SEARCH, {"q": "<pod"}).text


def test_notes_are_searched_for_their_writer_and_wait_for_an_open_mock(learner, client, bank, pk):
    client.post(reverse("annotate", args=[pk("pod")]), {"note": "Grace period"})

    assert found(client, "grace flag") == found(client, "") == {"pod"}
    assert found(client_of(person("other")), "grace") == set()

    Sitting.start(learner)
    assert found(client, "grace") == found(client, "which") == found(client, "") == set()


def test_history_resumes_the_open_closes_the_overdue_and_hides_the_unreleased(
    learner, client, blueprint, time_machine
):
    assert "No attempts yet" in client.get(HISTORY).text
    session = Practice.start(learner, count=3)
    session.answer(1, correctly=True)
    mock = Sitting.start(learner).answer_all(right=4)
    time_machine.move_to(timezone.now() + timedelta(hours=2))

    page = client.get(HISTORY).text

    assert "<strong>80%</strong>" in page
    assert "Time ran out" in page
    assert "1 of 3 answered" in page
    assert page.count(">Resume<") == 1
    assert str(mock.id) not in client.get(HISTORY, {"mode": "practice"}).text

    Attempt.objects.filter(pk=mock.id).update(score_withheld=True, keys_withheld=True)
    page = client.get(HISTORY).text
    assert "Not released yet" in page
    assert "80%" not in page


def test_history_does_not_name_an_exam_that_is_still_being_drafted(client, blueprint):
    Blueprint.objects.update(state=Blueprint.State.DRAFT)
    assert client.get(HISTORY).status_code == 404

    Blueprint.objects.update(state=Blueprint.State.RETIRED)
    assert client.get(HISTORY).status_code == 200
