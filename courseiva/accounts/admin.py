"""Accounts in admin. Nobody types another person's password: they send a link."""

from collections.abc import Sequence
from typing import Any, cast

from allauth.account.models import EmailAddress
from django import forms
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _

from courseiva import audit
from courseiva.accounts import links, second_factor, tokens, users
from courseiva.accounts.forms import ProfileForm
from courseiva.accounts.models import ROLE_FLAGS, ROLE_NAMES, ApiToken, User, learners_only
from courseiva.admin import ReadOnlyAdmin
from courseiva.errors import InputError
from courseiva.phrases import Phrase, phrase, sentences
from courseiva.web.deletion import PlainDeletionAdmin

AUDITED = ["is_active", "time_multiplier", *ROLE_FLAGS.values()]


def _described(name: str, value: Any) -> Phrase:
    """Return the audit log's sentence for a change to one of the `AUDITED` fields."""
    if name == "time_multiplier":
        return phrase("Set the time multiplier to %(multiplier)s.", multiplier=value)
    if name == "is_active":
        return phrase("Unblocked the account.") if value else phrase("Blocked the account.")
    [role] = (ROLE_NAMES[role] for role, flag in ROLE_FLAGS.items() if flag == name)
    if value:
        return phrase("Added a role: %(role)s.", role=role)
    return phrase("Removed a role: %(role)s.", role=role)


class UserForm(ProfileForm):
    def clean(self) -> dict[str, Any]:
        super().clean()
        stays = self.cleaned_data.get("is_superuser") and self.cleaned_data.get("is_active")
        if not stays and users.is_last_administrator(self.instance.pk):
            raise forms.ValidationError(_("This is the only administrator. Add another one first."))
        return self.cleaned_data


class RoleFilter(admin.SimpleListFilter):
    title = _("role")
    parameter_name = "role"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [(role, str(name)) for role, name in ROLE_NAMES.items()]

    def queryset(self, request: HttpRequest, queryset: QuerySet) -> QuerySet:
        if self.value() == "learner":
            return queryset.filter(learners_only())
        flag = ROLE_FLAGS.get(self.value() or "")
        return queryset.filter(**{flag: True}) if flag else queryset


@admin.register(User)
class UserAdmin(PlainDeletionAdmin):
    deletion_note = _(
        "All of this person's answers and results are deleted. To keep them, block the account "
        "instead. Questions that they wrote are kept. "
        "A cohort is deleted too if it has no learners and no other instructor."
    )
    form = UserForm
    list_display = ["email", "name", "roles", "time_multiplier", "active", "last_login"]
    list_filter = [RoleFilter, "is_active"]
    search_fields = ["email", "name"]
    ordering = ["email"]
    fieldsets = [
        (
            None,
            {"fields": ["email", "name", "language", "time_zone", "time_multiplier", "is_active"]},
        ),
        (_("Roles"), {"fields": list(ROLE_FLAGS.values())}),
    ]
    actions = ["issue_password_links", "remove_two_factor"]

    @admin.display(description=_("roles"))
    def roles(self, user: User) -> str:
        return ", ".join(user.role_names)

    @admin.display(description=User._meta.get_field("is_active").verbose_name, ordering="is_active")
    def active(self, user: User) -> str:
        return str(_("Yes") if user.is_active else _("No"))  # admin's icon says "True" in English

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        return {"time_zone": cast(User, request.user).time_zone}

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        if not change:
            obj.set_unusable_password()
        obj.save()
        if "email" in form.changed_data:  # or the old address would still reset the password
            EmailAddress.objects.filter(user=obj).exclude(email=obj.email).delete()
        changes = {name: getattr(obj, name) for name in AUDITED if name in form.changed_data}
        if changes:
            summary = sentences(*(_described(name, value) for name, value in changes.items()))
            actor = cast(User, request.user)
            audit.record(actor, "user.changed", summary, scope=f"user:{obj.pk}", details=changes)

    def response_add(self, request: HttpRequest, obj: User, post_url_continue: Any = None) -> Any:
        return self.issue_password_links(request, User.objects.filter(pk=obj.pk))

    @admin.action(description=_("Create links to set a password"), permissions=["change"])
    def issue_password_links(self, request: HttpRequest, users: QuerySet[User]) -> HttpResponse:
        actor = cast(User, request.user)
        issued = [
            (user, request.build_absolute_uri(links.password_path(user, by=actor)))
            for user in users.filter(is_active=True)
        ]
        context = self.admin_site.each_context(request) | {
            "title": _("Links to set a password"),
            "issued": issued,
            "blocked": users.filter(is_active=False),
        }
        return render(request, "accounts/admin_password_links.html", context)

    @admin.action(description=_("Remove two-factor sign-in"), permissions=["change"])
    def remove_two_factor(self, request: HttpRequest, users: QuerySet[User]) -> None:
        for user in users:
            second_factor.remove(user, by=cast(User, request.user))
        self.message_user(request, _("These users can now sign in with only their password."))

    def get_actions(self, request: HttpRequest) -> dict[str, Any]:
        """Return the actions without bulk delete: deleting takes a person's whole history."""
        actions = super().get_actions(request)
        actions.pop("delete_selected", None)
        return actions

    def reason_to_keep(self, rows: Sequence[User]) -> str:
        return users.reason_to_keep(rows[0])

    def log_deletions(self, request: HttpRequest, queryset: Any) -> list[Any]:
        """Log nothing: Django's entry would keep the name. The audit log has one without it."""
        return []

    def delete_model(self, request: HttpRequest, obj: User) -> None:
        users.delete(obj, by=cast(User, request.user))

    def delete_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> Any:
        try:
            return super().delete_view(request, object_id, extra_context)
        except InputError as error:
            self.message_user(request, str(error), messages.ERROR)
            return redirect("admin:accounts_user_change", object_id)


@admin.register(ApiToken)
class ApiTokenAdmin(ReadOnlyAdmin):
    """The list of API tokens, for revoking one that has leaked. People create their own."""

    list_display = ["user", "name", "ending", "created"]
    list_display_links = None
    list_select_related = ["user"]
    search_fields = ["user__email", "ending"]
    actions = ["revoke"]

    @admin.action(description=_("Revoke the selected tokens"))
    def revoke(self, request: HttpRequest, selected: QuerySet[ApiToken]) -> None:
        for token in selected:
            tokens.revoke(token, by=cast(User, request.user))
        self.message_user(request, _("These tokens no longer work."))
