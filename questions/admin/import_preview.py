"""What the preview of an import shows."""

import hashlib
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

from django.core.paginator import Paginator
from django.utils.translation import gettext as _

from courseiva.text import render
from courseiva.translation import untranslated
from questions.authoring import cases, pending, wording
from questions.formats.findings import worded_doubt
from questions.formats.places import worded_place
from questions.importing import Action, Change, Plan, holds
from questions.importing.objectives import NoteFate
from questions.importing.pieces import Piece
from questions.models import Objective, Question
from questions.objectives import notes
from questions.types import TYPES
from questions.versions import differences

_ON_A_PAGE = 50  # of each kind of change


@dataclass(frozen=True)
class Entry:
    """One piece of the file, and what the import would do with it."""

    piece: Piece
    change: Change | None = None  # None for unused text

    @property
    def doubts(self) -> list[str]:
        return list(map(worded_doubt, self.change.doubts)) if self.change else []

    @cached_property
    def differences(self) -> list[differences.Difference]:
        return _differences_in(self.change) if self.change else []

    @cached_property
    def as_read(self) -> dict[str, Any] | None:
        """Its texts as HTML, as learners would get them."""
        if not (question := self.piece.question):
            return None
        html = partial(render, text_format=question.text_format)
        is_literal = question.type in ("short", "numerical", "gaps")
        return {
            "kind": TYPES[question.type],
            "stem": html(question.stem),
            "options": [
                (each, render(each.text, "plain") if is_literal else html(each.text))
                for each in question.options
            ],
            "explanation": html(question.explanation),
        }


def described(plan: Plan, pieces: Sequence[Piece], page: str = "") -> dict[str, Any]:
    """`page` is a group's name and a page's number, as in "new:2"."""
    read = [*(each for each in pieces if each.question), *(each for each in pieces if each.problem)]
    changes = dict(zip((piece.key for piece in read), plan.changes, strict=True))
    sorted_into: dict[str, list[Entry]] = defaultdict(list)
    for piece in pieces:
        entry = Entry(piece, changes.get(piece.key))
        sorted_into[_group_of(entry)].append(entry)
    titles = {
        "doubtful": _("May have been misread"),
        "left_out": _("Will not be imported"),
        "unused": _("Text that is not in any question"),
        "repaired": _("Checked or fixed by you"),
        "held": _("Not published by this import"),
        "near": _("Very similar to questions you have"),
        Action.CHANGED.value: _("Changed questions"),
        Action.NEW.value: _("New questions"),
        "waiting": _("Imported before, and not published yet"),
        Action.UNCHANGED.value: _("Unchanged questions"),
    }
    return {
        "plan": plan,
        "previewed": summary_of(plan),
        "notes": [(worded_place(note.where), note.reason) for note in plan.notes],
        "counts": {action.value: plan.counts[action] for action in Action},
        "can_import": len(sorted_into["left_out"]) < len(plan.changes) or not plan.changes,
        "case_studies": _case_studies(plan),
        "objectives_summary": plan.objectives.summary(),
        "note_changes": _note_changes(plan),
        "has_edited_notes": bool(plan.objectives.having(NoteFate.KEPT, NoteFate.REPLACED)),
        "groups": [
            _group(name, title, sorted_into[name], page)
            for name, title in titles.items()
            if sorted_into[name]
        ],
    }


def _group_of(entry: Entry) -> str:
    if not (change := entry.change):
        return "unused"
    applying = {
        "left_out": change.problems,
        "doubtful": change.doubts,
        "near": change.near,
        "held": change.held,
        "repaired": entry.piece.is_repaired,
        "waiting": change.action == Action.UNCHANGED and _is_waiting(change),
    }
    return next((name for name, applies in applying.items() if applies), change.action.value)


def _is_waiting(change: Change) -> bool:
    return bool(change.before and change.before.row.status == Question.Status.DRAFT)


def _group(name: str, title: str, entries: list[Entry], page: str) -> dict[str, Any]:
    asked, _colon, number = page.partition(":")
    paginator = Paginator(entries, _ON_A_PAGE)
    shown = paginator.get_page(number if asked == name else 1)
    is_open = name != Action.UNCHANGED or asked == name
    # The form must also hold the accepted near-matches of the other pages.
    others = (*entries[: shown.start_index() - 1], *entries[shown.end_index() :])
    updates = [c.number for each in others if (c := each.change) and c.near and c.before]
    return {"name": name, "title": title, "page": shown, "is_open": is_open, "updates": updates}


def _differences_in(change: Change) -> list[differences.Difference]:
    stored = change.before or change.near
    if not (stored and change.record):
        return []
    old, new = differences.source_in(stored.record), differences.source_in(change.record)
    if _is_waiting(change) and not change.held:  # compared with what learners get, not the draft
        newest = pending.newest_versions([stored.row.pk]).get(stored.row.pk)
        after = pending.Pending(holds.draft_after(change.record, stored, change.case), newest)
        filing = {name: new[name] for name in (*wording.FILING, "case")}
        return after.own_differences + differences.between(old, filing)
    if not change.before:  # only offered, so what the file leaves out is not yet settled
        new = {name: new[name] for name in ("stem", "options")}
    return differences.between(old, new)


def summary_of(plan: Plan) -> str:
    """Differs if the import would, except that accepting a near-match needs no new preview."""
    digest = hashlib.sha256(f"{plan.code} {plan.exam is None}".encode())
    for change in plan.changes:
        stored = change.near or change.before
        record = plan.bank.questions[change.number] if change.near else change.record
        digest.update(record.model_dump_json(exclude={"images"}).encode() if record else b"")
        digest.update(f"{stored.row.pk} {stored.row.edition}".encode() if stored else b"new")
        digest.update(repr(bool(change.doubts)).encode())
        if not change.near:
            digest.update(f"{bool(change.held)} {stored and stored.row.status}".encode())
    with untranslated():  # the author may change language between the preview and the import
        digest.update(repr(_case_studies(plan)).encode())
        digest.update(repr([plan.objectives.summary(), _note_changes(plan)]).encode())
    return digest.hexdigest()


def _note_changes(plan: Plan) -> list[tuple[str, list[differences.Difference]]]:
    """Return each study note that the import would overwrite, with how it would change."""

    def fields(row: Objective) -> differences.Source:
        blank = differences.source_in(wording.NO_QUESTION)
        return {**blank, **{name: getattr(row, name) for name in notes.CONTENT}}

    return [
        (
            entry.label,
            differences.between(
                fields(entry.stored), fields(Objective(**notes.columns_of(entry.record)))
            ),
        )
        for entry in plan.objectives.having(NoteFate.UPDATED, NoteFate.REPLACED)
        if entry.stored
    ]


def _case_studies(plan: Plan) -> list[tuple[str, list[differences.Difference], list[str]]]:
    """Return each of the file's case studies that learners do not get yet.

    With its title come how it differs from theirs, and the live questions that would get it.
    """
    stored = {case.ref: case for case in plan.exam.cases.all()} if plan.exam else {}
    found = []
    for case in plan.bank.cases:
        ready = cases.ready_with(stored[case.id]) if case.id in stored else []
        live = [each for each in ready if each.draft.row.live_id]
        text = wording.source_of(wording.NO_QUESTION, case)
        behind = [e for e in live if wording.case_in(e.published) != wording.case_in(text)]
        if behind or not live:
            old = text | {"case": behind[0].published["case"] if behind else ""}
            refs = [each.draft.row.ref for each in behind]
            found.append((case.title or case.id, differences.between(old, text), refs))
    return found
