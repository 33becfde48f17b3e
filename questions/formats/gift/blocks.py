"""Where each question of a GIFT file starts and ends."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from courseiva.translation import gettext
from questions.formats.gift.escapes import as_code, hidden

TRUTH = re.compile(r"\s*(TRUE|FALSE|T|F)\s*(?=#|\Z)", re.IGNORECASE)
CATEGORY = re.compile(r"\s*\$CATEGORY\s*:", re.IGNORECASE)

_BRACE = re.compile(r"[{}]")
_OPENING_FENCE = re.compile(r"```[\w+#-]*$")
_PREFORMATTED = re.compile(r"<pre[ >](?:(?!</?pre[ >]|\n::).)*+</pre>", re.DOTALL)
_ANSWER_LINE = re.compile(r"^[ \t]*+[=~]", re.MULTILINE)
_MARKED = re.compile(r"\s*[=~#]")


@dataclass
class Block:
    line: int
    lines: list[str] = field(default_factory=list)  # with their escapes hidden
    comments: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    last_line: int = 0

    @property
    def text(self) -> str:
        return "\n".join(self.lines)

    @property
    def is_category(self) -> bool:
        return bool(CATEGORY.match(self.lines[0]))

    @property
    def is_titled(self) -> bool:
        return self.lines[0].lstrip().startswith("::")

    def absorb(self, following: list["Block"]) -> None:
        for block in following:
            self.lines += ["", *block.lines]
            self.last_line = block.last_line
            self.comments += block.comments
            self.warnings += block.warnings
        if following:
            self.warnings.append(
                gettext(
                    "The question has a blank line in it. The text on both sides was read as "
                    "one question."
                )
            )


def blocks(text: str) -> list[Block]:
    """Blank lines part questions, but people also leave them out, or put them inside one."""
    return _with_whole_stems(_with_whole_answers(list(_paragraphs(text))))


def brace_groups(text: str) -> tuple[list[tuple[int, int]], bool]:
    """The span of each outermost pair of braces, and whether one is left open."""
    opened: list[int] = []
    spans: list[tuple[int, int]] = []
    for brace in _BRACE.finditer(text):
        if brace[0] == "{":
            opened.append(brace.start())
        elif opened:
            start = opened.pop()
            while spans and spans[-1][0] > start:
                spans.pop()
            spans.append((start, brace.end()))
    return spans, bool(opened)


def answer_groups(text: str) -> list[tuple[int, int]]:
    """The braces that plainly hold answers, as opposed to code or LaTeX such as `x^{T}`."""
    return [
        (start, end)
        for start, end in brace_groups(text)[0]
        if _MARKED.match(inside := text[start + 1 : end - 1])
        or (
            TRUTH.match(inside)
            and not re.search(r"(?:[\^_]|\\[a-z]+)\Z", text[max(0, start - 20) : start])
        )
    ]


def _lines(text: str) -> list[str]:
    """The lines with their escapes hidden. Code between fences is hidden whole, since nobody
    who types it escapes its braces, comments and blank lines."""
    lines = [line.rstrip() for line in _PREFORMATTED.sub(_as_code, text).split("\n")]
    fenced: set[int] = set()
    opener = None
    for index, line in enumerate(lines):
        if opener is not None and line.lstrip().startswith("```"):
            fenced.update(range(opener + 1, index))
            opener = None
        elif line.count("```") == 1 and _OPENING_FENCE.search(line):
            opener = index
        elif line.startswith("::"):
            opener = None
    return [
        as_code(line) if index in fenced else line if _is_comment(line) else hidden(line)
        for index, line in enumerate(lines)
    ]


def _as_code(found: re.Match[str]) -> str:
    """HTML's <pre> is a fence too, unless the answers are inside it."""
    code = found[0]
    if "\n" not in code or _ANSWER_LINE.search(code) or answer_groups(hidden(code)):
        return code
    return "\n".join(map(as_code, code.split("\n")))


def _is_comment(line: str) -> bool:
    return line.lstrip().startswith("//")


def _paragraphs(text: str) -> Iterator[Block]:
    block, comments, answered = Block(0), list[str](), False
    since = 0  # where the lines begin that have not been searched for answers
    for number, line in enumerate(_lines(text), 1):
        words = line.strip()
        if _is_comment(line):
            comments.append(words)
            continue
        starts = CATEGORY.match(line) or (words.startswith("::") and "::" in words[2:])
        answered = answered and not words.startswith("####")
        if block.lines and (not words or starts or answered or block.is_category):
            if not words:
                block.comments += comments
                comments = []
            yield block
            block, answered, since = Block(0), False, 0
        if not words:
            continue
        if comments and block.lines and "{" not in block.lines[0] and _is_prose(block, words):
            block.warnings.append(
                gettext("Line %(number)s starts with //, so it was read as a comment.")
                % {"number": number - 1}
            )
        block.line, block.last_line = block.line or number, number
        block.lines.append(line)
        block.comments += comments
        comments = []
        if line.endswith("}"):
            answered = _ends_a_question("\n".join(block.lines[since:]).rstrip())
            since = len(block.lines)
    if block.lines:
        block.comments += comments
        yield block


def _is_prose(block: Block, following: str) -> bool:
    return not following.startswith(("=", "~", "#", "{", "}")) and not _MARKED.match(
        block.lines[-1]
    )


def _ends_a_question(text: str) -> bool:
    """Answers at the end of a line end the question, unless they stand mid-sentence."""
    groups = answer_groups(text)
    if not groups or groups[-1][1] != len(text):
        return False
    return text[: groups[-1][0]].rstrip().endswith(("?", ".", ":", "\0c", ">", "？", "。"))


def _with_whole_answers(paragraphs: list[Block]) -> list[Block]:
    whole, index = [], 0
    while index < len(paragraphs):
        block, end = paragraphs[index], index + 1
        if brace_groups(block.text)[1]:
            for ahead in range(index + 1, len(paragraphs)):
                following = paragraphs[ahead]
                brace = _BRACE.search(following.text)
                if following.is_titled or following.is_category or (brace and brace[0] == "{"):
                    break
                if brace:
                    end = ahead + 1
                    break
        block.absorb(paragraphs[index + 1 : end])
        whole.append(block)
        index = end
    return whole


def _with_whole_stems(paragraphs: list[Block]) -> list[Block]:
    """Text without answers belongs to what follows if that has no title or no stem of its own."""
    whole: list[Block] = []
    waiting: list[Block] = []
    for block in paragraphs:
        if block.is_titled or block.is_category:
            whole += waiting
            waiting = []
        waiting.append(block)
        if block.is_category or "{" in block.text:
            first = len(waiting) - 1
            if waiting[0].is_titled:
                first = 0
            elif block.text.lstrip().startswith("{") and block.text.rstrip(" .\n").endswith("}"):
                first = max(0, first - 1)
            waiting[first].absorb(waiting[first + 1 :])
            whole += waiting[: first + 1]
            waiting = []
    return whole + waiting
