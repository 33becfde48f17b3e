"""Work on a large bank. Here, a bank is large with more than five questions."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from courseiva.db import turns
from courseiva.models import AuditEntry, Task
from courseiva.tasks import Progress, runner
from questions import importing
from questions.admin import bank_report
from questions.authoring import publishing
from questions.formats import read_bank, write_bank
from questions.models import Question, Upload, Version
from tests.questions.admin.pages import Form, act, editor, text_of, url
from tests.support import banks


@pytest.fixture(autouse=True)
def small_limits(settings, monkeypatch):
    settings.MOST_QUESTIONS_AT_ONCE, settings.MOST_BYTES_AT_ONCE = 5, 1000

    def in_fours(items, *args, batches=turns.batches, **kwargs):
        return batches(items, 4)

    monkeypatch.setattr(turns, "batches", in_fours)
    monkeypatch.setattr(turns, "PIECE_BYTES", 4000)


class Crash(BaseException):
    """Like a kill, it gives the job no chance to record anything."""


def crash_in_the_second_batch(monkeypatch):
    def save(progress, more, real=Progress.save, **place):
        if more and progress.task.done:
            raise Crash
        real(progress, more, **place)

    with monkeypatch.context() as patch:
        patch.setattr(Progress, "save", save)
        with pytest.raises(Crash):
            runner.run_due()


def preview_of(client, bank):
    file = SimpleUploadedFile("bank.json", write_bank(bank, "json").data)
    client.post(url("question_import"), {"chosen": file}, follow=True)
    return Form(client, "", finish(client))


def statuses():
    return dict(Question.objects.values_list("ref", "status"))


def finish(client):
    """Runs the newest job, and gives the page that its progress bar leads to."""
    task = Task.objects.latest("created")
    assert "Stop this job" in client.get(task.get_absolute_url()).text
    runner.run_due()
    return client.get(task.get_absolute_url(), follow=True)


def test_a_large_export_is_made_in_the_background_and_says_what_it_loses(client, blueprint):
    chosen = [f"q{n}" for n in range(1, 8)]
    act(client, "export_chosen", chosen).send("download", to="gift")

    ready = text_of(finish(client))

    assert "What this file does not keep" in ready
    assert "Download net-100" in ready
    file = b"".join(client.get(f"{Task.objects.get().get_absolute_url()}file/"))
    assert [each.stem for each in read_bank(file).questions] == [
        banks.question(ref).stem for ref in chosen
    ]


def test_an_author_who_loses_the_exam_while_the_job_waits_gets_no_file(client, blueprint):
    Form(client, url("exam_export", blueprint.exam_id)).send(to="json")
    blueprint.exam.authors.clear()

    assert "no longer its author" in text_of(finish(client))
    assert client.get(f"{Task.objects.get().get_absolute_url()}file/").status_code == 404


def test_the_bank_report_is_computed_once_then_paged_and_says_when_it_is_old(
    client, author, monkeypatch
):
    monkeypatch.setattr(bank_report, "_FINDINGS_ON_A_PAGE", 2)
    monkeypatch.setattr(bank_report, "_FINDINGS_IN_A_PART", 4)
    blueprint = banks.published(
        questions=[banks.question(f"q{n}", stem="The same?") for n in range(8)]
    )
    blueprint.exam.authors.add(author)
    address = url("blueprint_report", blueprint.pk)
    client.get(address)
    client.get(address)  # a second tab
    first = finish(client).context

    def findings(number):
        return client.get(address, {"page": number}).context["findings"]

    found = [each for number in first["shown"].paginator.page_range for each, _ in findings(number)]
    twins = [each["question"] for each in found if "nearly the same as" in each["message"]]
    assert twins == [f"q{n}" for n in range(1, 8)]
    assert (len(found), Task.objects.count()) == (first["report"]["warnings"], 1)

    editor(client, "q7").send(stem="Which of these four words has nothing to do with the others?")
    old = Form(client, address)
    assert "The bank has changed since then" in old.text
    old.send()

    new = finish(client)
    assert "has changed" not in new.text
    assert new.context["report"]["warnings"] < first["report"]["warnings"]


@pytest.mark.both_databases
def test_an_interrupted_import_goes_on_and_counts_everything_once(client, monkeypatch):
    preview = preview_of(client, banks.bank(10))
    assert "New 10" in preview.text
    preview.send("_publish")
    preview.send("_publish")  # a double click

    crash_in_the_second_batch(monkeypatch)
    assert Question.objects.count() == 4
    editor(client, "q1").send(stem="Edited while the server was away?")
    done = text_of(finish(client))

    assert "10 new. 10 questions published." in done
    assert (Version.objects.count(), Upload.objects.count()) == (10, 0)
    assert Question.objects.get(ref="q1").stem == "Edited while the server was away?"
    assert AuditEntry.objects.filter(action="bank.imported").count() == 1


def test_an_interrupted_import_overwrites_no_edit_that_its_preview_did_not_show(
    client, blueprint, monkeypatch
):
    reworded = [banks.question(f"q{n}", stem=f"Reworded {n}?") for n in range(1, 11)]
    preview_of(client, banks.bank(questions=reworded)).send("_publish")
    crash_in_the_second_batch(monkeypatch)

    editor(client, "q9").send(stem="My own edit?")

    assert "Someone changed q9 during this import" in text_of(finish(client))
    assert Question.objects.get(ref="q9").stem == "My own edit?"


def test_an_import_whose_bank_changes_while_it_waits_is_previewed_again(client, blueprint):
    reworded = [banks.question(f"q{n}", stem=f"Reworded {n}?") for n in range(1, 11)]
    preview_of(client, banks.bank(questions=reworded)).send("_publish")
    editor(client, "q9").send(stem="My own edit?")

    again = Form(client, "", finish(client))

    assert "Nothing was imported" in again.text
    assert not Question.objects.filter(stem__startswith="Reworded").exists()
    again.send("_publish")
    assert "10 changed. 10 questions published." in text_of(finish(client))


def test_a_small_import_does_not_wait_in_its_request_for_another_import(client):
    preview = Form(client, url("question_import")).press(pasted="Is it? {T}", exam="NEW-1")

    with importing.one_at_a_time():
        assert "Stop this job" in preview.press("_publish").text

    assert "1 question published" in text_of(finish(client))


@pytest.mark.both_databases
def test_publishing_many_publishes_only_what_its_page_showed(client, author, monkeypatch):
    exam, _ = importing.apply(importing.plan(banks.bank(10)))
    exam.authors.add(author)
    act(client, "publish")
    shown = Form(client, "", finish(client))
    assert "Publish 10 questions" in shown.text
    assert "Publish questions Waiting for you to confirm" in text_of(client.get("/admin/"))

    shown.send("confirmed")
    Question.objects.filter(ref="q2").update(stem="Changed while the job waited?")
    shown = Form(client, "", finish(client))
    assert "Nothing was published" in shown.text
    assert "Changed while the job waited?" in shown.text

    shown.send("confirmed")
    crash_in_the_second_batch(monkeypatch)
    Question.objects.filter(ref="q8").update(stem="Changed halfway through?")
    publishing.retire(Question.objects.filter(ref="q9"))
    done = text_of(finish(client))

    assert "8 questions published. q8 was not published. Someone changed it" in done
    assert (statuses()["q8"], statuses()["q9"], Version.objects.count()) == ("draft", "retired", 8)
    assert "Your background jobs 1 Publish questions Finished" in text_of(client.get("/admin/"))


@pytest.mark.parametrize(
    ("action", "said", "left"),
    [
        ("retire", "10 questions retired", {"retired"}),
        ("mark_for_review", "10 questions sent for review", {"in_review"}),
        ("delete_unused", "10 questions deleted.", set()),
    ],
)
def test_an_interrupted_action_goes_on(client, blueprint, monkeypatch, action, said, left):
    asked = act(client, action)
    if action == "delete_unused":
        asked.send("confirmed")

    crash_in_the_second_batch(monkeypatch)

    assert said in text_of(finish(client))
    assert set(statuses().values()) == left
