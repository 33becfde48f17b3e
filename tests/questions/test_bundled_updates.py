import json

import pytest

from exams.attempts import creation
from exams.models import Item
from exams.regrading import proposals
from questions import records
from questions.authoring import bulk_actions
from questions.blueprints.question_cache import stock_of
from questions.importing import bundled, bundled_updates
from questions.models import Blueprint, Case, Exam, Question, Topic
from tests.releases.write import KEPT
from tests.support import banks
from tests.support.labs import lab
from tests.support.sitting import Sitting, wrong_response

REFS = ["plain", "edited", "corrected", "retired", "reserved", "public", "replaced", "in-case"]


def release(wording, *more, objective="", **exam):
    questions = [
        banks.question(
            ref,
            stem=f"{wording} {ref}?",
            objective=objective,
            pool="practice",
            case="site" if ref == "in-case" else "",
            retired=ref == "replaced" and wording == "New",
        )
        for ref in [*REFS, *more]
    ]
    objectives = [{"code": objective, "note": "A note."}] if objective else []
    topics = [records.Topic(name="Addressing", weight=100, objectives=objectives)]
    cases = [records.Case(id="site", text=f"{wording} case.")]
    return banks.bank(questions=questions, cases=cases, topics=topics, length=8, **exam)


NEWER = release("New", "added", objective="1.1", minutes=90, source="Newer", title="Newer")


@pytest.fixture
def sitting(learner, author, tmp_path, monkeypatch):
    """A graded mock exam on an earlier release's bank, which its owner has since changed."""
    earlier = release("Old")
    (tmp_path / "1.json").write_text(json.dumps({"NET-100": bundled_updates.summary_of(earlier)}))
    bundled.install(earlier)
    monkeypatch.setattr(bundled_updates, "RELEASES", tmp_path)
    sitting = Sitting.start(learner)
    sitting.answer_all().submit()

    item = Item.objects.get(question__ref="corrected")
    proposal = proposals.propose([item.version], "also_accept", wrong_response(item))
    proposals.record(proposal, reason="Both are correct.", by=author)
    Question.objects.filter(ref="edited").update(explanation="Our own words.", status="draft")
    Question.objects.filter(ref="retired").update(status="retired", live=None)
    Question.objects.filter(ref="reserved").update(pool="reserved")
    Question.objects.filter(ref="public").update(pool="public")
    Case.objects.update(text="Our own case.")
    Topic.objects.update(name="Subnets", weight=80)
    Blueprint.objects.update(minutes=45)
    Exam.objects.update(title="Our title")
    return sitting


def reworded():
    live = Question.objects.exclude(live=None).select_related("live")
    return {question.ref for question in live if question.live.source["stem"].startswith("New")}


@pytest.mark.both_databases
def test_an_update_keeps_the_owners_changes_and_the_learners_history(sitting):
    history = list(Item.objects.values_list("version", "credit", "fresh"))

    exam, kept = bundled.install(NEWER)

    assert reworded() == {"plain", "public", "added"}
    assert {note.where for note in kept} == {
        "edited",
        "corrected",
        "retired",
        "reserved",
        "in-case",
    }
    questions = {question.ref: question for question in Question.objects.all()}
    assert (questions["edited"].explanation, questions["edited"].live.number) == (
        "Our own words.",
        1,
    )
    assert (questions["public"].pool, questions["reserved"].pool) == ("public", "reserved")
    assert questions["replaced"].live is questions["retired"].live is None
    assert Case.objects.get().text == "Our own case."
    blueprint = exam.blueprints.get()
    assert (exam.title, blueprint.minutes, blueprint.source) == ("Our title", 45, "Newer")
    assert list(blueprint.topics.values_list("name", "weight")) == [("Subnets", 80)]
    assert set(blueprint.placements.values_list("objective__code", flat=True)) == {"1.1"}
    assert list(Item.objects.values_list("version", "credit", "fresh")) == history
    assert bundled.install(NEWER)[1] == kept


def test_asked_to_overwrite_it_replaces_edits(sitting):
    exam, _ = bundled.install(NEWER, overwrite=True)

    assert reworded() >= {"plain", "edited", "reserved", "in-case"}
    assert Question.objects.get(ref="reserved").pool == "reserved"
    assert (exam.title, exam.blueprints.get().minutes) == ("Newer", 90)


def test_a_new_site_gets_no_retired_question(db):
    bundled.install(NEWER)

    assert not Question.objects.filter(ref="replaced").exists()


def test_every_release_has_a_record_of_its_banks_and_no_id_is_dropped():
    recorded = {
        file.stem: json.loads(file.read_text()) for file in bundled_updates.RELEASES.iterdir()
    }

    assert recorded.keys() == {file.stem for file in KEPT.glob("*.sql")}
    for code in bundled.bundled_banks():
        ids = {question.id for question in bundled.read_bundled(code).questions}
        assert all(ids >= each[code]["questions"].keys() for each in recorded.values())


def test_a_new_blueprint_version_comes_as_a_draft_and_changes_no_mock(sitting, learner):
    newer = release("New", "added", version="2", minutes=120, labs=1, lab_percent=50)
    newer = newer.model_copy(update={"questions": (*newer.questions, lab())})
    later = newer.model_copy(update={"questions": (*newer.questions, banks.question("later"))})

    bundled.install(newer)
    exam, _ = bundled.install(later)

    draft, live = exam.blueprints.all()
    assert (live.state, live.minutes, live.labs) == ("live", 45, 0)
    assert (draft.state, draft.minutes, draft.labs, draft.lab_percent) == ("draft", 120, 1, 50)
    assert list(draft.topics.values_list("name", "weight")) == [("Subnets", 80)]
    assert stock_of(draft).entries.keys() == stock_of(live).entries.keys()
    assert Question.objects.get(ref="later").pk in stock_of(live).entries
    assert creation.blueprint_for(learner, exam) == live
    assert "8 questions and 1 lab in 120 minutes" in bundled.new_version_notices(later, exam)[0]


def record_release(number, bank):
    summary = {"NET-100": bundled_updates.summary_of(bank)}
    (bundled_updates.RELEASES / f"{number}.json").write_text(json.dumps(summary))


def test_an_update_brings_what_this_release_and_a_skipped_one_added(sitting):
    newest = release("New", "added", "newest", version="2")
    record_release(2, release("New", "added", version="2"))
    record_release(10, newest)

    exam, _ = bundled.install(newest)

    assert reworded() >= {"added", "newest"}
    assert exam.blueprints.get(version="2").state == "draft"


def test_a_deleted_question_of_an_earlier_release_stays_deleted(sitting):
    second = release("New", "added", "unwanted")
    record_release(2, second)
    bundled.install(second)
    bulk_actions.delete_unused(Question.objects.filter(ref="unwanted"))

    bundled.install(release("New", "added", "unwanted", "newest"))

    assert reworded() & {"added", "unwanted", "newest"} == {"added", "newest"}
