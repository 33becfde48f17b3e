from datetime import timedelta

import pytest
import time_machine
from django.urls import reverse
from django.utils import timezone
from playwright.sync_api import expect

from analytics.models import Readiness
from courseiva.background.sweep import run_sweep
from courseiva.errors import Conflict, InputError
from exams.models import Attempt, Correction, Item, ScoreChange
from exams.regrading import previews, proposals, regrades
from questions import importing
from questions.models import Question, Report
from tests.questions.admin.pages import editor
from tests.support.banks import bank, published, question
from tests.support.browser import assert_usable, sign_in
from tests.support.sitting import Sitting, client_of, person, right_response, wrong_response

pytestmark = pytest.mark.django_db


@pytest.fixture
def sittings(author):
    """Of two questions, with a pass mark of 100%: one got both right, one fell for both traps."""
    published(questions=[question("a"), question("b")], pass_percent=100).exam.authors.add(author)
    keyed, tempted = (Sitting.start(person(name)) for name in ("keyed", "tempted"))
    keyed.answer_all().submit()
    tempted.answer_all(right=0)
    other = tempted.attempt.items.get(question__ref="b")
    tempted.answer(other.position, correctly=True)
    tempted.submit()
    return keyed, tempted


def proposal_for(kind):
    item = Item.objects.filter(question__ref="a").first()
    return proposals.propose([item.version], kind, wrong_response(item))


def scores(sittings):
    return [(s.attempt.points, s.attempt.max_points, s.attempt.passed) for s in sittings]


@pytest.mark.both_databases
@pytest.mark.parametrize(
    ("kind", "after", "changed"),
    [
        ("new_key", [(1, 2, False), (2, 2, True)], 2),
        ("also_accept", [(2, 2, True), (2, 2, True)], 1),
        ("full_credit", [(2, 2, True), (2, 2, True)], 1),
        ("void", [(1, 1, True), (1, 1, True)], 2),
    ],
)
def test_a_correction_does_what_its_preview_said_once(sittings, author, kind, after, changed):
    proposal = proposal_for(kind)
    preview = previews.preview(proposal)
    assert scores(sittings) == [(2, 2, True), (1, 2, False)]

    (correction,) = proposals.record(proposal, reason="Our mistake.", by=author)
    regrades.regrade(correction.pk)
    regrades.regrade(correction.pk)
    assert run_sweep() == []

    assert scores(sittings) == after
    assert (len(preview.changes), preview.now_pass) == (changed, 1)
    assert sorted(map(str, ScoreChange.objects.all())) == sorted(map(str, preview.changes))
    assert sittings[1].attempt.learner.notices.count() == 1
    evidence = 1 if kind in ("void", "full_credit") else 2
    assert {row.evidence for row in Readiness.objects.all()} == {evidence}


def test_a_regrade_that_is_killed_is_resumed_by_the_sweep(sittings, author, monkeypatch):
    (correction,) = proposals.record(proposal_for("new_key"), reason="Our mistake.", by=author)
    tell = regrades._tell

    def die_at_the_second(change):
        if ScoreChange.objects.count() == 2:
            raise SystemExit
        tell(change)

    with monkeypatch.context() as patch:
        patch.setattr(regrades, "_tell", die_at_the_second)
        with pytest.raises(SystemExit):
            regrades.regrade(correction.pk)
    assert regrades.waiting() == 1

    run_sweep()
    with time_machine.travel(timezone.now() + timedelta(hours=1)):
        run_sweep()

    assert scores(sittings) == [(1, 2, False), (2, 2, True)]
    assert ScoreChange.objects.count() == 2
    assert Correction.objects.get().finished


def test_a_running_attempt_and_later_ones_are_marked_by_the_new_key(sittings, author):
    running = Sitting.start(person("running")).answer_all()
    proposal = proposal_for("new_key")
    proposals.record(proposal, reason="Our mistake.", by=author)

    assert running.submit()["score"]["points"] == 1
    later = Sitting.start(person("later")).attempt.items.get(question__ref="a")
    assert (later.version.number, right_response(later)) == (2, proposal.response)


def test_a_voided_question_is_retired_and_its_reporter_told(sittings, author):
    reporter = sittings[1].attempt.learner
    proposal = proposal_for("void")
    Report.objects.create(version=proposal.versions[0], learner=reporter, reason="key")

    proposals.record(proposal, reason="Ambiguous.", by=author)

    assert Question.objects.get(ref="a").status == "retired"
    assert "corrected" in reporter.notices.get().text


def test_a_double_click_makes_one_correction(sittings, author):
    proposal = proposal_for("void")
    proposals.record(proposal, reason="Ambiguous.", by=author)

    with pytest.raises(Conflict):
        proposals.record(proposal, reason="Ambiguous.", by=author)


def test_nobody_is_told_about_a_score_that_is_not_released(sittings, author):
    Attempt.objects.update(score_withheld=True, keys_withheld=True)
    proposals.record(proposal_for("new_key"), reason="Our mistake.", by=author)
    run_sweep()

    attempt = sittings[1].attempt
    page = sittings[1].client.get(attempt.get_absolute_url()).text
    assert (attempt.points, attempt.learner.notices.count()) == (2, 0)
    assert "Our mistake" not in page
    assert "Your score changed" not in page


def test_a_version_with_only_a_typo_mended_is_corrected_with_the_first(sittings):
    importing.apply(importing.plan(bank(questions=[question("a", stem="Mended")])), publish=True)

    assert [twin.number for twin in proposals.twins_of(proposal_for("void").versions[0])] == [2]


@pytest.mark.parametrize(
    ("edit", "points"),
    [
        ({"explanation": "Clearer.", "reviewed_on": "2026-01-02"}, 1),
        ({"stem": "Which one alone is right?"}, 0),
        ({"options-1-text": "Plainly wrong"}, 0),
    ],
    ids=["explanation", "stem", "option"],
)
def test_an_accepted_answer_stays_so_until_the_question_is_reworded(sittings, author, edit, points):
    proposals.record(proposal_for("also_accept"), reason="Both fit.", by=author)

    page = editor(client_of(author), "a").press("_publish", edit)

    assert ("does not apply to this wording" in page.text) == (points == 0)
    later = Sitting.start(person("later")).answer_all(right=0)
    assert later.attempt.items.get(question__ref="a").version.number == 2
    assert later.submit()["score"]["points"] == points


def test_the_editor_warns_against_bringing_a_void_question_back_unmended(sittings, author):
    proposals.record(proposal_for("void"), reason="Ambiguous.", by=author)

    page = editor(client_of(author), "a")

    assert "It does not test learners" in page.text
    assert "It does not test learners" not in page.press("_publish", stem="Mended?").text


@pytest.mark.parametrize("kind", ["multiple", "ordering", "matching", "short", "numerical"])
def test_every_type_can_be_given_a_new_key(author, learner, kind):
    published(questions=[question("a", kind)])
    mock = Sitting.start(learner)
    item = mock.item(1)
    right = right_response(item)
    response = {
        "multiple": [id_ for id_ in item.order if id_ not in right],
        "matching": [f"{pair[:10]}:{right[0][11:]}" for pair in right],
    }.get(kind) or wrong_response(item)
    mock.save(1, response)
    assert mock.submit()["score"]["points"] == 0

    proposals.record(proposals.propose([item.version], "new_key", response), reason="…", by=author)
    run_sweep()

    assert mock.read()["score"]["points"] == 1
    live = Question.objects.get().live
    assert (live.number, live.kind.credit(live.key, response)) == (2, 1)


@pytest.mark.parametrize(
    ("kind", "response", "message"),
    [("numerical", ["many"], "not a number"), ("single", [], "Give the answer")],
)
def test_an_impossible_key_is_refused(kind, response, message):
    published(questions=[question("a", kind)])

    with pytest.raises(InputError, match=message):
        proposals.propose([Question.objects.get().live], "new_key", response)


def test_an_author_of_another_exam_cannot_correct_it(sittings):
    url = reverse("admin:exams_correction_new", args=[Question.objects.first().live_id])

    assert client_of(person("other", "author")).get(url).status_code == 404


@pytest.mark.django_db(transaction=True)
def test_a_correction_reaches_a_learners_result(sittings, author, page, new_page):
    sign_in(page, author)
    page.goto(reverse("admin:questions_question_change", args=[Question.objects.get(ref="a").pk]))
    page.get_by_role("link", name="Correct the answer key").click()
    page.get_by_label("Tempting").check()
    page.get_by_label("New answer key").check()
    page.get_by_label("Reason").fill("The vendor changed the default.")
    page.get_by_role("button", name="Preview").click()
    expect(page.locator("#preview li", has_text="tempted@")).to_contain_text("Now passes")
    assert_usable(page)
    page.get_by_role("button", name="Apply the correction").click()
    expect(page.get_by_text("The correction is saved")).to_be_visible()
    run_sweep()
    page.get_by_role("link", name="New key").click()
    expect(page.get_by_text("Scores changed: 2")).to_be_visible()

    learner = new_page()
    sign_in(learner, sittings[1].attempt.learner)
    learner.goto(reverse("notices"))
    learner.locator(f"a[href='{sittings[1].attempt.get_absolute_url()}']").click()

    expect(learner.get_by_text("Your score changed from 1 of 2 to 2 of 2")).to_be_visible()
    expect(learner.get_by_role("region", name="Score")).to_contain_text("100%")
    expect(learner.locator("#questions")).to_contain_text("The vendor changed the default.")
