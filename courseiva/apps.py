import sqlite3
from typing import Any

from django.apps import AppConfig
from django.contrib import admin
from django.contrib.admin import apps as admin_apps
from django.contrib.auth.signals import user_logged_in
from django.core import checks
from django.db.backends.signals import connection_created
from django.utils.translation import gettext_lazy as _

from courseiva.checks import PLUGINS, check_plugins

# Roles replace groups, and allauth's own pages would show two-factor secrets.
HIDDEN_APPS = {"auth", "account", "mfa", "socialaccount"}


def _use_sqlites_own_limit(connection: Any, **kwargs: Any) -> None:
    """Raise Django's limit of 999 values, which would split a mock exam over several statements."""
    if connection.vendor == "sqlite":
        limit = connection.connection.getlimit(sqlite3.SQLITE_LIMIT_VARIABLE_NUMBER)
        connection.features.max_query_params = limit


class CourseivaConfig(AppConfig):
    name = "courseiva"
    verbose_name = _("Site")
    default = True

    def ready(self) -> None:
        from courseiva.site import terms

        user_logged_in.connect(terms.note_what_is_due)
        connection_created.connect(_use_sqlites_own_limit)
        checks.register(check_plugins, PLUGINS)


class AdminConfig(admin_apps.AdminConfig):
    """Makes `django.contrib.admin.site` an instance of our class."""

    default = False
    default_site = "courseiva.web.admin_site.AdminSite"

    def ready(self) -> None:
        super().ready()
        for model in list(admin.site._registry):
            if model._meta.app_label in HIDDEN_APPS:
                admin.site.unregister(model)
