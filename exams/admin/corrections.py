"""The admin's list of key corrections, and the links that start a new one."""

from collections.abc import Iterator
from typing import Any

from django.contrib import admin
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, reverse
from django.utils.translation import gettext as _

from exams.admin.correct_key import correct
from exams.models import Correction
from exams.regrading import regrades
from questions.admin import plugins
from questions.admin.base import ReadOnlyAdmin, page
from questions.models import Question, Report, Version


@admin.register(Correction)
class CorrectionAdmin(ReadOnlyAdmin):
    exam_path = "version__question__exam"
    list_display = ["version", "kind", "reason", "created", "created_by"]
    list_select_related = ["version__question", "created_by"]

    def get_urls(self) -> list[URLPattern]:
        return [self.route("new/<int:version_id>/", correct, "new"), *super().get_urls()]

    def change_view(self, request: Any, object_id: str, *args: Any, **kwargs: Any) -> HttpResponse:
        correction = self.found(request, object_id)
        changes = correction.score_changes.select_related("attempt__learner")
        return page(
            request,
            "correction",
            correction.get_kind_display(),
            correction=correction,
            question=correction.version.question,
            left=regrades.left_to_regrade(correction).count(),
            changes=Paginator(changes, 200).get_page(request.GET.get("page")),
        )


def link_to_correct(version: Version) -> plugins.Link:
    url = reverse("admin:exams_correction_new", args=[version.pk])
    return plugins.Link(_("Correct the answer key"), url)


def question_links(request: HttpRequest, question: Question) -> Iterator[plugins.Link]:
    """Yield a link to correct the newest version that was in an attempt, or else the newest."""
    versions = question.versions.only("pk", "question").order_by("number")
    if version := versions.filter(items__isnull=False).last() or versions.last():
        yield link_to_correct(version)


def question_panel(request: HttpRequest, question: Question) -> plugins.Panel | None:
    made = Correction.objects.filter(version__question=question).select_related("version")
    if not made:
        return None
    return plugins.Panel(
        _("Key corrections"), "admin/parts/corrections.html", {"corrections": made}
    )


def report_links(request: HttpRequest, report: Report) -> list[plugins.Link]:
    return [link_to_correct(report.version)]
