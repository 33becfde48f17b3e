"""What brings a learner back: their weekly goal, the mail they want, and instructors' reminders."""

import secrets

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone

from exams.models import Member


def new_key() -> str:
    return secrets.token_hex(16)


class StudyPreferences(models.Model):
    """One learner's choices, for all their exams. Someone without a row has the defaults."""

    learner = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="study_preferences"
    )
    goal_days = models.PositiveSmallIntegerField(default=5)  # a week; the others are rest days

    daily_reminder = models.BooleanField(default=False)
    weekly_summary = models.BooleanField(default=False)
    instructor_mail = models.BooleanField(default=True)
    hour = models.PositiveSmallIntegerField(default=18)  # in the learner's time zone
    # The learner's own dates on which each mail was last sent, or found to be unnecessary.
    daily_reminder_on = models.DateField(null=True)
    weekly_summary_on = models.DateField(null=True)

    # Two keys, so that a forwarded mail does not give away the calendar.
    unsubscribe_key = models.CharField(max_length=32, unique=True, default=new_key)
    feed_key = models.CharField(max_length=32, unique=True, null=True, blank=True)

    class Meta:
        constraints = [
            # A goal of 0 days would make a streak endless, and hour 24 never comes.
            models.CheckConstraint(
                condition=Q(goal_days__range=(1, 7), hour__lte=23), name="possible_goal_and_hour"
            )
        ]

    def __str__(self) -> str:
        return f"Preferences of {self.learner_id}"


class InstructorReminder(models.Model):
    """When an instructor last reminded this member to study."""

    member = models.OneToOneField(Member, models.CASCADE, related_name="reminder")
    sent = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Reminder to {self.member_id}"
