from datetime import datetime

from django import template
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.html import format_html

from courseiva import dates
from exams.models import Cohort

register = template.Library()


@register.simple_tag
def moment(when: datetime, cohort: Cohort) -> str:
    """Render a time in the cohort's time zone, and in the reader's too if that differs."""
    theirs, own = when.astimezone(cohort.zone), timezone.localtime(when)
    text = dates.in_full(theirs)
    if own.utcoffset() != theirs.utcoffset():
        day = "" if own.date() == theirs.date() else date_format(own, "D") + " "
        text += f" ({day}{dates.with_zone(own, 'TIME_FORMAT')})"
    return format_html('<time datetime="{}">{}</time>', theirs.isoformat("T", "minutes"), text)
