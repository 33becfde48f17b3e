"""What the authors' model admins share. Above all, an author reaches only their own exams."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.conf import settings
from django.contrib import admin
from django.db import models
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import URLPattern, path, reverse
from django.utils.translation import gettext

from courseiva.accounts.models import User
from courseiva.errors import InputError
from courseiva.web import unsent_forms
from courseiva.web.deletion import PlainDeletionAdmin
from courseiva.web.forms import DECIMAL
from questions.admin.fields import DateInput, Text
from questions.admin.plugins import Slot
from questions.models import Exam
from questions.visibility import editable_exams


def is_quick(count: int) -> bool:
    """Return whether work on this many questions is done at once, not as a background job."""
    return bool(count <= settings.MOST_QUESTIONS_AT_ONCE)


def own_exam(person: User, pk: int) -> Exam:
    """Return the exam for a background job, which may start long after it was asked for."""
    if exam := editable_exams(person).filter(pk=pk).first():
        return exam
    raise InputError(gettext("The exam has been deleted, or you are no longer its author."))


def page(request: HttpRequest, template: str, title: str, **context: Any) -> TemplateResponse:
    context = {**admin.site.each_context(request), "title": title, **context}
    return TemplateResponse(request, f"admin/authoring/{template}.html", context)


class ScopedAdmin(PlainDeletionAdmin):
    exam_path = "exam"  # from the model to its exam
    slot: Slot | None = None
    formfield_overrides = {
        models.DateField: {"widget": DateInput},
        models.DecimalField: DECIMAL,
        models.TextField: {
            "form_class": Text,
            "widget": forms.Textarea({"rows": 2, "dir": "auto"}),
        },
    }
    show_facets = admin.ShowFacets.NEVER

    def get_queryset(self, request: HttpRequest) -> QuerySet:
        mine = {f"{self.exam_path}__in": editable_exams(request.user)}
        return super().get_queryset(request).filter(**mine)

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        if db_field.related_model is Exam:  # without the pop-ups that add and change exams
            return db_field.formfield(queryset=editable_exams(request.user))
        return super().formfield_for_dbfield(db_field, request, **kwargs)

    def change_view(self, request: Any, object_id: str, *args: Any, **kwargs: Any) -> HttpResponse:
        is_gone = "seen" in request.POST and not self.get_object(request, object_id)
        if is_gone and self.has_add_permission(request):
            reason = gettext(
                "Someone deleted this after you opened it. Send it again to add it as new."
            )
            to = reverse(f"admin:{self.opts.app_label}_{self.opts.model_name}_add")
            return unsent_forms.give_back(request, reason, to=to, status=409)
        return super().change_view(request, object_id, *args, **kwargs)

    def render_change_form(self, request: Any, context: Any, *args: Any, **kwargs: Any) -> Any:
        if self.slot and context["original"]:
            context.update(self.slot.context(request, context["original"]))
        return super().render_change_form(request, context, *args, **kwargs)

    def found(self, request: HttpRequest, object_id: str) -> Any:
        if row := self.get_object(request, object_id):
            return row
        raise Http404

    def route(self, address: str, view: Callable[..., HttpResponse], name: str) -> URLPattern:
        """A page for staff. The view is given the object that `<object_id>` names."""

        def finding(request: HttpRequest, object_id: str = "", **kwargs: Any) -> HttpResponse:
            found = [self.found(request, object_id)] if object_id else []
            return view(request, *found, **kwargs)

        name = f"{self.opts.app_label}_{self.opts.model_name}_{name}"
        return path(address, self.admin_site.admin_view(finding), name=name)


class ReadOnlyAdmin(ScopedAdmin):
    """For a higher app's records, which authors may read."""

    actions = None

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.is_staff

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    has_change_permission = has_delete_permission = has_add_permission


class SiteWideAdmin(PlainDeletionAdmin):
    """For what belongs to no exam, which only administrators may see and change."""

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.is_superuser

    has_add_permission = has_change_permission = has_delete_permission = has_view_permission


class ExamFilter(admin.RelatedFieldListFilter):
    def field_choices(self, field: Any, request: HttpRequest, model_admin: Any) -> list[Any]:
        return list(editable_exams(request.user).values_list("pk", "code"))

    def has_output(self) -> bool:
        """Django ignores the parameter of a filter that it does not show."""
        return super().has_output() or bool(self.lookup_val)
