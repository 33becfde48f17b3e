"""A learner's progress on each objective, and practice on one of them."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.utils.translation import gettext as _

from courseiva.accounts.models import User
from courseiva.errors import InputError
from courseiva.phrases import Phrase, phrase
from exams.models import Attempt, Item
from exams.practice import sessions
from exams.practice.selections import USUAL_COUNT, Selection, Shelves
from questions.models import Blueprint
from questions.objectives import reading
from questions.objectives.coverage import CHECK_LENGTH
from questions.objectives.outlines import Heading, outline_of

FEWEST_MISSED = 2  # The pages that say "Needs work" give this number in words.


@dataclass(frozen=True)
class Progress:
    """One learner's counts on one objective. They are counts of first answers, not estimates."""

    heading: Heading
    answered: int = 0
    correct: int = 0  # in full
    target: float = 0  # the blueprint's passing score, in percent
    available: int = 0  # the questions that practice may ask them now
    is_read: bool = False

    @property
    def is_below_target(self) -> bool:
        return 100 * self.correct < self.target * self.answered

    @property
    def needs_work(self) -> bool:
        """Whether to tell the learner so. One miss is too little, even in 2 of 3 correct."""
        return self.answered - self.correct >= FEWEST_MISSED and self.is_below_target


def progress_of(learner: User, blueprint: Blueprint) -> list[Progress]:
    """Return the learner's progress on each objective, in the guide's order."""
    outline = outline_of(blueprint)
    if not outline.headings:
        return []
    own = Item.objects.evidence().filter(attempt__learner=learner, attempt__exam=blueprint.exam_id)
    credits = dict(own.values_list("question", "credit"))
    correct = {question for question, credit in credits.items() if credit == 1}
    servable = Shelves(learner, blueprint).entries.keys()
    read = reading.read_by(learner, blueprint)
    return [
        Progress(
            heading,
            answered=len(credits.keys() & heading.questions),
            correct=len(correct & heading.questions),
            target=float(blueprint.pass_percent),
            available=len(servable & heading.questions),
            is_read=heading.id in read,
        )
        for heading in outline.headings
    ]


def weakest_first(progress: Iterable[Progress]) -> list[Progress]:
    """Return the objectives that are below the target, even on one answer, weakest first.

    Two imagined answers at the target put 1 of 6 before 0 of 1.
    """
    below = (each for each in progress if each.is_below_target)
    return sorted(below, key=lambda p: (100 * p.correct + 2 * p.target) / (p.answered + 2))


def questions_to_drill(learner: User, blueprint: Blueprint, heading: Heading) -> set[int]:
    """Return the ids to practice on: those set aside for mock exams only if there are no others."""
    shelves = Shelves(learner, blueprint)
    servable = shelves.entries.keys() & heading.questions
    return servable and (servable - shelves.saved or servable)


def start_drill(
    learner: User, blueprint: Blueprint, heading: Heading, *, count: int = USUAL_COUNT
) -> Attempt:
    """Start practice on one objective. Raises InputError if it has no question to ask now."""
    title = phrase("Practice: %(selection)s", selection=heading.label)
    return _start(learner, blueprint, heading, count, title)


def start_check(learner: User, blueprint: Blueprint, heading: Heading) -> Attempt:
    """Start the few questions that end a study note. Raises InputError if there are none now."""
    title = phrase("Check yourself: %(objective)s", objective=heading.label)
    return _start(learner, blueprint, heading, CHECK_LENGTH, title)


def _start(
    learner: User, blueprint: Blueprint, heading: Heading, count: int, title: Phrase
) -> Attempt:
    if not (questions := questions_to_drill(learner, blueprint, heading)):
        raise InputError(
            _(
                "No question on this objective is available now. Questions in an unfinished exam "
                "or an unreleased assignment are not used for practice."
            )
        )
    selection = Selection(questions=questions, count=count)
    return sessions.start_practice(learner, blueprint, selection, title)
