"""Blueprints, with their topics on the same page."""

from collections.abc import Mapping, Sequence
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db import models
from django.http import HttpRequest, QueryDict
from django.template.defaultfilters import date
from django.urls import URLPattern, reverse
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from courseiva.web.forms import DECIMAL
from questions.admin import new_version, plugins
from questions.admin.bank_report import bank_report
from questions.admin.base import ExamFilter, ScopedAdmin
from questions.admin.fields import FreshForm
from questions.blueprints import edits, lookups, topic_maps
from questions.blueprints.coverage import coverage_of
from questions.models import Blueprint, Topic
from questions.objectives import copies
from questions.types import hands_on_types

_TOPIC_FIELDS = ("name", "weight", "weight_max", "position")


def report_url(blueprint: Blueprint) -> str:
    return reverse("admin:questions_blueprint_report", args=[blueprint.pk])


def report_links(request: HttpRequest, blueprint: Blueprint) -> list[plugins.Link]:
    return [plugins.Link(_("Bank report"), report_url(blueprint))]


class BlueprintForm(FreshForm):
    def clean_labs(self) -> int:
        return self.cleaned_data["labs"] or 0

    def stored(self) -> object:
        return super().stored(), list(self.instance.topics.values())


class TopicForm(forms.ModelForm):
    def clean(self) -> dict[str, Any] | None:
        low, high = self.cleaned_data.get("weight"), self.cleaned_data.get("weight_max")
        if low is not None and high is not None and high < low:
            self.add_error("weight_max", _("This must not be lower than the weight."))
        return super().clean()


class TopicRows(forms.BaseInlineFormSet):
    def __init__(self, data: Any = None, *args: Any, **kwargs: Any) -> None:
        super().__init__(data, *args, **kwargs)
        if self.is_bound and self.management_form.is_valid():
            self.data = self._matched_to_stored_topics()
            del self.management_form  # cached, with the old counts

    def _matched_to_stored_topics(self) -> Any:
        """Return the rows that were sent, after someone else removed or added topics.

        A row whose topic is gone becomes a new one, and a topic that has no row gets one.
        """
        names, topics = (
            ("id", "DELETE", *_TOPIC_FIELDS),
            Topic.objects.filter(blueprint=self.instance.pk),
        )
        stored = {str(row["id"]): row for row in topics.values("id", *_TOPIC_FIELDS)}
        rows: list[Any] = [
            {name: self.data.get(f"{self.add_prefix(number)}-{name}") for name in names}
            for number in range(self.total_form_count())
        ]
        if {row["id"] for row in rows if row["id"]} == stored.keys():
            return self.data
        old = [row for row in rows if stored.pop(row["id"], None)]
        new = [row | {"id": None} for row in rows if row not in old and not row["DELETE"]]
        for added in stored.values():
            twin = next((row for row in new if row["name"] == added["name"]), None)
            old.append(new.pop(new.index(twin)) | {"id": added["id"]} if twin else added)
        data = QueryDict(mutable=True)
        data[f"{self.prefix}-INITIAL_FORMS"] = str(len(old))
        data[f"{self.prefix}-TOTAL_FORMS"] = str(len(old + new))
        for number, row in enumerate(old + new):
            given = {name: str(value) for name, value in row.items() if value is not None}
            data.update({f"{self.add_prefix(number)}-{n}": value for n, value in given.items()})
        return data

    def clean(self) -> None:
        # First, or Django refuses with a list of every placement.
        for form in self.initial_forms:
            if form.cleaned_data.get("DELETE") and (count := form.instance.placements.count()):
                message = ngettext(
                    "“%(topic)s” has %(count)d question. Move it to another topic first, from the "
                    "list of questions.",
                    "“%(topic)s” has %(count)d questions. Move them to another topic first, from "
                    "the list of questions.",
                    count,
                )
                raise forms.ValidationError(
                    message % {"topic": form.initial["name"], "count": count}
                )
            if form.cleaned_data.get("DELETE") and (noted := copies.only_here(form.instance)):
                message = _(
                    "“%(topic)s” has study notes that would be lost: %(objectives)s. "
                    "First move those objectives to another topic, or delete them."
                )
                listed = "; ".join(map(str, noted))
                raise forms.ValidationError(
                    message % {"topic": form.initial["name"], "objectives": listed}
                )
        super().clean()
        if self.instance.state != Blueprint.State.LIVE or any(self.errors):
            return
        kept = [form.cleaned_data for form in self.forms if not form.cleaned_data.get("DELETE")]
        if not any(row.get("weight") for row in kept):
            raise forms.ValidationError(_("A live blueprint needs a topic with a weight above 0."))
        if self.instance.copied_from and not self.instance.placements.exists():
            raise forms.ValidationError(
                _("This version has no questions yet. Save it as a draft, then map the topics.")
            )

    def save(self, commit: bool = True) -> list[Topic]:
        # Rows are saved one at a time, so two topics that swap names would clash on the way.
        for form in self.initial_forms:
            if {"name", "DELETE"} & set(form.changed_data):
                Topic.objects.filter(pk=form.instance.pk).update(name=f"\n{form.instance.pk}")
        renamed = [form for form in self.initial_forms if "name" in form.changed_data]
        names = {form.initial["name"]: form.instance.name for form in renamed}
        for hook in topic_maps.RENAMING_HOOKS:
            hook(self.instance, names)
        return super().save(commit)


class TopicInline(admin.TabularInline):
    model = Topic
    form = TopicForm
    formset = TopicRows
    fields = _TOPIC_FIELDS
    formfield_overrides = {models.DecimalField: DECIMAL}
    template = "admin/authoring/topics.html"

    def get_extra(self, request: HttpRequest, obj: Any = None, **kwargs: Any) -> int:
        return 0 if obj else 4


@admin.register(Blueprint)
class BlueprintAdmin(ScopedAdmin):
    slot = plugins.BLUEPRINT_PAGE
    form = BlueprintForm
    inlines = [TopicInline]
    list_display = ["__str__", "state", "effective", "length", "minutes", "pass_percent", "report"]
    list_filter = [("exam", ExamFilter), "state"]
    list_select_related = ["exam"]
    actions = None
    fieldsets = [
        (None, {"fields": [("exam", "version"), ("state", "effective"), "source", "seen"]}),
        (
            gettext_lazy("Mock exam"),
            {
                "fields": [
                    ("length", "minutes", "pass_percent"),
                    "pass_is_target",
                    ("navigation", "scoring"),
                    "not_assessed",
                ]
            },
        ),
    ]
    deletion_note = gettext_lazy(
        "The questions stay in the bank, but lose the topics that they have in this version."
    )
    lab_fieldset = (gettext_lazy("Lab section"), {"fields": [("labs", "lab_percent")]})

    def get_fieldsets(self, request: HttpRequest, obj: Blueprint | None = None) -> Any:
        """The lab section stays out of sight until the exam has a lab."""
        has_labs = obj and (
            obj.labs or obj.exam.questions.filter(type__in=hands_on_types()).exists()
        )
        return [*self.fieldsets, self.lab_fieldset] if has_labs else self.fieldsets

    def get_urls(self) -> list[URLPattern]:
        return [
            self.route("<object_id>/report/", bank_report, "report"),
            self.route("<object_id>/copy/", new_version.copy, "copy"),
            self.route("<object_id>/map/", new_version.map_topics, "map"),
            self.route("<object_id>/splits/", new_version.sort_splits, "splits"),
            *super().get_urls(),
        ]

    @admin.display(description=gettext_lazy("Question bank"))
    def report(self, blueprint: Blueprint) -> str:
        return format_html(
            '<a class="nowrap" href="{}">{}</a>', report_url(blueprint), _("Bank report")
        )

    def instead_of_deleting(self, rows: Sequence[Blueprint], obstacles: Mapping[str, int]) -> str:
        return _("To stop offering this version, set its state to Retired. Past results are kept.")

    def delete_model(self, request: HttpRequest, obj: Blueprint) -> None:
        edits.delete_blueprint(obj)

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        super().save_related(request, form, formsets, change)
        reshaped = (
            bool({"length", "labs", "minutes"} & set(form.changed_data))
            or formsets[0].has_changed()
        )
        edits.finish_blueprint_edit(form.instance, reshaped=reshaped)
        warn_of_gaps(request, Blueprint.objects.get(pk=form.instance.pk))


def warn_of_gaps(request: HttpRequest, blueprint: Blueprint) -> None:
    if blueprint.state != Blueprint.State.LIVE or not blueprint.placements.exists():
        return
    if blueprint.is_upcoming:
        messages.info(request, _told_of_upcoming(blueprint))
    if waiting := topic_maps.unsorted(blueprint).count():
        told = ngettext(
            "%(count)s question of a split topic still needs a new topic.",
            "%(count)s questions of split topics still need a new topic.",
            waiting,
        )
        messages.warning(request, told % {"count": waiting})
    coverage = coverage_of(blueprint)
    short = [each for each in (*coverage.topics, coverage.labs) if each.short]
    if short:
        gap = _("%(name)s has %(published)d of %(needed)d")
        told = _("It is live, but it has too few questions for a mock exam: %(topics)s.")
        messages.warning(request, told % {"topics": "; ".join(gap % vars(each) for each in short)})


def _told_of_upcoming(blueprint: Blueprint) -> str:
    if lookups.working_blueprint(blueprint.exam) == blueprint:
        return _(
            "No other live version is in effect, so learners get this one now. "
            "To hide it from them, set its state to Draft."
        )
    told = _("Until %(day)s, learners get this version only if they choose it.")
    return told % {"day": date(blueprint.effective)}
