"""The JSON API at /api/v1/. The apps bring the routes; this adds sign-in and error replies."""

import json
from collections.abc import Iterable
from typing import Any

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.functional import lazy
from django.utils.translation import gettext_lazy as _
from ninja import NinjaAPI, Router
from ninja.errors import AuthenticationError
from ninja.parser import Parser

from courseiva.accounts.api_auth import BrowserLogin, Token
from courseiva.errors import Conflict, InputError
from courseiva.web import branding


class StorableJson(Parser):
    """A parser that refuses what a database cannot store: NUL, half a surrogate pair, NaN."""

    def parse_body(self, request: HttpRequest) -> Any:
        if request.content_type == "multipart/form-data":  # how some clients send no body
            return {}
        body = json.loads(request.body)
        as_text = json.dumps(body, ensure_ascii=False, allow_nan=False).encode()
        if b"\\u0000" in as_text.replace(b"\\\\", b""):
            raise ValueError("text holds a NUL character")
        return body


REFUSALS: dict[type[Exception], tuple[int, Any]] = {
    InputError: (422, _("The request is not valid.")),
    Conflict: (409, _("Something has changed. Reload and try again.")),
    PermissionDenied: (403, _("You do not have permission to do this.")),
    AuthenticationError: (401, _("Sign in, or send a token that has not been revoked.")),
}


def _refuse(request: HttpRequest, error: Any) -> HttpResponse:
    status, usual = next(reply for kind, reply in REFUSALS.items() if isinstance(error, kind))
    if status == 401:
        return JsonResponse({"detail": usual}, status=401, headers={"WWW-Authenticate": "Bearer"})
    return JsonResponse({"detail": str(error) or usual}, status=status)


def new_api(routers: Iterable[Router | str]) -> NinjaAPI:
    api = NinjaAPI(
        title=lazy(branding.site_name, str)(),
        version="1",
        urls_namespace="api",
        auth=[Token(), BrowserLogin()],
        parser=StorableJson(),
        docs_url=None,  # the interactive page would load its scripts from a CDN
    )
    for kind in REFUSALS:
        api.add_exception_handler(kind, _refuse)
    for router in routers:
        api.add_router("", router)
    return api


api = new_api(["courseiva.accounts.api.router", *settings.API_ROUTERS])
