"""Bookmarks and private notes."""

from django.db import transaction
from django.utils import timezone

from courseiva.accounts.models import User
from exams.models import Annotation
from questions import visibility
from questions.models import Question


def may_annotate(learner: User, question: Question) -> bool:
    """Return whether the learner has been shown the question, or could find it by searching."""
    seen = question.items.filter(attempt__learner=learner, shown=True)
    on_offer = visibility.practice_questions(learner, question.exam_id).filter(pk=question.pk)
    return seen.exists() or on_offer.exists()


def annotate(learner: User, question: Question, **values: bool | str) -> None:
    """Set `bookmarked` or `note`, and leave the other as it is."""
    Annotation.objects.update_or_create(
        learner=learner, question=question, defaults={**values, "updated": timezone.now()}
    )


@transaction.atomic
def save_note(learner: User, question: Question, text: str, *, was: str | None) -> str:
    """Save a note that was edited from `was`, and return what is now stored.

    If another tab has changed it since, both changes are kept. Sending it again changes nothing.
    """
    rows = Annotation.objects.select_for_update()
    stored = rows.get_or_create(learner=learner, question=question)[0].note
    if was is not None and stored not in ("", was) and stored not in text:
        added = text.removeprefix(was).strip() if stored.startswith(was) else text
        text = stored if text == was or added in stored else f"{stored}\n\n{added}"
    annotate(learner, question, note=text)
    return text
