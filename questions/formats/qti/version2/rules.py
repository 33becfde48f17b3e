"""The answers that a QTI 2 item's rules reward. Some tools declare no key, or only part of it."""

from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal
from xml.etree.ElementTree import Element

from courseiva.errors import InputError
from courseiva.translation import gettext
from questions.formats.lms import keys
from questions.formats.lms.keys import NONE, Weighted
from questions.formats.safe_xml import words_in

_EQUALITIES = ("match", "member", "contains", "stringMatch", "equal", "equalRounded")
_BOUNDS = ("gt", "gte", "lt", "lte")


class Rules:
    def __init__(self, item: Element, response: str) -> None:
        self._response = response
        self._defaults = {
            each.get("identifier"): words_in(each.find("defaultValue/value")) for each in item
        }
        self._rewarded = [
            (tests, points)
            for branch in item.iter()
            if branch.tag in ("responseIf", "responseElseIf")
            if (tests := list(self._tests(branch[:1]))) and (points := self._points(branch)) > 0
        ]
        self.best = max((points for _, points in self._rewarded), default=NONE)

    def values(self) -> dict[str, Decimal]:
        found: dict[str, Decimal] = {}
        for tests, points in self._rewarded:
            for test in tests:
                for value in test.iter("baseValue") if test.tag in _EQUALITIES else ():
                    found[words_in(value)] = max(points, found.get(words_in(value), NONE))
        return found

    def ranges(self) -> list[Weighted]:
        found = []
        for tests, points in self._rewarded:
            bounds = [words_in(test.find("baseValue")) for test in tests if test.tag in _BOUNDS]
            if len(bounds) == 2 and all(bounds):
                found.append(Weighted(keys.between(*map(keys.number, bounds)), points))
            elif bounds:
                raise InputError(gettext("The correct answer is a range without two fixed ends."))
        return found

    def has_patterns(self) -> bool:
        return any(
            test.tag in ("patternMatch", "substring") or test.get("substring") == "true"
            for tests, _ in self._rewarded
            for test in tests
        )

    def _tests(self, expressions: list[Element]) -> Iterator[Element]:
        """The comparisons that the response has to pass."""
        for each in expressions:
            if each.tag in ("and", "or"):
                yield from self._tests(list(each))
            elif any(name.get("identifier") == self._response for name in each.findall("variable")):
                yield each

    def _points(self, branch: Element) -> Decimal:
        points = NONE
        for setting in branch.findall("setOutcomeValue"):
            name = setting.get("identifier", "")
            if "SCORE" not in name.upper():
                continue
            for term in [*setting, *setting.findall("sum/*")]:
                if term.tag == "baseValue":
                    points += _amount(words_in(term))
                elif term.tag == "variable" and term.get("identifier") != name:
                    points += _amount(self._defaults.get(term.get("identifier"), ""))
        return points


def _amount(text: str) -> Decimal:
    with suppress(InputError):
        return keys.number(text)
    return NONE
