"""The task that imports an upload, or previews one that is too large to read in a request."""

import uuid
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from courseiva import audit, tasks
from courseiva.db import turns
from courseiva.errors import InputError
from courseiva.phrases import Phrase, nphrase, phrase
from courseiva.tasks import parts
from questions import importing
from questions.admin import import_reading, outcomes
from questions.admin.exam_details import details_url, undescribed
from questions.admin.exams import questions_url
from questions.admin.import_reading import Reading
from questions.authoring.publishing import Outcome
from questions.importing import Action, Change, Plan, uploaded_files
from questions.models import Exam


def run(progress: tasks.Progress, *, batch: str, sent: str) -> tasks.Result:
    """`sent` is the preview's form, URL-encoded."""
    if "result" in progress.saved:
        return tasks.Result(**progress.saved["result"])
    data = QueryDict(sent)
    if not import_reading.is_confirmed(data):
        return _preview(progress, _read(progress, batch, data))
    progress.begin(_("Waiting for another import"))
    with importing.one_at_a_time(wait=not progress.task.at_once) as our_turn:
        if not our_turn:
            raise tasks.Postponed
        reading = _read(progress, batch, data)
        if "next" in progress.saved:
            plan = _as_confirmed(progress, reading)
        elif reading.plan and reading.is_as_previewed:
            plan = reading.plan
            parts.write_json(progress.task, "steps", [_step(each) for each in plan.changes])
        else:
            return _preview(progress, reading)
        return _import(
            progress,
            plan,
            batch,
            publish="_publish" in data,
            accept_doubtful="accept_doubtful" in data,
        )


def _read(progress: tasks.Progress, batch: str, data: QueryDict) -> Reading:
    progress.begin(_("Reading the file"))
    uploads = uploaded_files.whole_files(uuid.UUID(batch), owner=progress.owner)
    if not uploads:
        raise InputError(
            _("That upload was already imported, or is more than a day old. Upload the file again.")
        )
    return Reading(uploads, data, progress.owner)


def _preview(progress: tasks.Progress, reading: Reading) -> tasks.Result:
    template = "admin/authoring/import.html"
    return progress.show(template, _("Import preview"), reading.context(), warning=reading.warning)


def _step(change: Change) -> list[Any]:
    """Return what decides a change's effect, besides the file."""
    row = change.before and change.before.row
    return [change.record and change.record.id, row and [row.pk, row.edition], change.held]


def _as_confirmed(progress: tasks.Progress, reading: Reading) -> Plan:
    """After a restart: return a new plan, whose remaining changes are those that were confirmed."""
    if not (plan := reading.plan):
        raise InputError(reading.problem)
    steps = parts.read_json(progress.task, "steps")
    if len(steps) != len(plan.changes):
        raise InputError(_("The file now reads differently. Import it again."))
    for number in range(progress.saved["next"], len(steps)):
        change, (*target, held) = plan.changes[number], steps[number]
        if _step(change)[:-1] != target:
            told = _("Someone changed %(question)s during this import. Import the file again.")
            raise InputError(told % {"question": target[0]})
        plan.changes[number] = replace(change, held=held or change.held)
    return plan


def _summary(exam: Exam, counts: dict[str, int]) -> Phrase:
    """Return what an import did. `counts` has the number of questions for each `Action`."""
    parts = {
        Action.NEW: nphrase("%(count)s new", "%(count)s new", counts[Action.NEW]),
        Action.CHANGED: nphrase("%(count)s changed", "%(count)s changed", counts[Action.CHANGED]),
        Action.UNCHANGED: nphrase(
            "%(count)s unchanged", "%(count)s unchanged", counts[Action.UNCHANGED]
        ),
        Action.REPEATED: nphrase(
            "%(count)s repeated", "%(count)s repeated", counts[Action.REPEATED]
        ),
        Action.FAULTY: nphrase(
            "%(count)s with errors", "%(count)s with errors", counts[Action.FAULTY]
        ),
    }
    if not any(counts.values()):
        return phrase("Imported the blueprint of %(exam)s.", exam=str(exam))
    return phrase(
        "Imported into %(exam)s: %(counts)s.",
        exam=str(exam),
        counts=[part for action, part in parts.items() if counts[action]],
    )


def _import(
    progress: tasks.Progress, plan: Plan, batch: str, *, publish: bool, accept_doubtful: bool
) -> tasks.Result:
    saved = progress.saved
    counts = {action.value: plan.counts[action] for action in Action}
    counts, start = saved.get("counts", counts), saved.get("next", 0)
    is_new = saved.get("is_new", not plan.exam)
    changes = plan.having(Action.NEW, Action.CHANGED, Action.UNCHANGED)
    done = sum(change.number < start for change in changes)
    progress.begin(_("Importing questions"), len(changes), done=done)

    def checkpoint(done: Sequence[Change], outcome: Outcome) -> None:
        place = done[-1].number + 1 if done else start
        progress.save(
            len(done), next=place, counts=counts, is_new=is_new, outcome=outcomes.as_json(outcome)
        )

    resume = importing.Place(start, outcomes.from_json(saved.get("outcome")))
    exam, outcome = importing.apply(
        plan,
        publish=publish,
        accept_doubtful=accept_doubtful,
        by=progress.owner,
        resume=resume,
        checkpoint=checkpoint,
    )
    summary = _summary(exam, counts)
    then = (
        outcomes.published(outcome)
        if publish
        else _("Learners see the questions after you publish them.")
    )
    said = [(messages.SUCCESS, f"{summary} {then}"), *outcomes.refusals(outcome)]
    if (count := len(plan.doubtful)) and not (publish and accept_doubtful):
        told = ngettext(
            "%(count)d question may have been misread. It waits in the work queue as a draft.",
            "%(count)d questions may have been misread. They wait in the work queue as drafts.",
            count,
        )
        said.append((messages.WARNING, told % {"count": count}))
    must_ask = is_new and undescribed(Exam.objects.filter(pk=exam.pk)).exists()
    result = tasks.Result(details_url(exam) if must_ask else questions_url(exam), said)
    with transaction.atomic():
        audit.record(progress.owner, "bank.imported", summary, scope=f"exam:{exam.pk}")
        progress.save(0, result=vars(result))
    turns.delete_pieces(uploaded_files.kept(uuid.UUID(batch), owner=progress.owner))
    return result
