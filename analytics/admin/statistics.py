"""Item analysis in admin: its pages and panels, and suspect keys in the work queue."""

from typing import Any

from django.contrib import admin, messages
from django.db.models import F, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from analytics.bank_analysis import suspect_keys
from analytics.item_analysis import MIN_SAMPLE
from analytics.models import BankStatistics, VersionStatistics
from courseiva import audit
from courseiva.phrases import phrase
from courseiva.templatetags.figures import percent
from courseiva.translation import number
from exams.admin.corrections import link_to_correct
from exams.regrading.proposals import accepted_keys
from questions.admin import plugins
from questions.admin.base import ExamFilter, ReadOnlyAdmin, page
from questions.models import Exam, Question, Report
from questions.versions.breakdowns import breakdown
from questions.versions.display import gist_of, steady_order


@admin.register(VersionStatistics)
class StatisticsAdmin(ReadOnlyAdmin):
    exam_path = "version__question__exam"
    list_display = ["version", "sample", "right", "discrimination", "suspect"]
    list_filter = [("version__question__exam", ExamFilter), "is_suspect"]
    list_select_related = ["version__question"]
    ordering = [F("point_biserial").asc(nulls_last=True)]  # type: ignore[list-item]

    @admin.display(description=gettext_lazy("Answered correctly"), ordering="share_right")
    def right(self, row: VersionStatistics) -> str:
        return percent(100 * row.share_right)

    @admin.display(description=gettext_lazy("Discrimination"), ordering="point_biserial")
    def discrimination(self, row: VersionStatistics) -> str:
        if row.point_biserial is None:
            return "–"
        shown = number(row.point_biserial, 2)
        if row.sample >= MIN_SAMPLE:
            return shown
        return format_html('{} <span class="badge">{}</span>', shown, _("Too few answers"))

    @admin.display(description=gettext_lazy("Suspect answer key"), ordering="is_suspect")
    def suspect(self, row: VersionStatistics) -> str:
        return _("Yes") if row.is_suspect else "–"  # admin's red cross for "no" looks like a fault

    def change_view(self, request: Any, object_id: str, *args: Any, **kwargs: Any) -> HttpResponse:
        row = self.found(request, object_id)
        version = row.version
        if request.method == "POST":
            VersionStatistics.objects.filter(pk=row.pk).update(key_confirmed=True)
            summary = phrase("Confirmed the answer key of %(version)s", version=version.name)
            audit.record(
                request.user, "key.confirmed", summary, scope=f"question:{version.question_id}"
            )
            messages.success(request, _("The answer key is confirmed."))
            return redirect("admin:index")
        context = {"question": version.question, "links": [link_to_correct(version)]}
        title = _("Item analysis of %(version)s") % {"version": version}
        return page(request, "statistics", title, figures=_figures(row), **context)


def _url(row: VersionStatistics) -> str:
    return reverse("admin:analytics_versionstatistics_change", args=[row.pk])


def _share_in_words(row: VersionStatistics) -> str:
    words = ngettext(
        "%(percent)s correct in %(count)d first answer",
        "%(percent)s correct in %(count)d first answers",
        row.sample,
    )
    return words % {"percent": percent(100 * row.share_right), "count": row.sample}


def _figures(row: VersionStatistics) -> dict[str, Any]:
    version = row.version
    explained = breakdown(version, steady_order(version), [], accepted_keys(version))
    options = [
        {
            "text": each.line.text,
            "is_key": each.line.right,
            "is_rival": each.line.id in row.suspect_key,
            "shares": [
                100 * row.options.get(each.line.id, {}).get(who, 0)
                for who in ("everyone", "weaker", "stronger")
            ],
        }
        for each in explained.rows
        if not each.line.belongs_html
    ]
    return {
        "row": row,
        "exam": version.question.exam,
        "right": 100 * row.share_right,
        "options": options,
        "is_thin": row.sample < MIN_SAMPLE,
    }


def question_panel(request: HttpRequest, question: Question) -> plugins.Panel | None:
    rows = VersionStatistics.objects.filter(version__question=question).order_by("-version__number")
    listed = [(row, _share_in_words(row), _url(row)) for row in rows.select_related("version")]
    template = "admin/parts/statistics_by_version.html"
    return plugins.Panel(_("First answers"), template, {"rows": listed}) if listed else None


def report_panel(request: HttpRequest, report: Report) -> plugins.Panel | None:
    row = VersionStatistics.objects.filter(version=report.version_id).first()
    title = _("First answers to this question version")
    template = "admin/parts/statistics_panel.html"
    return plugins.Panel(title, template, _figures(row)) if row else None


def exam_panel(request: HttpRequest, exam: Exam) -> plugins.Panel:
    context = {"bank": BankStatistics.objects.filter(exam=exam).first(), "exam": exam}
    return plugins.Panel(_("Item analysis"), "admin/parts/statistics_of_bank.html", context)


def suspect_keys_section(request: HttpRequest, exams: QuerySet[Exam]) -> plugins.Section:
    rows = suspect_keys(exams).select_related("version__question").order_by("point_biserial")
    entries = [
        plugins.Link(
            gist_of(row.version.prompt["stem_html"]),
            _url(row),
            f"{row.version} · {_share_in_words(row)}",
        )
        for row in rows[: plugins.SHOWN]
    ]
    url = reverse("admin:analytics_versionstatistics_changelist", query={"is_suspect__exact": 1})
    empty = _("No answer key looks incorrect in the answers so far.")
    return plugins.Section(_("Suspect answer keys"), rows.count(), entries, empty, url, 20)
