"""Objectives and study notes go in and out with a bank."""

import io
import json

import pytest
from django.core.management import call_command

from courseiva.errors import InputError
from questions import exporting, importing
from questions.formats import read_bank, write_bank
from questions.formats.folders import joined
from questions.importing import Action
from questions.models import Objective, Placement, Version
from tests.support import banks, guides
from tests.support.guides import LEASES, NO_NOTE, ROUTES, SUBNETS

pytestmark = pytest.mark.django_db


def imported(bank, **options):
    plan = importing.plan(bank, code="NET-100", **options)
    importing.apply(plan, publish=True)
    return plan


def filing(ref):
    placement = Placement.objects.get(question__ref=ref)
    return placement.topic.name, placement.objective and str(placement.objective)


def sheet(*rows, header="Topic,Objective"):
    lines = [f"ID,Question,A,B,Answer,{header}"]
    lines += (f"s{n},Which is number {n}?,Yes,No,A,{row}" for n, row in enumerate(rows, 1))
    return read_bank("\n".join(lines).encode())


def with_lease_note(note):
    return guides.bank(topics=guides.topics([SUBNETS, LEASES.model_copy(update={"note": note})]))


@pytest.mark.both_databases
def test_an_export_holds_every_objective_note_and_image_and_imports_as_unchanged():
    first = imported(guides.bank())
    exam = Objective.objects.first().topic.blueprint.exam

    again = read_bank(write_bank(exporting.bank_of(exam), "json").data)

    assert first.objectives.summary()[:2] == ["4 new objectives.", "3 new study notes."]
    assert again.exam.topics == tuple(guides.topics())
    assert [each.objective for each in again.questions] == [q.objective for q in guides.questions()]
    plan = imported(again)
    assert (plan.counts, plan.notes, plan.objectives.summary()) == ({Action.UNCHANGED: 12}, [], [])


@pytest.mark.parametrize("name", ["csv", "xlsx", "markdown"])
def test_other_formats_keep_a_questions_objective_and_say_that_the_notes_are_lost(name):
    written = write_bank(guides.bank(1), name)

    assert [q.objective for q in read_bank(written.data).questions] == ["1.1", "1.2", "2.1", "2.2"]
    assert "Study notes are not kept." in written.losses


def test_the_files_of_a_folder_each_list_their_own_topics_objectives():
    one = guides.bank(topics=guides.topics(routing=[ROUTES.model_copy(update={"note": ""})]))
    two = guides.bank(topics=guides.topics(addressing=()))

    assert joined([("a", one), ("b", two)]).exam.topics == tuple(guides.topics())


def test_filing_a_question_under_an_objective_makes_no_version():
    banks.published(questions=[banks.question("q1")])

    imported(guides.bank(questions=[banks.question("q1", objective="1.2")]))

    assert filing("q1") == ("Addressing", "1.2 Lease addresses")
    assert Version.objects.count() == 1


def test_a_file_without_objectives_keeps_them_unless_it_changes_the_topic():
    guides.published(1)

    imported(banks.bank(questions=[banks.question("1.1-1"), banks.question("2.1-1")]))

    assert filing("1.1-1") == ("Addressing", "1.1 Size a subnet")
    assert filing("2.1-1") == ("Addressing", None)
    assert Objective.objects.exclude(note="").count() == 3


def test_a_newer_file_updates_a_note_that_nobody_edited():
    guides.published()

    plan = imported(with_lease_note("Newer."))

    assert Objective.objects.get(code="1.2").note == "Newer."
    assert "1 study note changed." in plan.objectives.summary()


@pytest.mark.parametrize("edit", ["Our own words.", ""])
def test_an_edited_note_is_kept_until_the_author_asks_for_the_files(tmp_path, edit):
    guides.published()
    Objective.objects.filter(code="1.2").update(note=edit)
    path = tmp_path / "bank.json"
    path.write_bytes(write_bank(with_lease_note("Newer."), "json").data)

    def run(*flags):
        said = io.StringIO()
        call_command("import", path, *flags, stdout=said, stderr=said)
        return said.getvalue()

    assert "“1.2 Lease addresses”: Its note was edited on this site, and is kept" in run()
    assert Objective.objects.get(code="1.2").note == edit
    assert "The file's note replaces it." in run("--replace-notes")
    assert Objective.objects.get(code="1.2").note == "Newer."


def test_a_note_edited_between_the_preview_and_the_import_is_not_overwritten():
    guides.published()
    plan = importing.plan(with_lease_note("Newer."))
    Objective.objects.filter(code="1.2").update(note="Just typed.")

    with pytest.raises(InputError, match="Someone changed the study guide"):
        importing.apply(plan)

    assert Objective.objects.get(code="1.2").note == "Just typed."


def test_an_objective_that_a_file_moves_takes_its_questions_along():
    guides.published(1)

    imported(guides.bank(questions=[], length=4, topics=guides.topics([SUBNETS], [LEASES, ROUTES])))

    assert filing("1.2-1") == ("Routing", "1.2 Lease addresses")
    assert Objective.objects.count() == 4


def test_a_sheet_names_an_objective_by_code_by_name_or_by_both():
    guides.published(1)

    plan = imported(
        sheet(
            "Addressing,1.2",
            "Addressing,lease  addresses",
            ",1.2 - Leasing",
            "Addressing,1.3 Plan IPv6",
            "Addressing,1.3",
            "Addressing,802.11ax channels",
            "Addressing,2.1",
        )
    )

    assert [filing(f"s{n}")[1] for n in range(1, 8)] == [
        *["1.2 Lease addresses"] * 3,
        *["1.3 Plan IPv6"] * 2,
        "802.11ax channels",
        None,
    ]
    assert filing("s3")[0] == "Addressing"
    (warning,) = plan.notes
    assert "“2.1” belongs to the topic “Routing”" in warning.reason


def test_a_sheets_only_grouping_is_its_topic_unless_it_names_a_known_objective():
    guides.published(1)

    imported(sheet("2.2", "Wireless", header="Objective"))

    assert filing("s1") == ("Routing", f"2.2 {NO_NOTE.name}")
    assert filing("s2") == ("Wireless", None)


@pytest.mark.parametrize(
    ("objectives", "cause"),
    [
        ([{"note": "Text"}], "needs a code or a name"),
        ([{"code": "1"}, {"code": "1"}], "'1' is listed twice"),
        ([{"code": "1", "images": [{"name": "a.png", "base64": "AAAA"}]}], "a.png"),
    ],
)
def test_a_faulty_objective_is_refused_with_its_cause(objectives, cause):
    topic = {"name": "Addressing", "weight": 1, "objectives": objectives}
    text = json.dumps({"format": 1, "exam": {"topics": [topic]}, "questions": []})

    with pytest.raises(InputError, match=cause):
        read_bank(text.encode())


def test_a_files_topic_is_not_taken_for_an_objective_with_the_same_name():
    twin = NO_NOTE.model_copy(update={"name": "Addressing"})

    imported(banks.bank(1, topics=guides.topics([], [twin])))

    assert filing("q1") == ("Addressing", None)
