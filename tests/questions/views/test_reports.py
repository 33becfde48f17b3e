import pytest
from django.utils import timezone

from questions.models import Report
from tests.support.sitting import Sitting, client_of
from tests.support.visiting import address_of, answer, public_bank, show_answer, stored

pytestmark = pytest.mark.django_db


def test_a_report_carries_the_version_and_the_answer_and_counts_once(learner):
    public_bank()
    client, version = client_of(learner), stored("q1").live
    report = address_of("q1") + "report/"
    assert report in answer(client, "q1", version.feedback["trapped"]).text

    client.post(report, {"reason": "typo"})
    page = client.post(report, {"reason": "key", "comment": "See the manual."}, follow=True)

    sent = Report.objects.get()
    assert (sent.version, sent.learner, sent.reason) == (version, learner, "key")
    assert sent.response == version.feedback["trapped"]
    assert "sent to the authors" in page.text
    assert "Your answer is incorrect" in page.text


def test_reporting_needs_an_account_a_reason_and_a_public_question(client, learner):
    public_bank()
    report, typo = address_of("q1") + "report/", {"reason": "typo"}

    assert client.post(report, typo).url.startswith("/accounts/login/")
    client.force_login(learner)
    assert client.post(report, {"reason": "other"}).status_code == 400
    assert client.post(address_of("reserved") + "report/", typo).status_code == 404
    assert not Report.objects.exists()


def test_a_reply_is_shown_only_where_the_key_could_be(learner):
    public_bank()
    client, report = client_of(learner), address_of("q1") + "report/"
    client.post(report, {"reason": "key"})
    Report.objects.update(closed=timezone.now(), reply="The key stands.")

    assert "The key stands." not in client.get(report).text
    show_answer(client, "q1")
    assert "The key stands." in client.get(report).text
    Sitting.start(learner)
    assert "The key stands." not in client.get(report).text
