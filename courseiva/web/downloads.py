"""A table as a file to download."""

from collections.abc import Callable, Iterable, Sequence
from functools import wraps
from typing import Any

from django.conf import settings
from django.http import Http404, HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from courseiva.files.tables import XLSX_MEDIA_TYPE, Value, write_csv, write_xlsx
from courseiva.translation import untranslated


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


def table_file(rows: Iterable[Sequence[Value]], name: str, kind: str, title: str) -> HttpResponse:
    """Return the rows as a "csv" file, or an "xlsx" one whose sheet has this title."""
    if kind == "csv":
        data, media_type = write_csv(rows), "text/csv; charset=utf-8"
    elif kind == "xlsx":
        data, media_type = write_xlsx(rows, title=title), XLSX_MEDIA_TYPE
    else:
        raise Http404
    disposition = content_disposition_header(True, f"{slugify(name)}.{kind}")
    return HttpResponse(data, content_type=media_type, headers={"Content-Disposition": disposition})
