"""Regular expressions and name ranges from authors and learners, at a bounded cost.

RE2 takes linear time whatever the pattern. Python's `re` can take years.
"""

import re
from collections.abc import Iterable
from itertools import groupby
from typing import Any

import re2

from courseiva.translation import gettext
from questions.labs import limits

RANGE = re.compile(r"\[(\d{1,6}(?:-\d{1,6})?(?:,\d{1,6}(?:-\d{1,6})?)*)\]", re.ASCII)


def regex(pattern: str, *, ignore_case: bool = False) -> Any:
    """Return the compiled pattern, in which ^ and $ match at each line. Raise ValueError."""
    options = re2.Options()
    options.log_errors = False
    options.max_mem = 200_000
    options.case_sensitive = not ignore_case
    try:
        return re2.compile(f"(?m){pattern}", options)
    except re2.error as error:
        message = gettext("“%(pattern)s” is not a valid regular expression.")
        raise ValueError(message % {"pattern": pattern[:80]}) from error


def expand(names: str) -> list[str]:
    """Return the names that a list such as "head,gpu[01-03,07]" stands for."""
    found: list[str] = []
    for name in re.findall(r"(?:\[[\d,-]*\]|[^,\s])+", names):
        match = RANGE.search(name)
        if not match:
            found.append(name)
            continue
        for span in match[1].split(","):
            first, _, last = span.partition("-")
            numbers = range(int(first), int(last or first) + 1)
            limits.check_items(len(found) + len(numbers))
            before, after = name[: match.start()], name[match.end() :]
            found += [f"{before}{number:0{len(first)}}{after}" for number in numbers]
    return found


def compress(names: Iterable[str]) -> str:
    """Return the names in the short form that `expand` reads."""
    stems = ((name.rstrip("0123456789"), name) for name in set(names))
    split = sorted((stem, len(name), name[len(stem) :]) for stem, name in stems)
    parts = []
    for (stem, _), group in groupby(split, lambda each: (each[0], 0 < len(each[2]) < 7 or each)):
        numbers = [number for _, _, number in group]
        runs = [[numbers[0]]]
        for number in numbers[1:]:
            previous = runs[-1][-1]
            if number == f"{int(previous) + 1:0{len(previous)}}":
                runs[-1].append(number)
            else:
                runs.append([number])
        spans = ",".join(run[0] if len(run) == 1 else f"{run[0]}-{run[-1]}" for run in runs)
        parts.append(f"{stem}{spans}" if len(numbers) == 1 else f"{stem}[{spans}]")
    return ",".join(parts)
