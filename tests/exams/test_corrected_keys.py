"""A corrected key stays corrected, until an author who was warned changes it."""

import pytest

from exams.regrading import proposals
from questions import exporting, importing
from questions.formats import read_bank, write_bank
from questions.models import Exam, Question
from questions.records import AcceptedAnswer
from tests.questions.admin.pages import act, editor, stored
from tests.support.banks import bank, published, question
from tests.support.sitting import Sitting, client_of, wrong_response

pytestmark = pytest.mark.django_db


@pytest.fixture
def client(author):
    published(questions=[question("a")]).exam.authors.add(author)
    return client_of(author)


def correct(number, kind, text, author):
    version = stored("a").versions.get(number=number)
    texts = [option["text"] for option in version.source["options"]]
    response = [version.source["option_keys"][texts.index(text)]]
    proposals.record(proposals.propose([version], kind, response), reason="A mistake.", by=author)


def accepted(version):
    ids = {id_ for key in proposals.accepted_keys(version) for id_ in key["ids"]}
    rows = zip(version.source["option_keys"], version.source["options"], strict=True)
    return {option["text"] for id_, option in rows if id_ in ids}


def exported():
    return read_bank(write_bank(exporting.bank_of(Exam.objects.get(code="NET-100")), "json").data)


@pytest.mark.parametrize("undone_on", [1, 2])
def test_a_second_new_key_undoes_the_first_on_every_version(client, author, undone_on):
    correct(1, "new_key", "Wrong", author)

    correct(undone_on, "new_key", "Right", author)

    assert stored("a").live.number == 3
    assert [accepted(version) for version in stored("a").versions.all()] == [{"Right"}] * 3


def test_the_list_warns_before_a_waiting_draft_brings_back_the_old_key(client, author):
    editor(client, "a").press(stem="Reworded")
    correct(1, "new_key", "Tempting", author)

    page = act(client, "publish")

    assert "The correction of version 1 does not apply to this wording" in page.text
    assert accepted(stored("a").live) == {"Tempting"}
    page.press("confirmed")
    assert accepted(stored("a").live) == {"Right"}


def test_the_old_file_does_not_bring_back_the_old_key(client, author):
    correct(1, "new_key", "Tempting", author)

    for _ in range(2):
        plan = importing.plan(bank(questions=[question("a")]))
        assert "disagrees with that correction" in plan.changes[0].held
        _, outcome = importing.apply(plan, publish=True)
        assert (outcome.published, accepted(stored("a").live)) == (0, {"Tempting"})

    assert "disagrees with that correction" in editor(client, "a").text


def test_an_edit_that_keeps_the_corrected_key_needs_no_warning(client, author):
    correct(1, "new_key", "Tempting", author)
    editor(client, "a").press(stem="Reworded")

    assert "1 question published" in act(client, "publish").text


@pytest.mark.parametrize(
    "kind", ["single", "multiple", "ordering", "matching", "short", "numerical"]
)
def test_the_json_export_carries_an_answer_that_is_also_accepted(author, learner, kind):
    published(questions=[question("a", kind)])
    item = Sitting.start(learner).item(1)
    right = item.version.kind.right_response(item.version.key)
    response = {
        "multiple": [id_ for id_ in item.order if id_ not in right],
        "matching": [f"{pair[:10]}:{right[0][11:]}" for pair in right],
    }.get(kind) or wrong_response(item)
    proposal = proposals.propose([item.version], "also_accept", response)
    proposals.record(proposal, reason="Both fit.", by=author)

    file = exported()
    copy, _ = importing.apply(importing.plan(file, code="COPY"), publish=True)

    assert [each.reason for each in file.questions[0].also_accept] == ["Both fit."]
    assert len(proposals.accepted_keys(copy.questions.get().live)) == 2
    assert exporting.bank_of(copy).questions[0].also_accept == file.questions[0].also_accept
    assert importing.plan(file).counts == {importing.Action.UNCHANGED: 1}
    assert any("Also accept" in loss for loss in write_bank(file, "csv").losses)


def test_an_answer_from_a_file_is_accepted_until_the_question_is_reworded(client):
    other = AcceptedAnswer(answer=["Tempting"], reason="Both fit.")
    published(questions=[question("a", also_accept=[other])])

    assert (
        "It also accepts this answer: Tempting"
        in editor(client, "a").press("_publish", explanation="Clearer.").text
    )
    assert accepted(stored("a").live) == {"Right", "Tempting"}

    assert (
        "does not apply to this wording"
        in editor(client, "a").press("_publish", stem="Reworded").text
    )
    assert accepted(stored("a").live) == {"Right"}


@pytest.mark.parametrize("answer", [["Nowhere"], ["Right", "Wrong"]])
def test_an_answer_that_the_question_cannot_take_is_a_fault(answer):
    plan = importing.plan(
        bank(questions=[question("a", also_accept=[AcceptedAnswer(answer=answer)])])
    )

    assert "cannot also be accepted" in plan.changes[0].problems[0]
    assert not Question.objects.exists()


def test_the_export_has_a_new_key_that_the_draft_was_not_given(client, author):
    editor(client, "a").press(explanation="Waiting")
    correct(1, "new_key", "Tempting", author)

    assert [each.text for each in exported().questions[0].options if each.correct] == ["Tempting"]
