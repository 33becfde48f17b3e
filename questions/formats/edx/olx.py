"""A `<problem>` of Open edX's XML. Each of its responses is a question."""

import ast
import re
from collections.abc import Callable
from functools import partial
from xml.etree.ElementTree import Element

from courseiva.errors import InputError
from courseiva.translation import gettext
from questions.formats.edx import answers
from questions.formats.findings import doubted
from questions.formats.kinds import literal
from questions.formats.lms.collector import Reading, unsupported
from questions.formats.lms.keys import Answers
from questions.formats.markup import EMPTY, Draft, FindFile, Row, Text, joined
from questions.formats.markup.text import BLANK
from questions.formats.safe_xml import line_of, source_of, words_in
from questions.records import Question

ROOTS = ("problem", "course", "library", "chapter", "sequential", "vertical", "problems")

_INPUTS = {"choicegroup", "checkboxgroup", "radiogroup", "optioninput", "textline"}
_INPUTS |= {"formulaequationinput"}
_NOT_STEM = {*_INPUTS, "solution", "solutionset", "demandhint", "hintgroup", "responseparam"}
_NOT_STEM |= {"additional_answer", "correcthint", "stringequalhint", "regexphint", "script"}
_NOT_STEM |= {"targetedfeedbackset"}
_VARIABLE = re.compile(r"\$\{?[A-Za-z_]")
_HEADING = re.compile(r"explanation:?|solution:?", re.IGNORECASE)

Read = Callable[[Element | None], Text]


def read_problem(
    problem: Element,
    reading: Reading,
    *,
    path: str = "",
    topic: str = "",
    name: str = "",
    find: FindFile | None = None,
    doubts: tuple[str, ...] = (),
) -> None:
    responses = [each for each in problem.iter() if _is_response(each)]
    if not responses:
        reading.not_a_question(path or line_of(problem), words_in(problem))
        return
    whole = _Problem(problem, responses, topic, name or problem.get("url_name", ""), find)
    for at, response in enumerate(responses):
        where = f"{path}, {line_of(response)}".removeprefix(", ")
        where += f", part {at + 1}" * (len(responses) > 1)
        reading.add(where, partial(whole.question, at, doubts), whole.source)


class _Problem:
    def __init__(
        self, root: Element, responses: list[Element], topic: str, name: str, find: FindFile | None
    ) -> None:
        root.attrib.pop("markdown", None)  # the editor's copy of the same problem
        self.source = source_of(root)
        self.responses, self.topic, self.name, self.find = responses, topic, name, find
        self.around = _split(root)  # what is before the first response, and after each
        self.intro = Element("div")
        if len(responses) > 1:
            self.intro, self.around[0] = _shared_and_own(self.around[0], responses[0])
        scripts = (each.get("type", "") for each in root.iter("script"))
        self.has_program = any("python" in kind for kind in scripts)
        self.has_hints = root.find(".//demandhint/hint") is not None

    def question(self, at: int, doubts: tuple[str, ...], draft: Draft) -> Question:
        response = self.responses[at]
        if response.tag not in _TYPES:
            raise unsupported(response.tag)
        if self.has_program and _VARIABLE.search(self.source):
            raise InputError(gettext("The question's values are computed by a script."))
        if self.has_hints:
            draft.leave_out(gettext("Hints are not kept."))

        def read(element: Element | None) -> Text:
            return EMPTY if element is None else draft.element(element, self.find)

        kind, rows = _TYPES[response.tag](draft, response, read)
        group = response.find(".//choicegroup")
        stem = self._stem(at, draft, read)
        question = draft.question(
            kind,
            stem,
            rows,
            joined(map(read, self._solutions(at))),
            id=self.name + f"-{at + 1}" * (bool(self.name) and len(self.responses) > 1),
            topic=self.topic,
            case_sensitive=kind == "short" and "ci" not in response.get("type", "").split(),
            unit=_unit(response) if kind == "numerical" else "",
            shuffle=group is None or group.get("shuffle") != "false",
        )
        return doubted(question, *doubts)

    def _stem(self, at: int, draft: Draft, read: Read) -> Text:
        response = self.responses[at]
        before, inside, after = (
            read(_without(each, _NOT_STEM))
            for each in (self.around[at], response, self.around[at + 1])
        )
        labels = (each.get("label", "") for each in response.iter() if each.tag in _INPUTS)
        label = draft.plain(next(labels, ""))
        if intro := read(_without(self.intro, _NOT_STEM)):
            identifier = self.name or f"problem-{line_of(self.responses[0]).split()[-1]}"
            draft.case = draft.as_case(identifier, "", intro)
        if (response.tail or "").strip() and not inside:  # a gap in a sentence
            if len(self.responses) > 1:
                raise InputError(gettext("Several gaps in one sentence are not read from OLX."))
            return joined([before, draft.plain(BLANK), after], " ")
        is_last = at == len(self.responses) - 1
        return joined([before, inside, after if is_last else EMPTY]) or label

    def _solutions(self, at: int) -> list[Element]:
        """A response's own, or else the next that follows it."""
        for holder in (self.responses[at], *self.around[at + 1 :]):
            if solutions := list(holder.iter("solution")):
                for paragraph in (each for found in solutions for each in found.iter("p")):
                    if _HEADING.fullmatch(words_in(paragraph)):
                        paragraph.text, paragraph[:] = "", []
                return solutions
        return []


def _is_response(element: Element) -> bool:
    return element.tag.endswith("response")


def _split(element: Element) -> list[Element]:
    """Return copies of the element that hold what is before, between and after its responses."""
    parts = [Element(element.tag, element.attrib)]
    parts[0].text = element.text
    for child in element:
        first, *rest = [Element("span"), Element("span")] if _is_response(child) else _split(child)
        parts[-1].append(first)
        for piece in rest:
            parts.append(Element(element.tag, element.attrib))
            parts[-1].append(piece)
        parts[-1][-1].tail = child.tail
    return parts


def _shared_and_own(lead: Element, first: Element) -> tuple[Element, Element]:
    """Split the text above the first response into what all parts need, and its own question."""
    if first.find("label") is not None:
        return lead, Element("div")
    worded = [at for at, child in enumerate(lead) if words_in(_without(child, _NOT_STEM))]
    labels = [at for at in worded if lead[at].tag == "label"]
    paragraphs = [at for at in worded if lead[at].tag == "p"]
    if not (starts := labels or paragraphs):
        return Element("div"), lead
    shared, own = Element("div"), Element("div")
    shared.text, shared[:], own[:] = lead.text, lead[: starts[-1]], lead[starts[-1] :]
    return shared, own


def _without(element: Element, tags: set[str]) -> Element:
    """Return a copy in which labels and descriptions are paragraphs."""
    is_paragraph = element.tag in ("label", "description")
    copy = Element("p" if is_paragraph else element.tag, element.attrib)
    copy.text = element.text
    for child in element:
        is_math = child.get("type", "").startswith("math/")
        copy.append(Element("span") if child.tag in tags and not is_math else _without(child, tags))
        copy[-1].tail = child.tail
    return copy


def _is_set(element: Element, name: str) -> bool:
    return element.get(name, "").strip().lower() == "true"


def _choices(draft: Draft, response: Element, read: Read) -> Answers:
    rows = []
    for choice in response.iter("choice"):
        hints = [each for each in choice.iter("choicehint") if each.get("selected") != "false"]
        rationale = joined(map(read, hints or choice.iter("choicehint")))
        text = read(_without(choice, {"choicehint"}))
        rows.append(
            Row(text, _is_set(choice, "correct"), rationale, pinned=_is_set(choice, "fixed"))
        )
    if response.find(".//compoundhint") is not None:
        draft.leave_out(gettext("Comments on combinations of options are not kept."))
    is_multiple = response.find(".//checkboxgroup") is not None
    return answers.keyed(draft, "multiple" if is_multiple else "single", rows)


def _dropdown(draft: Draft, response: Element, read: Read) -> Answers:
    menus = list(response.iter("optioninput"))
    if len(menus) != 1:
        raise InputError(gettext("Several gaps in one sentence are not read from OLX."))
    rows = [
        Row(
            read(_without(option, {"optionhint"})),
            _is_set(option, "correct"),
            read(option.find("optionhint")),
        )
        for option in menus[0].iter("option")
    ]
    listed = () if rows else _listed(menus[0].get("options", ""))
    rows += [Row(draft.plain(text), text == menus[0].get("correct")) for text in listed]
    return answers.keyed(draft, "single", rows)


def _listed(options: str) -> list[str]:
    """The older form lists a menu's entries as a Python tuple, which is parsed and not run."""
    try:
        return [str(entry) for entry in ast.literal_eval(options[:20_000])]
    except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError) as error:
        raise InputError(gettext("The drop-down list's options cannot be read.")) from error


def _accepted(response: Element, read: Read) -> list[tuple[str, Text]]:
    return [
        (each.get("answer", (each.text or "").strip()), read(each.find("correcthint")))
        for each in (response, *response.iter("additional_answer"))
    ]


def _text(draft: Draft, response: Element, read: Read) -> Answers:
    if "regexp" in response.get("type", ""):
        raise answers.regular_expression()
    rows = [
        Row(literal(text.strip()), True, hint)
        for listed, hint in _accepted(response, read)
        for text in listed.split("_or_")
    ]
    mistakes = response.iter("stringequalhint")
    rows += [Row(literal(each.get("answer", "")), False, read(each)) for each in mistakes]
    return answers.keyed(draft, "short", rows)


def _number(draft: Draft, response: Element, read: Read) -> Answers:
    margins = (each for each in response.iter("responseparam") if each.get("type") == "tolerance")
    tolerance = next((each.get("default", "") for each in margins), "")
    rows = [answers.number(text, tolerance, hint) for text, hint in _accepted(response, read)]
    return answers.keyed(draft, "numerical", rows)


def _unit(response: Element) -> str:
    return next((text for each in response.iter() if (text := each.get("trailing_text"))), "")


_TYPES: dict[str, Callable[[Draft, Element, Read], Answers]] = {
    "multiplechoiceresponse": _choices,
    "choiceresponse": _choices,
    "optionresponse": _dropdown,
    "stringresponse": _text,
    "numericalresponse": _number,
}
