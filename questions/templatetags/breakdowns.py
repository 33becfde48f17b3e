from collections.abc import Iterable
from functools import lru_cache

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from questions.templatetags.exam_text import exam_language
from questions.versions.breakdowns import Explained

register = template.Library()


@register.simple_tag(takes_context=True)
def verdict_rows(context: template.Context, rows: Iterable[Explained]) -> SafeString:
    theirs, languages = bool(context.get("theirs")), (get_language(), exam_language(context))
    return SafeString("".join(_row(row, theirs, *languages) for row in rows))


@lru_cache(maxsize=2048)
def _row(row: Explained, theirs: bool, language: str, of_exam: str) -> str:
    """A result has hundreds, and a class gets the same ones. Kept by content, so never stale."""
    context = {"row": row, "theirs": theirs, "exam": {"language": of_exam}}
    return render_to_string("questions/verdict_row.html", context)
