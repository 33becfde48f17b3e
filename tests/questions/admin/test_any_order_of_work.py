"""Two authors edit, review, import, correct, map and publish, in any order and from old tabs.

Every piece of text that they write holds a mark of its own, such as T17x, so that it can be
looked for on the pages that they were shown.
"""

import html
import itertools
import json
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction
from django.urls import reverse
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from questions.admin import queue
from questions.authoring import edits
from questions.blueprints import lookups, topic_maps
from questions.blueprints.question_cache import stock_of
from questions.models import Blueprint, Case, Exam, Question
from questions.records import Case as CaseRecord
from tests.questions.admin.pages import Form, act, editor, stored, url
from tests.support import banks
from tests.support.properties import seeded
from tests.support.sitting import client_of

OPTIONS = ["Right", "Tempting", "Wrong", "Worse"]
KEY_WARNINGS = (
    "disagrees with that correction",
    "does not apply to this wording",
    "does not change",
)

people = st.sampled_from(["Ann", "Bob"])
refs = st.sampled_from(["alone", "in-case"])
keys = st.integers(0, 2)
now_or_later = st.sampled_from([True, True, False])


def marks(thing):
    return set(re.findall(r"T\d+x", json.dumps(thing)))


def draft_reading(ref):
    draft = edits.stored_draft(stored(ref))
    key = [option.text for option in draft.record.options if option.correct]
    return [draft.record.stem, draft.record.explanation, draft.case and draft.case.text, key]


def live_reading(version):
    source = version.source
    key = [option["text"] for option in source["options"] if option["correct"]]
    return [
        source["stem"],
        source["explanation"],
        source["case"]["text"] if source["case"] else None,
        key,
    ]


def accepted(version):
    """The texts of the options that earn the point."""
    newest = version.corrections.order_by("pk").last()
    ids = {id_ for key in (newest.keys if newest else [version.key]) for id_ in key["ids"]}
    return {OPTIONS[version.source["option_keys"].index(id_)] for id_ in ids}


def live_versions():
    live = Question.objects.filter(live__isnull=False).select_related("live")
    return {question.ref: question.live for question in live}


class Authors(RuleBasedStateMachine):
    def __init__(self, clients):
        super().__init__()
        self.clients, self.savepoint = clients, transaction.savepoint()
        self.numbers = itertools.count(1)
        self.tabs = []  # pages that are open, each with what its author will do there
        self.sheets = [
            "ID,Question,A,B,C,D,Answer\nalone,Old sheet?,Right,Tempting,Wrong,Worse,A\n"
        ]
        self.written = {name: set() for name in clients}  # what each has had in an editor or file
        self.reviewed = {}  # what was reviewed, by reviewer's name
        self.corrected = {}  # the answers that the newest correction accepts, by question
        self.dropped = set()  # the old topics that an author mapped to no new one

    def teardown(self):
        transaction.savepoint_rollback(self.savepoint)

    def mark(self):
        return f"T{next(self.numbers)}x"

    def do(self, now, who, page, press, *, typed="", also_shown=()):
        """Presses a button on a page, now or later, and checks what that published."""

        def finish():
            before, corrected = live_versions(), dict(self.corrected)
            was_accepted = {ref: accepted(version) for ref, version in before.items()}
            already_live = marks([version.source for version in before.values()])
            answer = press()
            shown = marks([page.text, page.values, typed]) | set(also_shown)
            is_warned = any(each in page.text + answer.text for each in KEY_WARNINGS)
            for ref, version in live_versions().items():
                if version != before.get(ref):
                    # Rule 1: live text was shown to whoever published it.
                    assert marks(version.source) - already_live <= shown
                    assert version.published_by.name == who
                now_accepted, wanted = accepted(version), self.corrected.get(ref)
                if wanted and (now_accepted != was_accepted[ref] or wanted != corrected.get(ref)):
                    # Rule 3: the live key agrees with the newest correction, or they were warned.
                    assert now_accepted == wanted or is_warned

        finish() if now else self.tabs.append(finish)

    @initialize()
    def start_with_work_under_way(self):
        """So that even a short run has a review, a waiting edit and corrections to lose."""
        self.correct_a_key("Ann", "alone", back=0, kind="new_key", key=1, now=True)
        self.approve("Bob", "alone", name="Bob", now=True)
        self.edit("Bob", "in-case", "stem", key=None, button="_save", now=True)
        self.correct_a_key("Ann", "in-case", back=0, kind="also_accept", key=1, now=True)

    @precondition(lambda self: self.tabs)
    @rule()
    def go_back_to_an_old_tab(self):
        self.tabs.pop(0)()

    @rule(
        who=people,
        ref=refs,
        field=st.sampled_from(["stem", "explanation"]),
        key=st.none() | keys,
        button=st.sampled_from(["_save", "_review", "_publish"]),
        now=now_or_later,
    )
    def edit(self, who, ref, field, key, button, now):
        page, fields = editor(self.clients[who], ref), {field: f"Edited {self.mark()}"}
        if key is not None:
            fields |= {f"options-{n}-correct": "on" if n == key else None for n in range(4)}
        self.written[who] |= marks([page.values, fields])
        self.do(now, who, page, lambda: page.press(button, fields), typed=fields)

    @rule(who=people, ref=refs, name=people, now=now_or_later)
    def approve(self, who, ref, name, now):
        page, read = (
            Form(self.clients[who], url("question_review", stored(ref).pk)),
            draft_reading(ref),
        )

        def press():
            answer = page.press("_approve", name=name)
            if "approved and published" in answer.text:
                self.reviewed.setdefault(name, []).append((read, who == name))
            return answer

        self.do(now, who, page, press)

    @rule(who=people, button=st.sampled_from(["_save", "_publish"]), now=now_or_later)
    def edit_the_case_study(self, who, button, now):
        page = Form(self.clients[who], url("case_change", Case.objects.get().pk))
        text = f"Two sites. {self.mark()}"
        self.do(now, who, page, lambda: page.press(button, text=text), typed=text)

    @rule(who=people, now=now_or_later)
    def publish_from_the_list(self, who, now):
        listed, asked = Form(self.clients[who], url("question_changelist")), []

        def select_all():
            asked.append(act(self.clients[who], "publish"))
            return asked[0]

        self.do(True, who, listed, select_all, also_shown=self.written[who])
        if "previewed" in asked[0].values:
            self.do(now, who, asked[0], lambda: asked[0].press("confirmed"))

    @rule(
        who=people,
        ref=refs | st.just("added"),
        key=keys,
        topic=st.sampled_from(["Addressing", "Routing", "Unheard of"]),
        reviewed=st.booleans(),
        button=st.sampled_from(["_import", "_publish"]),
        now=now_or_later,
    )
    def import_a_sheet(self, who, ref, key, topic, reviewed, button, now):
        reviewer = f"Outsider {next(self.numbers)}" if reviewed else ""
        self.sheets.append(
            "ID,Question,A,B,C,D,Answer,Topic,Reviewer\n"
            f"{ref},Imported {self.mark()},{','.join(OPTIONS)},{'ABC'[key]},{topic},{reviewer}\n"
        )
        self.bring(who, self.sheets[-1], button, now)

    @rule(who=people, number=st.integers(0, 3), now=now_or_later)
    def import_an_old_sheet_again(self, who, number, now):
        self.bring(who, self.sheets[number % len(self.sheets)], "_publish", now)

    def bring(self, who, sheet, button, now):
        file = SimpleUploadedFile("bank.csv", sheet.encode())
        page = Form(self.clients[who], url("question_import")).press(chosen=file, exam="NET-100")
        assert "Nothing is imported yet" in page.text
        self.written[who] |= marks(sheet)

        def press():
            answer = page.press(button)
            for question in Question.objects.filter(reviewer__startswith="Outsider"):
                self.reviewed.setdefault(question.reviewer, [(draft_reading(question.ref), False)])
            return answer

        self.do(now, who, page, press, typed=sheet)

    @rule(
        who=people,
        ref=refs,
        back=st.integers(0, 2),
        kind=st.sampled_from(["new_key", "also_accept"]),
        key=keys,
        now=now_or_later,
    )
    def correct_a_key(self, who, ref, back, kind, key, now):
        versions = list(stored(ref).versions.order_by("-number"))
        version = versions[back % len(versions)]
        wanted = {OPTIONS[key]} | (accepted(version) if kind == "also_accept" else set())
        page = Form(self.clients[who], reverse("admin:exams_correction_new", args=[version.pk]))
        page = page.press(
            "_preview", kind=kind, reason="A mistake.", q=version.source["option_keys"][key]
        )
        previewed = re.search(r'name="_apply" value="([^"]*)"', page.response.text)

        def press():
            answer = page.press("_apply", _apply=html.unescape(previewed[1]))
            if "The correction is saved" in answer.text:
                self.corrected[ref] = wanted
            return answer

        if previewed:  # or else that answer is accepted already
            self.do(now, who, page, press)

    @rule(who=people, heirs=st.sampled_from([(), ("Routing",), ("Addressing", "Routing")]))
    def map_to_a_new_blueprint(self, who, heirs):
        old = lookups.working_blueprint(Exam.objects.get())
        new = topic_maps.copy(old, version=self.mark(), effective=None)
        chosen = list(new.topics.filter(name__in=heirs).values_list("pk", flat=True))
        field = f"topic-{old.topics.get(name='Routing').pk}"
        Form(self.clients[who], url("blueprint_map", new.pk)).send(fields={field: chosen})
        self.dropped |= set() if heirs else {old.topics.get(name="Routing").pk}

    @precondition(lambda self: Blueprint.objects.filter(state="draft").exists())
    @rule()
    def make_the_new_blueprint_live(self):
        Blueprint.objects.filter(state="draft").update(state="live")

    @invariant()
    def a_bylines_review_is_of_that_text(self):
        for version in live_versions().values():
            if name := (byline := version.feedback["byline"])["reviewer"]:
                assert (live_reading(version), byline["confirmed"]) in self.reviewed[name]

    @invariant()
    def every_published_question_can_be_drawn_or_is_flagged(self):
        blueprints = list(lookups.live_blueprints())
        section = queue.left_out(None, Exam.objects.all())
        flagged = {entry.url for entry in section.entries} if section else set()
        for question in Question.objects.filter(live__isnull=False):
            drawn_by = [
                each
                for each in blueprints
                if (entry := stock_of(each).entries.get(question.pk))
                and stock_of(each).weights[entry.topic]
            ]
            is_dropped = question.placements.filter(topic__in=self.dropped).exists()
            is_drawn = blueprints[0] in drawn_by or (drawn_by and is_dropped)
            assert is_drawn or url("question_change", question.pk) in flagged


@pytest.mark.django_db
def test_the_rules_of_publishing_hold_in_any_order_of_work(new_user):
    questions = [banks.question("alone"), banks.question("in-case", case="c", topic="Routing")]
    exam = banks.published(questions=questions, cases=[CaseRecord(id="c", text="Two sites.")]).exam
    authors = [new_user(f"{name}@example.com", "author", name=name) for name in ("Ann", "Bob")]
    exam.authors.add(*authors)
    clients = {author.name: client_of(author) for author in authors}

    # Shrinking a failure would take minutes; the steps that led to it are printed all the same.
    how = settings(seeded, max_examples=5, stateful_step_count=20, phases=[Phase.generate])
    run_state_machine_as_test(lambda: Authors(clients), settings=how)
