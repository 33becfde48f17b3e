"""How an author tells us to read a sheet. Whatever is left out is worked out from the sheet."""

from argparse import ArgumentParser
from collections.abc import Mapping
from typing import Any

from pydantic import Field, field_validator

from courseiva.errors import InputError
from courseiva.translation import gettext, gettext_lazy
from questions.records import Record

ROLES = {
    "ignore": gettext_lazy("Not imported"),
    "stem": gettext_lazy("Question text"),
    "option": gettext_lazy("An option"),
    "options": gettext_lazy("All options in one cell"),
    "right_option": gettext_lazy("An option that is always correct"),
    "key": gettext_lazy("Answer key"),
    "is_right": gettext_lazy("Whether one option is correct"),
    "rationale": gettext_lazy("One option's rationale"),
    "match": gettext_lazy("What one option is matched with"),
    "tolerance": gettext_lazy("One number's tolerance"),
    "explanation": gettext_lazy("Explanation"),
    "trap": gettext_lazy("Trap"),
    "topic": gettext_lazy("Topic"),
    "objective": gettext_lazy("Objective"),
    "type": gettext_lazy("Question type"),
    "id": gettext_lazy("Question id"),
    "difficulty": gettext_lazy("Difficulty"),
    "references": gettext_lazy("References"),
    "misconception": gettext_lazy("Misconception"),
    "text_format": gettext_lazy("Text format"),
    "pinned": gettext_lazy("Options that keep their place"),
    "trap_options": gettext_lazy("Options that the trap explains"),
    "shuffle": gettext_lazy("Whether options are shuffled"),
    "case_sensitive": gettext_lazy("Whether letter case counts"),
    "unit": gettext_lazy("Unit of the answer"),
    "pool": gettext_lazy("Pool"),
    "set": gettext_lazy("Question set"),
    "author": gettext_lazy("Author"),
    "author_credentials": gettext_lazy("Author's credentials"),
    "reviewer": gettext_lazy("Reviewer"),
    "reviewed_on": gettext_lazy("Date of review"),
    "checked_against": gettext_lazy("Checked against"),
    "retired": gettext_lazy("Whether it is retired"),
}
KEY_READINGS = {
    "auto": gettext_lazy("Automatic"),
    "letters": gettext_lazy("Letters (A is the first option)"),
    "numbers": gettext_lazy("Numbers (1 is the first option)"),
    "numbers_from_0": gettext_lazy("Numbers from 0 (0 is the first option)"),
    "text": gettext_lazy("The option's text"),
    "first": gettext_lazy("No answer key: the first option is correct"),
}


class SheetMapping(Record):
    """To and from JSON with `model_dump()` and `model_validate()`."""

    sheet: str = ""  # empty: every sheet that holds questions
    header_row: int | None = Field(default=None, ge=0)  # 0: there is none
    columns: dict[str, str] = Field(default_factory=dict)  # a letter or a header -> one of ROLES
    keys: str = "auto"  # one of KEY_READINGS
    confirmed: str = ""  # the `Layout.signature` of a sheet whose columns the author has checked

    @field_validator("columns")
    @classmethod
    def _known_roles(cls, columns: dict[str, str]) -> dict[str, str]:
        for role in columns.values():
            _check(role, ROLES)
        return columns

    @field_validator("keys")
    @classmethod
    def _known_reading(cls, keys: str) -> str:
        _check(keys, KEY_READINGS)
        return keys


def _check(given: str, known: Mapping[str, object]) -> None:
    if given not in known:
        raise InputError(
            gettext("%(given)s is not a known choice. Choose from %(choices)s.")
            % {"given": repr(given), "choices": ", ".join(known)}
        )


def add_mapping_arguments(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("reading a CSV, TSV, XLSX or ODS sheet")
    group.add_argument("--sheet", default="", metavar="NAME", help="read only this sheet")
    group.add_argument("--header-row", type=int, metavar="N", help="0 if there is no header")
    group.add_argument(
        "--column",
        action="append",
        metavar="COLUMN=ROLE",
        help=f"a column's letter or header, and one of: {', '.join(ROLES)}; may be repeated",
    )
    group.add_argument(
        "--keys", choices=KEY_READINGS, default="auto", help="how answer keys are written"
    )


def mapping_from(options: Mapping[str, Any]) -> SheetMapping | None:
    """What a command's options say, or None if they say nothing."""
    columns = {}
    for given in options.get("column") or ():
        column, _, role = given.rpartition("=")
        if not column.strip():
            message = gettext("--column takes COLUMN=ROLE, such as B=stem, not %(given)s.")
            raise InputError(message % {"given": repr(given)})
        columns[column.strip()] = role.strip().lower()
    if (options.get("header_row") or 0) < 0:
        raise InputError(gettext("--header-row takes a row's number, or 0 if there is no header."))
    mapping = SheetMapping(
        sheet=options.get("sheet") or "",
        header_row=options.get("header_row"),
        columns=columns,
        keys=options.get("keys") or "auto",
    )
    return None if mapping == SheetMapping() else mapping
