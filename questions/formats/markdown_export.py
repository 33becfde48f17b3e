"""The Markdown quiz that we write, and read back exactly.

A comment under each question's heading holds what Markdown has no mark for. Any line of text
that looks like one of our marks gets a backslash. A question that someone adds without the
comment is read like any other Markdown quiz.
"""

import base64
import json
import re
from collections import defaultdict
from functools import partial
from itertools import pairwise

from courseiva.errors import InputError
from courseiva.files.images import inspect_image
from courseiva.translation import gettext
from questions.formats import kinds, numbered
from questions.formats.findings import Findings
from questions.formats.losses import BASIC_TYPES, DETAILS, Losses, detail_text
from questions.formats.markup.attachments import from_base64
from questions.formats.source import Source, Written
from questions.records import Bank, Figure, ImageFile, Option, Question

_COMMENT = re.compile(r"<!-- courseiva (\{.*\}) -->\s*")
_BOX = re.compile(r"- \[([ xX])\](?: |$)")
_SECTIONS = {
    "**Explanation:**": "explanation",
    "**Trap:**": "trap",
    "**Image:**": "question",
    "**Image with the answer:**": "answer",
}
_MARK = rf"\\*(?:## |- \[[ xX]\]|<!-- courseiva |{'|'.join(map(re.escape, _SECTIONS))})"
_MARKED, _GUARDED = re.compile(rf"(?m)^(?={_MARK})"), re.compile(rf"\\(?={_MARK})")
_EMBEDDED = re.compile(r'\]\(data:image/[a-z+]+;base64,([A-Za-z0-9+/=]*+) "([^"\n]*+)"\)')
_FIGURE = re.compile(r"!\[(.*)\]\(([^()]*+)\)", re.DOTALL)
_FLAGS = {"pinned_options": "pinned", "trap_options": "trap"}


def write(bank: Bank) -> Written:
    losses = Losses(bank, (*DETAILS, "images", "pins", "pair_rationales"), types=BASIC_TYPES)
    blocks = []
    for number, (question, _) in enumerate(losses.questions(), 1):
        block = _block(number, question)
        for image in question.images:
            if f"]({image.name})" not in block:
                losses.lose(gettext("Images that no text shows are not kept."))
            packed = base64.b64encode(image.data).decode()
            address = f'data:{inspect_image(image.data).media_type};base64,{packed} "{image.name}"'
            block = block.replace(f"]({image.name})", f"]({address})")
        blocks.append(block)
    return losses.written(("\n\n".join(blocks) + "\n").encode())


def _block(number: int, question: Question) -> str:
    about = {name: detail_text(question, name) for name in DETAILS if name != "trap"}
    for name, flag in _FLAGS.items():
        places = (str(at) for at, each in enumerate(question.options, 1) if getattr(each, flag))
        about[name] = ",".join(places)
    given = {"type": question.type} | {name: text for name, text in about.items() if text}
    comment = json.dumps(given, ensure_ascii=False).replace(">", r"\u003e")
    parts = [f"## Question {number}\n<!-- courseiva {comment} -->", _guarded(question.stem)]
    figure = question.image
    shown: dict[str, str] = {figure.shown: f"![{figure.alt}]({figure.name})"} if figure else {}
    texts = {"explanation": question.explanation, "trap": question.trap, **shown}
    sections = {
        name: f"{label}\n\n{_guarded(texts[name])}"
        for label, name in _SECTIONS.items()
        if texts.get(name)
    }
    parts.append(sections.pop("question", ""))
    parts.append("\n".join(_option(question, option) for option in question.options))
    return "\n\n".join(filter(None, [*parts, *sections.values()]))


def _lines(text: str) -> list[str]:
    return text.strip().replace("\r\n", "\n").replace("\r", "\n").split("\n")


def _guarded(text: str) -> str:
    return _MARKED.sub(r"\\", "\n".join(_lines(text)))


def _option(question: Question, option: Option) -> str:
    text = option.text
    if question.type == "matching":
        text = f"{text} → {option.match.replace('→', '→→')}"
    elif question.type == "numerical" and option.tolerance:
        text = f"{text} ± {option.tolerance:f}"
    first, *more = ["", *_lines(text)] if text.startswith("```") else _lines(text)
    lines = [f"- [{'x' if option.correct else ' '}] {first}"]
    lines += ["  " + re.sub(r"^(?=\\*>)", r"\\", line) if line else "" for line in more]
    lines += [f"  > {line}" for line in _lines(option.rationale) if option.rationale]
    return "\n".join(lines)


def recognises(source: Source) -> bool:
    return bool(re.search(r"(?m)^## .*\n+<!-- courseiva \{", source.text[:200_000]))


def read(source: Source) -> Bank:
    lines = source.text.split("\n")
    findings = Findings()
    headings = [at for at, line in enumerate(lines) if line.startswith("## ")]
    for start, end in pairwise([*headings, len(lines)]):
        below = next((at for at in range(start + 1, end) if lines[at].strip()), start)
        if not lines[below].startswith("<!-- courseiva "):
            continue
        where, excerpt = f"line {start + 1}", _EMBEDDED.sub(r"](\2)", "\n".join(lines[start:end]))
        try:
            question = _question(lines[below:end], where, partial(findings.warn, where))
            findings.add(question, excerpt)
        except InputError as error:
            findings.skip(where, str(error), excerpt)
        lines[start:end] = ["---", *[""] * (end - start - 1)]
    ours, added = findings.bank(), numbered.read_text("\n".join(lines))
    questions = sorted(
        ours.questions + added.questions, key=lambda each: int(each.where.split()[1])
    )
    notes = {"skipped": ours.skipped + added.skipped, "warnings": ours.warnings + added.warnings}
    return ours.model_copy(update={"questions": tuple(questions), "unused": added.unused, **notes})


def _question(lines: list[str], where: str, warn: kinds.Warn) -> Question:
    about = _about(lines[0])
    images: dict[str, bytes] = {}

    def unpack(found: re.Match[str]) -> str:
        inspect_image(images.setdefault(found[2], from_base64(found[1])))
        return f"]({found[2]})"

    texts, rows = _sections([_EMBEDDED.sub(unpack, line) for line in lines[1:]])
    stated = kinds.stated_type(about.get("type", ""), warn)
    options = []
    for at, row in enumerate(rows, 1):
        flags = {flag: str(at) in about.get(name, "").split(",") for name, flag in _FLAGS.items()}
        options.append(_read_option(row, stated).model_copy(update=flags))
    figures = ((shown, _FIGURE.fullmatch(texts.get(shown, ""))) for shown in ("question", "answer"))
    if not texts.get("stem"):
        raise InputError(gettext("The question has no text."))
    return Question(
        type=kinds.settled(stated, options, warn),
        stem=texts["stem"],
        options=options,
        explanation=texts.get("explanation", ""),
        trap=texts.get("trap", ""),
        image=next((Figure(name=f[2], alt=f[1], shown=shown) for shown, f in figures if f), None),
        images=[ImageFile(name=name, data=data) for name, data in images.items()],
        where=where,
        **kinds.details({name: about.get(name, "") for name in DETAILS if name != "trap"}, warn),
    )


def _about(line: str) -> dict[str, str]:
    try:
        about = json.loads(found[1]) if (found := _COMMENT.fullmatch(line)) else None
    except (ValueError, RecursionError):
        about = None
    if not about or not all(isinstance(text, str) for text in about.values()):
        raise InputError(gettext("The comment under the heading is damaged. Fix it or delete it."))
    return dict(about)


def _sections(lines: list[str]) -> tuple[dict[str, str], list[list[str]]]:
    """The texts by name, and each option's lines."""
    texts: dict[str, list[str]] = defaultdict(list)
    rows: list[list[str]] = []
    name = "stem"
    for line in lines:
        if _BOX.match(line):
            if rows and name != "options":
                raise InputError(
                    gettext('There are two lists of options. Start a question with "## ".')
                )
            name = "options"
            rows.append([line])
        elif line.rstrip() in _SECTIONS:
            name = _SECTIONS[line.rstrip()]
        elif name == "options" and line[:1] in " \t>":
            rows[-1].append(line.removeprefix("  "))
        else:
            name = "explanation" if name == "options" else name
            texts[name].append(line[1:] if _GUARDED.match(line) else line)
    return {name: "\n".join(text).strip() for name, text in texts.items()}, rows


def _read_option(row: list[str], stated: str) -> Option:
    more = [re.sub(r"^\\(?=\\*>)", "", line) for line in row[1:] if not line.startswith(">")]
    rationale = [line[1:].removeprefix(" ") for line in row[1:] if line.startswith(">")]
    text = "\n".join([row[0][6:], *more]).strip()
    option = Option(text=text, correct=row[0][3] != " ", rationale="\n".join(rationale).strip())
    if stated == "matching":
        left, _, right = f" {text}".rpartition(" → ")
        return option.model_copy(update={"text": left.strip(), "match": right.replace("→→", "→")})
    if stated == "numerical":
        number = kinds.number_option(text)
        return option.model_copy(update={"text": number.text, "tolerance": number.tolerance})
    return option
