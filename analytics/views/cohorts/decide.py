"""The pages that set the voucher rule, propose who gets a voucher, and confirm the list."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from analytics.cohorts.lessons import drill_on_new_questions
from analytics.cohorts.rule import Rule, set_rule
from analytics.views.cohorts.forms import ConfirmForm, CountForm, RuleForm
from analytics.vouchers import decisions
from analytics.vouchers.proposals import Proposal, propose
from courseiva.accounts.signed_in import SignedInRequest
from courseiva.errors import InputError
from courseiva.web.forms import posted
from exams.models import Cohort
from exams.views.cohorts.base import for_instructors, ids_in


@for_instructors
def rule(request: SignedInRequest, cohort: Cohort) -> HttpResponse:
    form = RuleForm(posted(request), initial=Rule(cohort).numbers)
    if form.is_valid():
        set_rule(cohort, form.cleaned_data, by=request.user)
        messages.success(request, _("The rule is saved. Learners see it on the cohort's page."))
        return redirect("cohort_vouchers", cohort.pk)
    return render(request, "vouchers/rule.html", {"cohort": cohort, "form": form})


@for_instructors
def decide(request: SignedInRequest, cohort: Cohort) -> HttpResponse:
    count = CountForm(request.GET)
    if not count.is_valid():
        messages.error(request, _("Enter the number of vouchers, from 1 to 5000."))
        return redirect("cohort_vouchers", cohort.pk)
    proposal = propose(cohort, count.cleaned_data["vouchers"])
    chosen = proposed = proposal.proposed
    if request.method == "POST":
        seen, selected = (ids_in(request.POST.getlist(name)) for name in ("seen", "members"))
        if set(seen) == set(proposed):
            chosen = selected
        try:
            if "back" not in request.POST:
                return _confirm(request, proposal, seen, selected)
        except InputError as error:
            messages.error(request, str(error))
    context = {
        "cohort": cohort,
        "proposal": proposal,
        "seen": proposed,
        "chosen": set(chosen),
        "typed": _typed(request),
        "check": drill_on_new_questions(cohort, proposal.too_close),
    }
    return render(request, "vouchers/proposal.html", context)


def _typed(request: SignedInRequest) -> dict[str, str]:
    """Return the reasons and the date typed so far. Each page passes on those it does not show."""
    names = (name for name in request.POST if name == "expires" or name.startswith("reason_"))
    return {name: request.POST.get(name, "") for name in names if request.POST[name]}


def _confirm(
    request: SignedInRequest, proposal: Proposal, seen: list[int], chosen: list[int]
) -> HttpResponse:
    cohort, overrides = proposal.rule.cohort, decisions.overrides(proposal, seen, chosen)
    typed = _typed(request)
    form = ConfirmForm(
        request.POST if "confirmed" in request.POST else None, cohort, overrides, typed
    )
    if not form.is_valid():
        context = {
            "cohort": cohort,
            "form": form,
            "seen": seen,
            "chosen": chosen,
            "names": [c.standing.name for c in proposal.candidates if c.standing.member in chosen],
            "typed": {name: value for name, value in typed.items() if name not in form.fields},
            "overrides": len(overrides),
        }
        return render(request, "vouchers/confirm.html", context)
    given = decisions.decide(
        cohort,
        proposal.vouchers,
        seen=seen,
        chosen=chosen,
        reasons=form.reasons(),
        expires=form.cleaned_data["expires"],
        by=request.user,
    )
    told = ngettext("You gave %(count)d voucher.", "You gave %(count)d vouchers.", len(given))
    messages.success(request, told % {"count": len(given)})
    return redirect("cohort_vouchers", cohort.pk)
