"""A quick session: ten questions that the learner does not have to choose."""

from django.db import transaction

from courseiva.accounts.models import User
from courseiva.phrases import phrase
from exams.attempts import creation
from exams.models import Attempt
from exams.practice import objectives, sessions
from exams.practice.navigation import Walk
from exams.practice.selections import Kind, Picks, Selection, Shelves
from questions.models import Blueprint

LENGTH = 10
_REVIEWS, _ON_WEAK_OBJECTIVES = 4, 3


@transaction.atomic
def start(learner: User, blueprint: Blueprint) -> Attempt:
    """Start a quick session, or resume an unfinished one. Raises InputError with no questions."""
    title = phrase("Quick session")
    for attempt in creation.open_attempts(learner, blueprint.exam_id):
        if attempt.instant and attempt.is_named(title) and Walk(attempt).waiting:
            return attempt
    shelves = Shelves(learner, blueprint)
    weak = objectives.weakest_first(objectives.progress_of(learner, blueprint))
    picks = Picks(shelves)
    picks.add(_REVIEWS, shelves.of_kind(Kind.DUE), kind=Kind.DUE)
    new = shelves.of_kind(Kind.UNSEEN) - shelves.saved - shelves.labs
    picks.add(_ON_WEAK_OBJECTIVES, *(new & each.heading.questions for each in weak))
    rest = (new, shelves.of_kind(Kind.DUE), shelves.entries.keys() - shelves.saved, shelves.saved)
    picks.add(LENGTH - len(picks.questions), *rest)
    selection = Selection(questions=picks.questions, count=LENGTH)
    return sessions.start_practice(learner, blueprint, selection, title)
