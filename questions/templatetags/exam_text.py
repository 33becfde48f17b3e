"""The language of an exam's own text, in templates that many kinds of page include."""

from django import template
from django.utils.safestring import SafeString

from questions import languages

register = template.Library()


@register.simple_tag(takes_context=True)
def exam_language(context: template.Context) -> str:
    """Return the language of the page's `exam`, or of its `attempt`'s, if it has either."""
    # Not `template.Variable`, whose misses are slow: this runs for each question of a page.
    exam = context.get("exam") or _part(context.get("attempt"), "exam")
    return str(_part(exam, "language") or "")


def _part(value: object, name: str) -> object:
    """Return an attribute, or a key of the plain data that a stencil has in its place."""
    return value.get(name) if isinstance(value, dict) else getattr(value, name, None)


@register.simple_tag(takes_context=True)
def exam_lang(context: template.Context, unless: object = False) -> SafeString:
    """Return `lang` and `dir` for the exam's text, `unless` it is in the reader's language."""
    if unless:
        return SafeString()
    language = exam_language(context)
    return SafeString(languages.attributes(language) if language else 'dir="auto"')
