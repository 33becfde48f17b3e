"""Django's translation functions, for code that must also run where Django is not set up.

Question types, lint and file formats are plain functions that any program can import.
"""

from contextlib import AbstractContextManager, nullcontext
from decimal import Decimal

from django.apps import apps
from django.conf import settings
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


def grouped(count: int) -> str:
    """Return a whole number with the language's mark between its thousands."""
    return formats.number_format(count, force_grouping=True) if apps.ready else f"{count:,}"


def untranslated() -> AbstractContextManager[object]:
    """Return a context for text that must not depend on who asks, as in a file or a digest."""
    return translation.override(settings.LANGUAGE_CODE) if apps.ready else nullcontext()


gettext_lazy = lazy(gettext, str)
