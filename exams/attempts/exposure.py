"""What a learner has been shown, and what must be withheld from them for now."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any
from uuid import UUID

from django.db.models import Max, Q, QuerySet
from django.db.models.functions import Coalesce

from courseiva.accounts.models import User
from courseiva.db.prepared import Prepared, blank_id
from exams import pending
from exams.models import Attempt, Item
from exams.models.attempts import IS_GRADED_ANSWER
from questions import visibility
from questions.models import Question, Reveal, VersionImage

_LEARNER, _EXAM = blank_id("learner"), blank_id("exam")


def _items() -> QuerySet[Item]:
    return Item.objects.filter(attempt__learner=_LEARNER, attempt__exam=_EXAM)


def _reveals() -> QuerySet[Reveal]:
    return Reveal.objects.filter(learner=_LEARNER, question__exam=_EXAM)


def _rows(query: Prepared[Item], learner: User | int, exam_id: int) -> list[Any]:
    return query.all(learner=getattr(learner, "pk", learner), exam=exam_id)


@Prepared
def _seen() -> QuerySet[Item, Any]:
    shown = _items().filter(shown=True).values_list("question")
    in_attempts = shown.annotate(last=Max("attempt__started"))
    return in_attempts.union(_reveals().values_list("question", "at"), all=True)


def seen_by(learner: User, exam_id: int) -> dict[int, datetime]:
    """Return when the learner was last shown each question, keyed by question id.

    An abandoned mock exam has shown all of its questions.
    """
    return dict(sorted(_rows(_seen, learner, exam_id)))


_IS_SPENT = IS_GRADED_ANSWER | Q(checked__isnull=False) | Q(attempt__reviewed__isnull=False)


@Prepared
def _spent() -> QuerySet[Item, Any]:
    items = _items().filter(_IS_SPENT).values_list("question", flat=True)
    return items.union(_reveals().values_list("question", flat=True))


def spent_by(learner: User | int, exam_id: int) -> set[int]:
    """Return the ids of the questions to which the learner can no longer give a first answer."""
    return set(_rows(_spent, learner, exam_id))


def spent_before(attempt: Attempt) -> set[int]:
    """Return the ids of the questions to which this attempt cannot give a first answer.

    A download holds each key back until it is answered, so it spends its questions everywhere
    but in itself.
    """
    if not attempt.downloaded:
        return spent_by(attempt.learner_id, attempt.exam_id)
    others = Item.objects.filter(_IS_SPENT, attempt__learner=attempt.learner_id)
    others = others.filter(attempt__exam=attempt.exam_id).exclude(attempt=attempt)
    revealed = Reveal.objects.filter(learner=attempt.learner_id, question__exam=attempt.exam_id)
    return {
        *others.values_list("question", flat=True),
        *revealed.values_list("question", flat=True),
    }


@Prepared
def _in_unrevealed_attempts() -> QuerySet[Item, Any]:
    unrevealed = Q(attempt__finished=None, attempt__instant=False) | Q(attempt__keys_withheld=True)
    return _items().filter(unrevealed).values_list("question", flat=True)


def in_unrevealed_attempts(learner: User, exam_id: int) -> list[int]:
    """Return the ids of the questions in the learner's open exams and unreleased attempts.

    Serving them elsewhere would give away those attempts' keys.
    """
    return _rows(_in_unrevealed_attempts, learner, exam_id)


@Prepared
def _in_unrevealed_assignments() -> QuerySet[Item, Any]:
    is_open = Q(
        attempt__finished=None, attempt__instant=False, attempt__mode=Attempt.Mode.ASSIGNMENT
    )
    items = _items().filter(is_open | Q(attempt__keys_withheld=True))
    return items.values_list("question", flat=True)


def in_unrevealed_assignments(learner: User | int, exam_id: int) -> set[int]:
    """Return the ids of the questions in the learner's open or unreleased assignments.

    Others rely on these grades, so even the learner's old results hide their keys. An open drill
    that explains each answer is not included.
    """
    return set(_rows(_in_unrevealed_assignments, learner, exam_id))


@Prepared
def _in_open_downloads() -> QuerySet[Item, Any]:
    items = _items().filter(attempt__downloaded=True, attempt__finished=None)
    return items.values_list("question", "attempt")


def in_open_downloads(learner: User, exam_id: int) -> dict[int, UUID]:
    """Return the id of the download that has each question's key on the learner's device."""
    return dict(_rows(_in_open_downloads, learner, exam_id))


def withheld_in(attempt: Attempt) -> set[int]:
    """Return the ids of the questions that an instant attempt may no longer ask or explain."""
    if attempt.mode == Attempt.Mode.ASSIGNMENT:  # its instructor chose to show these
        return set(in_unrevealed_attempts(attempt.learner, attempt.exam_id))
    withdrawn = Q(question__pool=Question.Pool.RESERVED) | Q(question__live=None)
    unasked = attempt.items.filter(withdrawn, checked=None).values_list("question", flat=True)
    return visibility.withheld_from(attempt.learner, attempt.exam_id).union(unasked)


def has_been_shown(learner: User, uses: QuerySet[VersionImage]) -> bool:
    items = Item.objects.filter(attempt__learner=learner, shown=True)
    if items.filter(version__in=uses.filter(with_answer=False).values("version")).exists():
        return True
    graded = Q(
        attempt__instant=False, attempt__finished__isnull=False, attempt__keys_withheld=False
    )
    explained = items.filter(graded | Q(checked__isnull=False), version__in=uses.values("version"))
    return any(
        question not in in_unrevealed_assignments(learner, exam)
        for question, exam in explained.values_list("question", "attempt__exam").distinct()
    )


def is_in_a_download(learner: User, uses: QuerySet[VersionImage]) -> bool:
    """Return whether an open download needs the image, for a question that is not withheld."""
    items = Item.objects.filter(
        attempt__learner=learner,
        attempt__downloaded=True,
        attempt__finished=None,
        version__in=uses.values("version"),
    )
    return any(
        item.question_id not in withheld_in(item.attempt)
        for item in items.select_related("attempt__learner")
    )


def unmake_first_answers(learner: User, seen: Mapping[int, datetime]) -> None:
    """Stop counting answers as first answers if their key had been seen while signed out."""
    items = Item.objects.filter(attempt__learner=learner, question__in=seen)
    # Under these locks, grading has either finished or will see the reveals for itself.
    attempts = learner.attempts.filter(pk__in=items.values("attempt")).order_by("pk")
    list(attempts.select_for_update(no_key=True).values_list("pk"))

    fresh = items.filter(fresh=True).annotate(given=Coalesce("checked", "attempt__finished"))
    rows = fresh.values_list("pk", "question", "given", "attempt__exam")
    spent = {pk: exam for pk, question, given, exam in rows if given and seen[question] <= given}
    Item.objects.filter(pk__in=spent).update(fresh=False)
    for exam_id in set(spent.values()):
        pending.queue_recompute(exam_id, [learner.pk])
