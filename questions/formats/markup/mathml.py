"""MathML as LaTeX. Flattened to text, a third would read "1 3"."""

import re
from collections.abc import Callable
from xml.etree.ElementTree import Element

from courseiva.translation import gettext
from questions.formats.safe_xml import words_in

_SCRIPTS = {
    "mfrac": r"\frac{{{0}}}{{{1}}}",
    "mroot": r"\sqrt[{1}]{{{0}}}",
    "msup": "{base}^{{{1}}}",
    "msub": "{base}_{{{1}}}",
    "msubsup": "{base}_{{{1}}}^{{{2}}}",
    "munderover": "{base}_{{{1}}}^{{{2}}}",
    "mover": r"\overset{{{1}}}{{{0}}}",
    "munder": r"\underset{{{1}}}{{{0}}}",
}
_ROWS = {"math", "mrow", "mstyle", "mpadded", "mtd", "merror", "none", "mprescripts"}
_ACCENTS = {"¯": "overline", "‾": "overline", "―": "overline", "→": "vec", "⃗": "vec", "˙": "dot"}
_ACCENTS |= {"^": "hat", "ˆ": "hat", "~": "tilde", "˜": "tilde"}
_SYMBOLS = str.maketrans(
    {character: f"\\{character}" for character in "{}%#&_$"}
    | {"\\": r"\backslash ", "^": r"\hat{}", "~": r"\sim ", "−": "-", "\xa0": r"\ "}
    | {"×": r"\times ", "÷": r"\div ", "±": r"\pm ", "⋅": r"\cdot ", "·": r"\cdot "}
    | {"≤": r"\le ", "≥": r"\ge ", "≠": r"\ne ", "∑": r"\sum ", "∏": r"\prod ", "∫": r"\int "}
    | dict.fromkeys("\u2061\u2062\u2063\u2064", "")  # invisible operators
)
_DELIMITED = re.compile(r"\A(?:\\[\[(]|\$\$?+)(.*?)(?:\\[\])]|\$\$?)\Z", re.DOTALL)
_ONE_SYMBOL = re.compile(r".|\d+|\\[a-zA-Z]+ ?")


def latex(element: Element, warn: Callable[[str], None]) -> str:
    tag = element.tag
    if tag in ("mi", "mn", "mo", "mtext", "ms"):
        return _token(tag, words_in(element))
    if tag == "semantics":
        for note in element.findall("annotation"):
            if "tex" in re.split(r"[/-]|^la", note.get("encoding", "").lower()):
                return _DELIMITED.sub(r"\1", words_in(note))
        return latex(element[0], warn) if len(element) else ""
    if tag in ("mspace", "mphantom"):
        return r"\ "
    parts = [latex(child, warn) for child in element]
    if tag in _SCRIPTS:
        return _scripted(element, [*parts, "", "", ""])
    if (laid_out := _laid_out(element, parts)) is not None:
        return laid_out
    if tag not in _ROWS:
        warn(
            gettext("A formula uses MathML's %(tag)s, whose layout was not kept. Check it.")
            % {"tag": f"<{tag}>"}
        )
    return "".join(parts) if parts else _token("mo", words_in(element))


def _token(tag: str, words: str) -> str:
    if tag in ("mtext", "ms") and not re.search(r"[\\{}%#&_$^~]", words):
        return rf"\text{{{words}}}" if words else r"\ "
    symbols = words.translate(_SYMBOLS)
    return rf"\mathrm{{{symbols}}}" if len(words) > 1 and words.isalpha() else symbols


def _scripted(element: Element, parts: list[str]) -> str:
    if element.tag == "mover" and len(element) > 1 and words_in(element[1]) in _ACCENTS:
        return rf"\{_ACCENTS[words_in(element[1])]}{{{parts[0]}}}"
    if element.tag == "mfrac" and element.get("linethickness") in ("0", "0px", "0pt"):
        return rf"\begin{{matrix}}{parts[0]} \\ {parts[1]}\end{{matrix}}"
    base = parts[0] if _ONE_SYMBOL.fullmatch(parts[0]) else f"{{{parts[0]}}}"
    return _SCRIPTS[element.tag].format(*parts, base=base)


def _laid_out(element: Element, parts: list[str]) -> str | None:
    match element.tag:
        case "msqrt":
            return rf"\sqrt{{{''.join(parts)}}}"
        case "mfenced":
            opener, closer = element.get("open", "("), element.get("close", ")")
            inside = element.get("separators", ",").strip()[:1].join(parts)
            return opener.translate(_SYMBOLS) + inside + closer.translate(_SYMBOLS)
        case "mtable":
            return r"\begin{matrix}" + r" \\ ".join(parts) + r"\end{matrix}"
        case "mtr":
            return " & ".join(parts)
    return None
