"""Bytes to text, whichever way an editor or a spreadsheet saved them."""

import re
from math import inf
from typing import NamedTuple

from charset_normalizer import from_bytes

from courseiva.errors import InputError
from courseiva.translation import gettext, gettext_lazy

# With more encodings to choose from, the library misreads short files.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_32", "cp1252"]
_NOT_TEXT = {
    b"%PDF-": gettext_lazy("This is a PDF. Copy its text into a text or Word file."),
    b"\xd0\xcf\x11\xe0": (
        gettext_lazy(
            "This is an old or password-protected Office file. Save it as .xlsx or .docx, "
            "without a password."
        )
    ),
    b"{\\rtf": gettext_lazy("This is an RTF file. Save it as .docx or as plain text."),
    b"\x1f\x8b": gettext_lazy("This is a gzip archive. Unpack it first."),
    b"\x89PNG": gettext_lazy("This is an image, not a text file."),
    b"\xff\xd8\xff": gettext_lazy("This is an image, not a text file."),
}
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
_CONTROL = re.compile("[\x00-\x08\x0e-\x1a\x1c-\x1f]")
_COLOR_CODE = re.compile(r"\x1b\[[0-9;]{0,20}m")
_OPENING_FENCE = re.compile(
    r"\s*+(`{3,}+) ?(csv|tsv|jsonl?|ya?ml|js|javascript|xml|gift|aiken|markdown|md|te?xt)? *(?=\n)"
)
_SAMPLE = 4096


class Decoded(NamedTuple):
    text: str
    warnings: tuple[str, ...]


def decode(data: bytes) -> Decoded:
    """The file's text, with `\\n` for every line ending, and what had to be guessed."""
    text, warnings = _decode(data)
    if "\x00" in text:
        warnings.append(gettext("NUL characters were removed."))
    text = storable(text).lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    text, colored = _COLOR_CODE.subn("", text)
    if colored:
        warnings.append(gettext("A terminal's color codes were removed."))
    return Decoded(_unfenced(text), tuple(warnings))


def _unfenced(text: str) -> str:
    """A file that was copied from a chat or a wiki is often wrapped in one code fence."""
    opener = _OPENING_FENCE.match(text)
    body, _, closer = text.rstrip().rpartition("\n")
    if not opener or closer.strip() != opener[1]:
        return text
    inside = body[opener.end() :]
    if not opener[2] and f"\n{opener[1]}" in inside:
        return text  # it starts with one sample of code and ends with another
    return "\n" * opener[0].count("\n") + inside  # lines keep their numbers


def storable(text: str) -> str:
    """Text without NUL or half a surrogate pair, both of which PostgreSQL refuses."""
    return _UNSTORABLE.sub(lambda found: "" if found[0] == "\x00" else "\ufffd", text)


def _decode(data: bytes) -> tuple[str, list[str]]:
    for start, advice in _NOT_TEXT.items():
        if data.startswith(start):
            raise InputError(str(advice))
    # Questions may be dense with symbols, or quote "charset=windows-1252": neither may count.
    readings = from_bytes(data, cp_isolation=_ENCODINGS, threshold=inf, preemptive_behaviour=False)
    # The library's ranking can put a garbled reading above valid UTF-8 that has a ✅ or an arrow.
    utf_8 = (each for each in readings if each.encoding == "utf_8" and b"\0" not in data)
    found = next(utf_8, readings.best())
    text = str(found or "")
    sample = text[:_SAMPLE]
    if found is None or len(_CONTROL.findall(sample)) > max(4, len(sample) / 20):
        raise InputError(
            gettext(
                "The file is binary, cut off, or in an encoding that cannot be read. "
                "If it is text, save it as UTF-8."
            )
        )
    if found.encoding != "cp1252":
        return text, []
    return text, [
        gettext(
            "The file is not UTF-8, so it was read as Windows-1252. Check its accented letters."
        )
    ]
