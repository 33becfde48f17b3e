"""ILIAS's questions, rearranged as other tools write them."""

import re
from xml.etree.ElementTree import Element

from courseiva.translation import gettext
from questions.formats.lms.collector import unsupported
from questions.formats.markup import Draft
from questions.formats.safe_xml import add, words_in

_UNSUPPORTED = {
    "assTextQuestion": "essay",
    "TEXT QUESTION": "essay",
    "assErrorText": "error text",
    "assFileUpload": "file upload",
    "assFormulaQuestion": "formula",
    "assLongMenu": "long menu",
}


def rearrange(item: Element, presentation: Element, fields: dict[str, str], draft: Draft) -> None:
    kind = fields.get("QUESTIONTYPE", "")
    if kind in _UNSUPPORTED:
        raise unsupported(_UNSUPPORTED[kind])
    _drop_settings(presentation, draft)
    if kind == "assOrderingHorizontal":
        _list_steps(presentation, fields)
    if "order" in kind.lower():
        _key_steps(item, draft)
    elif "subset" in kind.lower():
        _part_answers(item)
    elif "cloze" in kind.lower():
        _name_menu_entries(presentation)
    if fields.get("textrating", fields.get("textgaprating")) == "cs":
        for test in item.iter("varequal"):
            test.set("case", "Yes")


def _drop_settings(presentation: Element, draft: Draft) -> None:
    """Some settings are written as if they were text to show."""
    for text in presentation.iter("mattext"):
        if text.get("label") == "suggested_solution":
            draft.leave_out(gettext("Links to course material are not kept."))
            text.clear()
        elif text.get("label") == "answerdepth":
            if words_in(text) not in ("", "0"):
                draft.warn(gettext("The steps' indentation was left out."))
            text.clear()


def _list_steps(presentation: Element, fields: dict[str, str]) -> None:
    text, separator = fields.get("ordertext", ""), fields.get("separator") or "::"
    response = add(presentation, "response_lid", rcardinality="Ordered")
    for step in text.split(separator if separator in text else None):
        add(add(response, "response_label"), "mattext", step)


def _key_steps(item: Element, draft: Draft) -> None:
    """The steps are listed in the correct order, and the rules only count them."""
    for rule in list(item.iter("respcondition")):
        if rule.find("setvar") is not None:
            if any(test.get("index") != words_in(test) for test in rule.iter("varequal")):
                draft.warn(
                    gettext(
                        "The steps were read in the file's order, but its rules give another order."
                    )
                )
            rule.clear()
    rule = add(item, "respcondition", **{"continue": "Yes"})
    add(rule, "setvar", "1")
    tests = add(rule, "conditionvar")
    for place, label in enumerate(list(item.iter("response_label"))):
        label.set("ident", f"step {place}")
        add(tests, "varequal", f"step {place}")


def _part_answers(item: Element) -> None:
    """Answers that earn the same are listed together."""
    for tests in list(item.iter("conditionvar")):
        for subset in tests.findall("varsubset"):
            tests.remove(subset)
            for answer in re.split(r"\s*,\s*", words_in(subset)):
                add(tests, "varequal", answer)


def _name_menu_entries(presentation: Element) -> None:
    """The rules name an entry of a gap's menu by its text."""
    for gap in presentation.iter("response_str"):
        for label in gap.findall("render_choice/response_label"):
            gap.tag = "response_lid"
            label.set("ident", words_in(label))
