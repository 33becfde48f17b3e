"""Dates and times as text, in the active language."""

from datetime import date, datetime

from django.utils.formats import date_format
from django.utils.translation import gettext as _


def with_weekday(day: date, format_name: str = "DATE_FORMAT") -> str:
    """Return a date, in one of Django's named formats, after the day of the week."""
    parts = {"weekday": date_format(day, "D"), "date": date_format(day, format_name)}
    # Translators: such as "Mon 5 Jan 2026".
    return _("%(weekday)s %(date)s") % parts


def with_zone(local: datetime, format_name: str = "DATETIME_FORMAT") -> str:
    """Return a time as it is in its own time zone, followed by that zone's name."""
    return f"{date_format(local, format_name)} {zone_name(local)}"


def in_full(local: datetime) -> str:
    """Return a time that someone must not miss: with the day of the week and the time zone."""
    return f"{with_weekday(local, 'DATETIME_FORMAT')} {zone_name(local)}"


def zone_name(local: datetime) -> str:
    """Return the time zone's abbreviation, or an offset such as UTC+04 if it has none."""
    name = local.tzname() or ""
    return f"UTC{name}" if name.startswith(("+", "-")) else name
