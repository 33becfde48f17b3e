"""Opening a terminal: a learner's in an attempt, or an author's on a draft."""

import hashlib
import json
from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from django.db import transaction
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext

from courseiva.accounts.models import User
from courseiva.errors import Conflict, InputError
from courseiva.text import render
from exams.attempts import clock, exposure, submission
from exams.attempts.access import own_attempt
from exams.labs.terminals import Terminal
from exams.models import Attempt, Item, LabStep, LabWork
from questions import labs
from questions.models import Question, Reveal
from questions.models.blueprints import Navigation
from questions.types.lab import WORKED, hints_html, lab_in
from questions.visibility import editable_exams


def step_taken(learner: User, attempt_id: UUID, position: int, op: UUID) -> LabStep | None:
    """Return the step with this id, if it was taken. Its reply stands even after closing."""
    steps = LabStep.objects.filter(op=op, work__item__position=position)
    return steps.filter(
        work__item__attempt=attempt_id, work__item__attempt__learner=learner
    ).first()


@contextmanager
def in_attempt(learner: User, attempt_id: UUID, position: int) -> Iterator[Terminal]:
    """Yield the learner's terminal, under the attempt's lock. Raise Conflict once it has closed."""
    own_attempt(learner, attempt_id)  # closes an overdue one, which a refusal must not undo
    with transaction.atomic():
        attempt = submission.locked(attempt_id, learner)
        items = attempt.items.select_related("version", "lab_work").defer("version__source")
        item = get_object_or_404(items, position=position, shown=True)
        if not item.version.kind.is_hands_on:
            raise InputError(gettext("This question is not a lab."))
        _refuse_if_closed(attempt, item)
        work = getattr(item, "lab_work", None) or LabWork(item=item)
        lab, was_helped = lab_in(item.version.key), work.helped
        hints = hints_html(lab, item.version.feedback)
        terminal = Terminal(lab, work, hints, offers_help=attempt.mode == Attempt.Mode.PRACTICE)
        yield terminal
        if terminal.has_stepped and not attempt.instant:  # there, finishing the lab answers it
            _note_as_answered(attempt, item)
        if work.helped and not was_helped:
            # As with a key that was looked up, no later answer is a first answer, anywhere.
            Reveal.objects.get_or_create(learner=learner, question_id=item.question_id)


def _refuse_if_closed(attempt: Attempt, item: Item) -> None:
    if attempt.finished or item.checked or clock.is_overdue(attempt.deadline, timezone.now()):
        raise Conflict(gettext("This lab has closed. You cannot change it any more."))
    if attempt.instant and item.question_id in exposure.withheld_in(attempt):
        raise Conflict(gettext("This lab is set aside for an exam of yours that is not over yet."))
    later = attempt.items.filter(position__gt=item.position, revision__gt=0)
    if attempt.navigation == Navigation.FORWARD and later.exists():
        raise Conflict(gettext("You cannot go back to an earlier question in this exam."))


def _note_as_answered(attempt: Attempt, item: Item) -> None:
    item.response, item.answered = WORKED, timezone.now()
    if attempt.navigation == Navigation.FORWARD:  # a revision is what closes earlier questions
        item.revision = item.revision or 1
    item.save(update_fields=["response", "answered", "revision"])


@contextmanager
def on_draft(author: User, question_id: int) -> Iterator[Terminal]:
    """Yield the author's terminal on a lab as it was last saved. An edit restarts it."""
    with transaction.atomic():
        mine = Question.objects.filter(exam__in=editable_exams(author).values("pk"))
        draft = get_object_or_404(mine.select_for_update(no_key=True), pk=question_id)
        if draft.type != "lab":
            raise InputError(gettext("This question is not a lab."))
        digest = hashlib.sha256(json.dumps(draft.data, sort_keys=True).encode()).hexdigest()
        trials = author.lab_trials.filter(draft=draft)
        trials.exclude(draft_digest=digest).delete()
        work = trials.first() or LabWork(author=author, draft=draft, draft_digest=digest)
        lab = labs.Lab.model_validate(draft.data)
        hints = [render(hint, draft.text_format, {}) for hint in lab.hints]
        yield Terminal(lab, work, hints, offers_help=True)
