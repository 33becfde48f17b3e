"""Pages are in the reader's own language and time zone."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from courseiva.accounts import languages
from courseiva.web.middleware import View


def localize(view: View) -> View:
    def localized(request: HttpRequest) -> HttpResponse:
        # The API signs its caller in later, and speaks UTC. A visitor costs no look-up.
        is_api = request.path.startswith("/api/")
        if is_api or settings.SESSION_COOKIE_NAME not in request.COOKIES:
            return view(request)
        if not request.user.is_authenticated:
            return view(request)
        languages.remember_browser(request, request.user)
        languages.activate_choice(request, request.user)
        with timezone.override(request.user.time_zone):
            return view(request)

    return localized
