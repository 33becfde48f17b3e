"""What differs between two wordings of a question, word by word."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import Any, NamedTuple

from courseiva.translation import gettext
from courseiva.translation import gettext_lazy as _
from questions.images import digests_of
from questions.records import Question
from questions.types import TYPES
from questions.versions import sources

Source = sources.Source
_MOST_WORDS = 3000  # comparing takes quadratic time; a longer text is shown as replaced
_LABELS = {
    "id": _("ID"),
    "type": _("Type"),
    "topic": _("Topic"),
    "objective": _("Objective"),
    "difficulty": _("Difficulty"),
    "pool": _("Pool"),
    "set": _("Question set"),
    "case": _("Case study"),
    "text_format": _("Text format"),
    "stem": _("Question text"),
    "shuffle": _("Options shuffled"),
    "case_sensitive": _("Capitals matter"),
    "unit": _("Unit"),
    "also_accept": _("Also accept"),
    "explanation": _("Explanation"),
    "trap": _("Common trap"),
    "misconception": _("Misconception"),
    "references": _("References"),
    "image": _("Image"),
    "images": _("Images"),
    "author": _("Author"),
    "author_credentials": _("Author credentials"),
    "reviewer": _("Reviewer"),
    "reviewed_on": _("Reviewed on"),
    "review_confirmed": _("Review confirmed"),
    "checked_against": _("Checked against"),
    "retired": _("Retired"),
    "unfinished": _("Unfinished"),
}
_OPTION_LABELS = {
    "text": _("Option %(number)s"),
    "correct": _("Option %(number)s: is correct"),
    "rationale": _("Option %(number)s: rationale"),
    "match": _("Option %(number)s: match"),
    "tolerance": _("Option %(number)s: tolerance"),
    "pinned": _("Option %(number)s: pinned"),
    "trap": _("Option %(number)s: is the trap"),
}

_ASKING = (
    *("type", "text_format", "stem", "case", "image", "images"),
    *("case_sensitive", "unit", "data"),
)
_OFFERING = ("text", "correct", "match", "tolerance")


class Piece(NamedTuple):
    change: str  # "", "removed" or "added"
    text: str


class Difference(NamedTuple):
    label: str
    pieces: list[Piece]


def source_in(record: Question) -> Source:
    """For comparing records, whose options have no keys and are paired by place."""
    return record.model_dump(mode="json", exclude={"images"}) | {
        "images": digests_of(record.images)
    }


def between(old: Source, new: Source) -> list[Difference]:
    """Return each field that differs, under its label in the editor."""
    if "type" not in new:  # only some fields are given, and the rest are not compared
        new = {**old, **new}
    old, new = sources.with_defaults(old), sources.with_defaults(new)
    found: list[Difference] = []
    for name in ("stem", "options", *sorted(new.keys() - {"stem", "options", "option_keys"})):
        if name == "options":
            found += _in_options(_options(old), _options(new))
        elif name == "data":
            found += _in_data(old, new)
        elif old.get(name) != new[name]:
            label = str(_LABELS.get(name) or name.replace("_", " ").capitalize())
            found.append(
                Difference(label, _pieces(_text(name, old.get(name)), _text(name, new[name])))
            )
    return found


def unrevised_rationales(old: Source, new: Source) -> list[int]:
    """Return the numbers of the options that were reworded while their rationale was not."""
    before = _options(old)
    return [
        number
        for number, (key, option) in enumerate(_options(new).items(), 1)
        if key in before
        and option["text"] != before[key]["text"]
        and option["rationale"]
        and option["rationale"] == before[key]["rationale"]
    ]


def ask_the_same(old: Source, new: Source) -> bool:
    """Whether they differ in nothing that could change which answers are correct."""

    def asked(stored: Source) -> object:
        source = sources.with_defaults(stored)
        rows = [(key, [row[name] for name in _OFFERING]) for key, row in _options(source).items()]
        return [source[name] for name in _ASKING], rows

    return asked(old) == asked(new)


def _options(source: Source) -> dict[Any, Source]:
    keys = source.get("option_keys") or range(len(source["options"]))
    return dict(zip(keys, source["options"], strict=True))


def _in_options(old: dict[Any, Source], new: dict[Any, Source]) -> Iterator[Difference]:
    for number, (key, option) in enumerate(new.items(), 1):
        for name, value in option.items():
            was = old[key][name] if key in old else None
            if value != was and (value or was):
                label = _option_label(number, name)
                yield Difference(label, _pieces(_text(name, was), _text(name, value)))
    for key, option in old.items():
        if key not in new:
            yield Difference(
                gettext("Option removed"), _pieces(option["text"] or option["match"], "")
            )
    kept_before, kept = [key for key in old if key in new], [key for key in new if key in old]
    if kept != kept_before:
        orders = ("\n".join(new[key]["text"] for key in keys) for keys in (kept_before, kept))
        yield Difference(gettext("Order of the options"), _pieces(*orders))


def _option_label(number: int, name: str) -> str:
    label = str(_OPTION_LABELS.get(name, _OPTION_LABELS["text"])) % {"number": number}
    return label if name in _OPTION_LABELS else f"{label}: {name}"


def _in_data(old: Source, new: Source) -> Iterator[Difference]:
    before, after = _data_texts(old), _data_texts(new)
    for label in after | before:
        was, now = before.get(label, ""), after.get(label, "")
        if was != now:
            yield Difference(label, _pieces(was, now))


def _data_texts(source: Source) -> dict[str, str]:
    model = TYPES[source["type"]].data_model
    values = model.model_validate(source["data"]).model_dump(mode="json")
    return {
        gettext(str(field.title or name.replace("_", " ").capitalize())): _outline(values[name])
        for name, field in model.model_fields.items()
    }


def _outline(value: Any) -> str:
    """Return structured data as text, with the names of its parts."""
    if isinstance(value, dict):
        return ", ".join(f"{name}: {_outline(value[name])}" for name in sorted(value))
    if isinstance(value, list):
        return "\n".join(map(_outline, value))
    return _text("", value)


def _text(name: str, value: Any) -> str:
    if isinstance(value, bool):
        return gettext("yes") if value else gettext("no")
    if name == "type":
        return str(TYPES[value].label)
    if name == "images" and value:
        return "\n".join(f"{file} ({digest[:8]})" for file, digest in sorted(value.items()))
    if isinstance(value, dict):
        return "\n".join(filter(None, (_text(key, value[key]) for key in sorted(value)[::-1])))
    if isinstance(value, list):
        return "\n".join(_text("", each) for each in value)
    return "" if value in (None, "") else str(value)


def _pieces(old: str, new: str) -> list[Piece]:
    before, after = (re.findall(r"\w+|\s+|.", text) for text in (old, new))
    if max(len(before), len(after)) > _MOST_WORDS:
        return [Piece("removed", old), Piece("added", new)]
    pieces = []
    matcher = SequenceMatcher(str.isspace, before, after, autojunk=False)
    for change, i, j, k, m in matcher.get_opcodes():
        was, now = "".join(before[i:j]), "".join(after[k:m])
        pieces += (
            [Piece("", now)] if change == "equal" else [Piece("removed", was), Piece("added", now)]
        )
    return [piece for piece in pieces if piece.text]
