"""A cell that holds all of a question's options."""

import ast
import json
import re
import warnings
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import pairwise
from typing import Any

from courseiva.errors import InputError
from courseiva.translation import gettext
from questions.formats import keys
from questions.formats.findings import quoted
from questions.formats.sheets.headers import meaning

_MARKS = "\n|;,"
_COMMA = re.compile(r"(?<![0-9]),|,(?![0-9]{3}\b)")  # not the one in 1,000
_LABEL = re.compile(r"(?<![^\s,])\(?([A-Za-z])[.):] ")
_RUNS_OF_LABELS = ("abcdefghij", "123456789", "0123456789")
_LONGEST_LITERAL = 20_000
_FIELDS = {"stem": "text", "option": "text", "key": "is_right", "explanation": "rationale"}


def usual_mark(cells: Sequence[str]) -> str:
    """What parts the options in most of a column. In `&&;||` the bars are an option."""
    counts = {mark: sum(mark in cell for cell in cells) for mark in _MARKS[:-1]}
    best = max(counts, key=counts.__getitem__)
    return best if counts[best] > len(cells) / 2 else ""


def options_in(cell: str, usual: str) -> list[dict[str, str]]:
    """Each option's "text", and what else the cell says about it."""
    if texts := keys.listed(cell):
        return [{"text": text} for text in texts]
    data = _data(cell)
    options = list(_described(data))
    if data in ([], {}) or (options and all(options)):
        return options
    if isinstance(data, dict | list):
        raise InputError(
            gettext('Write the options %(options)s as a list, such as ["one", "two"].')
            % {"options": quoted(cell)}
        )
    mark = next((mark for mark in usual + _MARKS if mark in cell), ",")
    parts = cell.split(mark)
    if mark == ",":
        parts = _at_labels(cell) or (_COMMA.split(cell) if ", " in cell else parts)
    return [{"text": part.strip()} for part in parts if part.strip()]


def _at_labels(cell: str) -> list[str]:
    """In "A) one, two B) three" the letters part the options, not the comma."""
    starts: list[int] = []
    for found in _LABEL.finditer(cell):
        if ord(found[1].lower()) == ord("a") + len(starts):
            starts.append(found.start())
    if len(starts) < 2 or starts[0]:
        return []
    return [cell[start:end].rstrip(", ") for start, end in pairwise([*starts, len(cell)])]


def _data(cell: str) -> Any:
    """JSON, or a dictionary as Python prints it. Nothing in it is run."""
    if cell[:1] + cell[-1:] not in ("[]", "{}") or len(cell) > _LONGEST_LITERAL:
        return None
    with suppress(ValueError, RecursionError):
        return json.loads(cell, parse_int=str, parse_float=str)
    errors = (ValueError, SyntaxError, TypeError, RecursionError, MemoryError)
    with suppress(*errors), warnings.catch_warnings(action="ignore"):
        return ast.literal_eval(cell)
    return None


def _described(data: Any) -> Iterator[dict[str, str]]:
    """An entry that is no option comes out empty."""
    if isinstance(data, dict):
        yield from ({"text": text} for text in _by_label(data))
    elif isinstance(data, list):
        for item in _in_order_of_labels(data):
            given = item if isinstance(item, dict) else {}
            fields = {_field(str(name), value): str(value).strip() for name, value in given.items()}
            fields.pop("", None)
            yield fields if "text" in fields else {}


def _in_order_of_labels(items: list[Any]) -> list[Any]:
    """The option with the id "a" is the one that the key A names, wherever it stands."""
    for name in ("id", "label", "key", "letter"):
        labels = [str(each.get(name)).lower() if isinstance(each, dict) else "" for each in items]
        if "".join(sorted(labels)) in (run[: len(items)] for run in _RUNS_OF_LABELS):
            return [items[labels.index(label)] for label in sorted(labels)]
    return items


def is_parted_at_commas(cell: str) -> bool:
    """Whether only commas part its options, although an option may hold one."""
    has_marks = any(mark in cell for mark in _MARKS[:-1])
    return not (has_marks or cell.startswith(("[", "{")) or _at_labels(cell))


def _field(name: str, value: Any) -> str:
    field = _FIELDS.get(meaning(name).role, "") if value is not None else ""
    return "text" if field == "is_right" and name.lower() == "answer" else field


def _by_label(data: dict[Any, Any]) -> list[str]:
    """B stays the second option, wherever it stands and even if there is no A."""
    texts = {str(name): "" if text is None else str(text).strip() for name, text in data.items()}
    places = {meaning(name).label or 0: text for name, text in texts.items()}
    if all(name.isascii() and name.isdigit() and len(name) < 3 for name in texts):
        places = {int(name) + ("0" in texts): text for name, text in texts.items()}
    if 0 in places or len(places) < len(texts):
        return []
    return [places.get(place + 1, "") for place in range(max(places, default=0))]
