"""Redirects from an old site, for administrators."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from courseiva.errors import InputError
from questions.admin.base import SiteWideAdmin, page
from questions.catalog import redirect_files, redirects
from questions.models import Redirect


class RedirectForm(forms.ModelForm):
    def clean(self) -> None:
        super().clean()
        if self.errors:
            return
        data, row = self.cleaned_data, self.instance
        try:
            data["old_path"] = redirects.old_path_of(data["old_path"])
            if data["new_address"] or not row.question_id:
                redirects.checked_target(data["new_address"])
                row.question = None
            redirects.refuse_loops([Redirect(pk=row.pk, **data)])
        except InputError as error:
            raise forms.ValidationError(str(error)) from error


class UploadForm(forms.Form):
    file = forms.FileField(label=_("File"), help_text=_("CSV, TSV or XLSX."))


@admin.register(Redirect)
class RedirectAdmin(SiteWideAdmin):
    form = RedirectForm
    fields = ["old_path", "new_address"]
    list_display = ["old_path", "leads_to"]
    list_select_related = ["question__exam"]
    search_fields = ["old_path", "new_address"]
    deletion_note = _("Links to an old address will no longer work.")
    change_list_template = "admin/authoring/redirects.html"

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.upload)
        return [path("import/", view, name="questions_redirect_import"), *super().get_urls()]

    @admin.display(description=_("Redirects to"))
    def leads_to(self, row: Any) -> str:
        return str(row.new_address or f"{row.question.exam.code} {row.question.ref}")

    def upload(self, request: HttpRequest) -> HttpResponse:
        if not self.has_add_permission(request):
            raise PermissionDenied
        form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
        if form.is_valid():
            try:
                found, warnings = redirect_files.read(form.cleaned_data["file"].read())
                redirects.save_all(found)
            except InputError as error:
                form.add_error("file", forms.ValidationError(str(error).splitlines()))
            else:
                told = ngettext(
                    "Saved %(count)d redirect.", "Saved %(count)d redirects.", len(found)
                )
                messages.success(request, told % {"count": len(found)})
                for warning in warnings:
                    messages.warning(request, warning)
                return redirect("admin:questions_redirect_changelist")
        return page(request, "redirect_import", str(_("Import redirects")), form=form)
