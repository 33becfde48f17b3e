"""The forms of an import: what is sent, and how it is to be read."""

from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from questions.admin.fields import Text
from questions.formats.sheet_mapping import KEY_READINGS, ROLES, SheetMapping
from questions.formats.sheets import SheetReading
from questions.models import Question

_COLUMN = "column_"


class ExamCode(forms.CharField):
    def __init__(self) -> None:
        super().__init__(
            label=_("Exam code"),
            help_text=_(
                "Enter the code of one of your exams, or a new code. Leave it empty if the file "
                "names its exam."
            ),
            widget=forms.TextInput({"list": "exams", "autocomplete": "off"}),
            max_length=40,
            required=False,
        )


class SeveralFiles(forms.FileInput):
    allow_multiple_selected = True


class UploadForm(forms.Form):
    chosen = forms.Field(label=_("Files"), widget=SeveralFiles, required=False)
    pasted = Text(label=_("Or paste questions"), rows=10)
    exam = ExamCode()

    def clean(self) -> None:
        sent = [(file.name, file.read()) for file in self.cleaned_data.get("chosen") or ()]
        if pasted := self.cleaned_data.get("pasted"):
            sent.append((gettext("Pasted text"), pasted.encode()))
        if not sent and not self.errors:
            raise forms.ValidationError(gettext("Choose a file, or paste some questions."))
        self.cleaned_data["sent"] = sent


class ReadingForm(forms.Form):
    """Whatever is left empty is worked out from the file."""

    exam = ExamCode()
    pool = forms.ChoiceField(
        label=_("Pool"),
        choices=[("", _("As in the file, or else Practice")), *Question.Pool.choices],
        required=False,
    )
    replace_notes = forms.BooleanField(
        label=_("Replace edited notes"),
        help_text=_("Use the file's study notes in place of those that were edited on this site."),
        required=False,
    )
    sheet = forms.CharField(label=_("Sheet"), widget=forms.Select, required=False)
    header_row = forms.IntegerField(
        label=_("Header row"),
        min_value=0,
        required=False,
        help_text=_("Enter 0 if there is no header."),
    )
    keys = forms.ChoiceField(
        label=_("Read answer keys as"),
        choices=list(KEY_READINGS.items()),
        required=False,
    )
    confirmed = forms.CharField(required=False)  # see `SheetMapping.confirmed`
    update = forms.Field(widget=forms.MultipleHiddenInput, required=False)

    def __init__(self, data: Any) -> None:
        super().__init__(data)
        for name in data:
            if name.startswith(_COLUMN):
                self.fields[name] = _role_field(name.removeprefix(_COLUMN))

    def clean_update(self) -> set[int]:
        """The numbers of the questions whose near-match is to be updated."""
        return {int(each) for each in self.cleaned_data["update"] or () if each.isdecimal()}

    def mapping(self) -> SheetMapping | None:
        given = self.cleaned_data
        mapping = SheetMapping(
            sheet=given.get("sheet", ""),
            header_row=given.get("header_row"),
            confirmed=given.get("confirmed", ""),
            keys=given.get("keys") or "auto",
            columns={
                name.removeprefix(_COLUMN): role
                for name, role in given.items()
                if name.startswith(_COLUMN) and role
            },
        )
        return None if mapping == SheetMapping() else mapping

    def offer_sheets(self, names: tuple[str, ...]) -> None:
        choices = [("", _("Every sheet with questions")), *((name, name) for name in names)]
        self.fields["sheet"].widget.choices = choices

    def offer_columns(self, reading: SheetReading) -> list[tuple[Any, forms.BoundField, list[str]]]:
        """Each column with its menu, which starts with the role worked out, and its first cells."""
        self.fields["header_row"].widget.attrs["placeholder"] = reading.header_row
        menus = []
        for at, column in enumerate(reading.columns):
            name = _COLUMN + column.letter
            field = _role_field(
                column.letter, "" if self.data.get(name) else str(ROLES[column.role])
            )
            cells = [row.cell(at) for row in reading.first_rows]
            menus.append((column, field.get_bound_field(self, name), cells))
        return menus


def _role_field(letter: str, found: str = "") -> forms.ChoiceField:
    return forms.ChoiceField(
        choices=[
            ("", _("%(role)s (automatic)") % {"role": found} if found else _("Automatic")),
            *ROLES.items(),
        ],
        widget=forms.Select({"aria-label": _("Role of column %(letter)s") % {"letter": letter}}),
        required=False,
    )
