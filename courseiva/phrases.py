"""Messages that are kept as data, and worded in the language of whoever reads them later.

    told = phrase("%(name)s closes on %(day)s.", name=assignment.name, day=closes.date())
    worded(told.stored())

A stored phrase holds its English pattern, so it still reads after a release has dropped that.
"""

import json
from dataclasses import dataclass, field
from datetime import date, datetime
from decimal import Decimal
from typing import Any, TypeAlias
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from django.utils.formats import date_format

from courseiva import dates, translation

# Text is shown as it is. A time is shown in its own zone, and a list with commas.
Value: TypeAlias = "str | int | float | Decimal | date | Phrase | list[Value]"


@dataclass(frozen=True)
class Phrase:
    """A message and its values. `str()` words it in the active language."""

    pattern: str
    values: dict[str, Value] = field(default_factory=dict)
    plural: str = ""  # the pattern for any other `count` than one

    def __str__(self) -> str:
        if self.plural:
            count = self.values["count"]
            assert isinstance(count, int)
            pattern = translation.ngettext(self.pattern, self.plural, count)
        else:
            pattern = translation.gettext(self.pattern)
        shown = {name: _shown(value) for name, value in self.values.items()}
        # xgettext takes "%%" for a percent sign, so it is one with or without values.
        return pattern % shown if shown else pattern.replace("%%", "%")

    def stored(self) -> dict[str, Any]:
        """Return the phrase as JSON can hold it."""
        values = {name: _stored(value) for name, value in self.values.items()}
        return {"pattern": self.pattern, "plural": self.plural, "values": values}


def phrase(pattern: str, /, **values: Value) -> Phrase:
    return Phrase(pattern, values)


def nphrase(singular: str, plural: str, count: int, /, **values: Value) -> Phrase:
    """Return a phrase whose wording depends on a number, which it has as `%(count)s`."""
    return Phrase(singular, values | {"count": count}, plural)


def sentences(*parts: Phrase | str) -> Phrase:
    """Return whole sentences as one phrase. Text that a person typed stays as it is."""
    values: dict[str, Value] = {str(place): part for place, part in enumerate(parts) if part}
    return Phrase(" ".join(f"%({name})s" for name in values), values)


def english_and_stored(message: Phrase | str) -> tuple[str, dict[str, Any] | None]:
    """Return what a row keeps of a message: text to search and export, and data to word."""
    if not isinstance(message, Phrase):
        return message, None
    with translation.untranslated():
        return str(message), message.stored()


def worded(stored: dict[str, Any]) -> str:
    """Return the text of a stored phrase, in the active language."""
    return str(restored(stored))


def restored(stored: dict[str, Any]) -> Phrase:
    values = {name: _restored(value) for name, value in stored["values"].items()}
    return Phrase(stored["pattern"], values, stored["plural"])


class PhraseText(str):
    """A phrase for callers that expect text. It is the English text, and `str()` words it."""

    wording: Phrase

    def __new__(cls, wording: Phrase) -> "PhraseText":
        with translation.untranslated():
            text = super().__new__(cls, str(wording))
        text.wording = wording
        return text

    def __getnewargs__(self) -> tuple[Any]:  # for copies and pickles
        return (self.wording,)

    def __str__(self) -> str:
        return str(self.wording)


def with_stored_phrases(value: Any) -> Any:
    """Return a list with each `PhraseText` as data, since JSON would keep only its English."""
    if not isinstance(value, list):
        return value
    return [each.wording.stored() if isinstance(each, PhraseText) else each for each in value]


class PhraseEncoder(json.JSONEncoder):
    """For a `JSONField` that holds a list of `PhraseText` and plain text."""

    def encode(self, value: Any) -> str:
        return super().encode(with_stored_phrases(value))


class PhraseDecoder(json.JSONDecoder):
    def decode(self, text: str, *args: Any) -> Any:
        found = super().decode(text, *args)
        if not isinstance(found, list):
            return found
        return [PhraseText(restored(each)) if isinstance(each, dict) else each for each in found]


def _shown(value: Value) -> str:
    match value:
        case list():
            return ", ".join(map(_shown, value))
        case datetime():
            return dates.in_full(value)
        case date():
            return date_format(value)
        case float() | Decimal():
            return translation.number(value)
    return str(value)


def _stored(value: Value) -> Any:
    match value:
        case list():
            return [_stored(each) for each in value]
        case Phrase():
            return value.stored()
        case datetime():
            return {"time": value.isoformat(), "zone": getattr(value.tzinfo, "key", "")}
        case date():
            return {"date": value.isoformat()}
        case Decimal():
            return {"number": str(value)}
        case int() | float():
            return value
    return str(value)


def _restored(value: Any) -> Value:
    match value:
        case list():
            return [_restored(each) for each in value]
        case {"pattern": _}:
            return restored(value)
        case {"time": time, "zone": zone}:
            moment = datetime.fromisoformat(time)  # which keeps its offset from UTC
            try:
                return moment.astimezone(ZoneInfo(zone))
            except (ValueError, ZoneInfoNotFoundError):  # it had no zone, or this server lacks it
                return moment
        case {"date": day}:
            return date.fromisoformat(day)
        case {"number": digits}:
            return Decimal(digits)
    plain: Value = value
    return plain
