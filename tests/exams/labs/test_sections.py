"""A blueprint's lab section: the bank file, drawing, scoring and assignments."""

import json
from datetime import UTC, datetime
from decimal import Decimal
from fractions import Fraction
from random import Random

import pytest
from django.urls import reverse

from courseiva.errors import InputError
from exams.assignments import releases, tries
from exams.attempts import creation, draws, scoring
from exams.cohorts import administration, held_questions, memberships, rosters
from exams.models import Assignment, Attempt
from exams.practice import sessions
from exams.practice.selections import Kind, Selection
from exams.regrading import proposals, regrades
from questions import importing
from questions.blueprints.stock import Entry, Stock
from questions.exporting import bank_of
from questions.formats import native, read_file
from tests.support import banks
from tests.support.labs import GREET, SIGN, bank_with_labs, run_in
from tests.support.sitting import Sitting
from tests.support.studying import words_on


def test_a_score_of_exactly_the_passing_score_passes():
    questions = [("single", Fraction(n < 22)) for n in range(30)]
    labs = [("lab", Fraction(2, 3))] * 3

    assert scoring.total_of(questions + labs, Decimal(70), Decimal(50)) == (70, 100, True)
    assert not scoring.total_of(questions + labs, Decimal(70), Decimal("50.01")).passed
    assert scoring.total_of([*questions, ("lab", None)], Decimal(70), Decimal(50)) == (22, 30, True)


def test_labs_are_drawn_last_unseen_first_and_from_every_topic():
    weights = {"a": Fraction(31), "b": Fraction(23), "c": Fraction(23), "d": Fraction(0)}
    labs = [Entry(n, n, "abcd"[n % 4], "practice", None, "", is_lab=True) for n in range(8)]
    stock = Stock(weights, [*labs, Entry(9, 9, "a", "practice", None, "")])

    def drawn(seed, count=2, **how):
        return draws.draw(stock, 1, labs=count, random=Random(seed), **{"seen": {}} | how)

    forms = [drawn(seed).entries for seed in range(30)]
    assert all(first.question == 9 and one.topic != other.topic for first, one, other in forms)
    assert {lab.topic for form in forms for lab in form[1:]} == {"a", "b", "c"}
    seen = {n: datetime(2026, 1, 9 - n, tzinfo=UTC) for n in range(1, 8)}
    assert [entry.question for entry in drawn(0, seen=seen).entries] == [9, 0, 6]
    assert list(map(str, drawn(0, 3, without={0, 1, 2, 4}).notes)) == [
        "Only 2 of the 3 labs are available."
    ]


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"labs": 3}, "Give the labs' share"),
        ({"lab_percent": 50}, 'Give "labs" too'),
        ({"labs": 3, "lab_percent": 100}, "lab_percent: .* 99"),
        ({"labs": 3, "lab_percent": 0.5}, "lab_percent: .* 1"),
    ],
)
def test_half_a_lab_section_in_a_file_is_refused(tmp_path, fields, message):
    (file := tmp_path / "bank.json").write_text(
        json.dumps({"format": 1, "exam": fields, "questions": []})
    )

    with pytest.raises(InputError, match=message):
        read_file(file)


def test_without_a_section_labs_change_no_mock_and_no_export(learner):
    blueprint = bank_with_labs(labs=None, lab_percent=None)

    offer = creation.offer(learner, blueprint)

    assert (offer.form.counts, offer.minutes) == ((4, 0), 120)
    assert b"lab_percent" not in native.write(bank_of(blueprint.exam)).data
    assert "no lab section" in importing.plan(bank_of(blueprint.exam)).notes[0].reason


def test_each_mode_gets_its_labs_and_its_time(learner):
    blueprint = bank_with_labs()

    diagnostic = creation.offer_for(learner, blueprint, Attempt.Mode.DIAGNOSTIC)
    mock = creation.offer_for(learner, blueprint, Attempt.Mode.MOCK)
    practice = sessions.start_practice(learner, blueprint, Selection())
    quiz, _ = sessions.start_quiz(learner, blueprint, Selection(Kind.LABS, count=1))

    assert (mock.form.counts, mock.minutes) == ((4, 2), 120)
    assert (diagnostic.form.counts, diagnostic.minutes) == ((10, 0), 150)
    assert not practice.items.filter(version__type="lab").exists()
    assert ((quiz.deadline - quiz.started).seconds, quiz.lab_percent) == (30 * 60, None)
    exported = bank_of(blueprint.exam).exam
    assert (exported.questions, exported.labs, exported.lab_percent) == (4, 2, 50)
    assert "Mock exam 4 questions 2 labs" in words_on(blueprint.exam.get_absolute_url(), learner)


def test_a_mock_keeps_its_shares_through_an_edit_and_regrades(learner, author):
    blueprint = bank_with_labs()
    mock = Sitting.start(learner)
    for position in (1, 2, 3):
        mock.answer(position, correctly=True)
    run_in(mock, 5, GREET, SIGN)
    run_in(mock, 6, SIGN)
    blueprint.lab_percent = 10
    blueprint.save()

    score = mock.submit()["score"]

    assert (score["points"], score["max"], score["passed"]) == (68.75, 100, False)
    assert [(s["name"], s["percent"], s["points"]) for s in score["sections"]] == [
        ("questions", 75, 37.5),
        ("labs", 62.5, 31.25),
    ]
    for position, after in ((6, (87.5, 100, True)), (5, (3, 4, True))):
        proposal = proposals.propose([mock.item(position).version], "void", [])
        proposals.record(proposal, reason="Broken.", by=author)
        regrades.catch_up()
        score = mock.read()["score"]
        assert (score["points"], score["max"], score["passed"]) == after
    assert "sections" not in score


def test_an_author_adds_a_lab_section_and_is_told_what_it_lacks(client, administrator):
    blueprint = bank_with_labs(labs=None, lab_percent=None)
    client.force_login(administrator)
    address = reverse("admin:questions_blueprint_change", args=[blueprint.pk])
    context = client.get(address).context
    rows = context["inline_admin_formsets"][0].formset
    forms = [context["adminform"].form, rows.management_form, *rows]
    data = {f.html_name: f.value() for form in forms for f in form if f.value() is not None}

    assert "Enter the labs&#x27; share" in client.post(address, data | {"labs": 7}).text
    saved = client.post(address, data | {"labs": 7, "lab_percent": 40}, follow=True)

    assert "Labs has 6 of 7" in saved.text
    plain = reverse("admin:questions_blueprint_change", args=[banks.published(code="B").pk])
    assert "lab_percent" not in client.get(plain).text


@pytest.mark.parametrize("source", ["practice", "protected"])
def test_an_assigned_mock_has_both_sections_and_shows_them_on_release(
    client, learner, instructor, source
):
    cohort = administration.create(instructor, name="Spring", blueprint=bank_with_labs())
    rosters.add(cohort, [(learner.email, "")], by=instructor)
    member = memberships.join(cohort, learner)
    if source == "protected":
        assert held_questions.hold_some(cohort, 4, by=instructor) == 6
    client.force_login(instructor)
    address = reverse("assignment_new", args=[cohort.pk])
    form = client.get(address).context["form"]
    data = {field.name: field.value() for field in form if field.value() is not None}
    assert (data["source"], data["length"], data["labs"], data["minutes"]) == (source, 4, 2, 120)
    page = client.post(address, data)
    if page.status_code == 200:
        client.post(address, data | {"heeded": page.context["cautions"]})

    assignment = Assignment.objects.get()
    assert "50% of the score" in words_on(assignment.start_url, learner)
    mock = Sitting(learner, tries.start(assignment, member).pk)
    run_in(mock, 5, GREET, SIGN)
    assert mock.submit()["score"] == {"points": 25, "max": 100, "passed": False}
    releases.release(assignment, keys=True, by=instructor)
    assert [each["points"] for each in mock.read()["score"]["sections"]] == [0, 25]
