"""The tasks that carry out the list's actions, a batch at a time."""

from collections.abc import Callable, Sequence
from typing import Any

from django.contrib import messages
from django.contrib.humanize.templatetags.humanize import intcomma
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from courseiva import audit, tasks
from courseiva.db import turns
from courseiva.errors import InputError
from courseiva.phrases import nphrase
from courseiva.tasks import parts
from questions.admin import outcomes
from questions.admin.filters import POOL_NAMES
from questions.authoring import bulk_actions, pending, publishing, reviews
from questions.models import Objective, Question, Topic
from questions.visibility import editable_exams

Chosen = QuerySet[Question]


def _own(progress: tasks.Progress, ids: Sequence[int]) -> Chosen:
    # As a subquery of each row, or SQLite would read the whole exam for each batch.
    is_own = Exists(editable_exams(progress.owner).filter(pk=OuterRef("exam")))
    return Question.objects.filter(is_own, pk__in=ids)


def _each_batch(
    progress: tasks.Progress, ids: list[int], change: Callable[[Chosen], int], *, most: int = 500
) -> int:
    """Apply the change to the questions not yet done, and return its count for all of them."""
    start = progress.saved.get("next", 0)
    progress.begin(_("Changing questions"), len(ids), done=start)
    for batch in turns.batches(ids[start:], most_on_sqlite=most):
        start += len(batch)
        with transaction.atomic():
            count = progress.saved.get("count", 0) + change(_own(progress, batch))
            progress.save(len(batch), next=start, count=count)
    return int(progress.saved.get("count", 0))


def _said(text: str, count: int, **names: Any) -> tasks.Result:
    return tasks.Result(messages=[(messages.SUCCESS, text % {"count": intcomma(count), **names})])


def mark_for_review(progress: tasks.Progress, *, ids: list[int]) -> tasks.Result:
    count = _each_batch(progress, ids, reviews.send_for_review)
    told = ngettext(
        "%(count)s question sent for review.", "%(count)s questions sent for review.", count
    )
    return _said(told, count)


def retire(progress: tasks.Progress, *, ids: list[int]) -> tasks.Result:
    return _told_of_retired(_each_batch(progress, ids, publishing.retire))


def _told_of_retired(count: int) -> tasks.Result:
    told = ngettext(
        "%(count)s question retired. Past results and history are kept.",
        "%(count)s questions retired. Past results and history are kept.",
        count,
    )
    return _said(told, count)


def move_to_pool(progress: tasks.Progress, *, ids: list[int], pool: str) -> tasks.Result:
    count = _each_batch(progress, ids, lambda batch: bulk_actions.move_to_pool(batch, pool))
    told = ngettext(
        "%(count)s question moved to the pool “%(pool)s”.",
        "%(count)s questions moved to the pool “%(pool)s”.",
        count,
    )
    return _said(told, count, pool=POOL_NAMES[pool])


def move_to_topic(progress: tasks.Progress, *, ids: list[int], topic_id: int) -> tasks.Result:
    if not (topic := Topic.objects.filter(pk=topic_id).first()):
        raise InputError(_("That topic has been deleted."))
    count = _each_batch(progress, ids, lambda batch: bulk_actions.move_to_topic(batch, topic))
    told = ngettext(
        "%(count)s question moved to %(topic)s.", "%(count)s questions moved to %(topic)s.", count
    )
    return _said(told, count, topic=topic)


def move_to_objective(
    progress: tasks.Progress, *, ids: list[int], objective_id: int
) -> tasks.Result:
    if not (objective := Objective.objects.filter(pk=objective_id).first()):
        raise InputError(_("That objective has been deleted."))
    count = _each_batch(
        progress, ids, lambda batch: bulk_actions.move_to_topic(batch, objective.topic, objective)
    )
    told = ngettext(
        "%(count)s question moved to %(objective)s.",
        "%(count)s questions moved to %(objective)s.",
        count,
    )
    return _said(told, count, objective=objective)


def delete_unused(progress: tasks.Progress, *, ids: list[int]) -> tasks.Result:
    if not progress.saved:  # logged first, since the job may be stopped halfway
        with transaction.atomic():
            asked = nphrase(
                "Asked to delete %(count)s question, or retire it if it is in use.",
                "Asked to delete %(count)s questions, or retire those in use.",
                len(ids),
            )
            audit.record(progress.owner, "question.deleted", asked)
            progress.save(0, retired=0)

    def delete(batch: Chosen) -> int:
        deleted = bulk_actions.delete_unused(batch)
        progress.save(0, retired=progress.saved["retired"] + publishing.retire(batch))
        return deleted

    count = _each_batch(progress, ids, delete, most=100)
    retired = progress.saved["retired"]
    told = ngettext("%(count)s question deleted.", "%(count)s questions deleted.", count)
    said = _said(told, count).messages if count or not retired else []
    return tasks.Result(messages=said + (_told_of_retired(retired).messages if retired else []))


def publish(
    progress: tasks.Progress,
    *,
    ids: list[int],
    previewed: str | None,
    selection: list[list[str]],
    accept_doubtful: bool = False,
) -> tasks.Result:
    """Publish exactly what the author has seen, or else give the page that shows it."""
    if "next" not in progress.saved:
        progress.begin(_("Checking questions"), len(ids))
        questions = _own(progress, ids)
        preview = pending.preview(questions, by=progress.owner, progress=progress.advance)
        if preview.is_unread(previewed):
            context = {"preview": preview, "selection": [*selection, ("previewed", preview.digest)]}
            return progress.show(
                "admin/authoring/publish.html",
                _("Publish these changes?"),
                context | {"action": progress.task.back},
                warning=changed_since_shown() if previewed else "",
            )
        seen = [(pk, wording, preview.statuses[pk]) for pk, wording in preview.wordings.items()]
        parts.write_json(progress.task, "seen", seen)
        progress.save(0, next=0)

    seen, start = parts.read_json(progress.task, "seen"), progress.saved["next"]
    outcome = outcomes.from_json(progress.saved.get("outcome"))
    progress.begin(_("Publishing questions"), len(seen), done=start)
    for batch in turns.batches(seen[start:], most_on_sqlite=publishing.MOST_ON_SQLITE):
        start += len(batch)
        with transaction.atomic():
            outcome += _publish_seen(progress, batch, accept_doubtful=accept_doubtful)
            progress.save(len(batch), next=start, outcome=outcomes.as_json(outcome))
    done = (messages.SUCCESS, outcomes.published(outcome))
    return tasks.Result(messages=[done, *outcomes.refusals(outcome)])


def _publish_seen(
    progress: tasks.Progress, seen: Sequence[list[Any]], *, accept_doubtful: bool
) -> publishing.Outcome:
    """A question that was reworded, retired or sent for review since it was seen is refused."""
    statuses = {pk: status for pk, _wording, status in seen}
    questions = _own(progress, list(statuses))
    now = dict(questions.order_by("pk").select_for_update(no_key=True).values_list("pk", "status"))
    shown = {
        pk: wording
        for pk, wording, status in seen
        if now.get(pk) in (status, Question.Status.PUBLISHED)
    }
    return publishing.publish(
        questions, by=progress.owner, shown=shown, warned=True, accept_doubtful=accept_doubtful
    )


def changed_since_shown() -> str:
    return _("Nothing was published: the questions have changed. Read them again.")
