"""Reading a list of people from a sheet, whatever else it holds."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from django.core.exceptions import ValidationError
from django.core.validators import validate_email

from courseiva.errors import InputError
from courseiva.files.archives import is_archive
from courseiva.files.decoding import decode
from courseiva.files.rows import Columns, column_letter, filled
from courseiva.files.tables import Row, Table, read_table, read_tables
from courseiva.translation import gettext as _
from exams.cohorts import roster_headings as headings
from exams.cohorts.address_lists import entries_in

MOST_PEOPLE = 5_000

_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u202a-\u202e\u2060\ufeff]")


@dataclass(frozen=True)
class Person:
    row: int
    email: str
    name: str
    problem: str = ""


@dataclass(frozen=True)
class Roster:
    people: list[Person]
    notes: list[str]
    columns: Columns | None = None  # a plain list has none


def read_roster(data: bytes) -> Roster:
    return roster_in(read_sheet(data))


def read_sheet(data: bytes) -> Table:
    """Return the sheet of people. Text that is a list and not a table has a cell for each line."""
    table, notes = _sheet_with_addresses(data)
    if len(table.rows) > MOST_PEOPLE + 20:
        raise _too_many()
    if not is_archive(data) and _is_a_list(table.rows):
        lines = enumerate(decode(data)[0].split("\n"), 1)
        return Table("", filled(Row(number, (line,)) for number, line in lines))
    return table._replace(warnings=tuple(notes))


def roster_in(table: Table, chosen: Mapping[str, int | None] | None = None) -> Roster:
    """Return the people in a sheet, from the `chosen` columns or else the likeliest ones."""
    if all(len(row.cells) == 1 for row in table.rows):
        people = [person for row in table.rows for person in _people_in_line(row)]
        roster = Roster(people, list(table.warnings))
    else:
        columns = find_columns(table.rows)
        columns = columns._replace(at=chosen or columns.at)
        people = [_person(row, columns) for row in columns.rows_of(table)]
        roster = Roster(people, [*table.warnings, *_columns_in_words(columns)], columns)
    if len(people) > MOST_PEOPLE + 20:
        raise _too_many()
    return roster


def _too_many() -> InputError:
    told = _("The list has more than %(most)s people. Split it into smaller lists.")
    return InputError(told % {"most": MOST_PEOPLE})


def _is_a_list(rows: Sequence[Row]) -> bool:
    """Whether commas separate people, or the parts of a name, rather than columns."""
    if (header := find_columns(rows).header) and len(header.cells) > 1:
        return False
    listed = [row for row in rows if "@" in row.text]
    if len(listed) == 1 and listed[0].text.count("@") > 1:
        return True
    return 2 * sum(map(_is_a_record, listed)) <= len(listed)


def _is_a_record(row: Row) -> bool:
    """Whether its addresses have cells of their own, beside cells that hold something else."""
    addresses = [cell for cell in row.cells if "@" in cell]
    has_more = any(cell and "@" not in cell for cell in row.cells)
    return has_more and not any(re.search(r"[\s<,;]", cell) for cell in addresses)


def _sheet_with_addresses(data: bytes) -> tuple[Table, list[str]]:
    tables = [table for table in read_tables(data) if table.rows and not table.hidden]
    lists = [t for t in tables if any("@" in cell for row in t.rows for cell in row.cells)]
    if not lists:
        read_table(data)  # which says so if the file is empty
        raise InputError(_("The list has no email address. Each person needs one, on their row."))
    table = max(lists, key=lambda table: sum(_address_counts(table.rows).values()))
    unread = _("The sheet “%(sheet)s” was not read.")
    others = [unread % {"sheet": other.name} for other in lists if other is not table]
    return table, [*table.warnings, *others]


def _address_counts(rows: Sequence[Row]) -> Counter[int]:
    return Counter(at for row in rows for at, cell in enumerate(row.cells) if "@" in cell)


def find_columns(rows: Sequence[Row]) -> Columns:
    """Return the likeliest columns of the `email`, the `name` and any separate `last_name`."""
    counts = _address_counts(rows)
    titles = [row for row in rows[:20] if not any("@" in cell for cell in row.cells)]

    def likeliest(among: Iterable[int], header: Row | None = None) -> int:
        """Learners each have an address of their own, while several share a supervisor's."""
        return min(
            among,
            key=lambda at: (
                bool(header and headings.is_about_someone_else(header.cell(at))),
                -len({row.cell(at) for row in rows if "@" in row.cell(at)}),
                at,
            ),
        )

    def columns(header: Row | None, email: int, names: Sequence[int]) -> Columns:
        found = dict(zip(("name", "last_name"), names, strict=False))
        return Columns(header, {"email": email, **found})

    for header in titles:
        if named := [at for at in headings.email_columns(header) if counts[at]]:
            return columns(header, likeliest(named, header), headings.name_columns(header))
    for header in titles:
        if header.cell(email := likeliest(counts, header)) and (
            names := headings.name_columns(header)
        ):
            return columns(header, email, names)
    # No header: the name is in the nearest columns that hold words.
    email = likeliest(counts)
    sample = next(row for row in rows if "@" in row.cell(email))
    worded = [at for at, cell in enumerate(sample.cells) if re.fullmatch(r"[^\d@]+", cell)]
    return columns(None, email, [at for at in worded if at < email][-2:] or worded[:2])


def _columns_in_words(columns: Columns) -> list[str]:
    def called(at: int) -> str:
        title = columns.header.cell(at) if columns.header else ""
        return f"“{title}”" if title else column_letter(at)

    if (email := columns.at["email"]) is None:
        return []
    named = [at for name in ("name", "last_name") if (at := columns.at.get(name)) is not None]
    told = (
        _("Addresses were read from column %(email)s."),
        _("Addresses were read from column %(email)s, and names from column %(name)s."),
        _(
            "Addresses were read from column %(email)s, and names from columns %(name)s and "
            "%(last_name)s."
        ),
    )[len(named)]
    return [
        told % dict(zip(("email", "name", "last_name"), map(called, [email, *named]), strict=False))
    ]


def _people_in_line(row: Row) -> Iterator[Person]:
    if entries := entries_in(row.cell(0)):
        yield from (_checked(row.number, address, name) for name, address in entries)
    elif re.search(r"\w", row.text) and not (
        headings.email_columns(row) or headings.name_columns(row)
    ):
        yield _checked(row.number, "", row.cell(0))


def _person(row: Row, columns: Columns) -> Person:
    address = columns.cell(row, "email")
    name = f"{columns.cell(row, 'name')} {columns.cell(row, 'last_name')}".strip()
    if row.problem:
        return Person(row.number, address, name, row.problem)
    # Beside a column of names, a word before a bare address is a typo in the address.
    if ("<" in address or not name) and len(entries := entries_in(address)) == 1:
        name, address = name or entries[0][0], entries[0][1]
    return _checked(row.number, address, name)


def _checked(row: int, address: str, name: str) -> Person:
    email = _INVISIBLE.sub("", address).strip().lower().removeprefix("mailto:").strip(",;")
    name = " ".join(name.replace("\0", "").split())[:150]
    return Person(row, email, name, _problem_with(email))


def _problem_with(email: str) -> str:
    if not email:
        return _("There is no address.")
    if email.count("@") > 1:
        return _("There is more than one @.")
    if re.search(r"\s", email):
        return _("There is a space in the address.")
    try:
        validate_email(email)
    except ValidationError:
        return _("This is not a complete email address.")
    return _("The address is too long.") if len(email) > 254 else ""
