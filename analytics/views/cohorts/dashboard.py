"""The cohort dashboard: who needs help, and what to teach next."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpResponse, QueryDict
from django.shortcuts import render
from django.utils.translation import gettext as _

from analytics.ability import MIN_EVIDENCE, MIN_LEARNERS
from analytics.cohorts import lessons, objectives, trend
from analytics.cohorts.heat_map import Column, HeatMap
from analytics.cohorts.rule import Rule
from analytics.cohorts.standings import INACTIVE_AFTER, Standing, State, inactive, standings_of
from analytics.views.cohorts.downloads import download
from courseiva.accounts.signed_in import SignedInRequest
from courseiva.web.downloads import csv_in_english
from exams.models import Cohort
from exams.views.cohorts.base import for_instructors

PAGE_SIZE = 50


@for_instructors
def dashboard(request: SignedInRequest, cohort: Cohort) -> HttpResponse:
    standings = standings_of(cohort)
    table = HeatMap(Rule(cohort), standings, request.GET)
    listed = [standing.member for standing in table.rows]
    context = {
        **figures(request, table, standings),
        **_who_needs_help(cohort, standings),
        "topics": lessons.weak_topics(cohort, standings)[: lessons.SHOWN],
        "missed": lessons.most_missed(cohort, standings),
        "traps": lessons.commonest_traps(cohort, standings),
        "objectives": objectives.by_topic(cohort, standings),
        "listed_members": listed,
        "drill_for_rows": lessons.drill_for(cohort, listed, topic=table.weak_in),
    }
    return render(request, "dashboard/dashboard.html", context)


def figures(
    request: SignedInRequest, table: HeatMap, standings: Sequence[Standing]
) -> dict[str, Any]:
    """Return the part of the dashboard that managers see too. It must hold no question."""
    size = max(len(table.rows), 1) if "all" in request.GET else PAGE_SIZE
    page = Paginator(table.rows, size).get_page(request.GET.get("page"))
    return {
        "cohort": table.cohort,
        **_overview(standings),
        "weeks": trend.weeks_of(standings),
        "table": table,
        "shows": table.shows,
        "page": page,
        "rows": [(standing, table.cells(standing)) for standing in page],
        "headings": [_heading(table, each, request.GET) for each in table.columns],
        "topic_headings": [_heading(table, each, request.GET) for each in table.topic_columns],
    }


def _overview(standings: Sequence[Standing]) -> dict[str, Any]:
    counts = Counter(standing.state for standing in standings)
    return {
        "total": len(standings),
        "groups": [(state, counts[state]) for state in State],
        "computed": max((each.computed for each in standings if each.computed), default=None),
        "updating": sum(standing.updating for standing in standings),
        "provisional": any(each.provisional and each.evidence for each in standings),
        "min_learners": MIN_LEARNERS,
        "simulated": sum(standing.is_simulated for standing in standings),
    }


def _who_needs_help(cohort: Cohort, standings: Sequence[Standing]) -> dict[str, Any]:
    behind = [s for s in reversed(standings) if s.state in (State.NOT_READY, State.BORDERLINE)]
    behind.sort(key=lambda standing: standing.expected or 0)  # by the number that the list shows
    away = [standing.member for standing in inactive(standings)]
    return {
        "behind": [(standing, standing.weakest_topic) for standing in behind[: lessons.SHOWN]],
        "min_answers": MIN_EVIDENCE,
        "inactive": len(away),
        "inactive_days": INACTIVE_AFTER.days,
        "drill_for_inactive": lessons.drill_for(cohort, away),
        "inactive_members": away,
        "not_joined": sum(not standing.learner for standing in standings),
    }


def _heading(table: HeatMap, column: Column, query: QueryDict) -> dict[str, object]:
    """A first click sorts in ascending order, which puts those who need help on top."""
    order = {column.key: "ascending", f"-{column.key}": "descending"}.get(table.sort, "")
    changed = query.copy()
    changed.pop("page", None)
    changed["sort"] = f"-{column.key}" if order == "ascending" else column.key
    return {
        "classes": "detail" if column.key not in ("name", "chance") else "",
        "label": column.label,
        "order": order,
        "url": f"?{changed.urlencode()}#learners",
    }


@for_instructors
@csv_in_english
def export(request: SignedInRequest, cohort: Cohort, kind: str) -> HttpResponse:
    table = HeatMap(Rule(cohort), standings_of(cohort), request.GET)
    return download(cohort, _("Readiness"), kind, table.sheet())
