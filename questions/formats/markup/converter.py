"""A tree of HTML as plain text or Markdown."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from textwrap import dedent, indent
from urllib.parse import quote, unquote
from xml.etree.ElementTree import Element

from courseiva.translation import gettext
from questions.formats.markup import drawings, layout, mathml
from questions.formats.markup.inline import Piece, inline, paragraph
from questions.formats.markup.originals import IMAGE_NAME
from questions.formats.markup.text import (
    NO_BREAK_SPACE,
    Text,
    code_span,
    escaped,
    fence,
    is_wide,
    joined,
    maths,
)
from questions.formats.safe_xml import words_in

_BLOCKS = {"p", "div", "section", "article", "center", "figure", "figcaption", "li", "dl", "dt"}
_BLOCKS |= {"dd", "details", "summary", "address", "aside", "header", "footer", "hr", "prompt"}
_HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}
_BOLD = {"b", "strong", "mark", *_HEADINGS}
_ITALIC = {"i", "em", "u", "cite", "var", "dfn"}  # Markdown has no underline
_CODE = {"code", "tt", "kbd", "samp"}
_UNSEEN = {"style", "head", "title", "meta", "link", "param"}
_MEDIA = {"audio", "video", "iframe", "embed", "object", "applet", "canvas", "script"}
_WHITE_SPACE = re.compile(r"[ \t\r\n\f]+")
_LANGUAGE = re.compile(r"\blang(?:uage)?-([\w+#-]+)")
_BOLD_STYLE = re.compile(r"font-weight:\s*(?:bold|[6-9]00)")
_ITALIC_STYLE = re.compile(r"font-style:\s*italic|text-decoration:\s*underline")
_HIDDEN_STYLE = re.compile(r"display:\s*none")
_WEB_ADDRESS = re.compile(r"https?://|mailto:", re.IGNORECASE)


@dataclass(frozen=True)
class Context:
    warn: Callable[[str], None]
    image: Callable[[str, str], str | None]  # as `Attachments.name_for`
    keeps_new_lines: bool = False


def converted(element: Element, context: Context) -> Text:
    """What is inside the element."""
    return joined(_Walk(context).blocks_in(element))


class _Walk:
    def __init__(self, context: Context) -> None:
        self.context = context
        self.blocks: list[Text] = []
        self.pieces: list[Piece] = []

    def blocks_in(self, element: Element, stars: str = "") -> list[Text]:
        self.children(element, stars)
        self.end_paragraph()
        return self.blocks

    def apart(self, element: Element) -> list[Text]:
        return _Walk(self.context).blocks_in(element)

    def end_paragraph(self, *following: Text) -> None:
        ended = [paragraph(self.pieces)] if self.pieces else []
        self.blocks += filter(None, [*ended, *following])
        self.pieces = []

    def children(self, element: Element, stars: str) -> None:
        self.words(element.text, stars)
        for child in element:
            self.element(child, stars)
            tail = child.tail or ""
            self.words(tail.removeprefix("\n") if child.tag == "br" else tail, stars)

    def words(self, words: str | None, stars: str) -> None:
        if words:
            lines = words.split("\n") if self.context.keeps_new_lines else [words]
            self.pieces.append(
                Piece("\n".join(_WHITE_SPACE.sub(" ", line) for line in lines), stars)
            )

    def element(self, element: Element, stars: str) -> None:
        tag = element.tag
        if tag in _UNSEEN:
            return
        if _HIDDEN_STYLE.search(element.get("style", "")) or "hidden" in element.attrib:
            if words_in(element):
                self.context.warn(gettext("Hidden text was left out."))
        elif tag == "br":
            self.pieces.append(Piece("\n", stars))
        elif (blocks := self.as_blocks(element)) is not None:
            self.end_paragraph(*blocks)
        elif (contents := self.as_inline(element)) is not None:
            self.pieces += (Piece(content, stars) for content in contents)
        elif tag in _BLOCKS or tag in _HEADINGS:
            self.end_paragraph()
            self.blocks_in(element, _stars(element, stars))
        else:
            if tag in ("s", "del", "strike"):
                self.context.warn(gettext("Struck-out text is shown as ordinary text."))
            self.children(element, _stars(element, stars))

    def as_blocks(self, element: Element) -> list[Text] | None:
        tag = element.tag
        if tag == "pre" or (tag in _CODE and "\n" in _code(element, "").strip()):
            return self.code_block(element)
        if tag == "table":
            return layout.tabled(element, self.apart)
        if tag in ("ul", "ol"):
            self.words(element.text, "")
            return layout.listed(element, self.items(element))
        if tag == "blockquote":
            return [_quoted(block) for block in self.apart(element)]
        return None

    def items(self, element: Element) -> list[list[Text]]:
        items: list[list[Text]] = []
        for child in element:
            walk = _Walk(self.context)
            walk.element(child, "")
            walk.words(child.tail, "")
            walk.end_paragraph()
            if child.tag == "li" or not items:
                items.append([])
            items[-1] += walk.blocks  # editors put a nested list beside its item, not in it
        return items

    def code_block(self, element: Element) -> list[Text]:
        code = dedent(_code(element, "\n")).lstrip("\n").rstrip()
        classes = " ".join(each.get("class", "") for each in [element, *element[:1]])
        language = _LANGUAGE.search(classes)
        fenced = fence(code, language[1] if language else "") if code else ""
        return [Text(fenced, fenced), *map(self.image, element.iter("img"))]

    def as_inline(self, element: Element) -> list[str | Text] | None:
        tag = element.tag
        if tag == "img" or (tag == "object" and element.get("type", "").startswith("image/")):
            return [self.image(element)]
        if tag == "svg":
            alt = element.get("aria-label", words_in(element.find("title")))
            return [self.image(Element("img", src=drawings.data_address(element), alt=alt))]
        if tag == "math":
            formula = mathml.latex(element, self.context.warn)
            return [_formula(formula, display=element.get("display") == "block")]
        if tag == "script" and element.get("type", "").startswith("math/tex"):
            return [_formula(words_in(element), display="display" in element.get("type", ""))]
        if tag in _MEDIA:
            self.context.warn(
                gettext("Embedded content (%(tag)s) was left out.") % {"tag": f"<{tag}>"}
            )
            return []
        if tag in _CODE:
            code = _WHITE_SPACE.sub(" ", _code(element, " "))
            span = code_span(code.strip()) if code.strip() else ""
            return [
                *_spaced(code, Text(span, None if span.startswith("```") else span)),
                *map(self.image, element.iter("img")),
            ]
        if tag in ("sub", "sup", "a"):
            return self.wrapped(element)
        return None

    def wrapped(self, element: Element) -> list[str | Text] | None:
        address = element.get("href", "").strip()
        if element.tag == "a" and not _WEB_ADDRESS.match(address):
            if address and not address.startswith("#"):
                self.context.warn(
                    gettext("The link to %(address)s was left out.")
                    % {"address": unquote(address)[:80]}
                )
            return None
        walk = _Walk(self.context)
        walk.children(element, "")
        inside = " ".join(joined([*walk.blocks, inline(walk.pieces)]).markdown.split())
        if not inside:
            marked = ""
        elif element.tag == "a":
            marked = _link(inside, address)
        else:
            marked = f"<{element.tag}>{inside}</{element.tag}>"
        return _spaced("".join(element.itertext()), Text(marked, None))

    def image(self, element: Element) -> Text:
        address = (element.get("src") or element.get("data") or "").strip()
        alt = " ".join(element.get("alt", words_in(element)).split())
        if formula := element.get("data-equation-content"):
            return _formula(formula)
        if "/equation_images/" in address:  # Canvas encodes the LaTeX twice
            return _formula(unquote(unquote(address.partition("_images/")[2].partition("?")[0])))
        alt = escaped(alt.replace("[", "(").replace("]", ")"))
        if (name := self.context.image(address, element.get(IMAGE_NAME, ""))) is None:
            return Text(_link(f"Image: {alt}" if alt else "Image", address), None)
        return Text(f"![{alt}]({name})", None)


def _stars(element: Element, outer: str) -> str:
    style = element.get("style", "")
    bold = len(outer) > 1 or element.tag in _BOLD or bool(_BOLD_STYLE.search(style))
    italic = len(outer) % 2 or element.tag in _ITALIC or bool(_ITALIC_STYLE.search(style))
    return "**" * bold + "*" * italic


def _code(element: Element, new_line: str) -> str:
    """The text as typed. Editors break lines of code with <br> or a <div> for each."""
    parts = [(element.text or "").replace("\n", new_line or " ")]
    for child in element:
        inside = _code(child, new_line)
        if child.tag in ("sub", "sup"):
            inside = ("^" if child.tag == "sup" else "_") + inside
        if child.tag in ("div", "p") and parts[-1] and not parts[-1].endswith("\n"):
            parts.append("\n")
        ends_line = child.tag in ("br", "div", "p") and not inside.endswith("\n")
        tail = (child.tail or "").replace("\n", new_line or " ")
        parts += filter(None, [inside + "\n" * ends_line, tail.removeprefix("\n" * ends_line)])
    return "".join(parts).replace(NO_BREAK_SPACE, " ")


def _spaced(words: str, text: Text) -> list[str | Text]:
    """Spaces at the edge of an element belong outside its marks."""
    return [" " * words[:1].isspace(), text, " " * words[-1:].isspace()]


def _formula(latex: str, *, display: bool = False) -> Text:
    if not latex.strip():
        return Text("", "")
    return Text(rf"\[{maths(latex)}\]" if display else rf"\({maths(latex)}\)", None)


def _link(label: str, address: str) -> str:
    return f"[{label}]({quote(address, safe=':/?#@!$&+,;=%~')})"


def _quoted(block: Text) -> Text:
    if is_wide(block.markdown):
        return block
    return Text(indent(block.markdown, "> ", lambda _: True), None)
