"""One learner, as their instructor sees them."""

from django.http import Http404, HttpResponse
from django.shortcuts import render

from analytics.cohorts import objectives
from analytics.cohorts.heat_map import HeatMap
from analytics.cohorts.lessons import commonest_traps, drill_for, drill_on_new_questions
from analytics.cohorts.rule import Rule
from analytics.cohorts.standings import standings_of
from analytics.models import Readiness, RealResult
from analytics.vouchers import flags
from courseiva.accounts.signed_in import SignedInRequest
from exams.models import Attempt, Cohort
from exams.views.cohorts.base import for_instructors

ATTEMPTS_SHOWN = 10


@for_instructors
def learner(request: SignedInRequest, cohort: Cohort, member_id: int) -> HttpResponse:
    found = standings_of(cohort, pk=member_id)
    if not found:
        raise Http404
    standing, rule = found[0], Rule(cohort)
    context = {"cohort": cohort, "standing": standing}
    if not standing.learner:
        return render(request, "dashboard/not_joined.html", context)

    table = HeatMap(rule, found, {})
    theirs = {"learner": standing.learner, "exam": cohort.exam_id}
    timed = Attempt.objects.filter(**theirs, instant=False, finished__isnull=False)
    context |= {
        "readiness": Readiness.objects.filter(
            learner=standing.learner, blueprint=cohort.blueprint_id
        ).first(),
        "conditions": rule.conditions(standing),
        "meets_rule": not rule.unmet(standing),
        "check": drill_on_new_questions(cohort, [member_id]),
        "topics": [
            (cell, drill_for(cohort, [member_id], topic=name))
            for name, cell in zip(table.topics, table.cells(standing), strict=True)
        ],
        "objectives": objectives.by_topic(cohort, found),
        "traps": commonest_traps(cohort, found),
        "attempts": timed.select_related("assignment").order_by("-finished")[:ATTEMPTS_SHOWN],
        "decisions": flags.with_flags(
            cohort.decisions.filter(learner=standing.learner).select_related("voucher")
        ),
        "results": RealResult.objects.filter(**theirs),
    }
    return render(request, "dashboard/learner.html", context)
