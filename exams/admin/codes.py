"""Access codes in admin: making a batch, exporting it, and withdrawing codes."""

from datetime import date
from typing import Any

from django import forms
from django.contrib import admin
from django.db import models
from django.db.models import Count, QuerySet, Sum
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern, path
from django.utils.translation import gettext, ngettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from courseiva.accounts.signed_in import SignedInRequest
from courseiva.web.downloads import csv_in_english, table_file
from exams.access import codes, grants
from exams.access.rules import LATEST_DAY
from exams.admin.grants import AccessAdmin, end_of_access
from exams.models import AccessCode, CodeBatch, Grant
from questions.admin import plugins
from questions.admin.fields import DateInput

_SHOWN = 10  # codes on their batch's page


class BatchForm(forms.ModelForm):
    count = forms.IntegerField(
        label=_("Number of codes"), min_value=1, max_value=5000, initial=1, required=False
    )

    def clean_count(self) -> int:
        return int(self.cleaned_data["count"] or 1)

    def clean_last_day(self) -> date | None:
        day: date | None = self.cleaned_data["last_day"]
        end_of_access(day)
        return day and min(day, LATEST_DAY)


@admin.register(CodeBatch)
class CodeBatchAdmin(AccessAdmin):
    form = BatchForm
    formfield_overrides = {models.DateField: {"widget": DateInput}}
    list_display = ["name", "exam", "seats_used", "last_day", "days", "created"]
    list_filter = ["exam"]
    list_select_related = ["exam"]
    search_fields = ["name"]
    actions = None

    def get_queryset(self, request: HttpRequest) -> QuerySet[CodeBatch]:
        rows: QuerySet[CodeBatch] = super().get_queryset(request)
        return rows.annotate(size=Count("codes"), used=Sum("codes__used"))

    def get_fields(self, request: HttpRequest, obj: CodeBatch | None = None) -> list[Any]:
        if obj:
            return ["name", "exam", "seats", *(n for n in ("last_day", "days") if getattr(obj, n))]
        return ["name", "exam", "count", "seats", "last_day", "days"]

    def get_readonly_fields(self, request: HttpRequest, obj: CodeBatch | None = None) -> list[str]:
        """Return the terms, which stay as they were sold once the codes exist."""
        return ["exam", "last_day", "days"] if obj else []

    @admin.display(description=_("Times used"))
    def seats_used(self, batch: Any) -> str:
        seats = {"part": batch.used or 0, "whole": batch.size * batch.seats}
        return gettext("%(part)s of %(whole)s") % seats

    def save_model(self, request: Any, obj: CodeBatch, form: Any, change: bool) -> None:
        if change:
            obj.save()
        else:
            codes.issue(obj, form.cleaned_data["count"], by=request.user)

    def response_add(self, request: HttpRequest, obj: CodeBatch, *args: Any) -> HttpResponse:
        return redirect("admin:exams_codebatch_change", obj.pk)

    def render_change_form(self, request: Any, context: Any, *args: Any, **kwargs: Any) -> Any:
        if batch := context["original"]:
            shown = {"batch": batch, "codes": batch.codes.all()[:_SHOWN]}
            context["panels"] = [plugins.Panel(gettext("Codes"), "admin/parts/codes.html", shown)]
        return super().render_change_form(request, context, *args, **kwargs)

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(csv_in_english(self.export))
        route = path("<int:pk>/codes.<slug:kind>", view, name="exams_codebatch_export")
        return [route, *super().get_urls()]

    def export(self, request: HttpRequest, pk: int, kind: str) -> HttpResponse:
        batches = CodeBatch.objects.all() if request.user.is_superuser else CodeBatch.objects.none()
        batch = get_object_or_404(batches, pk=pk)
        name = gettext("%(batch)s codes") % {"batch": batch}
        return table_file(codes.sheet(batch), name, kind, title=gettext("Codes"))


@admin.register(AccessCode)
class AccessCodeAdmin(AccessAdmin):
    """The codes of every batch, for finding and withdrawing one. A batch's page links here."""

    list_display = ["spaced", "batch", "used", "state"]
    list_display_links = None
    fields = ["spaced", "batch", "used", "state"]
    list_filter = ["batch"]
    list_select_related = ["batch"]
    search_fields = ["code"]
    actions = ["withdraw", "withdraw_and_end"]

    def get_model_perms(self, request: HttpRequest) -> dict[str, bool]:
        return {}

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    has_change_permission = has_add_permission

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> Any:
        return super().get_search_results(request, queryset, codes.as_stored(search_term))

    @admin.display(description=_("Code"))
    def spaced(self, code: AccessCode) -> str:
        return str(code)

    @admin.display(description=pgettext_lazy("access code", "Withdrawn"), ordering="is_withdrawn")
    def state(self, code: AccessCode) -> str:
        return gettext("Yes") if code.is_withdrawn else gettext("No")

    @admin.action(description=_("Withdraw, and keep the access already given"))
    def withdraw(self, request: SignedInRequest, selected: QuerySet[AccessCode]) -> None:
        count = codes.withdraw(selected, by=request.user)
        told = ngettext("Withdrew %(count)d code.", "Withdrew %(count)d codes.", count)
        self.message_user(request, told % {"count": count})

    @admin.action(description=_("Withdraw, and end the access already given"))
    def withdraw_and_end(self, request: SignedInRequest, selected: QuerySet[AccessCode]) -> None:
        self.withdraw(request, selected)
        count = grants.end(Grant.objects.filter(code__in=selected), by=request.user)
        self.report_ended(request, count)
