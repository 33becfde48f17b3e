"""Numbers and dates as people read them."""

import math
from datetime import date, datetime
from decimal import ROUND_HALF_UP, Decimal

from django import template
from django.utils.formats import number_format
from django.utils.translation import gettext as _

from courseiva import dates

register = template.Library()


@register.filter
def percent(value: float | Decimal | None) -> str:
    """Format a value of 0 to 100 as a whole percentage, or None as a dash."""
    return "–" if value is None else f"{value:.0f}%"


@register.filter
def exact_percent(value: float | Decimal | None, passing: Decimal | None = None) -> str:
    """Format a score with one decimal, or with as many as keep it on its own side of `passing`.

    Nor is it rounded up to a whole number. A Decimal is a passing score, shown as it was set.
    """
    return "–" if value is None else f"{number_format(rounded_score(value, passing))}%"


def rounded_score(value: float | Decimal, passing: Decimal | None = None) -> Decimal:
    """Return the number that `exact_percent` shows."""
    shown = exact = round(Decimal(value), 6)
    if not isinstance(value, Decimal):
        marks = [Decimal(math.ceil(exact)), Decimal(passing or 0)]
        roundings = (exact.quantize(Decimal(10) ** -n, ROUND_HALF_UP) for n in range(1, 7))
        shown = next(r for r in roundings if all((r >= m) == (exact >= m) for m in marks))
    return Decimal(f"{shown.normalize():f}")


@register.filter(expects_localtime=True)
def with_weekday(day: date | None, format_name: str = "DATE_FORMAT") -> str:
    return dates.with_weekday(day, format_name) if day else ""


@register.filter(expects_localtime=True)
def with_zone(moment: datetime | None, format_name: str = "DATETIME_FORMAT") -> str:
    return dates.with_zone(moment, format_name) if moment else ""


@register.filter
def duration(seconds: float | None) -> str:
    if seconds is None:
        return "–"
    minutes, rest = divmod(round(seconds), 60)
    if minutes >= 10:
        minutes, rest = round(seconds / 60), 0
    parts = {"minutes": minutes, "seconds": rest}
    if not minutes:
        return _("%(seconds)s s") % parts
    return (_("%(minutes)s min %(seconds)s s") if rest else _("%(minutes)s min")) % parts
