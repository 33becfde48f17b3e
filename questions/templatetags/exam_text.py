"""The language of an exam's own text, in templates that many kinds of page include."""

from contextlib import suppress

from django import template
from django.utils.safestring import SafeString

from questions import languages

register = template.Library()

_SOURCES = [template.Variable(name) for name in ("exam.language", "attempt.exam.language")]


@register.simple_tag(takes_context=True)
def exam_language(context: template.Context) -> str:
    """Return the language of the page's `exam`, or of its `attempt`'s, if it has either."""
    for source in _SOURCES:
        with suppress(template.VariableDoesNotExist):
            return str(source.resolve(context))
    return ""


@register.simple_tag(takes_context=True)
def exam_lang(context: template.Context, unless: object = False) -> SafeString:
    """Return `lang` and `dir` for the exam's text, `unless` it is in the reader's language."""
    if unless:
        return SafeString()
    language = exam_language(context)
    return SafeString(languages.attributes(language) if language else 'dir="auto"')
