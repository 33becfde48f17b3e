"""A learner's next steps, for templates."""

from django import template

from analytics.planning.checklist import checklist_of
from analytics.planning.tasks import tasks_of

register = template.Library()
register.filter("tasks", tasks_of)
register.filter("checklist", checklist_of)


@register.filter
def primary_if(thing: object, next_step: object) -> str:
    """Return the class of a button for `thing`: primary only if it is the page's next step."""
    return "primary" if thing is next_step else ""
