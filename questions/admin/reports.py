"""Learners' problem reports."""

from collections.abc import Iterator
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext, pgettext, pgettext_lazy

from courseiva.web.forms import posted
from questions import problem_reports
from questions.admin import plugins
from questions.admin.base import ExamFilter, ScopedAdmin, page
from questions.admin.fields import Text
from questions.models import Question, Report
from questions.versions import differences
from questions.versions.breakdowns import breakdown
from questions.versions.display import steady_order


def report_links(request: HttpRequest, question: Question) -> Iterator[plugins.Link]:
    reports = Report.objects.filter(version__question=question, closed=None)
    if oldest := reports.last():
        url = reverse("admin:questions_report_change", args=[oldest.pk])
        count = reports.count()
        label = ngettext("%(count)d open problem report", "%(count)d open problem reports", count)
        yield plugins.Link(label % {"count": count}, url)


class ReplyForm(forms.Form):
    reply = Text(
        rows=3,
        max_length=4000,
        label=pgettext_lazy("noun", "Reply"),
        help_text=gettext_lazy("The learner gets this as a notice."),
    )
    others_too = forms.BooleanField(
        label=gettext_lazy(
            "Also close the other problem reports on this question, with the same reply"
        ),
        required=False,
    )


class OpenFilter(admin.SimpleListFilter):
    title, parameter_name = gettext_lazy("status"), "state"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [
            ("open", pgettext("problem report", "Open")),
            ("closed", pgettext("problem report", "Closed")),
        ]

    def queryset(self, request: HttpRequest, queryset: QuerySet) -> QuerySet:
        return queryset.filter(closed__isnull=self.value() == "open") if self.value() else queryset


@admin.register(Report)
class ReportAdmin(ScopedAdmin):
    exam_path = "version__question__exam"
    list_display = ["wording", "version", "created", "state"]
    list_filter = [OpenFilter, ("version__question__exam", ExamFilter), "reason"]
    list_select_related = ["version__question"]
    search_fields = ["comment", "version__question__ref"]
    actions = None

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    @admin.display(description=gettext_lazy("Problem"))
    def wording(self, report: Report) -> str:
        said = filter(None, [report.get_reason_display(), report.comment])
        return Truncator(": ".join(said)).chars(160)

    @admin.display(description=gettext_lazy("Status"), ordering="closed")
    def state(self, report: Report) -> str:
        return (
            pgettext("problem report", "Closed")
            if report.closed
            else pgettext("problem report", "Open")
        )

    def change_view(self, request: Any, object_id: str, *args: Any, **kwargs: Any) -> HttpResponse:
        report = self.found(request, object_id)
        version, live = report.version, report.version.question.live
        on_question = Report.objects.filter(version__question=version.question_id, closed=None)
        form = ReplyForm(posted(request))
        if form.is_valid():
            given = form.cleaned_data
            closing = on_question if given["others_too"] else on_question.filter(pk=report.pk)
            if count := problem_reports.close(closing, reply=given["reply"], by=request.user):
                told = ngettext(
                    "%(count)d problem report closed. The learner gets a notice.",
                    "%(count)d problem reports closed. The learners get a notice.",
                    count,
                )
                messages.success(request, told % {"count": count})
                listed = reverse("admin:questions_report_changelist", query={"state": "open"})
                return redirect(listed)
            messages.warning(request, _("Someone has already closed it. Your reply was not sent."))
        others = on_question.exclude(pk=report.pk)
        if not others:
            del form.fields["others_too"]
        return page(
            request,
            "report",
            report.get_reason_display(),
            report=report,
            question=version.question,
            breakdown=breakdown(version, steady_order(version), report.response),
            differences=live and differences.between(version.source, live.source),
            others=others[:20],
            form=form,
            **plugins.REPORT_PAGE.context(request, report),
        )
