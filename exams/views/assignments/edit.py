"""A cohort's assignments, and the pages that create and change one."""

from bisect import bisect_right
from datetime import datetime

from django.contrib import messages
from django.db.models import Count, Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _

from courseiva.accounts.signed_in import SignedInRequest
from courseiva.errors import InputError
from courseiva.web.forms import posted
from exams.assignments import lifecycle, question_lists, take_backs
from exams.models import Assignment, Cohort
from exams.views.assignments import selections
from exams.views.assignments.forms import ChangeForm, NewAssignmentForm
from exams.views.assignments.initial_data import initial_values
from exams.views.assignments.live import report_release
from exams.views.cohorts.base import for_instructors, ids_in, showing_refusal


@for_instructors
def assignments(request: SignedInRequest, cohort: Cohort) -> HttpResponse:
    counted = cohort.members.counted()
    is_done = Q(attempts__finished__isnull=False, attempts__learner__in=counted.values("learner"))
    listed = cohort.assignments.annotate(done=Count("attempts__learner", is_done, distinct=True))
    added = sorted(counted.values_list("added", flat=True))
    context = {
        "cohort": cohort,
        "rows": [
            (each, _audience_size(each, added))
            for each in listed.order_by("-opens", "-pk").prefetch_related("members")
        ],
        "protected": len(question_lists.protected(cohort)),
        "now": timezone.now(),
    }
    return render(request, "assignments/assignments.html", context)


def _audience_size(assignment: Assignment, added: list[datetime]) -> int:
    """`added` is when each member came onto the roster, in order."""
    if not assignment.for_everyone:
        return len(assignment.members.all())
    if not assignment.roster_only:
        return len(added)
    included = sum(member.added > assignment.opened for member in assignment.members.all())
    return bisect_right(added, assignment.opened) + included


@for_instructors
def new(request: SignedInRequest, cohort: Cohort) -> HttpResponse:
    if "selected" in request.POST:
        members = ids_in([request.POST["selected"]])
        return selections.redirect_with(
            request, f"{request.path}?{request.GET.urlencode()}", members
        )
    initial = initial_values(cohort, request.GET)
    initial["members"] = selections.selected(request)
    form = NewAssignmentForm(posted(request), cohort, initial, initial["questions"])
    cautions: list[str] = []
    if form.is_valid():
        try:
            draft = lifecycle.draft(cohort, **form.cleaned_data)
        except InputError as error:
            form.add_error(None, str(error))
        else:
            cautions = draft.cautions()
            if set(cautions) <= set(request.POST.getlist("heeded")):
                assignment = lifecycle.assign(draft, by=request.user)
                messages.success(request, _("Assigned. The learners who have joined got a notice."))
                return redirect(assignment)
    elif not form.is_bound and initial["questions"]:
        cautions = _cautions_in_advance(cohort, initial)
    context = {
        "cohort": cohort,
        "form": form,
        "heading": _("New drill")
        if initial["kind"] == Assignment.Kind.DRILL
        else _("New mock exam"),
        "is_prefilled": bool(request.GET.keys() - {"kind"}),
        "cautions": cautions,
        "protected": len(question_lists.protected(cohort)),
    }
    return render(request, "assignments/new.html", context)


def _cautions_in_advance(cohort: Cohort, initial: dict) -> list[str]:
    """Return the warnings before the form is sent, so that a prepared drill takes one click."""
    rules = ("kind", "source", "questions", "release_scores", "release_keys")
    members = list(cohort.members.filter(pk__in=initial["members"]))
    return lifecycle.draft(cohort, members=members, **{n: initial[n] for n in rules}).cautions()


@for_instructors
def change(request: SignedInRequest, cohort: Cohort, assignment_id: int) -> HttpResponse:
    assignment = get_object_or_404(cohort.assignments, pk=assignment_id)
    if "withdraw" in request.POST:
        lifecycle.withdraw(assignment, by=request.user)
        messages.success(request, _("Withdrew %(assignment)s.") % {"assignment": assignment})
        return redirect("cohort_assignments", cohort.pk)
    form = ChangeForm(posted(request), assignment)
    if form.is_valid():
        with showing_refusal(request):
            lifecycle.change(assignment, form.changes(), by=request.user)
            messages.success(request, _("Saved."))
            report_release(request, assignment)
            return redirect(assignment)
    context = {
        "cohort": cohort,
        "assignment": assignment,
        "form": form,
        "can_take_back": take_backs.unseen(assignment),
        "is_started": assignment.attempts.exists(),
    }
    return render(request, "assignments/change.html", context)
