"""The options and the key of a QTI 1.2 item, for each type of question."""

import re
from collections import defaultdict
from decimal import Decimal
from xml.etree.ElementTree import Element

from courseiva.errors import InputError
from courseiva.translation import gettext
from questions.formats import kinds
from questions.formats.lms import keys
from questions.formats.lms.keys import NONE, Weighted
from questions.formats.markup import EMPTY, Row, Text, joined
from questions.formats.qti.version1 import option_keys
from questions.formats.qti.version1.conditions import Condition, conditions
from questions.formats.qti.version1.material import Material
from questions.formats.safe_xml import words_in
from questions.records import TypeName

MISTAKE = "courseiva_mistake_"  # and its place among the answers


class Answers:
    """Reads an item's answers, and keeps track of which feedback they have used."""

    def __init__(self, item: Element, material: Material) -> None:
        self._material = material
        self._draft = material.draft
        self._conditions = conditions(item)
        self._feedback = {each.get("ident", ""): each for each in item.iter("itemfeedback")}
        self._unused = dict.fromkeys(self._feedback)
        self._texts: dict[str, Text] = {}
        # Feedback that belongs to one answer, by that answer's ident or typed text.
        self._comments: dict[str, dict[str, None]] = defaultdict(dict)
        for condition in self._conditions:
            if len(condition.tests) == 1 and not condition.negated:
                self._comments[condition.values[0]] |= dict.fromkeys(_own(condition))

    @property
    def case_sensitive(self) -> bool:
        tests = [test for each in self._conditions if each.score > 0 for test in each.tests]
        return all(test.get("case", "").lower() == "yes" for test in tests)

    def choices(self, kind: TypeName, response: Element, *, is_one_gap: bool = False) -> list[Row]:
        labels = list(response.iter("response_label"))
        idents = [label.get("ident", "").strip() for label in labels]
        rules = self._about(response) if is_one_gap else self._conditions
        weights = option_keys.weights(rules, idents, self._draft)
        shuffled = any(each.get("shuffle", "").lower() == "yes" for each in response.iter())
        answers = []
        for label, ident, weight in zip(labels, idents, weights, strict=True):
            in_brightspace = re.sub(r"_A(?=\d+$)", "_IF", ident)
            rationale = self._rationale(ident, f"{ident}_fb", ident, in_brightspace)
            pinned = shuffled and label.get("rshuffle", "").lower() == "no"
            row = Row(self._material.text(label), rationale=rationale, pinned=pinned)
            answers.append(Weighted(row, weight))
        return keys.keyed(self._draft, kind, answers)

    def _about(self, response: Element) -> list[Condition]:
        name = response.get("ident")
        return [
            each._replace(tests=[test for test in each.tests if test.get("respident") == name])
            for each in self._conditions
        ]

    def are_verdicts(self, response: Element) -> bool:
        """Whether each option is a statement to judge true or false, as in a Kprim question."""
        idents = [label.get("ident", "").strip() for label in response.iter("response_label")]
        return bool(option_keys.verdicts(self._conditions, idents))

    def steps(self, response: Element) -> list[Row]:
        labels = {label.get("ident", ""): label for label in response.iter("response_label")}
        tests = [test for each in self._conditions if each.score > 0 for test in each.tests]
        if all(test.get("respident") in labels for test in tests):
            # Brightspace names the step, and gives its place.
            tests.sort(key=lambda test: keys.number(words_in(test)))
            order = [test.get("respident", "") for test in tests]
        else:
            tests.sort(key=lambda test: keys.number(test.get("index", "0")))
            order = list(dict.fromkeys(map(words_in, tests)))
        if sorted(order) != sorted(labels):
            raise InputError(gettext("The answer key does not put every step in order."))
        return keys.ordered(
            [
                Row(self._material.text(labels[ident]), rationale=self._used(f"{ident}_fb"))
                for ident in order
            ]
        )

    def pairs(self, responses: list[Element]) -> list[Row]:
        chosen = {
            test.get("respident", ""): words_in(test)
            for condition in self._conditions
            if condition.score > 0
            for test in condition.tests
        }
        rows, offered = [], dict[Text, None]()
        for response in responses:
            ident = response.get("ident", response.get("respident", ""))
            labels = response.iter("response_label")
            matches = {label.get("ident", ""): self._material.match(label) for label in labels}
            if chosen.get(ident) not in matches:
                raise InputError(gettext("An item has no correct match."))
            offered |= dict.fromkeys(matches.values())
            rationale = self._used(f"{ident.removeprefix('response_')}_fb")
            rows.append(
                Row(
                    self._material.text(response), rationale=rationale, match=matches[chosen[ident]]
                )
            )
        used = {row.match for row in rows}
        spare = [Row(EMPTY, match=match) for match in offered if match not in used]
        return keys.paired(self._draft, rows + spare)

    def grouped_pairs(self, response: Element) -> list[Row]:
        """One list holds both sides, and each rule names a pair."""
        labels = {label.get("ident", ""): label for label in response.iter("response_label")}
        items = [ident for ident, label in labels.items() if label.get("match_group")]
        partners: dict[str, tuple[str, Text]] = {}
        for condition in self._conditions:
            for value in condition.values if condition.score > 0 else ():
                pair = sorted(re.split(r"\s*,\s*", value), key=lambda ident: ident not in items)
                if len(pair) != 2 or not set(pair) <= labels.keys():
                    raise InputError(
                        gettext("The answer key names a pair that the question does not have.")
                    )
                if pair[0] in partners:
                    raise InputError(
                        gettext("Matching an item with several others is not supported.")
                    )
                partners[pair[0]] = pair[1], self._rationale(value)
        if not partners.keys() >= set(items):
            self._draft.warn(gettext("Items that match nothing were left out."))
        text, match = self._material.text, self._material.match
        rows = [
            Row(text(labels[item]), rationale=rationale, match=match(labels[partner]))
            for item, (partner, rationale) in partners.items()
        ]
        used = {*items, *partners, *(partner for partner, _ in partners.values())}
        spare = [Row(EMPTY, match=match(labels[ident])) for ident in labels if ident not in used]
        return keys.paired(self._draft, rows + spare)

    def typed(self, *, has_wildcards: bool) -> list[Row]:
        scores: dict[tuple[str, str], Decimal] = {}
        for condition in sorted(self._conditions, key=lambda each: each.score <= 0):
            for test, value in zip(condition.tests, condition.values, strict=True):
                text = value if has_wildcards else kinds.literal(value)
                if test.tag == "varsubstring":
                    self._draft.warn(
                        gettext('Any answer that contains "%(text)s" is accepted.')
                        % {"text": value[:60]}
                    )
                    text = f"*{text}*"
                scores[text, value] = max(condition.score, scores.get((text, value), NONE))
        answers = [
            Weighted(Row(text, rationale=self._rationale(value)), score)
            for (text, value), score in scores.items()
        ]
        return self._with_mistakes("short", answers)

    def numbers(self) -> list[Row]:
        answers = [
            Weighted(row._replace(rationale=self._used(*_own(condition))), condition.score)
            for condition in self._conditions
            for row in _numbers(condition)
        ]
        return self._with_mistakes("numerical", answers)

    def remaining_feedback(self) -> tuple[Text, Text, Text]:
        """What no option has used: for everyone, for a correct answer and for an incorrect one."""
        right, wrong = set[str](), set[str]()
        settled = False  # whether a correct answer has stopped the rules before this one
        for condition in self._conditions:
            if condition.score > 0:
                right.update(condition.feedback)
                settled = settled or not condition.goes_on
            elif settled or condition.negated:
                wrong.update(condition.feedback)
        groups: dict[str, list[str]] = defaultdict(list)
        for ident in self._unused:
            if self._feedback[ident].find("hint") is not None:
                self._draft.leave_out(gettext("Hints are not kept."))
            elif "incorrect" in ident.lower() or (
                ident in wrong and ident not in right and ident != "general_fb"
            ):
                groups["wrong"].append(ident)
            else:
                is_right = ident in right and ident not in wrong and ident != "general_fb"
                groups["right" if is_right or _is_shared(ident) == "correct" else "all"].append(
                    ident
                )
        return (
            self._used(*groups["all"]),
            self._used(*groups["right"]),
            self._used(*groups["wrong"]),
        )

    def _with_mistakes(self, kind: TypeName, answers: list[Weighted]) -> list[Row]:
        for ident, feedback in self._feedback.items():
            if re.fullmatch(f"{MISTAKE}[0-9]{{1,6}}", ident):
                row = Row(title := feedback.get("title", "").strip(), rationale=self._used(ident))
                if kind == "numerical":
                    value, _, margin = title.partition("±")
                    row = row._replace(text=keys.numeral(value), tolerance=abs(keys.number(margin)))
                answers.insert(int(ident.removeprefix(MISTAKE)), Weighted(row, NONE))
        return keys.keyed(self._draft, kind, answers)

    def _rationale(self, value: str, *named: str) -> Text:
        return self._used(*self._comments.get(value, ()), *named)

    def _used(self, *idents: str) -> Text:
        for ident in idents:
            if ident in self._feedback and ident not in self._texts:
                self._unused.pop(ident)
                self._texts[ident] = self._material.text(self._feedback[ident])
        return joined(dict.fromkeys(self._texts[each] for each in idents if each in self._texts))


def _is_shared(ident: str) -> str:
    """The name of feedback that is not about one answer; empty for any other."""
    name = ident.lower().removesuffix("_fb")
    return name if name in ("general", "correct", "incorrect", "general_incorrect") else ""


def _own(condition: Condition) -> list[str]:
    return [ident for ident in condition.feedback if not _is_shared(ident)]


def _numbers(condition: Condition) -> list[Row]:
    values = defaultdict(list)
    for test in condition.tests:
        if words_in(test):
            values[test.tag.removesuffix("e")].append(keys.numeral(words_in(test)))
    lows, highs = map(Decimal, values["vargt"]), map(Decimal, values["varlt"])
    if len(values["vargt"]) != len(values["varlt"]):
        if condition.score > 0:
            raise InputError(gettext("The correct answer is a range that is open at one end."))
        return []
    ranges = [keys.between(low, high) for low, high in zip(lows, highs, strict=True)]
    exact = values["varequal"]
    if len(ranges) == len(exact) == 1:  # Canvas gives the value, and then its margin
        distance = abs(Decimal(exact[0]) - Decimal(str(ranges[0].text)))
        if distance <= ranges[0].tolerance:
            return ranges if distance else [ranges[0]._replace(text=exact[0])]
    return [*ranges, *map(Row, exact)]
