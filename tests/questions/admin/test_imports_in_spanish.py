"""Messages follow the author's language. What is imported and exported does not."""

import pytest
from django.utils import translation

from courseiva.errors import InputError
from courseiva.models import AuditEntry
from questions.formats import WRITERS, read_bank, write_bank
from questions.formats.places import worded_place
from questions.importing.pieces import pieces_of
from questions.models import Question
from questions.records import Bank
from tests.questions.admin.pages import editor
from tests.questions.admin.test_imports import send
from tests.questions.formats.test_losses import EXAMPLES
from tests.support import banks

SHEET = """Question,Option A,Option B,Correct answer,Image
Which has no key?,One,Two,,
Which port does this service use?,21,22,B,ports.png
Is SSH encrypted?,,,true,
"""
EVERY_TYPE = Bank(questions=list(EXAMPLES.values()))


def choose(user, language):
    user.language = language
    user.save()


@pytest.mark.parametrize("name", [name for name in WRITERS if name != "xlsx"])  # it holds the time
def test_an_export_is_the_same_in_spanish_and_reads_back_the_same(name):
    english = write_bank(EVERY_TYPE, name)
    with translation.override("es"):
        spanish = write_bank(EVERY_TYPE, name)
        read = read_bank(spanish.data)

    assert spanish.data == english.data
    assert read.questions == read_bank(english.data).questions
    assert len(spanish.losses) == len(english.losses)
    assert not set(spanish.losses) & set(english.losses)


def test_records_have_the_same_places_and_doubts_in_spanish():
    english = read_bank(SHEET.encode())
    with translation.override("es"):
        spanish = read_bank(SHEET.encode())

    assert spanish.questions == english.questions
    assert [each.handle for each in pieces_of(spanish)] == [p.handle for p in pieces_of(english)]
    assert spanish.skipped[0].reason == "No se indica la respuesta correcta."


def test_each_author_reads_a_stored_doubt_in_their_own_language(client, author):
    choose(author, "es")
    preview = send(client, SHEET)
    assert 'No se importó la columna "Image"' in preview.text
    assert "fila 2 No se indica la respuesta correcta." in preview.text
    preview.press("_import")
    doubtful = Question.objects.exclude(doubts="").get()

    assert 'No se importó la columna "Image"' in editor(client, doubtful.ref).text
    choose(author, "en")
    assert 'The column "Image" was not imported' in editor(client, doubtful.ref).text
    assert "2 new, 1 with errors" in str(AuditEntry.objects.get(action="bank.imported"))
    assert Question.objects.filter(options__text="True", placements__topic__name="General").exists()


def test_a_preview_in_spanish_can_be_confirmed_in_english(client, author, blueprint):
    Question.objects.filter(ref="q1").update(status=Question.Status.IN_REVIEW)
    changed = banks.question("q1", stem="Which is it now?", objective="1.1 Read a routing table")
    choose(author, "es")
    data = write_bank(Bank(questions=[changed]), "json").data
    preview = send(client, data, exam=blueprint.exam.code)
    assert "Está en revisión." in preview.text
    assert "1 objetivo nuevo." in preview.text

    choose(author, "en")
    preview.press("_import")

    assert Question.objects.get(ref="q1").stem == "Which is it now?"


@pytest.mark.parametrize(
    ("where", "shown"),
    [
        ("page 2, line 14", "página 2, línea 14"),
        ('file 1.xlsx, row 3 of "Ports, line 2"', 'file 1.xlsx, fila 3 de "Ports, line 2"'),
        ("line 1.txt, question 4 (a, b)", "line 1.txt, pregunta 4 (a, b)"),
        ("problem/dns.xml, line 9, part 2", "problem/dns.xml, línea 9, parte 2"),
    ],
)
def test_a_place_is_translated_but_not_the_names_in_it(where, shown):
    assert worded_place(where) == where
    with translation.override("es"):
        assert worded_place(where) == shown


@pytest.mark.parametrize(
    ("exam", "message"),
    [
        ('{"minutes": "long"}', "minutes: Debe ser un número entero."),
        ('{"minutes": 0}', "minutes: Debe ser como mínimo 1."),
        ('{"pass_percent": 0}', "pass_percent: Debe ser mayor que 0."),
        ('{"navigation": "up"}', "navigation: Debe ser uno de estos valores: 'free', 'forward'."),
        ('{"topics": [{"weight": 1}]}', "topics 1 name: Es obligatorio."),
        ('{"topics": [{"name": "", "weight": 1}]}', "Debe tener al menos 1 carácter."),
        ('{"topics": 3}', "topics: Debe ser una lista."),
        ('{"lab_percent": 20}', 'lab_percent: Indica también "labs"'),
    ],
)
def test_validation_errors_are_plain_sentences(exam, message):
    with translation.override("es"), pytest.raises(InputError) as refusal:
        read_bank(f'{{"format": 1, "questions": [], "exam": {exam}}}'.encode())

    assert message in str(refusal.value)


@pytest.mark.parametrize("language", ["en", "es", "pt-br"])
def test_the_upload_pages_example_can_be_imported(language):
    with translation.override(language):
        example = translation.gettext("1. Which port does SSH use?\nA. 21\nB. 22\nAnswer: B")

    (question,) = read_bank(example.encode()).questions
    assert [option.correct for option in question.options] == [False, True]
