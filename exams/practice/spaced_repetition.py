"""When a question is next worth reviewing, by FSRS.

Nothing is stored: the date is replayed from the graded answers, so it is correct after a regrade
or a release, and costs a save or a submit nothing.
"""

from collections.abc import Iterable
from datetime import UTC, date, datetime, time
from typing import NamedTuple

from fsrs import Card, Rating, Scheduler

# No steps of a few minutes: straight after the explanation, a correct answer shows nothing.
_SCHEDULER = Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False)


class Answer(NamedTuple):
    day: date  # the learner's own, so that what is due tomorrow is due from the morning
    right: bool
    guessed: bool = False

    @property
    def rating(self) -> Rating:
        if not self.right:
            return Rating.Again
        return Rating.Hard if self.guessed else Rating.Good


def next_review(answers: Iterable[Answer]) -> date:
    """Return the day on which a question is due, given all answers to it, oldest first."""
    card = Card(card_id=0)
    for answer in answers:
        card, _ = _SCHEDULER.review_card(
            card, answer.rating, datetime.combine(answer.day, time(), UTC)
        )
    return card.due.date()
