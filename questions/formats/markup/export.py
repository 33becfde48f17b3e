"""A question's texts as another tool will show them: plain where that is enough, or else HTML."""

import re
from collections.abc import Callable
from html import escape
from typing import NamedTuple

from courseiva.text import Picture, render
from courseiva.translation import untranslated
from questions.formats.markup import originals
from questions.formats.markup.draft import Draft
from questions.formats.markup.text import MATHS, around_fences, around_spans, from_plain
from questions.records import Case, ImageFile, Question
from questions.types import TYPES
from questions.types.multiple import Multiple

Address = Callable[[ImageFile], str]  # how the format refers to an image

_MARK = "\ue000"  # for private use, so no text needs it
_FORMULA = re.compile(f"{_MARK}([0-9]+){_MARK}")
_IMAGE = re.compile(r'<img alt="([^"]*)" height="1" src="([0-9]+)" width="1">')
_STATES_A_COUNT = re.compile(r"\b(?:choose|select) (?:all|two|three|four|five|[2-9])\b", re.I)
_FOR_OUR_PAGES = re.compile(r' (?:tabindex="0"|rel="noopener[^"]*")(?=[^<>]*>)')


class Field(NamedTuple):
    text: str
    is_html: bool = False
    images: tuple[ImageFile, ...] = ()

    @property
    def html(self) -> str:
        return (
            self.text
            if self.is_html or not self.text
            else f"<p>{escape(self.text, quote=False)}</p>"
        )


class Exported:
    """With `html_only`, a field is left plain only if it can be put in a <p> as it is."""

    def __init__(
        self, question: Question, case: Case | None, address: Address, *, html_only: bool = False
    ) -> None:
        self._question, self._case = question, case
        self._address, self._html_only = address, html_only

    @property
    def stem(self) -> Field:
        """With what our pages say beside it, since another tool shows only the stem."""
        return self.stem_with(_instruction(self._question))

    def stem_with(self, instruction: str, **marks: str) -> Field:
        if self._question.unit:
            marks[originals.UNIT] = self._question.unit
        added = _added(Field(escape(instruction, quote=False)), marks)
        return self._around(self._question.stem, self._exhibit(), self._figure("question"), added)

    @property
    def explanation(self) -> Field:
        return self._around(self._question.explanation, Field(""), self._figure("answer"))

    @property
    def explanation_with_rationales(self) -> Field:
        """For a type whose rows can have no feedback of their own in the other tool."""
        rows = [row for row in self._question.options if row.rationale]
        fields = [
            self.html(text) for row in rows for text in (row.text or row.match, row.rationale)
        ]
        pairs = zip(fields[::2], fields[1::2], strict=True)
        html = "".join(f"<dt>{row.text}</dt><dd>{why.text}</dd>" for row, why in pairs)
        images = tuple(image for field in fields for image in field.images)
        added = _added(Field(html and f"<dl>{html}</dl>", True, images), {})
        return self._around(self._question.explanation, Field(""), self._figure("answer"), added)

    def field(self, text: str) -> Field:
        return Field(text.strip()) if self._is_simple(text.strip()) else self.html(text)

    def html(self, text: str) -> Field:
        return _html(text, self._question, self._address)

    def menu_entry(self, text: str) -> str:
        """The nearest to a text that a menu, which has no formatting, can show."""
        if self._question.text_format == "plain" or self._is_simple(text):
            return text.strip()
        return (Draft("").html(_rendered(text, ()), None).plain or text).strip()

    def _is_simple(self, text: str) -> bool:
        if "`" in text or MATHS.search(text):
            return False
        if self._html_only and " ".join(text.split()) != text:
            return False
        return self._question.text_format == "plain" or from_plain(text).markdown == text

    def _around(self, text: str, before: Field, *after: Field) -> Field:
        if not any(part.text for part in (before, *after)):
            return self.field(text)
        parts = (before, self.html(text), *after)
        images = dict.fromkeys(image for part in parts for image in part.images)
        return Field("".join(part.text for part in parts), True, tuple(images))

    def _exhibit(self) -> Field:
        if (case := self._case) is None:
            return Field("")
        inside = _html(case.text, case, self._address)
        marks = f'{originals.CASE}="{escape(case.id)}" title="{escape(case.title)}"'
        return inside._replace(text=f"<div {marks}>{inside.text}</div>")

    def _figure(self, shown: str) -> Field:
        figure = self._question.image
        for image in self._question.images:
            if figure and figure.shown == shown and image.name == figure.name:
                tag = _image_tag(image, self._address(image), escape(figure.alt))
                return Field(f'<div {originals.FIGURE}="{shown}">{tag}</div>', True, (image,))
        return Field("")


def _instruction(question: Question) -> str:
    if question.type == "numerical" and question.unit:
        with untranslated():
            return TYPES["numerical"].instruction_for({"unit": question.unit})
    if question.type == "multiple" and not _STATES_A_COUNT.search(question.stem):
        with untranslated():
            return Multiple().instruction(sum(option.correct for option in question.options))
    return ""


def _added(field: Field, marks: dict[str, str]) -> Field:
    if not field.text:
        return Field("")
    attributes = "".join(f' {name}="{escape(value)}"' for name, value in marks.items())
    return Field(f'<div {originals.ADDED}=""{attributes}>{field.text}</div>', True, field.images)


def _html(text: str, owner: Question | Case, address: Address) -> Field:
    text = text.replace("\r\n", "\n").strip()
    if not text:
        return Field("")
    is_plain = owner.text_format == "plain"
    shown: dict[str, ImageFile] = {}

    def place(found: re.Match[str]) -> str:
        image = owner.images[int(found[2])]
        shown[source := address(image)] = image
        return _image_tag(image, source, found[1])

    html = _IMAGE.sub(
        place, _rendered(from_plain(text).markdown if is_plain else text, owner.images)
    )
    read_back = Draft("").html(
        f"<div>{html}</div>", lambda source: shown[source].data if source in shown else None
    )
    html = originals.with_original(html, read_back, text, owner.text_format)
    return Field(html, True, tuple(shown.values()))


def _rendered(markdown: str, images: tuple[ImageFile, ...]) -> str:
    """As our pages show it, but with math left as LaTeX, which is what other tools edit."""
    formulas: list[str] = []

    def set_aside(found: re.Match[str]) -> str:
        formulas.append(escape(found[0], quote=False))
        return f"{_MARK}{len(formulas) - 1}{_MARK}"

    pieces = []
    for piece, is_fence in around_fences(markdown.replace(_MARK, "")):
        if is_fence:  # without its language, since our colors need our style sheet
            pieces.append(re.sub(r"^( *`+).*", r"\1", piece, count=1))
        else:
            spans = around_spans(piece, is_markdown=True)
            pieces += (
                words if is_span else MATHS.sub(set_aside, words) for words, is_span in spans
            )
    pictures = {image.name: Picture(str(index), 1, 1) for index, image in enumerate(images)}
    html = _FOR_OUR_PAGES.sub("", render("".join(pieces), "markdown", pictures))
    return _FORMULA.sub(lambda found: formulas[int(found[1])], html)


def _image_tag(image: ImageFile, source: str, alt: str) -> str:
    return f'<img src="{escape(source)}" alt="{alt}" {originals.IMAGE_NAME}="{escape(image.name)}">'
