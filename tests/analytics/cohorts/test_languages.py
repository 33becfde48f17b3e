"""What is stored, mailed, exported and imported, for people who read different languages."""

import re
from datetime import timedelta

import pytest
from django.conf import settings
from django.utils import timezone, translation

from analytics.cohorts import reminders
from analytics.models import Decision, Readiness
from analytics.views.cohorts.forms import ResultFileForm
from analytics.vouchers import results
from analytics.vouchers.result_files import read_results
from courseiva.files.tables import read_table
from exams.cohorts import log
from tests.analytics.cohorts.test_decisions import give
from tests.analytics.cohorts.test_results import PASSED
from tests.support.cohorts import member_of, url
from tests.support.studying import words_on

SPANISH = {"Accept-Language": "es"}
LANGUAGES = [code for code, _name in settings.LANGUAGES]


def reads(user, language):
    user.language = language
    user.save()


def test_a_decision_is_read_in_each_readers_language(cohort, instructor, enrol):
    learner = enrol("holder", 0.95).learner
    with translation.override("pt-br"):
        (voucher,) = give(cohort, 1)
    page = url("cohort_decision", cohort, voucher.decision)

    assert "At least 60 new questions answered Answered: 60" in words_on(page, instructor)
    reads(instructor, "es")
    assert "Al menos 60 preguntas nuevas respondidas Respondidas: 60" in words_on(page, instructor)
    with translation.override("es"):
        assert "recibiste un cupón" in str(learner.notices.get())
        assert str(log.entries_of(cohort).get(action="voucher.decided")) == "Concedió un cupón"

    as_released = Decision.objects.get().evidence
    del as_released["wording"], as_released["sections"]
    as_released["conditions"] = [["At least 60 new questions answered", "60 so far", True]]
    Decision.objects.update(evidence=as_released)
    assert "Cumple At least 60 new questions answered 60 so far" in words_on(page, instructor)


def test_a_reminder_is_in_each_learners_language(
    cohort, instructor, settings, mailoutbox, time_machine
):
    settings.MAIL_ENABLED = True
    for language in ("en", "pt-br"):
        reads(member_of(cohort, language).learner, language)
    time_machine.move_to(timezone.now() + timedelta(days=8))

    with translation.override("es"):
        reminders.remind(cohort, by=instructor, message="100% by Friday")

    mails = {mail.to[0]: mail for mail in mailoutbox}
    assert mails["en@example.com"].subject == f"A reminder from {cohort}"
    assert "lembra você de estudar" in mails["pt-br@example.com"].body
    with translation.override("pt-br"):
        notice = str(cohort.members.first().learner.notices.latest("pk"))
    assert notice.endswith("de estudar para NET-100. 100% by Friday")


def test_a_csv_export_keeps_its_released_words_in_any_language(cohort, instructor, desk, enrol):
    member = enrol("a", 0.95)
    give(cohort, 1)
    results.record(member, sat=timezone.localdate(), passed=True, score=PASSED.score, by=instructor)
    enrol("b", 0.5, count=35, mode="quiz")
    member_of(cohort, "c")
    Readiness.objects.filter(learner=member.learner).update(p_pass=0.99)

    def exported(name, kind):
        return read_table(desk.get(url(name, cohort, kind), headers=SPANISH).content).rows

    header, a, b, c = exported("cohort_export", "csv")
    assert ",".join(header.cells[:16]) == (
        "Learner,Email,Group,Chance of passing,Predicted score (%),Likely from (%),Likely to (%),"
        "On new questions (%),First answers,On repeats (%),Repeats,Last active,Last timed mock,"
        "Voucher rule,Addressing,Routing"
    )
    assert (*a.cells[2:4], a.cell(13)) == ("Ready", "over 95%", "Met")
    assert b.cell(13) == "Chance too low, too few answers, no recent mock"
    assert c.cell(2) == c.cell(13) == "Too little evidence"
    header, row = exported("cohort_vouchers_export", "csv")
    assert ",".join(header.cells) == "Learner,Email,State,Issued,Booked for,Expires,Result,Notes"
    assert (row.cell(2), row.cell(6)) == ("Sat", "Passed")
    header, row = exported("cohort_results_export", "csv")
    assert ",".join(header.cells[:7]) == "Learner,Email,Date,Result,Score,Verdict,Chance of passing"
    assert row.cells[3:6] == ("Passed", "72.50", "Ready")

    assert exported("cohort_results_export", "xlsx")[1].cell(3) == "Aprobado"
    for language in LANGUAGES:
        address, headers = (
            url("cohort_results_export", cohort, "xlsx"),
            {"Accept-Language": language},
        )
        (line,), _ = read_results(desk.get(address, headers=headers).content)
        assert line == PASSED._replace(sat=timezone.localdate())


@pytest.mark.parametrize(
    ("header", "day", "passed", "failed"),
    [
        ("Correo electrónico;Resultado;Fecha;Puntuación", "14/03/2026", "Aprobada", "suspenso"),
        ("Correo del alumno;¿Aprobado?;Fecha del examen;Nota", "14 de marzo de 2026", "Sí", "no"),
        ("Email;Estado;Fecha;Calificación", "14-mar-2026", "APTO", "no aprobado/a"),
        ("Correo;Calificación;Fecha;Puntaje", "14/3/26", "aprobó", "Reprobado"),
        ("E-mail;Situação;Data da prova;Pontuação", "14 de março de 2026", "aprovado", "reprovada"),
        ("Endereço de e-mail;Aprovado(a);Data;Nota final", "14/03/2026", "sim", "NÃO"),
    ],
)
def test_results_are_read_in_spanish_and_portuguese(header, day, passed, failed):
    rows = [header, *(f"a@example.com;{word};{day};72,5" for word in (passed, failed, "S"))]

    first, second, unclear = read_results("\n".join(rows).encode())[0]

    assert [first, second] == [PASSED, PASSED._replace(row=3, passed=False)]
    assert "“S” is unclear" in unclear.problem  # sí, or suspenso


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_file_written_as_the_help_says_is_read(language):
    with translation.override(language):
        told = ResultFileForm().fields["file"].help_text
    words = r"colum?na?s (.+), (.+) \((.+) o[ru]? (.+)\) \w+ (\w+)\. \w+ \w+ (\w+)"
    email, result, yes, no, day, score = re.search(words, told).groups()
    rows = [f"{email};{result};{day};{score}"]
    rows += [f"a@example.com;{word};2026-03-14;72,5" for word in (yes, no)]

    lines, _ = read_results("\n".join(rows).encode())

    assert lines == [PASSED, PASSED._replace(row=3, passed=False)]
