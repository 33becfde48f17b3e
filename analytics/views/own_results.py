"""A learner records how the real exam went."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from analytics import outcomes, study_overview
from analytics.planning import plans
from analytics.planning.forms import ResultForm
from courseiva.accounts.signed_in import SignedInRequest
from courseiva.errors import InputError
from courseiva.web.forms import posted
from exams.views.blueprints import chosen_blueprint
from questions import visibility
from questions.blueprints import lookups
from questions.models import Blueprint, Exam


@login_required
@never_cache
def record(request: SignedInRequest, slug: str) -> HttpResponse:
    learner, blueprint = request.user, _blueprint_taken(request, slug)
    plan = plans.plan_of(learner, blueprint.exam_id)
    today = learner.today
    form = ResultForm(
        posted(request), initial={"sat": min(today, plan.exam_date) if plan else today}
    )
    if form.is_valid():
        try:
            outcomes.record(
                learner, plan.blueprint if plan else blueprint, by=learner, **form.cleaned_data
            )
        except InputError as error:
            form.add_error("sat", str(error))
        else:
            messages.success(request, _("Your result is recorded."))
            return _back(request, blueprint.exam)
    context = {
        "exam": blueprint.exam,
        "form": form,
        "is_offered": blueprint.state == Blueprint.State.LIVE
        and visibility.may_study(learner, blueprint.exam),
        "results": learner.real_results.filter(exam=blueprint.exam),
        "in_a_cohort": learner.memberships.filter(cohort__exam=blueprint.exam).exists(),
    }
    return render(request, "plan/result.html", context)


def _back(request: SignedInRequest, exam: Exam) -> HttpResponse:
    """Go to the page that lists the results. Without access, that is not the plan."""
    return redirect("plan" if visibility.may_study(request.user, exam) else "own_result", exam.slug)


def _blueprint_taken(request: SignedInRequest, slug: str) -> Blueprint:
    """People still take an exam after this site has stopped offering it."""
    learner, exam = request.user, get_object_or_404(Exam, slug=slug)
    if lookups.live_blueprints().filter(exam=exam).exists():
        return chosen_blueprint(request, slug)
    if exam in study_overview.retired_exams_of(learner) and (
        blueprint := outcomes.last_studied(learner.pk, exam.pk, until=learner.today)
    ):
        return blueprint
    raise Http404


@require_POST
@login_required
def remove(request: SignedInRequest, slug: str, result_id: int) -> HttpResponse:
    own = request.user.real_results.filter(exam__slug=slug, recorded_by=request.user)
    result = get_object_or_404(own, pk=result_id)
    result.delete()
    messages.success(request, _("The result is removed."))
    return _back(request, result.exam)
