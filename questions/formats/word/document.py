"""A Word document as the lines that its author would have typed.

What typed text cannot hold (an image, a table, a raised figure) stands in a line as a token.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element

from courseiva.translation import gettext, gettext_lazy
from questions.formats.markup.text import escaped
from questions.formats.numbered.lines import Line, classify, fenced
from questions.formats.source import Source
from questions.formats.word.numbering import Numbering
from questions.formats.word.parts import attribute, linked_parts, main_part, part

TOKEN = re.compile("\U000f0000([0-9]+)\U000f0001")
_TOKEN_MARKS = re.compile("[\U000f0000\U000f0001]")
_CHARACTERS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_UNSEEN = ("pPr", "rPr", "del", "moveFrom", "instrText", "Fallback", "sdtPr", "txbxContent")
_SCRIPTS = {"superscript": "sup", "subscript": "sub"}
_MONOSPACE = re.compile(r"courier|consolas|mono\b|menlo|monaco|console", re.IGNORECASE)
_TICKS = {"F0FC": "✓", "F0FE": "✓"}  # in Wingdings
_FORMULAS = {
    "f": r"\frac{{{num}}}{{{den}}}",
    "sSup": "{{{e}}}^{{{sup}}}",
    "sSub": "{{{e}}}_{{{sub}}}",
    "sSubSup": "{{{e}}}_{{{sub}}}^{{{sup}}}",
    "rad": r"\sqrt[{deg}]{{{e}}}",
    "d": "({e})",
}
_LEFT_OUT = {
    "footnoteReference": gettext_lazy("A footnote was left out."),
    "endnoteReference": gettext_lazy("An endnote was left out."),
    "commentReference": gettext_lazy("A comment was left out."),
    "sym": gettext_lazy("A character from a symbol font was left out."),
}


class Picture(NamedTuple):
    path: str  # in the zip
    alt: str


class _Run(NamedTuple):
    text: str
    look: Element


class Document:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.pieces: list[str | Picture] = []  # Markdown or a picture, for each token
        self.links = linked_parts(source)
        self.numbering = Numbering(
            part(source, "word/numbering.xml"), part(source, "word/styles.xml")
        )
        self.paragraphs = 0
        self.in_code = False

    def lines(self) -> list[Line]:
        lines: list[Line] = []
        for line in self._blocks(part(self.source, main_part(self.source))):
            if self.in_code != (line.kind == "code") and line.kind != "blank":
                self.in_code = not self.in_code
                lines.append(Line(line.number, "```", "code"))
            lines.append(line)
        if self.in_code:
            lines.append(Line(self.paragraphs, "```", "code"))
        for at in fenced([line.text for line in lines]):
            lines[at] = lines[at]._replace(kind="code")
        return lines

    def _warn(self, reason: str) -> None:
        self.source.warn(f"paragraph {self.paragraphs}", reason)

    def _token(self, piece: str | Picture) -> str:
        self.pieces.append(piece)
        return f"\U000f0000{len(self.pieces) - 1}\U000f0001"

    def _blocks(self, parent: Element) -> Iterator[Line]:
        for element in parent:
            if element.tag == "p":
                yield from self._paragraph(element)
                for box in _text_boxes(element):
                    yield from self._blocks(box)
            elif element.tag == "tbl":
                yield from self._table(element)
            elif element.tag not in _UNSEEN:
                yield from self._blocks(element)

    def _paragraph(self, paragraph: Element) -> Iterator[Line]:
        self.paragraphs += 1
        label, style = self.numbering.label(paragraph), self.numbering.style_name(paragraph)
        by_line: list[list[_Run]] = [[]]
        for run in self._runs(paragraph, Element("rPr")):
            first, *others = run.text.split("\n")
            by_line[-1].append(run._replace(text=first))
            by_line += [[run._replace(text=text)] for text in others]
        for at, runs in enumerate(by_line):
            line = classify(self.paragraphs, ("" if at else label) + "".join(r.text for r in runs))
            seen = [run for run in runs if run.text.strip()]
            stressed = sum(len(run.text) for run in seen if _is_stressed(run.look))
            line = line._replace(emphasised=stressed >= max(1, 0.8 * len(line.rest)))
            if line.kind == "text" and style.startswith(("heading", "title")):
                line = line._replace(
                    kind="heading", level=1 if style in ("title", "heading 1") else 2
                )
            elif line.kind == "text" and seen and all(_is_code(run.look, style) for run in seen):
                is_prose = line.rest.endswith("?") or "```" in line.text or TOKEN.search(line.text)
                line = line if is_prose else line._replace(kind="code")
            yield line

    def _runs(self, parent: Element, look: Element) -> Iterator[_Run]:
        own = parent.find("rPr")
        look = look if own is None else own
        if _is_on(look, "vanish"):
            self._warn(gettext("Hidden text was left out."))
            return
        for element in parent:
            if (text := self._content(element, look)) is not None:
                yield _Run(text, look)
            elif element.tag not in _UNSEEN:
                yield from self._runs(element, look)

    def _content(self, element: Element, look: Element) -> str | None:
        """None for an element that only wraps others."""
        if element.tag == "t":
            text = _TOKEN_MARKS.sub("", element.text or "")
            tag = _SCRIPTS.get(attribute(look.find("vertAlign"))) if text.strip() else None
            return self._token(f"<{tag}>{escaped(text)}</{tag}>") if tag else text
        if element.tag in ("drawing", "pict", "object"):
            return self._pictures(element)
        if element.tag == "oMath":
            self._warn(gettext("An equation was turned into LaTeX. Check it."))
            return self._token(rf"\({_latex(element)}\)")
        if element.tag == "sym" and attribute(element, "char").upper() in _TICKS:
            return "✓"
        if element.tag in _LEFT_OUT:
            self._warn(str(_LEFT_OUT[element.tag]))
        return _CHARACTERS.get(element.tag)

    def _pictures(self, drawing: Element) -> str:
        alt = " ".join(attribute(next(drawing.iter("docPr"), None), "descr").split())
        links = [attribute(each, "embed") for each in drawing.iter("blip")]
        links += [attribute(each, "id") for each in drawing.iter("imagedata")]
        paths = [self.links[link] for link in links if link in self.links]
        if not paths and next(drawing.iter("txbxContent"), None) is None:
            self._warn(gettext("A drawing, a chart or a linked image was left out."))
        return "".join(self._token(Picture(path, alt)) for path in paths)

    def _table(self, table: Element) -> Iterator[Line]:
        rows = [
            [
                [line for line in self._blocks(cell) if line.kind != "blank"]
                for cell in row.findall("tc")
            ]
            for row in table.findall("tr")
        ]
        texts = [[" ".join(line.text.strip() for line in cell) for cell in row] for row in rows]
        lines = [line for row in rows for line in _row_lines(row)]
        marks = {line.label for line in lines if line.kind in ("letter", "answer")}
        is_layout = {"a", "b"} <= marks or "answer" in marks or max(map(len, rows), default=0) < 2
        is_key_list = len(rows) > 1 and all(_is_keys(row) for row in texts[1:])
        if is_key_list:
            yield classify(self.paragraphs, "Answer key")
            yield from (
                classify(self.paragraphs, " | ".join(row))
                for row in texts[not _is_keys(texts[0]) :]
            )
        elif is_layout or any(line.certain or line.kind == "box" for line in lines):
            yield from lines
        else:
            yield classify(self.paragraphs, self._token(_markdown_table(texts)))


def _text_boxes(parent: Element) -> Iterator[Element]:
    for element in parent:
        if element.tag == "txbxContent":
            yield element
        elif element.tag not in _UNSEEN:
            yield from _text_boxes(element)


def _row_lines(row: list[list[Line]]) -> list[Line]:
    """A label in a cell of its own goes with the next cell."""
    lines: list[Line] = []
    label = ""
    for cell in filter(None, row):
        first = cell[0]
        if label:
            joined = classify(first.number, f"{label} {first.text}")
            cell, label = [joined._replace(emphasised=first.emphasised), *cell[1:]], ""
        elif len(cell) == 1 and first.kind in ("letter", "number", "answer") and not first.rest:
            label = first.text.strip() + (":" if first.text.strip().isalpha() else "")
            continue
        lines += cell
    return lines + ([classify(row[0][0].number if row[0] else 0, label)] if label else [])


def _is_keys(row: list[str]) -> bool:
    return bool(re.fullmatch(r"(?:Q?[0-9]{1,4}\.? [A-H](?:, ?[A-H])* ?)+", " ".join(row).strip()))


def _markdown_table(texts: list[list[str]]) -> str:
    rows = [[escaped(text).replace("|", r"\|") for text in row] for row in texts]
    width = max(map(len, rows))
    rows[0] += [""] * (width - len(rows[0]))
    rows.insert(1, ["---"] * width)
    return "\n\n" + "\n".join(f"| {' | '.join(row)} |" for row in rows) + "\n\n"


def _is_on(look: Element, name: str) -> bool:
    found = look.find(name)
    return found is not None and attribute(found) not in ("0", "false", "off", "none")


def _is_stressed(look: Element) -> bool:
    color = attribute(look.find("color"))
    is_gray = color in ("", "auto") or color[:2] == color[2:4] == color[4:]
    is_strong = attribute(look.find("rStyle")) == "Strong"
    return not is_gray or is_strong or any(_is_on(look, name) for name in ("b", "u", "highlight"))


def _is_code(look: Element, style: str) -> bool:
    font = attribute(look.find("rFonts"), "ascii")
    return bool(_MONOSPACE.search(font)) or "code" in style or "preformatted" in style


def _latex(element: Element) -> str:
    if element.tag == "t":
        return re.sub(r"[{}%#&_$]", r"\\\g<0>", _TOKEN_MARKS.sub("", element.text or ""))
    if element.tag == "chr":
        return attribute(element)
    parts = [(child.tag, _latex(child)) for child in element]
    if element.tag not in _FORMULAS:
        return "".join(text for _, text in parts)
    named = dict.fromkeys(("num", "den", "sub", "sup", "deg"), "") | dict(parts)
    named["e"] = ", ".join(text for tag, text in parts if tag == "e")
    return _FORMULAS[element.tag].format_map(named).replace("[]", "")
