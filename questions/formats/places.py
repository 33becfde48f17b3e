"""Places in a file, worded for the reader.

A record's `where` is the same in every language, such as `line 12` or `a.xlsx, row 3 of "Ports"`,
because programs read it and the preview sorts by it.
"""

import re
from collections.abc import Sequence

from courseiva.translation import gettext, gettext_lazy, grouped, ngettext

_N = "(?P<number>[0-9]+)"
_FORMS = {
    rf'row {_N} of "(?P<name>.*)"': gettext_lazy('row %(number)s of "%(name)s"'),
    r'sheet "(?P<name>.*)"': gettext_lazy('sheet "%(name)s"'),
    rf"question {_N} \((?P<name>.*)\)": gettext_lazy("question %(number)s (%(name)s)"),
    rf"item {_N} \(line (?P<line>[0-9]+)\)": gettext_lazy("item %(number)s (line %(line)s)"),
    f"line {_N}": gettext_lazy("line %(number)s"),
    f"row {_N}": gettext_lazy("row %(number)s"),
    f"page {_N}": gettext_lazy("page %(number)s"),
    f"paragraph {_N}": gettext_lazy("paragraph %(number)s"),
    f"question {_N}": gettext_lazy("question %(number)s"),
    f"item {_N}": gettext_lazy("item %(number)s"),
    f"entry {_N}": gettext_lazy("entry %(number)s"),
    f"part {_N}": gettext_lazy("part %(number)s"),
    "file": gettext_lazy("file"),
}
_PARTS = {re.compile(f"{form}(?=, |$)"): wording for form, wording in _FORMS.items()}


def worded_place(where: str) -> str:
    """Return a `where` in the active language. Names of files and sheets stay as they are."""
    parts = []
    while where:
        for form, wording in _PARTS.items():
            if found := form.match(where):
                parts.append(str(wording) % found.groupdict())
                where = where[found.end() :].removeprefix(", ")
                break
        else:
            name, _comma, where = where.partition(", ")
            parts.append(name)
    return ", ".join(parts)


def with_other_places(reason: str, others: Sequence[str], *, most: int) -> str:
    """Return the reason, and a sentence that names up to `most` other places where it holds."""
    if not others:
        return reason
    listed, more = "; ".join(map(worded_place, others[:most])), len(others) - most
    if more > 0:
        also = ngettext(
            "Also: %(places)s and %(count)s more.", "Also: %(places)s and %(count)s more.", more
        )
    else:
        also = gettext("Also: %(places)s.")
    return " ".join([reason, also % {"places": listed, "count": grouped(more)}])
