"""Django's catalog for scripts, at an address that changes when the catalog does."""

import hashlib
from functools import cache

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import translation
from django.views.decorators.cache import cache_control
from django.views.i18n import JavaScriptCatalog

YEAR = 365 * 24 * 3600


@cache
def _script(language: str) -> bytes:
    with translation.override(language):
        return JavaScriptCatalog(packages=["courseiva"]).get(HttpRequest()).content


def address() -> str:
    language = translation.get_language()
    digest = hashlib.sha256(_script(language)).hexdigest()[:12]
    return reverse("script_catalog", args=[language], query={"v": digest})


@cache_control(public=True, max_age=YEAR, immutable=True)
def script_catalog(request: HttpRequest, language: str) -> HttpResponse:
    if language not in dict(settings.LANGUAGES):
        raise Http404
    return HttpResponse(_script(language), content_type="text/javascript; charset=utf-8")
