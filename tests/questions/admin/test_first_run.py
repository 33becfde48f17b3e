"""The checklist, the details that an import asks for, and loading a bundled bank."""

import pytest

from courseiva.tasks import runner
from questions.formats import write_bank
from questions.models import Blueprint, Exam, Question
from tests.questions.admin.pages import Form, text_of, url
from tests.questions.admin.test_imports import send
from tests.support import banks
from tests.support.sitting import client_of

SHEET = "Question,Option A,Option B,Correct answer,Topic\n" + "".join(
    f"Which value does setting number {n} take?,On,Off,A,{'Identity' if n < 9 else 'Storage'}\n"
    for n in range(12)
)


@pytest.fixture
def asked(client):
    return send(client, SHEET, exam="AZ-104").press("_publish")


def weights(form, *values):
    return dict(zip((name for name in form.values if "weight" in name), values, strict=True))


def test_an_import_asks_for_the_exams_details_and_a_later_one_keeps_them(client, asked):
    assert "Describe AZ-104" in asked.text
    assert [asked[name] for name in weights(asked, 0, 0)] == ["75", "25"]
    assert "Exams to describe" in client.get("/admin/").text
    details = {"title": "Azure Administrator", "vendor": "Microsoft", "public": "sample"}
    details |= {"length": 8, "minutes": 100, "pass_percent": 65, **weights(asked, 60, 40)}

    asked.send(fields=details)
    again = send(client, SHEET + "Is this one new?,Yes,No,A,Storage", exam="AZ-104")

    assert "Describe AZ-104" not in again.press("_publish").text
    blueprint = Blueprint.objects.get()
    assert (blueprint.exam.title, blueprint.exam.vendor) == ("Azure Administrator", "Microsoft")
    assert (blueprint.length, blueprint.minutes, blueprint.pass_percent) == (8, 100, 65)
    assert [topic.weight for topic in blueprint.topics.all()] == [60, 40]
    assert Question.objects.filter(pool="public").count() == 10
    assert "Exams to describe" not in client.get("/admin/").text


def test_details_that_cannot_work_are_refused_or_warned_of(asked):
    assert "a weight above 0" in asked.press(title="Azure", fields=weights(asked, 0, 0)).text
    assert Exam.objects.get().title == "AZ-104"

    assert "too few questions for a mock exam" in asked.press(title="Azure", length=50).text
    assert not Question.objects.filter(pool="public").exists()


def test_a_file_that_describes_its_exam_is_not_asked(client):
    file = write_bank(banks.bank(), "json").data

    assert "Describe" not in send(client, file, exam="").press("_publish").text


def test_the_checklist_follows_the_site_until_it_is_hidden(client, administrator, set_site):
    owner = client_of(administrator)
    assert "1. Name your site Add your name" in text_of(owner.get("/admin/"))
    assert "Set up your site" not in client.get("/admin/").text

    set_site(name="Acme")
    assert "1. Name your site Done" in text_of(owner.get("/admin/"))

    assert "Set up your site" not in Form(owner, "/admin/").press().text


def test_an_administrator_loads_and_updates_a_bundled_bank(administrator, settings, tmp_path):
    settings.BUNDLED_BANKS_DIR, owner = tmp_path, client_of(administrator)
    (tmp_path / "NET-100").mkdir()

    for size, button in [(3, "Load NET-100"), (4, "Update NET-100")]:
        (tmp_path / "NET-100/bank.json").write_bytes(write_bank(banks.bank(size), "json").data)
        page = Form(owner, url("exam_bundled"))
        assert button in page.text
        job = page.press(code="NET-100").address
        runner.run_due()

        assert f"with {size} published questions" in owner.get(job, follow=True).text
