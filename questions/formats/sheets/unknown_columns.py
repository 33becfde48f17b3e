"""Columns with unknown headers that may hold a part of the questions."""

import re

from courseiva.files.rows import Row
from courseiva.translation import gettext
from questions.formats import keys, kinds
from questions.formats.findings import Doubt, quoted
from questions.formats.sheets.columns import Column
from questions.formats.sheets.headerless import asks

_MEDIA = re.compile(
    "(?:question|q|stem)?(?:images?|img|imagen|imagem|bild|pictures?|photo|figure|diagram|media"
    "|audio|video)(?:url|path|src|file|filename|name|link|[0-9])?"
)
_MEDIA_FILE = re.compile(r"\.(?:png|jpe?g|gif|svg|webp|mp3|wav|mp4)\Z", re.IGNORECASE)
_CODE = re.compile("(?:question|source)?(?:code|snippet|passage)(?:snippet|block|sample|text)?")
_NOTHING = ("", "none", "null", "na", "nan", "no", "false", "0")


def overlooked(columns: list[Column], unknown: list[Column], rows: list[Row]) -> str:
    """Return why leaving out the `unknown` columns may be a mistake, if it may."""

    def having(*roles: str) -> list[Column]:
        return [column for column in columns if column.role in roles]

    asking = [column for column in unknown if asks(column)]
    if asking and not any(map(asks, having("stem"))):
        return gettext("Column %(letter)s was left out, but it may have the question text.") % {
            "letter": asking[0].letter
        }
    if having("key") and _skip_a_label(having("option")):
        return gettext(
            "The options' headers skip a letter or a number, so an option may be left out."
        )
    if having("key") and len(unknown) > 1 and not having("option", "options"):
        key = having("key")[0].index
        found = sum(any(row.cell(key) == row.cell(c.index) != "" for c in unknown) for row in rows)
        if found > len(rows) / 2:
            return gettext(
                "No column was read as an option, but some that were left out may be options."
            )
    return ""


def left_out_parts(ignored: list[Column], row: Row) -> list[str]:
    """Return a doubt for each image or piece of code that the row has in an ignored column."""
    return [
        Doubt(
            "The column %(name)s was not imported, and the question may need it.",
            name=quoted(column.header or column.letter),
        )
        for column in ignored
        if _is_a_part(kinds.squashed(column.header), row.cell(column.index))
    ]


def _is_a_part(header: str, cell: str) -> bool:
    if _CODE.fullmatch(header):
        return bool(re.search(r"[\s(=]", cell))  # one word is an id
    is_media = _MEDIA.fullmatch(header) or _MEDIA_FILE.search(cell)
    return bool(is_media) and kinds.squashed(cell) not in _NOTHING


def guess_key(columns: list[Column], unknown: list[Column], rows: list[Row]) -> str:
    """Where no header names the key, take the column that repeats an option in most rows."""
    if {column.role for column in columns} & {"key", "is_right", "right_option"}:
        return ""
    known = [column for column in columns if column.role in ("option", "options")]
    listing = [column for column in unknown if all("\n" in text for text in column.samples)]
    options = known or listing[:1]
    cells = ([row.cell(column.index) for column in options] for row in rows)
    texts = [[t for cell in row for t in keys.listed(cell) or cell.split("\n")] for row in cells]
    for column in (each for each in unknown if options and each not in listing):
        found = map(keys.by_text, (row.cell(column.index) for row in rows), texts)
        if sum(map(bool, found)) >= 0.8 * len(rows):
            column.role = "key"
            if not known:
                options[0].role = "options"
            return gettext(
                "Column %(letter)s was read as the answer key, because it repeats an option."
            ) % {"letter": column.letter}
    return ""


def _skip_a_label(options: list[Column]) -> bool:
    """Without Option B, the key B would name Option C."""
    labels = sorted(column.label for column in options if column.label is not None)
    return len(labels) == len(options) > 0 and labels[-1] > len(labels) - (labels[0] == 0)
