"""The forms of a cohort's pages."""

from collections.abc import Collection
from decimal import Decimal
from typing import Any

from django import forms
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from courseiva.accounts.models import time_zones
from courseiva.errors import InputError
from courseiva.web.forms import DECIMAL
from exams.cohorts import memberships
from exams.cohorts.roster_files import read_sheet, roster_in
from exams.models import Cohort
from questions.blueprints import lookups
from questions.models import Blueprint, Exam


class BlueprintField(forms.ModelChoiceField):
    def label_from_instance(self, blueprint: Any) -> str:
        exam = blueprint.exam
        names = {"code": exam.code, "title": exam.title, "version": blueprint.version}
        return _("%(code)s: %(title)s (version %(version)s)") % names


class CohortForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=120)
    blueprint = BlueprintField(None, label=_("Exam"), empty_label=None)
    starts, ends = (
        forms.DateField(
            label=label, required=False, widget=forms.DateInput({"type": "date"}, "%Y-%m-%d")
        )
        for label in (_("First day (optional)"), _("Last day (optional)"))
    )
    time_zone = forms.ChoiceField(
        label=_("Time zone"),
        choices=lambda: [(name, name.replace("_", " ")) for name in time_zones()],
        help_text=_(
            "You enter opening and closing times in this zone. Learners also see them in their own."
        ),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # Here, since which version comes first depends on the day.
        self.fields["blueprint"].queryset = lookups.live_blueprints()  # type: ignore[attr-defined]

    def offer_only(self, exams: Collection[Exam]) -> None:
        """Limit the choice to these exams, and say what the last day means for a restricted one."""
        field: Any = self.fields["blueprint"]
        field.queryset = field.queryset.filter(exam__in=exams)
        if any(exam.is_restricted for exam in exams):
            self.fields["ends"].help_text = _(
                "For a restricted exam, joining gives access until the end of this day. With no "
                "last day, access does not end."
            )

    def clean(self) -> dict[str, Any]:
        values = self.cleaned_data
        if values.get("starts") and values.get("ends") and values["ends"] < values["starts"]:
            self.add_error("ends", _("The last day cannot be before the first day."))
        return values


class SettingsForm(CohortForm):
    code_admits = forms.BooleanField(
        label=_("Anyone with the code or link can join"),
        required=False,
        help_text=_("If this is off, people need a personal invitation."),
    )
    approves_joins = forms.BooleanField(
        label=_("An instructor must approve people who use the code"),
        required=False,
        help_text=_(
            "This helps you refuse second accounts. Personal invitations need no approval."
        ),
    )

    def __init__(self, data: Any, cohort: Cohort) -> None:
        super().__init__(data, initial={name: getattr(cohort, name) for name in self.base_fields})
        # Learners agreed to share one exam, so only its version can change.
        usable = Q(state=Blueprint.State.LIVE) | Q(pk=cohort.blueprint_id)
        self.fields["blueprint"] = forms.ModelChoiceField(
            cohort.exam.blueprints.filter(usable), label=_("Blueprint version"), empty_label=None
        )
        self.offer_only([cohort.exam])


class CodeForm(forms.Form):
    code = forms.CharField(
        label=_("Join code"),
        max_length=40,
        widget=forms.TextInput({"autocomplete": "off", "autocapitalize": "characters"}),
    )

    def clean_code(self) -> str:
        if cohort := memberships.cohort_with_code(self.cleaned_data["code"]):
            return cohort.join_code
        raise forms.ValidationError(memberships.UNKNOWN_CODE)


ROSTER_COLUMNS = {"email": _("Email"), "name": _("Name or first name"), "last_name": _("Last name")}


class RosterForm(forms.Form):
    file = forms.FileField(
        label=_("A CSV or Excel file"),
        required=False,
        help_text=_("One person on each row, with an email address. Names are optional."),
        widget=forms.FileInput({"accept": ".csv,.tsv,.txt,.xlsx"}),
    )
    pasted = forms.CharField(
        label=_("Or paste the list"),
        required=False,
        help_text=_("From a spreadsheet or the To line of an email. Names are optional."),
        widget=forms.Textarea({"rows": 6}),
    )

    def clean(self) -> dict[str, Any]:
        file, pasted = self.cleaned_data.get("file"), self.cleaned_data.get("pasted", "")
        if self.errors:
            return {}
        if bool(file) == bool(pasted):
            raise forms.ValidationError(_("Either select a file or paste a list."))
        try:
            sheet = read_sheet(file.read() if file else pasted.encode())
            return {"sheet": sheet, "roster": roster_in(sheet)}
        except InputError as error:
            raise forms.ValidationError({"file" if file else "pasted": str(error)}) from error


class ExtraTimeForm(forms.Form):
    multiplier = forms.DecimalField(
        label=_("Time multiplier"),
        min_value=1,
        max_value=4,
        decimal_places=2,
        initial=Decimal("1.5"),
        help_text=_(
            "From 1 to 4. With 1.5, a 60-minute exam lasts 90 minutes. 1 means no extra time."
        ),
        **DECIMAL,
    )


class InstructorForm(forms.Form):
    email = forms.EmailField(label=_("Another instructor's email"))


class HoldBackForm(forms.Form):
    count = forms.IntegerField(label=_("Number of questions"), min_value=1, max_value=2000)
