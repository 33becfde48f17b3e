"""What a learner sends from the plan's pages."""

from datetime import date, timedelta
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from questions.blueprints import lookups
from questions.models import Exam

_FURTHEST = timedelta(days=366)


class DayInput(forms.DateInput):
    input_type = "date"

    def __init__(self) -> None:
        super().__init__(format="%Y-%m-%d")


class PlanForm(forms.Form):
    version = forms.ChoiceField()  # here for its place; its choices depend on the exam
    exam_date = forms.DateField(
        label=_("Exam date"),
        help_text=_(
            "If you have not booked the exam, choose a target date. You can change it later."
        ),
        widget=DayInput(),
    )
    minutes = forms.IntegerField(
        label=_("Minutes of study a day"), min_value=10, max_value=480, initial=45
    )

    def __init__(self, data: Any, exam: Exam, today: date, **more: Any) -> None:
        super().__init__(data, **more)
        self.live = {each.version: each for each in lookups.live_blueprints().filter(exam=exam)}
        self.first, self.last = today + timedelta(days=1), today + _FURTHEST
        self.fields["exam_date"].widget.attrs |= {"min": str(self.first), "max": str(self.last)}
        self.fields["version"] = forms.ChoiceField(
            label=_("Exam version"),
            choices=[(version, version) for version in self.live],
            widget=forms.Select if len(self.live) > 1 else forms.HiddenInput,
        )

    def clean_exam_date(self) -> date:
        day: date = self.cleaned_data["exam_date"]
        if not self.first <= day <= self.last:
            raise ValidationError(_("Choose a date between tomorrow and one year from today."))
        return day


class ResultForm(forms.Form):
    sat = forms.DateField(label=_("Exam date"), widget=DayInput())
    passed = forms.TypedChoiceField(
        label=_("Result"),
        choices=[("yes", _("I passed")), ("no", _("I did not pass"))],
        coerce="yes".__eq__,
        widget=forms.RadioSelect,
    )
    score = forms.DecimalField(
        label=_("Score (optional)"),
        help_text=_("The score that the vendor gave you, such as 780."),
        required=False,
        min_value=0,
        max_digits=7,
        decimal_places=2,
    )
