from typing import Any

from django import forms
from django.http import HttpRequest, QueryDict

# For a decimal field, which then takes a point or the language's own decimal mark. An input of
# type "number" follows the browser's language, not the page's, and may read 12,5 as 125.
DECIMAL: dict[str, Any] = {"localize": True, "widget": forms.TextInput({"inputmode": "decimal"})}


def posted(request: HttpRequest) -> QueryDict | None:
    """Return the data to bind a form to: the POST data, or None for any other method.

    Unlike `request.POST or None`, even a POST with nothing checked binds the form.
    """
    return request.POST if request.method == "POST" else None
