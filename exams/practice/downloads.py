"""Practice sessions that go to the learner's device whole, to be answered without a connection."""

from dataclasses import dataclass, replace
from random import Random

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from courseiva.accounts.models import User
from courseiva.errors import InputError
from courseiva.phrases import phrase
from exams.attempts import creation, disclosure
from exams.attempts.disclosure import ShownItem
from exams.models import Attempt, Item
from exams.practice import sessions
from exams.practice.selections import Selection, Shelves
from questions import visibility
from questions.models import Blueprint, Objective, Version
from questions.models.blueprints import Navigation
from questions.objectives import display, outlines
from questions.types import TYPES


@dataclass(frozen=True)
class Contents:
    """What a download holds: each question with the id of its note, if any, and those notes."""

    questions: list[tuple[ShownItem, int | None]]
    notes: list[display.ShownNote]


@transaction.atomic
def start(learner: User, blueprint: Blueprint, selection: Selection) -> Attempt:
    """Start a session to download. Raises InputError if no question can go in it.

    Its questions count as seen from now on, so it takes none that are set aside for mock exams.
    """
    title = phrase("Offline practice: %(selection)s", selection=selection.name)
    under_way = creation.open_attempts(learner, blueprint.exam_id)
    for attempt in under_way:
        if attempt.is_named(title) and sessions.was_just_started(attempt, selection):
            return attempt
    shelves = Shelves(learner, blueprint)
    # An assigned drill explains as it goes, so withholding alone would let its questions in.
    taken = [each for each in under_way if each.downloaded or each.assignment_id]
    without = {
        *selection.without,
        *shelves.saved,
        *Item.objects.filter(attempt__in=taken).values_list("question", flat=True),
        *(shelves.entries.keys() - _gradable_offline(blueprint)),
    }
    form = shelves.draw(replace(selection, without=without), Random())
    if not form.entries:
        raise InputError(
            _(
                "None of these questions can be downloaded. A download has only multiple-choice "
                "questions that are not in another download and not set aside for your mock exams."
            )
        )
    return creation.begin(
        learner,
        blueprint,
        form,
        mode=Attempt.Mode.PRACTICE,
        title=title,
        instant=True,
        downloaded=True,
        reviewed=timezone.now(),
        navigation=Navigation.FREE,
    )


def _gradable_offline(blueprint: Blueprint) -> set[int]:
    """Return the ids of the choice questions whose own key stands, with no correction."""
    choices = [name for name, kind in TYPES.items() if kind.control == "choice"]
    live = Version.objects.filter(pk__in=blueprint.exam.questions.values("live"))
    return set(live.filter(type__in=choices, corrections=None).values_list("question", flat=True))


def contents(attempt: Attempt, *, with_answered: bool = False) -> Contents:
    """Return what to send to the device: all that is still to answer, and is not withheld."""
    exam, questions = attempt.exam, []
    may_read = visibility.may_read_notes(attempt.learner, exam)
    for shown in disclosure.downloaded_items(attempt, with_answered=with_answered):
        heading = outlines.note_for(exam, shown.item.question_id, attempt.blueprint_id)
        questions.append((shown, heading.id if heading and may_read else None))
    objectives = Objective.objects.filter(pk__in={note for _shown, note in questions})
    return Contents(questions, display.shown(objectives, level=3))
