"""CSV and its relatives, as spreadsheets save them and as people then edit them.

The `csv` module either stops at a stray quotation mark or lets it swallow the rows below.
Here the damage stays in its own row.
"""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from courseiva.files.rows import Row, Table, filled
from courseiva.translation import gettext, gettext_lazy

# What a spreadsheet would run, behind any apostrophes that already guard it.
FORMULA = re.compile(r"'*+\s*+[=+\-@]")

_DELIMITERS = ",;\t|"
_DECLARED = re.compile(r'"?sep=(.)"?[,;\t]*\n', re.IGNORECASE)
_SAMPLE_CHARACTERS, _SAMPLE_ROWS = 200_000, 200
_UNCLOSED = gettext_lazy(
    "A quotation mark opens a cell and is never closed. The file may be cut off."
)


def read_delimited(text: str, *, delimiter: str = "") -> Table:
    """Read delimited text with `\\n` line endings, detecting the delimiter unless it is given."""
    if declared := _DECLARED.match(text):
        delimiter, text = declared[1], text[declared.end() :]
    elif not delimiter:
        delimiter = max(_DELIMITERS, key=lambda each: _fit(text[:_SAMPLE_CHARACTERS], each))
    splitter = _Splitter(text, delimiter)
    rows = filled(splitter.rows())
    warnings = (
        gettext(
            "Row %(number)s has quotation marks that are not doubled. Check how its cells were "
            "read."
        )
        % {"number": number}
        for number in splitter.repaired
    )
    return Table("", rows, tuple(warnings))


def _fit(text: str, delimiter: str) -> tuple[float, int]:
    """The correct delimiter splits most rows, into as many cells each, and outside quotes."""
    splitter = _Splitter(text, delimiter)
    rows = list(islice((row for row in splitter.rows() if any(row.cells)), _SAMPLE_ROWS))
    widths = Counter(len(row.cells) for row in rows if len(row.cells) > 1)
    if not widths:
        return 0, 0
    width = max(widths, key=lambda each: (widths[each], each))
    share = (widths.total() + widths[width] - len(splitter.stray) / 2) / len(rows)
    return share * min(width, 5) ** 0.5, width


class _Splitter:
    def __init__(self, text: str, delimiter: str) -> None:
        self.text, self.delimiter = text, delimiter
        self.repaired: dict[int, None] = {}
        self.stray: set[int] = set()  # rows with a quotation mark in an unquoted cell
        mark = re.escape(delimiter)
        end = rf" *+(?={mark}|\n|\Z)"
        self.quoted = re.compile(rf' *+"((?:[^"]++|"")*+)"{end}')
        self.undoubled = re.compile(rf' *+"([^"\n]*[ (=\[]"[^\n]{{0,2000}}?)"{end}')
        self.bare = re.compile(rf"[^{mark}\n]*")

    def rows(self) -> Iterator[Row]:
        at = number = 0
        while at < len(self.text):
            number += 1
            end = self.text.find("\n", at)
            line = self.text[at:end] if end >= 0 else self.text[at:]
            if '"' in line:
                cells, problem, at = self._cells(at, number)
            else:
                cells, problem, at = line.split(self.delimiter), "", at + len(line) + 1
            yield Row(number, tuple(map(_unguarded, cells)), problem)

    def _cells(self, at: int, number: int) -> tuple[list[str], str, int]:
        cells, problem = [], ""
        while True:
            if found := self.quoted.match(self.text, at):
                cells.append(found[1].replace('""', '"'))
            elif found := self.undoubled.match(self.text, at):
                cells.append(found[1])
                self.repaired[number] = None
            elif found := self.bare.match(self.text, at):
                cells.append(found[0])
                if '"' in found[0]:
                    self.stray.add(number)
                if found[0].lstrip().startswith('"') and found[0].count('"') % 2:
                    problem = str(_UNCLOSED)
            at = found.end() + 1 if found else len(self.text)
            if self.text[at - 1 : at] != self.delimiter:
                return cells, problem, at


def _unguarded(cell: str) -> str:
    cell = cell.lstrip()
    return cell[1:] if cell.startswith("'") and FORMULA.match(cell) else cell
