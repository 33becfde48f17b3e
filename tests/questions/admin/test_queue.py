from datetime import timedelta

import pytest
from django.utils import timezone

from questions.admin import plugins
from questions.models import Report, Version
from tests.questions.admin.pages import Form, editor, stored, text_of, url


@pytest.fixture
def report(blueprint, learner):
    version = stored("q1").live
    return Report.objects.create(
        version=version,
        learner=learner,
        reason="key",
        comment="<b>Tempting</b> is right.",
        response=version.feedback["trapped"],
    )


def test_the_first_page_lists_what_needs_doing(client, report):
    editor(client, "q2").press("_review")
    long_ago = timezone.now() - timedelta(days=400)
    Version.objects.filter(question__ref="q3").update(published=long_ago)

    text = text_of(client.get("/admin/"))

    assert "Problem reports 1 q1: The answer shown as correct is incorrect" in text
    assert "Waiting for review 1 What does question q2 ask?" in text
    assert "Not reviewed for a year 1 What does question q3 ask?" in text
    assert "Next step Problem reports" in text
    assert "Topics with too few questions" not in text


def test_a_report_shows_the_version_that_was_answered(client, report):
    assert "1 open problem report" in editor(client, "q1").press("_publish", stem="Mended").text

    text = text_of(client.get(url("report_change", report.pk)))

    assert "<b>Tempting</b> is right." in text
    assert "Version 1, as the learner saw it What does question q1 ask?" in text
    assert "Tempting Their answer" in text
    assert "What has changed in version 2" in text


@pytest.mark.both_databases
def test_closing_tells_each_learner_once(client, report, learner):
    for who in (learner, None):
        Report.objects.create(version=report.version, learner=who, reason="typo")
    form = Form(client, url("report_change", report.pk))

    form.press(reply="Mended, thank you.", others_too="on")

    assert not Report.objects.filter(closed=None).exists()
    assert "already closed it" in form.press(reply="Again").text
    assert "Mended, thank you." in learner.notices.get().text


def test_a_higher_app_adds_to_the_pages(client, report, monkeypatch):
    section = plugins.Section("Extra section", 1, [plugins.Link("One", "/")], "Nothing.")
    monkeypatch.setattr(plugins, "QUEUE_SECTIONS", [lambda request, exams: section])
    panel = plugins.Panel("Extra panel", "admin/parts/pages.html", {})
    for slot in (plugins.QUESTION_PAGE, plugins.REPORT_PAGE):
        monkeypatch.setattr(slot, "links", [lambda request, row: [plugins.Link("Extra link", "/")]])
        monkeypatch.setattr(slot, "panels", [lambda request, row: panel])

    assert "Extra section" in text_of(client.get("/admin/"))
    for text in (editor(client, "q1").text, Form(client, url("report_change", report.pk)).text):
        assert "Extra link" in text
        assert "Extra panel" in text
