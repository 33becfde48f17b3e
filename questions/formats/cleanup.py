"""The last step of every reader: text that any database will store."""

from typing import Any

from courseiva.files.decoding import storable
from courseiva.translation import gettext
from questions.records import Bank, Note, Record


def cleaned(bank: Bank) -> Bank:
    """Escapes such as `\\u0000` and `&#0;` get past the decoding of a file."""
    clean: Bank = _clean(bank)
    if clean is bank:
        return bank
    note = Note(where="file", reason=gettext("NUL and broken Unicode characters were removed."))
    return clean.model_copy(update={"warnings": (*clean.warnings, note)})


def _clean(value: Any) -> Any:
    """The very same object where there is nothing to remove."""
    if isinstance(value, str):
        return value if value.isprintable() or (text := storable(value)) == value else text
    if isinstance(value, tuple):
        items = tuple(map(_clean, value))
        return value if all(new is old for new, old in zip(items, value, strict=True)) else items
    if isinstance(value, Record):
        fields = vars(value).items()
        changes = {name: new for name, old in fields if old and (new := _clean(old)) is not old}
        return value.model_copy(update=changes) if changes else value
    return value
