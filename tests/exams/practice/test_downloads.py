"""Downloading practice, and the answers that come back from the device."""

from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from courseiva.errors import InputError
from exams.attempts import creation
from exams.models import Attempt, Correction, Item
from questions.images import digest_of
from questions.models import Exam, Question
from questions.records import Figure, ImageFile
from tests.support import banks, cohorts, guides
from tests.support.practising import Practice, ask_to_start
from tests.support.sitting import Sitting, client_of, person, right_response, wrong_response


class Download(Practice):
    @classmethod
    def start(cls, learner, **selection):
        return super().start(learner, download=True, **selection)

    def fetch(self):
        return self.client.get(reverse("practice_download", args=[self.id]))

    def sync(self, position, *, correctly=True, **body):
        fields = (right_response if correctly else wrong_response)(self.item(position))
        url = reverse("api:check_answer", args=[self.id, position])
        return self.client.put(url, {"fields": fields} | body, "application/json")


def refs(attempt):
    return set(attempt.items.values_list("question__ref", flat=True))


def test_a_download_has_the_choice_questions_with_their_explanations_and_images(learner):
    picture = banks.png("red")
    figure = {
        "image": Figure(name="a.png", alt="The answer", shown="answer"),
        "images": [ImageFile(name="a.png", data=picture)],
    }
    banks.published(questions=banks.every_type(**figure))

    download = Download.start(learner)

    assert download.refs == {"single", "multiple", "truefalse"}
    assert "SECRET explanation of multiple." in download.fetch().text
    assert download.client.get(reverse("image", args=[digest_of(picture)])).status_code == 200
    assert download.resume().redirect_chain[-1][0] == f"/offline/#{download.id}"


def test_a_download_has_each_of_its_notes_once_and_no_other(learner):
    guides.published()

    text = Download.start(learner, topic="Addressing").fetch().text

    assert (text.count("prefix sets its size"), text.count("dhclient")) == (1, 1)
    assert "The longest prefix wins" not in text


def test_an_answer_counts_once_as_a_first_answer_on_the_day_it_was_given(learner, blueprint):
    download = Download.start(learner, count=3)
    now = timezone.now()
    Attempt.objects.update(started=now - timedelta(days=3))
    tuesday = now - timedelta(days=2)

    assert download.sync(1, given=tuesday.isoformat()).status_code == 200
    assert download.sync(1, given=now.isoformat()).status_code == 200  # the reply was lost
    assert download.sync(1, correctly=False).status_code == 409  # from a second device
    download.sync(2, correctly=False, given="1999-01-01T00:00:00Z")
    download.sync(3, given="2999-01-01T00:00:00Z")

    first, early, late = Item.objects.evidence().order_by("position")
    assert (first.credit, first.answered) == (1, tuesday)
    assert (early.answered, late.answered) == (download.attempt.started, late.checked)
    assert (download.attempt.points, download.attempt.max_points) == (2, 3)
    assert download.fetch().status_code == 404


def test_a_downloaded_question_gives_no_first_answer_anywhere_else(learner, blueprint, practise):
    download = Download.start(learner, count=1)
    download.finish()

    assert not practise(*download.refs, correctly=True).item(1).fresh


def test_a_mock_cannot_be_answered_through_the_practice_route(learner, blueprint):
    mock = Download(learner, Sitting.start(learner).attempt.pk)

    assert mock.sync(1).status_code == 409
    assert mock.item(1).credit is None


def test_a_download_leaves_out_an_open_mock_and_another_download(learner, blueprint):
    mock = Sitting.start(learner).attempt
    first, second = Download.start(learner, count=3), Download.start(learner, kind="unseen")

    assert (len(first.refs), len(second.refs)) == (3, 2)
    assert len(refs(mock) | first.refs | second.refs) == 10
    reply = ask_to_start(client_of(learner), download=True, topic="Routing")
    assert "None of these questions can be downloaded" in cohorts.said(reply)


def test_a_later_mock_or_quiz_leaves_out_what_is_downloaded(learner, db):
    blueprint = banks.published(20, length=5)
    Practice.start(learner, count=20).attempt.items.update(shown=True)
    download = Download.start(learner, count=4)
    # Seen longest ago, so they would be drawn first.
    Attempt.objects.filter(downloaded=True).update(started=timezone.now() - timedelta(days=9))

    mock, _ = creation.start_exam(learner, blueprint)
    quiz = Practice.start(learner, timed=True, count=20)

    assert (len(refs(mock)), len(quiz.refs)) == (5, 11)
    assert not download.refs & (refs(mock) | quiz.refs)


def test_downloading_the_bank_does_not_shorten_a_mock(learner, blueprint):
    download = Download.start(learner, count=9)

    with pytest.raises(InputError, match="Finish your download “Offline practice: All topics”"):
        creation.start_exam(learner, blueprint)
    download.finish()

    assert creation.start_exam(learner, blueprint)[0].items.count() == 5


def test_an_assignment_of_downloaded_questions_waits_until_the_download_is_finished(blueprint, pk):
    cohort = cohorts.cohort_of(person("instructor", "instructor"), blueprint)
    member = cohorts.member_of(cohort, "member")
    download = Download.start(member.learner, questions=pk("q1"))
    assignment = cohorts.assigned(cohort, questions=[pk("q1"), pk("q2")], length=2)

    with pytest.raises(InputError, match="Finish your download"):
        cohorts.started(assignment, member)
    download.finish()
    taken = cohorts.started(assignment, member)
    taken.answer_all().submit()

    assert download.fetch().status_code == 404
    first_answers = Item.objects.evidence().values_list("question__ref", flat=True)
    assert list(first_answers) == ["q2"]


def test_a_download_obeys_the_daily_limit_on_new_questions(learner, client, blueprint):
    Exam.objects.update(daily_reveal_limit=4)

    reply = ask_to_start(client, download=True, count=5)

    assert "too many new questions" in cohorts.said(reply)
    assert not Attempt.objects.exists()


def test_a_key_corrected_since_is_not_sent_again_and_grades_the_answer(learner, blueprint, pk):
    download = Download.start(learner, questions=pk("q1"))
    Correction.objects.create(version=Question.objects.get(ref="q1").live, kind="full_credit")

    assert "SECRET" not in download.fetch().text
    download.sync(1, correctly=False)

    assert download.item(1).credit == 1
    assert "q1" not in Download.start(learner).refs


def test_a_download_leaves_out_an_assigned_drill_that_is_under_way(blueprint, pk):
    cohort = cohorts.cohort_of(person("instructor", "instructor"), blueprint)
    member = cohorts.member_of(cohort, "member")
    drill = cohorts.started(cohorts.assigned(cohort, questions=[pk("q1")], length=1), member)
    Attempt.objects.update(instant=True, keys_withheld=False)

    assert Download.start(member.learner).refs == {f"q{n}" for n in range(1, 11)} - refs(
        drill.attempt
    )
