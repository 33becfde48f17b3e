"""The audit log and the site's pages in admin."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from courseiva.models import AuditEntry
from courseiva.site.admin import pages  # noqa: F401


class ReadOnlyAdmin(admin.ModelAdmin):
    """A read-only admin, for records that only the site itself writes."""

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


@admin.register(AuditEntry)
class AuditEntryAdmin(ReadOnlyAdmin):
    list_display = ["at", "actor", "worded", "scope"]
    fields = ["at", "actor", "worded", "scope", "action", "details"]
    list_filter = ["action"]
    list_select_related = ["actor"]
    search_fields = ["summary", "=scope", "actor__email"]

    @admin.display(description=_("summary"))
    def worded(self, entry: AuditEntry) -> str:
        return str(entry)
