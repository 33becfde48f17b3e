"""What every model's admin shares."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.utils import translation
from django.utils.text import capfirst
from django.utils.translation import gettext as _


class ModelAdmin(admin.ModelAdmin):
    def get_action_choices(self, request: HttpRequest, default_choices: Any = None) -> Any:
        return super().get_action_choices(request, [("", _("Select an action…"))])

    def construct_change_message(self, *args: Any, **kwargs: Any) -> Any:
        """Store the fields' own names. History cannot translate a capitalized label."""
        changes: Any = super().construct_change_message(*args, **kwargs)
        with translation.override(None):
            names = [
                str(each.verbose_name) for each in (*self.opts.fields, *self.opts.many_to_many)
            ]
        by_label = {capfirst(name): name for name in names}
        for changed in (each["changed"] for each in changes if "changed" in each):
            changed["fields"] = [by_label.get(label, label) for label in changed["fields"]]
        return changes
