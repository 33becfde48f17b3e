"""Choosing, in a preview, which columns of an uploaded sheet to read."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.core import signing
from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from courseiva.errors import InputError
from courseiva.files.rows import Columns, Row, Table, column_letter


class ColumnsForm(forms.Form):
    """A menu for each thing to read. It carries the sheet, so the file is uploaded only once."""

    sheet = forms.CharField(widget=forms.HiddenInput)
    previewed = forms.CharField(widget=forms.HiddenInput)

    def __init__(
        self, table: Table, columns: Columns, labels: Mapping[str, Any], *, salt: str
    ) -> None:
        rows = [(row.number, row.cells, row.problem) for row in table.rows]
        sheet = signing.dumps([rows, table.warnings], salt=f"sheet {salt}", compress=True)
        at = {name: columns.at.get(name) for name in labels}
        super().__init__(initial={**at, "sheet": sheet, "previewed": _in_short(at)})
        choices = [("", pgettext("column", "None")), *_columns_of(table, columns.header)]
        for name, label in labels.items():
            self.fields[name] = forms.ChoiceField(label=label, choices=choices, required=False)

    def add_option(self, name: str, field: forms.Field, value: str) -> None:
        """Add another field that changes how the sheet is read. Name it to `wants_preview` too."""
        self.fields[name], self.initial[name] = field, value
        self.initial["previewed"] += value


def _columns_of(table: Table, header: Row | None) -> list[tuple[int, str]]:
    """Return each column that holds something, named by its title or else by its first value."""
    samples: dict[int, str] = {}
    for row in table.rows:
        if not header or row.number >= header.number:
            samples = {at: cell for at, cell in enumerate(row.cells) if cell} | samples
    return [
        (at, f"{column_letter(at)}: {Truncator(samples[at]).chars(40)}") for at in sorted(samples)
    ]


def _in_short(at: Mapping[str, int | None]) -> str:
    return repr(list(at.values()))


def sheet_in(data: Mapping[str, Any], *, salt: str) -> Table:
    """Return the sheet that a posted `ColumnsForm` carries."""
    try:
        rows, warnings = signing.loads(data["sheet"], salt=f"sheet {salt}")
    except signing.BadSignature as error:
        raise InputError(_("That preview is out of date. Choose the file again.")) from error
    return Table("", tuple(Row(n, tuple(cells), why) for n, cells, why in rows), tuple(warnings))


def chosen_in(data: Mapping[str, Any], labels: Mapping[str, Any]) -> dict[str, int | None]:
    texts = {name: data.get(name, "") for name in labels}
    return {name: int(t) if t.isdecimal() and len(t) < 6 else None for name, t in texts.items()}


def wants_preview(data: Mapping[str, Any], labels: Mapping[str, Any], *options: str) -> bool:
    """Return whether to preview again. Columns that were not previewed are never confirmed."""
    if "sheet" not in data:
        return False
    chosen = _in_short(chosen_in(data, labels)) + "".join(data.get(name, "") for name in options)
    return "again" in data or data.get("previewed") != chosen
