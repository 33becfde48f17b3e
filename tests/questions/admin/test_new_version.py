from datetime import timedelta

import pytest
import time_machine
from django.urls import reverse
from django.utils import timezone
from playwright.sync_api import expect

from courseiva.background.sweep import run_sweep
from exams.pending import queue_recompute
from questions import importing
from questions.blueprints import topic_maps
from questions.blueprints.coverage import coverage_of
from questions.models import Blueprint
from questions.records import Bank, Topic
from tests.questions.admin.pages import Form, editor
from tests.support.banks import published, question
from tests.support.browser import assert_usable, follow, press, sign_in
from tests.support.sitting import Sitting, client_of, person

OLD_TOPICS = ["Kept", "Half", "Other half", "Split", "Dropped"]


def url(name, blueprint):
    return reverse(f"admin:questions_blueprint_{name}", args=[blueprint.pk])


@pytest.fixture
def old(author):
    questions = [question(f"{name} {n}", topic=name) for name in OLD_TOPICS for n in (1, 2)]
    blueprint = published(
        questions=questions, topics=[Topic(name=name, weight=1) for name in OLD_TOPICS]
    )
    blueprint.exam.authors.add(author)
    return blueprint


@pytest.fixture
def new(old, author):
    """Copied, with its topics rewritten and mapped."""
    client = client_of(author)
    client.post(url("copy", old), {"version": "2027", "effective": "2027-03-01"})
    new = Blueprint.objects.get(version="2027")
    new.topics.exclude(name="Kept").delete()
    for name in ("Merged", "East", "West", "Brand new"):
        new.topics.create(name=name, weight=1, position=1)
    heirs = {
        "Kept": ["Kept"],
        "Half": ["Merged"],
        "Other half": ["Merged"],
        "Split": ["East", "West"],
    }
    ticked = {
        f"topic-{old.topics.get(name=name).pk}": [new.topics.get(name=to).pk for to in names]
        for name, names in heirs.items()
    }
    assert client.post(url("map", new), ticked).status_code == 302
    return Blueprint.objects.get(pk=new.pk)


def test_mapping_moves_what_is_clear_and_shows_the_shortfall(new, author):
    assert [fate.label for fate in topic_maps.fates(new)] == [
        "kept",
        "merged",
        "merged",
        "split",
        "dropped",
    ]
    assert {topic.name: (topic.published, topic.short) for topic in coverage_of(new).topics} == {
        "Kept": (2, 0),
        "Merged": (4, 0),
        "East": (0, 2),
        "West": (0, 2),
        "Brand new": (0, 2),
    }
    assert "2 questions of split topics" in client_of(author).get(url("map", new)).text


def test_the_questions_of_a_split_topic_wait_in_the_queue_until_sorted(new, author):
    client, west = client_of(author), new.topics.get(name="West")
    assert url("splits", new) in client.get(reverse("admin:index")).text
    assert "question Split 1" in client.get(url("splits", new)).text

    client.post(url("splits", new), {p.question_id: west.pk for p in topic_maps.unsorted(new)})

    assert west.questions.count() == 2
    assert url("splits", new) not in client.get(reverse("admin:index")).text


def test_both_versions_can_be_live_and_evidence_follows_the_questions(old, new, learner):
    first = Sitting.start(learner)
    first.answer_all().submit()
    Blueprint.objects.filter(pk=new.pk).update(state="live")
    queue_recompute(new.exam_id, [learner.pk])
    run_sweep()

    readiness = first.client.get("/api/v1/readiness/NET-100?version=2027").json()
    assert {t["name"]: t["evidence"] for t in readiness["topics"] if t["evidence"]} == {
        "Kept": 2,
        "Merged": 4,
    }
    assert first.client.get("/api/v1/readiness/NET-100").json()["evidence"] == 10
    drawn = Sitting.start(learner, version="2027").read()["items"]
    assert {item["topic"] for item in drawn} == {"Kept", "Merged"}


def test_a_version_needs_a_name_of_its_own(old, author):
    page = client_of(author).post(url("copy", old), {"version": old.version})

    assert "already has a blueprint version with this name" in page.text


def test_an_author_copies_a_blueprint_and_splits_a_topic_in_a_browser(page, old, author):
    sign_in(page, author)
    page.goto(url("change", old))
    follow(page, "Copy as a new version")
    page.get_by_label("Name of the new version").fill("2027")
    press(page, "Create the copy")
    page.get_by_label("State").select_option("live")
    press(page, "Save")
    expect(page.get_by_text("This version has no questions yet")).to_be_visible()

    follow(page, "Map the topics")
    split = page.locator("details", has=page.locator("summary", has_text="Split"))
    split.locator("summary").click()
    split.get_by_label("Kept").check()
    press(page, "Move the questions")
    assert_usable(page)
    follow(page, "Select the topics")
    assert_usable(page)
    for choice in page.get_by_label("Split", exact=True).all():
        choice.check()
    press(page, "Save")

    expect(
        page.get_by_role("heading", name="Enough for 1 mock exam without repeats")
    ).to_be_visible()


def topic_in(blueprint, ref):
    return (
        blueprint.placements.filter(question__ref=ref).values_list("topic__name", flat=True).first()
    )


def test_questions_imported_after_the_mapping_follow_it_or_are_pointed_out(old, new, author):
    late = [
        question(f"late {name}", topic=name) for name in ("Half", "Split", "Dropped", "Unheard of")
    ]
    plan = importing.plan(Bank(questions=late), code="NET-100")
    importing.apply(plan, publish=True)
    Blueprint.objects.filter(pk=new.pk).update(state="live")

    assert [topic_in(new, each.id) for each in late] == ["Merged", None, None, None]
    assert sum("no topic in blueprint version 2027" in note.reason for note in plan.notes) == 3
    listed = client_of(author).get(
        reverse("admin:questions_question_changelist"), {"needs": "place"}
    )
    flagged = {each.ref for each in listed.context["cl"].result_list}
    assert flagged == {"Split 1", "Split 2", "late Split", "late Unheard of"}
    assert "left out of mock exams" in client_of(author).get(reverse("admin:index")).text


@pytest.mark.parametrize("opened", ["before the copy", "before the mapping"])
def test_an_editor_opened_before_the_mapping_does_not_undo_it(old, author, opened):
    client = client_of(author)
    new = opened == "before the mapping" and topic_maps.copy(old, version="2", effective=None)
    edited, added = editor(client, "Kept 1"), Form(client, reverse("admin:questions_question_add"))
    new = new or topic_maps.copy(old, version="2", effective=None)
    Form(client, url("map", new)).press()

    edited.press(stem="Reworded")
    added.press(ref="added", stem="New", fields={f"topic_{old.pk}": old.topics.get(name="Half").pk})

    assert (topic_in(new, "Kept 1"), topic_in(new, "added")) == ("Kept", "Half")
    editor(client, "Kept 1").press(fields={f"topic_{new.pk}": ""}).press(stem="Again")
    assert topic_in(new, "Kept 1") is None


def test_a_version_is_not_the_default_before_the_day_that_it_takes_effect(
    old, new, author, learner
):
    day = timezone.localdate() + timedelta(days=2)

    saved = Form(client_of(author), url("change", new)).press(state="live", effective=day)

    assert "learners get this version only if they choose it" in saved.text
    assert Sitting.start(learner).attempt.blueprint == old
    assert client_of(learner).get(old.exam.get_absolute_url()).context["blueprint"] == old
    assert "2027 (from " in client_of(learner).get(reverse("practice", args=[old.exam.slug])).text
    with time_machine.travel(timezone.now() + timedelta(days=2)):
        assert Sitting.start(person("later")).attempt.blueprint == new
