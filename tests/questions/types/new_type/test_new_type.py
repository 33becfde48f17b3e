"""One module, one template and one registration make a question type."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from courseiva.errors import InputError
from exams.attempts.creation import start_exam
from questions import exporting, importing
from questions.authoring import answer_keys, publishing
from questions.formats import WRITERS, read_bank, write_bank
from questions.models import Blueprint, Question, Version
from questions.records import Question as Record
from questions.types import TYPES
from questions.types.base import QuestionType
from questions.versions import differences
from tests.questions.admin.pages import editor, stored, url
from tests.questions.types.new_type.scale import Scale, ScaleData
from tests.support import banks
from tests.support.browser import assert_usable, press, sign_in
from tests.support.room import Room
from tests.support.sitting import Sitting, client_of

DATA = {"points": [16, 24, 32], "answer": 24}


@pytest.fixture(autouse=True)
def _registered(monkeypatch, settings):
    monkeypatch.setitem(TYPES, "scale", Scale())
    [engine] = settings.TEMPLATES
    settings.TEMPLATES = [engine | {"DIRS": [*engine["DIRS"], Path(__file__).parent / "templates"]}]


def scale(id="s", **data):
    return Record(id=id, type="scale", stem="How long?", topic="Routing", data=DATA | data)


def test_it_is_authored_taken_graded_and_exported(page, new_page, author, learner):
    blueprint = banks.published(1)
    blueprint.exam.authors.add(author)
    publishing.retire(Question.objects.all())
    sign_in(page, author)
    page.goto(url("question_add"))
    expect(page.get_by_label("Correct point")).to_be_hidden()
    page.get_by_label("Type", exact=True).select_option(label="Scale")
    expect(page.get_by_role("heading", name="Options")).to_be_hidden()
    page.get_by_label("Question text", exact=True).fill("How long is the prefix of 255.255.255.0?")
    page.get_by_label("Topic").select_option(label="Addressing")
    page.get_by_label("Points on the scale").fill("[16, 24, 32]")
    page.get_by_label("Correct point").fill("25")
    press(page, "Save and publish")
    expect(page.get_by_text("The correct point is not on the scale.")).to_be_visible()
    assert_usable(page)
    page.get_by_label("Correct point").fill("24")
    press(page, "Save and publish")
    expect(page.get_by_text("Learners now get version 1.")).to_be_visible()

    attempt, _ = start_exam(learner, Blueprint.objects.get())
    sitting, room = Sitting(learner, attempt.pk), new_page()
    sign_in(room, learner)
    Room.open(room, attempt)
    with room.expect_response(lambda reply: reply.request.method == "PUT"):
        room.get_by_role("group", name="Pick a point.").get_by_label("24").check()
    room.reload()
    expect(room.get_by_label("24", exact=True)).to_be_checked()
    [asked] = sitting.read()["items"]
    assert (asked["data"], "key" in asked) == ({"points": ["16", "24", "32"]}, False)

    assert sitting.submit()["score"]["points"] == 1
    assert "Point 24" in sitting.client.get(f"{attempt.get_absolute_url()}1/").text

    bank = exporting.bank_of(blueprint.exam)
    file = write_bank(bank, "json").data
    assert json.loads(file)["questions"][-1]["data"] == DATA
    assert len(importing.plan(read_bank(file)).having(importing.Action.UNCHANGED)) == 2
    ours = bank.model_copy(update={"questions": bank.questions[-1:]})
    for name in WRITERS.keys() - {"json"}:
        assert write_bank(ours, name).left_out == 1


def test_its_data_is_checked_in_a_file():
    given = [{"answer": "many"}, DATA | {"colour": "red"}]
    questions = [{"type": "scale", "stem": "How long?", "data": data} for data in given]
    questions.append({"type": "slider", "stem": "How long?"})

    bank = read_bank(json.dumps({"format": 1, "questions": questions}).encode())

    assert [question.data for question in bank.questions] == [DATA]
    assert bank.skipped[0].reason.startswith("data answer: It must be a whole number")
    assert "'lab', 'scale'" in bank.skipped[1].reason
    assert '"data.colour" was ignored' in bank.warnings[0].reason


@pytest.mark.django_db
def test_the_editor_names_faulty_data_and_clears_it_for_another_type(author):
    banks.published(questions=[scale()]).exam.authors.add(author)
    form = editor(client_of(author), "s")

    refused = form.press(fields={"scale-points": '[16, "long"]'})
    assert "2: It must be a whole number" in refused.text
    assert (json.loads(refused["scale-points"]), stored("s").data) == ([16, "long"], DATA)

    form.press(type="short")
    assert (stored("s").type, stored("s").data) == ("short", {})


@pytest.mark.django_db
@pytest.mark.both_databases
def test_changed_data_makes_a_version_and_a_new_field_does_not(monkeypatch):
    class Later(ScaleData):
        hint: str = ""

    banks.published(questions=[scale()])
    banks.published(questions=[scale(answer=32)])
    monkeypatch.setattr(Scale, "data_model", Later)
    publishing.publish(Question.objects.all())

    old, new = Version.objects.order_by("number").values_list("source", flat=True)
    assert differences.between(old, new) == [
        ("Correct point", [("removed", "24"), ("added", "32")])
    ]
    assert not differences.ask_the_same(old, new)


@pytest.mark.django_db
def test_its_key_can_be_corrected_if_it_says_how(monkeypatch):
    banks.published(questions=[scale()])

    assert answer_keys.key_for(stored("s").live, ["32"]) == {"ids": ["32"]}
    answer_keys.rekey_draft(stored("s"), ["32"])
    assert stored("s").data["answer"] == 32

    monkeypatch.setattr(Scale, "rekeyed_data", QuestionType.rekeyed_data)
    with pytest.raises(InputError, match="cannot have that answer key"):
        answer_keys.key_for(stored("s").live, ["32"])


def test_questions_that_differ_only_in_their_data_are_not_the_same():
    assert len({importing.comparison.made_up_id(scale("", answer=n)) for n in (16, 24)}) == 2
