"""An author writes objectives and notes, files questions under them, and maps them onward."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from questions.blueprints import topic_maps
from questions.formats import write_bank
from questions.models import Blueprint, Exam, Objective, Placement, Version
from questions.objectives import notes, reading
from questions.objectives.outlines import outline_of
from tests.questions.admin.pages import Form, act, editor, text_of, url
from tests.support import banks, guides
from tests.support.sitting import client_of


@pytest.fixture
def blueprint(author):
    blueprint = guides.published(2, length=5)
    blueprint.exam.authors.add(author)
    return blueprint


def objective(code, version="1"):
    return Objective.objects.get(code=code, topic__blueprint__version=version)


def filing(ref, version="1"):
    found = Placement.objects.get(question__ref=ref, blueprint__version=version)
    assert not found.objective or found.objective.topic == found.topic
    return found.topic.name, found.objective and found.objective.code


def note_form(client, code):
    return Form(client, url("objective_change", objective(code).pk))


def test_a_note_is_previewed_with_its_new_image_and_reaches_learners_on_saving(
    client, blueprint, learner
):
    typed = {
        "topic": blueprint.topics.first().pk,
        "code": "1.3",
        "name": "Plan IPv6",
        "note": "## Nibbles\r\n\r\n![A plan](plan.png)",
        "sources": "RFC 4291 https://www.rfc-editor.org/rfc/rfc4291",
    }
    form = Form(client, url("objective_add")).press("_continue", typed)
    assert "The note uses the image “plan.png”. Add that image" in form.text

    form = form.press("_preview", upload=SimpleUploadedFile("plan.png", banks.png()))

    assert "<h3>Nibbles</h3>" in form.response.text
    assert 'alt="A plan"' in form.response.text
    assert not Objective.objects.filter(code="1.3").exists()

    form.press("_continue")

    headings = outline_of(Blueprint.objects.get()).headings
    assert [each.label[:3] for each in headings] == ["1.1", "1.2", "1.3", "2.1", "2.2"]
    page = client_of(learner).get(headings[2].url).text
    assert 'alt="A plan"' in page
    assert ">RFC 4291</a>" in page


def test_saving_an_imported_note_as_it_is_does_not_count_as_editing_it(client, blueprint):
    note_form(client, "1.1").send(name="Size subnets")

    assert objective("1.1").name == "Size subnets"
    assert not notes.was_edited(objective("1.1"))


def test_a_stale_tab_and_a_repeated_code_are_refused_with_the_text_kept(client, blueprint):
    first, second = note_form(client, "1.1"), note_form(client, "1.1")
    first.send(note="First.")

    refused = second.press(note="Second.")

    assert "Someone changed this" in refused.text
    assert (refused["note"], objective("1.1").note) == ("Second.", "First.")
    assert "already has an objective called “1.2”" in refused.press(code="1.2").text


def test_questions_move_with_their_objective_and_outlive_it(client, blueprint):
    note_form(client, "1.2").send(topic=blueprint.topics.last().pk)
    assert filing("1.2-1") == ("Routing", "1.2")

    Form(client, url("objective_delete", objective("1.2").pk)).send()

    assert filing("1.2-1") == ("Routing", None)
    assert len(outline_of(Blueprint.objects.get()).headings) == 3


def test_the_editor_keeps_topic_and_objective_in_step_and_makes_no_version(client, blueprint):
    topic, chosen = f"topic_{blueprint.pk}", f"objective_{blueprint.pk}"
    addressing, routing = blueprint.topics.all()

    editor(client, "1.1-1").send("_publish", difficulty="hard")
    assert filing("1.1-1") == ("Addressing", "1.1")
    editor(client, "1.1-1").send("_publish", {chosen: objective("2.1").pk})
    assert filing("1.1-1") == ("Routing", "2.1")
    editor(client, "1.1-1").send("_publish", {topic: addressing.pk})
    assert filing("1.1-1") == ("Addressing", None)
    clash = editor(client, "1.1-1").press("_save", {topic: routing.pk, chosen: objective("1.2").pk})
    assert "This objective belongs to the topic “Addressing”" in clash.text
    editor(client, "1.1-2").send("_save", {chosen: ""})
    assert filing("1.1-2") == ("Addressing", None)
    assert Version.objects.count() == 8


def test_many_questions_are_filed_at_once_and_keep_it_within_their_topic(client, blueprint):
    act(client, "move_to_objective", ["1.1-1", "2.1-1"]).send("confirmed", to=objective("1.2").pk)
    assert filing("1.1-1") == filing("2.1-1") == ("Addressing", "1.2")

    act(client, "move_to_topic", ["1.1-1", "2.2-1"]).send("confirmed", to=objective("1.2").topic_id)

    assert (filing("1.1-1"), filing("2.2-1")) == (("Addressing", "1.2"), ("Addressing", None))
    for query, count in (({"objective": objective("1.2").pk}, 4), ({"needs": "objective"}, 1)):
        assert client.get(url("question_changelist", **query)).context["cl"].result_count == count


def test_an_author_sees_which_objectives_have_too_few_questions(client, blueprint):
    more = [banks.question(f"more{n}", objective="1.1") for n in range(3)]
    guides.published(questions=more, length=5)

    report = client.get(url("blueprint_report", blueprint.pk), follow=True)

    supplies = [(each.published, each.needed) for each in report.context["supplies"]]
    assert supplies == [(5, 5), (2, 5), (2, 4), (2, 4)]
    assert text_of(report).count("Too few questions") == 3
    assert "1.2 Lease addresses NET-100 (1): needs 3 more" in text_of(client.get("/admin/"))


def test_an_author_cannot_add_an_objective_to_another_authors_exam(client, blueprint):
    theirs = banks.published(code="OTHER").topics.first()

    Form(client, url("objective_add")).send(topic=theirs.pk, name="Mine")

    assert not theirs.objectives.exists()


def test_the_owner_makes_the_guide_public(client, blueprint):
    Form(client, url("exam_change", blueprint.exam_id)).send(guide_is_public="on")

    assert Exam.objects.get().guide_is_public


def test_the_import_preview_says_what_happens_to_an_edited_note(client, blueprint):
    note_form(client, "1.2").send(note="Our own words.")
    file = SimpleUploadedFile("bank.json", write_bank(guides.bank(2, length=5), "json").data)

    preview = Form(client, url("question_import")).press(chosen=file)
    assert "1 edited note kept." in preview.text

    warned = preview.press("_publish", replace_notes="on")
    assert "Nothing was imported" in warned.text
    assert "1 study note changed." in warned.text
    assert "words." in warned.text  # what would be lost
    assert objective("1.2").note == "Our own words."

    warned.send("_publish")
    assert objective("1.2").note == guides.LEASES.note


def test_a_topic_cannot_be_removed_with_the_only_copy_of_a_note(client, blueprint):
    new = topic_maps.copy(blueprint, version="2", effective=None)
    Objective.objects.filter(pk=objective("2.1", "2").pk).update(note="Rewritten.")
    form = Form(client, url("blueprint_change", new.pk))

    refused = form.press("_save", {"topics-1-DELETE": "on"})
    assert "would be lost: 2.1 Read a routing table" in refused.text

    form.send("_save", {"topics-0-DELETE": "on"})
    assert [topic.name for topic in new.topics.all()] == ["Routing"]


def test_a_new_version_takes_over_objectives_notes_and_what_was_read(client, blueprint, learner):
    reading.mark(learner, objective("1.2"))
    addressing, routing = blueprint.topics.all()
    new = topic_maps.copy(blueprint, version="2", effective=None)
    new.topics.filter(name="Addressing").delete()
    east, west = (new.topics.create(name=name, weight=1) for name in ("East", "West"))
    Objective.objects.filter(pk=objective("2.1", "2").pk).update(code="9.9")

    topic_maps.apply(new, {addressing: [east, west], routing: [new.topics.get(name="Routing")]})
    sorted_to = {f"objective-{objective(c).pk}": t.pk for c, t in (("1.1", east), ("1.2", west))}
    Form(client, url("blueprint_splits", new.pk)).send(fields=sorted_to)

    assert [filing(f"{code}-2", "2") for code in ("1.1", "1.2", "2.1")] == [
        ("East", "1.1"),
        ("West", "1.2"),
        ("Routing", "9.9"),
    ]
    assert not topic_maps.unsorted(new).exists()
    assert objective("1.1", "2").images == objective("1.1").images != {}
    assert reading.read_by(learner, new) == {objective("1.2", "2").pk}


def test_merged_topics_keep_both_objectives_that_share_a_code(blueprint):
    Objective.objects.filter(code="2.1").update(code="1.1")
    new = topic_maps.copy(blueprint, version="2", effective=None)

    topic_maps.apply(new, {old: [new.topics.first()] for old in blueprint.topics.all()})

    assert filing("1.1-1", "2") == ("Addressing", "1.1")
    assert filing("2.1-1", "2") == ("Addressing", "1.1 (2)")
