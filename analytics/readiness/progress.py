"""What stands beside a learner's verdict: pace, repeats, and what is left to measure."""

from collections.abc import Iterable, Sequence
from datetime import date
from itertools import pairwise
from random import Random
from typing import NamedTuple

from django.db.models import Count, F, Max, Q, QuerySet, Sum
from django.utils import timezone

from analytics.ability import MIN_EVIDENCE
from courseiva.accounts.models import User
from exams.attempts import exposure
from exams.attempts.results import Tally
from exams.models import Attempt, Item
from exams.models.attempts import ANSWER_TIME
from exams.practice import spaced_repetition
from exams.practice.selections import Selection, Shelves
from questions.models import Blueprint
from questions.types import TYPES, hands_on_types

GAP_DAYS = 2  # sooner than this, a correct answer may be only the explanation still in mind
PACE_ANSWERS = 10  # fewer say nothing about a whole exam


class Pace(NamedTuple):
    attempt: Attempt
    seconds: float  # for each answer
    allowed: float
    length: int

    @property
    def spare(self) -> float:
        """Seconds left at the end of a whole exam; negative if time would run out."""
        return (self.allowed - self.seconds) * self.length

    @property
    def unreached(self) -> int:
        return self.length - int(self.length * self.allowed / max(self.seconds, self.allowed))


class Repeats(NamedTuple):
    retakes: Tally  # every answer after the first
    kept: Tally  # each question's latest answer that followed a gap
    mended: int  # of those kept, how many were incorrect at first


def seconds_allowed(learner: User, blueprint: Blueprint) -> float:
    """Return the seconds per question in a mock exam, with the learner's extra time."""
    return float(blueprint.question_seconds) * float(learner.time_multiplier)


def timed_attempts(learner_id: int, exam_id: int) -> QuerySet[Attempt]:
    """Return the learner's finished attempts that had a time limit.

    An assignment's closing time gives it a deadline, but no time limit.
    """
    limited = ~Q(mode=Attempt.Mode.ASSIGNMENT) | Q(assignment__minutes__isnull=False)
    return Attempt.objects.filter(
        limited, learner=learner_id, exam=exam_id, deadline__isnull=False, finished__isnull=False
    )


def pace_of(learner: User, blueprint: Blueprint) -> Pace | None:
    """Return the learner's pace in their latest timed attempt of mostly new questions, if any.

    Known questions are answered faster, and would overstate it. Labs and their time are left out.
    """
    is_lab = Q(items__version__type__in=hands_on_types())
    is_question = Q(items__version__type__in=TYPES.keys() - hands_on_types())
    counted = timed_attempts(learner.pk, blueprint.exam_id).annotate(
        given=Count("items__answered", filter=is_question),
        new=Count("items__answered", filter=is_question & Q(items__fresh=True)),
        in_labs=Sum("items__seconds", filter=is_lab, default=0),
    )
    enough = min(PACE_ANSWERS, blueprint.length)
    attempt = counted.filter(new__gt=F("given") / 2, given__gte=enough).order_by("finished").last()
    if not attempt or not attempt.finished:
        return None
    # A question left blank counts against the pace.
    seconds = (
        max(0, (attempt.finished - attempt.started).total_seconds() - attempt.in_labs)
        / attempt.given
    )
    return Pace(attempt, seconds, seconds_allowed(learner, blueprint), blueprint.length)


def repeats_in(histories: Iterable[Sequence[spaced_repetition.Answer]]) -> Repeats:
    """Tally the answers to repeated questions: all of them, and those that followed a gap.

    Each history is the answers to one question, oldest first.
    """
    retakes, kept, mended = [], [], 0
    for answers in histories:
        retakes += [answer.right for answer in answers[1:]]
        spaced = [b for a, b in pairwise(answers) if (b.day - a.day).days >= GAP_DAYS]
        if spaced:
            kept.append(spaced[-1].right)
            mended += spaced[-1].right and not answers[0].right
    return Repeats(Tally(sum(retakes), len(retakes)), Tally(sum(kept), len(kept)), mended)


def few_more(evidence: int) -> int:
    """Return how many answers a verdict still needs, or 0 if the diagnostic is the better way."""
    wanted = MIN_EVIDENCE - evidence
    return wanted if wanted <= MIN_EVIDENCE / 2 else 0


def left_to_measure(shelves: Shelves) -> int:
    """Count the questions that can still give a first answer, including an open mock exam's."""
    learner, exam_id = shelves.learner, shelves.exam_id
    in_use = shelves.stock.entries.keys() & exposure.in_unrevealed_attempts(learner, exam_id)
    left = (in_use | shelves.entries.keys()) - exposure.spent_by(learner, exam_id)
    return len(left if shelves.blueprint.labs else left - shelves.stock.labs.keys())


def measured_until(shelves: Shelves) -> date | None:
    """Return the date of the last first answer once the bank can give no more, or else None."""
    if left_to_measure(shelves):
        return None
    own = Item.objects.evidence().filter(attempt__learner=shelves.learner)
    latest = own.filter(attempt__exam=shelves.exam_id).aggregate(at=Max(ANSWER_TIME))["at"]
    return timezone.localdate(latest, shelves.zone) if latest else None


def next_lab(shelves: Shelves) -> int | None:
    """Return the id of a lab that can still give a first try, if the blueprint scores labs."""
    if not (shelves.blueprint.labs and shelves.labs):
        return None
    if not (new := shelves.labs - exposure.spent_by(shelves.learner, shelves.exam_id)):
        return None
    # The same one each time, so that the page does not change when it is loaded again.
    form = shelves.draw(Selection(questions=new, count=1), Random(shelves.learner.pk))
    return form.entries[0].question
