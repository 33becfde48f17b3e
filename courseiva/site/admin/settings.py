"""The page of the site's settings."""

from django.contrib import admin, messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from courseiva import audit
from courseiva.accounts.signed_in import SignedInRequest
from courseiva.phrases import phrase
from courseiva.site import changes, colors, current
from courseiva.site.admin.forms import SettingsForm
from courseiva.web.forms import posted


def edit(request: SignedInRequest) -> HttpResponse:
    current.refresh()  # another process may have saved them a moment ago
    row = current.stored()
    form = SettingsForm(posted(request), request.FILES or None, row=row)
    if form.is_valid():
        if edits := form.edits():
            with transaction.atomic():
                changes.change(images=form.new_images(), **edits)
                summary = phrase("Changed the site's settings")
                audit.record(request.user, "site.changed", summary, details=edits)
        messages.success(request, _("The site's settings are saved."))
        if accent := edits.get("accent"):
            _tell_if_darkened(request, accent)
        return redirect("admin:site_settings")
    context = {"title": _("Site settings"), "form": form, "row": row}
    if row.accent:
        context["light"] = colors.shades_of(row.accent, colors.LIGHT)
        context["dark"] = colors.shades_of(row.accent, colors.DARK)
    return render(request, "admin/site/settings.html", admin.site.each_context(request) | context)


def _tell_if_darkened(request: SignedInRequest, accent: str) -> None:
    used = colors.shades_of(accent, colors.LIGHT).accent
    if used != accent:
        told = _("Text in %(given)s is hard to read on light pages, so they use %(used)s.")
        messages.warning(request, told % {"given": accent, "used": used})


@require_POST
def hide_checklist(request: SignedInRequest) -> HttpResponse:
    changes.change(checklist_is_hidden=True)
    return redirect("admin:index")
