"""Reading, counting and sorting text."""

import difflib
import re
from collections.abc import Callable
from itertools import groupby

from courseiva.phrases import phrase
from questions.labs import files, limits
from questions.labs.calls import Call, Failure, NotSimulated, is_number
from questions.labs.commands import Args, command
from questions.labs.tools.builtins import unescaped
from questions.labs.tools.linux.filesystem import for_each


def lines_of(text: str) -> list[str]:
    return text.removesuffix("\n").split("\n") if text else []


def read(call: Call, path: str) -> str:
    if path != "-":
        return files.read(call, path)
    if call.stdin is None:
        raise NotSimulated(phrase("This lab does not simulate reading from the keyboard."))
    return call.stdin


def each_input(call: Call, args: Args, act: Callable[[str, str], object]) -> int:
    """Act on the name and text of each file named, or else of the standard input."""
    wording, size = f"{args.name}: %s", 0
    if args.name in ("head", "tail"):
        wording = f"{args.name}: cannot open '%s' for reading"

    def one(path: str) -> None:
        nonlocal size
        text = read(call, path)
        limits.check_text(size := size + len(text))
        act(path, text)

    return for_each(call, args.words or ["-"], wording, one)


def input_lines(call: Call, args: Args) -> list[str]:
    found: list[str] = []
    if each_input(call, args, lambda path, text: found.extend(lines_of(text))):
        raise Failure("", 2)
    return found


@command("cat, less, more", "[FILE]...\nPrint files.\n  -n, -N, --number  number the lines")
def cat(call: Call, args: Args) -> int:
    if "number" in args:
        call.print(*(f"{at:6}\t{line}" for at, line in enumerate(input_lines(call, args), 1)))
        return 0
    return each_input(call, args, lambda path, text: call.out.write(text))


@command(
    "head, tail",
    """[OPTION]... [FILE]...
    Print the first or last lines.
      -n, --lines=COUNT  how many; for tail, +COUNT starts at that line
      -NUM               the same as -n NUM
      -f, --follow       accepted: the lab prints what is there, and returns""",
)
def head(call: Call, args: Args) -> int:
    given = args.get("lines", "10")
    sign, digits = (given[0], given[1:]) if given.startswith(("+", "-")) else ("", given)
    if not is_number(digits):
        raise NotSimulated(f"{args.name} -n {given}")
    if "follow" in args and call.budget.settling:  # so the job or pod keeps running
        raise NotSimulated("tail -f")
    count = int(digits)

    def show(path: str, text: str) -> None:
        lines = lines_of(text)
        if len(args.words) > 1:
            call.print(*([] if path == args.words[0] else [""]), f"==> {path} <==")
        rest = max(len(lines) - count, 0)
        if args.name == "head":
            call.print(*lines[: rest if sign == "-" else count])
        else:
            call.print(*lines[max(count - 1, 0) if sign == "+" else rest :])

    return each_input(call, args, show)


@command(
    "wc",
    """[OPTION]... [FILE]...
    Count lines, words and bytes.
      -l, --lines  lines
      -w, --words  words
      -c, --bytes  bytes""",
)
def wc(call: Call, args: Args) -> int:
    kinds = ("lines", "words", "bytes")
    shown = [at for at, kind in enumerate(kinds) if kind in args or not args.options]
    rows: list[tuple[str, list[int]]] = []

    def count(path: str, text: str) -> None:
        rows.append((path, [text.count("\n"), len(text.split()), len(text.encode())]))

    status = each_input(call, args, count)
    total = [sum(counts[at] for _, counts in rows) for at in range(3)]
    rows += [("total", total)] if len(args.words) > 1 else []
    width = 1 if len(shown) == len(rows) == 1 else len(str(total[2])) if args.words else 7
    for path, counts in rows:
        name = [path] if args.words else []
        call.print(" ".join([*(f"{counts[at]:{width}}" for at in shown), *name]))
    return status


@command(
    "sort",
    """[OPTION]... [FILE]...
    Sort lines.
      -n, --numeric-sort          by number
      -r, --reverse               in reverse
      -u, --unique                without repeats
      -k, --key=FIELD[,FIELD]     by these fields
      -t, --field-separator=CHAR  what separates fields""",
)
def sort(call: Call, args: Args) -> None:
    spec = re.fullmatch(r"([1-9][0-9]?)(?:,([1-9][0-9]?))?([nr]*)", args.get("key", "1"))
    if not spec or len(args.all("key")) > 1:
        raise NotSimulated(f"sort -k {args.get('key')}")
    separator = args.get("field-separator") or None

    def key(line: str) -> tuple[float, str]:
        if "key" in args:
            fields = line.split(separator)[int(spec[1]) - 1 : int(spec[2]) if spec[2] else None]
            line = (separator or " ").join(fields)
        if "numeric-sort" not in args and "n" not in spec[3]:
            return 0, line
        number = re.match(r"-?[0-9]+(\.[0-9]+)?", line.lstrip())
        return float(number[0]) if number else 0, ""

    lines = sorted(sorted(input_lines(call, args)), key=key)
    lines = [next(same) for _, same in groupby(lines, key)] if "unique" in args else lines
    call.print(*(reversed(lines) if "reverse" in args or "r" in spec[3] else lines))


@command("uniq", "[FILE]\nLeave out repeated lines.\n  -c, --count  show how often each occurs")
def uniq(call: Call, args: Args) -> None:
    for line, same in groupby(input_lines(call, args)):
        call.print(f"{len(list(same)):7} {line}" if "count" in args else line)


@command(
    "cut",
    """OPTION... [FILE]...
    Print parts of each line.
      -d, --delimiter=CHAR   what separates fields
      -f, --fields=LIST      these fields, as in 1,3-5
      -c, --characters=LIST  these characters""",
)
def cut(call: Call, args: Args) -> None:
    given = args.get("fields") or args.get("characters")
    spans = [span.partition("-") for span in given.split(",")]
    if (
        len(spans) > 20
        or not given
        or not all(is_number(a or b) and is_number(b or a) for a, _, b in spans)
    ):
        raise NotSimulated(f"cut {given}")
    ranges = [range(int(a or 1), int(b or (10**9 if dash else a)) + 1) for a, dash, b in spans]
    mark = args.get("delimiter") or "\t" if "fields" in args else ""
    for line in input_lines(call, args):
        parts = line.split(mark) if mark else list(line)
        kept = [part for at, part in enumerate(parts, 1) if any(at in each for each in ranges)]
        call.print(mark.join(kept) if mark in line else line)


@command(
    "tr",
    """SET [SET]
    Replace characters.
      -d, --delete           remove them
      -s, --squeeze-repeats  keep one of each run""",
)
def tr(call: Call, args: Args) -> None:
    def expanded(text: str) -> str:
        text = unescaped(text).replace("[:lower:]", "a-z").replace("[:upper:]", "A-Z")
        if "[:" in text:
            raise NotSimulated(f"tr {text}")
        return re.sub(
            "([ -~])-([ -~])", lambda m: "".join(map(chr, range(ord(m[1]), ord(m[2]) + 1))), text
        )

    sets = [
        expanded(word) for word in args.exactly(1 if args.options and len(args.words) < 2 else 2)
    ]
    text, old, new = read(call, "-"), sets[0], sets[-1]
    if "delete" in args:
        text = text.translate(dict.fromkeys(map(ord, old)))
    elif new:
        text = text.translate(str.maketrans(old, new.ljust(len(old), new[-1])[: len(old)]))
    if "squeeze-repeats" in args:
        text = "".join(each if each in new else "".join(run) for each, run in groupby(text))
    call.out.write(text)


@command(
    "tee", "[FILE]...\nCopy the input to files and the screen.\n  -a, --append  add to the end"
)
def tee(call: Call, args: Args) -> int:
    call.out.write(text := read(call, "-"))
    append = "append" in args
    return for_each(
        call, args.words, "tee: %s", lambda p: files.write(call, p, text, append=append)
    )


@command(
    "diff", "FILE FILE\nCompare two files.\n  -u, --unified  with the lines around each change"
)
def diff(call: Call, args: Args) -> int:
    old, new = (lines_of(read(call, path)) for path in args.exactly(2))
    limits.check_items(max(len(old), len(new)))
    if "unified" in args:
        call.print(*difflib.unified_diff(old, new, args.words[0], args.words[1], lineterm=""))
        return int(old != new)

    def span(start: int, end: int) -> str:
        return f"{start + 1},{end}" if end - start > 1 else str(end)

    for kind, a, b, c, d in difflib.SequenceMatcher(None, old, new).get_opcodes():
        if letter := {"replace": "c", "delete": "d", "insert": "a"}.get(kind):
            call.print(f"{span(a, b)}{letter}{span(c, d)}", *(f"< {line}" for line in old[a:b]))
            call.print(*["---"] * (letter == "c"), *(f"> {line}" for line in new[c:d]))
    return int(old != new)


@command("seq", "[FIRST] LAST\nPrint numbers.")
def seq(call: Call, args: Args) -> None:
    if len(args.words) not in (1, 2) or not all(map(is_number, args.words)):
        raise NotSimulated(" ".join(["seq", *args.words]))
    first, last = map(int, ["1", *args.words][-2:])
    limits.check_items(last - first)
    call.print(*map(str, range(first, last + 1)))
