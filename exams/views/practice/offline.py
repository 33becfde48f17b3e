"""The page that works without a connection, the service worker that keeps it, and downloads."""

import hashlib
import json
from functools import cache
from pathlib import Path
from uuid import UUID

from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.contrib.staticfiles import finders
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from courseiva.accounts.signed_in import SignedInRequest
from courseiva.web import branding
from exams.attempts.access import own_attempt
from exams.practice import downloads

# What the offline page links to, and then what its scripts import, by their unhashed names.
LINKED = [
    *(f"css/{name}.css" for name in ("tokens", "elements", "layout", "components")),
    *(f"css/{name}.css" for name in ("question", "practice", "guide")),
    *("js/forms.js", "js/offline/main.js"),
]
IMPORTED = [
    *(f"js/offline/{name}.js" for name in ("downloads", "player", "queue", "sync")),
    *(f"js/room/{name}.js" for name in ("outbox", "server", "shelf")),
    *("js/controls.js", "js/controls/choice.js"),
]
ANY_ID = UUID(int=0)


def _page() -> str:
    """Return the offline page. It outlasts signing out, so it is rendered without the request."""
    context = {"any_id": ANY_ID, "csrf_cookie": settings.CSRF_COOKIE_NAME}
    return render_to_string("offline/page.html", context)


@require_safe
@cache_control(no_cache=True)
def page(request: HttpRequest) -> HttpResponse:
    return HttpResponse(_page())


@cache
def _digest_of_files() -> str:
    files = (Path(str(finders.find(name))).read_bytes() for name in LINKED + IMPORTED)
    return hashlib.sha256(b"".join(files)).hexdigest()


@require_safe
@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    """Serve the worker. A browser installs it again whenever a byte of it changes.

    The release is a digest of the page too, so each language has its own.
    """
    kept = {
        "release": hashlib.sha256((_digest_of_files() + _page()).encode()).hexdigest()[:16],
        "page": reverse("offline"),
        "files": [
            *map(static, LINKED),
            *sorted(branding.files()),
            *(settings.STATIC_URL + name for name in IMPORTED),
        ],
    }
    script = Path(str(finders.find("js/offline/service-worker.js"))).read_text()
    return HttpResponse(f"const KEPT = {json.dumps(kept)};\n{script}", "text/javascript")


@require_safe
@login_required
@never_cache
@ensure_csrf_cookie
def download(request: SignedInRequest, attempt_id: UUID) -> HttpResponse:
    """Serve a download's questions and notes, as HTML for the offline page to keep and show.

    A device that asks again, for another language, adds `with_answered` to keep its copy whole.
    """
    attempt = own_attempt(request.user, attempt_id)
    if attempt.finished or not attempt.downloaded:
        raise Http404("This is not an open download.")
    # Without "Remember me", closing the browser would sign out, and so remove the download.
    request.session.set_expiry(None)
    contents = downloads.contents(attempt, with_answered="with_answered" in request.GET)
    context = {"attempt": attempt, "exam": attempt.exam, "contents": contents}
    return render(request, "offline/download.html", context)
