"""One QTI 2 item as a question."""

import re
from collections import defaultdict
from decimal import Decimal
from functools import partial
from xml.etree.ElementTree import Element

from courseiva.errors import InputError
from courseiva.translation import gettext
from questions.formats import kinds
from questions.formats.lms import gaps, keys
from questions.formats.lms.collector import Reading, unsupported
from questions.formats.lms.keys import NONE, Weighted
from questions.formats.markup import EMPTY, Draft, FindFile, Row, Text, joined
from questions.formats.markup.draft import MAX_ANSWERS
from questions.formats.markup.text import BLANK
from questions.formats.qti.version2 import gapped, hotspots, scoring
from questions.formats.qti.version2.body import is_interaction, is_withheld, lifted
from questions.formats.qti.version2.scoring import EVERYONE, NOBODY, RIGHT, WRONG
from questions.formats.safe_xml import source_of, words_in
from questions.records import Question, TypeName
from questions.types.base import MAX_OPTIONS

_CHOICES = ("simpleChoice", "inlineChoice", "simpleAssociableChoice", "hottext", "hotspotChoice")
_IN_A_SENTENCE = ("textEntryInteraction", "inlineChoiceInteraction")
_VARIABLE = ("printedVariable", "templateBlock", "templateInline", "setCorrectResponse")


def read_item(
    item: Element, where: str, reading: Reading, find: FindFile | None, topic: str = ""
) -> None:
    if any(map(is_interaction, item.iter())):
        reading.add(where, partial(_question, item, find, topic), source_of(item))
    else:
        reading.not_a_question(where, words_in(item.find("itemBody")))


def _question(item: Element, find: FindFile | None, topic: str, draft: Draft) -> Question:
    body = item.find("itemBody")
    interactions = [] if body is None else list(filter(is_interaction, body.iter()))
    has_gaps = len(interactions) > 1 and all(each.tag in _IN_A_SENTENCE for each in interactions)
    if body is None or (len(interactions) != 1 and not has_gaps):
        raise InputError(gettext("Questions with several parts are not supported."))
    if len(interactions) > MAX_OPTIONS:
        raise InputError(gettext("It has more than %(most)d gaps.") % {"most": MAX_OPTIONS})
    is_template = item.find("templateDeclaration") is not None
    if is_template and any(element.tag in _VARIABLE for element in item.iter()):
        raise InputError(
            gettext("Template questions, whose values change each time, are not supported.")
        )
    if any(element.tag in ("assessmentStimulusRef", "include") for element in item.iter()):
        draft.warn(gettext("The question shows a passage from another file, which was left out."))
    interaction = interactions[0]
    if has_gaps:
        return _with_gaps(item, body, interactions, find, topic, draft)
    answers = _Answers(item, interaction, draft, find)
    kind, rows = answers.read()
    general, right, wrong = answers.remaining_feedback()
    rows, explanation = keys.with_outcomes(draft, kind, rows, general, right=right, wrong=wrong)

    has_setting = kind in ("single", "multiple", "matching", "grid", "gaps")
    shuffle = not has_setting or _is_true(interaction.get("shuffle"))
    if kind != "gaps":
        _leave_only_text(interaction)
    return draft.question(
        kind,
        draft.element(body, find),
        rows,
        explanation,
        id=item.get("identifier", "").strip(),
        topic=topic,
        shuffle=shuffle,
        case_sensitive=kind == "short" and answers.case_sensitive,
    )


def _with_gaps(
    item: Element,
    body: Element,
    interactions: list[Element],
    find: FindFile | None,
    topic: str,
    draft: Draft,
) -> Question:
    shuffle = any(_is_true(each.get("shuffle")) for each in interactions)
    # Lifted first, because feedback does not say which gap it is about.
    feedback = lifted(item, is_withheld)
    solutions = [
        each for each in feedback if "solution" in each.get("outcomeIdentifier", "").lower()
    ]
    if any(words_in(each) for each in feedback if each not in solutions):
        draft.leave_out(gettext("Comments on questions with several gaps are not kept."))
    rows, capitals = [], False
    for number, interaction in enumerate(interactions, 1):
        answers = _Answers(item, interaction, draft, find)
        kind, own = answers.read()
        if kind == "numerical":
            if any(row.tolerance for row in own):
                raise InputError(gettext("Gaps for a number with a tolerance are not supported."))
            draft.warn(
                gettext("A number in a gap must now be typed exactly as it is in the answer key.")
            )
        as_gap = gaps.typed if interaction.tag == "textEntryInteraction" else gaps.menu
        rows += as_gap(draft, number, [Weighted(row, Decimal(row.correct)) for row in own])
        capitals = capitals or (kind == "short" and answers.case_sensitive)
        gapped.leave_mark(interaction, number)
    return draft.question(
        "gaps",
        draft.element(body, find),
        rows,
        joined(draft.element(each, find) for each in solutions),
        id=item.get("identifier", "").strip(),
        topic=topic,
        shuffle=shuffle,
        case_sensitive=capitals,
    )


def _leave_only_text(interaction: Element) -> None:
    """What the interaction adds to the stem."""
    if interaction.tag == "hottextInteraction":
        for words in interaction.iter("hottext"):
            words.tag = "u"
        interaction.tag = "div"
        return
    in_a_sentence = interaction.tag in _IN_A_SENTENCE
    interaction.text = BLANK if in_a_sentence else ""
    interaction.tag = "span" if in_a_sentence else "div"
    interaction[:] = interaction.findall("prompt")


def _audience(name: str, outcome: str, by_rules: dict[str, str], options: set[str]) -> str:
    if "solution" in outcome.lower():
        return EVERYONE
    tested = by_rules.get(name, EVERYONE)
    # A rule may test a flag, such as "incorrect", that an earlier one has set.
    flagged = "" if tested in options else scoring.audience_named(tested)
    return scoring.audience_named(name) or flagged or tested


def _is_true(value: str | None) -> bool:
    return (value or "").lower() in ("true", "1")


class _Answers:
    def __init__(
        self, item: Element, interaction: Element, draft: Draft, find: FindFile | None
    ) -> None:
        self._item, self._interaction, self._draft = item, interaction, draft
        self._find = find
        self._text = partial(draft.element, find=find)
        self._key = scoring.Key(item, interaction.get("responseIdentifier", ""))
        self._choices = [each for each in interaction.iter() if each.tag in _CHOICES]
        self._feedback: dict[str, list[Element]] = defaultdict(list)  # by its audience
        names = {choice.get("identifier", "") for choice in self._choices}
        if len(names) < len(self._choices):
            raise InputError(
                gettext("Two options have the same identifier, so the answer key is unclear.")
            )
        for choice in self._choices:
            self._feedback[choice.get("identifier", "")] += lifted(choice, is_withheld)
        audiences = scoring.audiences(item)
        for feedback in lifted(item, is_withheld):
            name, outcome = feedback.get("identifier", ""), feedback.get("outcomeIdentifier", "")
            audience = name if name in names else _audience(name, outcome, audiences, names)
            if feedback.get("showHide") == "hide":
                audience = WRONG if audience == RIGHT or audience in self._key.right else EVERYONE
            if "hint" in f"{name} {outcome}".lower():
                draft.leave_out(gettext("Hints are not kept."))
            elif audience != NOBODY:
                self._feedback[audience].append(feedback)
            elif words_in(feedback):
                draft.leave_out(
                    gettext("Comments on missing or partly correct answers are not kept.")
                )

    @property
    def case_sensitive(self) -> bool:
        """Only where the file says so: tools that write no setting do not agree on one."""
        tests = [*self._key.entries, *self._item.iter("stringMatch")]
        return bool(tests) and all(_is_true(test.get("caseSensitive")) for test in tests)

    def read(self) -> tuple[TypeName, list[Row]]:
        match self._interaction.tag:
            case "choiceInteraction" | "inlineChoiceInteraction":
                return self._chosen()
            case "hottextInteraction":
                if len(set(map(words_in, self._choices))) < len(self._choices):
                    raise InputError(
                        gettext("Words to select in a text are not supported if they repeat.")
                    )
                self._draft.warn(
                    gettext("The words to select in the text are now options below it.")
                )
                return self._chosen()
            case "extendedTextInteraction" if self._key.rules.values():
                return self._typed()
            case "orderInteraction":
                return "ordering", self._steps()
            case "matchInteraction" | "associateInteraction":
                return gaps.grid_or_matching(self._pairs())
            case "gapMatchInteraction":
                return "gaps", gapped.from_word_bank(self._item, self._interaction, self._draft)
            case "hotspotInteraction":
                return "hotspot", self._regions()
            case "textEntryInteraction" | "sliderInteraction":
                return self._typed()
        name = re.sub("(?=[A-Z])", " ", self._interaction.tag.removesuffix("Interaction")).lower()
        raise unsupported("essay" if name == "extended text" else name)

    def remaining_feedback(self) -> tuple[Text, Text, Text]:
        right, wrong = self._feedback_for(RIGHT), self._feedback_for(WRONG)
        return joined(map(self._feedback_for, list(self._feedback))), right, wrong

    def _feedback_for(self, audience: str) -> Text:
        return joined(dict.fromkeys(map(self._text, self._feedback.pop(audience, []))))

    def _rows(self, choices: list[Element]) -> dict[str, Row]:
        shuffled = _is_true(self._interaction.get("shuffle"))
        return {
            (name := choice.get("identifier", "")): Row(
                self._text(choice),
                rationale=self._feedback_for(name),
                pinned=shuffled and _is_true(choice.get("fixed")),
            )
            for choice in choices
        }

    def _chosen(self) -> tuple[TypeName, list[Row]]:
        options, weights = self._rows(self._choices), self._key.weights()
        if not set(self._key.right) <= options.keys():
            raise InputError(
                gettext("The answer key names an option that the question does not have.")
            )
        kind: TypeName = "single" if self._key.cardinality == "single" else "multiple"
        answers = [Weighted(row, weights.get(name, NONE)) for name, row in options.items()]
        rows = keys.keyed(self._draft, kind, answers)
        return "truefalse" if kind == "single" and keys.true_or_false(rows) else kind, rows

    def _regions(self) -> list[Row]:
        size = hotspots.read_image(self._interaction, self._draft, self._find)
        for number, choice in enumerate(self._choices, 1):
            if not (label := choice.get("hotspotLabel", "").strip()):
                label = f"Region {number}"  # content, so it is not translated
                self._draft.warn(
                    gettext("Name the regions, for learners who cannot see the image.")
                )
            choice.text = label
        rows = self._chosen()[1]
        return [
            row._replace(match=hotspots.area_of(choice, size))
            for row, choice in zip(rows, self._choices, strict=True)
        ]

    def _steps(self) -> list[Row]:
        steps = self._rows(self._choices)
        if not set(self._key.right) <= steps.keys() or not self._key.right:
            raise InputError(gettext("The answer key does not put the steps in order."))
        if len(self._key.right) < len(steps):
            self._draft.warn(
                gettext("Steps that have no place in the correct order were left out.")
            )
        return keys.ordered([steps[name] for name in self._key.right])

    def _pairs(self) -> list[Row]:
        rows = self._rows(self._choices)
        pairs = [pair.split() for pair in dict.fromkeys(self._key.right)]
        if any(len(pair) != 2 or not set(pair) <= rows.keys() for pair in pairs):
            raise InputError(
                gettext("The answer key names a pair that the question does not have.")
            )
        first_set = self._interaction.findall("simpleMatchSet[1]/simpleAssociableChoice")
        items = {each.get("identifier") for each in first_set} or {pair[0] for pair in pairs}
        pairs = [sorted(pair, key=lambda name: name not in items) for pair in pairs]
        partners = {item: match for item, match in pairs}  # noqa: C416
        if len(partners) < len(pairs):  # headings first, each with several things under it
            partners, items = {match: item for item, match in pairs}, {*(rows.keys() - items)}
        if len(partners) < len(pairs):
            raise InputError(gettext("Matching each item with several others is not supported."))
        if partners and len(partners) < len(items):
            self._draft.warn(gettext("Items that match nothing were left out."))
        texts = {name: row.text for name, row in rows.items() if isinstance(row.text, Text)}
        whole = [
            row._replace(match=texts[partners[name]])
            for name, row in rows.items()
            if name in partners
        ]
        used = {*items, *partners.values()}
        spare = [Row(EMPTY, match=text) for name, text in texts.items() if name not in used]
        return keys.paired(self._draft, whole + spare)

    def _typed(self) -> tuple[TypeName, list[Row]]:
        if self._key.base_type in ("float", "integer"):
            return "numerical", keys.keyed(self._draft, "numerical", self._numbers())
        if self._key.rules.has_patterns():
            self._draft.warn(
                gettext(
                    "Answers that only match a pattern were accepted, and now count as incorrect."
                )
            )
        answers = [
            Weighted(Row(kinds.literal(text), rationale=self._feedback_for(text)), weight)
            for text, weight in self._key.weights().items()
        ]
        return "short", keys.keyed(self._draft, "short", answers)

    def _numbers(self) -> list[Weighted]:
        """Beside a range, the declared value is only an example, and may be one of its ends."""
        ranges, rule = self._key.rules.ranges(), scoring.comparison(self._item)
        return ranges + [
            Weighted(scoring.near(rule, text)._replace(rationale=self._feedback_for(text)), weight)
            for text, weight in self._key.weights().items()
            if not any(
                weight <= points
                and abs(keys.number(text) - Decimal(str(row.text))) <= row.tolerance
                for row, points in ranges[:MAX_ANSWERS]
            )
        ]
