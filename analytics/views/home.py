"""The learner's home page: their exams, open attempts and assignments."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from analytics import study_overview
from analytics.habits.activity import habit_of
from courseiva.accounts.signed_in import SignedInRequest
from courseiva.errors import InputError
from exams.practice import quick_sessions
from exams.views.blueprints import studied_blueprint
from questions import visibility
from questions.blueprints import lookups

_SUGGESTED = 6


@require_safe
@login_required
@never_cache
def home(request: SignedInRequest) -> HttpResponse:
    attempts = study_overview.under_way(request.user)  # first, since it closes the overdue
    studies = study_overview.studies_of(request.user)
    others = lookups.live_blueprints().exclude(exam__in=[s.blueprint.exam_id for s in studies])
    exams = list(dict.fromkeys(blueprint.exam for blueprint in others))
    locked = [exam for exam in exams if not visibility.may_study(request.user, exam)]
    lapsed = study_overview.lapsed_exams_of(request.user) if locked else []
    # One that they were given access to is what they came for.
    offered = sorted((e for e in exams if e not in locked), key=lambda e: not e.is_restricted)
    under_way, paused = study_overview.by_urgency(attempts, studies)
    organizations = list(request.user.managed_organizations.all())
    assignments = study_overview.assignments_of(request.user)
    steps = [
        *organizations,
        *under_way,
        *(work for work in assignments if not work.is_upcoming),
        *(study for study in studies if study.has_next_step),
        # Among several exams, only the learner knows which is theirs.
        *(exam for exam in offered if len(offered) == 1 or exam.is_restricted),
    ]
    context = {
        "next_step": next(iter(steps), None),
        "lapsed": lapsed,
        "locked": [exam for exam in locked if exam not in lapsed][:_SUGGESTED],
        "organizations": organizations,
        "under_way": under_way,
        "paused": paused,
        "assignments": assignments,
        "studies": studies,
        "habit": habit_of(request.user),
        "retired": study_overview.retired_exams_of(request.user),
        "others": offered[:_SUGGESTED],
        "has_more": max(len(offered), len(locked)) > _SUGGESTED,
    }
    return render(request, "study/home.html", context)


@require_POST
@login_required
def quick_session(request: SignedInRequest, slug: str) -> HttpResponse:
    try:
        return redirect(quick_sessions.start(request.user, studied_blueprint(request, slug)))
    except InputError as error:
        messages.info(request, str(error))
    return redirect("home")
