"""One question while its fields are being read."""

import re
from collections.abc import Sequence
from decimal import Decimal
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element

from courseiva.errors import InputError
from courseiva.translation import gettext
from questions.formats.markup import originals
from questions.formats.markup.attachments import Attachments, FindFile
from questions.formats.markup.converter import Context, converted
from questions.formats.markup.tags import decoded_entities, is_html, parse_html
from questions.formats.markup.text import (
    EMPTY,
    Text,
    around_fences,
    around_spans,
    from_plain,
)
from questions.records import Case, Figure, Note, Option, Question, TypeName

MAX_ANSWERS = 500

_MARKDOWN_IMAGE = re.compile(r"""!\[([^\[\]]*+)\]\(([^\s()]++)(?: +"[^"\n]*+")?\)""")
_HTML_IN_MARKDOWN = re.compile(
    r"<(b|i|u|em|strong|code|tt|kbd|span|a)(?:\s[^<>]*+)?>[^<]*+</\1>|<img\s[^<>]*+>|<br ?/?>"
)
_HTML_BLOCK = re.compile(r"\s*<(?:p|div|table|pre|ul|ol)[\s>]")
_ONLY_WORDS = re.compile(r"\s*+(?:<div>)?<p>([^<&`]*+)(?:<br>)?</p>(?:</div>)?\s*")
_BLANK_LINE = re.compile(r"(\n\n+)")


class Row(NamedTuple):
    """An `Option` to be. A typed answer's `text` is a str, which is never escaped."""

    text: Text | str
    correct: bool = False
    rationale: Text = EMPTY
    match: Text = EMPTY
    tolerance: Decimal = Decimal(0)
    pinned: bool = False


class Draft:
    def __init__(self, where: str) -> None:
        self.where = where
        self.figure: Figure | None = None
        self.case: Case | None = None
        self.added: dict[str, str] = {}  # the attributes of what our own export added
        self.attachments = Attachments(self.warn)
        self.left_out: dict[str, None] = {}
        self._warnings: dict[str, None] = {}

    @property
    def warnings(self) -> list[Note]:
        return [Note(where=self.where, reason=reason) for reason in self._warnings]

    def warn(self, reason: str) -> None:
        self._warnings[reason] = None

    def leave_out(self, what: str) -> None:
        """Say what is not kept, in a sentence that is reported once for the whole file."""
        self.left_out[what] = None

    def plain(self, text: str) -> Text:
        return from_plain(text)

    def menu_entry(self, text: str) -> Text:
        """Typed text whose LaTeX is a formula only if the question is Markdown anyway."""
        return Text(from_plain(text, with_maths=True).markdown, text.strip())

    def either(self, text: str, find: FindFile | None = None) -> Text:
        """A field that may be HTML or typed text, and whose new lines count."""
        if is_html(text) and not _only_in_code(text):
            return self._tree(parse_html(text), find, keeps_new_lines=True) or _if_bare(text)
        return from_plain(text, with_maths=True)

    def html(self, text: str, find: FindFile | None = None) -> Text:
        """A field that is said to be HTML. It may still be just `List<String>`."""
        if words := _ONLY_WORDS.fullmatch(text):
            return from_plain(" ".join(words[1].split()), with_maths=True)
        if is_html(text) or "-->" in text:
            return self._tree(parse_html(text), find) or _if_bare(text)
        return from_plain(text if "```" in text else " ".join(text.split()), with_maths=True)

    def element(self, element: Element, find: FindFile | None = None) -> Text:
        """The XHTML inside an element."""
        return self._tree(element, find)

    def markdown(self, text: str, find: FindFile | None = None) -> Text:
        """Another tool's Markdown, in which HTML and entities work as they do not in ours."""
        blocks = (
            block if is_code else self._markdown_block(block, find)
            for piece, is_code in around_fences(text.strip())
            for block in ([piece] if is_code else _BLANK_LINE.split(piece))
        )
        markdown = "".join(blocks)
        return Text(
            markdown,
            markdown
            if from_plain(markdown).markdown == markdown and "![" not in markdown
            else None,
        )

    def question(
        self,
        kind: TypeName,
        stem: Text,
        rows: Sequence[Row],
        explanation: Text = EMPTY,
        **fields: Any,
    ) -> Question:
        if not stem and not self.figure:
            raise InputError(gettext("The question has no text."))
        if len(rows) > MAX_ANSWERS:
            raise InputError(
                gettext("The question has more than %(limit)s answers.") % {"limit": MAX_ANSWERS}
            )
        texts = [
            stem,
            explanation,
            *(text for row in rows for text in row if isinstance(text, Text)),
        ]
        is_plain = all(text.plain is not None for text in texts)

        def chosen(text: Text | str) -> str:
            return text if isinstance(text, str) else text.simplest if is_plain else text.markdown

        options = tuple(
            Option(
                text=chosen(row.text),
                correct=row.correct,
                rationale=chosen(row.rationale),
                match=chosen(row.match),
                tolerance=row.tolerance,
                pinned=row.pinned,
            )
            for row in rows
        )
        if unit := self.added.get(originals.UNIT):
            fields["unit"] = unit
        return Question(
            type=kind,
            text_format="plain" if is_plain else "markdown",
            stem=chosen(stem),
            options=options,
            explanation=chosen(explanation),
            image=self.figure,
            images=self.attachments.files,
            case=self.case.id if self.case else "",
            where=self.where,
            **fields,
        )

    def as_case(self, identifier: str, title: str, text: Text) -> Case:
        return Case(
            id=identifier,
            title=title,
            text_format="markdown" if text.plain is None else "plain",
            text=text.simplest,
            images=self.attachments.files,
        )

    def _tree(self, root: Element, find: FindFile | None, *, keeps_new_lines: bool = False) -> Text:
        def name_for(address: str, own_name: str) -> str | None:
            return self.attachments.name_for(address, find, own_name)

        if (exhibit := originals.taken_out(root, originals.CASE)) is not None:
            self._read_case(exhibit, find)
        if (added := originals.taken_out(root, originals.ADDED)) is not None:
            self.added |= added.attrib
        if (figure := originals.taken_out(root, originals.FIGURE)) is not None:
            shown: Any = "answer" if figure.get(originals.FIGURE) == "answer" else "question"
            for image in figure.iter("img"):
                if name := name_for(image.get("src", ""), image.get(originals.IMAGE_NAME, "")):
                    self.figure = Figure(name=name, alt=image.get("alt", ""), shown=shown)
        return originals.original_or(
            converted(root, Context(self.warn, name_for, keeps_new_lines)), root
        )

    def _read_case(self, exhibit: Element, find: FindFile | None) -> None:
        exhibit.tag = "section"  # or it would be taken out of itself
        draft = Draft(self.where)
        text = draft.element(exhibit, find)
        self._warnings |= draft._warnings
        self.case = draft.as_case(exhibit.get(originals.CASE, ""), exhibit.get("title", ""), text)

    def _markdown_block(self, block: str, find: FindFile | None) -> str:
        def image(found: re.Match[str]) -> str:
            name = self.attachments.name_for(found[2], find)
            return f"[Image: {found[1]}]({found[2]})" if name is None else f"![{found[1]}]({name})"

        def tag(found: re.Match[str]) -> str:
            return "\n" if found[0].startswith("<br") else self.html(found[0], find).markdown

        def prose(words: str) -> str:
            words = _HTML_IN_MARKDOWN.sub(tag, _MARKDOWN_IMAGE.sub(image, words))
            return decoded_entities(words)

        if _HTML_BLOCK.match(block) and is_html(block):
            return self.html(block, find).markdown
        return "".join(
            piece if is_code else prose(piece)
            for piece, is_code in around_spans(block, is_markdown=True)
        )


def _only_in_code(text: str) -> bool:
    """Whether all that looks like HTML is between backticks, where it is a sample."""
    prose = (
        words
        for piece, is_fence in around_fences(text)
        if not is_fence
        for words, is_span in around_spans(piece)
        if not is_span
    )
    return "`" in text and not is_html(" ".join(prose))


def _if_bare(text: str) -> Text:
    """`<br>` or `<b></b>` alone is an answer about HTML; `<p><br></p>` is an editor's blank."""
    bare = re.fullmatch(r"<(?!p>|div>)(\w+) ?/?>(?:</\1>)?|<!--.*-->|&nbsp;", text.strip())
    return from_plain(text) if bare else EMPTY
