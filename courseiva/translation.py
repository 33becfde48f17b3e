"""Django's translation functions, for code that must also run where Django is not set up.

Question types, lint and file formats are plain functions that any program can import.
"""

from decimal import Decimal

from django.apps import apps
from django.utils import formats, translation
from django.utils.functional import lazy


def gettext(message: str) -> str:
    return translation.gettext(message) if apps.ready else message


def ngettext(singular: str, plural: str, number: int) -> str:
    if apps.ready:
        return translation.ngettext(singular, plural, number)
    return singular if number == 1 else plural


def pgettext(context: str, message: str) -> str:
    return translation.pgettext(context, message) if apps.ready else message


def number(value: float | Decimal, places: int | None = None) -> str:
    """Return a number with the language's decimal mark, rounded to `places` if they are given."""
    digits = f"{Decimal(str(value)).normalize():f}" if places is None else f"{value:.{places}f}"
    return formats.number_format(digits) if apps.ready else digits


gettext_lazy = lazy(gettext, str)
