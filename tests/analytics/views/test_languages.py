"""Studying in another language than English."""

from datetime import date

import pytest
from django.test import Client
from lxml import html

from analytics.habits import preferences, reminders
from analytics.planning import plans
from analytics.readiness.updates import catch_up
from tests.support import banks
from tests.support.sitting import client_of, person
from tests.support.studying import questions_of, sit


@pytest.fixture
def blueprint(db, time_machine):
    time_machine.move_to("2027-03-01 18:00Z")
    return banks.published(50, length=10, pass_percent=66.5)


def reads(learner, **languages):
    vars(learner).update(languages)
    learner.save()
    return learner


def test_each_learners_mail_and_calendar_are_in_their_own_language(blueprint, settings, mailoutbox):
    settings.MAIL_ENABLED, settings.SITE_URL = True, "https://learn.example.com"
    spanish, brazilian = person("spanish"), person("brazilian")
    for learner in (spanish, brazilian):
        plans.save(learner, blueprint, exam_date=date(2027, 3, 8), minutes=30)
        preferences.change(learner, daily_reminder=True, feed_key=str(learner.pk))
    reads(spanish, language="es", browser_language="en")
    reads(brazilian, browser_language="pt-br")

    reminders.send_due()
    feed = Client().get(f"/calendar/{spanish.pk}/plan.ics", headers={"Accept-Language": "en"})

    bodies = {mail.to[0]: mail.body for mail in mailoutbox}
    assert "faltan 7 días" in bodies[spanish.email]
    assert "faltam 7 dias" in bodies[brazilian.email]
    assert "SUMMARY:NET-100: día del examen" in feed.text


def test_charts_have_spanish_labels_and_the_same_shapes(learner, blueprint):
    sit(learner, blueprint, questions_of(blueprint)[:30], share=0.5, days_ago=3)
    sit(learner, blueprint, questions_of(blueprint)[30:40])
    catch_up()

    def drawn_in(language):
        reply = client_of(reads(learner, language=language)).get("/exams/net-100/readiness/")
        page = html.fromstring(reply.text)
        shapes = page.xpath("//svg[contains(@class, 'chart')]//*[not(self::text)]")
        return [dict(shape.attrib) for shape in shapes], page.xpath("//svg/text/text()")

    (shapes, labels), (spanish_shapes, spanish_labels) = drawn_in("en"), drawn_in("es")

    assert any(shape.get("x1") == "66.50%" for shape in shapes)
    assert spanish_shapes == shapes
    assert "Passing score: 66.5%" in labels
    assert "Puntuación para aprobar: 66,5%" in spanish_labels
