"""Times as a cohort types and reads them."""

from datetime import UTC, datetime, tzinfo

from django.utils.formats import time_format
from django.utils.translation import gettext as _

from courseiva import dates
from courseiva.errors import InputError


def from_wall_clock(naive: datetime, zone: tzinfo) -> datetime:
    """Convert a local time in `zone` to UTC.

    A time that a clock change skips or repeats is refused rather than guessed.
    """
    first, second = (naive.replace(tzinfo=zone, fold=fold).astimezone(UTC) for fold in (0, 1))
    if first != second:
        if first < second:
            told = _(
                "The clocks change that day in %(zone)s, so %(time)s happens twice. Enter another "
                "time."
            )
        else:
            told = _(
                "The clocks change that day in %(zone)s, so %(time)s does not exist. Enter "
                "another time."
            )
        raise InputError(told % {"zone": zone, "time": time_format(naive.time())})
    return first


def in_words(moment: datetime, zone: tzinfo) -> str:
    return dates.in_full(moment.astimezone(zone))
