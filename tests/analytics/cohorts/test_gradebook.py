import re
from datetime import UTC, date, datetime, timedelta
from decimal import Decimal
from io import BytesIO
from types import SimpleNamespace

import pytest
from django.utils import timezone
from openpyxl import load_workbook

from analytics.cohorts import copies
from analytics.cohorts.rule import Rule, set_rule
from analytics.gradebook.questions import results_of
from analytics.gradebook.scores import Column, Score, column_of
from analytics.models import Readiness
from courseiva.files.tables import read_table
from courseiva.templatetags.figures import exact_percent
from exams.assignments import tries
from exams.cohorts import rosters
from exams.models import Cohort, Organization
from exams.regrading import proposals, regrades
from tests.support import banks
from tests.support.banks import SECRET
from tests.support.browser import assert_usable, follow, press, sign_in
from tests.support.cohorts import assigned, cohort_of, member_of, started, url
from tests.support.labs import GREET, SIGN, bank_with_labs, run_in
from tests.support.sitting import client_of


@pytest.fixture
def blueprint(db):
    return banks.published(6)


def ids(cohort, count=None):
    return list(cohort.exam.questions.order_by("pk").values_list("pk", flat=True)[:count])


def take(assignment, member, right):
    sitting = started(assignment, member).answer_all(right=right)
    sitting.submit()
    return sitting


def workbook(reply):
    header, *rows = load_workbook(BytesIO(reply.content)).active.values
    return [dict(zip(header, row, strict=True)) for row in rows]


def test_the_gradebook_has_each_state_and_counts_the_best_try(
    cohort, instructor, desk, time_machine
):
    time_machine.move_to(timezone.now(), tick=False)
    a, b, _ = (member_of(cohort, name) for name in "abc")
    rosters.add(cohort, [("d@example.com", "=d")], by=instructor)
    mock = assigned(cohort, length=3, tries=4, closes_in=60)
    drill = assigned(cohort, length=3, members=[b])
    for right, minutes in ((1, 1), (2, 5), (2, 2), (0, 1)):
        sitting = started(mock, a).answer_all(right=right)
        time_machine.shift(timedelta(minutes=minutes))
        sitting.submit()
    time_machine.shift(timedelta(hours=1))
    started(drill, b)

    book = desk.get(f"/api/v1/cohorts/{cohort.pk}/gradebook").json()

    assert [each["id"] for each in book["assignments"]] == [mock.pk, drill.pk]
    assert {row["email"][0]: [s["state"] for s in row["scores"]] for row in book["learners"]} == {
        "a": ["finished", "not_assigned"],
        "b": ["missed", "working"],
        "c": ["missed", "not_assigned"],
        "d": ["not_joined", "not_assigned"],
    }
    best = book["learners"][1]["scores"][0]
    assert [best[name] for name in ("points", "tries", "counted_try", "seconds")] == [2, 4, 2, 300]
    invited, row, missed, _ = workbook(desk.get(url("cohort_gradebook_export", cohort, "xlsx")))
    assert (row["Mock 1: Score (%)"], row["Mock 1: Minutes used"]) == (66.7, 5)
    assert (invited["Learner"], missed["Mock 1: Score (%)"]) == ("=d", None)
    csv = read_table(desk.get(url("cohort_gradebook_export", cohort, "csv")).content)
    assert csv.rows[2].cells[2:7] == ("Finished", "66.7", "4", "2", "5.0")
    results = f"/api/v1/cohorts/{cohort.pk}/assignments/{mock.pk}/results"
    for query, correct in (("", 2), ("?tries=first", 1)):
        assert sum(q["correct"] for q in desk.get(results + query).json()["questions"]) == correct


@pytest.mark.parametrize(
    ("percents", "shown"),
    [
        ((73.3, 74.6, 74.0), "74"),
        ((60, 70, 70), "66.7"),
        ((69.97, 69.97), "69.97"),
        ((100, 99.94), "99.9"),
    ],
)
def test_an_average_agrees_with_the_scores_beside_it(percents, shown):
    attempts = [SimpleNamespace(percent=each, pass_percent=Decimal(70)) for each in percents]

    column = Column(None, [Score(None, None, "finished", counted=each) for each in attempts])

    assert exact_percent(column.shown_average) == f"{shown}%"


@pytest.mark.parametrize(
    ("is_target", "words"), [(True, {"Target met", "Below target"}), (False, {"Pass", "Fail"})]
)
def test_nobody_passes_or_fails_a_target_score(cohort, desk, is_target, words):
    mock = assigned(cohort, length=3)
    for name, right in (("a", 3), ("b", 0)):
        take(mock, member_of(cohort, name), right)
    mock.attempts.update(pass_is_target=is_target)

    page = desk.get(url("assignment_results", cohort, mock)).text

    assert set(re.findall(r'"badge (?:good|bad)">([^<]+)', page)) == words
    assert ("Passed" in page) != is_target


def test_a_regrade_changes_the_score_the_try_that_counts_and_the_choices(cohort, desk, author):
    member, mock = member_of(cohort), assigned(cohort, questions=ids(cohort, 1), tries=2)
    item = take(mock, member, 0).item(1)
    take(mock, member, 1)
    assert column_of(mock).scores[0].counted_try == 2

    proposal = proposals.propose([item.version], "new_key", item.response)
    proposals.record(proposal, reason="The key was incorrect.", by=author)
    regrades.catch_up()

    (row,) = workbook(desk.get(url("assignment_results_export", cohort, mock, "xlsx")))
    assert (row["Attempt that counts"], row["Score (%)"], row["q1"]) == (1, 100, 1)
    (result,) = results_of(column_of(mock))
    marked = [(each.text, each.learners) for each in result.choices(with_key=True) if each.right]
    assert marked == [("Tempting", 1)]


def test_labs_have_their_section_and_their_checks(instructor, desk):
    cohort = cohort_of(instructor, bank_with_labs())
    refs = cohort.exam.questions.filter(ref__in=["q1", "lab0"]).values_list("pk", flat=True)
    mock = assigned(cohort, questions=list(refs))
    for name, lines in (("a", [GREET]), ("b", [GREET, SIGN]), ("c", [])):
        sitting = started(mock, member_of(cohort, name))
        items = {item.question.ref: item for item in sitting.attempt.items.all()}
        sitting.answer(items["q1"].position, correctly=True)
        run_in(sitting, items["lab0"].position, *lines)
        sitting.submit()

    row = workbook(desk.get(url("assignment_results_export", cohort, mock, "xlsx")))[0]
    assert [row[f"{name} (%)"] for name in ("Score", "Questions", "Labs")] == [87.5, 100, 75]
    lab = workbook(desk.get(url("assignment_questions_export", cohort, mock, "xlsx")))[0]
    assert [lab[name] for name in ("Correct", "Partly correct", "Not answered")] == [1, 1, 1]
    assert [lab[f"Choice {n}: learners"] for n in (1, 2, 3)] == [2, 1, 3]
    page = url("assignment_question", cohort, mock, items["lab0"].version)
    assert SECRET not in desk.get(page).text
    assert f"{SECRET} greets" in desk.get(page, {"answer": "shown"}).text


def test_a_question_of_any_type_shows_no_key_and_no_name_until_asked(instructor, desk):
    newer = [banks.question(name, name) for name in ("gaps", "grid", "hotspot")]
    cohort = cohort_of(instructor, banks.published(questions=[*banks.every_type(), *newer]))
    mock = assigned(cohort, questions=ids(cohort), release_keys="by_hand")
    started(mock, member_of(cohort, "blank")).submit()
    for result in results_of(column_of(mock)):
        page = desk.get(url("assignment_question", cohort, mock, result.version)).text
        assert "are not released" in page
        for kept in (SECRET, "Correct answer", "kubectl", "Step 1", "blank@example.com"):
            assert kept not in page, result.version.type
        assert {each.learners for each in result.choices(with_key=True)} == {0}

    take(mock, member_of(cohort, "right"), None)
    for result in results_of(column_of(mock)):
        choices = result.choices(with_key=True)
        assert {(each.right, each.learners) for each in choices} - {(False, 0)} == {(True, 1)}
        assert not any(each.right for each in result.choices(with_key=False))
        page = url("assignment_question", cohort, mock, result.version)
        assert f"{SECRET} explanation" in desk.get(page, {"answer": "shown"}).text


def test_an_untimed_drill_shows_the_same_time_to_learner_and_instructor(cohort, time_machine):
    member, drill = member_of(cohort), assigned(cohort, kind="drill", minutes=None, length=2)
    attempt = tries.start(drill, member)
    attempt.items.update(seconds=45)
    time_machine.move_to(timezone.now() + timedelta(days=2))
    learner = client_of(member.learner)

    summary = learner.post(url("practice_finish", attempt), follow=True).context["result"]

    assert column_of(drill).scores[0].seconds == summary.seconds_used == 90


def test_a_copy_keeps_clock_times_and_rules_but_no_people(
    instructor, blueprint, desk, time_machine
):
    time_machine.move_to(datetime(2027, 1, 10, tzinfo=UTC))
    desk.force_login(instructor)
    dates = {"starts": date(2027, 1, 4), "ends": date(2027, 2, 5), "time_zone": "Europe/Berlin"}
    client = Organization.objects.create(name="Client")
    cohort = cohort_of(instructor, blueprint, organization=client, **dates)
    cohort.held_back.set(ids(cohort, 2))
    set_rule(cohort, {"chance": 65}, by=instructor)
    nine = datetime(2027, 1, 5, 9, tzinfo=cohort.zone)
    times = {"opens": nine, "closes": nine + timedelta(hours=2), "keys_released": nine}
    assigned(cohort, questions=ids(cohort, 2), release_keys="by_hand", **times)
    assigned(cohort, length=2, members=[member_of(cohort)])

    early = desk.post(url("cohort_copy", cohort), {"name": "Late", "starts": "2027-01-06"})
    assert "would already have closed" in early.text
    assert Cohort.objects.count() == 1
    new = copies.copy(cohort, name="Summer", starts=date(2027, 6, 7), by=instructor)

    assert (new.ends, new.organization, new.members.count()) == (date(2027, 7, 9), client, 0)
    assert (new.held_back.count(), Rule(new).numbers["chance"]) == (2, 65)
    mock = new.assignments.get()
    assert mock.opens == datetime(2027, 6, 8, 9, tzinfo=cohort.zone)
    assert (mock.closes - mock.opens, mock.withholds_keys) == (timedelta(hours=2), True)
    assert sorted(mock.questions.values_list("pk", flat=True)) == ids(cohort, 2)


def test_the_chance_of_passing_is_exported_as_a_number(cohort, desk, enrol):
    enrol("a", 1, count=6)
    Readiness.objects.update(p_pass=0.999)

    (row,) = workbook(desk.get(url("cohort_export", cohort, "xlsx")))

    assert row["Chance of passing (%)"] == 99


def test_an_instructor_adds_a_roster_and_reviews_a_mock_with_the_class(page, instructor, cohort):
    mock = assigned(cohort, questions=ids(cohort, 2), release_keys="by_hand")
    take(mock, member_of(cohort, "a"), 1)
    sign_in(page, instructor)
    page.goto(url("cohort_roster", cohort))
    page.get_by_label("Or paste").fill("Name,Email,Other\nB,boss@example.com,b@example.com")
    press(page, "Preview")
    page.get_by_label("Email").select_option(label="C: Other")
    press(page, "Add 1 learner")  # the changed column is previewed first
    assert cohort.members.count() == 1
    press(page, "Add 1 learner")
    assert cohort.members.get(name="B").email == "b@example.com"

    for name in ("Gradebook", "Mock 1", "By question", "Review with the class"):
        follow(page, name)
    assert SECRET not in page.content()
    follow(page, "Show the answer anyway")
    assert "Right" in page.locator(".choices .good").inner_text()
    assert_usable(page)
    follow(page, "Next")
    assert SECRET not in page.content()
