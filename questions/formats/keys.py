"""The ways in which people write down which options are correct.

Each reading gives the positions that a key names, or nothing where it does not fit. An empty
option keeps its position, and no key can name it.
"""

import json
import re
from collections.abc import Callable, Iterable, Sequence

Positions = frozenset[int]
NONE: Positions = frozenset()

_BETWEEN = re.compile(r"(?:[\s,;|/&+、，]|\b(?:and|und|et|en)\b)+", re.IGNORECASE)
_SHORT_AND = re.compile(r"(?<=[A-H] )[ye](?= [A-H]\b)")  # in Spanish, Italian and Portuguese
_BETWEEN_STEPS = re.compile(r"(?:[\s,;>→]|-+>)+")
_WORD = re.compile(r"\b(?:options?|choices?|answers?|opt|ans)[ _]?(?=(?:[a-z]|\d\d?)\b)", re.I)
_LETTER_AND_TEXT = re.compile(r"\(?([A-Za-z])(?:[.):]|\s[-–—(])\s*(.+)", re.DOTALL)
_NUMBER = re.compile(r"([0-9]{1,3})(?:[.,]0+)?")


def by_letters(key: str, options: Sequence[str]) -> Positions:
    """B; a, c; ACD; Option 2; and "B) Paris"."""
    bare, named = _WORD.subn("", key)
    parts = _parts(bare)
    if named and (found := by_numbers(bare, options)):
        return found
    if len(parts) == 1 and _is_run_of_letters(parts[0]):
        parts = list(parts[0])
    if all(len(part) == 1 and part.isascii() and part.isalpha() for part in parts):
        return _among((ord(part.lower()) - ord("a") for part in parts), options)
    if both := _LETTER_AND_TEXT.fullmatch(bare):
        found = by_letters(both[1], options)
        agrees = found in (by_text(both[2], options), by_text(both[2].rstrip(")"), options))
        return found if agrees else NONE
    return NONE


def by_numbers(key: str, options: Sequence[str], first: int = 1) -> Positions:
    found = [_NUMBER.fullmatch(part) for part in _parts(key)]
    return _among((int(each[1]) - first if each else -1 for each in found), options)


def by_numbers_from_0(key: str, options: Sequence[str]) -> Positions:
    return by_numbers(key, options, first=0)


def by_text(key: str, options: Sequence[str]) -> Positions:
    """The whole key comes first, since an option may itself hold a comma."""
    indexes = [(form, _index(map(form, options))) for form in (str.strip, _folded, _loose)]

    def position(text: str) -> int:
        return next((index[form(text)] for form, index in indexes if form(text) in index), -1)

    for parts in (
        [key],
        listed(key),
        *(key.split(mark) for mark in ("\n", "|", ";", ",", " and ")),
    ):
        if found := _among(map(position, parts), options):
            return found
    return NONE


READINGS: dict[str, Callable[[str, Sequence[str]], Positions]] = {
    "letters": by_letters,
    "numbers": by_numbers,
    "numbers_from_0": by_numbers_from_0,
    "text": by_text,
}


def as_steps(key: str, options: Sequence[str]) -> list[int]:
    """The order in which a key names every option once, as "C, A, B" does; else nothing."""
    steps = _BETWEEN_STEPS.split(key.strip(" ."))
    found = [by_letters(step, options) or by_numbers(step, options) for step in steps]
    order = [at for positions in found for at in positions]
    is_whole = len(steps) == len(options) and sorted(order) == list(range(len(options)))
    return order if is_whole else []


def listed(text: str) -> list[str]:
    """The items of a JSON, Python or NumPy list; none for any other text."""
    if not (text.startswith("[") and text.endswith("]")):
        return []
    try:
        items = json.loads(text, parse_int=str, parse_float=str)
    except (ValueError, RecursionError):
        inner = text[1:-1].strip()
        is_quoted = len(inner) > 1 and {inner[0], inner[-1]} in ({"'"}, {"'", '"'})
        return re.split(r"""['"](?:,\s*|\s+)['"]""", inner[1:-1]) if is_quoted else []
    flat = all(isinstance(item, str | bool) for item in items)
    return [str(item).strip() for item in items] if flat else []


def _parts(key: str) -> list[str]:
    return [
        bare
        for part in _BETWEEN.split(_SHORT_AND.sub(",", key))
        if (bare := part.strip("()[]{}.:'\"*`"))
    ]


def _is_run_of_letters(word: str) -> bool:
    """ACD is a list; "bad" and "Ace" are words."""
    return (word.isupper() or word.islower()) and list(word) == sorted(set(word))


def _among(positions: Iterable[int], options: Sequence[str]) -> Positions:
    found = frozenset(positions)
    return found if all(0 <= each < len(options) and options[each] for each in found) else NONE


def _index(texts: Iterable[str]) -> dict[str, int]:
    """Text that two options share names neither."""
    index: dict[str, int] = {}
    for position, text in enumerate(texts):
        if text:
            index[text] = -1 if text in index else position
    return index


def _folded(text: str) -> str:
    return " ".join(text.casefold().split())


def _loose(text: str) -> str:
    return _folded(text).removesuffix(".").strip("`\"'“”")


def is_rearranged(steps: Sequence[int]) -> bool:
    """Whether `as_steps` found an order. "B, A" and "A, B, C" may only list correct options."""
    return len(steps) > 2 and list(steps) != sorted(steps)
