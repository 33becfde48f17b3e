"""A small jq: paths, pipes, select, and building arrays and objects."""

import json
import re
from collections.abc import Callable
from itertools import product
from typing import Any

from courseiva.phrases import phrase
from questions.labs import limits
from questions.labs.calls import Call, Failure, NotSimulated
from questions.labs.commands import Args, command
from questions.labs.tools.linux.text import read

Filter = Callable[[Any], list[Any]]
TOKEN = re.compile(r'"[^"\\]*"|[.@]?[A-Za-z_]\w*|[0-9]{1,9}|[=!]=|\S', re.ASCII)
MAX_TOKENS = 100
TYPES = {dict: "object", list: "array", str: "string", bool: "boolean", type(None): "null"}


def _error(doing: str, value: Any, more: str = "") -> Failure:
    kind = TYPES.get(type(value), "number")
    return Failure(f"jq: error (at <stdin>:1): Cannot {doing} {kind}{more}", 5)


def _index(value: Any, key: str | int) -> list[Any]:
    if isinstance(value, dict) and isinstance(key, str):
        return [value.get(key)]
    if isinstance(value, list) and isinstance(key, int):
        return value[key : key + 1] or [None]
    if value is None:
        return [None]
    raise _error(
        "index", value, f' with string "{key}"' if isinstance(key, str) else " with number"
    )


def _itself(value: Any) -> list[Any]:
    return [value]


def _items(value: Any) -> list[Any]:
    if not isinstance(value, dict | list):
        raise _error("iterate over", value, f" ({json.dumps(value)[:11]})")
    return list(value.values() if isinstance(value, dict) else value)


def _function(name: str, value: Any) -> list[Any]:
    if name == "keys" and isinstance(value, dict):
        return [sorted(value)]
    if name == "length" and isinstance(value, dict | list | str | None):
        return [len(value or "")]
    if name == "@tsv" and isinstance(value, list):
        cells = ("" if each is None else json.dumps(each, ensure_ascii=False) for each in value)
        if not any(isinstance(each, dict | list) for each in value):
            return ["\t".join(cell.strip('"') for cell in cells)]
    raise NotSimulated(
        phrase("This lab does not simulate “%(what)s” for this value.", what=f"jq {name}")
    )


class Parser:
    """Reads a filter into a function from one value to all its results."""

    def __init__(self, text: str) -> None:
        self.left, self.work, self.size = TOKEN.findall(text), 0, 0
        self.unknown = NotSimulated(f"jq {text}")

    def whole(self) -> Filter:
        if len(self.left) > MAX_TOKENS:
            raise self.unknown
        self.left.append("")
        return self.until("")

    def take(self, token: str) -> bool:
        if found := self.left[:1] == [token]:
            self.left.pop(0)
        return found

    def next(self) -> str:
        if not self.left:
            raise self.unknown
        return str(self.left.pop(0))

    def counted(self, results: list[Any]) -> list[Any]:
        self.work += len(results) + 1
        limits.check_work(self.work)
        return results

    def built(self, value: Any) -> Any:
        """Return a new array or object. Each could be twice as large as the last."""
        self.size += len(json.dumps(value))
        limits.check_text(self.size)
        return value

    def piped(self, first: Filter, then: Filter) -> Filter:
        return lambda value: [last for each in first(value) for last in self.counted(then(each))]

    def until(self, end: str) -> Filter:
        parts = [self.comparison()]
        while self.take(","):
            parts.append(self.comparison())

        def every(value: Any) -> list[Any]:
            return self.counted([each for part in parts for each in part(value)])

        if self.take("|"):
            return self.piped(every, self.until(end))
        if not self.take(end):
            raise self.unknown
        return every

    def comparison(self) -> Filter:
        left = self.path()
        if not ((same := self.take("==")) or self.take("!=")):
            return left
        right = self.path()
        return lambda value: [
            (one == other) == same for other in right(value) for one in self.counted(left(value))
        ]

    def path(self) -> Filter:
        if self.left[0] == "." and not self.left[1].startswith('"'):
            self.next()
            found: Filter = _itself
            if self.left[0].startswith("."):
                raise self.unknown
        else:
            found = _itself if self.left[0].startswith(".") else self.term()
        while self.left and self.left[0].startswith((".", "[")):
            found = self.piped(found, self.step())
        return found

    def step(self) -> Filter:
        token = self.next()
        key: str | int = token[1:]
        if token == "[":
            if self.take("]"):
                return _items
            token = self.next()
            if not (re.fullmatch('".*"|[0-9]+', token) and self.take("]")):
                raise self.unknown
            key = token[1:-1] if token.startswith('"') else int(token)
        elif token == ".":
            if not re.fullmatch('".*"', self.left[0]):
                raise self.unknown
            key = self.next()[1:-1]
        return lambda value: _index(value, key)

    def term(self) -> Filter:
        token = self.next()
        if token == "(":
            return self.until(")")
        if token == "[":
            inside = self.until("]")
            return lambda value: [self.built(inside(value))]
        if token == "{":
            return self.object()
        if token == "select" and self.take("("):
            test = self.until(")")
            return lambda value: [
                value for each in test(value) if each is not None and each is not False
            ]
        if token in ("keys", "length", "@tsv"):
            return lambda value: self.built(_function(token, value))
        if not re.fullmatch('"[ -~]*"|0|[1-9][0-9]*|true|false|null', token):
            raise self.unknown
        return lambda value: [json.loads(token)]

    def object(self) -> Filter:
        fields: dict[str, Filter] = {}
        while not fields or self.take(","):
            name = self.next()
            if not (re.fullmatch(r'\w+|".*"', name) and self.take(":")):
                raise self.unknown
            fields[name.strip('"')] = self.comparison()
        if not self.take("}"):
            raise self.unknown
        return lambda value: [
            self.built(dict(zip(fields, values, strict=True)))
            for values in product(*(each(value) for each in fields.values()))
        ]


@command(
    "jq",
    """FILTER [FILE]
    Select from JSON, with paths, [], |, select, ==, !=, keys, length, @tsv, [...] and {a: ...}.
      -r, --raw-output      strings without quotes
      -c, --compact-output  each result on one line""",
)
def jq(call: Call, args: Args) -> None:
    if len(args.words) > 2:
        raise NotSimulated(phrase("This lab does not simulate jq with several files."))
    chosen = Parser(args.words[0] if args.words else ".").whole()
    if not (text := read(call, "".join(args.words[1:]) or "-")).strip():
        return
    try:
        document = json.loads(text)
        json.dumps(document, ensure_ascii=False).encode()  # half of a surrogate pair is no text
        results = chosen(document)
    except (RecursionError, ValueError):
        raise NotSimulated(
            phrase("This lab does not simulate jq on anything but one JSON value.")
        ) from None
    indent, between = (None, (",", ":")) if "compact-output" in args else (2, None)
    encoder = json.JSONEncoder(indent=indent, separators=between, ensure_ascii=False)
    for each in results:
        is_raw = isinstance(each, str) and "raw-output" in args
        for part in [each] if is_raw else encoder.iterencode(each):
            call.out.write(part)
        call.print("")
