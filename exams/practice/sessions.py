"""Starting a practice session or a timed quiz from a selection."""

from dataclasses import replace
from datetime import timedelta
from random import Random

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from courseiva.accounts.models import User
from courseiva.errors import InputError
from courseiva.phrases import Phrase, phrase
from exams.attempts import creation, draws, exposure
from exams.models import Attempt
from exams.practice.selections import Selection, Shelves
from questions.models import Blueprint
from questions.models.blueprints import Navigation

_DOUBLE_CLICK = timedelta(seconds=10)


@transaction.atomic
def start_practice(
    learner: User, blueprint: Blueprint, selection: Selection, title: Phrase | str = ""
) -> Attempt:
    """Start an untimed practice session. Raises InputError if no question matches."""
    title = title or phrase("Practice: %(selection)s", selection=selection.name)
    for attempt in creation.open_attempts(learner, blueprint.exam_id):
        if attempt.is_named(title) and was_just_started(attempt, selection):
            return attempt
    return creation.begin(
        learner,
        blueprint,
        _draw(Shelves(learner, blueprint), selection),
        mode=Attempt.Mode.PRACTICE,
        title=title,
        instant=True,
        navigation=Navigation.FREE,
    )


def start_quiz(
    learner: User, blueprint: Blueprint, selection: Selection, minutes: int | None = None
) -> tuple[Attempt, bool]:
    """Start or resume a timed quiz. Return the attempt and whether it is new.

    Without `minutes` it has a mock exam's pace.
    """

    def draw() -> creation.Offer:
        shelves = Shelves(learner, blueprint)
        downloaded = exposure.in_open_downloads(learner, blueprint.exam_id)
        form = _draw(shelves, replace(selection, without={*selection.without, *downloaded}))
        at_pace = blueprint.minutes_for(*form.counts)
        new = sum(entry.question not in shelves.seen for entry in form.entries)
        return creation.Offer(form, minutes or at_pace, new)

    title = phrase("Timed quiz: %(selection)s", selection=selection.name)
    return creation.start(learner, blueprint, Attempt.Mode.QUIZ, draw, title=title)


def _draw(shelves: Shelves, selection: Selection) -> draws.Form:
    form = shelves.draw(selection, Random())
    if not form.entries:
        raise InputError(
            _(
                "No matching question is available now. Questions in an unfinished exam or an "
                "unreleased assignment are not used for practice."
            )
        )
    return form


def was_just_started(attempt: Attempt, selection: Selection) -> bool:
    """Return whether asking for this selection is the second click that started this attempt."""
    if attempt.mode != Attempt.Mode.PRACTICE or timezone.now() - attempt.started > _DOUBLE_CLICK:
        return False
    items = list(attempt.items.only("attempt", "question", "checked"))
    if len(items) > selection.count or any(item.checked for item in items):
        return False
    return not selection.questions or all(item.question_id in selection.questions for item in items)
