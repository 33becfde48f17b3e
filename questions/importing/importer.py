"""Carrying out a plan, a batch at a time. If it is interrupted, plan and apply again."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager
from typing import Any, NamedTuple

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from courseiva.accounts.models import User
from courseiva.db import locks, turns
from courseiva.db.bulk import update_rows
from courseiva.errors import InputError
from questions import images, records
from questions.authoring import cases, drafts, edits, publishing, review_log, wording
from questions.authoring.snapshots import FILING
from questions.blueprints import question_cache, topic_maps
from questions.formats.findings import Doubt
from questions.importing import blueprints, candidates, objectives
from questions.importing.planner import Action, Change, Plan
from questions.models import Blueprint, Exam, Option, Placement, Question


class Place(NamedTuple):
    """How far an import has come."""

    number: int  # of the first of the file's questions that is not done
    outcome: publishing.Outcome


def one_at_a_time(*, wait: bool = True) -> AbstractContextManager[bool]:
    """Return the lock to hold from `plan` to the end of `apply`, so no import outdates the plan."""
    return locks.across_the_site("import", wait=wait)


def apply(
    plan: Plan,
    *,
    publish: bool = False,
    accept_doubtful: bool = False,
    access: str = "",
    language: str = "",
    by: User | None = None,
    progress: Callable[[int], object] = lambda done: None,
    resume: Place | None = None,
    checkpoint: Callable[[Sequence[Change], publishing.Outcome], object] = lambda *done: None,
) -> tuple[Exam, publishing.Outcome]:
    """Carry out an import plan, and return the exam and what was published.

    A doubtful question stays a draft, unless `accept_doubtful`.
    `progress` is told how many more questions are done. `checkpoint` is called inside each
    transaction, with its changes and the outcome so far, to store a place to `resume` from.
    """
    start, outcome = resume or Place(0, publishing.Outcome())
    changes = plan.having(Action.NEW, Action.CHANGED, Action.UNCHANGED)
    described = plan.bank.exam or records.Exam()
    if not changes and (plan.changes or not described.topics):
        raise InputError(_("No question could be imported."))
    with turns.short_transaction():
        if not plan.exam and Exam.objects.filter(code__iexact=plan.code).exists():
            told = _("Someone created %(exam)s during this import. Import the file again.")
            raise InputError(told % {"exam": plan.code})
        exam = blueprints.save_exam(plan.code, described, plan.exam, access, language)
        if by and by.is_author and not plan.exam:
            exam.authors.add(by)
        topics = (change.record.topic for change in changes if change.record)
        blueprint = blueprints.save_blueprint(exam, described, plan.blueprint, topics)
        if not plan.blueprint:  # now, since a second try would not know that it is new
            blueprints.fit_mock(blueprint, described, len(changes))
        plan.objectives.save(blueprint)
        question_cache.changed([exam.pk])
        checkpoint([], outcome)

    # Once a question is done, so are the case studies, and someone may have edited them since.
    changed_cases = [] if start else plan.cases
    left = [change for change in changes if change.number >= start]
    _store_images([*changed_cases, *(c.record for c in left if c.action != Action.UNCHANGED)])
    for some in turns.batches(changed_cases):
        _save_cases(exam, some)
    for batch in turns.batches(left, drafts.BATCH, most_on_sqlite=publishing.MOST_ON_SQLITE):
        with transaction.atomic():
            _save_questions(blueprint, [c for c in batch if c.action != Action.UNCHANGED], by)
            _update_doubts([c for c in batch if c.action == Action.UNCHANGED])
            if publish:
                trusted = [change for change in batch if accept_doubtful or not change.doubts]
                outcome += _publish(exam, trusted, by)
            checkpoint(batch, outcome)
        progress(len(batch))
    if publish:
        outcome = _publish_cases(exam, plan.bank.cases, by, outcome)
    with transaction.atomic():
        blueprints.fill_in(blueprint, described)
        question_cache.changed([exam.pk])
    return exam, outcome


def _publish(exam: Exam, batch: Sequence[Change], by: User | None) -> publishing.Outcome:
    """Publish the wording that the plan has. What was edited or held since then stays a draft."""
    planned = {c.record.id: (c, c.record) for c in batch if c.record and not c.record.retired}
    outcome, shown = publishing.Outcome(), {}
    for row in exam.questions.filter(ref__in=planned).only("ref", "exam", "status"):
        change, record = planned[row.ref]
        if change.held or row.status == Question.Status.IN_REVIEW:
            outcome.refused[row] = [change.held or _("It is in review.")]
        elif row.status != Question.Status.RETIRED:
            shown[row.pk] = wording.digest_of(record, change.case)
    rows = exam.questions.filter(pk__in=shown)
    return outcome + publishing.publish(rows, by=by, shown=shown, accept_doubtful=True)


def _doubt_columns(change: Change) -> dict[str, Any]:
    excerpt = change.record.excerpt if change.record and change.doubts else ""
    wording = {each: each.wording.stored() for each in change.doubts if isinstance(each, Doubt)}
    return {
        "doubts": "\n".join(change.doubts),
        "doubt_wording": wording or None,
        "excerpt": excerpt,
    }


def _update_doubts(unchanged: Sequence[Change]) -> None:
    """The same draft may now be read without a guess, as after a choice of how keys count."""
    for change in unchanged:
        columns = _doubt_columns(change)
        if change.before and (row := change.before.row).doubts != columns["doubts"]:
            as_planned = Question.objects.filter(pk=row.pk, edition=row.edition, status=row.status)
            as_planned.update(**columns)


def _publish_cases(
    exam: Exam, given: Sequence[records.Case], by: User | None, outcome: publishing.Outcome
) -> publishing.Outcome:
    """The file may hold a case study without all of its questions, which then get its text."""
    texts = {case.id: case for case in given}
    for case in exam.cases.filter(ref__in=texts):
        others = cases.reworded_by(case).items()
        if shown := {pk: each for pk, each in others if Question(pk=pk) not in outcome.refused}:
            with turns.short_transaction():
                outcome += cases.publish(case, shown, by=by, text=texts[case.ref])
    return outcome


def _store_images(owners: Iterable[records.Question | records.Case | None]) -> None:
    """Store them one by one, since a batch of large images would keep learners' saves waiting."""
    for owner in filter(None, owners):
        for file in owner.images:
            images.store([file.data])


@transaction.atomic
def _save_cases(exam: Exam, changed: Sequence[records.Case]) -> None:
    for case in changed:
        values = case.model_dump(include={"title", "text_format", "text"})
        values["images"] = images.digests_of(case.images)
        edits.case_changed(exam.cases.update_or_create(ref=case.id, defaults=values)[0])


def _save_questions(blueprint: Blueprint, changes: Sequence[Change], by: User | None) -> None:
    given = [(change, change.record) for change in changes if change.record]
    if not given:
        return
    exam = blueprint.exam
    _refuse_if_edited(exam, changes)
    case_ids = dict(exam.cases.values_list("ref", "pk"))
    rows = [
        _row_for(exam, change, record, case_ids.get(record.case), by) for change, record in given
    ]
    old = [row for row in rows if row.pk]
    Question.objects.bulk_create([row for row in rows if not row.pk])
    columns = [*drafts.columns_of(given[0][1]), "case", "status", "live", "edition", "updated"]
    update_rows(old, [*columns, "edited_by", "review_log", "doubts", "doubt_wording", "excerpt"])

    pairs = list(zip(rows, given, strict=True))
    Option.objects.filter(question__in=old).delete()
    Option.objects.bulk_create(
        option
        for row, (change, record) in pairs
        for option in drafts.options_for(row, record, change.before)
    )
    candidates.index((row, record) for row, (_change, record) in pairs)
    topics = dict(blueprint.topics.values_list("name", "pk"))
    filed = objectives.ids_in(blueprint)
    blueprint.placements.filter(question__in=old).delete()
    Placement.objects.bulk_create(
        Placement(
            question=row,
            blueprint=blueprint,
            topic_id=topics[record.topic],
            objective_id=filed.get((record.topic, record.objective)),
        )
        for row, (_change, record) in pairs
        if record.topic
    )
    moved = [row.pk for row, (c, _record) in pairs if not c.before or "topic" in c.fields]
    topic_maps.follow(exam.pk, moved)
    question_cache.changed([exam.pk])


def _refuse_if_edited(exam: Exam, changes: Sequence[Change]) -> None:
    planned = {
        c.before.row.ref: (c.before.row.edition, c.before.row.live_id) for c in changes if c.before
    }
    ids = [*planned, *(change.record.id for change in changes if change.record)]
    stored = exam.questions.filter(ref__in=ids).order_by("pk").select_for_update(no_key=True)
    for ref, edition, live in stored.values_list("ref", "edition", "live"):
        if planned.get(ref) != (edition, live):
            told = _("Someone changed %(question)s during this import. Import the file again.")
            raise InputError(told % {"question": ref})


def _row_for(
    exam: Exam, change: Change, record: records.Question, case: int | None, by: User | None
) -> Question:
    row = Question(exam=exam, case_id=case, updated=timezone.now(), **drafts.columns_of(record))
    vars(row).update(_doubt_columns(change))
    row.edited_by_id = by.pk if by else None
    if change.before:
        old = change.before.row
        row.pk, row.live_id, row.edition = old.pk, old.live_id, old.edition + 1
        row.review_log = review_log.noting(
            old.review_log, change.before.record, change.before.case, None
        )
        if FILING.issuperset(change.fields):
            row.edited_by_id = old.edited_by_id
        elif change.keeps_edits and old.edited_by_id != row.edited_by_id:
            row.edited_by_id = None  # nobody has read all of it, so the list shows it first
        if FILING.issuperset(change.fields) or old.status == Question.Status.IN_REVIEW:
            row.status = old.status
    row.review_log = review_log.noting(row.review_log, record, change.case, by)
    is_case_changed = change.before and change.before.case != change.case
    if is_case_changed and row.status == Question.Status.PUBLISHED:
        row.status = Question.Status.DRAFT
    if record.retired:
        row.status, row.live = Question.Status.RETIRED, None
    return row
