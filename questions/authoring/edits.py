"""Saving what an author has typed."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from courseiva.accounts.models import User
from courseiva.errors import Conflict
from questions import images
from questions.authoring import cases, drafts, review_log, snapshots
from questions.blueprints import question_cache, topic_maps
from questions.models import Case, Objective, Option, Placement, Question, Topic
from questions.versions import differences

Status = Question.Status


@dataclass(frozen=True)
class Edit:
    """A question as typed. `row.edition` is the edition that the author started from."""

    row: Question
    options: Sequence[Option]
    topics: Mapping[int, Topic | None]  # by blueprint; in any other, it stays where it is
    objectives: Mapping[int, Objective | None] = field(default_factory=dict)  # likewise

    def draft(self) -> drafts.Draft:
        named: list[dict[str, str]] = [
            self.row.images,
            self.row.case.images if self.row.case else {},
        ]
        return drafts.draft_of(self.row, self.options, images.load(named))


def stored_draft(question: Question) -> drafts.Draft:
    return next(drafts.load(Question.objects.filter(pk=question.pk)))


def new_id() -> str:
    return f"q-{secrets.token_hex(5)}"


def lock(question: Question, edition: int) -> Question:
    """The stored row. Raises Conflict if it is no longer the edition that someone was shown."""
    stored = Question.objects.select_for_update(no_key=True).filter(pk=question.pk).first()
    if not stored or stored.edition != edition:
        raise Conflict(_("Someone changed this question after you opened it."))
    return stored


@transaction.atomic
def save(edit: Edit, *, by: User) -> Question:
    """Learners keep the live version until the question is published again."""
    row = edit.row
    if row.pk:
        stored = lock(row, row.edition)
        row.status, row.live, row.slug = stored.status, stored.live, stored.slug
        row.edition, row.review_comment = row.edition + 1, stored.review_comment
        row.doubts, row.excerpt = stored.doubts, stored.excerpt
        row.doubt_wording = stored.doubt_wording
        before = stored_draft(stored)
        row.review_log = review_log.noting(stored.review_log, before.record, before.case, None)
        if (digest := _digest(_settled(edit, before, by))) != _digest(before):
            row.edited_by, row.status = by, _status_after_rewording(row, digest)
        if row.status == Status.PUBLISHED:  # it is back at the wording that learners get
            row.doubts = row.excerpt = ""
    else:
        _settled(edit, None, by)
        row.edited_by = by
    row.updated = timezone.now()
    row.save()

    row.options.all().delete()
    for position, option in enumerate(edit.options):
        option.question, option.position = row, position
    Option.objects.bulk_create(edit.options)
    _file(edit)
    if any(edit.topics.values()):
        topic_maps.follow(row.exam_id, [row.pk], apart_from=edit.topics)
    question_cache.changed([row.exam_id])
    return row


def _file(edit: Edit) -> None:
    """Save the topics and objectives. A question keeps its objective while its topic stays."""
    row, topics = edit.row, {pk: topic for pk, topic in edit.topics.items() if topic}
    row.placements.filter(blueprint__in=edit.topics).exclude(topic__in=topics.values()).delete()
    Placement.objects.bulk_create(
        [Placement(question=row, blueprint_id=pk, topic=topic) for pk, topic in topics.items()],
        ignore_conflicts=True,
    )
    for blueprint, objective in edit.objectives.items():
        row.placements.filter(blueprint=blueprint).update(objective=objective)


def _settled(edit: Edit, before: drafts.Draft | None, by: User) -> drafts.Draft:
    """Return the edit's draft, once its row has what follows from the edit."""
    row, draft = edit.row, edit.draft()
    if before and not differences.ask_the_same(*map(snapshots.source_of, (before, draft))):
        row.also_accept = []  # they were answers to another question
        draft = edit.draft()
    row.review_log = review_log.noting(row.review_log, draft.record, draft.case, by)
    return draft


def _digest(draft: drafts.Draft) -> str:
    return snapshots.digest_of(snapshots.source_of(draft))


def _status_after_rewording(row: Question, digest: str) -> str:
    if row.status in (Status.IN_REVIEW, Status.RETIRED):
        return row.status
    return Status.PUBLISHED if row.live and row.live.digest == digest else Status.DRAFT


def case_changed(case: Case) -> None:
    """Each version holds its own copy of the case, so its questions need publishing again."""
    case.questions.filter(status=Status.PUBLISHED).update(status=Status.DRAFT)


def publish_case(case: Case, *, by: User | None) -> int:
    """Publishes its live questions, except those with edits of their own. Gives how many."""
    return cases.publish(case, cases.reworded_by(case), by=by).published
