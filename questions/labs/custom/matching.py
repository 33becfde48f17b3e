"""Matching typed words against patterns such as `ip address <address:ipv4> <mask:ipv4>`.

Patterns are compared word by word, with no backtracking, so none can be slow.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from ipaddress import IPv4Address, IPv4Interface
from typing import Any

from courseiva.translation import gettext
from questions.labs import paths

SLOT = re.compile(r"<(\w+)(?::([^<>]+)|(\.\.\.))?>")
KINDS = ("word", "rest", "number", "ipv4", "cidr")


@dataclass(frozen=True)
class Word:
    """A keyword and its synonyms, or a slot that captures what is typed under `name`."""

    text: str
    choices: tuple[str, ...] = ()
    name: str = ""
    kind: str = ""  # one of KINDS, or a path whose keys are the choices

    def offered(self, root: Any) -> list[str]:
        if self.choices or self.kind in KINDS:
            return list(self.choices)
        return [key for value in paths.find(root, self.kind) for key in paths.children(value)]


@dataclass(frozen=True)
class Pattern:
    words: tuple[Word, ...]
    options: tuple[tuple[Word, Word | None], ...]  # `--name|-n <name>`, typed in any order


@dataclass
class Candidate:
    """A pattern that fits the words read so far."""

    command: Any
    words: tuple[Word, ...]
    typed: list[str]  # without the options
    captured: dict[str, str] = field(default_factory=dict)


class Ambiguous(Exception):
    """An abbreviation fits more than one keyword."""


def _word(text: str) -> Word:
    slot = SLOT.fullmatch(text)
    if not slot:
        if "<" in text or ">" in text:
            message = gettext("“%(text)s” is not a slot such as %(examples)s.")
            raise ValueError(message % {"text": text, "examples": "<name>, <name:ipv4>, <name...>"})
        return Word(text, choices=tuple(text.split("|")))
    name, kind = slot[1], "rest" if slot[3] else slot[2] or "word"
    if "|" in kind:
        return Word(text, choices=tuple(kind.split("|")), name=name)
    if kind not in KINDS and len(paths.parse(kind)) < 2:
        message = gettext("“%(kind)s” must be number, ipv4, cidr, a|b or a path.")
        raise ValueError(message % {"kind": kind})
    return Word(text, name=name, kind=kind)


@lru_cache(maxsize=2048)
def parse_pattern(text: str) -> Pattern:
    words: list[Word] = []
    options = []
    left = [_word(each) for each in text.split()]
    if not left or not left[0].choices or any(word.kind == "rest" for word in left[:-1]):
        message = gettext("A pattern starts with a keyword. Only its last word can be %(slot)s.")
        raise ValueError(message % {"slot": "<name...>"})
    while left:
        word = left.pop(0)
        if word.text.startswith("-") and words:
            options.append((word, left.pop(0) if left and left[0].name else None))
        else:
            words.append(word)
    return Pattern(tuple(words), tuple(options))


def candidate(command: Any, pattern: Pattern, typed: Sequence[str], root: Any) -> Candidate | None:
    """Return the pattern as a candidate, if all its options were typed."""
    left, captured = list(typed), {}
    for flag, slot in pattern.options:
        at = next((i for i, text in enumerate(left) if text.split("=")[0] in flag.choices), None)
        if at is None:
            return None
        _, joined, value = left.pop(at).partition("=")
        if slot:
            value = value if joined or at == len(left) else left.pop(at)
            if not value or not (_fits(slot.kind, value) or value in slot.offered(root)):
                return None
            captured[slot.name] = value
    return Candidate(command, pattern.words, left, captured)


def _fits(kind: str, text: str) -> bool:
    if kind in ("ipv4", "cidr"):
        try:
            IPv4Address(text) if kind == "ipv4" else IPv4Interface(text)
        except ValueError:
            return False
        return kind == "ipv4" or "/" in text
    return kind in ("word", "rest") or (kind == "number" and text.isascii() and text.isdigit())


def _abbreviates(text: str, keyword: str, *, is_name: bool) -> bool:
    text, keyword = text.lower(), keyword.lower()
    number = keyword[len(keyword.rstrip("0123456789/.:")) :]
    if is_name and number:  # g0/1 for GigabitEthernet0/1
        stem = text.removesuffix(number)
        return stem != text and keyword.startswith(stem) and stem[-1:].isalpha()
    return keyword.startswith(text)


def _readings(each: Candidate, at: int, root: Any, short: bool) -> list[tuple[int, str]]:
    """Return what the typed word may mean, ranked: a keyword, an abbreviation, a free value."""
    word, text = each.words[min(at, len(each.words) - 1)], each.typed[at]
    if word.kind == "rest":
        return [(2, " ".join(each.typed[len(each.words) - 1 :]))]
    if at >= len(each.words):
        return []
    if _fits(word.kind, text):
        return [(2, text)]
    return [
        (int(keyword.lower() != text.lower()), keyword if word.name else word.choices[0])
        for keyword in word.offered(root)
        if keyword == text or (short and _abbreviates(text, keyword, is_name=bool(word.name)))
    ]


def narrow(candidates: list[Candidate], root: Any, *, abbreviations: bool) -> list[Candidate]:
    """Return the candidates that begin with the typed words, in the order given."""
    left = candidates
    for at in range(max((len(each.typed) for each in candidates), default=0)):
        readings = [
            (rank, value, each)
            for each in left
            if at < len(each.typed)
            for rank, value in _readings(each, at, root, abbreviations)
        ]
        best = min((rank for rank, _, _ in readings), default=0)
        if best == 1 and len({value for rank, value, _ in readings if rank == 1}) > 1:
            raise Ambiguous
        kept = set()
        for rank, value, each in readings:
            if rank in (best, 2):
                kept.add(id(each))
                if name := each.words[min(at, len(each.words) - 1)].name:
                    each.captured[name] = value
        left = [each for each in left if id(each) in kept or at >= len(each.typed)]
        if not kept:
            break
    return left
