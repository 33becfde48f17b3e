"""Taking back a release that nobody has seen."""

from django.db import transaction
from django.db.models import Q

from courseiva.accounts.models import User
from courseiva.notices import notify
from courseiva.phrases import phrase
from exams import pending
from exams.assignments.locks import locked
from exams.cohorts import log
from exams.models import Assignment, Item

AT_ONCE = Assignment.Release.AT_ONCE


def unseen(assignment: Assignment) -> list[str]:
    """Return the names of the release fields that are set and can still be cleared."""
    keys = assignment.keys_released and assignment.release_keys != AT_ONCE
    scores = assignment.scores_released and assignment.release_scores != AT_ONCE
    if not (keys or scores) or _has_deleted_attempts(assignment):
        return []
    if assignment.keys_released and (not keys or _keys_were_seen(assignment)):
        return []
    # Many pages show a score, so a released one counts as seen.
    scores = scores and not assignment.attempts.filter(finished__isnull=False).exists()
    return ["keys_released"] * bool(keys) + ["scores_released"] * bool(scores)


def _has_deleted_attempts(assignment: Assignment) -> bool:
    """Whether a deleted account had a try. There is no record of what it saw."""
    used = Q(tries_used__gt=0)
    return (
        assignment.kept_terms.filter(used).exists() or assignment.extensions.filter(used).exists()
    )


def _keys_were_seen(assignment: Assignment) -> bool:
    """Whether a learner saw them in their result, or has since seen them in other study."""
    attempts, since = assignment.attempts.all(), assignment.keys_released
    if attempts.filter(Q(reviewed__isnull=False) | Q(instant=True)).exists():
        return True
    return Item.objects.filter(
        Q(checked__gte=since) | Q(attempt__reviewed__gte=since),
        attempt__learner__in=attempts.values("learner"),
        question__in=Item.objects.filter(attempt__in=attempts).values("question"),
    ).exists()


def after_reopening(assignment: Assignment, *, by: User) -> None:
    """Take back an unseen release, unless an instructor made it for those who had finished."""
    is_by_hand = assignment.release_keys == Assignment.Release.BY_HAND
    if not (is_by_hand and assignment.attempts.filter(finished__isnull=False).exists()):
        take_back(assignment, by=by)


@transaction.atomic
def take_back(assignment: Assignment, *, by: User) -> bool:
    """Withhold again whatever was released and not seen. Return whether there was any."""
    assignment = locked(assignment)
    if not unseen(assignment):
        return False
    # Ask again under these locks, since an attempt may have been graded meanwhile.
    list(assignment.attempts.select_for_update(no_key=True).values_list("pk"))
    if not (fields := unseen(assignment)):
        return False
    vars(assignment).update(dict.fromkeys(fields))
    assignment.save(update_fields=fields)
    assignment.attempts.update(keys_withheld=True)
    assignment.attempts.filter(finished=None).update(score_withheld=assignment.withholds_scores)

    finished = assignment.attempts.filter(finished__isnull=False)
    learners, title = set(finished.values_list("learner", flat=True)), assignment.title
    pending.queue_recompute(assignment.cohort.exam_id, learners)
    text = phrase(
        "%(assignment)s: the explanations were released too early, and will be shown later.",
        assignment=title,
    )
    notify(learners, text, assignment.start_url)
    summary = phrase("%(assignment)s: undid a release that nobody had seen", assignment=title)
    log.record(by, assignment.cohort, "assignment.taken_back", summary)
    return True
