from datetime import date, timedelta
from decimal import Decimal

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone
from django.utils.formats import date_format

from analytics import outcomes
from analytics.models import RealResult
from analytics.vouchers import results
from analytics.vouchers.proposals import propose
from analytics.vouchers.result_files import Line, read_results
from courseiva.errors import InputError
from courseiva.files.tables import read_table, write_xlsx
from exams.cohorts import memberships, rosters
from tests.support.cohorts import cohort_of, member_of, said, url
from tests.support.sitting import client_of, person
from tests.support.studying import words_on

PASSED = Line(2, "a@example.com", date(2026, 3, 14), True, Decimal("72.5"))


@pytest.mark.parametrize(
    "file",
    [
        b"Email,Result,Date,Score\na@example.com,pass,2026-03-14,72.5",
        b"Score;E-Mail;Exam date;Pass/Fail\n72,5 %;A@Example.com;14.03.2026;PASSED",
        b"Status,Date,Candidate email,Grade,Score,Exam Date\n"
        b"Done,2026-01-01,A <a@example.com>,P,72.5/100,3/14/2026",
        write_xlsx([("Email", "Passed?", "Date", "Score"), ("a@example.com", 1, PASSED.sat, 72.5)]),
    ],
    ids=["plain", "continental", "test center", "workbook"],
)
def test_results_are_read_as_people_save_them(file):
    assert read_results(file)[0] == [PASSED]


def test_a_full_stop_and_a_thousands_separator_are_forgiven():
    (line,), _ = read_results(b'Email,Result,Date,Score\na@example.com,Pass.,2026-03-14,"1,000"')

    assert line == PASSED._replace(score=1000)


def test_a_date_that_could_be_two_days_is_never_guessed():
    file = b"Email,Result,Date\na@example.com,fail,01/02/2026"

    with pytest.raises(InputError, match="01/02/2026” is unclear"):
        read_results(file)
    assert read_results(file, day_first=True)[0][0].sat == date(2026, 2, 1)
    assert read_results(file, day_first=False)[0][0].sat == date(2026, 1, 2)


def test_a_missing_column_is_named():
    with pytest.raises(InputError, match="Not found: Date"):
        read_results(b"Email,Result\na@example.com,pass")


@pytest.mark.parametrize(
    ("typed", "score", "unread"),
    [
        ("83.333", Decimal("83.33"), ""),
        ("66,6666667 %", Decimal("66.67"), ""),
        ("8.1E+02", 810, ""),
        ("N/A", None, ""),
        ("1.000", None, "1.000"),
        ("pending", None, "pending"),
    ],
)
def test_no_score_rejects_its_row(typed, score, unread):
    file = f"Email;Result;Date;Score\na@example.com;pass;2026-03-14;{typed}"

    assert read_results(file.encode())[0] == [PASSED._replace(score=score, unread_score=unread)]


def test_columns_with_unknown_titles_are_chosen_in_the_preview(cohort, desk):
    member_of(cohort, "a")
    page, file = (
        url("cohort_results_import", cohort),
        b"Who,How,When\na@example.com,pass,01/02/2026",
    )
    first = desk.post(page, {"file": SimpleUploadedFile("results.csv", file)}).context
    assert "Not found: Email, Result, Date" in first["trouble"]

    chosen = {"email": 0, "passed": 1, "sat": 2, "score": "", "order": "day"}
    second = desk.post(page, first["columns"].initial | chosen | {"lines": first["signed"]}).context
    desk.post(page, second["columns"].initial | chosen | {"lines": second["signed"]})

    assert RealResult.objects.values_list("sat", "passed").get() == (date(2026, 2, 1), True)


def test_imported_results_are_shown_against_the_predictions(cohort, instructor, desk, enrol):
    for name, share in (("a", 0.95), ("b", 0.95), ("c", 0.4)):
        enrol(name, share, days_ago=2)
    rosters.add(cohort, [(person("absent").email, "")], by=instructor)
    today, page = timezone.localdate(), url("cohort_results_import", cohort)
    file = f"""Email,Result,Date,Score
        a@example.com,pass,{today},810
        b@example.com,fail,{today},0
        c@example.com,fail,{today}
        a@example.com,fail,{today}
        absent@example.com,pass,{today}
        nobody@example.com,pass,{today}
        c@example.com,no show,{today}
        c@example.com,pass,soon
        c@example.com,pass,{today + timedelta(days=2)}
        c@example.com,pass,{today},1.000"""

    preview = desk.post(page, {"file": SimpleUploadedFile("results.csv", file.encode())}).context

    assert [(line.row, line.problem) for line in preview["bad"]] == [
        (5, "Row 2 is for the same learner and day."),
        (6, "This learner has not joined the cohort."),
        (7, "No learner in this cohort has this email address."),
        (8, "The result “no show” is unclear. Write “Passed” or “Failed”."),
        (9, "“soon” is not a date like 2026-03-14."),
        (10, "The date of the exam is in the future."),
        (11, "Row 4 is for the same learner and day."),
    ]
    assert not RealResult.objects.exists()
    for _ in range(2):
        desk.post(page, {"lines": preview["signed"]})
    words = words_on(url("cohort_results", cohort), instructor)
    assert "1 of 3 passed the real exam" in words
    assert "Ready 2 1 2.0 ≈ Borderline 0 0 – ✗ Not ready 1 0 0.0" in words
    _, *rows = read_table(desk.get(url("cohort_results_export", cohort, "xlsx")).content).rows
    assert [row.cells[3:5] for row in rows] == [("Failed", ""), ("Failed", "0"), ("Passed", "810")]
    assert [each.standing.email for each in propose(cohort, 3).candidates] == [
        "b@example.com",
        "c@example.com",
    ]


def test_an_instructor_types_a_result_and_removes_only_their_own(cohort, blueprint, desk, enrol):
    member, page = enrol("a", 0.9, count=5), url("cohort_results", cohort)
    today, learner = timezone.localdate(), member.learner
    own = outcomes.record(learner, blueprint, sat=today, passed=True, by=learner)
    typed = {"member": member.pk, "passed": "fail", "sat": today - timedelta(days=30)}

    assert "in the future" in desk.post(page, typed | {"sat": today + timedelta(days=2)}).text
    desk.post(page, typed)
    mistake = RealResult.objects.get(passed=False)
    day = date_format(mistake.sat)
    assert f"of {day}: Failed the exam" in said(desk.post(page, {"remove": mistake.pk}))
    assert f"{day}: Failed the exam" in words_on(url("cohort_log", cohort), mistake.recorded_by)

    assert "only they can remove it" in said(desk.post(page, {"remove": own.pk}))
    assert RealResult.objects.get() == own


def test_replacing_a_learners_own_result_is_never_silent(
    cohort, blueprint, instructor, desk, enrol
):
    member, page = enrol("a", 0.9, count=5), url("cohort_results", cohort)
    today, learner = timezone.localdate(), member.learner
    outcomes.record(learner, blueprint, sat=today, passed=True, score=Decimal(810), by=learner)
    typed = {"member": member.pk, "sat": today}

    desk.post(page, typed | {"passed": "pass"})
    assert (RealResult.objects.get().score, learner.notices.count()) == (810, 0)
    desk.post(page, typed | {"passed": "fail", "score": "610.5"})

    change = "from “Passed with a score of 810” to “Failed with a score of 610.5”"
    assert change in learner.notices.get().text
    assert change in words_on(url("cohort_log", cohort), instructor)


@pytest.mark.both_databases
def test_another_cohorts_instructor_cannot_remove_or_replace_a_result(
    cohort, blueprint, instructor, desk, enrol
):
    member, rival = enrol("a", 0.9, count=5), person("rival", "instructor")
    other = cohort_of(rival, blueprint)
    there, page = memberships.join(other, member.learner), url("cohort_results", other)
    today, browser = timezone.localdate(), client_of(rival)
    results.record(member, sat=today, passed=True, score=Decimal(810), by=instructor)
    result = RealResult.objects.get()

    assert "From another cohort" in browser.get(page).text
    assert "only they can remove it" in said(browser.post(page, {"remove": result.pk}))
    typed = {"member": there.pk, "sat": today}
    assert "only they can change it" in browser.post(page, typed | {"passed": "fail"}).text
    [line] = results.checked(other, [Line(2, member.email, today, False, None)])
    assert "only they can change it" in line.problem
    browser.post(page, typed | {"passed": "pass"})  # which agrees, and does not make it theirs
    assert RealResult.objects.values_list("score", "recorded_by").get() == (810, instructor.pk)

    desk.post(url("cohort_results", cohort), {"remove": result.pk})

    assert "removed your NET-100 result" in member.learner.notices.get().text
    assert "Passed with a score of 810 (in another cohort)" in words_on(
        url("cohort_log", other), rival
    )


def test_an_imported_result_finds_a_learner_by_the_address_on_the_roster(cohort, instructor):
    [row] = rosters.add(cohort, [("work@example.com", "")], by=instructor)
    home = memberships.join(cohort, person("home"), row).learner
    lines = [PASSED._replace(email="work@example.com"), PASSED._replace(row=3, email=home.email)]

    assert results.record_all(cohort, lines, by=instructor) == 1
    assert RealResult.objects.get().learner == home
