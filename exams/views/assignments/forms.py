"""The forms that create an assignment, change it, and extend it for one learner."""

from collections.abc import Collection
from datetime import datetime, tzinfo
from functools import cached_property
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from courseiva.errors import InputError
from exams.assignments import question_lists
from exams.assignments.local_times import from_wall_clock
from exams.models import Assignment, Cohort
from questions.blueprints.question_cache import stock_of
from questions.records import MOST_LABS

Release, Source = Assignment.Release, Assignment.Source
WALL_CLOCK = "%Y-%m-%dT%H:%M"


class MomentField(forms.Field):
    """A time on the cohort's clocks, whatever the time zone of the person who types it."""

    widget = forms.TextInput({"type": "datetime-local"})

    def __init__(self, zone: tzinfo, **options: Any) -> None:
        super().__init__(required=False, **options)
        self.zone = zone

    def prepare_value(self, value: Any) -> Any:
        is_moment = isinstance(value, datetime)
        return value.astimezone(self.zone).strftime(WALL_CLOCK) if is_moment else value

    def to_python(self, value: Any) -> datetime | None:
        if not value:
            return None
        if value == self.prepare_value(self.initial):  # untouched: it keeps its seconds and offset
            untouched: datetime = self.initial
            return untouched
        try:
            typed = datetime.fromisoformat(value)
            if typed.tzinfo or not 2000 <= typed.year < 2200:
                raise ValueError(value)
            return from_wall_clock(typed, self.zone)
        except ValueError as error:
            raise forms.ValidationError(_("Enter a date and a time.")) from error
        except InputError as error:
            raise forms.ValidationError(str(error)) from error


def _is_newly_past(closes: datetime | None, before: datetime | None) -> bool:
    """The current minute is allowed: typing it is how an instructor closes an assignment now."""
    this_minute = timezone.now().replace(second=0, microsecond=0)
    return closes is not None and closes != before and closes < this_minute


class RulesForm(forms.Form):
    """The fields of an assignment that can still be changed after it is assigned."""

    title = forms.CharField(label=_("Title"), max_length=120)
    minutes = forms.IntegerField(
        label=_("Time limit in minutes"),
        min_value=1,
        max_value=1440,
        required=False,
        help_text=_("Extra time is added to this. Leave it empty for no limit."),
    )
    tries = forms.IntegerField(label=_("Attempts allowed"), min_value=1, max_value=99)
    release_scores = forms.ChoiceField(label=_("Show scores"), choices=Release.choices)
    release_keys = forms.ChoiceField(
        label=_("Show answers and explanations"), choices=Release.choices
    )

    def __init__(self, data: Any, cohort: Cohort, initial: dict[str, Any]) -> None:
        super().__init__(data, initial=initial)
        for name, label, advice in (
            ("opens", _("Opening time"), _("Leave it empty to open it now.")),
            ("closes", _("Closing time"), _("Leave it empty to keep it open.")),
        ):
            self.fields[name] = MomentField(
                cohort.zone, label=label, help_text=advice, initial=initial.get(name)
            )

    def clean(self) -> dict[str, Any]:
        values = self.cleaned_data
        if "opens" in values and "closes" in values:
            values["opens"] = values["opens"] or timezone.now()
            if values["closes"] and values["closes"] <= values["opens"]:
                self.add_error("closes", _("It must close after it opens."))
            elif _is_newly_past(values["closes"], self.initial.get("closes")):
                self.add_error("closes", _("That time has passed. Check the date and the year."))
        rules = [values.get("release_scores", ""), values.get("release_keys", "")]
        if Release.ON_CLOSING in rules and values.get("closes", True) is None:
            self.add_error(
                "closes", _("Enter a closing time. You chose to show results when it closes.")
            )
        if all(rules) and Release.values.index(rules[0]) > Release.values.index(rules[1]):
            self.add_error(
                "release_keys",
                _("Answers cannot be shown before scores, because they reveal the score."),
            )
        return values


class ChangeForm(RulesForm):
    roster_only = forms.BooleanField(
        label=_("Only for learners on the roster when it opens"),
        required=False,
        help_text=_("Learners who have already started can still take it."),
    )

    def __init__(self, data: Any, assignment: Assignment) -> None:
        names = (*self.base_fields, "opens", "closes")
        super().__init__(data, assignment.cohort, {n: getattr(assignment, n) for n in names})
        if not assignment.for_everyone:
            del self.fields["roster_only"]

    def changes(self) -> dict[str, Any]:
        return {name: v for name, v in self.cleaned_data.items() if v != self.initial[name]}


class NewAssignmentForm(RulesForm):
    kind = forms.ChoiceField(choices=Assignment.Kind.choices, widget=forms.HiddenInput)
    seed = forms.IntegerField(min_value=0, max_value=2**31, widget=forms.HiddenInput)
    length = forms.IntegerField(
        label=_("Number of questions"), min_value=1, max_value=500, required=False
    )
    audience = forms.ChoiceField(
        label=_("Assign to"),
        choices=[
            ("all", _("Everyone, including learners who join later")),
            ("roster", _("Learners on the roster when it opens")),
            ("some", _("Learners that I select")),
        ],
        widget=forms.RadioSelect,
    )

    def __init__(
        self, data: Any, cohort: Cohort, initial: dict[str, Any], offered: Collection[int]
    ) -> None:
        """Build the form. `offered` are the ids of the questions to show with checkboxes."""
        super().__init__(data, cohort, initial)
        questions = question_lists.listed(cohort).filter(pk__in=offered)
        selected = set(initial["members"])  # first, or they would be lost among two hundred
        members = sorted(
            cohort.members.counted(),
            key=lambda m: (m.pk not in selected, m.display_name.casefold()),
        )
        self._members = {member.pk: member for member in members}
        sources = [each for each in Source.choices if questions or each[0] != Source.CHOSEN]
        self.fields["source"] = forms.ChoiceField(
            label=_("Which questions to use"), choices=sources, widget=forms.RadioSelect
        )
        stock = stock_of(cohort.blueprint)
        if stock.labs:
            self.fields["labs"] = forms.IntegerField(
                label=_("Number of labs"), min_value=0, max_value=MOST_LABS, required=False
            )
            self.fields["length"] = forms.IntegerField(
                label=self.fields["length"].label, min_value=0, max_value=500, required=False
            )
        topics = [(name, _exam_text(cohort, name)) for name in stock.weights]
        stems = [(each.pk, _exam_text(cohort, question_lists.gist(each))) for each in questions]
        self.fields["topics"] = _checkboxes(
            _("Topics"), topics, str, _("All, unless you select some.")
        )
        self.fields["questions"] = _checkboxes(_("Selected questions"), stems, int)
        self.fields["members"] = _checkboxes(_("Learners"), list(self._members.items()), int)

    def clean(self) -> dict[str, Any]:
        values = super().clean()
        values["labs"] = values.get("labs") or 0
        if values.get("source") == Source.CHOSEN:
            values["topics"] = []
        elif "length" in values:
            values["length"] = (values["length"] or 0) + values["labs"]
            if not values["length"]:
                self.add_error("length", _("Enter the number of questions."))
        audience = values.pop("audience", None)
        values["roster_only"] = audience == "roster"
        if audience != "some":
            values["members"] = []
        elif values.get("members") == []:
            self.add_error("members", _("Select at least one learner."))
        values["members"] = [self._members[pk] for pk in values.get("members", [])]
        return values


class CheckboxesField(forms.TypedMultipleChoiceField):
    """Django searches the choices once for each value, which takes seconds for 5,000 learners."""

    @cached_property
    def _values(self) -> set[str]:
        return {str(value) for value, _label in self.choices}  # type: ignore[misc,union-attr]

    def valid_value(self, value: Any) -> bool:
        return str(value) in self._values


def _exam_text(cohort: Cohort, text: str) -> str:
    return format_html("<span {}>{}</span>", cohort.exam.lang_attrs, text)


def _checkboxes(label: Any, choices: list[Any], kind: Any, advice: Any = "") -> forms.Field:
    return CheckboxesField(
        label=label,
        choices=choices,
        coerce=kind,
        required=False,
        help_text=advice,
        widget=forms.CheckboxSelectMultiple,
    )


class MinutesForm(forms.Form):
    minutes = forms.IntegerField(label=_("Minutes to add"), min_value=1, max_value=600, initial=10)
    had = forms.IntegerField(widget=forms.HiddenInput)


class ReopeningForm(forms.Form):
    another_try = forms.BooleanField(label=_("Allow another attempt"), required=False)

    def __init__(self, data: Any, assignment: Assignment) -> None:
        super().__init__(data)
        if assignment.closes:
            cohort = assignment.cohort
            self.fields["closes"] = MomentField(
                cohort.zone,
                label=_("Closing time for this learner"),
                help_text=_("Time zone: %(zone)s.") % {"zone": cohort.time_zone},
            )
