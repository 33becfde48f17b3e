"""Form parts that fix two habits of Django admin: altering text, and overwriting newer edits."""

import hashlib
import re
from copy import copy
from typing import Any

from django import forms
from django.forms.models import model_to_dict
from django.utils.translation import gettext as _

_ENDS_IN_ADDRESS = re.compile(r"(?:^|\s)(https?://\S+)$")


class Text(forms.CharField):
    """Keeps indentation, which matters in code, and drops the CR that browsers add.

    `toolbar` says when it shows the formatting buttons: "always", or "on-focus".
    """

    def __init__(self, *, rows: int = 2, toolbar: str = "", **kwargs: Any) -> None:
        widget = forms.Textarea({"rows": rows, "dir": "auto", "data-toolbar": toolbar or False})
        kwargs = {"required": False, "widget": widget, **kwargs}
        super().__init__(strip=False, **kwargs)

    def to_python(self, value: Any) -> str:
        text = super().to_python(value) or ""
        return text.replace("\r\n", "\n") if text.strip() else ""


def reference_lines(references: list[dict[str, str]]) -> str:
    return "\n".join(f"{each['title']} {each['url']}".strip() for each in references)


def references_in(text: str) -> list[dict[str, str]]:
    """Return a reference for each line, which has a title, an address or both."""
    return [
        {"title": line[: found.start()].strip(), "url": found[1]}
        if (found := _ENDS_IN_ADDRESS.search(line))
        else {"title": line, "url": ""}
        for line in filter(None, map(str.strip, text.split("\n")))
    ]


class TopicField(forms.ModelChoiceField):
    def label_from_instance(self, obj: Any) -> str:
        return f"{obj.blueprint}: {obj.name}"


class DateInput(forms.DateInput):
    input_type = "date"

    def __init__(self, attrs: Any = None) -> None:
        super().__init__(attrs, format="%Y-%m-%d")


class FreshForm(forms.ModelForm):
    """Refuses once if the row was changed after the page was opened, keeping what was typed."""

    seen = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.instance.pk:
            self.initial["seen"] = hashlib.sha256(repr(self.stored()).encode()).hexdigest()
            if "exam" in self.fields:
                self.fields["exam"].disabled = True

    def stored(self) -> object:
        return model_to_dict(self.instance)

    def clean(self) -> dict[str, Any] | None:
        if self.instance.pk and self.cleaned_data.get("seen") != self.initial["seen"]:
            data: Any = copy(self.data)
            data["seen"], self.data = self.initial["seen"], data
            raise forms.ValidationError(
                _(
                    "Someone changed this after you opened it, so nothing was saved. Open it in "
                    "another tab to see their changes. If you save again, you replace them."
                )
            )
        return super().clean()
