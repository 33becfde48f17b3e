"""Numbered questions in a Word file, with its images and automatic numbering."""

import re
from functools import partial

from courseiva.errors import InputError
from courseiva.translation import gettext
from questions.formats.kinds import Warn
from questions.formats.markup import Draft, Text
from questions.formats.numbered.reader import TypedText
from questions.formats.rich_text import rewritten
from questions.formats.source import Source
from questions.formats.word.document import TOKEN, Document, Picture
from questions.formats.word.parts import main_part
from questions.records import Bank, Question


def recognises(source: Source) -> bool:
    return bool(main_part(source))


def read(source: Source) -> Bank:
    document = Document(source)
    lines = document.lines()
    typed = TypedText(
        [line._replace(number=number) for number, line in enumerate(lines, 1)],
        source=[_shown(document, line.text) for line in lines],
        places=[f"paragraph {line.number}" for line in lines],
    )
    if not typed.blocks:
        raise InputError(
            gettext(
                'No questions were found in the Word file. They need options such as "A. …" and '
                '"B. …". Questions in the rows of a table can be pasted into a spreadsheet.'
            )
        )
    return typed.read(partial(_with_pieces, document))


def as_text(source: Source) -> str:
    document = Document(source)
    return "\n".join(_shown(document, line.text) for line in document.lines())


def _shown(document: Document, text: str) -> str:
    """A line as the preview shows it, with a word for each picture."""

    def piece(token: re.Match[str]) -> str:
        found = document.pieces[int(token[1])]
        return "[image]" if isinstance(found, Picture) else _shown(document, found)

    return TOKEN.sub(piece, text)


def _with_pieces(document: Document, question: Question, warn: Warn) -> Question:
    draft, archive = Draft(question.where), document.source.archive

    def find(path: str) -> bytes | None:
        return archive.read(path) if archive and path in archive else None

    def piece(token: re.Match[str]) -> str:
        found = document.pieces[int(token[1])]
        if isinstance(found, Picture):
            alt = re.sub(r"[\[\]\\]", "", found.alt)
            return f"![{alt}]({draft.attachments.name_for(found.path, find)})"
        return TOKEN.sub(piece, found)

    def convert(text: str) -> Text:
        plain = draft.plain(text)
        if not TOKEN.search(text):
            return plain
        return Text(
            re.sub(r"(?<! ) *\n\s*\n", "\n\n", TOKEN.sub(piece, plain.markdown)).strip(), None
        )

    if question.type == "short" and any(TOKEN.search(option.text) for option in question.options):
        raise InputError(
            gettext("The answer has an image or a formula, which learners cannot type.")
        )
    topic = TOKEN.sub("", question.topic)
    return rewritten(question.model_copy(update={"topic": topic}), draft, convert, warn)
