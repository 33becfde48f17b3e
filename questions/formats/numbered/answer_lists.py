"""Stage 3: how far an answer reaches. Its key may stand below it, or take several lines."""

from collections.abc import Sequence
from string import ascii_lowercase
from typing import NamedTuple

from questions.formats.numbered.lines import Line, line_at, next_filled
from questions.formats.numbered.marks import CROSSES, without_tick
from questions.formats.numbered.rules import rule

_DRESS = rule(r"^\s*(?:#+ |> ?)?(?:[-*+•] +)?|\*\*|</?(?:p|b|strong)>", "> - **A**", "#### B")
_LETTERED = rule(r"(?s)\(?([A-Za-z])(?:[.):]\s*(.*)|)", "A", "C. blue")
_REMARK = rule(r" [-–—] |: ", "red — It mixes.")
_ANY_LABEL = rule(r"^[^:：]{1,30}[:：]\s*(?=[A-H]\W*$)", "Odpověď: B")
_PLURALS = ("correctanswers", "correctoptions", "suggestedanswers")
_MAY_HOLD_KEYS = ("letter", "bullet", "text", "quote")


class _Entry(NamedTuple):
    key: str
    ticked: bool
    bold: bool
    form: str  # how it names an option: "letter", "text" or "both"; empty if it names none


class AnswerLists:
    """The answer lines of a question with these options."""

    def __init__(self, lines: list[Line], options: Sequence[int] = ()) -> None:
        self.lines = lines
        self.texts: dict[str, str] = {}  # each option's, by its letter or else by its place
        for letter, at in zip(ascii_lowercase, options, strict=False):
            own = lines[at].kind == "box" and _LETTERED.fullmatch(lines[at].rest.replace("**", ""))
            letter = lines[at].label if lines[at].kind == "letter" else letter
            self.texts[letter] = _plain(own[2] or "" if own else lines[at].rest)

    def gather(self, at: int) -> tuple[str, int]:
        """The keys of the answer at this position, one to a line, and its last line's position."""
        line = self.lines[at]
        entries, last = self._listed(at)
        if len(entries) < 2:
            return (line.rest, at) if line.rest else self._below(at)
        right = [entry for entry in entries if entry.ticked]
        right = right or [entry for entry in entries if entry.key == entry.key.strip(CROSSES)]
        if len(right) >= len(self.texts) > 0:  # the options again, so only their look can tell
            bold = [entry for entry in right if entry.bold]
            right = bold if 0 < len(bold) < len(right) else right if line.style in _PLURALS else []
        return "\n".join(entry.key for entry in right), last

    def _below(self, at: int) -> tuple[str, int]:
        """Under a bare "Answer" stands the key, under any label, unless options start there."""
        below = next_filled(self.lines, at)
        first, second = (line_at(self.lines, n) for n in (below, next_filled(self.lines, below)))
        if first.kind not in (*_MAY_HOLD_KEYS, "heading") or first.label + second.label == "ab":
            return "", at
        return _ANY_LABEL.sub("", _DRESS.sub("", first.text).strip()), below

    def _listed(self, last: int) -> tuple[list[_Entry], int]:
        """Keys of one form. What only looks like a further key may explain an incorrect option."""
        answer = self.lines[last]
        is_plural = answer.style in _PLURALS and not answer.rest
        entries = [self._entry(answer.rest)] if answer.rest else []
        at = last + 1 if answer.rest else next_filled(self.lines, last)
        while (line := line_at(self.lines, at)).kind in _MAY_HOLD_KEYS:
            entry = self._entry(line.text, with_remark=is_plural)
            in_list = is_plural and line.bullet and (at == last + 1 or not entries)
            if not (in_list or (entry.form and entry.form == (entries or [entry])[0].form)):
                break
            entries.append(entry)
            last, at = at, next_filled(self.lines, at) if is_plural else at + 1
        return entries, last

    def _entry(self, text: str, *, with_remark: bool = False) -> _Entry:
        said = _DRESS.sub("", text).strip()
        key = without_tick(said)
        bare = key.strip(CROSSES + " ")
        form = "text" if _plain(bare) in self.texts.values() else ""
        found = _LETTERED.fullmatch(bare)
        if found and (option := self.texts.get(found[1].lower())) is not None:
            words = found[2] or ""
            readings = (words, _REMARK.split(words)[0]) if with_remark else (words,)
            form = "letter" if not words else "both" if option in map(_plain, readings) else form
        return _Entry(key, key != said, "**" in text, form)


def _plain(text: str) -> str:
    return " ".join(text.replace("**", "").casefold().split()).removesuffix(".")
