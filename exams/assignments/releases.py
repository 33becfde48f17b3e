"""Letting learners see their scores, and then the keys and explanations."""

import logging

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from courseiva.accounts.models import User
from courseiva.notices import notify_each
from courseiva.phrases import Phrase, phrase
from exams import pending
from exams.assignments import progress
from exams.assignments.locks import locked
from exams.cohorts import log
from exams.lti import scores as lms_scores
from exams.models import Assignment

logger = logging.getLogger(__name__)

ON_CLOSING = Assignment.Release.ON_CLOSING


@transaction.atomic
def release(assignment: Assignment, *, keys: bool, by: User | None) -> None:
    """Release the scores to learners, and with `keys` the explanations too. Safe to repeat."""
    assignment, now = locked(assignment), timezone.now()
    scores, keys = assignment.withholds_scores, keys and assignment.withholds_keys
    if not (scores or keys):
        return
    opened = {}
    if scores:
        assignment.scores_released, opened["score_withheld"] = now, False
    if keys:
        assignment.keys_released, opened["keys_withheld"] = now, False
    assignment.save(update_fields=["scores_released", "keys_released"])
    # Before reading who has finished: this waits for any attempt that is being graded.
    assignment.attempts.update(**opened)
    lms_scores.released(assignment)

    finished = assignment.attempts.filter(finished__isnull=False).order_by("started")
    latest = {
        attempt.learner_id: attempt for attempt in finished.only("pk", "learner", "assignment")
    }
    summary, notice = _in_words(assignment.title, scores=scores, keys=keys)
    notify_each({learner: each.get_absolute_url() for learner, each in latest.items()}, notice)
    if keys:
        pending.queue_recompute(assignment.cohort.exam_id, latest.keys())
    log.record(by, assignment.cohort, "assignment.released", summary)


def _in_words(title: str, *, scores: bool, keys: bool) -> tuple[Phrase, Phrase]:
    """Return the log's summary of a release, and the learners' notice."""
    if scores and keys:
        return (
            phrase("%(assignment)s: released the scores and explanations", assignment=title),
            phrase(
                "%(assignment)s: you can now see your score and the explanations.", assignment=title
            ),
        )
    if scores:
        return (
            phrase("%(assignment)s: released the scores", assignment=title),
            phrase("%(assignment)s: you can now see your score.", assignment=title),
        )
    return (
        phrase("%(assignment)s: released the explanations", assignment=title),
        phrase("%(assignment)s: you can now see the explanations.", assignment=title),
    )


def release_due() -> None:
    """Release the results that were waiting for an assignment to close. A step of the sweep."""
    waiting = Q(release_keys=ON_CLOSING) | Q(release_scores=ON_CLOSING, scores_released=None)
    closed = Assignment.objects.filter(waiting, keys_released=None, closes__lte=timezone.now())
    for assignment in closed:
        try:
            _release_if_over(assignment)
        except Exception:  # one bad assignment must not hold up the rest
            logger.exception("Assignment %s could not be released", assignment.pk)


def _release_if_over(assignment: Assignment) -> None:
    """Release once nobody can answer, so that a classmate cannot pass the answers on."""
    if not is_over(assignment):  # without the lock, since this may be asked for days
        return
    with transaction.atomic():
        assignment = locked(assignment)
        rules = (assignment.release_scores, assignment.release_keys)
        if ON_CLOSING in rules and is_over(assignment):
            release(assignment, keys=assignment.release_keys == ON_CLOSING, by=None)


def is_over(assignment: Assignment) -> bool:
    """Return whether it has closed, and nobody with more time can still answer."""
    now = timezone.now()
    if not assignment.closes or assignment.closes > now:
        return False
    # Someone who leaves the cohort keeps their open attempt.
    if assignment.attempts.filter(finished=None, deadline__gt=now).exists():
        return False
    return all(standing.is_over for standing in progress.of_everyone(assignment))
