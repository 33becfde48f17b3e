"""Exams, and who may write for them."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import Count, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, reverse
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from questions.admin import bundled, plugins
from questions.admin.actions import counted
from questions.admin.base import ScopedAdmin
from questions.admin.blueprints import report_url
from questions.admin.exam_details import details
from questions.admin.export import export
from questions.admin.fields import FreshForm
from questions.authoring import bulk_actions
from questions.blueprints import edits
from questions.blueprints.lookups import working_blueprint
from questions.importing.blueprints import free_slug
from questions.models import Exam


def questions_url(exam: Exam) -> str:
    return reverse("admin:questions_question_changelist", query={"exam__id__exact": exam.pk})


def exam_links(request: HttpRequest, exam: Exam) -> Iterator[plugins.Link]:
    yield plugins.Link(_("Questions"), questions_url(exam))
    if blueprint := working_blueprint(exam):
        yield plugins.Link(
            _("Blueprint"), reverse("admin:questions_blueprint_change", args=[blueprint.pk])
        )
        yield plugins.Link(_("Bank report"), report_url(blueprint))
    yield plugins.Link(_("Export"), reverse("admin:questions_exam_export", args=[exam.pk]))


class ExamForm(FreshForm):
    def clean_language(self) -> str:
        return str(self.cleaned_data["language"] or self.instance.language)

    def clean_code(self) -> str:
        code: str = self.cleaned_data["code"]
        if "/" in code:
            raise forms.ValidationError(
                _("A code cannot contain a slash, because it is used in web addresses.")
            )
        return code


@admin.register(Exam)
class ExamAdmin(ScopedAdmin):
    exam_path = "pk"
    slot = plugins.EXAM_PAGE
    form = ExamForm
    list_display = ["code", "title", "vendor", "bank", "download"]
    ordering = ["vendor", "code"]
    search_fields = ["code", "title", "vendor"]
    actions = None
    view_on_site = False
    unlisted_obstacles = ("questions.Version",)  # only those of its case studies are found

    def get_urls(self) -> list[URLPattern]:
        return [
            self.route("bundled/", bundled.banks, "bundled"),
            self.route("<object_id>/details/", details, "details"),
            self.route("<object_id>/export/", export, "export"),
            *super().get_urls(),
        ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Exam]:
        rows: QuerySet[Exam] = super().get_queryset(request)
        return rows.annotate(size=Count("questions"))

    def get_fieldsets(self, request: HttpRequest, obj: Exam | None = None) -> list[Any]:
        fields = ["code", "title", "vendor", "description", "language"]
        fields += ["slug"] if obj else []
        fields += ["guide_is_public"] if obj and obj.has_objectives else []
        about = (None, {"fields": [*fields, "seen"]})
        if not request.user.is_superuser:
            return [about]
        access = ["access", "access_text", "access_url", "any_instructor_may_teach"]
        return [
            about,
            (_("Access"), {"fields": access}),
            (_("Protecting the bank"), {"fields": ["daily_reveal_limit", "authors"]}),
        ]

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        if db_field.name == "authors":
            return db_field.formfield(widget=forms.CheckboxSelectMultiple)
        if db_field.name == "access_url":
            return db_field.formfield(assume_scheme="https")  # without "Currently" and "Change"
        if db_field.name in ("access", "language"):  # a form that leaves it out changes nothing
            return db_field.formfield(required=False)
        return super().formfield_for_dbfield(db_field, request, **kwargs)

    @admin.display(description=gettext_lazy("Questions"), ordering="size")
    def bank(self, exam: Any) -> str:
        link = '<a class="nowrap" href="{}">{}</a>'
        return format_html(link, questions_url(exam), counted(exam.size))

    @admin.display(description=gettext_lazy("File"))
    def download(self, exam: Exam) -> str:
        url = reverse("admin:questions_exam_export", args=[exam.pk])
        return format_html('<a href="{}">{}</a>', url, _("Export"))

    def instead_of_deleting(self, rows: Sequence[Exam], obstacles: Mapping[str, int]) -> str:
        questions = rows[0].questions.all()
        only_questions = all(label.startswith("questions.") for label in obstacles)
        if only_questions and bulk_actions.unused(questions).count() == questions.count():
            advice = _(
                'First delete its questions: select them in <a href="{url}">the list of '
                "questions</a>, and use the Delete action. Then delete the exam."
            )
            return format_html(advice, url=questions_url(rows[0]))
        return _(
            "This exam has been used, or has had public questions. To remove it from the "
            "catalog, set the state of each of its blueprints to Retired."
        )

    def save_model(self, request: HttpRequest, obj: Exam, form: Any, change: bool) -> None:
        obj.slug = obj.slug or free_slug(obj.code)
        edits.save_exam(obj)

    def save_related(self, request: Any, form: Any, formsets: Any, change: bool) -> None:
        super().save_related(request, form, formsets, change)
        if not change and request.user.is_author:
            form.instance.authors.add(request.user)

    def response_add(self, request: HttpRequest, obj: Exam, *args: Any) -> HttpResponse:
        told = _("%(exam)s is added. Now add its blueprint: the topics, length and passing score.")
        messages.success(request, told % {"exam": obj})
        return redirect(reverse("admin:questions_blueprint_add", query={"exam": obj.pk}))
