from typing import Any

from django import template
from django.conf import settings
from django.urls import reverse

from exams.models import Attempt, LabWork
from questions.templatetags.exam_text import exam_language

register = template.Library()


@register.inclusion_tag("exams/lab/terminal.html")
def lab_terminal(attempt: Attempt, name: str) -> dict[str, Any]:
    """Render the terminal of the item whose form field has this name, such as "q3"."""
    address = reverse("api:read_lab", args=[attempt.pk, name.removeprefix("q")])
    offers_help = attempt.mode == Attempt.Mode.PRACTICE
    return _terminal(address, name, attempt.exam.language) | {"offers_help": offers_help}


@register.inclusion_tag("exams/lab/terminal.html", takes_context=True)
def trial_terminal(context: template.Context, question_id: int, name: str) -> dict[str, Any]:
    address = reverse("api:read_lab_trial", args=[question_id])
    return _terminal(address, name, exam_language(context)) | {
        "offers_help": True,
        "is_trial": True,
    }


def _terminal(address: str, name: str, language: str) -> dict[str, Any]:
    api = address.removesuffix("/lab")
    return {
        "api": api,
        "name": name,
        "language": language,
        "csrf_cookie": settings.CSRF_COOKIE_NAME,
    }


@register.inclusion_tag("exams/lab/transcript.html")
def lab_transcript(item_id: int) -> dict[str, Any]:
    work = LabWork.objects.filter(item=item_id).defer("state").first()
    return {"work": work, "steps": list(work.steps.all()) if work else []}
