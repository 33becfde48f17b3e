"""A column of dates and times, however they were written. Without a zone, they are UTC."""

import re
import warnings
from collections.abc import Collection
from datetime import UTC, datetime, timedelta
from typing import Any

from dateutil import parser

from analytics.history_files.sheets import MISSING

_DAY_AND_MONTH = re.compile(r"(\d{1,2})([./-])(\d{1,2})\2\d{2,4}\b")
_NUMBER = re.compile(r"\d+([.,]\d+)?")
_UNIX, _SPREADSHEET = datetime(1970, 1, 1, tzinfo=UTC), datetime(1899, 12, 30, tzinfo=UTC)
# By a number's digits before the point: where it counts from, and in what.
_COUNTS = {
    5: (_SPREADSHEET, timedelta(days=1)),
    10: (_UNIX, timedelta(seconds=1)),
    13: (_UNIX, timedelta(milliseconds=1)),
}
_SPANISH_AND_PORTUGUESE_MONTHS = (
    *("ene enero janeiro", "fev febrero fevereiro", "marzo março marco", "abr abril"),
    *("mai mayo maio", "junio junho", "julio julho", "ago agosto"),
    *("set septiembre setiembre setembro", "out octubre outubro", "noviembre novembro"),
    "dic dez diciembre dezembro",
)


class _Words(parser.parserinfo):
    """The words of a date such as "14 de marzo de 2026", beside the English ones."""

    JUMP = [*parser.parserinfo.JUMP, "de", "del"]
    MONTHS: list[Any] = [  # dateutil takes any number of names for a month
        (*english, *others.split())
        for english, others in zip(
            parser.parserinfo.MONTHS, _SPANISH_AND_PORTUGUESE_MONTHS, strict=True
        )
    ]


_PARSER = parser.parser(_Words())


class UnclearTimeError(ValueError):
    def __init__(self, text: str, message: str) -> None:
        super().__init__(f'"{text}" {message}')
        self.text = text


def read_times(texts: Collection[str], *, day_first: bool | None) -> dict[str, datetime | None]:
    """Return the time that each text means, or None for a missing one.

    The column as a whole tells whether 01/02 is in January.
    """
    if day_first is None:
        day_first = _day_comes_first(texts)
    times: dict[str, datetime | None] = {}
    for text in texts:
        try:
            time = None if text.casefold() in MISSING else _read(text, day_first)
        except (ValueError, OverflowError) as error:
            advice = "is not a date. Write it like 2026-03-14 or 2026-03-14 09:30."
            raise UnclearTimeError(text, advice) from error
        times[text] = time and time.replace(tzinfo=time.tzinfo or UTC)
    return times


def _day_comes_first(texts: Collection[str]) -> bool:
    dates = [found for text in texts if (found := _DAY_AND_MONTH.match(text))]
    if any(int(date[1]) > 12 for date in dates):
        return True
    if any(int(date[3]) > 12 for date in dates):
        return False
    for date in dates:
        if date[2] != "." and int(date[1]) != int(date[3]):
            advice = "could be day first or month first. Add --day-first or --month-first."
            raise UnclearTimeError(date.string, advice)
    return True


def _read(text: str, day_first: bool) -> datetime:
    if _NUMBER.fullmatch(text):
        number = float(text.replace(",", "."))
        if count := _COUNTS.get(len(str(int(number)))):
            return count[0] + number * count[1]
    try:
        return datetime.fromisoformat(text)
    except ValueError:
        return _read_loosely(text, day_first)


def _read_loosely(text: str, day_first: bool) -> datetime:
    date = _DAY_AND_MONTH.match(text)
    if date and int(date[3 if day_first else 1]) > 12:
        raise ValueError("dateutil would swap the day and the month, for this row alone")
    # A zone's abbreviation is ambiguous, and a few hours do not matter here.
    with warnings.catch_warnings(action="ignore"):
        one, other = (
            _PARSER.parse(text, default=default, dayfirst=bool(date) and day_first)
            for default in (_UNIX, _SPREADSHEET)
        )
    if one != other:
        raise ValueError("dateutil filled in a part of the date")
    return one
