"""The texts and the metadata of a QTI 1.2 item."""

import html
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from courseiva.translation import gettext
from questions.formats.markup import EMPTY, Draft, FindFile, Text, joined
from questions.formats.markup.text import BLANK, from_plain, is_wide
from questions.formats.safe_xml import words_in

_TEXTS = ("mattext", "matemtext", "mat_formattedtext")
_MEDIA = ("mataudio", "matvideo", "matapplet", "matapplication")
_NOT_SHOWN = ("response_label", "altmaterial", "qticomment")


def metadata(element: Element) -> dict[str, str]:
    """Labeled fields, and those that Blackboard writes as elements of their own."""
    found: dict[str, str] = {}
    for holder in (*element.findall("itemmetadata"), *element.findall("qtimetadata")):
        found |= {child.tag: words_in(child) for child in holder if not len(child)}
        for field in holder.iter():
            if field.tag in ("qtimetadatafield", "qti_metadatafield"):
                found[words_in(field.find("fieldlabel"))] = words_in(field.find("fieldentry"))
    return found


class Material:
    def __init__(self, draft: Draft, find: FindFile | None) -> None:
        self.draft = draft
        self._find = find

    def text(self, element: Element | None, *, outside: tuple[str, ...] = ()) -> Text:
        """All that the element shows, apart from its choices and the tags in `outside`."""
        if element is None:
            return EMPTY
        texts = [self._part(part) for part in _parts(element, (*_NOT_SHOWN, *outside))]
        return joined(texts) if texts else self.draft.either(element.text or "")

    def sentence(self, presentation: Element, gap: Element) -> Text:
        """The stem, with a blank where the text goes on after the place to answer."""
        shown = set(_parts(presentation, _NOT_SHOWN))
        in_order = list(presentation.iter())
        place = in_order.index(gap) + len(list(gap.iter()))
        before, after = (
            [text for part in side if part in shown and (text := self._part(part))]
            for side in (in_order[:place], in_order[place:])
        )
        if not after:
            return joined(before) or self.text(presentation)
        around = [*before[-1:], from_plain(BLANK), after[0]]
        has_block = any("\n" in text.markdown or is_wide(text.markdown) for text in around)
        return joined([*before[:-1], joined(around, "\n\n" if has_block else " "), *after[1:]])

    def match(self, element: Element) -> Text:
        parts = list(_parts(element, _NOT_SHOWN))
        if len(parts) == 1 and parts[0].get("texttype") == "text/plain":
            return self.draft.menu_entry(words_in(parts[0]))
        return self.text(element)

    def _part(self, part: Element) -> Text:
        if part.tag in _MEDIA:
            if part.get("uri") or words_in(part):
                self.draft.warn(
                    gettext("Embedded content (%(tag)s) was left out.") % {"tag": f"<{part.tag}>"}
                )
            return EMPTY
        if part.tag == "matimage":
            packed = words_in(part)
            address = f"data:;base64,{packed}" if packed else part.get("uri", "")
            return self.draft.html(f'<img src="{html.escape(address)}">', self._find)
        if len(part):
            return self.draft.element(part, self._find)
        text, kind = part.text or "", part.get("texttype", part.get("type", "")).lower()
        if "html" in kind or kind == "smart_text":
            return self.draft.html(text, self._find)
        if "plain" in kind and not text.lstrip().startswith(("<p>", "<div>")):
            return self.draft.plain(text)
        return self.draft.either(text, self._find)


def _parts(element: Element, outside: tuple[str, ...]) -> Iterator[Element]:
    for child in element:
        if child.tag in (*_TEXTS, *_MEDIA, "matimage"):
            yield child
        elif child.tag not in outside:
            yield from _parts(child, outside)
