"""Django's catalog for scripts, at an address that changes when the catalog does."""

import hashlib
from functools import cache

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import translation
from django.views.decorators.http import require_safe
from django.views.i18n import JavaScriptCatalog

YEAR = 365 * 24 * 3600


@cache
def _script(language: str) -> bytes:
    with translation.override(language):
        return JavaScriptCatalog(packages=["courseiva"]).get(HttpRequest()).content


@cache
def _digest(language: str) -> str:
    return hashlib.sha256(_script(language)).hexdigest()[:12]


def address() -> str:
    language = translation.get_supported_language_variant(translation.get_language())

    return reverse("script_catalog", args=[language], query={"v": _digest(language)})


@require_safe
def script_catalog(request: HttpRequest, language: str) -> HttpResponse:
    if language not in dict(settings.LANGUAGES):
        raise Http404
    # During an upgrade, an older process must not have its catalog kept under the new address.
    is_as_asked = request.GET.get("v") == _digest(language)
    headers = {
        "Cache-Control": f"public, max-age={YEAR}, immutable" if is_as_asked else "no-cache",
        "Content-Language": language,
    }
    return HttpResponse(_script(language), "text/javascript; charset=utf-8", headers=headers)
