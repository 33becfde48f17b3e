"""LMS connections and this site's signing keys, for administrators."""

from typing import Any, cast

from django import forms
from django.conf import settings
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext

from courseiva import audit
from courseiva.accounts.models import User
from courseiva.background import lanes
from courseiva.phrases import phrase
from courseiva.web.deletion import PlainDeletionAdmin
from exams.lti import addresses, registration, tool_keys
from exams.models import Platform, ToolKey
from questions.models import Exam

_URLS = ["login_url", "token_url", "keys_url"]
_BY_HAND = ["issuer", "client_id", "deployment_ids", *_URLS]
_OWN_URLS = [
    (_("Tool URL, redirect URL and deep linking URL"), "lti_launch"),
    (_("Login URL"), "lti_login"),
    (_("Public keyset URL"), "lti_keys"),
]


def _restricted_exams() -> QuerySet[Exam]:
    return Exam.objects.filter(access=Exam.Access.RESTRICTED)


class PlatformForm(forms.ModelForm):
    class Meta:
        widgets = {
            "deployment_ids": forms.Textarea({"rows": 2}),
            "exams": forms.CheckboxSelectMultiple,
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name in self.fields.keys() & {"address", *_URLS}:
            self.fields[name].validators.append(addresses.validate)

    def clean(self) -> dict[str, Any]:
        values = self.cleaned_data
        if any(values.get(name) for name in _BY_HAND) or self.instance.client_id:
            # Canvas gives a deployment ID only after the rest is set up.
            for name in ["issuer", "client_id", *_URLS]:
                if values.get(name) == "":
                    self.add_error(name, self._why_required())
        super().clean()
        return values

    def _why_required(self) -> Any:
        if self.instance.client_id and not any(self.data.get(name) for name in _BY_HAND):
            return _("The LMS has registered since you opened this page. Open the page again.")
        return _("Fill in this field too, or leave all the LMS's details empty.")


@admin.register(Platform)
class PlatformAdmin(PlainDeletionAdmin):
    deletion_note = _(
        "Links from the LMS stop working, and scores are no longer sent to it. Cohorts, accounts "
        "and results on this site are kept."
    )
    form = PlatformForm
    change_form_template = "lti/admin/platform.html"
    list_display = ["name", "address", "state"]

    def get_fieldsets(self, request: HttpRequest, obj: Platform | None = None) -> Any:
        exams = ["exams"] if _restricted_exams().exists() else []
        own = ["name", "address", *exams, *["is_active"] * bool(obj)]
        details = {
            "fields": [*_BY_HAND, "token_audience"],
            "description": _("Dynamic registration fills these in."),
        }
        return [(None, {"fields": own}), *[(_("The LMS's details"), details)] * bool(obj)]

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        if db_field.name == "exams":  # without admin's button to add an exam
            return db_field.formfield(queryset=_restricted_exams(), **kwargs)
        return super().formfield_for_dbfield(db_field, request, **kwargs)

    @admin.display(description=_("status"))
    def state(self, platform: Platform) -> Any:
        if not platform.is_active:
            return pgettext("LMS connection", "Turned off")
        if platform.error:
            return platform.shown_error
        if not platform.client_id:
            return _("Waiting for the LMS to register")
        return (
            pgettext("LMS connection", "Connected")
            if platform.deployments
            else _("Needs a deployment ID")
        )

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        if context["original"]:
            stored = Platform.objects.get(pk=context["original"].pk)  # not what a form has typed
            context |= {
                "stored": stored,
                "registration_address": registration.address_for(stored),
                "has_site_url": bool(settings.SITE_URL),
                "own_urls": [(label, registration.own_url(name)) for label, name in _OWN_URLS],
            }
        return super().render_change_form(request, context, *args, **kwargs)

    def save_model(self, request: HttpRequest, obj: Platform, form: Any, change: bool) -> None:
        if "keys_url" in form.changed_data:
            obj.keys, obj.keys_checked, obj.error = [], None, ""
        obj.keys_due = timezone.now()
        obj.save()
        summary = phrase("Saved the LMS connection %(name)s", name=obj.name)
        actor, details = cast(User, request.user), {"fields": form.changed_data}
        audit.record(actor, "lms.changed", summary, scope=f"lms:{obj.pk}", details=details)
        lanes.wake("lms_setup")

    def response_add(
        self, request: HttpRequest, obj: Platform, post_url_continue: Any = None
    ) -> Any:
        return redirect(reverse("admin:exams_platform_change", args=[obj.pk]))


@admin.register(ToolKey)
class ToolKeyAdmin(PlainDeletionAdmin):
    """Adding a key rotates them. No page shows a private key."""

    deletion_note = _(
        "If you delete the key that is in use, another key replaces it at once. An LMS may reject "
        "scores until it has read the new key."
    )
    change_form_template = "lti/admin/key.html"
    actions = None
    list_display = ["kid", "created", "state"]
    readonly_fields = ["kid", "created", "state"]

    def has_module_permission(self, request: HttpRequest) -> bool:
        return super().has_module_permission(request) and Platform.objects.exists()

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def get_fieldsets(self, request: HttpRequest, obj: ToolKey | None = None) -> Any:
        return super().get_fieldsets(request, obj) if obj else []

    @admin.display(description=_("status"))
    def state(self, key: ToolKey) -> Any:
        signing = tool_keys.signing_key()
        if key == signing:
            return _("In use")
        if key.created > signing.created:
            return _("Published. It will be used a day after it was created.")
        return _("Replaced. It will be deleted within a day.")

    def save_form(self, request: HttpRequest, form: Any, change: bool) -> ToolKey:
        form.instance = tool_keys.generate()
        key: ToolKey = form.save(commit=False)
        return key
