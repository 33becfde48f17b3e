"""What a client's manager reads. No question, answer or trap is looked up for these pages."""

from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from analytics.cohorts import organization_report
from analytics.cohorts.heat_map import HeatMap
from analytics.cohorts.rule import Rule
from analytics.cohorts.standings import INACTIVE_AFTER, standings_of
from analytics.views.cohorts.dashboard import figures
from analytics.views.cohorts.downloads import download
from courseiva.accounts.signed_in import SignedInRequest
from courseiva.web.downloads import csv_in_english, table_file
from exams.cohorts.organizations import readable_by
from exams.models import Cohort


@require_safe
@login_required
@never_cache
@csv_in_english
def report(request: SignedInRequest, organization_id: int, kind: str = "") -> HttpResponse:
    """Show the report across an organization's cohorts, or with `kind`, export it."""
    organization = get_object_or_404(readable_by(request.user), pk=organization_id)
    rows = organization_report.rows_of(organization)
    if kind:
        title = _("Cohorts")
        name = f"{organization} {title} {timezone.localdate()}"
        return table_file(organization_report.sheet(rows), name, kind, title=title)
    context = {
        "organization": organization,
        "rows": rows,
        "groups": organization_report.totals(rows),
        "provisional": any(s.provisional and s.evidence for row in rows for s in row.standings),
        "inactive_days": INACTIVE_AFTER.days,
    }
    return render(request, "organizations/report.html", context)


@require_safe
@login_required
@never_cache
@csv_in_english
def dashboard(request: SignedInRequest, cohort_id: int, kind: str = "") -> HttpResponse:
    """Show a cohort's dashboard without its questions or actions, or with `kind`, export it."""
    theirs = Cohort.objects.filter(organization__in=readable_by(request.user))
    cohort = get_object_or_404(theirs.select_related("exam", "blueprint__exam"), pk=cohort_id)
    standings = standings_of(cohort)
    table = HeatMap(Rule(cohort), standings, request.GET)
    if kind:
        return download(cohort, _("Readiness"), kind, table.sheet())
    context = figures(request, table, standings) | {"for_manager": True}
    return render(request, "organizations/dashboard.html", context)
