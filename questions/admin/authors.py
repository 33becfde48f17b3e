"""Authors' public profiles, for administrators."""

from django.contrib import admin
from django.db import models
from django.utils.translation import gettext_lazy

from questions.admin.base import SiteWideAdmin
from questions.models import AuthorProfile


@admin.register(AuthorProfile)
class AuthorProfileAdmin(SiteWideAdmin):
    formfield_overrides = {models.URLField: {"assume_scheme": "https"}}
    list_display = ["name", "link"]
    search_fields = ["name"]
    deletion_note = gettext_lazy("The author's questions, bylines and account are kept.")
