"""An exam's language, and attempts that are read in another than they were taken in."""

import copy
import json
import re
from importlib import import_module

import pytest
from django.apps import apps
from django.core.exceptions import ValidationError
from django.db import connection
from django.test import Client
from django.urls import reverse
from django.utils import translation

from courseiva.operations.backup_format import as_line
from courseiva.phrases import worded
from exams.models import Attempt
from exams.practice import sessions
from exams.practice.selections import Selection
from exams.regrading import proposals, regrades
from questions import languages
from questions.catalog.addresses import question_address
from questions.models import Blueprint, Exam, Question, Version
from questions.records import Option
from tests.support import banks
from tests.support.practising import Practice
from tests.support.sitting import Sitting, client_of

TRUE_OR_FALSE = [Option(text="True", correct=True), Option(text="False")]


def in_spanish(client, address):
    return client.get(address, follow=True, headers={"Accept-Language": "es"})


@pytest.fixture(autouse=True)
def back_to_english():
    yield
    translation.deactivate()


@pytest.mark.parametrize(
    ("typed", "attributes"),
    [
        (" pt_br ", 'lang="pt-BR" dir="auto"'),
        ("es-419", 'lang="es-419" dir="auto"'),
        ("fil", 'lang="fil" dir="auto"'),
        ("AR", 'lang="ar" dir="rtl"'),
        ("pa-arab", 'lang="pa-Arab" dir="rtl"'),
    ],
)
def test_a_language_code_is_tidied(typed, attributes):
    exam = Exam(code="X", slug="x", title="X", language=typed)
    exam.clean_fields()
    assert exam.lang_attrs == attributes


@pytest.mark.parametrize("typed", ["English", "jp", "e", 'en" hidden', "en-"])
def test_what_is_not_a_language_code_is_refused(typed):
    with pytest.raises(ValueError, match="such as en, es"):
        languages.tag(typed)
    with pytest.raises(ValidationError, match="not a language code"):
        Exam(code="X", slug="x", title="X", language=typed).clean_fields()


def test_an_exams_text_has_its_language_on_every_page(db, learner, administrator):
    banks.published(questions=banks.every_type(pool="public", set="All"), language="ja")
    question = Question.objects.get(ref="single")
    practice = Practice.start(learner, count=2)
    practice.answer(1, correctly=True)
    download = Practice.start(learner, download=True)
    pages = {
        "practice": practice.open(2),
        "explained": practice.open(1),
        "download": download.client.get(reverse("practice_download", args=[download.id])),
    }
    download.finish()
    mock = Sitting.start(learner)
    address = mock.attempt.get_absolute_url()
    pages["room"] = mock.client.get(address)
    assert mock.answer_all(right=0).submit()["language"] == "ja"
    authors = [
        reverse("admin:questions_question_review", args=[question.pk]),
        reverse("admin:questions_question_history", args=[question.pk]),
        reverse("admin:exams_correction_new", args=[question.live_id]),
    ]
    for client, addresses in (
        (mock.client, [address, f"{address}1/", f"{address}explanations/"]),
        (Client(), ["/", question_address(question), "/exams/net-100/sets/all/"]),
        (client_of(administrator), authors),
    ):
        pages |= {each: client.get(each) for each in addresses}

    for name, page in pages.items():
        own = re.findall(
            r"<(?:div|span)([^>]*)>(?:<p[^>]*>)?(?:What does|Tempting|SECRET)", page.text
        )
        assert own, name
        assert [tag for tag in own if 'lang="ja"' not in tag] == [], name


def test_the_words_in_a_version_are_the_readers_whoever_published_it(db, learner):
    questions = [
        banks.question("a", "truefalse", options=TRUE_OR_FALSE),
        banks.question("b", "multiple"),
    ]
    with translation.override("pt-br"):
        banks.published(questions=questions)
    mock = Sitting.start(learner)
    address = mock.attempt.get_absolute_url()

    english, spanish = mock.client.get(address).text, in_spanish(mock.client, address).text

    assert Version.objects.get(type="multiple").prompt["instruction"] == "Choose two."
    assert all(text in english for text in ("Choose two.", "True", "False"))
    assert "Elige dos opciones." in spanish
    assert re.search(r'<div class="prose"\s*><p[^>]*>Verdadero', spanish)  # it has no `lang`
    mock.answer_all().submit()
    assert "Falso" in in_spanish(mock.client, f"{address}explanations/").text


def test_a_title_its_notes_and_a_regrade_are_worded_for_the_reader(db, learner, author):
    banks.published(2, length=3)
    mock = Sitting.start(learner).answer_all(right=0)
    mock.submit()
    proposal = proposals.propose([mock.item(1).version], "full_credit", [])
    proposals.record(proposal, reason="Unclear.", by=author)
    regrades.catch_up()

    english, spanish = mock.read(), in_spanish(mock.client, mock.url).json()

    assert (english["title"], spanish["title"]) == ("NET-100 mock exam", "Simulacro de NET-100")
    assert english["notes"][0].startswith("Only 2 of the 3 questions")
    assert spanish["notes"][0].startswith("Solo hay 2 preguntas")
    told = "de “Simulacro de NET-100”. Tu puntuación pasó de 0 sobre 2 a 1 sobre 2."
    assert told in in_spanish(mock.client, "/notices/").text


@pytest.mark.parametrize(
    ("mode", "title", "shown"),
    [
        ("mock", "NET-100 mock exam", "Simulacro de NET-100"),
        ("practice", "Practice: Missed · 100% IPv6", "Práctica: Preguntas falladas · 100% IPv6"),
        ("quiz", "Timed quiz: 3 topics", "Cuestionario cronometrado: 3 temas"),
        ("assignment", "NET-100 mock exam", "NET-100 mock exam"),
    ],
)
def test_our_own_titles_from_the_first_release_are_translated(db, learner, mode, title, shown):
    banks.published(1)
    Sitting.start(learner)
    Attempt.objects.update(mode=mode, title=title, wording=None)

    migration = import_module("exams.migrations.0011_attempt_wording")
    migration.word_titles(apps, connection.schema_editor())

    with translation.override("es"):
        assert str(Attempt.objects.get()) == shown


def test_a_number_that_waited_in_the_browser_keeps_the_language_it_was_typed_in(db, learner):
    rows = [Option(text="1125", correct=True), Option(text="1.125")]
    banks.published(questions=[banks.question("a", "numerical", options=rows)])
    mock = Sitting.start(learner)

    mock.save(1, ["1.125"], language="es")
    mock.save(1, ["1.125"], language="en", flagged=True)

    hint = mock.client.get(reverse("read_number"), {"text": "1.125", "language": "es"}).json()
    assert hint["message"].startswith("This can mean 1125 or 1,1250.")
    assert mock.submit()["score"]["points"] == 1


def test_a_queued_practice_answer_keeps_the_language_it_was_typed_in(db, learner):
    rows = [Option(text="1125", correct=True), Option(text="1.125")]
    banks.published(questions=[banks.question("a", "numerical", options=rows)])
    session = sessions.start_practice(learner, Blueprint.objects.get(), Selection(count=1))

    client_of(learner).put(
        reverse("api:check_answer", args=[session.pk, 1]),
        {"fields": ["1.125"], "language": "es"},
        content_type="application/json",
    )

    assert session.items.get().credit == 1


def test_an_attempts_notes_are_english_text_that_a_backup_keeps_as_data(db, learner):
    banks.published(questions=[banks.question("a")])
    Blueprint.objects.update(length=5)
    Sitting.start(learner)
    with translation.override("es"):
        notes = copy.deepcopy(Attempt.objects.get().notes)

        assert " ".join(notes) == "Only 1 of the 5 questions is available, so this is shorter."
        assert "disponible" in str(notes[0])
    assert json.loads(as_line([notes]))[0][0]["values"] == {"count": 1, "wanted": 5}


def test_a_log_entry_names_a_question_version_in_its_readers_language(db):
    banks.published(questions=[banks.question("a")])
    with translation.override("es"):
        stored = Version.objects.get().name.stored()

    assert worded(stored) == "a, version 1"
