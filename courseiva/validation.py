"""Pydantic's validation errors as plain sentences, in the active language."""

import re
from decimal import Decimal

from pydantic_core import ErrorDetails

from courseiva.translation import gettext, gettext_lazy, ngettext, number

_LIST, _OBJECT = gettext_lazy("It must be a list."), gettext_lazy("It must be an object.")
# By the start of pydantic's name for the kind of error.
_KINDS = {
    "missing": gettext_lazy("It is required."),
    "extra_forbidden": gettext_lazy("This field is unknown."),
    "string_type": gettext_lazy("It must be text."),
    "string_pattern": gettext_lazy("It must match the pattern %(pattern)s."),
    "int_": gettext_lazy("It must be a whole number."),
    **dict.fromkeys(("float_", "decimal_", "finite_"), gettext_lazy("It must be a number.")),
    "bool_": gettext_lazy("It must be true or false."),
    "date_": gettext_lazy("It must be a date, such as 2026-03-31."),
    **dict.fromkeys(("list_type", "tuple_type", "set_type", "frozen_set_type"), _LIST),
    **dict.fromkeys(("dict_type", "model_", "dataclass_type"), _OBJECT),
    "greater_than_equal": gettext_lazy("It must be at least %(ge)s."),
    "greater_than": gettext_lazy("It must be more than %(gt)s."),
    "less_than_equal": gettext_lazy("It must be at most %(le)s."),
    "less_than": gettext_lazy("It must be less than %(lt)s."),
}
_LAST_CHOICE = re.compile(r" or (?=(?:'[^']*'|\w+)$)")


def described(error: ErrorDetails) -> str:
    """Return one error as its field's path and a sentence. Items of a list count from 1."""
    path = " ".join(str(step + 1) if isinstance(step, int) else step for step in error["loc"])
    return f"{path}: {problem_of(error)}" if path else problem_of(error)


def problem_of(error: ErrorDetails) -> str:
    """Return what is incorrect about a value. A validator's own message is kept as it is."""
    kind, given = error["type"], error.get("ctx", {})
    if kind in ("value_error", "assertion_error"):
        return f"{str(given['error']).removesuffix('.')}."
    if kind in ("literal_error", "enum", "union_tag_invalid"):
        choices = _LAST_CHOICE.sub(", ", given.get("expected") or given["expected_tags"])
        return gettext("It must be one of these: %(choices)s.") % {"choices": choices}
    if kind.endswith(("too_short", "too_long")):
        count = given["min_length" if kind.endswith("short") else "max_length"]
        return _about_length(kind, count) % {"count": count}
    for start, wording in _KINDS.items():
        if kind.startswith(start):
            shown = {
                n: number(v) if isinstance(v, float | Decimal) else v for n, v in given.items()
            }
            return str(wording) % shown
    return gettext("The value is not valid (%(detail)s).") % {"detail": error["msg"]}


def _about_length(kind: str, count: int) -> str:
    match kind:
        case "string_too_short":
            return ngettext(
                "It must have at least %(count)s character.",
                "It must have at least %(count)s characters.",
                count,
            )
        case "string_too_long":
            return ngettext(
                "It must have at most %(count)s character.",
                "It must have at most %(count)s characters.",
                count,
            )
        case "too_short":
            return ngettext(
                "It must have at least %(count)s item.",
                "It must have at least %(count)s items.",
                count,
            )
    return ngettext(
        "It must have at most %(count)s item.", "It must have at most %(count)s items.", count
    )
