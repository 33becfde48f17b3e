"""A day's work in words. The checklist, the calendar feed and the reminder all use these.

A new kind of work is a field of `schedule.Day`, and a `Task` here.
"""

from collections.abc import Mapping
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from analytics.planning.schedule import Day


class Task(NamedTuple):
    label: str
    detail: str = ""
    url: str = ""  # if it is done on a page of its own, before the day's practice session
    action: str = ""  # the label of the button that opens that page
    is_done: bool = False


def tasks_of(day: Day) -> list[Task]:
    """Return the day's tasks, in the order in which to do them."""
    tasks = []
    if day.diagnostic:
        detail = _("Questions from across the exam, to find your starting point")
        tasks.append(Task(_("Take the diagnostic"), detail))
    if day.mock:
        tasks.append(Task(_("Take a mock exam")))
    for note in day.reading:
        label = _("Read: %(objective)s") % {"objective": note.label}
        tasks.append(Task(label, "", f"{note.url}?plan", _("Read the note"), note.is_read))
    if count := sum(day.new.values()):
        label = ngettext("Answer %(count)d new question", "Answer %(count)d new questions", count)
        tasks.append(Task(label % {"count": count}, _by_topic(day.new)))
    if count := day.reviews:
        label = ngettext("Review %(count)d question", "Review %(count)d questions", count)
        tasks.append(Task(label % {"count": count}))
    if count := sum(day.again.values()):
        label = ngettext(
            "Extra practice: %(count)d question", "Extra practice: %(count)d questions", count
        )
        tasks.append(Task(label % {"count": count}, _by_topic(day.again)))
    if count := day.labs:
        label = ngettext("Do %(count)d lab", "Do %(count)d labs", count)
        detail = _("A new lab counts toward your readiness if you use no hint or check")
        tasks.append(Task(label % {"count": count}, detail))
    return tasks


def _by_topic(counts: Mapping[str, int]) -> str:
    return " · ".join(f"{topic}\N{NO-BREAK SPACE}({count})" for topic, count in counts.items())
