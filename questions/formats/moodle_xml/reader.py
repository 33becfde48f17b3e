"""Reads Moodle XML."""

from collections import Counter
from collections.abc import Callable
from decimal import Decimal
from functools import partial
from xml.etree.ElementTree import Element

from courseiva.errors import InputError
from courseiva.translation import gettext, gettext_lazy
from questions.formats import safe_xml
from questions.formats.lms import gaps, keys, moodle
from questions.formats.lms.collector import Reading, unsupported
from questions.formats.lms.keys import Answers, Weighted
from questions.formats.markup import EMPTY, Draft, Row, Text
from questions.formats.markup.text import BLANK
from questions.formats.moodle_xml import gapped
from questions.formats.moodle_xml.fields import Fields, setting, typed
from questions.formats.moodle_xml.pairs import restored
from questions.formats.source import Source
from questions.records import Bank, Question, TypeName

_OUTCOMES = ("correctfeedback", "incorrectfeedback", "partiallycorrectfeedback")
_STOCK_REPEATS = 4  # feedback that this many questions share explains none of them
_GAP_CHOICES = {"gapselect": "selectoption", "ddwtos": "dragbox"}
_CLOZE = ("cloze", "multianswer")
_LEFT_OUT = {
    "hint": gettext_lazy("Hints are not kept."),
    "tags/tag": gettext_lazy("Tags are not kept."),
}


def recognises(source: Source) -> bool:
    """A Markdown quiz may start with <quiz> as well."""
    root = safe_xml.root_name(source.text)
    declared = source.text.lstrip().startswith("<?xml")
    if root == "quiz":
        return declared or "<question " in source.text
    return root == "question" and "<questiontext" in source.text


def read(source: Source) -> Bank:
    root = source.parse_xml()
    reading, topic = Reading(), ""
    outcomes = Counter(typed(field) for name in _OUTCOMES for field in root.iter(name))
    stock = {text for text, count in outcomes.items() if count >= _STOCK_REPEATS}
    for element in root.iter("question"):
        where, kind = safe_xml.line_of(element), element.get("type", "").strip().lower()
        if kind == "category":
            topic = moodle.topic_of(typed(element.find("category")))
        elif kind == "description":
            reading.not_a_question(where, typed(element.find("questiontext")))
        else:
            read = partial(_question, element, kind, topic, stock)
            reading.add(where, read, safe_xml.source_of(element))
    return reading.bank()


def _question(
    element: Element, type_name: str, topic: str, stock: set[str], draft: Draft
) -> Question:
    if type_name not in (*_TYPES, *_CLOZE):
        raise (
            unsupported(type_name)
            if type_name
            else InputError(gettext("The question has no type."))
        )
    fields = Fields(draft, element)
    in_gaps: list[Row] = []
    capitals = False
    if type_name in _CLOZE:
        in_gaps, capitals = gapped.embedded_answers(draft, element)
    elif type_name in _GAP_CHOICES and not _gap_as_choice(element, _GAP_CHOICES[type_name]):
        in_gaps = gapped.missing_words(draft, element, _GAP_CHOICES[type_name])
    stem = fields.text(element.find("questiontext"))
    fields.read_old_image()
    kind, rows = ("gaps", in_gaps) if in_gaps else _TYPES[type_name](fields, element)

    def outcome(name: str) -> Text:
        text = fields.text(field := element.find(name))
        if text and (typed(field) in stock or name == "partiallycorrectfeedback"):
            draft.leave_out(
                gettext(
                    "Comments that many questions share, and comments on partly correct "
                    "answers, are not kept."
                )
            )
            return EMPTY
        return text

    right, wrong, _ = map(outcome, _OUTCOMES)
    general = fields.text(element.find("generalfeedback"))
    rows, explanation = keys.with_outcomes(draft, kind, rows, general, right=right, wrong=wrong)
    for path, what in _LEFT_OUT.items():
        if any(map(typed, element.findall(path))):
            draft.leave_out(str(what))
    has_setting = kind in ("single", "multiple", "matching", "grid") or type_name in _GAP_CHOICES
    shuffles = not has_setting or setting(element, "shuffleanswers", default=True)
    question = draft.question(
        kind,
        stem,
        rows,
        explanation,
        id=typed(element.find("idnumber")),
        topic=topic,
        shuffle=shuffles,
        case_sensitive=capitals or (kind == "short" and setting(element, "usecase", default=False)),
        unit=_unit(draft, element),
        retired=setting(element, "hidden", default=False),
    )
    return moodle.note_name(draft, typed(element.find("name")), question)


def _fraction(answer: Element) -> Decimal:
    if (given := answer.get("fraction")) is not None:
        return keys.number(given.strip().removesuffix("%").replace(",", ".") or "0")
    return keys.number(typed(answer.find("fraction")) or "0")


def _weighted(fields: Fields, answer: Element, row: Row) -> Weighted:
    return Weighted(row._replace(rationale=fields.text(answer.find("feedback"))), _fraction(answer))


def _choice(fields: Fields, element: Element, *, always_multiple: bool = False) -> Answers:
    single = not always_multiple and setting(element, "single", default=True)
    answers = [
        _weighted(fields, each, Row(fields.text(each))) for each in element.findall("answer")
    ]
    kind: TypeName = "single" if single else "multiple"
    return kind, keys.keyed(fields.draft, kind, answers)


def _gap_as_choice(element: Element, tag: str) -> bool:
    """Rewrite a question with just one missing word as a choice. Return whether it is one."""
    stem, choices = element.find("questiontext/text"), element.findall(tag)
    marks = gapped.MISSING_WORD.findall(safe_xml.words_in(stem))
    if stem is None or len(marks) != 1:
        return False
    if not 0 < int(marks[0]) <= len(choices):
        raise InputError(gettext("The answer key names an option that the question does not have."))
    for part in stem.iter():
        part.text, part.tail = (
            gapped.MISSING_WORD.sub(BLANK, each or "") for each in (part.text, part.tail)
        )
    right = choices[int(marks[0]) - 1]
    for choice in choices:
        if typed(choice.find("group")) == typed(right.find("group")):
            choice.tag = "answer"
            choice.set("fraction", "100" if choice is right else "0")
    return True


def _true_false(fields: Fields, element: Element) -> Answers:
    given = element.findall("answer")
    names = [typed(answer).capitalize() for answer in given]
    if names in (["True"], ["False"]):
        key = _weighted(fields, given[0], Row(Text(names[0], names[0])))
        other = "False" if names == ["True"] else "True"
        answers = [key, Weighted(Row(Text(other, other)), keys.NONE if key.weight else keys.FULL)]
    elif len(given) != 2:
        raise InputError(gettext("A true/false question needs two answers."))
    elif sorted(names) == ["False", "True"]:
        answers = [
            _weighted(fields, each, Row(Text(name, name)))
            for each, name in zip(given, names, strict=True)
        ]
    else:  # old exports are in the site's language, and their words are as good as ours
        answers = [_weighted(fields, each, Row(fields.text(each))) for each in given]
    answers.sort(key=lambda answer: answer.row.text == Text("False", "False"))
    return "truefalse", keys.keyed(fields.draft, "truefalse", answers)


def _short(fields: Fields, element: Element) -> Answers:
    answers = [_weighted(fields, each, Row(typed(each))) for each in element.findall("answer")]
    return "short", keys.keyed(fields.draft, "short", answers)


def _numerical(fields: Fields, element: Element) -> Answers:
    answers = []
    for answer in element.findall("answer"):
        if typed(answer) == "*":
            fields.draft.leave_out(gettext("Comments on any other number are not kept."))
            continue
        tolerance = abs(keys.number(typed(answer.find("tolerance")) or "0"))
        row = Row(keys.numeral(typed(answer)), tolerance=tolerance)
        answers.append(_weighted(fields, answer, row))
    return "numerical", keys.keyed(fields.draft, "numerical", answers)


def _unit(draft: Draft, element: Element) -> str:
    units = element.findall("units/unit")
    if len(units) > 1:
        draft.leave_out(gettext("Units other than the first are not kept."))
    return typed(units[0].find("unit_name")) if units else ""


def _matching(fields: Fields, element: Element, *, rich: bool = False) -> Answers:
    def match(answer: Element | None) -> Text:
        return fields.text(answer) if rich else moodle.read_match(fields.draft, typed(answer))

    pairs = [
        Row(fields.text(pair), match=match(pair.find("answer")))
        for pair in element.findall("subquestion")
    ]
    return restored(fields.draft, keys.paired(fields.draft, pairs))


def _statements(fields: Fields, element: Element) -> Answers:
    """Each statement is matched with its verdict, such as "True"."""
    verdicts = {
        column.get("number"): fields.text(column.find("responsetext"))
        for column in element.findall("column")
    }
    right = {
        weight.get("rownumber"): verdicts.get(weight.get("columnnumber"), EMPTY)
        for weight in element.findall("weight")
        if keys.number(typed(weight.find("value")) or "0") > 0
    }
    pairs = [
        Row(
            fields.text(row.find("optiontext")),
            rationale=fields.text(row.find("feedbacktext")),
            match=right.get(row.get("number"), EMPTY),
        )
        for row in element.findall("row")
    ]
    spare = [Row(EMPTY, match=text) for text in verdicts.values() if text not in right.values()]
    return gaps.grid_or_matching(keys.paired(fields.draft, pairs + spare))


def _ordering(fields: Fields, element: Element) -> Answers:
    """Moodle goes by the order in the file, whatever the fractions say."""
    answers = [
        _weighted(fields, each, Row(fields.text(each))) for each in element.findall("answer")
    ]
    places = [answer.weight for answer in answers]
    if places != sorted(places):
        fields.draft.warn(
            gettext(
                "The steps were read in the file's order, but their numbers give another order."
            )
        )
    return "ordering", keys.ordered([answer.row for answer in answers])


_TYPES: dict[str, Callable[[Fields, Element], Answers]] = {
    "multichoice": _choice,
    "multichoiceset": partial(_choice, always_multiple=True),
    "oumultiresponse": partial(_choice, always_multiple=True),
    **dict.fromkeys(_GAP_CHOICES, _choice),
    "truefalse": _true_false,
    "shortanswer": _short,
    "numerical": _numerical,
    "matching": _matching,
    "match": _matching,
    "ddmatch": partial(_matching, rich=True),
    "kprime": _statements,
    "mtf": _statements,
    "ordering": _ordering,
}
