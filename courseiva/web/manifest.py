"""The web app manifest, which lets a browser install the site."""

from django.http import HttpRequest, JsonResponse
from django.urls import reverse
from django.utils.translation import get_language, get_language_bidi
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from courseiva.site.current import site_settings
from courseiva.web import branding


@require_safe
def manifest(request: HttpRequest) -> JsonResponse:
    own = site_settings()
    # A phone crops a maskable icon, and only ours is known to have the margin for that.
    purposes = ["any"] if own.small_icon else ["any", "maskable"]
    icons = [
        {
            "src": branding.icon_url(size),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": purpose,
        }
        for size in (192, 512)
        for purpose in purposes
    ]
    app = {
        "id": "/",
        "name": branding.site_name(),
        "short_name": branding.site_name(),
        "lang": get_language(),
        "dir": "rtl" if get_language_bidi() else "ltr",
        "start_url": reverse("home"),
        "scope": "/",
        "display": "standalone",
        "theme_color": own.accent or branding.THEME_COLOR,
        "background_color": branding.BACKGROUND_COLOR,
        "icons": icons,
        "shortcuts": [{"name": _("Downloads"), "url": reverse("offline")}],
    }
    return JsonResponse(app, content_type="application/manifest+json")
