"""One question as a QTI 1.2 item, in the shapes that Canvas looks for."""

import re
import zlib
from random import Random
from xml.etree.ElementTree import Element

from courseiva.translation import gettext
from questions.formats.lms import keys
from questions.formats.lms.export import Writing
from questions.formats.markup.export import Exported, Field
from questions.formats.qti.version1.answers import MISTAKE
from questions.formats.safe_xml import add
from questions.records import Option, Question

TYPES = {
    "single": "multiple_choice_question",
    "multiple": "multiple_answers_question",
    "truefalse": "true_false_question",
    "ordering": "ordering_question",
    "matching": "matching_question",
    "short": "short_answer_question",
    "numerical": "numerical_question",
}
_RESPONSE = "response1"
_WILDCARD = re.compile(r"(?<!\\)\*")


def add_item(
    section: Element, ident: str, question: Question, texts: Exported, writing: Writing
) -> None:
    element = add(section, "item", ident=ident, title=question.id or "Question")
    item = _Item(element, question, texts, writing)
    match question.type:
        case "matching":
            item.add_pairs()
        case "ordering":
            item.add_steps()
        case "short" | "numerical":
            item.add_typed()
        case _:
            item.add_choices()


class _Item:
    def __init__(
        self, element: Element, question: Question, texts: Exported, writing: Writing
    ) -> None:
        self._element, self._question, self._texts, self._writing = (
            element,
            question,
            texts,
            writing,
        )
        self._options = {
            str(number): option for number, option in enumerate(question.options, 1001)
        }
        self._has_wildcards = question.type == "short" and any(
            _WILDCARD.search(option.text) for option in question.options if option.correct
        )
        self._add_metadata()
        self._presentation = add(element, "presentation")
        _material(self._presentation, texts.stem.html)
        self._rules = add(element, "resprocessing")
        limits = {"maxvalue": "100", "minvalue": "0"}
        add(add(self._rules, "outcomes"), "decvar", varname="SCORE", vartype="Decimal", **limits)
        if (explanation := texts.explanation).text:
            add(self._rule(feedback=self._feedback("general_fb", explanation)), "other")

    def add_choices(self) -> None:
        multiple = self._question.type == "multiple"
        response = add(
            self._presentation,
            "response_lid",
            ident=_RESPONSE,
            rcardinality="Multiple" if multiple else "Single",
        )
        choices = add(response, "render_choice", shuffle="Yes" if self._question.shuffle else "No")
        for ident in self._shuffled():
            self._label(choices, ident, self._options[ident])
        for ident, option in self._options.items():
            if feedback := self._rationale(ident, option):
                _equal(self._rule(feedback=feedback), ident)
        if multiple:
            every = add(self._rule(score="100"), "and")
            for ident, option in self._options.items():
                _equal(every if option.correct else add(every, "not"), ident)
            return
        for ident, option in self._options.items():
            if option.correct:
                _equal(self._rule(score="100"), ident)

    def add_steps(self) -> None:
        self._writing.notes.append(gettext("Canvas has ordering questions only in New Quizzes."))
        response = add(self._presentation, "response_lid", ident=_RESPONSE, rcardinality="Ordered")
        steps = add(
            add(add(response, "render_extension"), "ims_render_object", shuffle="Yes"), "flow_label"
        )
        # Not in the correct order, in case a tool shows them as they come.
        for ident in sorted(
            self._options, key=lambda ident: zlib.crc32(self._options[ident].text.encode())
        ):
            self._label(steps, ident, self._options[ident])
        condition = self._rule(score="100")
        for ident, option in self._options.items():
            _equal(condition, ident)
            self._rationale(ident, option)

    def add_pairs(self) -> None:
        entries = {
            option.match: self._texts.menu_entry(option.match) for option in self._question.options
        }
        if any(entry != match.strip() for match, entry in entries.items()):
            self._writing.lose(gettext("Markdown in matches is not kept."))
        if any(option.rationale for option in self._question.options if not option.text.strip()):
            self._writing.lose(gettext("Rationales of extra matches are not kept."))
        idents = {match: str(number) for number, match in enumerate(entries, 5001)}
        pairs = {ident: option for ident, option in self._options.items() if option.text.strip()}
        for ident, option in pairs.items():
            name = f"response_{ident}"
            response = add(self._presentation, "response_lid", ident=name)
            _material(response, self._texts.field(option.text).html)
            choices = add(
                response, "render_choice", shuffle="Yes" if self._question.shuffle else "No"
            )
            for match, entry in entries.items():
                _material(add(choices, "response_label", ident=idents[match]), entry, "text/plain")
            share = self._rule(score=f"{100 / len(pairs):.2f}", adds=True)
            _equal(share, idents[option.match], name)
            if feedback := self._rationale(ident, option):
                _equal(add(self._rule(feedback=feedback), "not"), idents[option.match], name)

    def add_typed(self) -> None:
        is_number = self._question.type == "numerical"
        response = add(self._presentation, "response_str", ident=_RESPONSE, rcardinality="Single")
        blank = add(response, "render_fib", fibtype="Decimal" if is_number else "String")
        add(blank, "response_label", ident="answer1")
        if self._has_wildcards:
            self._writing.notes.append(
                gettext("Other tools read a wildcard (*) in an answer as an ordinary star.")
            )
        for place, (ident, option) in enumerate(self._options.items()):
            if not option.correct:
                # Canvas accepts every answer that a rule names, so a mistake gets no rule.
                title = (
                    f"{option.text}±{keys.digits(option.tolerance)}" if is_number else option.text
                )
                self._feedback(
                    f"{MISTAKE}{place}", self._texts.field(option.rationale), title=title
                )
                self._writing.notes.append(
                    gettext("Other tools do not show comments on mistyped answers.")
                )
                continue
            condition = self._rule(score="100", feedback=self._rationale(ident, option))
            if is_number:
                _within(condition, option)
            else:
                text = option.text if self._has_wildcards else option.text.replace(r"\*", "*")
                _equal(condition, text).set(
                    "case", "Yes" if self._question.case_sensitive else "No"
                )

    def _shuffled(self) -> list[str]:
        """Authors often type the key first, and a tool may show options as they come."""
        question = self._question
        if not question.shuffle or question.type == "truefalse":
            return list(self._options)
        loose = [ident for ident, option in self._options.items() if not option.pinned]
        Random(f"{question.id} {question.stem}").shuffle(loose)
        return [ident if each.pinned else loose.pop() for ident, each in self._options.items()]

    def _add_metadata(self) -> None:
        question = self._question
        fields = {"question_type": TYPES[question.type], "points_possible": "1"}
        fields |= {"courseiva_id": question.id, "courseiva_topic": question.topic}
        if question.unit:
            fields["courseiva_unit"] = question.unit
        if self._has_wildcards:
            fields["courseiva_wildcards"] = "Yes"
        holder = add(add(self._element, "itemmetadata"), "qtimetadata")
        for label, entry in fields.items():
            field = add(holder, "qtimetadatafield")
            add(field, "fieldlabel", label)
            add(field, "fieldentry", entry)

    def _label(self, parent: Element, ident: str, option: Option) -> None:
        label = add(parent, "response_label", ident=ident)
        if option.pinned:
            label.set("rshuffle", "No")
        field = self._texts.field(option.text)
        if self._question.type == "truefalse" and not field.is_html:
            _material(label, field.text, "text/plain")
        else:
            _material(label, field.html)

    def _rule(self, *, score: str = "", adds: bool = False, feedback: str = "") -> Element:
        """Adds a rule, and returns the place for its tests."""
        rule = add(self._rules, "respcondition")
        rule.set("continue", "No" if score and not adds else "Yes")
        tests = add(rule, "conditionvar")
        if score:
            add(rule, "setvar", score, action="Add" if adds else "Set", varname="SCORE")
        if feedback:
            add(rule, "displayfeedback", feedbacktype="Response", linkrefid=feedback)
        return tests

    def _rationale(self, ident: str, option: Option) -> str:
        field = self._texts.field(option.rationale)
        return self._feedback(f"{ident}_fb", field) if field.text else ""

    def _feedback(self, ident: str, field: Field, **attributes: str) -> str:
        _material(
            add(add(self._element, "itemfeedback", ident=ident, **attributes), "flow_mat"),
            field.html,
        )
        return ident


def _material(parent: Element, text: str, kind: str = "text/html") -> None:
    add(add(parent, "material"), "mattext", text, texttype=kind)


def _equal(parent: Element, value: str, response: str = _RESPONSE) -> Element:
    return add(parent, "varequal", value, respident=response)


def _within(condition: Element, option: Option) -> None:
    value, either = keys.number(option.text), add(condition, "or")
    _equal(either, keys.numeral(option.text))
    both = add(either, "and")
    add(both, "vargte", keys.digits(value - option.tolerance), respident=_RESPONSE)
    add(both, "varlte", keys.digits(value + option.tolerance), respident=_RESPONSE)
