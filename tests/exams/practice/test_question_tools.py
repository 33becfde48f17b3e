import json

import pytest
from django.core.serializers.json import DjangoJSONEncoder
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from courseiva.accounts import personal_data
from exams.attempts import submission
from exams.models import Annotation, Attempt
from questions import problem_reports
from questions.models import Question, Report
from tests.support import banks
from tests.support.banks import SECRET
from tests.support.practising import Practice
from tests.support.sitting import Sitting, client_of, person, right_response, wrong_response


@pytest.fixture
def annotate(client, pk):
    return lambda ref, **fields: client.post(reverse("annotate", args=[pk(ref)]), fields)


def report(client, attempt_id, **fields):
    return client.post(reverse("report_question", args=[attempt_id, 1]), fields)


def test_a_note_is_private_shown_as_typed_and_hidden_until_answering(
    learner, blueprint, annotate, pk
):
    annotate("q1", note="It is <b>B</b>")
    annotate("q1", bookmark="on", note="a stale copy")
    session = Practice.start(learner, questions=pk("q1"))
    other = Practice.start(person("other"), questions=pk("q1"))

    asked = session.resume().text
    assert 'aria-pressed="true"' in asked
    assert "It is &lt;" not in asked
    assert "It is &lt;b&gt;B&lt;/b&gt;" in session.answer(1, correctly=True).text
    assert "It is &lt;" not in other.answer(1, correctly=True).text


def test_an_overlong_note_is_handed_back(blueprint, annotate):
    reply = annotate("q1", note="x" * 4001)

    assert reply.status_code == 400
    assert "x" * 4001 in reply.text
    assert annotate("q1", note="x\r\n" * 2000).status_code == 302


def test_saving_goes_back_only_to_this_site(blueprint, annotate):
    assert annotate("q1", bookmark="on", next="/here/#q1").url == "/here/#q1"
    assert annotate("q1", bookmark="off", next="//example.com/").url == "/exams/net-100/search/"
    assert not Annotation.objects.get().bookmarked


def test_a_reserved_question_never_shown_cannot_be_annotated(annotate):
    banks.published(questions=[banks.question("q1", pool="reserved")])

    assert annotate("q1", bookmark="on").status_code == 404


def test_a_result_reads_all_its_bookmarks_in_one_query(learner, client, annotate):
    banks.published(10)
    mock = Sitting.start(learner)
    mock.submit()
    annotate("q1", bookmark="on")
    annotate("q2", bookmark="on")

    with CaptureQueriesContext(connection) as queries:
        page = client.get(reverse("explanations", args=[mock.id])).text

    assert page.count("Bookmarked") == 2
    assert sum("exams_annotation" in query["sql"] for query in queries) == 1


def test_a_report_carries_the_version_and_answer_and_is_amended_not_repeated(
    learner, client, blueprint, practise
):
    session = practise("q1", correctly=False)
    item = session.item(1)
    Question.objects.update(live=None)

    assert "Describe the problem" in report(client, session.id, reason="other").text
    report(client, session.id, reason="typo")
    assert report(client, session.id, reason="key", comment="See RFC 950.").url == session.url(1)

    sent = Report.objects.get()
    assert (sent.learner, sent.version, sent.response) == (learner, item.version, item.response)
    assert (sent.reason, sent.comment) == ("key", "See RFC 950.")
    assert report(client_of(person("other")), session.id, reason="key").status_code == 404


def test_the_report_page_gives_nothing_away(learner, client, blueprint):
    session = Practice.start(learner)
    url = reverse("report_question", args=[session.id, 1])
    assert client.get(url).status_code == 404

    session.resume()

    report(client, session.id, reason="key")
    Report.objects.update(closed=timezone.now(), reply=f"{SECRET}: the key is right.")

    assert "What does question" in client.get(url).text
    assert SECRET not in client.get(url).text
    session.answer(1, correctly=True)
    assert "the key is right" in client.get(url).text


def test_my_data_has_my_study_but_no_unreleased_score(learner, client, blueprint, annotate):
    annotate("q1", note="Mind the mask")
    mock = Sitting.start(learner).answer_all()
    mock.submit()
    report(client, mock.id, reason="typo", comment="A stray comma")
    assert personal_data.collect(learner)["attempts"][0]["percent"] == 100

    Attempt.objects.update(score_withheld=True, keys_withheld=True)
    data = json.loads(json.dumps(personal_data.collect(learner), cls=DjangoJSONEncoder))

    assert data["attempts"][0]["percent"] is None
    assert len(data["attempts"][0]["answers"]) == 5
    assert data["bookmarks_and_notes"][0]["note"] == "Mind the mask"
    assert data["question_reports"][0]["comment"] == "A stray comma"


@pytest.mark.both_databases
@pytest.mark.parametrize("is_open", [True, False])
def test_a_reply_reaches_no_notice_or_download_during_the_mock(
    learner, client, blueprint, author, is_open
):
    mock = Sitting.start(learner)
    report(client, mock.id, reason="key")
    if not is_open:
        mock.submit()

    problem_reports.close(Report.objects.all(), reply="It really is the second.", by=author)

    assert ("really is" in learner.notices.get().text) != is_open
    assert ("really is" in str(personal_data.collect(learner))) != is_open
    mock.submit()
    assert "really is" in client.get(reverse("report_question", args=[mock.id, 1])).text
    assert "really is" in personal_data.collect(learner)["question_reports"][0]["reply"]


def test_my_data_has_wording_flags_and_grades_once_they_are_released(learner, annotate, client):
    banks.published(questions=[banks.question("m", "matching"), banks.question("s")])
    annotate("s", bookmark="on")
    mock = Sitting.start(learner)
    for item in mock.attempt.items.all():
        response = (right_response if item.version.type == "matching" else wrong_response)(item)
        mock.save(item.position, response, flagged=item.version.type == "single")

    def held():
        data = client.get(reverse("download_my_data")).json()
        answers = sorted(data["attempts"][0]["answers"], key=lambda each: each["flagged"])
        return data["bookmarks_and_notes"][0]["wording"], [
            (each["wording"], sorted(each["answer"] or ()), each["flagged"], each["credit"])
            for each in answers
        ]

    hidden = (None, [(None, [], False, None), (None, [], True, None)])
    assert held() == hidden
    submission.submit(mock.id, learner)
    assert held() == (
        "What does question s ask?",
        [
            ("What does question m ask?", ["DNS → 53", "HTTPS → 443", "SSH → 22"], False, 1),
            ("What does question s ask?", ["Tempting"], True, 0),
        ],
    )
    Attempt.objects.update(keys_withheld=True)
    assert held() == hidden


@pytest.mark.both_databases
@pytest.mark.parametrize(
    ("older_tab", "kept"),
    [
        ("Masks. Gateways.", "Masks. Hosts.\n\nGateways."),
        ("Routes.", "Masks. Hosts.\n\nRoutes."),
        ("Masks.", "Masks. Hosts."),
        ("", "Masks. Hosts."),
    ],
)
def test_an_older_tab_adds_to_a_note_once_and_erases_nothing(
    learner, blueprint, annotate, older_tab, kept
):
    annotate("q1", note="Masks.", was="")
    annotate("q1", note="Masks. Hosts.", was="Masks.")

    for _ in range(2):
        annotate("q1", note=older_tab, was="Masks.")
        assert learner.annotations.get().note == kept

    annotate("q1", note="", was=kept.replace("\n", "\r\n"))
    assert learner.annotations.get().note == ""
