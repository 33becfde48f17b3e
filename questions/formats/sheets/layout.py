"""Where a sheet's header is, and which role each column has."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from courseiva.errors import InputError
from courseiva.files import limits
from courseiva.files.rows import Row, Table
from courseiva.translation import gettext
from questions.formats import kinds
from questions.formats.sheet_mapping import ROLES, SheetMapping
from questions.formats.sheets.columns import Column
from questions.formats.sheets.headerless import guess_roles, starts_with_titles
from questions.formats.sheets.headers import Meaning, meaning
from questions.formats.sheets.unknown_columns import guess_key, overlooked

PER_OPTION = ("rationale", "is_right", "match", "tolerance")
OPTIONS = ("option", "right_option")
_REPEATABLE = (*PER_OPTION, *OPTIONS, "options", "key", "ignore")
_ANSWERS = {"option", "options", "wrong_options", "answer", "wrong", "correct", "key"}
_ROWS_SEARCHED, _ROWS_SAMPLED = 30, 200


@dataclass
class Layout:
    table: Table
    header: Row | None
    rows: list[Row]
    columns: list[Column]
    guess: str = ""  # what had to be guessed to get here, unless the author has confirmed it

    @property
    def signature(self) -> str:
        """Differs for another sheet or header, so that a confirmation holds for this one only."""
        return f"{self.table.name}:{self.header.number if self.header else 0}"

    @cached_property
    def _by_role(self) -> dict[str, list[Column]]:
        roles: dict[str, list[Column]] = {}
        for column in self.columns:
            roles.setdefault(column.role, []).append(column)
        return roles

    def having(self, *roles: str) -> list[Column]:
        found = [column for role in roles for column in self._by_role.get(role, ())]
        return sorted(found, key=lambda column: column.index)

    @cached_property
    def problem(self) -> str:
        """Why no question can be read, if so."""
        if len(self.having(*OPTIONS, "key")) > limits.MAX_OPTIONS + 1:
            return kinds.too_many_options()
        if not self.having("stem"):
            return gettext("No column with the question text was found.")
        if not self.having(*OPTIONS, "options", "key"):
            return gettext("No column with options or answers was found.")
        return ""

    @cached_property
    def is_udemy(self) -> bool:
        headers = {kinds.squashed(column.header) for column in self.columns}
        keyed = headers & {"correctanswers", "correctresponse"}
        return bool(keyed) and "answeroption1" in headers and bool(self.having("type"))

    @cached_property
    def counts_from_0(self) -> bool:
        return any(column.label == 0 for column in self.having("option"))

    @cached_property
    def options(self) -> list[tuple[Column, dict[str, Column]]]:
        """Each option's column, with the columns that say more about that option."""
        columns = self.having(*OPTIONS)
        labels = {column.label for column in columns}
        if None not in labels and len(labels) == len(columns):
            columns.sort(key=lambda column: column.label or 0)  # B is B wherever it stands
        beside: dict[int, dict[str, Column]] = {column.index: {} for column in columns}
        for role in PER_OPTION if columns else ():
            others = self.having(role)
            for position, other in enumerate(others):
                in_step = columns[position] if len(others) == len(columns) else None
                beside[_owner(other, columns, in_step).index].setdefault(role, other)
        return [(column, beside[column.index]) for column in columns]


def _owner(other: Column, options: list[Column], in_step: Column | None) -> Column:
    same = [each for each in options if other.label is not None and each.label == other.label]
    left = [each for each in options if each.index < other.index]
    return same[0] if same else in_step or max(left or options[:1], key=lambda each: each.index)


def find_header(table: Table) -> Row | None:
    best, most = None, 0
    for position, row in enumerate(table.rows[:_ROWS_SEARCHED]):
        roles = Counter(meaning(cell).role for cell in row.cells if cell)
        answers = sum(roles[role] for role in _ANSWERS)
        options = roles["option"] + roles["answer"]
        # Deep in a text file, "Question | Answer" heads a list of keys, not a sheet.
        enough = 1 if table.name or position < 4 else 2
        if (roles["stem"] and answers >= enough) or (roles["key"] and options > 1):
            if roles["stem"] and answers > 1:
                return row
            if (known := roles.total() - roles["ignore"]) > most:
                best, most = row, known
    return best


def lay_out(table: Table, mapping: SheetMapping) -> Layout:
    layout = _laid_out(table, _header(table, mapping), mapping)
    if (
        mapping.header_row is None
        and not layout.header
        and starts_with_titles(layout.columns, layout.rows)
    ):
        # The header's words are unknown, so the roles are still those that the rows suggest.
        header, *layout.rows = layout.rows
        layout.header = header
        for column in layout.columns:
            column.header = header.cell(column.index)
            column.samples = _samples(layout.rows, column.index)
        lack = gettext("The headers are unknown.")
    else:
        lack = "" if layout.header else gettext("There is no header.")
    layout.guess = layout.guess and f"{lack} {layout.guess}".strip()
    if layout.signature == mapping.confirmed:
        layout.guess = ""
    return layout


def _laid_out(table: Table, header: Row | None, mapping: SheetMapping) -> Layout:
    below = header.number if header else 0
    rows = [row for row in table.rows if row.number > below]
    width = max(len(row.cells) for row in table.rows if row.number >= below)
    titles = [header.cell(index) if header else "" for index in range(width)]
    meanings = [meaning(title) for title in titles]
    columns = [
        Column(index, titles[index], meant.role, meant.label, _samples(rows, index))
        for index, meant in enumerate(meanings)
    ]
    _settle(columns, meanings)
    known = [column.role for column in columns]
    if header:
        free = [each for each in columns if meanings[each.index].role == each.role == "ignore"]
        filled = [each for each in free if each.samples]
        guess = f"{guess_key(columns, filled, rows[:_ROWS_SAMPLED])} {_guess_stem(columns)}".strip()
    else:
        guess = guess_roles(columns, rows[:_ROWS_SAMPLED])
    guessed = {each.index for each in columns if each.role != known[each.index]}
    named = _apply(mapping, columns)
    if all(index in named or columns[index].role == "ignore" for index in guessed):
        guess = ""
    unknown = [
        each
        for each in columns
        if each.samples
        and meanings[each.index].role == each.role == "ignore"
        and each.index not in named
    ]
    guess = guess or (overlooked(columns, unknown, rows[:_ROWS_SAMPLED]) if header else "")
    return Layout(table, header, rows, columns, guess)


def _header(table: Table, mapping: SheetMapping) -> Row | None:
    if table.is_headed:
        return table.rows[0]
    if mapping.header_row is None:
        found, first = find_header(table), table.rows[0]
        named = {name.casefold() for name in mapping.columns if len(name) > 2}
        naming = (row for row in table.rows if named & set(map(str.casefold, row.cells)))
        known = sum(meaning(cell).role not in ("ignore", "option") for cell in first.cells)
        return found or next(naming, first if known and len(first.cells) > 1 else None)
    header = next((row for row in table.rows if row.number == mapping.header_row), None)
    if mapping.header_row and not header:
        raise InputError(
            gettext("Row %(number)s is empty, so it cannot be the header.")
            % {"number": mapping.header_row}
        )
    return header


def _samples(rows: list[Row], index: int) -> list[str]:
    return [text for row in rows[:_ROWS_SAMPLED] if (text := row.cell(index))]


def _settle(columns: list[Column], meanings: list[Meaning]) -> None:
    """Gives a role to the headers whose meaning depends on the others."""

    def having(*roles: str) -> list[Column]:
        return [column for column in columns if column.role in roles]

    if len(having("option")) == 1 and kinds.squashed(having("option")[0].header) == "a":
        _give("key", having("option"))  # Q and A
    _give("key" if having("option") else "option", having("answer"))
    ticks = [column for column in having("key", "correct") if _holds_ticks(column)]
    if len(having("key")) == 2 and len(ticks) == 1 and not having("option", "options"):
        _give("option", [column for column in having("key") if column not in ticks])
    if ticks and len(ticks) == len(having("option")):
        _give("is_right", ticks)
    if len(having("explanation")) >= len(having("option")) > 1:
        _give("rationale", having("explanation")[: len(having("option"))])
    flags = [each for each in having("key") if all(map(_is_truth, each.samples))]
    if having("option") and len(flags) < len(having("key")):
        _give("ignore", flags)  # such as whether a learner has answered it correctly
    plural = [column for column in having("key") if kinds.squashed(column.header) == "answers"]
    if len(having("key")) > 1 and not having("option", "options"):
        _give("options", plural)

    has_topics = any(column.samples for column in having("topic"))
    _give("objective" if has_topics else "topic", having("objective"))
    for role in {column.role for column in columns} - {*_REPEATABLE, "correct", "wrong"} | {"key"}:
        rivals = [column for column in having(role) if column.label is None]
        rivals.sort(key=lambda column: (not column.samples, meanings[column.index].rank))
        _give("ignore", rivals[1:])
    _give("key", having("correct"))
    # "Correct answer, Answer 2, Answer 3" has no other first option.
    is_first = min((column.label or 0 for column in having("option")), default=0) == 2
    is_first = is_first and [each.index + 1 for each in having("key")] == [
        having("option")[0].index
    ]
    if is_first or having("wrong", "wrong_options"):
        _give("right_option", having("key"))
    _give("option", having("wrong"))
    _give("options", having("wrong_options"))


def _give(role: str, columns: list[Column]) -> None:
    for column in columns:
        column.role = role


def _is_truth(text: str) -> bool:
    return len(text) > 1 and kinds.truth(text) is not None


def _holds_ticks(column: Column) -> bool:
    return all(kinds.yes_or_no(text) is not None for text in column.samples)


def _guess_stem(columns: list[Column]) -> str:
    unknown = (each for each in columns if meaning(each.header).role == each.role == "ignore")
    free = [column for column in unknown if len(set(column.samples)) > len(column.samples) / 2]
    if not free or any(column.role == "stem" for column in columns):
        return ""
    longest = max(free, key=lambda column: sum(map(len, column.samples)))
    longest.role = "stem"
    return gettext(
        "Column %(letter)s was read as the question text, because it is the longest."
    ) % {"letter": longest.letter}


def _apply(mapping: SheetMapping, columns: list[Column]) -> set[int]:
    """Give the columns the author's roles, and return which ones the author named.

    A name in capitals is a column's letter before it is a header.
    """
    named = set()
    by_letter = {column.letter: column for column in columns}
    by_header = {column.header.casefold(): column for column in reversed(columns)}
    chosen: dict[str, Column] = {}
    for name, role in mapping.columns.items():
        column = (
            by_letter.get(name) or by_header.get(name.casefold()) or by_letter.get(name.upper())
        )
        if column is None:
            raise InputError(gettext("The sheet has no column %(name)s.") % {"name": repr(name)})
        column.role = role
        named.add(column.index)
        if role not in _REPEATABLE and chosen.setdefault(role, column) is not column:
            message = gettext(
                'Columns %(first)s and %(second)s cannot both have the role "%(role)s".'
            )
            raise InputError(
                message
                % {"first": chosen[role].letter, "second": column.letter, "role": ROLES[role]}
            )
    for column in columns:
        if chosen.get(column.role, column) is not column:
            column.role = "ignore"
    return named
