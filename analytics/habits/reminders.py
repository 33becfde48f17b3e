"""Sending the daily reminder and the weekly summary, each at the learner's own hour."""

import logging
import time
from collections.abc import Callable, Iterator
from datetime import date
from zoneinfo import ZoneInfo

from django.conf import settings
from django.core.mail import EmailMessage
from django.db import transaction
from django.utils import timezone, translation

from analytics.habits import mail
from analytics.habits.preferences import Mailing
from analytics.models import StudyPreferences

logger = logging.getLogger(__name__)

_HOURS_LATE = 2  # after a longer outage, a reminder would come at a time that nobody chose
_SECONDS_IN_A_SWEEP = 2  # the next sweep goes on, and overdue attempts do not wait
_WRITERS: dict[Mailing, Callable[[StudyPreferences], EmailMessage | None]] = {
    Mailing.DAILY: mail.daily_reminder,
    Mailing.WEEKLY: mail.weekly_summary,
}


def send_due() -> None:
    """Put the mail that is due in the outbox. A step of the sweep."""
    if not settings.MAIL_ENABLED:
        return
    until = time.monotonic() + _SECONDS_IN_A_SWEEP
    for mailing in _WRITERS:
        for preferences, today in _due(mailing):
            _send(preferences, mailing, today)
            if time.monotonic() > until:
                return


def _due(mailing: Mailing) -> Iterator[tuple[StudyPreferences, date]]:
    wanted = StudyPreferences.objects.filter(learner__is_active=True, **{mailing.value: True})
    for zone in wanted.values_list("learner__time_zone", flat=True).distinct():
        now = timezone.localtime(timezone=ZoneInfo(zone))
        if mailing == Mailing.WEEKLY and now.weekday() != 0:
            continue
        rows = wanted.filter(
            learner__time_zone=zone, hour__range=(now.hour - _HOURS_LATE, now.hour)
        )
        unsent = rows.exclude(**{f"{mailing.value}_on__gte": now.date()})
        yield from ((each, now.date()) for each in unsent.select_related("learner")[:500])


def _send(preferences: StudyPreferences, mailing: Mailing, today: date) -> None:
    """The date is stored with the mail, so a crash or a second sweep sends it exactly once."""
    field = f"{mailing.value}_on"
    unchanged = {mailing.value: True, field: getattr(preferences, field)}
    row = StudyPreferences.objects.filter(pk=preferences.pk, **unchanged)
    try:
        with translation.override(preferences.learner.reading_language):
            message = _WRITERS[mailing](preferences)
        with transaction.atomic():
            if row.update(**{field: today}) and message:
                message.send()
    except Exception:  # one learner's mail must not hold up everybody else's
        logger.exception("The %s for user %s was not sent", mailing.value, preferences.learner_id)
        row.update(**{field: today})
