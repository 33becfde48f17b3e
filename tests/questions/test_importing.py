from decimal import Decimal

import pytest
from django.apps import apps
from django.core.management import call_command

from courseiva.errors import InputError
from questions import exporting, importing, records
from questions.authoring import drafts
from questions.formats import WRITERS, read_bank, write_bank
from questions.importing import Action
from questions.models import Blueprint, Exam, Question, Version
from questions.records import Bank, Option
from tests.support import banks

pytestmark = [pytest.mark.django_db, pytest.mark.both_databases]


def bring(*questions, publish=True, cases=(), **options):
    plan = importing.plan(Bank(questions=questions, cases=cases), code="NET-100", **options)
    importing.apply(plan, publish=publish)
    return plan


def actions(plan):
    return [change.action for change in plan.changes]


def everything():
    models = set(apps.get_app_config("questions").get_models()) - {Exam}
    return {model: list(model.objects.order_by("pk").values()) for model in models}


def rich_bank():
    picture = records.ImageFile(name="map.png", data=banks.png())
    exhibit = records.ImageFile(name="site.png", data=banks.png("red"))
    details = {
        "difficulty": "hard",
        "pool": "reserved",
        "set": "Week 1",
        "case": "branch",
        "text_format": "markdown",
        "shuffle": False,
        "case_sensitive": True,
        "unit": "ms",
        "misconception": "Ports",
        "references": [records.Reference(title="RFC", url="https://example.com/")],
        "image": records.Figure(name="map.png", alt="A map", shown="answer"),
        "images": [picture],
        "author": "The author",
        "author_credentials": "CCNA",
        "reviewer": "The reviewer",
        "reviewed_on": "2026-01-02",
        "checked_against": "1",
    }
    about = [Option(text="3.14", tolerance=Decimal("0.005"), correct=True, pinned=True)]
    return banks.bank(
        questions=[
            *banks.every_type(**details),
            banks.question("pi", "numerical", options=about, pool="public", stem="  π?\n"),
            banks.question("old", retired=True, pool="practice"),
        ],
        cases=[records.Case(id="branch", title="B", text="![S](site.png)", images=[exhibit])],
        version="v2",
        navigation="forward",
        scoring="per_part",
        pass_percent=Decimal("72.5"),
        pass_is_target=True,
        topics=[records.Topic(name="Addressing", weight=20, weight_max=25)],
        vendor="Vendor",
        description="About",
        source="A guide",
        not_assessed="Labs",
    )


def test_importing_again_changes_nothing():
    importing.apply(importing.plan(rich_bank()), publish=True)
    before = everything()

    again = importing.plan(rich_bank())
    importing.apply(again, publish=True)

    assert (set(actions(again)), again.notes) == ({Action.UNCHANGED}, [])
    assert everything() == before


def test_json_export_loses_nothing_of_what_was_imported():
    exam, _ = importing.apply(importing.plan(rich_bank()), publish=True)

    written = write_bank(exporting.bank_of(exam), "json")
    copy, _ = importing.apply(importing.plan(read_bank(written.data), code="COPY"), publish=True)

    assert written.losses == ()
    assert read_bank(written.data).model_dump() == rich_bank().model_dump()
    assert exporting.bank_of(copy).questions == rich_bank().questions
    assert exporting.bank_of(copy).cases == rich_bank().cases


def test_an_interrupted_import_can_be_run_again(monkeypatch):
    monkeypatch.setattr(drafts, "BATCH", 4)
    questions = [banks.question("", stem=f"Question {n}?") for n in range(10)]
    exam = records.Exam(code="NET-100", topics=[records.Topic(name="Addressing", weight=1)])
    bank = Bank(exam=exam, questions=questions)

    def stop(done):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        importing.apply(importing.plan(bank), publish=True, progress=stop)
    again = importing.plan(bank)
    importing.apply(again, publish=True)

    assert again.counts == {Action.UNCHANGED: 4, Action.NEW: 6}
    assert Question.objects.filter(status="published").count() == Version.objects.count() == 10
    assert Blueprint.objects.get().length == 10


def test_the_same_stem_with_other_options_is_another_question():
    first = banks.question("", stem="Which is true?")
    other = banks.question("", "multiple", stem="Which is true?")
    bring(first)

    assert actions(bring(other, first)) == [Action.NEW, Action.UNCHANGED]
    assert Question.objects.count() == 2


def test_repeats_and_faults_are_reported_and_the_rest_import():
    good = banks.question("a", where="row 2")
    plan = bring(
        good,
        good,
        banks.question("a", stem="Another"),
        banks.question("b", options=[Option(text="x"), Option(text="y")]),
        banks.question("c", case="unknown"),
        banks.question("d" * 201),
    )

    assert actions(plan) == [Action.NEW, Action.REPEATED, *[Action.FAULTY] * 4]
    assert plan.changes[2].problems == ("An earlier question has the same id: row 2.",)
    assert Question.objects.get().ref == "a"


def test_an_update_keeps_option_keys_and_what_the_file_cannot_hold():
    bring(banks.question("a"))
    keys = list(Question.objects.get().options.values_list("key", flat=True))
    bare = [Option(text=t, correct=t == "Right") for t in ("Tempting", "Right", "Wrong", "Worst")]

    bring(records.Question(id="a", type="single", stem="Reworded", options=bare), publish=False)

    question = Question.objects.get()
    assert [each.key for each in question.options.all()] == [keys[1], keys[0], *keys[2:]]
    assert (question.trap, question.options.first().trap) == ("SECRET trap of a.", True)
    assert (question.status, question.live.number) == ("draft", 1)


def test_moving_a_question_makes_no_version():
    bring(banks.question("a"))

    bring(banks.question("a", topic="Routing"), pool="public", publish=False)

    assert Question.objects.values_list("status", "pool", "topics__name").get() == (
        "published",
        "public",
        "Routing",
    )


def test_a_changed_case_study_is_announced_and_reaches_all_its_questions():
    one, two = (banks.question(ref, case="c") for ref in "ab")
    bring(one, two, cases=[records.Case(id="c", text="Old")])
    changed = [records.Case(id="c", text="New")]

    plan = bring(one, cases=changed, publish=False)
    assert [note.where for note in plan.notes] == ["case study “c”"]
    assert {question.status for question in Question.objects.all()} == {"draft"}

    bring(one, cases=changed)
    assert {q.live.source["case"]["text"] for q in Question.objects.all()} == {"New"}


def test_an_edit_during_the_import_is_not_overwritten():
    bring(banks.question("a"))
    plan = importing.plan(Bank(questions=[banks.question("a", stem="Filed")]), code="NET-100")
    Question.objects.update(stem="Typed", edition=1)

    with pytest.raises(InputError, match="Someone changed a"):
        importing.apply(plan)

    assert Question.objects.get().stem == "Typed"


def test_without_a_blueprint_the_weights_follow_the_questions():
    bring(*(banks.question(str(n), topic=t) for n, t in enumerate(["DNS", "dns ", ""])))

    blueprint = Blueprint.objects.get()
    assert dict(blueprint.topics.values_list("name", "weight")) == {"DNS": 2, "General": 1}
    assert blueprint.length == 3


def test_an_id_that_would_replace_an_unrelated_question_is_pointed_out():
    banks.published(questions=[banks.question("1")])
    other = banks.question("1", "numerical", stem="How many hosts fit in a /26?")

    notes = importing.plan(banks.bank(questions=[other])).notes

    assert ["looks unrelated" in note.reason for note in notes] == [True]


def test_a_draft_without_a_key_survives_export_and_import_and_stays_unpublished():
    exam = banks.published(2).exam
    exam.questions.get(ref="q1").options.update(correct=False)
    exported = write_bank(exporting.bank_of(exam), "json").data

    copy, outcome = importing.apply(importing.plan(read_bank(exported), code="COPY"), publish=True)

    assert exporting.bank_of(copy).questions == exporting.bank_of(exam).questions
    assert (outcome.published, [row.ref for row in outcome.refused]) == (1, ["q1"])


def test_twins_with_and_without_an_id_each_find_their_own_question_again():
    named = banks.question("a")
    twins = named, named.model_copy(update={"id": ""})
    bring(*twins)

    assert actions(bring(*twins)) == [Action.UNCHANGED] * 2


@pytest.mark.parametrize("format_name", WRITERS)
def test_an_export_counts_only_the_questions_that_it_wrote(format_name, tmp_path, capsys):
    bring(*banks.every_type())
    path = tmp_path / "bank"

    call_command("export", exam="NET-100", to=format_name, output=path)

    written = len(read_bank(path.read_bytes()).questions)
    assert f"Questions written: {written}." in capsys.readouterr().err
