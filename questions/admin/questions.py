"""The list of questions, and the addresses of the pages around it."""

from typing import Any

from django.contrib import admin
from django.db.models import Prefetch, QuerySet
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.template.defaultfilters import date
from django.template.loader import render_to_string
from django.urls import URLPattern, reverse
from django.utils.html import format_html
from django.utils.text import Truncator
from django.utils.timezone import localtime
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from questions.admin import editor, filters, formatting, imports, review
from questions.admin.actions import ACTIONS
from questions.admin.base import ExamFilter, ScopedAdmin
from questions.admin.objective_choices import ObjectiveFilter
from questions.models import Placement, Question


@admin.register(Question)
class QuestionAdmin(ScopedAdmin):
    list_display = ["wording", "topic", "type", "pool_name", "state", "changed"]
    list_display_links = ["wording"]
    list_filter = [
        ("exam", ExamFilter),
        "status",
        filters.TopicFilter,
        ObjectiveFilter,
        "pool",
        "type",
        "difficulty",
        filters.SetFilter,
        filters.NeedsFilter,
    ]
    list_select_related = ["exam"]
    list_per_page = 50
    show_full_result_count = False
    search_fields = filters.SEARCHED
    search_help_text = gettext_lazy("Search by text or ID")
    actions = ACTIONS
    change_list_template = "admin/authoring/questions.html"

    def get_urls(self) -> list[URLPattern]:
        return [
            self.route("import/", imports.upload, "import"),
            self.route("import/<uuid:batch>/", imports.preview, "import_preview"),
            self.route("format/", formatting.preview, "format"),
            self.route("attach/", formatting.attach, "attach"),
            self.route("<object_id>/review/", review.review, "review"),
            self.route("<object_id>/try/", editor.try_lab, "try"),
            *super().get_urls(),
        ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Question]:
        placed = Placement.objects.select_related("topic").order_by("-blueprint_id")
        return super().get_queryset(request).prefetch_related(Prefetch("placements", placed))

    def get_search_results(self, request: Any, queryset: Any, search_term: str) -> tuple[Any, bool]:
        return filters.search(queryset, search_term), False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False  # only through our own action, which retires a question that is in use

    def add_view(self, request: Any, form_url: str = "", extra_context: Any = None) -> HttpResponse:
        listed = QueryDict(request.GET.get("_changelist_filters", "")).get("exam__id__exact")
        if listed:
            return redirect(reverse("admin:questions_question_add", query={"exam": listed}))
        return editor.add(request)

    def change_view(self, request: Any, object_id: str, *args: Any, **kwargs: Any) -> HttpResponse:
        if request.method == "POST" and not self.get_object(request, object_id):
            return editor.deleted(request)
        return editor.change(request, self.found(request, object_id))

    def history_view(self, request: Any, object_id: str, extra_context: Any = None) -> HttpResponse:
        return review.history(request, self.found(request, object_id))

    @admin.display(description=gettext_lazy("Question"), ordering="ref")
    def wording(self, question: Question) -> str:
        return format_html(
            '<bdi lang="{}">{}</bdi><span class="filed">{} · {}</span>',
            question.exam.language,
            Truncator(question.stem).chars(125) or _("(no question text)"),
            question.exam.code,
            question.ref,
        )

    @admin.display(description=gettext_lazy("Topic"))
    def topic(self, question: Question) -> str | None:
        placed = next(iter(question.placements.all()), None)
        return (
            format_html('<bdi lang="{}">{}</bdi>', question.exam.language, placed.topic)
            if placed
            else None
        )

    @admin.display(description=gettext_lazy("Pool"), ordering="pool")
    def pool_name(self, question: Question) -> str:
        return str(filters.POOL_NAMES[question.pool])

    @admin.display(description=gettext_lazy("Status"), ordering="status")
    def state(self, question: Question) -> str:
        return render_to_string("admin/parts/status.html", {"question": question})

    @admin.display(description=gettext_lazy("Last changed"), ordering="updated")
    def changed(self, question: Question) -> str:
        return format_html('<span class="nowrap">{}</span>', date(localtime(question.updated)))
