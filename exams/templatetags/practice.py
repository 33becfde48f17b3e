from collections.abc import Iterable

from django import template
from django.conf import settings
from django.db.models import UUIDField
from django.utils.html import format_html

from courseiva.db.prepared import Blank, Prepared, blank_id
from exams.attempts.disclosure import ShownItem
from exams.models import Annotation, Item
from questions.models import Exam
from questions.versions.display import gist_of

register = template.Library()
register.filter(gist_of)

_BLANK = Annotation()
_in_attempt = Prepared(
    lambda: Annotation.objects.filter(
        learner=blank_id("learner"), question__items__attempt=Blank("attempt", UUIDField())
    )
)


@register.simple_tag(takes_context=True)
def annotation_of(context: template.RequestContext, item: Item) -> Annotation:
    """Return the reader's bookmark and note for an item's question, or an empty annotation.

    The first call reads the whole attempt's, since a result page asks for each question's.
    """
    read = vars(context.request).setdefault("_annotations", {})
    if item.attempt_id not in read:
        in_attempt = _in_attempt.all(learner=context.request.user.pk, attempt=item.attempt_id)
        read[item.attempt_id] = {each.question_id: each for each in in_attempt}
    annotation: Annotation = read[item.attempt_id].get(item.question_id) or _BLANK
    return annotation


@register.simple_tag
def csrf_cookie_name() -> str:
    return settings.CSRF_COOKIE_NAME


@register.filter
def written_in(text: str, exam: Exam) -> str:
    """Mark an exam's own text with its language, for use inside a translated sentence."""
    return format_html("<bdi {}>{}</bdi>", exam.lang_attrs, text)


@register.filter
def missed_ids(items: Iterable[ShownItem]) -> str:
    """Return the missed questions' ids, comma-separated, for a selection's `questions` field."""
    return ",".join(str(shown.item.question_id) for shown in items if shown.is_missed)
