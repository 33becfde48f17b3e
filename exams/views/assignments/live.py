"""An assignment as its instructor follows it: who is where, more time, and the release."""

from collections import Counter
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from courseiva.accounts.signed_in import SignedInRequest
from courseiva.errors import InputError
from exams.assignments import (
    bank_changes,
    extensions,
    progress,
    releases,
    roster_changes,
    take_backs,
)
from exams.assignments.progress import State
from exams.models import Assignment, Cohort
from exams.views.assignments.forms import MinutesForm, ReopeningForm
from exams.views.cohorts.base import for_instructors, ids_in, showing_refusal


def _as_it_stands(request: SignedInRequest, assignment: Assignment) -> dict[str, Any]:
    everyone, answered = progress.of_everyone(assignment), progress.answered_so_far(assignment)
    counts = Counter(standing.state for standing in everyone)
    show = request.GET.get("show") if request.GET.get("show") in list(State) else None
    return {
        "cohort": assignment.cohort,
        "assignment": assignment,
        "now": timezone.now(),
        "counts": [(state, counts[state]) for state in State],
        "total": len(everyone),
        "unfinished": sum(not standing.is_over for standing in everyone),
        "show": show,
        "leavers": roster_changes.leavers(assignment),
        "left_out": roster_changes.left_out(assignment),
        "can_take_back": take_backs.unseen(assignment) and not _is_due(assignment),
        "rows": [
            (standing, answered.get(standing.member.learner_id or 0))
            for standing in everyone
            if show in (None, standing.state)
        ],
    }


def _is_due(assignment: Assignment) -> bool:
    """Whether the sweep would release the results again at once."""
    rules = (assignment.release_scores, assignment.release_keys)
    return Assignment.Release.ON_CLOSING in rules and releases.is_over(assignment)


@for_instructors
def watch(request: SignedInRequest, cohort: Cohort, assignment_id: int) -> HttpResponse:
    assignment = get_object_or_404(cohort.assignments, pk=assignment_id)
    if "include" in request.POST:
        member = get_object_or_404(cohort.members, pk__in=ids_in([request.POST["include"]])[:1])
        roster_changes.include(assignment, member, by=request.user)
        messages.success(request, _("It is now also assigned to %(name)s.") % {"name": member})
        return redirect(assignment)
    if "take_back" in request.POST:
        if not take_backs.take_back(assignment, by=request.user):
            raise InputError(_("A learner has seen the results, so the release cannot be undone."))
        report_release(request, assignment)
        return redirect(assignment)
    context = _as_it_stands(request, assignment)
    if (what := request.POST.get("release")) not in ("scores", "keys"):
        context["available"] = bank_changes.still_available(assignment)
        return render(request, "assignments/watch.html", context)
    if what == "keys" and context["unfinished"] and "confirmed" not in request.POST:
        return render(request, "assignments/release_early.html", context)
    releases.release(assignment, keys=what == "keys", by=request.user)
    messages.success(request, _("Released. The learners who have finished got a notice."))
    return redirect(assignment)


def report_release(request: SignedInRequest, before: Assignment) -> None:
    """Tell the instructor if their change has taken back a release."""
    now = Assignment.objects.get(pk=before.pk)
    fields = ("keys_released", "scores_released")
    if any(getattr(before, name) and not getattr(now, name) for name in fields):
        messages.info(request, _("The release was undone. Nobody had seen it."))


@for_instructors
def live(request: SignedInRequest, cohort: Cohort, assignment_id: int) -> HttpResponse:
    """Render the part of the `watch` page that changes, for refreshing it in place."""
    assignment = get_object_or_404(cohort.assignments, pk=assignment_id)
    return render(request, "assignments/live.html", _as_it_stands(request, assignment))


@for_instructors
def extend(
    request: SignedInRequest, cohort: Cohort, assignment_id: int, member_id: int
) -> HttpResponse:
    assignment = get_object_or_404(cohort.assignments, pk=assignment_id)
    member = get_object_or_404(assignment.audience(), pk=member_id)
    action = request.POST.get("action")
    adding = MinutesForm(request.POST if action == "add" else None)
    reopening = ReopeningForm(request.POST if action == "reopen" else None, assignment)
    with showing_refusal(request):
        if adding.is_valid():
            extensions.add_minutes(assignment, member, by=request.user, **adding.cleaned_data)
            count = adding.cleaned_data["minutes"]
            told = ngettext(
                "%(name)s has %(count)d more minute.", "%(name)s has %(count)d more minutes.", count
            )
            messages.success(request, told % {"name": member, "count": count})
        elif reopening.is_valid():
            extensions.reopen(assignment, member, by=request.user, **reopening.cleaned_data)
            messages.success(request, _("Saved for %(name)s.") % {"name": member})
        if adding.is_valid() or reopening.is_valid():
            report_release(request, assignment)
            return redirect(assignment)
    standing = progress.of_one(assignment, member)
    context = {
        "cohort": cohort,
        "assignment": assignment,
        "standing": standing,
        "adding": adding,
        "can_take_back": take_backs.unseen(assignment),
        "reopening": reopening,
    }
    return render(request, "assignments/extend.html", context)
