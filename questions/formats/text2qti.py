"""text2qti's Markdown quizzes. Code that they ask to have run is never run."""

import re
from dataclasses import dataclass, field
from functools import partial
from textwrap import dedent

from courseiva.errors import InputError
from courseiva.translation import gettext, gettext_lazy
from questions.formats import kinds
from questions.formats.findings import Findings
from questions.formats.markup.text import around_fences, around_spans
from questions.formats.numbered.lines import fenced
from questions.formats.rich_text import from_markdown
from questions.formats.source import Source
from questions.records import Bank, Exam, Option, Question

_MARKS = {
    "question": r"[0-9]+\.\s",
    "right": r"\*[a-zA-Z]\)\s|\[\*\]\s",
    "wrong": r"[a-zA-Z]\)\s|\[ ?\]\s",
    "short": r"\*\s",
    "numerical": r"=\s",
    "essay": r"(?:_{3,}|\^{3,})\s*$",
    "feedback": r"\.\.\.\s",
    "explanation": r"[+!]\s",
    "if_wrong": r"-\s",
    "quiz_title": r"[Qq]uiz title:",
    "description": r"[Qq]uiz description:",
    "title": r"(?:[Tt]itle|[Pp]oints):",
    "text": r"[Tt]ext(?: title)?:",
    "setting": r"(?i:shuffle answers|show correct answers|one question at a time|can't go back|"
    r"feedback is solution|solutions (?:sample|randomize) groups):",
    "group": r"(?:GROUP|END_GROUP)\s*$|(?i:pick|solutions pick|points per question):",
}
_MARK = re.compile("|".join(f"(?P<{name}>{pattern})" for name, pattern in _MARKS.items()))
_OWN_MARK = re.compile(
    r"[Qq]uiz (?:title|description):|\.\.\.\s+\w|\[\*\]\s|=\s+[-+\[0-9.]|(?:GROUP|\^{3,})\s*$"
    r"|Title: .*\nPoints: |[0-9]+\.\s.*\n\s*(?:\*\s+(?![a-zA-Z][.)])\S|___)|```\{.*\.run\b"
)
_OTHER_MARK = re.compile(
    r"(?im)^\W{0,6}(?:correct )?ans(?:wers?)?\W{0,2}(?::|key)|^\*?[a-b]\. |^- \[[ x]\]"
)
_MATHS = re.compile(r"(?<![\\$])\$(?![\s$])((?:[^$\n\\]|\\.)++)(?<!\s)\$(?![$0-9])")
_LEFT_OUT = {
    "title": gettext_lazy("Questions' titles and points are not kept."),
    "text": gettext_lazy("Text between the questions was left out."),
    "setting": gettext_lazy("The quiz's settings are not kept."),
    "group": gettext_lazy("Every question of a group was read. The group is not kept."),
    "unknown": gettext_lazy("Text that is not in text2qti's format was left out."),
}


@dataclass
class _Item:
    line: int
    kind: str
    mark: str
    lines: list[str] = field(default_factory=list)

    @property
    def text(self) -> str:
        return "\n".join([self.lines[0].strip(), dedent("\n".join(self.lines[1:]))]).strip()

    @property
    def typed(self) -> str:
        return self.mark + "\n".join(self.lines)


def recognises(source: Source) -> bool:
    """A file with only numbers and starred letters is numbered text, and reads the same."""
    lines = source.text[:200_000].split("\n")
    code = fenced(lines)
    kept = [line for at, line in enumerate(lines) if at not in code or ".run" in line]
    text = "\n".join(kept)
    pairs = ("\n".join(kept[at : at + 3]) for at in range(len(kept)))
    has_question = re.search(r"(?m)^[0-9]+\.\s", text) or ".run" in text
    has_answer = re.search(r"(?m)^(?:\*[a-zA-Z]\)|\[\*\]|[*=])\s|^___|^\^\^\^|\.run\b", text)
    if not (has_question and has_answer) or _OTHER_MARK.search(text):
        return False
    return any(map(_OWN_MARK.match, pairs))


def read(source: Source) -> Bank:
    findings = Findings()
    questions: list[list[_Item]] = []
    about = {}
    for item in _items(source.text):
        where = f"line {item.line}"
        if item.kind in ("quiz_title", "description"):
            about[item.kind] = item.text
        elif item.kind == "program":
            findings.skip(
                where, gettext("This program would write questions, and programs are never run.")
            )
        elif item.kind == "question":
            questions.append([item])
        elif item.kind in _LEFT_OUT or not questions:
            findings.warn(where, str(_LEFT_OUT.get(item.kind, _LEFT_OUT["unknown"])))
            if item.kind not in ("title", "setting", "group"):
                findings.leave_out(where, item.typed)
        else:
            questions[-1].append(item)
    for items in questions:
        where = f"line {items[0].line}"
        warn = partial(findings.warn, where)
        excerpt = "\n".join(item.typed for item in items)
        try:
            findings.add(from_markdown(_question(items, where, warn), warn), excerpt)
        except InputError as error:
            findings.skip(where, str(error), excerpt)
    exam = Exam(title=about.get("quiz_title", "")[:200], description=about.get("description", ""))
    return findings.bank(exam if about else None)


def _items(text: str) -> list[_Item]:
    items: list[_Item] = []
    lines = text.split("\n")
    code, in_comment = fenced(lines), False
    for at, line in enumerate(lines):
        if at not in code and (in_comment or line.rstrip() == "COMMENT" or line.startswith("%")):
            in_comment = line.rstrip() == "COMMENT" or (
                in_comment and line.rstrip() != "END_COMMENT"
            )
        elif in_comment:
            continue
        elif re.match(r"```+\s*\{.*\.run\b", line):
            items.append(_Item(at + 1, "program", "", [""]))
        elif at not in code and (found := _MARK.match(line)):
            items.append(_Item(at + 1, str(found.lastgroup), found[0], [line[found.end() :]]))
        elif items and _continues(items[-1], line, at in code):
            items[-1].lines.append(line)
        elif line.strip():
            items.append(_Item(at + 1, "unknown", "", [line]))
    if in_comment:
        raise InputError(gettext("A COMMENT has no END_COMMENT. The file may be cut off."))
    return items


def _continues(item: _Item, line: str, is_code: bool) -> bool:
    """text2qti wants an indent. A wrapped line or more of a stem is plain enough without."""
    return (
        is_code or not line[:1].strip() or item.kind == "question" or bool(item.lines[-1].strip())
    )


def _question(items: list[_Item], where: str, warn: kinds.Warn) -> Question:
    stem, *rest = items
    stated, explanation = "", []
    options: list[Option] = []
    for item in rest:
        if item.kind == "essay":
            raise InputError(gettext("Essay and file-upload questions are not supported."))
        if item.kind == "feedback" and options and stated not in ("short", "numerical"):
            options[-1] = options[-1].model_copy(update={"rationale": _with_maths(item.text)})
        elif item.kind in ("feedback", "explanation", "if_wrong"):
            explanation.append(_with_maths(item.text))
            if item.kind == "if_wrong":
                warn(
                    gettext(
                        "Feedback for an incorrect answer was added to the explanation, which "
                        "every learner sees."
                    )
                )
        else:
            kind, option = _answer(item)
            if stated not in ("", kind):
                raise InputError(
                    gettext("Line %(number)s is a different type of answer than those above it.")
                    % {"number": item.line}
                )
            stated = kind
            options.append(option)
    if not stem.text:
        raise InputError(gettext("The question has no text."))
    return Question(
        type=kinds.settled(stated, options, warn),
        stem=_with_maths(stem.text),
        options=options,
        explanation="\n\n".join(explanation),
        where=where,
    )


def _answer(item: _Item) -> tuple[str, Option]:
    if item.kind == "numerical":
        return item.kind, kinds.number_option(item.text)
    if item.kind == "short":
        return item.kind, kinds.typed_answers("short", [item.text])[1][0]
    option = Option(text=_with_maths(item.text), correct=item.kind == "right")
    return "multiple" if item.mark.startswith("[") else "choice", option


def _with_maths(text: str) -> str:
    r"""$x$ is \(x\) in our Markdown."""

    def prose(words: str) -> str:
        return _MATHS.sub(r"\\(\1\\)", words).replace(r"\$", "$")

    return "".join(
        piece
        if is_fence
        else "".join(s if is_span else prose(s) for s, is_span in around_spans(piece))
        for piece, is_fence in (around_fences(text) if "$" in text else [(text, True)])
    )
