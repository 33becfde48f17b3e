"""Organizations in admin. Only an administrator decides whose results a client's managers see."""

import re
from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import Count, Q, QuerySet
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.translation import gettext, pgettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from courseiva.accounts.models import User
from courseiva.web.deletion import PlainDeletionAdmin
from exams.cohorts import organizations
from exams.models import Cohort, Organization
from questions.admin.fields import FreshForm


class CohortsField(forms.ModelMultipleChoiceField):
    def label_from_instance(self, cohort: Any) -> str:
        return f"{cohort} ({cohort.exam.code})"


class OrganizationForm(FreshForm):
    manager_emails = forms.CharField(
        label=_("Managers"),
        required=False,
        widget=forms.Textarea({"rows": 3}),
        help_text=_(
            "One email on each line. Managers can read the organization's reports, but cannot "
            "change anything."
        ),
    )
    its_cohorts = CohortsField(
        None,
        label=_("Cohorts"),
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text=_(
            "When you add a cohort, its learners get a notice about what the managers see."
        ),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        free = Cohort.objects.filter(Q(organization=None) | Q(organization=self.instance.pk))
        self.fields["its_cohorts"].queryset = free.select_related("exam")  # type: ignore[attr-defined]
        if self.instance.pk:
            self.initial.update(self.stored())

    def stored(self) -> dict[str, Any]:
        emails = self.instance.managers.order_by("email").values_list("email", flat=True)
        return {
            "name": self.instance.name,
            "manager_emails": "\n".join(emails),
            "its_cohorts": list(self.instance.cohorts.values_list("pk", flat=True)),
        }

    def clean_manager_emails(self) -> list[User]:
        emails = set(re.findall(r"[^\s,;]+", self.cleaned_data["manager_emails"].lower()))
        people = list(User.objects.filter(email__in=emails))
        if unknown := emails - {person.email for person in people}:
            told = gettext(
                "No account has this email: %(email)s. Add the account under Users first."
            )
            raise forms.ValidationError([told % {"email": email} for email in sorted(unknown)])
        return people


@admin.register(Organization)
class OrganizationAdmin(PlainDeletionAdmin):
    deletion_note = _(
        "Its cohorts and their results are kept. Its managers keep their accounts, but can no "
        "longer read its reports."
    )
    form = OrganizationForm
    fields = ["name", "manager_emails", "its_cohorts", "seen"]
    list_display = ["name", "size", "report"]
    search_fields = ["name"]
    actions = None
    view_on_site = False

    def get_queryset(self, request: HttpRequest) -> QuerySet[Organization]:
        rows: QuerySet[Organization] = super().get_queryset(request)
        return rows.annotate(size=Count("cohorts"))

    @admin.display(description=_("Cohorts"), ordering="size")
    def size(self, organization: Any) -> int:
        return int(organization.size)

    @admin.display(description=pgettext_lazy("of an organization", "Report"))
    def report(self, organization: Organization) -> str:
        url = organization.get_absolute_url()
        return format_html(
            '<a href="{}">{}</a>', url, pgettext("of an organization", "Open the report")
        )

    def save_related(self, request: Any, form: Any, formsets: Any, change: bool) -> None:
        given, by = form.cleaned_data, request.user
        organizations.set_managers(form.instance, given["manager_emails"], by=by)
        organizations.set_cohorts(form.instance, list(given["its_cohorts"]), by=by)
