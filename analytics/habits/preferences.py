"""Reading and changing a learner's goal, mail and calendar feed."""

from typing import Any

from django.db import models, transaction
from django.utils.translation import gettext_lazy as _

from analytics.models import StudyPreferences
from analytics.models.habits import new_key
from courseiva.accounts.models import User


class Mailing(models.TextChoices):
    """A kind of mail that a learner can stop. Each value is a field of `StudyPreferences`."""

    DAILY = "daily_reminder", _("Daily reminder")
    WEEKLY = "weekly_summary", _("Weekly summary")
    INSTRUCTOR = "instructor_mail", _("Reminders from my instructors")


def of(learner: User) -> StudyPreferences:
    """Return the learner's preferences, or else unsaved defaults."""
    stored = StudyPreferences.objects.filter(learner=learner).first()
    return stored or StudyPreferences(learner=learner)


@transaction.atomic
def change(learner: User, *, time_zone: str = "", **values: Any) -> None:
    """Store these values. The time zone belongs to the account."""
    StudyPreferences.objects.update_or_create(learner=learner, defaults=values)
    if time_zone:
        learner.time_zone = time_zone
        learner.save(update_fields=["time_zone"])


def open_feed(learner: User) -> None:
    """Give the calendar feed a new address. An earlier one stops working."""
    change(learner, feed_key=new_key())


def close_feed(learner: User) -> None:
    StudyPreferences.objects.filter(learner=learner).update(feed_key=None)


def unsubscribe(preferences: StudyPreferences, mailing: Mailing) -> None:
    setattr(preferences, mailing.value, False)
    preferences.save(update_fields=[mailing.value])
