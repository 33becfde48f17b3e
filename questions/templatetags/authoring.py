from typing import Any

from django import template

from questions.admin import navigation, plugins
from questions.admin.checklist import steps_for
from questions.visibility import editable_exams

register = template.Library()


@register.inclusion_tag("admin/parts/tabs.html", takes_context=True)
def admin_tabs(context: template.Context) -> dict[str, Any]:
    tabs, current = navigation.tabs_for(context["request"])
    return {"tabs": tabs, "current": current}


@register.inclusion_tag("admin/authoring/queue.html", takes_context=True)
def work_queue(context: template.Context) -> dict[str, Any]:
    """Show the site's checklist and the waiting work. Only one of them has the next step."""
    request = context["request"]
    exams, steps = editable_exams(request.user), steps_for(request.user)
    found = filter(None, (source(request, exams) for source in plugins.QUEUE_SECTIONS))
    sections = sorted(found, key=lambda section: section.order)
    return {
        "exams": exams,
        "sections": [section for section in sections if section.count],
        "all_clear": [section.empty for section in sections if not section.count],
        "user": request.user,
        "steps": steps,
        "next": next((step for step in steps if not step.is_done), None),
    }


@register.inclusion_tag("admin/parts/features.html")
def other_features(app_list: list[dict[str, Any]]) -> dict[str, Any]:
    return {"features": navigation.features_in(app_list)}
