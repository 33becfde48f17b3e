"""The audit log and the site's pages in admin."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from courseiva import audit
from courseiva.models import AuditEntry
from courseiva.site.admin import pages  # noqa: F401
from courseiva.web.model_admin import ModelAdmin


class ReadOnlyAdmin(ModelAdmin):
    """A read-only admin, for records that only the site itself writes."""

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


@admin.register(AuditEntry)
class AuditEntryAdmin(ReadOnlyAdmin):
    list_display = ["at", "worded", "subject", "actor"]
    fields = ["at", "actor", "worded", "scope", "action", "details"]
    list_filter = ["action"]
    list_select_related = ["actor"]
    search_fields = ["summary", "=scope", "actor__email"]

    @admin.display(description=_("summary"))
    def worded(self, entry: AuditEntry) -> str:
        return str(entry)

    def get_changelist_instance(self, request: HttpRequest) -> Any:
        listed: Any = super().get_changelist_instance(request)
        names = audit.names_of(entry.scope for entry in listed.result_list)
        for entry in listed.result_list:
            entry.scope_name = names.get(entry.scope, entry.scope)
        return listed

    @admin.display(description=_("applies to"), ordering="scope")
    def subject(self, entry: Any) -> str:
        """Its name, as a link to the other entries about it."""
        if not entry.scope:
            return ""
        url = reverse("admin:courseiva_auditentry_changelist", query={"q": entry.scope})
        return format_html('<a href="{}" dir="auto">{}</a>', url, entry.scope_name)
