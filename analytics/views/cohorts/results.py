"""Real results: typing them, importing them, and comparing them with the predictions."""

from datetime import date
from decimal import Decimal

from django.contrib import messages
from django.core import signing
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from analytics.views.cohorts.downloads import download
from analytics.views.cohorts.forms import ResultFileForm, ResultForm
from analytics.vouchers import results
from analytics.vouchers.result_files import COLUMNS, Line, find_columns, results_in
from courseiva.accounts.signed_in import SignedInRequest
from courseiva.errors import InputError
from courseiva.files.rows import Columns, Table
from courseiva.web import column_choice
from courseiva.web.downloads import csv_in_english
from courseiva.web.forms import posted
from exams.models import Cohort
from exams.views.cohorts.base import for_instructors, ids_in


@for_instructors
def real_results(request: SignedInRequest, cohort: Cohort) -> HttpResponse:
    if "remove" in request.POST:
        for result in results.results_in(cohort).filter(pk__in=ids_in([request.POST["remove"]])):
            results.remove(cohort, result, by=request.user)
            told = _("Removed the result of %(name)s of %(day)s: %(result)s.")
            day = date_format(result.sat)
            messages.success(
                request, told % {"name": result.learner, "day": day, "result": result.outcome}
            )
        return redirect(request.path)
    form = ResultForm(posted(request), cohort)
    if form.is_valid():
        values = dict(form.cleaned_data)
        member = form.members[values.pop("member")]
        try:
            results.record(member, **values, by=request.user)
        except InputError as error:
            form.add_error("sat", str(error))
        else:
            messages.success(request, _("The result of %(name)s is recorded.") % {"name": member})
            return redirect(request.path)
    rows = results.with_members(cohort)
    context = {
        "cohort": cohort,
        "form": form,
        "rows": rows,
        "from_other_cohorts": set(results.of_other_cohorts(cohort).values_list("pk", flat=True)),
        "passed": sum(result.passed for _member, result in rows),
        "comparisons": results.compare([result for _member, result in rows]),
    }
    return render(request, "vouchers/results.html", context)


@for_instructors
def import_results(request: SignedInRequest, cohort: Cohort) -> HttpResponse:
    if column_choice.wants_preview(request.POST, COLUMNS, "order"):
        sheet = column_choice.sheet_in(request.POST, salt=cohort.scope)
        chosen = column_choice.chosen_in(request.POST, COLUMNS)
        return _preview(request, cohort, sheet, find_columns(sheet)._replace(at=chosen))
    if "lines" in request.POST:
        count = results.record_all(
            cohort, _unsigned(cohort, request.POST["lines"]), by=request.user
        )
        told = ngettext("Recorded %(count)d result.", "Recorded %(count)d results.", count)
        messages.success(request, told % {"count": count})
        return redirect("cohort_results", cohort.pk)
    form = ResultFileForm(posted(request), request.FILES or None)
    if not form.is_valid():
        return render(request, "vouchers/import.html", {"cohort": cohort, "form": form})
    sheet = form.cleaned_data["sheet"]
    return _preview(request, cohort, sheet, find_columns(sheet))


def _preview(
    request: SignedInRequest, cohort: Cohort, sheet: Table, columns: Columns
) -> HttpResponse:
    """A column that was not found, or an unclear date, is fixed here with no second upload."""
    order, trouble = request.POST.get("order", ""), ""
    day_first = {"day": True, "month": False}.get(order)
    try:
        lines, notes = results_in(sheet, columns, day_first=day_first)
    except InputError as error:
        lines, notes, trouble = [], [], str(error)
    choice = column_choice.ColumnsForm(sheet, columns, COLUMNS, salt=cohort.scope)
    choice.add_option("order", ResultFileForm().fields["order"], order)
    lines = results.checked(cohort, lines)
    good = [line for line in lines if not line.problem]
    context = {
        "cohort": cohort,
        "good": good,
        "bad": [line for line in lines if line.problem],
        "notes": notes,
        "trouble": trouble,
        "columns": choice,
        "signed": _signed(cohort, good),
    }
    return render(request, "vouchers/import_preview.html", context)


def _signed(cohort: Cohort, lines: list[Line]) -> str:
    rows = [
        (row, email, str(sat), passed, "" if score is None else str(score))
        for row, email, sat, passed, score, *_rest in lines
    ]
    return signing.dumps(rows, salt=f"results of {cohort.scope}", compress=True)


def _unsigned(cohort: Cohort, text: str) -> list[Line]:
    try:
        rows = signing.loads(text, salt=f"results of {cohort.scope}")
    except signing.BadSignature as error:
        raise InputError(_("That preview is out of date. Choose the file again.")) from error
    return [
        Line(row, email, date.fromisoformat(sat), passed, Decimal(score) if score else None)
        for row, email, sat, passed, score in rows
    ]


@for_instructors
@csv_in_english
def export(request: SignedInRequest, cohort: Cohort, kind: str) -> HttpResponse:
    return download(cohort, _("Results"), kind, results.sheet(results.with_members(cohort)))
