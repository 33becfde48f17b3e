"""What a QTI 2 item says is correct, and when it shows each piece of feedback."""

import re
from collections import defaultdict
from decimal import Decimal
from itertools import chain
from xml.etree.ElementTree import Element

from questions.formats.lms import keys
from questions.formats.markup import Row
from questions.formats.qti.version2.rules import Rules
from questions.formats.safe_xml import words_in

EVERYONE, RIGHT, WRONG = " everyone", " right", " wrong"  # no identifier has a space
NOBODY = " nobody"  # a missing or partly correct answer has no feedback of its own here

_NAMED = {
    NOBODY: re.compile("partial|unanswered|^empty$"),
    WRONG: re.compile(r"(?:^|[_-])(?:incorrect|wrong)$"),
    RIGHT: re.compile(r"(?:^|(?<!not)[_-])correct$"),
}


class Key:
    """The correct values of one response, in their order, and what each value earns."""

    def __init__(self, item: Element, identifier: str) -> None:
        declarations = item.findall("responseDeclaration")
        named = [each for each in declarations if each.get("identifier") == identifier]
        declaration = next(iter(named or declarations[:1] * (len(declarations) == 1)), Element(""))
        self.cardinality = declaration.get("cardinality", "single")
        self.base_type = declaration.get("baseType", "")
        self.entries = declaration.findall("mapping/mapEntry")
        self.mapped = {
            entry.get("mapKey", "").strip(): keys.number(entry.get("mappedValue", "0"))
            for entry in self.entries
        }
        self.right = [words_in(value) for value in declaration.findall("correctResponse/value")]
        self.rules = Rules(item, declaration.get("identifier", identifier))
        self._is_declared = bool(self.right)
        earning = {value: score for value, score in self.mapped.items() if score > 0}
        self._scores = self.mapped if earning else self.mapped | self.rules.values()
        self.right = self.right or [value for value, score in self._scores.items() if score > 0]

    def weights(self) -> dict[str, Decimal]:
        if not self._is_declared:
            return self._scores
        best = max([*self.mapped.values(), keys.NONE]) or self.rules.best or keys.FULL
        others = self._scores if self.cardinality == "single" else {}
        right = dict.fromkeys(self.right, best)
        return right | others | right


def audiences(item: Element) -> dict[str, str]:
    """By feedback identifier: the one value that brings it up, or RIGHT, WRONG or EVERYONE."""
    seen: dict[str, set[str]] = defaultdict(set)
    for condition in item.iter("responseCondition"):
        otherwise = EVERYONE
        for branch in condition:
            audience = otherwise if branch.tag == "responseElse" else _audience(branch)
            otherwise = WRONG if RIGHT in (audience, otherwise) or otherwise == WRONG else EVERYONE
            for setting in branch.findall("setOutcomeValue"):
                for value in setting.iter("baseValue"):
                    seen[words_in(value)].add(audience)
    return {name: found.pop() if len(found) == 1 else EVERYONE for name, found in seen.items()}


def audience_named(name: str) -> str:
    """Whom a name such as "feedback_wrong" speaks of; empty if it does not say."""
    return next((each for each, words in _NAMED.items() if words.search(name.lower())), "")


def comparison(item: Element) -> Element:
    """The rule that says how near a number must be; an empty one if it must be exact."""
    loose = (each for each in item.iter("equal") if each.get("toleranceMode", "exact") != "exact")
    return next(chain(loose, item.iter("equalRounded")), Element("equal"))


def near(rule: Element, text: str) -> Row:
    """The numbers that the rule takes to equal this one."""
    value, row = keys.number(text), Row(keys.numeral(text))
    if rule.tag == "equalRounded":
        figures = max(-50, min(50, int(keys.number(rule.get("figures", "0")))))
        first = 0 if rule.get("roundingMode") == "decimalPlaces" else value.adjusted() + 1
        return row._replace(tolerance=Decimal(5).scaleb(first - figures - 1))
    scale = abs(value) / 100 if rule.get("toleranceMode") == "relative" else 1
    margins = [abs(keys.number(each)) * scale for each in rule.get("tolerance", "").split()[:2]]
    if len(set(margins)) == 2:
        return keys.between(value - margins[0], value + margins[1])
    return row._replace(tolerance=max(margins, default=keys.NONE))


def _audience(branch: Element) -> str:
    if not len(branch):
        return EVERYONE
    test = branch[0]
    negated = any(each.tag == "not" and each.find("isNull") is None for each in test.iter())
    if test.find(".//correct") is not None:
        return WRONG if negated else RIGHT
    values = [
        each for each in test.iter("baseValue") if each.get("baseType") in ("identifier", "string")
    ]
    return words_in(values[0]) if len(values) == 1 and not negated else EVERYONE
