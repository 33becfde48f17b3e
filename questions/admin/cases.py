"""Case studies: an exhibit that several questions share."""

from collections.abc import Mapping, Sequence
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import Count, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext, gettext_lazy, ngettext

from questions.admin.actions import say_refusals
from questions.admin.attachments import AttachingForm
from questions.admin.base import ExamFilter, ScopedAdmin
from questions.admin.fields import FreshForm, Text
from questions.authoring import cases, edits
from questions.models import Case, Question


class CaseForm(AttachingForm, FreshForm):
    text = Text(rows=10, toolbar="always", required=True, label=gettext_lazy("Text"))

    class Meta:
        widgets = {"title": forms.TextInput}
        help_texts = {
            "ref": gettext_lazy(
                "A short name. Importing a file updates the case study with this ID."
            )
        }


@admin.register(Case)
class CaseAdmin(ScopedAdmin):
    form = CaseForm
    fields = [("exam", "ref"), "title", "text_format", "text", "seen"]
    change_form_template = "admin/authoring/case.html"
    list_display = ["__str__", "ref", "exam", "size"]
    list_filter = [("exam", ExamFilter)]
    list_select_related = ["exam"]
    search_fields = ["ref", "title", "text"]
    actions = None

    def get_queryset(self, request: HttpRequest) -> QuerySet[Case]:
        rows: QuerySet[Case] = super().get_queryset(request)
        return rows.annotate(size=Count("questions"))

    @admin.display(description=gettext_lazy("Questions"), ordering="size")
    def size(self, case: Any) -> int:
        return int(case.size)

    def render_change_form(self, request: Any, context: Any, *args: Any, **kwargs: Any) -> Any:
        if case := context["original"]:
            ready = cases.ready_with(case)
            context["ready"] = [(each, cases.own_wording(each.draft)) for each in ready]
            context["others"] = case.questions.exclude(pk__in=[e.draft.row.pk for e in ready])
        return super().render_change_form(request, context, *args, **kwargs)

    def instead_of_deleting(self, rows: Sequence[Case], obstacles: Mapping[str, int]) -> str:
        if "questions.Version" in obstacles:
            return gettext(
                "Published versions of questions keep their case study. To stop showing it, "
                "retire its questions, or publish them again with “No case study” selected."
            )
        return gettext("First open each of its questions, select “No case study”, and save.")

    def save_model(self, request: Any, obj: Case, form: Any, change: bool) -> None:
        reworded = {"ref", "title", "text_format", "text"} & set(form.changed_data)
        is_changed = reworded or obj.images != form.images
        obj.images = form.images
        super().save_model(request, obj, form, change)
        if is_changed:
            edits.case_changed(obj)
        if "_publish" in request.POST:
            outcome = cases.publish(obj, _shown_in(request), by=request.user)
            told = ngettext(
                "%(count)d question published with the new text.",
                "%(count)d questions published with the new text.",
                outcome.published,
            )
            messages.success(request, told % {"count": outcome.published})
            say_refusals(request, outcome)
        waiting = obj.questions.filter(live__isnull=False).exclude(status=Question.Status.PUBLISHED)
        if refs := ", ".join(waiting.values_list("ref", flat=True)[:20]):
            told = gettext(
                "Learners get the earlier text until you publish these questions: %(ids)s."
            )
            messages.warning(request, told % {"ids": refs})


def _shown_in(request: HttpRequest) -> dict[int, str]:
    """Return the wording of each question that the page offered to publish."""
    pairs = (each.partition(":") for each in request.POST.getlist("shown"))
    return {int(pk): digest for pk, _, digest in pairs if pk.isdecimal() and len(pk) < 19}
