"""Paths into the state, such as `slurm.jobs.*.state` and `hosts.head.files["/etc/hosts"]`.

`*` stands for every item. `[name]` without quotes stands for the value of that other path.
"""

import json
import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, Field

from courseiva.translation import gettext
from questions.labs import limits

PART = re.compile(r"""(?:^|\.)([^.\[\]"'\s]+)|\[(?:"([^"]*)"|'([^']*)'|([\w.-]+))\]""")


@lru_cache(maxsize=1024)
def parse(path: str) -> tuple[tuple[str, str], ...]:
    """Return each part's kind (key, every or lookup) and text. Raise ValueError."""
    parts, position = [], 0
    while match := PART.match(path, position):
        position = match.end()
        text = match[match.lastindex or 0]
        if match[1] == "*":
            parts.append(("every", text))
        elif match[4] and not text.isdigit():
            parts.append(("lookup", _valid(text)))
        else:
            parts.append(("key", text))
    if not parts or position < len(path):
        message = gettext("“%(path)s” is not a path such as slurm.nodes.gpu01.drain.")
        raise ValueError(message % {"path": path[:80]})
    return tuple(parts)


def _valid(path: str) -> str:
    parse(path)
    return path


Path = Annotated[str, Field(max_length=300), AfterValidator(_valid)]


def children(value: Any) -> Mapping[str, Any]:
    """Return what is inside a value, by key."""
    if isinstance(value, BaseModel):
        return vars(value)
    if isinstance(value, list):
        return {str(index): item for index, item in enumerate(value)}
    return value if isinstance(value, Mapping) else {}


def find(root: Any, path: str) -> list[Any]:
    """Return every value at the path."""
    found = [root]
    for kind, text in parse(path):
        if kind == "every":
            found = [child for value in found for child in children(value).values()]
        else:
            key = text_at(root, text) if kind == "lookup" else text
            found = [inside[key] for inside in map(children, found) if key in inside]
        limits.check_work(len(found))
    return found


def text_at(root: Any, path: str) -> str:
    return " ".join(map(as_text, find(root, path)))


def as_text(value: Any) -> str:
    if value is None or isinstance(value, str):
        return value or ""
    return json.dumps(value, default=vars, ensure_ascii=False)


def keys_of(root: Any, path: str) -> list[str]:
    return [text_at(root, text) if kind == "lookup" else text for kind, text in parse(path)]
