"""Reads GIFT as Moodle does, and more kindly where the meaning is plain."""

import re
from functools import partial

from courseiva.errors import InputError
from courseiva.translation import gettext
from questions.formats import safe_xml
from questions.formats.gift import blocks
from questions.formats.gift.answers import Fields, read_answers
from questions.formats.gift.escapes import revealed
from questions.formats.lms import moodle
from questions.formats.lms.collector import Reading, excerpt
from questions.formats.markup import Draft
from questions.formats.markup.text import BLANK
from questions.formats.source import Source
from questions.records import Bank, Question

_SAMPLE = 200_000
_LINES_A_QUESTION = 60
_HEADER = re.compile(
    r"^[ \t]*+(?:\$CATEGORY:|::[^\n:][^\n]{0,300}?::)", re.MULTILINE | re.IGNORECASE
)
_OTHER_FORMATS_KEY = re.compile(
    r"^[ \t#>]*+(?:\**(?:correct )?answers?\** ?:|[-*+] \[x\]|\[\*\]|\*[a-z][.)] )",
    re.MULTILINE | re.IGNORECASE,
)
_ID = re.compile(r"\[id:((?:\\\]|[^\]\n]){1,300})\]")
_TITLE = re.compile(r"\s*::(.*?)::", re.DOTALL)


def recognises(source: Source) -> bool:
    """Code and LaTeX in other formats have braces too, so one pair is not enough to go by."""
    text = source.text[:_SAMPLE]
    if not re.search(r"\{|\$CATEGORY", text) and len(text) == len(source.text):
        return False
    found = blocks.blocks(text)
    answered = sum(_has_answers(block.text) for block in found)
    if safe_xml.root_name(text) and text.lstrip().startswith(("<?xml", "<quiz", "<!")):
        return False
    if max(answered, len(_HEADER.findall(text))) <= len(_OTHER_FORMATS_KEY.findall(text)):
        return False
    lines = sum(len(block.lines) for block in found)
    return answered * _LINES_A_QUESTION >= lines or any(
        block.is_category or (block.is_titled and "{" in block.text) for block in found
    )


def read(source: Source) -> Bank:
    reading, topic = Reading(), ""
    lines = source.text.split("\n")
    for block in blocks.blocks(source.text):
        where, typed = f"line {block.line}", "\n".join(lines[block.line - 1 : block.last_line])
        if block.is_category:
            topic = moodle.topic_of(revealed(block.text.partition(":")[2]))
        elif "{" in block.text or "}" in block.text:
            reading.add(where, partial(_question, block, topic), typed)
        elif re.search(r"^[ \t]*[=~]", block.text, re.MULTILINE) and len(block.lines) > 2:
            reading.skip(where, gettext("The answers have no braces around them."), typed)
        else:
            reading.not_a_question(where, revealed(block.text))
    return reading.bank()


def _has_answers(text: str) -> bool:
    for start, end in blocks.answer_groups(text):
        inside, after = text[start + 1 : end - 1], text[end : end + 5]
        if inside.lstrip().startswith("#") and not re.match(r"\s*#\s*[-=.\d]", inside):
            continue
        ends_line = not after.partition("\n")[0].strip(" .?!\t")
        in_a_cell = text[:start].count('"') % 2 and '"' in text[end:]
        if not in_a_cell and (ends_line or (inside.strip()[0] in "=~#" and after[:1] == " ")):
            return True
        break
    return False


def _question(block: blocks.Block, topic: str, draft: Draft) -> Question:
    text, name = block.text, ""
    if title := _TITLE.match(text):
        text, name = text[title.end() :], revealed(title[1]).strip()
    start, end = _answers_span(draft, text)
    before, after = text[:start], text[end:].rstrip()
    body, _, general = text[start + 1 : end - 1].rpartition("####")
    if not _:
        body, general = general, ""
    if "####" in after:
        draft.warn(
            gettext('The "####" feedback comes after the braces. It was read as the explanation.')
        )
        after, _, late = after.partition("####")
        general = f"{general}\n\n{late}"
    if after.lstrip().startswith("//"):
        draft.warn(
            gettext('"%(text)s" after the answers was read as a comment.')
            % {"text": excerpt(revealed(after))}
        )
        after = ""
    fields = Fields(draft, before)
    kind, rows = read_answers(fields, body)
    stem = fields.text(before + _rest_of_stem(before, after, kind))
    if not stem and not draft.figure and name:
        draft.warn(gettext("The question has only a name, which was used as its text."))
        stem = draft.plain(name)
    comments = "\n".join(block.comments)
    if "[tag:" in comments:
        draft.leave_out(gettext("Tags are not kept."))
    for warning in block.warnings:
        draft.warn(warning)
    given = _ID.search(comments)
    identifier = given[1].replace("\\]", "]").strip() if given else ""
    question = draft.question(kind, stem, rows, fields.wrapped(general), id=identifier, topic=topic)
    return moodle.note_name(draft, name, question)


def _answers_span(draft: Draft, text: str) -> tuple[int, int]:
    groups, left_open = blocks.brace_groups(text)
    answers = blocks.answer_groups(text)
    if len(answers) > 1:
        raise InputError(
            gettext(
                "There are several sets of answers, and a question can have only one. Put a "
                "blank line between questions."
            )
        )
    if not answers and left_open:
        raise InputError(gettext('The answers have no closing "}". The file may be cut off.'))
    if not groups:
        raise InputError(gettext('The answers have no opening "{".'))
    if not answers and len(groups) > 1 and text[groups[-1][1] :].strip(" .\n"):
        raise InputError(
            gettext("It is unclear which braces contain the answers. Write the others as \\{ \\}.")
        )
    if len(groups) > 1 or left_open:
        draft.warn(gettext("Unescaped braces in the question were read as text."))
    return (answers or groups)[-1]


def _rest_of_stem(before: str, after: str, kind: str) -> str:
    """Text after the braces makes them a gap, unless the sentence had already ended."""
    if not after.strip():
        return ""
    only_punctuation = not re.search(r"\w", re.sub(r"</\w+>", "", after))
    if only_punctuation and (before.rstrip().endswith(("?", ".", "!")) or kind == "truefalse"):
        return ""
    return BLANK + after
