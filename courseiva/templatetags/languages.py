from django import template
from django.http import HttpRequest
from django.utils.html import format_html

from courseiva.accounts import languages
from courseiva.web import script_catalog

register = template.Library()
register.simple_tag(languages.offered, name="offered_languages")


@register.simple_tag
def page_to_reload(request: HttpRequest) -> str:
    """Return this page's address. One that answered a POST may have none, so return its form's."""
    return (
        request.headers.get("Referer", "/") if request.method == "POST" else request.get_full_path()
    )


@register.simple_tag
def script_translations() -> str:
    """Give the scripts that follow it `gettext`, `ngettext` and `interpolate`."""
    return format_html('<script defer src="{}"></script>', script_catalog.address())
