"""A QTI 1.2 item's scoring rules, which are the only place where its key is."""

from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple
from xml.etree.ElementTree import Element

from courseiva.errors import InputError
from questions.formats.lms import keys
from questions.formats.safe_xml import words_in


class Condition(NamedTuple):
    tests: list[Element]  # <varequal> and its kin, apart from those under a <not>
    negated: list[Element]
    wanted: list[bool]  # for each test of either kind, in the file's order
    score: Decimal
    feedback: list[str]  # the idents of <itemfeedback>
    goes_on: bool

    @property
    def values(self) -> list[str]:
        return [words_in(test) for test in self.tests]


def conditions(item: Element) -> list[Condition]:
    found = []
    for rule in item.iter("respcondition"):
        tests = [test for holder in rule.findall("conditionvar") for test in _tests(holder, True)]
        found.append(
            Condition(
                tests=[test for test, wanted in tests if wanted],
                negated=[test for test, wanted in tests if not wanted],
                wanted=[wanted for _, wanted in tests],
                score=_score(rule),
                feedback=[link.get("linkrefid", "") for link in rule.findall("displayfeedback")],
                goes_on=rule.get("continue", "No").lower() == "yes",
            )
        )
    if any(each.score > 0 for each in found):
        return found
    # Sakai scores every rule 0 in a question without points, and still links to "Correct".
    return [
        each._replace(score=keys.FULL) if "Correct" in each.feedback else each for each in found
    ]


def _tests(element: Element, wanted: bool) -> Iterator[tuple[Element, bool]]:
    for child in element:
        if child.tag.startswith("var"):
            yield child, wanted
        else:
            yield from _tests(child, wanted != (child.tag == "not"))


def _score(rule: Element) -> Decimal:
    scores = [_change(change) for change in rule.findall("setvar")]
    names = [rule.get("title"), *(link.get("linkrefid") for link in rule.iter("displayfeedback"))]
    if not scores and "correct" in names:  # Blackboard keeps the points elsewhere
        return keys.FULL
    return max(scores, default=keys.NONE)


def _change(change: Element) -> Decimal:
    name, value = change.get("varname", "").lower(), words_in(change)
    if "incorrect" in name:  # Brightspace counts the mistakes too
        return keys.NONE
    if value.lower().endswith(".max") or value == "D2L_Correct":
        return keys.FULL
    try:
        score = keys.number(value)
    except InputError:  # a flag, or another variable: neither says what is correct
        return keys.NONE
    return -score if change.get("action", "").lower() == "subtract" else score
