"""What every request and response passes through: limits, and the content security policy."""

from collections.abc import Callable
from functools import partial
from typing import cast

from csp.constants import HEADER
from csp.middleware import CSPMiddleware, PolicyParts
from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.locale import LocaleMiddleware
from django.utils.translation import gettext as _

from courseiva.files.limits import megabytes
from courseiva.site import analytics
from courseiva.web.error_pages import refuse

View = Callable[[HttpRequest], HttpResponse]


def _has_nul(request: HttpRequest) -> HttpResponse:
    return refuse(request, 400, _("The address contains a NUL character."))


def _is_too_large(request: HttpRequest, limit: int) -> HttpResponse:
    return refuse(request, 413, _("The limit here is %(size)s.") % {"size": megabytes(limit)})


def _in_browsers_language(request: HttpRequest, refusal: View) -> HttpResponse:
    """Return a refusal that comes before `LocaleMiddleware`, in the language that it would find."""
    return cast(HttpResponse, LocaleMiddleware(refusal)(request))


def limit_requests(view: View) -> View:
    def limited(request: HttpRequest) -> HttpResponse:
        # PostgreSQL cannot even compare text that holds a NUL.
        if "\0" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
            return _in_browsers_language(request, _has_nul)
        length = request.META.get("CONTENT_LENGTH") or ""
        if length.isdecimal():
            for start, limit in settings.BODY_LIMITS.items():
                if request.path.startswith(start):
                    if int(length) <= limit:
                        break
                    return _in_browsers_language(request, partial(_is_too_large, limit=limit))
        return view(request)

    return limited


class ContentSecurityPolicyMiddleware(CSPMiddleware):
    """JSON may load nothing. Building the pages' policy for it would add a twentieth to a save."""

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        if not response.get("Content-Type", "").startswith("application/json"):
            return super().process_response(request, response)
        response[HEADER] = "default-src 'none'; frame-ancestors 'none'"
        return response

    def get_policy_parts(
        self, request: HttpRequest, response: HttpResponseBase, report_only: bool = False
    ) -> PolicyParts:
        parts = super().get_policy_parts(request, response, report_only)
        if not report_only:
            parts.update = parts.update or analytics.sources_for(request)
        return parts
