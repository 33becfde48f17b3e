"""A sheet's rows, sorted into each question's text, options and key."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from courseiva.errors import InputError
from courseiva.files.rows import Row
from questions.formats import keys, kinds
from questions.formats.sheets.layout import OPTIONS, PER_OPTION, Layout
from questions.formats.sheets.option_cells import options_in, usual_mark

_LABEL = re.compile(r"\(?([A-Za-z])(?:[.)]\s+| ?:\s+| ?[-=]>\s*| [-–] (?=\w\w))(?=\S)")
_OPTION_WORD = re.compile(r"^(?:option|choice|answer)[ _]?(?=[0-9]+$)", re.IGNORECASE)
_RULE = re.compile(r":?-{2,}:?|")


@dataclass
class Entry:
    row: Row
    fields: dict[str, str]  # by role
    keys: list[str]
    # By role, and the option itself as "text". An empty one stays, so that keys can count.
    options: list[dict[str, str]] = field(default_factory=list)
    more_rows: list[Row] = field(default_factory=list)  # where each option has a row

    @property
    def texts(self) -> list[str]:
        return [option["text"] for option in self.options]


def entries(layout: Layout) -> Iterator[Entry]:
    answers = (*OPTIONS, *PER_OPTION, "options", "key", "ignore")
    single = [column for column in layout.columns if column.role not in answers]
    key_columns = sorted(layout.having("key"), key=lambda column: column.label or 0)
    row_for_each_option = len(layout.options) == 1 and bool(layout.having("is_right"))
    if not layout.options:
        single += layout.having("tolerance")[:1]
    marks = {column.index: usual_mark(column.samples) for column in layout.having("options")}
    named = (_OPTION_WORD.subn("", key) for column in key_columns for key in column.samples)
    from_0 = layout.counts_from_0 or ("0", 1) in named
    last: Entry | None = None
    for row in layout.rows:
        if is_furniture(row, layout.header):
            continue
        fields = {column.role: row.cell(column.index) for column in single}
        entry = Entry(row, fields, [key for each in key_columns if (key := row.cell(each.index))])
        if from_0:  # "option1" is then the second
            entry.keys = [_OPTION_WORD.sub("", key) for key in entry.keys]
        try:
            entry.options += _options(row, layout, marks)
        except InputError as error:
            entry.row = row._replace(problem=row.problem or str(error))
        if row_for_each_option and last and _continues(entry, last):
            last.options += entry.options
            last.more_rows.append(row)
        elif any(fields.values()) or entry.keys or any(entry.texts) or entry.row.problem:
            if last:
                yield last
            last = entry
    if last:
        yield last


def _options(row: Row, layout: Layout, marks: dict[int, str]) -> Iterator[dict[str, str]]:
    for column, beside in layout.options:
        option = {role: row.cell(other.index) for role, other in beside.items()}
        if column.role == "right_option" and row.cell(column.index):
            option["is_right"] = "yes"
        yield {"text": row.cell(column.index), **option}
    for index, mark in marks.items():
        yield from options_in(row.cell(index), mark)


def is_furniture(row: Row, header: Row | None) -> bool:
    """The header again, or the rule under a Markdown table's."""
    return bool(header and row.cells == header.cells) or all(map(_RULE.fullmatch, row.cells))


def _continues(entry: Entry, last: Entry) -> bool:
    return all(entry.fields.get(role) in ("", last.fields.get(role)) for role in ("stem", "id"))


def drop_labels(entry: Entry) -> None:
    """Letters typed into the options would be incorrect once they are shuffled."""
    filled = [(at, option) for at, option in enumerate(entry.options) if option["text"]]
    labels = [_LABEL.match(option["text"]) for _, option in filled]
    expected = [chr(ord("a") + at) for at, _ in filled]
    if len(filled) > 1 and [label and label[1].lower() for label in labels] == expected:
        for _, option in filled:
            option["text"] = _LABEL.sub("", option["text"], count=1)


def take_stars(entry: Entry) -> None:
    """A sheet without a key column may put a star before the correct options."""
    starred = [option for option in entry.options if re.match(r"\*[^*]", option["text"])]
    if len(starred) < sum(map(bool, entry.texts)):
        for option in starred:
            option.update(text=option["text"][1:].strip(), is_right="yes")


def ticked(entry: Entry) -> keys.Positions:
    marks = (option.get("is_right", "") for option in entry.options)
    return frozenset(at for at, mark in enumerate(marks) if kinds.yes_or_no(mark))
