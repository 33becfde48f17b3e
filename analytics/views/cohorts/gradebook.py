"""The gradebook, and one assignment's results by learner and by question."""

from itertools import groupby
from typing import Any

from django.core.paginator import Paginator
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _

from analytics.gradebook import questions, sheets
from analytics.gradebook.scores import Column, Gradebook, column_of
from analytics.views.cohorts.downloads import download
from courseiva.accounts.signed_in import SignedInRequest
from courseiva.web.downloads import csv_in_english
from exams.assignments import progress
from exams.models import Cohort
from exams.views.cohorts.base import for_instructors
from questions.versions.breakdowns import breakdown

PAGE_SIZE = 100


@for_instructors
@csv_in_english
def gradebook(request: SignedInRequest, cohort: Cohort, kind: str = "") -> HttpResponse:
    book = Gradebook(cohort)
    if kind:
        return download(cohort, _("Gradebook"), kind, sheets.gradebook(book))
    page = Paginator(book.rows, PAGE_SIZE).get_page(request.GET.get("page"))
    context = {"cohort": cohort, "columns": book.columns, "page": page}
    return render(request, "gradebook/gradebook.html", context)


@for_instructors
@csv_in_english
def by_learner(
    request: SignedInRequest, cohort: Cohort, assignment_id: int, kind: str = ""
) -> HttpResponse:
    column = _column(cohort, assignment_id)
    if kind:
        rows = sheets.learners(column, questions.results_of(column))
        name = _("%(assignment)s Learners") % {"assignment": column.assignment}
        return download(cohort, name, kind, rows)
    page = Paginator(column.scores, PAGE_SIZE).get_page(request.GET.get("page"))
    context = {"page": page, "shows_tries": any(each.tries > 1 for each in column.scores)}
    return render(request, "gradebook/learners.html", _context(request, column) | context)


@for_instructors
@csv_in_english
def by_question(
    request: SignedInRequest, cohort: Cohort, assignment_id: int, kind: str = ""
) -> HttpResponse:
    column = _column(cohort, assignment_id)
    context = _context(request, column)
    results = questions.results_of(column, first_tries=context["first_tries"])
    if kind:
        name = _("%(assignment)s Questions") % {"assignment": column.assignment}
        return download(cohort, name, kind, sheets.questions(results))
    context["page"] = Paginator(results, PAGE_SIZE).get_page(request.GET.get("page"))
    context["still_answering"] = _still_answering(column)
    return render(request, "gradebook/questions.html", context)


@for_instructors
def question(
    request: SignedInRequest, cohort: Cohort, assignment_id: int, version_id: int
) -> HttpResponse:
    """Show one question's choices, for a projector: no names, and no key until it is asked for."""
    column = _column(cohort, assignment_id)
    context = _context(request, column)
    results = questions.results_of(column, first_tries=context["first_tries"])
    ids = [each.version.pk for each in results]
    if version_id not in ids:
        raise Http404
    at = ids.index(version_id)
    result, with_key = results[at], request.GET.get("answer") == "shown"
    choices = result.choices(with_key=with_key)
    rationales = result.version.feedback["rationales"] if with_key else {}
    context |= {
        "result": result,
        "asked": result.asked,
        "number": at + 1,
        "total": len(ids),
        "previous": ids[at - 1] if at else None,
        "next": ids[at + 1] if at + 1 < len(ids) else None,
        "parts": [
            (part, [(each, rationales.get(each.id, "")) for each in tallies])
            for part, tallies in groupby(choices, key=lambda each: each.part_html)
        ],
        "withholding": questions.withholding(column.assignment, result.version),
        "still_answering": _still_answering(column),
        "breakdown": with_key and breakdown(result.version, result.asked.order, [], result.keys),
    }
    return render(request, "gradebook/question.html", context)


def _column(cohort: Cohort, assignment_id: int) -> Column:
    return column_of(get_object_or_404(cohort.assignments, pk=assignment_id))


def _context(request: SignedInRequest, column: Column) -> dict[str, Any]:
    first_tries = request.GET.get("tries") == "first"
    return {
        "cohort": column.assignment.cohort,
        "assignment": column.assignment,
        "column": column,
        "first_tries": first_tries,
        "query": "?tries=first" if first_tries else "",
        "has_retries": any(len(each.attempts) > 1 for each in column.scores),
    }


def _still_answering(column: Column) -> int:
    return sum(not each.is_over for each in progress.of_everyone(column.assignment))
