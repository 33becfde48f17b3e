"""The part of the editor that edits `Question.data`, made from a type's `data_model`."""

import json
from typing import Any

from django import forms
from pydantic import ValidationError
from pydantic.fields import FieldInfo

from courseiva import validation
from courseiva.files.decoding import storable
from courseiva.web.forms import DECIMAL
from questions.admin.fields import Text
from questions.types.base import Json, QuestionType, strings_in


class JsonText(forms.JSONField):
    """A list or an object as indented JSON, which a type's editor script may fill in."""

    def prepare_value(self, value: Any) -> Any:
        if isinstance(value, dict | list):
            return json.dumps(value, ensure_ascii=False, indent=2)
        return "" if value is None else super().prepare_value(value)

    def to_python(self, value: Any) -> Any:
        parsed = super().to_python(value)
        if any(storable(text) != text for text in strings_in(parsed)):
            raise forms.ValidationError(self.error_messages["invalid"], code="invalid")
        return parsed


_FIELDS: dict[Any, type[forms.Field]] = {
    str: Text,
    bool: forms.BooleanField,
    int: forms.IntegerField,
    float: forms.FloatField,
}


class DataForm(forms.Form):
    """One input for each field of the model. A subclass may declare its own for any of them."""

    def __init__(self, data: Any, *, kind: QuestionType, stored: Json, prefix: str) -> None:
        initial = kind.data_model.model_validate(stored).model_dump(mode="json")
        super().__init__(data, initial=initial, prefix=prefix)
        self.kind = kind
        for name, described in kind.data_model.model_fields.items():
            self.fields.setdefault(name, _field_for(described))

    def clean(self) -> Json:
        """Return the data as it is stored. An empty number or JSON field takes its default."""
        given = {name: value for name, value in self.cleaned_data.items() if value is not None}
        try:
            data = self.kind.data_model.model_validate(given)
        except ValidationError as error:
            for fault in error.errors():
                name, *inner = fault["loc"] or ("",)
                message = validation.described(fault | {"loc": tuple(inner)})
                self.add_error(str(name) if name in self.fields else None, message)
            return {}
        return data.model_dump(mode="json", exclude_defaults=True)


def _field_for(described: FieldInfo) -> forms.Field:
    field = _FIELDS.get(described.annotation, JsonText)
    looks = DECIMAL if field is forms.FloatField else {}
    return field(
        label=described.title, help_text=described.description or "", required=False, **looks
    )
