"""The page that creates the first administrator, behind the link that a new site prints."""

from django.contrib import messages
from django.contrib.auth import login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from courseiva.accounts import known_browsers, links, users
from courseiva.accounts.forms import FirstAdministratorForm
from courseiva.db import locks
from courseiva.web.error_pages import refuse
from courseiva.web.forms import posted


def create(request: HttpRequest, key: str) -> HttpResponse:
    with locks.across_the_site("first-administrator"):
        if not links.opens_setup(key):
            reason = _("This link was used or has expired. To add an account, run `adduser`.")
            return refuse(request, 404, reason)
        form = FirstAdministratorForm(posted(request))
        if not form.is_valid():
            return render(request, "accounts/first_administrator.html", {"form": form})
        user = users.add(role="admin", **form.cleaned_data)
    login(request, user)
    messages.success(request, _("Your account is ready."))
    response = redirect("admin:index")
    known_browsers.remember(request, response, user.email)
    return response
