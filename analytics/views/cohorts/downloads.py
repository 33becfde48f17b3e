"""A cohort's table as a file to download."""

from collections.abc import Callable, Iterable, Sequence
from functools import wraps
from typing import Any

from django.conf import settings
from django.http import HttpResponse

from courseiva.files.tables import Value
from courseiva.translation import untranslated
from courseiva.web.downloads import table_file
from exams.models import Cohort


def csv_in_english(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Run a view in English when its `kind` is "csv", since programs read those files.

    Its pages and XLSX files are for people, and stay in their language.
    """

    @wraps(view)
    def wrapped(*args: Any, **kwargs: Any) -> HttpResponse:
        if kwargs.get("kind") != "csv":
            return view(*args, **kwargs)
        with untranslated():
            response = view(*args, **kwargs)
        response["Content-Language"] = settings.LANGUAGE_CODE
        return response

    return wrapped


def download(cohort: Cohort, what: str, kind: str, rows: Iterable[Sequence[Value]]) -> HttpResponse:
    return table_file(rows, f"{cohort.name} {what} {cohort.today}", kind, title=what)
