"""Grants in admin, and the panel on a restricted exam's page. For administrators only."""

from datetime import date, datetime
from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext, ngettext, pgettext
from django.utils.translation import gettext_lazy as _

from courseiva.accounts.signed_in import SignedInRequest
from courseiva.errors import InputError
from courseiva.phrases import phrase
from courseiva.web.model_admin import ModelAdmin
from exams.access import grants
from exams.access.rules import LATEST_DAY, end_of
from exams.models import Grant
from questions.admin import plugins
from questions.admin.fields import DateInput
from questions.models import Exam


class AccessAdmin(ModelAdmin):
    """A record of access. It is never deleted, and is listed only once an exam is restricted."""

    show_facets = admin.ShowFacets.NEVER

    def get_model_perms(self, request: HttpRequest) -> dict[str, bool]:
        is_used = Exam.objects.filter(access=Exam.Access.RESTRICTED).exists()
        return super().get_model_perms(request) if is_used else {}

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        if db_field.related_model is Exam:  # without the pop-ups that add and change exams
            return db_field.formfield()
        return super().formfield_for_dbfield(db_field, request, **kwargs)

    def log_addition(self, request: HttpRequest, obj: Any, message: Any) -> Any:
        """Log nothing: Django's entry would keep an email. The audit log has one without it."""

    log_change = log_addition

    def report_ended(self, request: HttpRequest, count: int) -> None:
        told = ngettext("Ended %(count)d access grant.", "Ended %(count)d access grants.", count)
        self.message_user(request, told % {"count": count})


def end_of_access(day: date | None) -> datetime | None:
    """Return when access ends if this is its last day. Raise ValidationError if that is over."""
    until = end_of(min(day, LATEST_DAY), timezone.get_current_timezone()) if day else None
    try:
        grants.check_end(until)
    except InputError as error:
        raise forms.ValidationError(str(error)) from error
    return until


class GrantForm(forms.ModelForm):
    person = forms.EmailField(
        label=_("Email"),
        max_length=254,
        help_text=_(
            "If the person has no account yet, access starts when they sign up with this email."
        ),
    )
    last_day = forms.DateField(
        label=_("Last day of access"),
        required=False,
        widget=DateInput,
        help_text=_("Leave it empty for access that does not end."),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.instance.pk:
            self.fields["person"].required = False
        if self.instance.until:
            self.initial["last_day"] = timezone.localdate(self.instance.until)

    def clean_last_day(self) -> date | None:
        day: date | None = self.cleaned_data["last_day"]
        if day != self.initial.get("last_day") or not self.instance.pk:
            self.instance.until = end_of_access(day)
        return day


class StateFilter(admin.SimpleListFilter):
    title = _("status")
    parameter_name = "state"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [("current", pgettext("access", "Current")), ("ended", pgettext("access", "Ended"))]

    def queryset(self, request: HttpRequest, queryset: Any) -> Any:
        if self.value() == "ended":
            return queryset.filter(until__lte=timezone.now())
        return queryset.current() if self.value() else queryset


@admin.register(Grant)
class GrantAdmin(AccessAdmin):
    form = GrantForm
    list_display = ["email_of_holder", "exam", "ends", "origin", "created"]
    list_filter = ["exam", StateFilter, "source"]
    list_select_related = ["exam", "learner", "code__batch"]
    search_fields = ["email", "learner__email", "learner__name", "code__batch__name"]
    actions = ["end_now"]

    def get_fields(self, request: HttpRequest, obj: Grant | None = None) -> list[Any]:
        return ["origin", "created", "last_day"] if obj else ["person", "exam", "last_day"]

    def get_readonly_fields(self, request: HttpRequest, obj: Grant | None = None) -> list[str]:
        return ["origin", "created"] if obj else []

    @admin.display(description=_("Email"))
    def email_of_holder(self, grant: Grant) -> str:
        return grant.holder

    @admin.display(description=_("Last day"), ordering="until")
    def ends(self, grant: Grant) -> str:
        if not grant.until:
            return gettext("No end date")
        day = date_format(timezone.localdate(grant.until))
        if grant.until > timezone.now():
            return day
        return gettext("Ended on %(day)s") % {"day": day}

    @admin.display(description=_("Given by"), ordering="source")
    def origin(self, grant: Grant) -> str:
        return f"{grant.code} ({grant.code.batch})" if grant.code else grant.get_source_display()

    @admin.action(description=_("End access now"), permissions=["change"])
    def end_now(self, request: SignedInRequest, selected: QuerySet[Grant]) -> None:
        count = grants.end(selected, by=request.user)
        self.report_ended(request, count)

    def save_model(self, request: Any, obj: Grant, form: Any, change: bool) -> None:
        if not change:
            email, source = form.cleaned_data["person"], Grant.Source.ADMINISTRATOR
            obj.pk = grants.give(
                email, obj.exam, until=obj.until, source=source, by=request.user
            ).pk
            obj.refresh_from_db()
        elif form.has_changed():
            obj.save(update_fields=["until"])
            summary = phrase("Changed the end of access to %(exam)s (grant %(id)s)")
            grants.record(request.user, obj, "grant.changed", summary)


def exam_panel(request: SignedInRequest, exam: Exam) -> plugins.Panel | None:
    if not (exam.is_restricted and request.user.is_superuser):
        return None
    context = {
        "exam": exam,
        "grants": Grant.objects.filter(exam=exam).current().count(),
        "cohorts": exam.cohorts.filter(Q(ends=None) | Q(ends__gte=timezone.localdate())),
    }
    return plugins.Panel(gettext("Who has access"), "admin/parts/access.html", context)
