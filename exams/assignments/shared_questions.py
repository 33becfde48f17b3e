"""Results of a deleted cohort, which stay withheld while another cohort uses their questions."""

from collections.abc import Collection

from django.db import transaction
from django.db.models import QuerySet

from courseiva.accounts.models import User
from courseiva.notices import notify
from courseiva.phrases import phrase
from exams import pending
from exams.assignments import releases
from exams.assignments.locks import locked
from exams.models import Assignment, Attempt, Item

_Form = Assignment.questions.through


def release_before_deleting(assignment: Assignment, *, by: User) -> None:
    """Release what the assignment withholds, except explanations that would spoil another's."""
    assignment = locked(assignment)
    others = Assignment.objects.exclude(cohort=assignment.cohort_id)
    in_use = _in_use(assignment.attempts.filter(keys_withheld=True), others)
    releases.release(assignment, keys=not in_use, by=by)
    waiting = assignment.attempts.filter(items__question__in=in_use)
    text = phrase(
        "%(assignment)s: the cohort was deleted. You will get the explanations when no other "
        "cohort is using these questions.",
        assignment=assignment.title,
    )
    notify(waiting.values_list("learner", flat=True), text)


def release_unused() -> None:
    """Release those results whose questions are no longer in use. A step of the sweep."""
    left = Attempt.objects.filter(keys_withheld=True, assignment=None, mode=Attempt.Mode.ASSIGNMENT)
    if not left.exists():
        return
    free = left.exclude(items__question__in=_in_use(left, Assignment.objects.all()))
    for attempt in free.only("pk", "learner", "exam", "title", "wording", "finished"):
        _release(attempt)


@transaction.atomic
def _release(attempt: Attempt) -> None:
    withheld = Attempt.objects.filter(pk=attempt.pk, keys_withheld=True)
    if withheld.update(keys_withheld=False, score_withheld=False):
        pending.queue_recompute(attempt.exam_id, [attempt.learner_id])
        if attempt.finished:
            text = phrase(
                "%(assignment)s: you can now see the explanations.", assignment=attempt.name
            )
            notify([attempt.learner_id], text, attempt.get_absolute_url())


def _in_use(attempts: QuerySet[Attempt], assignments: QuerySet[Assignment]) -> Collection[int]:
    """Return the attempts' questions that are in one of these assignments, if it is under way."""
    asked = Item.objects.filter(attempt__in=attempts).values("question")
    shared = _Form.objects.filter(question__in=asked, assignment__in=assignments)
    sharing = Assignment.objects.filter(pk__in=shared.values("assignment")).select_related("cohort")
    under_way = [each for each in sharing if _is_under_way(each)]
    return set(shared.filter(assignment__in=under_way).values_list("question", flat=True))


def _is_under_way(assignment: Assignment) -> bool:
    if assignment.closes:
        return not releases.is_over(assignment)
    return not (assignment.keys_released or assignment.cohort.has_ended)
