"""Reading a number as people type it, in any language, and saying how it was read."""

import re
import unicodedata
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction

from babel import Locale, UnknownLocaleError
from babel.numbers import NumberFormatError, get_decimal_symbol, parse_decimal

from courseiva.translation import gettext
from questions.types import lookalikes

MAX_LENGTH = 500
# Between them, these write digits in every common way: 1,234.5 and 1.234,5 and 1,23,456.5.
_NOTATIONS = ("en", "de", "en_IN")
_ARABIC_MARKS = str.maketrans("٫٬٪،", ". %,")
_THOUSANDS_GAP = re.compile(r"(?<=\d)[ '](?=\d{3}(?![\d/]))")
_FRACTION = re.compile(r"([+-]?) ?(?:(\d+) )?(\d+) ?/ ?([1-9]\d*)")
_DECIMAL = re.compile(r"([+-]?)([.,]?\d[\d.,]*)(?:e([+-]?\d{1,3}))?", re.IGNORECASE)
_SPACE = re.compile(r"(?<!\d) | (?!\d)")  # "4 2" keeps its own, and so is not 42
# The letters of a unit whose case changes the amount: bits or bytes, milli or mega, pico or peta.
_CASED = re.compile(
    r"(?<![a-z])(?:(?:[kmgtpe]i?)?(b)(?=ps\b|\b)|([mp])(?=(?:wh?|v|ah?|j|ω|pa)\b))", re.IGNORECASE
)
_LARGE_BYTES = re.compile(r"[MGTP]i?B")


def readings(text: str, unit: str, language: str) -> list[Fraction]:
    """Return the numbers that the text can mean, the likeliest for this language first.

    There are two only where the language's thousands mark could be a decimal mark: 1,125 in
    English, and 1.125 in Spanish.
    """
    text = _without_unit(lookalikes.plain(text).translate(_ARABIC_MARKS), unit)
    text = _THOUSANDS_GAP.sub("", "".join(map(_spelled_out, text))).strip()
    if len(text) > MAX_LENGTH:
        return []
    if found := _FRACTION.fullmatch(text):
        amount = int(found[2] or 0) + Fraction(int(found[3]), int(found[4]))
        return [-amount if found[1] == "-" else amount]
    if found := _DECIMAL.fullmatch(_SPACE.sub("", text)):
        scale = Fraction(f"{found[1]}1e{found[3] or 0}")
        return [scale * amount for amount in _amounts(found[2], language)]
    return []


def how_it_reads(text: str, unit: str, language: str) -> str:
    """Return what to tell a learner who is typing this. It depends on no answer key."""
    numbers = [written(each, language) for each in readings(text, unit, language)]
    if len(numbers) == 2:
        return gettext(
            "This can mean %(whole)s or %(decimal)s. Type the one that you mean."
        ) % dict(zip(("whole", "decimal"), numbers, strict=True))
    if numbers:
        return gettext("Read as %(number)s.") % {"number": f"{numbers[0]} {unit}".strip()}
    if unit:
        return gettext(
            "This is not a number in %(unit)s. Type only the number, or your answer will be "
            "incorrect."
        ) % {"unit": unit}
    return gettext("This is not a number. Type only the number, or your answer will be incorrect.")


def written(number: Fraction, language: str) -> str:
    """Return the number so that it has one meaning: 1125, 1.1250 or 1/3."""
    decimal = Decimal(number.numerator) / number.denominator
    if decimal != number:
        return str(number)
    text = f"{decimal:f}" if abs(decimal.adjusted()) < 20 else f"{decimal.normalize():e}"
    if re.fullmatch(r"-?[1-9]\d{0,2}\.\d{3}", text):  # or it would look like thousands
        text += "0"
    return text.replace(".", get_decimal_symbol(_locale(language)))


def _locale(language: str) -> Locale:
    try:
        return Locale.parse(language, sep="-")
    except UnknownLocaleError:  # Django has a few languages that Babel lacks
        return Locale("en")


def _amounts(digits: str, language: str) -> list[Fraction]:
    found = []
    for locale in (_locale(language), *_NOTATIONS):
        with suppress(NumberFormatError, ArithmeticError):  # the second, for too many digits
            found.append(Fraction(parse_decimal(digits, locale, strict=True)))
    return [*found[:1], *{other for other in found if other < found[0]}]


def _spelled_out(char: str) -> str:
    if unicodedata.decomposition(char).startswith("<fraction>"):
        char = " " + unicodedata.normalize("NFKC", char)
    return char.replace("⁄", "/")


def _without_unit(text: str, unit: str) -> str:
    """The unit may come first, as in $5. A question without one allows a percent sign."""
    unit = unicodedata.normalize("NFKC", lookalikes.plain(unit)).replace(" ", "") or "%"
    places = [index for index, char in enumerate(text) if char != " "]
    if len(places) > len(unit):
        start, end = places[len(unit)], places[-len(unit)]
        if _is_unit(text[end:], unit):
            return text[:end].strip()
        if _is_unit(text[:start], unit):
            return text[start:]
    return text


def _is_unit(typed: str, unit: str) -> bool:
    typed = unicodedata.normalize("NFKC", typed).replace(" ", "")
    if typed.casefold() != unit.casefold():
        return False
    # Nothing else is written gb or mb, while Gb and kb are bits.
    is_all_small = typed.islower() and _LARGE_BYTES.match(unit)
    return bool(is_all_small) or _CASED.findall(typed) == _CASED.findall(unit)
