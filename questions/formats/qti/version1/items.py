"""The items of QTI 1.2 documents, with their types and topics."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple
from xml.etree.ElementTree import Element

from courseiva.errors import InputError
from courseiva.translation import gettext
from questions.formats.lms import keys
from questions.formats.lms.collector import Reading, unsupported
from questions.formats.markup import Draft, FindFile, Row
from questions.formats.qti.version1 import blackboard, canvas, ilias
from questions.formats.qti.version1.answers import Answers
from questions.formats.qti.version1.material import Material, metadata
from questions.formats.safe_xml import line_of, source_of, words_in
from questions.records import Case, Question, TypeName

_TYPE_FIELDS = ("question_type", "cc_profile", "bbmd_questiontype", "qmd_questiontype")
_TYPES: dict[str, TypeName] = {
    "multiple choice": "single",
    "multiple answers": "multiple",
    "multiple answer": "multiple",
    "multiple response": "multiple",
    "multi select": "multiple",
    "multiple correct": "multiple",
    "multiple correct answer": "multiple",
    "either or": "single",
    "true false": "truefalse",
    "short answer": "short",
    "fib": "short",
    "fill in the blank": "short",
    "fill in the blanks": "short",
    "pattern match": "short",
    "numerical": "numerical",
    "numeric": "numerical",
    "matching": "matching",
    "ordering": "ordering",
}
# With a single blank these are ordinary questions.
_BLANKS: dict[str, TypeName] = {"multiple dropdowns": "single", "fill in multiple blanks": "short"}
_STIMULUS = "parent_stimulus_item_ident"  # Canvas's passage beside several questions
_RESPONSES = ("response_lid", "response_str", "response_num", "response_grp", "response_xy")
_UNNAMED = re.compile(
    r"(?:root.section|main|group|question group|section|unfiled questions)?[\s\d]*", re.I
)


class _Item(NamedTuple):
    element: Element
    fields: dict[str, str]
    topic: str


def read_documents(
    documents: dict[str, Element], reading: Reading, finder: Callable[[str], FindFile | None]
) -> None:
    """`documents` is by path; the path of a file that came alone is empty."""
    banks = {bank.get("ident") for root in documents.values() for bank in root.iter("objectbank")}
    for path, root in documents.items():
        prefix = f"{path}, " if path else ""
        for element in root.iter():
            if element.tag in ("sourcebank_ref", "bankentry_item", "itemref"):
                bank = element.get("sourcebank_ref", words_in(element))
                if bank not in banks:
                    reading.warn(
                        prefix + line_of(element),
                        gettext(
                            "The quiz uses a question bank that is not in the file. Export the "
                            "whole course to get those questions."
                        ),
                    )
        items = [_Item(element, metadata(element), topic) for element, topic in _items(root, "")]
        shown = {item.fields.get(_STIMULUS) for item in items}
        stimuli: dict[str, Case] = {}
        for item in items:
            where, ident = prefix + line_of(item.element), item.element.get("ident", "")
            if _type_name(item.fields) != "text only":
                read = partial(_question, item, stimuli, finder(path))
                reading.add(where, read, source_of(item.element))
            elif ident in shown:
                stimuli[ident] = reading.case(where, partial(_stimulus, item.element, finder(path)))
            else:
                reading.not_a_question(where, words_in(item.element.find("presentation")))


def _stimulus(item: Element, find: FindFile | None, draft: Draft) -> Case:
    text = Material(draft, find).text(item.find("presentation"))
    return draft.as_case(item.get("ident", ""), item.get("title", ""), text)


def _items(parent: Element, topic: str) -> Iterator[tuple[Element, str]]:
    """Each item, with the title of the nearest group, bank or quiz around it."""
    for child in parent:
        if child.tag == "item":
            yield child, topic
        elif child.tag in ("assessment", "section", "objectbank"):
            title = metadata(child).get("bank_title") or child.get("title", "").strip()
            yield from _items(child, topic if _UNNAMED.fullmatch(title) else title)


def _type_name(fields: dict[str, str]) -> str:
    given = next((fields[name] for name in _TYPE_FIELDS if fields.get(name)), "")
    return re.sub(r"[\W_]+", " ", re.sub(r"^cc\.|\.v\dp\d$|_question$", "", given.lower()))


def _question(
    given: _Item, stimuli: dict[str, Case], find: FindFile | None, draft: Draft
) -> Question:
    item, fields, topic = given
    presentation = item.find("presentation")
    draft.case = stimuli.get(fields.get(_STIMULUS, ""))
    if fields.get(_STIMULUS) and not draft.case:
        draft.warn(gettext("The passage that the question refers to was not found."))
    if presentation is None:
        raise InputError(gettext("The question has no text."))
    _undo_our_shuffle(presentation, fields)
    blackboard.rearrange(presentation)
    ilias.rearrange(item, presentation, fields, draft)
    responses = [element for element in presentation.iter() if element.tag in _RESPONSES]
    name = _type_name(fields)
    kind = "single" if blackboard.has_one_answer(item) and responses else _kind(name, responses)
    material = Material(draft, find)
    if kind == "gaps":
        canvas.show_gaps(presentation, responses)
    elif name in _BLANKS:
        canvas.show_blank(presentation, responses[0])
    if kind == "matching" or name in _BLANKS:
        stem = material.text(presentation, outside=_RESPONSES)
    elif kind in ("short", "numerical") or "cloze" in fields.get("QUESTIONTYPE", "").lower():
        stem = material.sentence(presentation, responses[0])
    else:
        stem = material.text(presentation)
    answers = Answers(item, material)
    if name in _BLANKS:
        kind, rows = canvas.blanks(answers, responses, draft, menus=name == "multiple dropdowns")
    elif kind in keys.CHOICES and answers.are_verdicts(responses[0]):
        kind, rows = "grid", answers.choices("multiple", responses[0])
    else:
        rows = _rows(answers, kind, responses, fields)
    if not name and kind == "single" and keys.true_or_false(rows):
        kind = "truefalse"
    general, right, wrong = answers.remaining_feedback()
    rows, explanation = keys.with_outcomes(draft, kind, rows, general, right=right, wrong=wrong)
    fixed = any(
        each.get("shuffle", "").lower() == "no" for each in presentation.iter("render_choice")
    )
    return draft.question(
        kind,
        stem,
        rows,
        explanation,
        id=fields.get("courseiva_id", item.get("ident", "").strip()),
        topic=fields.get("courseiva_topic", topic),
        unit=fields.get("courseiva_unit", ""),
        shuffle=kind == "ordering" or not fixed,
        case_sensitive=kind == "short" and answers.case_sensitive,
    )


def _undo_our_shuffle(presentation: Element, fields: dict[str, str]) -> None:
    if "courseiva_id" in fields:
        for choices in presentation.iter("render_choice"):
            choices[:] = sorted(choices, key=lambda label: label.get("ident", ""))


def _kind(name: str, responses: list[Element]) -> TypeName:
    if name in _BLANKS and len(responses) > 1:
        return "gaps"
    kind = _TYPES.get(name) or _BLANKS.get(name)
    if name and not kind:
        raise unsupported(name)
    if not responses:
        raise InputError(gettext("The question has no place for an answer."))
    if kind == "matching" or (not kind and len(responses) > 1 and all(map(_is_pair, responses))):
        return "matching"
    if len(responses) > 1:
        raise InputError(gettext("Questions with several parts or blanks are not supported."))
    return kind or _kind_of_response(responses[0])


def _is_pair(response: Element) -> bool:
    return response.find("material") is not None and response.find("render_choice") is not None


def _lists_both_sides(response: Element) -> bool:
    """Brightspace has a group for each item instead, which it names by `respident`."""
    return response.tag == "response_grp" and "respident" not in response.attrib


def _kind_of_response(response: Element) -> TypeName:
    if response.tag == "response_xy" or response.find("render_hotspot") is not None:
        raise unsupported("hot spot")
    if response.tag == "response_grp":
        return "matching"
    if response.tag == "response_lid":
        by_cardinality: dict[str, TypeName] = {"multiple": "multiple", "ordered": "ordering"}
        return by_cardinality.get(response.get("rcardinality", "").lower(), "single")
    blanks = {blank.get("fibtype", "").lower() for blank in response.iter("render_fib")}
    is_number = response.tag == "response_num" or blanks & {"decimal", "integer", "scientific"}
    return "numerical" if is_number else "short"


def _rows(
    answers: Answers, kind: TypeName, responses: list[Element], fields: dict[str, str]
) -> list[Row]:
    match kind:
        case "matching" if len(responses) == 1 and _lists_both_sides(responses[0]):
            return answers.grouped_pairs(responses[0])
        case "matching":
            return answers.pairs(responses)
        case "ordering":
            return answers.steps(responses[0])
        case "short":
            return answers.typed(has_wildcards="courseiva_wildcards" in fields)
        case "numerical":
            return answers.numbers()
    return answers.choices(kind, responses[0])
