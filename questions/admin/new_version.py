"""The pages for a new version of a blueprint: copy it, map its topics, sort the splits."""

from collections.abc import Iterator
from typing import Any

from django import forms
from django.contrib import messages
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from courseiva.web.forms import posted
from questions.admin import plugins
from questions.admin.base import page
from questions.admin.fields import DateInput
from questions.blueprints import topic_maps
from questions.blueprints.coverage import coverage_of
from questions.models import Blueprint, Exam, Objective

_SORTED_AT_ONCE = 25


def _url(name: str, blueprint: Blueprint) -> str:
    return reverse(f"admin:questions_blueprint_{name}", args=[blueprint.pk])


class CopyForm(forms.Form):
    version = forms.CharField(label=gettext_lazy("Name of the new version"), max_length=40)
    effective = forms.DateField(
        label=gettext_lazy("In effect from"), required=False, widget=DateInput
    )

    def __init__(self, data: Any, exam: Exam) -> None:
        super().__init__(data)
        self.exam = exam

    def clean_version(self) -> str:
        version: str = self.cleaned_data["version"]
        if self.exam.blueprints.filter(version=version).exists():
            message = _("%(exam)s already has a blueprint version with this name.")
            raise forms.ValidationError(message % {"exam": self.exam})
        return version


def copy(request: HttpRequest, blueprint: Blueprint) -> HttpResponse:
    form = CopyForm(posted(request), blueprint.exam)
    if not form.is_valid():
        return page(
            request,
            "blueprint_copy",
            _("A new version of %(blueprint)s") % {"blueprint": blueprint},
            blueprint=blueprint,
            form=form,
        )
    new = topic_maps.copy(blueprint, **form.cleaned_data)
    messages.success(
        request, _("This is the new draft. Edit its topics and weights, save, then map the topics.")
    )
    return redirect(_url("change", new))


def map_topics(request: HttpRequest, blueprint: Blueprint) -> HttpResponse:
    if not blueprint.copied_from:
        raise Http404
    fates, form = topic_maps.fates(blueprint), forms.Form(posted(request))
    for fate in fates:
        form.fields[f"topic-{fate.topic.pk}"] = forms.ModelMultipleChoiceField(
            blueprint.topics.all(),
            initial=fate.heirs,
            required=False,
            widget=forms.CheckboxSelectMultiple,
        )
    if form.is_valid():
        heirs = {fate.topic: form.cleaned_data[f"topic-{fate.topic.pk}"] for fate in fates}
        topic_maps.apply(blueprint, heirs)
        messages.success(request, _("The questions have been moved."))
        return redirect(_url("map", blueprint))
    return page(
        request,
        "blueprint_map",
        _("Map the topics to %(blueprint)s") % {"blueprint": blueprint},
        blueprint=blueprint,
        rows=list(zip(fates, form, strict=True)),
        coverage=coverage_of(blueprint) if blueprint.placements.exists() else None,
        unsorted=topic_maps.unsorted(blueprint).count(),
    )


def sort_splits(request: HttpRequest, blueprint: Blueprint) -> HttpResponse:
    waiting, form = topic_maps.unsorted(blueprint), forms.Form(posted(request))
    # An objective is sorted whole, which takes its questions along.
    whole = Objective.objects.filter(pk__in=waiting.values("objective")).select_related("topic")
    objectives = {f"objective-{each.pk}": each for each in whole[:_SORTED_AT_ONCE]}
    for name, objective in objectives.items():
        form.fields[name] = forms.ModelChoiceField(
            objective.topic.heirs.filter(blueprint=blueprint),
            label=_("Objective %(name)s, with its questions") % {"name": objective},
            required=False,
            widget=forms.RadioSelect,
        )
    single = waiting.filter(objective=None).select_related("question", "topic")
    for placement in single[:_SORTED_AT_ONCE]:
        form.fields[str(placement.question_id)] = forms.ModelChoiceField(
            placement.topic.heirs.filter(blueprint=blueprint),
            label=placement.question.stem[:400] or placement.question.ref,
            required=False,
            widget=forms.RadioSelect,
        )
    if form.is_valid():
        chosen = {name: to for name, to in form.cleaned_data.items() if to}
        for name in chosen.keys() & objectives.keys():
            topic_maps.place_objective(blueprint, objectives[name], chosen.pop(name))
        topic_maps.place(blueprint, {int(pk): to for pk, to in chosen.items()})
        return redirect(_url("splits" if waiting.exists() else "map", blueprint))
    context = {"blueprint": blueprint, "form": form, "unsorted": waiting.count()}
    return page(request, "blueprint_splits", _("Questions of split topics"), **context)


def blueprint_links(request: HttpRequest, blueprint: Blueprint) -> Iterator[plugins.Link]:
    if blueprint.copied_from_id:
        yield plugins.Link(_("Map the topics"), _url("map", blueprint))
    yield plugins.Link(_("Copy as a new version"), _url("copy", blueprint))


def split_topics(request: HttpRequest, exams: QuerySet[Exam]) -> plugins.Section | None:
    copies = Blueprint.objects.filter(exam__in=exams, copied_from__isnull=False)
    counts = {each: n for each in copies if (n := topic_maps.unsorted(each).count())}
    entries = [
        plugins.Link(
            str(each),
            _url("splits", each),
            ngettext(
                "%(count)s question of a split topic still needs a new topic.",
                "%(count)s questions of split topics still need a new topic.",
                n,
            )
            % {"count": n},
        )
        for each, n in counts.items()
    ]
    return (
        plugins.Section(_("Questions of split topics"), sum(counts.values()), entries, "")
        if counts
        else None
    )
