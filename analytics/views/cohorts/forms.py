"""The forms of the voucher pages."""

from collections.abc import Iterable
from datetime import date
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from analytics.cohorts.rule import PARTS
from analytics.models import Voucher, VoucherRule
from analytics.vouchers.proposals import Candidate
from analytics.vouchers.result_files import COLUMNS, read_sheet, result_word
from courseiva.errors import InputError
from exams.models import Cohort


def _day() -> forms.DateInput:
    return forms.DateInput({"type": "date"}, format="%Y-%m-%d")


class RuleForm(forms.ModelForm):
    class Meta:
        model = VoucherRule
        fields = PARTS


class CountForm(forms.Form):
    vouchers = forms.IntegerField(label=_("Vouchers to give now"), min_value=1, max_value=5000)


class ConfirmForm(forms.Form):
    expires = forms.DateField(
        label=_("The vouchers expire on"),
        required=False,
        widget=_day(),
        help_text=_("Optional. Two weeks before this day, unbooked vouchers show as Expiring."),
    )

    def __init__(
        self, data: Any, cohort: Cohort, overrides: Iterable[Candidate], initial: Any = None
    ) -> None:
        super().__init__(data, initial=initial)
        self.cohort = cohort
        self.members = {f"reason_{each.standing.member}": each for each in overrides}
        for name, candidate in self.members.items():
            label = _("Why does %(name)s get a voucher?")
            if candidate.proposed:
                label = _("Why does %(name)s not get a voucher?")
            self.fields[name] = forms.CharField(
                label=label % {"name": candidate.standing.name},
                max_length=1000,
                help_text=candidate.position,
                error_messages={"required": _("Give a reason for changing the proposal.")},
            )
        self.order_fields(list(self.members))

    def clean_expires(self) -> date | None:
        expires: date | None = self.cleaned_data["expires"]
        if expires and expires < self.cohort.today:
            raise forms.ValidationError(_("That day is in the past."))
        return expires

    def reasons(self) -> dict[int, str]:
        return {c.standing.member: self.cleaned_data[name] for name, c in self.members.items()}


class VoucherForm(forms.ModelForm):
    class Meta:
        model = Voucher
        fields = ["booked", "expires", "sat"]
        widgets = {"booked": _day(), "expires": _day()}

    def clean(self) -> None:
        booked, expires = self.cleaned_data.get("booked"), self.cleaned_data.get("expires")
        if booked and expires and booked > expires:
            self.add_error("booked", _("The voucher expires before that day."))
        decision = self.instance.decision
        given = timezone.localdate(decision.decided, decision.cohort.zone)
        if booked and "booked" in self.changed_data and booked < given:
            self.add_error("booked", _("The voucher was given after that day."))


class ResultForm(forms.Form):
    member = forms.TypedChoiceField(label=_("Learner"), coerce=int)
    sat = forms.DateField(label=_("Date of the exam"), widget=_day())
    passed = forms.TypedChoiceField(
        label=_("Result"),
        choices=[
            ("pass", pgettext_lazy("exam result", "Passed")),
            ("fail", pgettext_lazy("exam result", "Failed")),
        ],
        coerce=lambda word: word == "pass",
        widget=forms.RadioSelect,
    )
    score = forms.DecimalField(
        label=_("Score"),
        required=False,
        min_value=0,
        max_digits=7,
        decimal_places=2,
        help_text=_("Optional. Use the vendor's scale."),
    )

    def __init__(self, data: Any, cohort: Cohort) -> None:
        super().__init__(data)
        joined = sorted(cohort.members.counted().joined(), key=lambda m: m.display_name.casefold())
        self.members = {member.pk: member for member in joined}
        labels = [(member.pk, f"{member} ({member.email})") for member in joined]
        self.fields["member"].choices = [("", "–"), *labels]  # type: ignore[attr-defined]


class ResultFileForm(forms.Form):
    file = forms.FileField(
        label=_("A CSV or Excel file"),
        widget=forms.FileInput({"accept": ".csv,.tsv,.txt,.xlsx"}),
    )
    order = forms.ChoiceField(
        label=_("In a date such as 01/02/2026"),
        required=False,
        choices=[
            ("", _("Decide from the other dates")),
            ("day", _("The day comes first")),
            ("month", _("The month comes first")),
        ],
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # The help names the very words that the reader accepts.
        words = {**COLUMNS, "yes": result_word(True), "no": result_word(False)}
        help_text = _(
            "It needs the columns %(email)s, %(passed)s (%(yes)s or %(no)s) and %(sat)s. The "
            "column %(score)s is optional."
        )
        self.fields["file"].help_text = help_text % words

    def clean(self) -> dict[str, Any]:
        if self.errors:
            return {}
        try:
            return {"sheet": read_sheet(self.cleaned_data["file"].read())}
        except InputError as error:
            raise forms.ValidationError({"file": str(error)}) from error
