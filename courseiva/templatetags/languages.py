from django import template
from django.utils.html import format_html

from courseiva.accounts import languages
from courseiva.web import script_catalog

register = template.Library()
register.simple_tag(languages.offered, name="offered_languages")


@register.simple_tag
def script_translations() -> str:
    """Give the scripts that follow it `gettext`, `ngettext` and `interpolate`."""
    return format_html('<script defer src="{}"></script>', script_catalog.address())
