"""A question whose text is another tool's Markdown or HTML, as our plain text or Markdown."""

import re
from collections.abc import Callable

from courseiva.translation import gettext
from questions.formats.kinds import Warn
from questions.formats.markup import Draft, Text, is_html
from questions.formats.markup.tags import decoded_entities
from questions.records import Question

_WEB_EDITOR = re.compile(r"<(p|div)[ >].*</\1>", re.DOTALL)
_ONE_ELEMENT = re.compile(r"<(\w+)[^<>]*>(?:[^<>]*</\1>)?")


def from_markdown(question: Question, warn: Warn) -> Question:
    draft = Draft(question.where)
    return rewritten(question, draft, draft.markdown, warn)


def from_cells(question: Question, warn: Warn, *, udemy: bool) -> Question:
    """Udemy's cells are HTML. Elsewhere tags are the subject, unless a web editor wrote them."""
    edited = bool(_WEB_EDITOR.fullmatch(question.stem))
    if not (edited or udemy) or not any(map(is_html, texts_of(question))):
        return question
    draft = Draft(question.where)

    def convert(text: str) -> Text:
        if "<" not in text:
            return draft.plain(decoded_entities(text))
        is_sample = not edited and _ONE_ELEMENT.fullmatch(text) and not text.startswith("<p>")
        if is_sample or not is_html(text):
            return draft.plain(text)
        warn(gettext("Cells with tags were read as HTML."))
        return draft.either(text)

    return rewritten(question, draft, convert, warn)


def texts_of(question: Question) -> list[str]:
    rows = (text for o in question.options for text in (o.text, o.rationale, o.match))
    return [text for text in (question.stem, question.explanation, question.trap, *rows) if text]


def rewritten(
    question: Question, draft: Draft, convert: Callable[[str], Text], warn: Warn
) -> Question:
    """Plain, unless one of its texts needs Markdown. An answer to be typed stays as it is."""
    is_typed = question.type in ("short", "numerical")
    texts = {text: convert(text) for text in dict.fromkeys(texts_of(question))}
    is_plain = all(text.plain is not None for text in texts.values())
    new = {old: text.simplest if is_plain else text.markdown for old, text in texts.items()}
    new[""] = ""
    options = tuple(
        option.model_copy(
            update={
                "text": option.text if is_typed else new[option.text],
                "rationale": new[option.rationale],
                "match": new[option.match],
            }
        )
        for option in question.options
    )
    for note in draft.warnings:
        warn(note.reason)
    changes = {name: new[getattr(question, name)] for name in ("stem", "explanation", "trap")}
    return question.model_copy(
        update={
            **changes,
            "options": options,
            "text_format": "plain" if is_plain else "markdown",
            "images": draft.attachments.files,
        }
    )
