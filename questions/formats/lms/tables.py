"""The sheets of a file whose rows follow a learning platform's own layout."""

from collections.abc import Callable, Iterator, Sequence

from courseiva.files.rows import Table
from courseiva.translation import gettext
from questions.formats.lms.collector import Reading
from questions.formats.source import Source

Fits = Callable[[Table], bool]


def any_fits(source: Source, fits: Fits, *more: Table) -> bool:
    """An author who gives the columns their roles means the file as an ordinary sheet."""
    if source.mapping and source.mapping.columns:
        return False
    tables = source.tables if source.archive else [source.first_rows]
    return any(fits(table) for table in (*more, *tables) if not table.hidden)


def fitting(tables: Sequence[Table], fits: Fits, reading: Reading) -> Iterator[Table]:
    for table in tables:
        where = f'sheet "{table.name}"' if table.name else "file"
        if table.name and table.rows and (table.hidden or not fits(table)):
            reading.warn(
                where,
                gettext("The sheet is hidden, so it was left out.")
                if table.hidden
                else gettext("The sheet has another layout, so it was left out."),
            )
            continue
        for warning in table.warnings:
            reading.warn(where, warning)
        yield table
