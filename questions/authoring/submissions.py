"""What the editor's buttons do: save an edit, then publish it, send it for review or retire it."""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from django.contrib.messages import ERROR, SUCCESS, WARNING
from django.db import transaction
from django.utils.translation import gettext as _

from courseiva.accounts.models import User
from questions.authoring import (
    draft_checks,
    edits,
    pending,
    publishing,
    reviews,
    snapshots,
    wording,
)
from questions.authoring.drafts import Draft
from questions.lint import flaws
from questions.models import Question
from questions.versions import differences

Action = Literal["save", "publish", "review", "retire"]


class Message(NamedTuple):
    level: int  # as in `django.contrib.messages`
    text: str


@transaction.atomic  # so that what is published is this edit, and no later one
def submit(
    edit: edits.Edit, action: Action, *, by: User, case_shown: str | None = None
) -> list[Message]:
    """Save the edit, do the action, and return what to tell the author. Raises Conflict.

    `case_shown` is the digest of the case study that was on the author's page.
    """
    before = edits.stored_draft(edit.row) if edit.row.pk else None
    saved = Question.objects.filter(pk=edits.save(edit, by=by).pk)
    draft = edit.draft()
    if action == "publish":
        told = list(_publish(draft, by, case_shown))
    elif action == "review" and reviews.send_for_review(saved):
        told = [Message(SUCCESS, _("Saved, and sent for review."))]
    elif action == "retire":
        publishing.retire(saved)
        text = _("Retired. Past results are kept. To use the question again, publish it.")
        told = [Message(SUCCESS, text)]
    else:
        told = [Message(SUCCESS, _("%(question)s is saved.") % {"question": draft.row})]
    if before:
        live = draft.row.live if action != "publish" else None
        on_the_page = draft_checks.rationale_hints(live.source, draft) if live else []
        hints = draft_checks.rationale_hints(snapshots.source_of(before), draft)
        told += (Message(WARNING, hint) for hint in hints if hint not in on_the_page)
    return told


def _publish(draft: Draft, by: User, case_shown: str | None) -> Iterator[Message]:
    if flaws.errors(draft.record):
        yield Message(ERROR, _("Saved, but not published: fix the errors first."))
        return
    saved = Question.objects.filter(pk=draft.row.pk)
    is_unseen = draft.case and case_shown not in (None, wording.digest_of_case(draft.case))
    is_unseen = is_unseen and next(pending.load(saved)).has_new_case_text
    hints = draft_checks.correction_hints(draft) + draft_checks.review_hints(draft)
    shown = {draft.row.pk: draft.wording}
    if (
        is_unseen
        or publishing.publish(saved, by=by, shown=shown, warned=True, accept_doubtful=True).refused
    ):
        yield Message(
            ERROR,
            _(
                "Saved, but not published: its case study has text that was not on your page. "
                "Read it below, then publish again."
            ),
        )
        return
    yield from (Message(WARNING, hint) for hint in hints)
    number, key = saved.values_list("live__number", "live__key").get()
    yield Message(SUCCESS, _("Published. Learners now get version %(n)d.") % {"n": number})
    if draft.row.live and draft.row.live.key != key:
        yield Message(
            WARNING,
            _(
                "The answer key has changed. Past results keep the old one. To regrade them, "
                "use “Correct the answer key”."
            ),
        )


def overwritten_by(edit: edits.Edit) -> tuple[Question, list[differences.Difference]]:
    """Return the question as someone else has saved it, and what a stale edit would change."""
    theirs = edits.stored_draft(edit.row)
    their_topics = dict(theirs.row.placements.values_list("blueprint", "topic__name"))
    topics = their_topics | {pk: topic.name if topic else "" for pk, topic in edit.topics.items()}
    filed = {p.blueprint_id: p.objective for p in theirs.row.placements.select_related("objective")}
    kept = {pk: each for pk, each in filed.items() if topics[pk] == their_topics[pk]}
    return theirs.row, differences.between(
        _with_filing(theirs, their_topics.values(), filed.values()),
        _with_filing(edit.draft(), topics.values(), {**kept, **edit.objectives}.values()),
    )


def _with_filing(
    draft: Draft, topics: Iterable[object], objectives: Iterable[object]
) -> differences.Source:
    filing = draft.record.model_dump(include=snapshots.FILING)
    for name, chosen in (("topic", topics), ("objective", objectives)):
        filing[name] = sorted(str(each) for each in chosen if each)
    return snapshots.source_of(draft) | filing
