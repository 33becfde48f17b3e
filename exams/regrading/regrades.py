"""Regrading past attempts, one to a transaction.

An item records the correction that it was graded by, so what is left to do can always be found:
a run that is killed is resumed, and a repeated one finds nothing.
"""

from datetime import timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from courseiva import notices
from courseiva.phrases import phrase
from exams import pending
from exams.attempts import grading, submission
from exams.models import Correction, Item, ScoreChange
from exams.regrading import new_scores

# An attempt that was being graded as the correction came can commit after the first run.
_WATCHED_FOR = timedelta(minutes=5)
_MOST_IN_A_RUN = 500  # the sweep has other steps, and goes on with the rest


def left_to_regrade(correction: Correction) -> QuerySet[Item]:
    older = Q(correction=None) | Q(correction__lt=correction.pk)
    return new_scores.marked_items([correction.version]).filter(older)


def regrade(correction_id: int) -> None:
    correction = Correction.objects.select_related("version").get(pk=correction_id)
    left = left_to_regrade(correction).values_list("attempt", "attempt__learner")[:_MOST_IN_A_RUN]
    for attempt_id, learner_id in left:
        _regrade_attempt(correction, attempt_id, learner_id)
    if not left and correction.created < timezone.now() - _WATCHED_FOR:
        Correction.objects.filter(pk=correction_id).update(finished=timezone.now())


@transaction.atomic
def _regrade_attempt(correction: Correction, attempt_id: UUID, learner_id: int) -> None:
    attempt = submission.locked(attempt_id, learner_id)
    item = left_to_regrade(correction).filter(attempt=attempt).first()
    if not item:
        return
    item.attempt, item.version = attempt, correction.version
    for change in new_scores.score_changes([item], correction.ruling):
        change.correction = correction
        change.save()
        if attempt.finished:
            attempt.points, attempt.max_points = change.new_points, change.new_max
            attempt.passed = change.new_passed
            attempt.save(update_fields=grading.SCORE_FIELDS)
        _tell(change)
    grading.mark(attempt, [item], {item.version_id: correction})
    item.save(update_fields=["credit", "correction", "language"])
    pending.queue_recompute(attempt.exam_id, [learner_id])


def _tell(change: ScoreChange) -> None:
    attempt = change.attempt
    # Before release, even the direction of a change would show whether an answer was correct.
    if not attempt.score_withheld:
        text = phrase(
            "An author corrected a question in “%(title)s”. "
            "Your score changed from %(old)s to %(new)s.",
            title=attempt.name,
            old=change.old_score,
            new=change.new_score,
        )
        notices.notify([attempt.learner_id], text, attempt.get_absolute_url())


def catch_up() -> None:
    """Continue every unfinished regrade. A step of the sweep."""
    for pk in Correction.objects.filter(finished=None).order_by("pk").values_list("pk", flat=True):
        regrade(pk)


def waiting() -> int:
    return sum(left_to_regrade(each).count() for each in Correction.objects.filter(finished=None))
