"""A lab in a mock exam and in practice, through the API and the pages."""

import json
import uuid
from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from exams.labs import personal_data, terminals
from exams.models import Attempt, Item, LabStep, LabWork
from exams.regrading import proposals, regrades
from questions.catalog import sets
from questions.catalog.addresses import question_address
from questions.models import Question
from questions.types import lab as lab_type
from tests.support import banks
from tests.support.banks import SECRET
from tests.support.labs import GREET, SIGN, lab
from tests.support.practising import Practice
from tests.support.sitting import Sitting, client_of, person

pytestmark = pytest.mark.django_db


def run(sitting, line, op=None, position=1):
    body = {"line": line, "op": str(op or uuid.uuid4())}
    return sitting.client.post(f"{sitting.url}/items/{position}/commands", body, "application/json")


def act(sitting, action, **body):
    body |= {"action": action, "op": str(uuid.uuid4())}
    return sitting.client.post(f"{sitting.url}/items/1/lab", body, "application/json")


def screen(sitting):
    return sitting.client.get(f"{sitting.url}/items/1/lab")


def review(sitting):
    return sitting.client.get(reverse("explanation", args=[sitting.id, 1])).text


@pytest.fixture
def mock(learner):
    banks.published(questions=[lab()])
    return Sitting.start(learner)


@pytest.fixture
def practice(learner):
    banks.published(questions=[lab()])
    session = Practice.start(learner)
    session.open(1)
    return Sitting(learner, session.id)


@pytest.mark.both_databases
def test_a_step_that_is_sent_again_runs_once_and_none_runs_after_closing(mock):
    op = uuid.uuid4()
    first = run(mock, SIGN, op).json()

    assert run(mock, SIGN, op).json() == first
    assert run(mock, "cat /etc/motd").json()["output"] == "IT\n"
    assert run(mock, "htop").json()["simulated"] is False
    assert run(mock, "cat <<EOF").json()["incomplete"]
    assert "at most 2000 characters" in run(mock, "x" * 2001).json()["detail"]
    assert [step["number"] for step in screen(mock).json()["steps"]] == [1, 2, 3]

    assert mock.submit()["score"]["points"] == 0.25
    assert run(mock, GREET).status_code == 409
    assert run(mock, SIGN, op).json() == first


@pytest.mark.both_databases
def test_a_lab_keeps_the_order_in_which_it_was_written(learner):
    hosts = {"login-node": {}, "n[1-2]": {"files": {"/a": "all"}}, "n2": {"files": {"/a": "own"}}}
    start = {"hosts": hosts | lab().data["start"]["hosts"]}
    solution = [{"line": f"ssh head '{GREET}; {SIGN}'"}]
    banks.published(questions=[lab(data={"start": start, "solution": solution})])
    mock = Sitting.start(learner)

    assert list(Question.objects.get().data["start"]["hosts"]) == list(start["hosts"])
    assert run(mock, "hostname; ssh n2 cat /a").json()["output"].split() == ["login-node", "own"]


def test_no_state_check_hint_or_solution_reaches_the_browser_before_the_end(mock, learner):
    replies = [run(mock, GREET), act(mock, "complete", line="cat /etc/k"), screen(mock)]
    refused = [act(mock, action) for action in ("hint", "check", "reset")]
    pages = [mock.url, mock.attempt.get_absolute_url(), reverse("explanation", args=[mock.id, 1])]
    replies += [mock.client.get(page, follow=True) for page in pages]

    assert {reply.status_code for reply in replies} == {200}
    assert {reply.status_code for reply in refused} == {403}
    for text in [*(r.text for r in replies + refused), json.dumps(personal_data.collect(learner))]:
        assert SECRET not in text
        assert "check1" not in text

    Attempt.objects.update(keys_withheld=True, score_withheld=True)
    assert "check1" not in json.dumps(mock.submit())
    assert "output" not in personal_data.collect(learner)[0]["steps"][0]

    Attempt.objects.update(keys_withheld=False, score_withheld=False)
    for part in ("greets", "is kept", "reason", "trap of motd"):
        assert f"{SECRET} {part}" in review(mock)
    assert personal_data.collect(learner)[0]["steps"][0]["output"] == ""


def test_a_browser_can_neither_claim_a_check_nor_blank_the_work(mock):
    run(mock, GREET)

    assert mock.save(1, ["graded", "check1", "check2", "check3"]).status_code == 422
    assert mock.save(1, [], flagged=True).status_code == 200
    assert mock.submit()["score"]["points"] == 0.75
    assert Item.objects.evidence().get().answered


def test_someone_else_gets_neither_a_terminal_nor_a_stored_reply(mock):
    run(mock, "pwd", op := uuid.uuid4())
    other = Sitting(person("other"), mock.id)

    assert run(other, "pwd", op).status_code == screen(other).status_code == 404


def test_running_out_of_time_grades_the_work_so_far(mock):
    run(mock, GREET)
    Attempt.objects.update(deadline=timezone.now() - timedelta(minutes=1))

    assert run(mock, SIGN).status_code == 409
    assert mock.attempt.points == 0.75


def test_an_untouched_lab_earns_nothing_and_has_broken_no_guard(mock):
    assert mock.submit()["score"]["points"] == 0
    assert review(mock).count('aria-label="Passed"') == 1
    assert "You did not run any commands." in review(mock)


def test_a_forward_only_exam_closes_the_lab_behind(learner):
    banks.published(questions=[lab("a"), lab("b")], navigation="forward")
    mock = Sitting.start(learner)

    assert [run(mock, "pwd", position=n).status_code for n in (1, 2, 1)] == [200, 200, 409]


def test_what_is_not_simulated_cannot_fill_the_database(mock, monkeypatch):
    monkeypatch.setattr(terminals, "MOST_STORED_STEPS", 2)

    assert [run(mock, "htop").status_code for _ in range(3)] == [200, 200, 422]


def test_a_regrade_uses_the_stored_outcomes_and_keeps_an_odd_share_exact(
    learner, author, monkeypatch
):
    checks = lab().data["checks"]
    weighed = [checks[0] | {"weight": 97}, checks[1] | {"weight": 4}]
    blueprint = banks.published(questions=[lab(data={"checks": weighed}), banks.question("q")])
    blueprint.exam.authors.add(author)
    mock = Sitting.start(learner)
    run(mock, GREET, position=mock.attempt.items.get(question__ref="motd").position)
    mock.submit()
    monkeypatch.setattr(lab_type, "all_hold", lambda *_: False)  # as if a release had changed

    def correct(ref, kind):
        version = Question.objects.get(ref=ref).live
        proposals.record(proposals.propose([version], kind, []), reason="Unfair.", by=author)
        regrades.catch_up()
        return mock.attempt.points

    address = reverse("admin:exams_correction_new", args=[Question.objects.get(ref="motd").live_id])
    offered = client_of(author).get(address).text
    assert ("Full credit" in offered, "New key" in offered) == (True, False)
    assert correct("q", "void") == 97 / 101
    assert correct("motd", "full_credit") == 1
    assert LabWork.objects.get().passed == ["check1"]


def test_practice_has_hints_checks_and_a_reset(practice):
    assert act(practice, "hint", number=2).status_code == 422
    act(practice, "hint", number=1)
    shown = act(practice, "hint", number=1).json()
    assert (len(shown["hints"]), shown["hints_left"]) == (1, 1)
    assert "second hint" not in screen(practice).text

    act(practice, "save", line="/etc/motd", text="Welcome")
    assert act(practice, "check").json()["credit"] == 0.75
    act(practice, "reset")
    assert act(practice, "read", line="/etc/motd").json() == {"text": ""}


@pytest.mark.parametrize(("action", "is_evidence"), [("hint", 0), ("check", 0), ("reset", 1)])
def test_help_makes_a_try_practice_and_not_evidence(practice, learner, action, is_evidence):
    act(practice, action)
    run(practice, f"{GREET}; {SIGN}")

    page = Practice(learner, practice.id).send(1, q1="worked").text

    assert practice.item(1).credit == 1
    assert Item.objects.evidence().count() == is_evidence
    assert ("does not count toward your readiness" in page) != is_evidence
    assert ("You used a hint or a check." in page) != is_evidence
    assert run(practice, "pwd").status_code == 409


def test_practice_is_no_way_to_the_checks_of_a_lab_in_an_open_mock(practice, learner):
    Sitting.start(learner)

    assert act(practice, "check").status_code == screen(practice).status_code == 409


def test_a_lab_is_not_downloaded_for_offline_practice(learner):
    banks.published(questions=[lab(), banks.question("q")])

    assert Practice.start(learner, download="on").refs == {"q"}


def test_a_public_lab_shows_its_task_and_leads_to_practice(client, learner):
    banks.published(questions=[lab(pool="public")])
    address = question_address(Question.objects.get())

    asked = client.get(address).text
    assert "Sign in to practice this lab" in asked
    assert SECRET not in asked
    assert "Practice this lab" in client_of(learner).get(address).text

    shown = client.post(address, {"show": ""}, follow=True).text
    assert f"{SECRET} reason" in shown
    assert "Not passed" not in shown
    assert f"{SECRET} state" not in shown


@pytest.mark.parametrize("set_name", ["", "Basics"])
def test_checking_a_set_neither_shows_nor_spends_a_public_lab(learner, set_name):
    asked = banks.question("q1", pool="public")
    exam = banks.published(questions=[asked, lab(pool="public")]).exam
    Question.objects.update(set_name=set_name)
    (only,) = sets.sets_of(exam)

    shown = client_of(learner).post(only.get_absolute_url(), follow=True).text

    assert f"{SECRET} reason" not in shown
    assert (only.size, [each.question.ref for each in learner.reveals.all()]) == (1, ["q1"])


def test_steps_are_in_the_data_download_and_go_with_the_account(mock, learner):
    run(mock, GREET)
    assert GREET in json.dumps(mock.client.get(reverse("download_my_data")).json())

    learner.delete()

    assert not LabStep.objects.exists()
