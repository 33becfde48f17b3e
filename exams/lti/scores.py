"""Sending scores to the LMS's gradebook.

Whatever may change a score marks its `Passback` as due. The lane then compares the score that
counts with the one last sent, so a mark too many costs no request and the newest score wins.
"""

import json

from django.db.models import QuerySet
from django.utils import timezone

from courseiva.background import lanes
from courseiva.phrases import phrase
from exams.assignments.progress import try_that_counts
from exams.lti import addresses, retries
from exams.lti.client import Client, PlatformError
from exams.lti.messages import SCORE_SCOPE
from exams.models import Assignment, Attempt, Course, Passback


def mark_due(cells: QuerySet[Passback]) -> None:
    if cells.update(due=timezone.now()):
        lanes.wake("lms_sync")


def learner_changed(learner_id: int, exam_id: int) -> None:
    """Call this in the transaction that follows up a learner's grading or regrade."""
    own = Passback.objects.filter(enrollment__identity__user=learner_id)
    mark_due(own.filter(link__course__cohort__exam=exam_id))


def released(assignment: Assignment) -> None:
    """Call this in the transaction that releases an assignment's scores."""
    mark_due(Passback.objects.filter(link__assignment=assignment))


def send_again(course: Course) -> None:
    """Send every score, changed or not: the LMS may have lost them."""
    cells = Passback.objects.filter(link__course=course)
    cells.update(points=None, max_points=None)
    mark_due(cells)


def due() -> QuerySet[Passback]:
    cells = Passback.objects.filter(due__lte=timezone.now(), link__course__platform__is_active=True)
    return cells.order_by("due", "pk")


def count_waiting() -> int:
    return Passback.objects.filter(
        due__isnull=False, link__course__platform__is_active=True
    ).count()


def _attempt_that_counts(cell: Passback) -> Attempt | None:
    """Return it only if its learner may see the score, and still shares it with the cohort."""
    link, user_id = cell.link, cell.enrollment.identity.user_id
    cohort = link.course.cohort
    if not (user_id and cohort.members.filter(learner=user_id).exists()):
        return None
    shown = Attempt.objects.filter(learner=user_id, finished__isnull=False, score_withheld=False)
    if link.assignment:
        tries = shown.filter(assignment=link.assignment)
    else:
        tries = shown.filter(exam=cohort.exam_id, mode=Attempt.Mode.MOCK)
        tries = tries.filter(started__gte=cohort.created)
    return try_that_counts(tries)


def send(cell: Passback, client: Client) -> None:
    """Bring one cell of the LMS's gradebook up to date."""
    row, attempt = Passback.objects.filter(pk=cell.pk), _attempt_that_counts(cell)
    if attempt and (attempt.points, attempt.max_points) != (cell.points, cell.max_points):
        try:
            _post(cell, attempt, client)
        except PlatformError as error:
            # The LMS may have stored it before the reply was lost, so what it holds is unknown.
            row.update(points=None, max_points=None)
            course = cell.link.course
            notice = phrase(
                "%(cohort)s: some scores have not reached %(lms)s.",
                cohort=course.cohort.name,
                lms=course.platform.name,
            )
            retries.postpone(cell, error, course=course, notice=notice)
            return
        row.update(points=attempt.points, max_points=attempt.max_points, sent=timezone.now())
    # A cell that was marked again meanwhile stays due.
    row.filter(due=cell.due).update(due=None, failures=0, error="")


def _post(cell: Passback, attempt: Attempt, client: Client) -> None:
    score: dict[str, object] = {
        "userId": cell.enrollment.identity.subject,
        "timestamp": timezone.now().isoformat(timespec="milliseconds"),
        "activityProgress": "Completed",
        "gradingProgress": "FullyGraded",
    }
    if attempt.max_points:  # if every question is void, a message with no score clears the cell
        score |= {"scoreGiven": attempt.points, "scoreMaximum": attempt.max_points}
    client.call(
        "POST",
        addresses.extended(cell.link.line_item_url, "/scores"),
        scope=SCORE_SCOPE,
        headers={"Content-Type": "application/vnd.ims.lis.v1.score+json"},
        data=json.dumps(score),
    )
