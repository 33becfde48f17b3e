"""The vouchers that have been given, and the decision behind each."""

from collections import Counter

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from analytics.cohorts.rule import Rule, conditions_in, offer_vouchers
from analytics.cohorts.standings import standings_of
from analytics.views.cohorts.downloads import download
from analytics.views.cohorts.forms import CountForm, VoucherForm
from analytics.vouchers import flags, usage
from analytics.vouchers.usage import Stage, Tracked
from courseiva.accounts.signed_in import SignedInRequest
from courseiva.web.downloads import csv_in_english
from courseiva.web.forms import posted
from exams.models import Cohort
from exams.views.cohorts.base import for_instructors


def _filtered(request: SignedInRequest, rows: list[Tracked]) -> list[Tracked]:
    stage = request.GET.get("state")
    return [row for row in rows if row.stage == stage] if stage in Stage.values else rows


@for_instructors
def vouchers(request: SignedInRequest, cohort: Cohort) -> HttpResponse:
    if "offer" in request.POST:
        offer_vouchers(cohort, request.POST["offer"] == "yes", by=request.user)
        return redirect(request.path)
    rule, standings, given = Rule(cohort), standings_of(cohort), usage.vouchers_of(cohort)
    counts = Counter(row.stage for row in given)
    names = {standing.learner: standing.name for standing in standings}
    context = {
        "cohort": cohort,
        "rule": rule,
        "total": len(standings),
        "meeting": sum(not rule.unmet(standing) for standing in standings),
        "form": CountForm(),
        "given": len(given),
        "stages": [(stage, counts[stage]) for stage in Stage if counts[stage]],
        "rows": _filtered(request, given),
        "flagged": [(each, names.get(each.learner_id)) for each in flags.flagged_in(cohort)],
    }
    return render(request, "vouchers/vouchers.html", context)


@for_instructors
@csv_in_english
def export(request: SignedInRequest, cohort: Cohort, kind: str) -> HttpResponse:
    rows = _filtered(request, usage.vouchers_of(cohort))
    return download(cohort, _("Vouchers"), kind, usage.sheet(rows))


@for_instructors
def decision(request: SignedInRequest, cohort: Cohort, decision_id: int) -> HttpResponse:
    made = get_object_or_404(cohort.decisions, pk=decision_id)
    tracked = next(iter(usage.vouchers_of(cohort, decision=made)), None)
    form = None
    if tracked and tracked.stage != Stage.WITHDRAWN:
        form = VoucherForm(posted(request), instance=tracked.voucher)
        if tracked.result:
            del form.fields["sat"]
        if "withdraw" in request.POST:
            usage.withdraw(tracked, by=request.user)
            told = _("The voucher of %(name)s is withdrawn.")
            messages.success(request, told % {"name": tracked.name})
            return redirect("cohort_vouchers", cohort.pk)
        if form.is_valid():
            changes = {name: form.cleaned_data[name] for name in form.changed_data}
            usage.change(tracked.voucher, changes, by=request.user)
            told = _("The voucher of %(name)s is saved.")
            messages.success(request, told % {"name": tracked.name})
            return redirect("cohort_vouchers", cohort.pk)
    now = next(iter(standings_of(cohort, learner=made.learner_id)), None)
    context = {
        "cohort": cohort,
        "decision": made,
        "then": made.evidence,
        "conditions": conditions_in(made.evidence),
        "now": now,
        "name": now.name if now else made.learner.display_name,
        "changes": flags.changes_since(made) if now else [],
        "tracked": tracked,
        "form": form,
    }
    return render(request, "vouchers/decision.html", context)
