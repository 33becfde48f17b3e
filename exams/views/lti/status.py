"""An instructor's page about a cohort's LMS courses: what was sent, and what failed."""

from django.contrib import messages
from django.db.models import Count, Max, Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from courseiva.accounts.signed_in import SignedInRequest
from exams.lti import courses, platform_keys, rosters, scores
from exams.models import Cohort, Course, Passback
from exams.views.cohorts.base import for_instructors, ids_in

MOST_FAILURES_SHOWN = 50


@for_instructors
def status(request: SignedInRequest, cohort: Cohort) -> HttpResponse:
    connected = cohort.lms_courses.select_related("platform")
    if request.method != "POST":
        context = {
            "cohort": cohort,
            "courses": [_state_of(course) for course in connected],
            "has_connection": platform_keys.connected().exists(),
        }
        return render(request, "lti/status.html", context)
    course = get_object_or_404(connected, pk__in=ids_in([request.POST.get("course", "")])[:1])
    if forgotten := ids_in(request.POST.getlist("forget")):
        course.links.filter(pk__in=forgotten).delete()
        messages.success(
            request,
            _("This activity's scores will not be sent until someone opens it again in the LMS."),
        )
    match request.POST.get("action"):
        case "roster":
            rosters.ask_for_sync(course)
            messages.success(request, _("The roster will be read in a moment."))
        case "scores":
            scores.send_again(course)
            messages.success(request, _("The scores will be sent in a moment."))
        case "disconnect":
            courses.disconnect(course, by=request.user)
            messages.success(request, _("The course is disconnected."))
    return redirect(request.path)


def _state_of(course: Course) -> dict[str, object]:
    links = course.links.annotate(
        delivered=Count("passbacks", Q(passbacks__points__isnull=False, passbacks__failures=0)),
        failed=Count("passbacks", Q(passbacks__failures__gt=0)),
        last=Max("passbacks__sent"),
    ).order_by("pk")
    failed = Passback.objects.filter(link__course=course, failures__gt=0)
    failed = failed.select_related("link", "enrollment__member__learner").order_by("link", "pk")
    learners = course.enrollments.filter(is_instructor=False)
    return {
        "course": course,
        "links": links,
        "failed": failed[:MOST_FAILURES_SHOWN],
        "failed_count": sum(link.failed for link in links),
        **learners.aggregate(learners=Count("pk"), launched=Count("launched")),
    }
