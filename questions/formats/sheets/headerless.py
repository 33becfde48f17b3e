"""The roles of the columns in a sheet that has no header."""

from courseiva.files.rows import Row
from courseiva.translation import gettext
from questions.formats import keys
from questions.formats.sheets.columns import Column


def guess_roles(columns: list[Column], sample: list[Row]) -> str:
    """The question, its options, and the column that fits best as their key. Says what it chose."""
    asking = [column.index for column in columns[:3] if asks(column)]
    worded = [column.index for column in columns[:3] if _holds_sentences(column)]
    stem = [*asking, *worded, int(all(text.isdigit() for text in columns[0].samples))][0]
    if len(columns) - stem == 2:
        return _guess_pairs(*columns[stem:])
    fitting = {at: _fit_as_key(sample, stem, at) for at in range(stem + 3, len(columns))[:9]}
    likely = [at for at, (fit, _) in fitting.items() if fit >= 0.8 * len(sample)]
    if not likely:
        may_be_key = any(fit > len(sample) / 2 for fit, _ in fitting.values())
        return _guess_unkeyed(columns[stem:]) if asking and not may_be_key else ""
    # Small numbers fit by chance, as options or as points, so letters and text come first.
    last = max(likely, key=lambda at: (fitting[at][::-1], at))
    for column in columns[stem : last + 1]:
        column.role = {stem: "stem", last: "key"}.get(column.index, "option")
    return gettext(
        "Column %(question)s was read as the question, column %(key)s as the answer key, and "
        "those between as the options."
    ) % {"question": columns[stem].letter, "key": columns[last].letter}


def _fit_as_key(rows: list[Row], stem: int, key: int) -> tuple[int, int]:
    """In how many rows the column names an option, and in how many it does so without digits."""
    fitting = [
        row.cell(key)
        for row in rows
        if any(fits(row.cell(key), row.cells[stem + 1 : key]) for fits in keys.READINGS.values())
    ]
    return len(fitting), sum(not text.isdigit() for text in fitting)


def asks(column: Column) -> bool:
    ends = ("?", "？", "...", "…")
    return sum(text.endswith(ends) for text in column.samples) > len(column.samples) / 2


def _holds_sentences(column: Column) -> bool:
    return len({text for text in column.samples if text.count(" ") > 1}) > len(column.samples) / 2


def starts_with_titles(columns: list[Column], rows: list[Row]) -> bool:
    """Whether the first row is a header in unknown words: it is short, and has no key."""
    at = {column.role: column.index for column in columns}
    if not {"stem", "option", "key"} <= at.keys() or len(rows) < 3:
        return False
    fit, next_fit = (_fit_as_key([row], at["stem"], at["key"])[0] for row in rows[:2])
    is_short = all(len(cell.split()) < 3 and not cell.endswith("?") for cell in rows[0].cells)
    return is_short and next_fit > fit


def _guess_unkeyed(columns: list[Column]) -> str:
    """Lets the author say that the first option is correct. With fewer, one may be a topic."""
    if len(columns) < 4:
        return ""
    for column in columns:
        column.role = "stem" if column is columns[0] else "option"
    return gettext(
        "Column %(question)s was read as the question, and those after it as the options."
    ) % {"question": columns[0].letter}


def _guess_pairs(first: Column, second: Column) -> str:
    if not asks(first):
        return ""
    first.role, second.role = "stem", "key"
    return gettext(
        "Column %(question)s was read as the question, and column %(answer)s as its answer."
    ) % {"question": first.letter, "answer": second.letter}
