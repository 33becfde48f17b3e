"""The cohorts that someone learns in or teaches."""

from dataclasses import dataclass

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from courseiva.accounts.rate_limits import CodeGuesses
from courseiva.accounts.signed_in import SignedInRequest
from courseiva.web.forms import posted
from exams.access import codes
from exams.access.rules import may_offer
from exams.assignments import progress
from exams.cohorts import access, administration, invitations, memberships
from exams.models import Member
from exams.models.access import CODE_LENGTH
from exams.views.cohorts.base import ids_in
from exams.views.cohorts.forms import CodeForm, CohortForm
from questions.blueprints import lookups


@dataclass(frozen=True)
class Place:
    member: Member
    work: list[progress.Progress]  # what is still to do comes first


def _place_of(member: Member) -> Place:
    work = progress.of_member(member, list(progress.set_for(member)))
    return Place(member, sorted(work, key=lambda each: (each.is_over, each.is_upcoming)))


@login_required
@never_cache
def cohorts(request: SignedInRequest) -> HttpResponse:
    person, form = request.user, CodeForm(posted(request))
    if "withdraw" in request.POST:
        person.join_requests.filter(pk__in=ids_in([request.POST["withdraw"]])).delete()
        return redirect("cohorts")
    if typed := codes.as_stored(request.POST.get("code", "")):
        guesses = CodeGuesses(request)
        if guesses.are_used_up():
            return guesses.refusal()
        if form.is_valid():
            return redirect("cohort_join", form.cleaned_data["code"])
        if len(typed) == CODE_LENGTH:  # it is no join code
            return redirect(reverse("access_code", query={"code": typed}))
        guesses.count_one()
    joined = person.memberships.select_related("cohort__exam").order_by("-joined")
    taught = access.own_cohorts(person).annotate(
        listed=Count("members"), joined=Count("members__learner")
    )
    context = {
        "form": form,
        "places": [_place_of(member) for member in joined],
        "invitations": invitations.waiting_for(request),
        "join_requests": person.join_requests.select_related("cohort"),
        "organizations": person.managed_organizations.all(),
        "may_teach": access.may_teach(person),
        "taught": taught.order_by("-created"),
    }
    listed = ("places", "invitations", "join_requests", "organizations", "taught")
    context["is_empty"] = not any(context[name] for name in listed)
    return render(request, "cohorts/cohorts.html", context)


@login_required
def create(request: SignedInRequest) -> HttpResponse:
    administration.require_teacher(request.user)
    form = CohortForm(posted(request), initial={"time_zone": request.user.time_zone})
    live = {blueprint.exam for blueprint in lookups.live_blueprints()}
    exams = [exam for exam in live if may_offer(request.user, exam)]
    form.offer_only(exams)
    if form.is_valid():
        cohort = administration.create(request.user, **form.cleaned_data)
        messages.success(request, _("The cohort is ready. Now add its learners."))
        return redirect("cohort_learners", cohort.pk)
    context = {"form": form, "has_exams": bool(exams), "needs_a_grant": bool(live)}
    return render(request, "cohorts/new.html", context)


@login_required
@never_cache
def cohort(request: SignedInRequest, cohort_id: int) -> HttpResponse:
    """Show a learner their cohort, or let them leave it. Instructors go to its dashboard."""
    if access.own_cohorts(request.user).filter(pk=cohort_id).exists() and request.method != "POST":
        return redirect("cohort_dashboard", cohort_id)
    joined = request.user.memberships.select_related("cohort__exam")
    # Through `id`, since only that lookup copes with a number too large for SQLite.
    member = get_object_or_404(joined, cohort__id=cohort_id)
    if request.method == "POST":
        memberships.remove(member, by=request.user)
        told = _("You have left %(cohort)s. You keep your results.")
        messages.success(request, told % {"cohort": member.cohort})
        return redirect("cohorts")
    context = {
        "cohort": member.cohort,
        "place": _place_of(member),
        "shared": memberships.what_is_shared(member.cohort),
    }
    return render(request, "cohorts/cohort.html", context)
