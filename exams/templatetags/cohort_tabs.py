"""The tabs of an instructor's cohort. A feature that the cohort does not use has none."""

from django import template
from django.urls import reverse
from django.utils.translation import gettext as _

from exams.models import Cohort

register = template.Library()


@register.simple_tag(takes_context=True)
def cohort_tabs(context: template.RequestContext, cohort: Cohort) -> list[tuple[str, str]]:
    """Return each tab's label and route. The open page always has its tab."""
    has_learners = cohort.members.exists()
    tabs = [
        (_("Dashboard"), "cohort_dashboard", True),
        (_("Learners"), "cohort_learners", True),
        (_("Assignments"), "cohort_assignments", True),
        (_("Gradebook"), "cohort_gradebook", has_learners),
        (_("Vouchers"), "cohort_vouchers", cohort.offers_vouchers),
        (_("Real results"), "cohort_results", has_learners),
        (_("LMS"), "cohort_lms", cohort.lms_courses.exists()),
        (_("Log"), "cohort_log", True),
        (_("Settings"), "cohort_settings", True),
    ]
    return [
        (label, route)
        for label, route, is_used in tabs
        if is_used or context.request.path.startswith(reverse(route, args=[cohort.pk]))
    ]
