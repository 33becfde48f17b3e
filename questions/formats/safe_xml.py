"""XML from strangers: no entities, a limit on nesting, and nothing fetched.

Names lose their namespace prefixes, which files get wrong too often to be of use.
"""

import re
from collections.abc import Callable, Mapping
from html.entities import html5
from textwrap import dedent
from typing import Any
from xml.etree import ElementTree
from xml.etree.ElementTree import Element
from xml.parsers import expat
from xml.sax.saxutils import unescape

from courseiva.errors import InputError
from courseiva.files import limits
from courseiva.files.decoding import decode, storable
from courseiva.translation import gettext

_LINE = "source line"  # no attribute in a file can have this name
_NOT_SHOWN = re.compile(rf' {_LINE}="[0-9]+"|(?<=[>,])\s*+(?:[A-Za-z0-9+/=]{{60,}}+\s*+)++')
_MAX_DECLARED_ATTRIBUTES = 500  # each one costs time at every element
_BEFORE_ROOT = re.compile(r"\s*+(?:<!--.*?-->|<[?!][^<>]*+>?|\]\s*+>)", re.DOTALL)
_ROOT = re.compile(r"\s*<(?:[\w.-]++:)?([\w.-]+)")
_DECLARED_ENCODING = re.compile(rb"""\s*<\?xml[^>]{0,80}encoding\s*=\s*["']([\w-]+)["']""")
_LEGACY_ENCODING = re.compile(r"iso|windows|cp|koi8|latin|shift|euc|gb|big5", re.IGNORECASE)
_CDATA_OR_AMPERSAND = re.compile(
    r"<!\[CDATA\[.*?(?:\]\]>|\Z)|<!--.*?(?:-->|\Z)|&(?!(?:lt|gt|amp|quot|apos);)(#?\w{1,32};)?",
    re.DOTALL,
)
_FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_CONTROL_REFERENCE = re.compile(r"#0*(?:[0-8]|1[124-9]|2\d|3[01]);|#x0*(?:[0-8bcef]|1\w);", re.I)
_TEXT_WITH_ENTITIES = re.compile(r"(?<=>)[^<>&]*+&[^<>]*+(?=</)")
_CUT_OFF = {
    expat.errors.codes[message]
    for message in (
        expat.errors.XML_ERROR_NO_ELEMENTS,
        expat.errors.XML_ERROR_UNCLOSED_TOKEN,
        expat.errors.XML_ERROR_UNCLOSED_CDATA_SECTION,
    )
}


class UnsafeError(InputError):
    """The markup is not just broken, but past a limit."""


class TreeBuilder:
    """A parser's target that refuses to nest deeper than the limit."""

    def __init__(self) -> None:
        self._tree = ElementTree.TreeBuilder()
        self._depth = 0
        self.data = self._tree.data

    def start(self, tag: str, attributes: Mapping[str, str]) -> Element:
        self._depth += 1
        if self._depth > limits.MAX_NESTING:
            raise UnsafeError(
                gettext("The markup is nested more than %(limit)s levels deep.")
                % {"limit": limits.MAX_NESTING}
            )
        return self._tree.start(tag.rpartition(":")[2], dict(attributes))

    def end(self, tag: str) -> None:
        self._depth -= 1
        self._tree.end(tag.rpartition(":")[2])

    def close(self) -> Element:
        return self._tree.close()


def root_name(text: str) -> str:
    """The name of the first element, without parsing; empty if the text is not XML."""
    position = 0
    while found := _BEFORE_ROOT.match(text, position):
        if found[0].lstrip().startswith("<!--") and not found[0].endswith("-->"):
            return ""
        position = found.end()
    root = _ROOT.match(text, position)
    return root[1] if root else ""


def xml_text(data: bytes, warn: Callable[[str], None]) -> str:
    """The text of an XML file in a zip."""
    if (declared := as_declared(data)) is not None:
        return declared
    text, warnings = decode(data)
    for warning in warnings:
        warn(warning)
    return text


def parse(text: str, warn: Callable[[str], None]) -> Element:
    builder = TreeBuilder()
    parser = expat.ParserCreate()
    document = _repaired(text, warn).lstrip()
    blank_lines = text.count("\n", 0, len(text) - len(text.lstrip()))
    declared = iter(range(_MAX_DECLARED_ATTRIBUTES))

    def start(tag: str, attributes: dict[str, str]) -> None:
        builder.start(tag, attributes).set(_LINE, str(parser.CurrentLineNumber + blank_lines))

    def count_attribute(*_: Any) -> None:
        if next(declared, None) is None:
            raise UnsafeError(gettext("The XML's DOCTYPE declares too many attributes. Remove it."))

    parser.buffer_text = parser.specified_attributes = True
    parser.StartElementHandler = start
    parser.EndElementHandler = builder.end
    parser.CharacterDataHandler = builder.data
    parser.EntityDeclHandler = _refuse_entity
    parser.AttlistDeclHandler = count_attribute
    try:
        parser.Parse(document, True)
    except expat.ExpatError as error:
        if error.code in _CUT_OFF:
            message = gettext(
                "The XML is cut off at line %(line)s, column %(column)s: %(problem)s."
            )
        else:
            message = gettext("The XML is broken at line %(line)s, column %(column)s: %(problem)s.")
        place = {"line": error.lineno + blank_lines, "column": error.offset + 1}
        raise InputError(message % {**place, "problem": expat.ErrorString(error.code)}) from error
    return builder.close()


def line_of(element: Element) -> str:
    return f"line {element.get(_LINE)}"


def source_of(element: Element) -> str:
    """Return the element as XML for an author to read, without the data of embedded files."""
    text = _NOT_SHOWN.sub("", ElementTree.tostring(element, encoding="unicode"))
    first, _, rest = text.strip().partition("\n")
    return f"{first}\n{dedent(rest)}".strip()


def words_in(element: Element | None) -> str:
    return "" if element is None else "".join(element.itertext()).strip()


def add(parent: Element, tag: str, text: str | None = None, /, **attributes: str) -> Element:
    child = ElementTree.SubElement(parent, tag, attributes)
    child.text = text
    return child


def serialised(root: Element, losses: list[str], *, cdata: bool = False) -> bytes:
    """`cdata` is for Moodle's parser, which drops a space that stands between two entities."""
    ElementTree.indent(root)
    text, removed = _FORBIDDEN.subn("", ElementTree.tostring(root, encoding="unicode"))
    if removed:
        losses.append(gettext("Control characters are left out, because XML does not allow them."))
    if cdata:
        text = _TEXT_WITH_ENTITIES.sub(_as_cdata, text)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{text}\n'.encode()


def _as_cdata(found: re.Match[str]) -> str:
    return f"<![CDATA[{unescape(found[0]).replace(']]>', ']]]]><![CDATA[>')}]]>"


def _refuse_entity(name: str, *_: Any) -> None:
    raise UnsafeError(
        gettext("The XML declares an entity (%(name)s). Entities are not allowed.") % {"name": name}
    )


def as_declared(data: bytes) -> str | None:
    """Editors save as UTF-8 and leave the declaration, so it counts only if that fails."""
    declared = _DECLARED_ENCODING.match(data)
    if not declared or not _LEGACY_ENCODING.match(name := declared[1].decode()):
        return None
    if data.decode(errors="ignore").encode() == data:
        return None
    try:
        return storable(data.decode("cp1252" if name.lower() == "iso-8859-1" else name))
    except (LookupError, ValueError):
        return None


def _repaired(text: str, warn: Callable[[str], None]) -> str:
    """Hand-written XML has `&nbsp;`, "Q&A" and pasted control characters."""
    text, controls = _FORBIDDEN.subn(" ", text)
    fixes = {gettext("Control characters were read as spaces.")} if controls else set()

    def fix(found: re.Match[str]) -> str:
        name = found[1] or ""
        if _CONTROL_REFERENCE.fullmatch(name):
            fixes.add(gettext("Control characters were read as spaces."))
            return " "
        if found[0].startswith("<") or name.startswith("#"):
            return found[0]
        if name in html5:
            return "".join(f"&#{ord(character)};" for character in html5[name])
        fixes.add(gettext('A bare "&", which XML does not allow, was read as typed.'))
        return f"&amp;{name}"

    text = _CDATA_OR_AMPERSAND.sub(fix, text)
    for reason in sorted(fixes):
        warn(reason)
    return text
