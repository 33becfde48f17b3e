"""What a learner sends about their goal and mail, and what an instructor sends as a reminder."""

from datetime import time
from typing import Any

from django import forms
from django.conf import settings
from django.utils.formats import time_format
from django.utils.translation import gettext_lazy as _

from analytics.habits.preferences import Mailing
from courseiva.accounts.models import User, time_zones


class PreferencesForm(forms.Form):
    goal_days = forms.TypedChoiceField(
        label=_("Study days a week"),
        help_text=_("The other days are rest days, which do not end your streak."),
        choices=[(days, days) for days in range(1, 8)],
        coerce=int,
    )
    daily_reminder = forms.BooleanField(
        label=Mailing.DAILY.label,
        help_text=_("An email with today's work, unless you have already studied that day."),
        required=False,
    )
    weekly_summary = forms.BooleanField(
        label=Mailing.WEEKLY.label,
        help_text=_("An email on Monday, with last week's work and your readiness."),
        required=False,
    )
    instructor_mail = forms.BooleanField(
        label=Mailing.INSTRUCTOR.label,
        help_text=_("Get them by email. They always appear in your notices too."),
        required=False,
    )
    hour = forms.TypedChoiceField(
        label=_("Time of the reminder and the summary"),
        choices=lambda: [(hour, time_format(time(hour))) for hour in range(24)],
        coerce=int,
    )
    time_zone = forms.ChoiceField(
        label=_("Time zone"),
        help_text=_("Your study days begin and end in this time zone."),
        choices=lambda: [(name, name.replace("_", " ")) for name in time_zones()],
    )

    def __init__(self, data: Any, learner: User, **more: Any) -> None:
        super().__init__(data, **more)
        if not settings.MAIL_ENABLED:
            for name in (*Mailing.values, "hour"):
                del self.fields[name]
        elif not learner.memberships.exists():
            del self.fields[Mailing.INSTRUCTOR]


class ReminderForm(forms.Form):
    message = forms.CharField(
        label=_("Your message (optional)"),
        max_length=1000,
        required=False,
        widget=forms.Textarea({"rows": 3}),
    )
