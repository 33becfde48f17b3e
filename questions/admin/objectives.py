"""Objectives, each with its study note."""

from typing import Any

from django.contrib import admin
from django.db.models import Count, Q, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from questions.admin import plugins
from questions.admin.base import ScopedAdmin
from questions.admin.objective_form import ObjectiveForm
from questions.blueprints.lookups import live_blueprints, working_blueprint
from questions.blueprints.stock import OPEN_POOLS
from questions.models import Blueprint, Exam, Objective, Topic
from questions.objectives import coverage, edits
from questions.objectives.outlines import outline_of
from questions.visibility import editable_exams


def questions_url(objective: Objective) -> str:
    query = {"objective": objective.pk}
    return reverse("admin:questions_question_changelist", query=query)


class BlueprintFilter(admin.SimpleListFilter):
    title, parameter_name = _("blueprint"), "blueprint"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        own = Blueprint.objects.filter(exam__in=editable_exams(request.user))
        return [(str(each.pk), str(each)) for each in own.select_related("exam")]

    def queryset(self, request: HttpRequest, queryset: QuerySet) -> QuerySet:
        chosen = self.value() or ""
        return queryset.filter(topic__blueprint=chosen) if chosen.isdecimal() else queryset


@admin.register(Objective)
class ObjectiveAdmin(ScopedAdmin):
    exam_path = "topic__blueprint__exam"
    form = ObjectiveForm
    fields = ["topic", ("code", "position"), "name", "note", "sources", "seen"]
    change_form_template = "admin/authoring/objective.html"
    list_display = ["__str__", "place", "size", "has_note"]
    list_filter = [BlueprintFilter]
    list_select_related = ["topic__blueprint__exam"]
    ordering = ["-topic__blueprint_id", *Objective._meta.ordering]  # type: ignore[misc]
    search_fields = ["code", "name", "note"]
    deletion_note = _(
        "Its study note, if it has one, is deleted. Its questions stay in their topic."
    )
    actions = None

    def get_queryset(self, request: HttpRequest) -> QuerySet[Objective]:
        rows: QuerySet[Objective] = super().get_queryset(request)
        published = Q(placements__question__live__isnull=False)
        is_open = Q(placements__question__pool__in=OPEN_POOLS)
        return rows.annotate(size=Count("placements", filter=published & is_open))

    def get_form(self, request: HttpRequest, obj: Any = None, *args: Any, **kwargs: Any) -> Any:
        form: Any = super().get_form(request, obj, *args, **kwargs)
        topics = Topic.objects.filter(blueprint__exam__in=editable_exams(request.user))
        if obj:  # its questions go with it, and they belong to this blueprint
            topics = topics.filter(blueprint=obj.topic.blueprint_id)
        form.topics = topics  # admin makes a new class for each request
        return form

    def render_change_form(self, request: Any, context: Any, *args: Any, **kwargs: Any) -> Any:
        if objective := context["original"]:
            context["links"] = [plugins.Link(gettext("Questions"), questions_url(objective))]
            outline = outline_of(objective.topic.blueprint)
            if outline.is_live and (heading := outline.by_id.get(objective.pk)) in outline.notes:
                context["links"].append(plugins.Link(gettext("View on the site"), heading.url))
        return super().render_change_form(request, context, *args, **kwargs)

    @admin.display(description=_("Topic"))
    def place(self, objective: Objective) -> str:
        topic = objective.topic
        return format_html('{}<span class="filed">{}</span>', topic, topic.blueprint)

    @admin.display(description=_("Published questions"), ordering="size")
    def size(self, objective: Any) -> str:
        return format_html('<a href="{}">{}</a>', questions_url(objective), objective.size)

    @admin.display(description=_("Study note"))
    def has_note(self, objective: Objective) -> str:
        return gettext("Yes") if objective.note else gettext("No")

    def save_model(self, request: HttpRequest, obj: Objective, form: Any, change: bool) -> None:
        edits.save(obj)

    def delete_model(self, request: HttpRequest, obj: Objective) -> None:
        edits.delete(obj)


def blueprint_links(request: HttpRequest, blueprint: Blueprint) -> list[plugins.Link]:
    url = reverse("admin:questions_objective_changelist", query={"blueprint": blueprint.pk})
    return [plugins.Link(gettext("Objectives and notes"), url)]


def exam_links(request: HttpRequest, exam: Exam) -> list[plugins.Link]:
    return blueprint_links(request, blueprint) if (blueprint := working_blueprint(exam)) else []


def short_objectives(request: HttpRequest, exams: QuerySet[Exam]) -> plugins.Section | None:
    short = [
        (blueprint, supply)
        for blueprint in live_blueprints().filter(exam__in=exams)
        for supply in coverage.supplies_of(blueprint)
        if supply.short
    ]
    if not short:
        return None
    entries = [
        plugins.Link(
            str(supply.objective),
            reverse("admin:questions_blueprint_report", args=[blueprint.pk]) + "#objectives",
            ngettext(
                "%(blueprint)s: needs %(number)d more question.",
                "%(blueprint)s: needs %(number)d more questions.",
                supply.short,
            )
            % {"blueprint": blueprint, "number": supply.short},
        )
        for blueprint, supply in sorted(short, key=lambda pair: -pair[1].short)[: plugins.SHOWN]
    ]
    url = reverse("admin:questions_objective_changelist", query={"o": "3"})
    title = gettext("Objectives with too few questions")
    return plugins.Section(title, len(short), entries, "", url, 65)
