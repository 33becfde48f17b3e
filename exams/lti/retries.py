"""Trying a score or a roster again, and telling instructors when it keeps failing."""

from datetime import timedelta

from django.urls import reverse
from django.utils import timezone

from courseiva.db import turns
from courseiva.models import Notice
from courseiva.notices import notify
from courseiva.phrases import Phrase, english_and_stored
from exams.lti.client import PlatformError
from exams.models import Course, Passback

LONGEST_PAUSE = timedelta(hours=1)
FAILURES_BEFORE_NOTICE = 5  # about two and a half minutes, which is longer than an LMS's restart


def postpone(
    row: Course | Passback, error: PlatformError, *, course: Course, notice: Phrase
) -> None:
    """Record a failure. Each pause is twice the last, and the tries never end."""
    pause = min(timedelta(seconds=10 * 2 ** min(row.failures, 10)), LONGEST_PAUSE)
    with turns.short_transaction():
        type(row).objects.filter(pk=row.pk).update(
            failures=row.failures + 1, due=timezone.now() + pause, **row.error_fields(error.message)
        )
        if row.failures + 1 == FAILURES_BEFORE_NOTICE:
            _tell_instructors(course, notice)


def _tell_instructors(course: Course, notice: Phrase) -> None:
    text, _wording = english_and_stored(notice)
    url = reverse("cohort_lms", args=[course.cohort_id])
    # One notice a day, however many scores fail.
    told = Notice.objects.filter(url=url, text=text, created__gt=timezone.now() - timedelta(days=1))
    instructors = course.cohort.instructors.exclude(pk__in=told.values("user"))
    notify(instructors.values_list("pk", flat=True), notice, url)
