"""A cohort's table as a file to download."""

from collections.abc import Iterable, Sequence

from django.http import HttpResponse

from courseiva.files.tables import Value
from courseiva.web.downloads import table_file
from exams.models import Cohort


def download(cohort: Cohort, what: str, kind: str, rows: Iterable[Sequence[Value]]) -> HttpResponse:
    return table_file(rows, f"{cohort.name} {what} {cohort.today}", kind, title=what)
