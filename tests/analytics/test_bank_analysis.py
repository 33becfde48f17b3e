from random import Random

import pytest
from django.urls import reverse
from django.utils import timezone

from analytics.bank_analysis import analyse_exam, suspect_keys
from analytics.models import BankStatistics, VersionStatistics
from analytics.readiness.calibrations import calibrate_due
from courseiva.db.bulk import update_rows
from exams.attempts import creation, submission
from questions.models import Exam, Report
from tests.support.banks import published
from tests.support.sitting import client_of, person, right_response, wrong_response

pytestmark = pytest.mark.both_databases


def sit(learner, blueprint, knows):
    """Whoever knows the subject chooses the "trap" of q1, whose key is wrong."""
    attempt, _ = creation.start_exam(learner, blueprint)
    items = list(attempt.items.select_related("version", "question").order_by("question"))
    for item in items:
        as_keyed = knows() != (item.question.ref == "q1")
        item.response = (right_response if as_keyed else wrong_response)(item)
        item.answered, item.seconds = timezone.now(), 40
    update_rows(items, ["response", "answered", "seconds"])
    submission.submit(attempt.pk, learner)


def test_a_wrong_key_reaches_its_authors_queue_until_they_deal_with_it(author):
    blueprint, random = published(12), Random(1)
    blueprint.exam.authors.add(author)
    for number in range(30):
        skill = 0.9 if number % 2 else 0.25
        sit(person(f"learner{number}"), blueprint, lambda skill=skill: random.random() < skill)
    sit(author, blueprint, lambda: True)

    calibrate_due()

    suspect = suspect_keys(Exam.objects.all()).get()
    assert (suspect.version.question.ref, suspect.sample, suspect.median_seconds) == ("q1", 30, 40)
    assert suspect.suspect_key == suspect.version.feedback["trapped"]
    assert BankStatistics.objects.get().mocks == 30
    assert 0.6 < BankStatistics.objects.get().reliability < 1

    client = client_of(author)
    url = reverse("admin:analytics_versionstatistics_change", args=[suspect.pk])
    report = Report.objects.create(version=suspect.version, reason="key")
    assert url in client.get(reverse("admin:index")).text
    assert (
        url
        in client.get(
            reverse("admin:questions_question_change", args=[suspect.version.question_id])
        ).text
    )
    assert (
        "reliability"
        in client.get(reverse("admin:questions_exam_change", args=[blueprint.exam_id])).text
    )
    for address in (url, reverse("admin:questions_report_change", args=[report.pk])):
        assert "May be the correct answer" in client.get(address).text
    listed = reverse("admin:analytics_versionstatistics_changelist")
    assert url in client.get(listed, {"version__question__exam__id__exact": blueprint.exam_id}).text
    assert client_of(person("other", "author")).get(url).status_code == 404

    client.post(url)
    analyse_exam(blueprint.exam_id)
    assert not suspect_keys(Exam.objects.all())
    assert VersionStatistics.objects.count() == 12
