"""Problems as they are typed in Open edX's simple editor."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial

from courseiva.errors import InputError
from courseiva.translation import gettext
from questions.formats.edx import answers
from questions.formats.kinds import literal
from questions.formats.lms.collector import Reading
from questions.formats.lms.keys import Answers
from questions.formats.markup import Draft, Row, Text, joined
from questions.formats.markup.text import fence
from questions.records import Question

# What is between two marks may run over several lines, but stops at the next opening mark.
_FEEDBACK = r"\{\{(?:(?!\{\{|\}\})(?s:.))*+\}\}+"
_REST = rf"(?:{_FEEDBACK}|[^\n])*+"
_PARTS = {
    "code": r"```(?s:.*?)(?:\n[ \t]*```|\Z)|\[code\](?s:.*?)(?:\[/code\]|\Z)",
    "label": r">>(?!>)(?:(?!\n[ \t]*>>(?!>))(?s:.))*?<<(?=[ \t]*(?:\n|\Z))",
    "explanation": r"\[explanation\](?s:.*?)(?:\[/?explanation\]|\Z)",
    "dropdown": r"\[\[(?:(?!\[\[|\]\])(?s:.))*+\]\]",
    "single": rf"\([ x!@]{{0,3}}\){_REST}",
    "multiple": rf"\[[ x!@]{{0,3}}\]{_REST}",
    "typed": rf"(?:or|not)?=(?!=){_REST}",
    "comment": rf"{_FEEDBACK}|\|\|.*\|\|",
    "end": r"-{3,}(?=[ \t]*$)|#{1,6} .*|.+\n={3,}(?=[ \t]*$)",
    "text": r".+",
}
_PART = re.compile(
    r"^[ \t]*(?:" + "|".join(f"(?P<{kind}>{form})" for kind, form in _PARTS.items()) + ")",
    re.IGNORECASE | re.MULTILINE,
)
_ANSWERS = ("single", "multiple", "dropdown", "typed")
_SELECTED = re.compile(r"\b(?:s|selected):(.*?)(?:\},? ?\{|\Z)", re.DOTALL)
_GIVE_OR_TAKE = re.compile(r"([-+]?[0-9.]+(?:e[-+]?[0-9]+)?|[\[(][-0-9., ]+[\])])(?: *\+- *(\S+))?")


@dataclass
class _Problem:
    line: int
    start: int
    end: int = 0
    parts: list[tuple[str, str]] = field(default_factory=list)  # a kind and its text

    def having(self, *kinds: str) -> list[str]:
        return [text for kind, text in self.parts if kind in kinds]


def recognizes(text: str) -> bool:
    if not re.search(r"^[ \t]*(?:>>|\[explanation\])", text, re.IGNORECASE | re.MULTILINE):
        return False
    kinds = {found.lastgroup for found in _PART.finditer(text)}
    return bool(kinds & {"label", "explanation"} and kinds & set(_ANSWERS))


def read(text: str, reading: Reading) -> None:
    text = "\n".join(map(str.rstrip, text.split("\n")))
    for problem in _problems(text):
        where, source = f"line {problem.line}", text[problem.start : problem.end].strip("\n")
        if problem.having("label", *_ANSWERS):
            reading.add(where, partial(_question, problem), source)
        else:
            reading.leave_out(where, source)


def _problems(text: str) -> Iterator[_Problem]:
    problem, line, counted = None, 1, 0
    for found in _PART.finditer(text):
        kind = str(found.lastgroup)
        line, counted = line + text.count("\n", counted, found.start()), found.start()
        if problem and (kind == "end" or _starts_another(problem, kind)):
            yield problem
            problem = None
        if found[0].strip(" \t-"):
            problem = problem or _Problem(line, found.start())
            problem.parts.append((kind, found[kind]))
            problem.end = found.end()
        if problem and kind == "end":
            yield problem
            problem = None
    if problem:
        yield problem


def _starts_another(problem: _Problem, kind: str) -> bool:
    if kind in _ANSWERS:
        return bool(problem.having(*_ANSWERS) and problem.having("explanation"))
    if kind == "label" and problem.having("label"):
        return True
    return kind in ("label", "text", "code") and bool(problem.having(*_ANSWERS))


def _question(problem: _Problem, draft: Draft) -> Question:
    kinds = {kind for kind, _ in problem.parts if kind in _ANSWERS}
    if len(kinds) != 1:
        raise InputError(
            gettext("The question mixes different kinds of options.")
            if kinds
            else gettext("The question has no options and no answer.")
        )
    if problem.having("comment"):
        draft.leave_out(gettext("Hints are not kept."))
    (mark,) = kinds
    lines = problem.having(mark)
    if mark == "typed":
        kind, rows = _typed(draft, lines)
    elif mark == "dropdown":
        kind, rows = answers.keyed(draft, "single", _entries(draft, lines))
    else:
        rows = [_option(draft, line) for line in lines]
        kind, rows = answers.keyed(draft, "multiple" if mark == "multiple" else "single", rows)
    stem = joined(_stem_part(draft, *part) for part in problem.parts)
    explanations = (re.sub(r"(?i)\[/?explanation\]", "", e) for e in problem.having("explanation"))
    return draft.question(kind, stem, rows, joined(map(draft.either, explanations)))


def _stem_part(draft: Draft, kind: str, text: str) -> Text:
    if kind == "label":
        return joined(map(draft.either, text[2:-2].split("||", 1)))
    if kind == "code" and text.startswith("["):
        return draft.plain(fence(re.sub(r"(?i)\[/?code\]", "", text).strip("\n")))
    return draft.either(text if kind in ("text", "code") else "")


def _with_feedback(draft: Draft, line: str) -> tuple[str, Text]:
    text, _, feedback = line.partition("{{")
    feedback = feedback.strip().rstrip("}")
    if selected := _SELECTED.search(feedback):
        feedback = selected[1]
    return text.strip(), draft.either(re.sub(r"^ *(?:u|unselected):", "", feedback).strip())


def _option(draft: Draft, line: str) -> Row:
    marks, rest = re.split(r"[)\]]", line, maxsplit=1)
    text, rationale = _with_feedback(draft, rest)
    return Row(draft.either(text), "x" in marks.lower(), rationale, pinned="@" in marks)


def _entries(draft: Draft, menus: list[str]) -> list[Row]:
    if len(menus) > 1:
        raise InputError(gettext("The question has several drop-down lists."))
    inside = menus[0][2:-2].strip()
    entries = re.findall(rf"\S{_REST}", inside) if "\n" in inside else inside.split(",")
    rows = []
    for entry in entries:
        text, rationale = _with_feedback(draft, entry)
        is_correct = text.startswith("(") and text.endswith(")")
        rows.append(Row(draft.either(text[1:-1] if is_correct else text), is_correct, rationale))
    return rows


def _typed(draft: Draft, lines: list[str]) -> Answers:
    given = [
        (not line.lower().startswith("not"), *_with_feedback(draft, line.partition("=")[2]))
        for line in lines
    ]
    if given[0][1].startswith("|"):
        raise answers.regular_expression()
    if not _GIVE_OR_TAKE.fullmatch(given[0][1]):
        rows = [Row(literal(text), correct, why) for correct, text, why in given]
        return answers.keyed(draft, "short", rows)
    rows = []
    for correct, text, why in given:
        value, _, tolerance = text.partition("+-")
        rows.append(answers.number(value, tolerance, why)._replace(correct=correct))
    return answers.keyed(draft, "numerical", rows)
