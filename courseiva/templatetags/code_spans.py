"""Messages that a command prints, shown on a page."""

import re

from django import template
from django.utils.html import escape
from django.utils.safestring import SafeString

register = template.Library()


@register.filter
def code_spans(text: object) -> SafeString:
    """Return the text as HTML, with what is between backticks shown as code."""
    return SafeString(re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(text)))
