"""What people see when a request fails: a page, or under /api/ a line of JSON."""

import sys

from django.core.exceptions import DisallowedHost, RequestDataTooBig, TooManyFieldsSent
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.translation import gettext_lazy as _
from requests import RequestException

from courseiva.operations.logs import request_id
from courseiva.web import unsent_forms

WORDING = {
    400: (_("The request is not valid"), _("Go back, reload the page and try again.")),
    403: (_("You cannot open this page"), _("You do not have permission to do this.")),
    404: (_("Page not found"), _("Check the address. The page may have been removed.")),
    413: (_("That is too large"), _("Send a smaller file or less text.")),
    429: (_("Too many tries"), _("Wait a few minutes, then try again.")),
    500: (_("The server had an error"), _("Try again. Your saved answers are safe.")),
    503: (_("The site is not available"), _("Try again in a moment. Your saved answers are safe.")),
}


def refuse(request: HttpRequest, status: int, reason: str = "") -> HttpResponse:
    title, usual_reason = WORDING[status]
    reason = reason or str(usual_reason)
    reference = request_id(request) if status >= 500 else ""
    context = {"status": status, "title": title, "reason": reason, "reference": reference}
    if request.path.startswith("/api/"):
        return JsonResponse({"detail": reason}, status=status)
    if status in (403, 404, 429):
        return render(request, "error.html", context, status=status)
    # Without the request, the page asks nothing of the database, which may be what failed.
    return HttpResponse(render_to_string("error.html", context), status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, RequestDataTooBig | TooManyFieldsSent):
        return refuse(request, 413)
    if isinstance(exception, DisallowedHost):
        advice = _("The site does not know this address. Its operator can set COURSEIVA_URL.")
        return refuse(request, 400, str(advice))
    return refuse(request, 400)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    if str(exception) == "Reauthentication not available":  # allauth does not translate it
        return refuse(request, 403, str(_("This account has no password to confirm.")))
    return refuse(request, 403, str(exception))


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    is_admin = request.path.startswith("/admin/")
    if is_admin and request.POST and unsent_forms.is_from_this_site(request):
        told = _("Your sign-in has changed since you opened the form.")
        return unsent_forms.give_back(request, str(told), status=403)
    advice = _("Go back, reload the form and send it again. If that fails, turn on cookies.")
    return refuse(request, 403, str(advice))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refuse(request, 404)


def too_many_requests(request: HttpRequest) -> HttpResponse:
    return refuse(request, 429)


def server_error(request: HttpRequest) -> HttpResponse:
    if isinstance(sys.exception(), RequestException):  # the only host that we ever call
        return refuse(request, 503, str(_("The sign-in provider is not answering.")))
    if not isinstance(sys.exception(), OperationalError | InterfaceError):
        return refuse(request, 500)
    response = refuse(request, 503)
    response["Retry-After"] = "2"
    return response
