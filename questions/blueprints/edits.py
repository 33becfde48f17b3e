"""Saving an author's changes to an exam or a blueprint."""

from django.db import transaction

from questions.blueprints import question_cache
from questions.models import Blueprint, Exam


@transaction.atomic
def save_exam(exam: Exam) -> None:
    """Save the exam under a new stamp, since the one that was read with it may be out of date."""
    exam.save()
    question_cache.changed([exam.pk])


@transaction.atomic
def delete_blueprint(blueprint: Blueprint) -> None:
    """Delete a blueprint, and with it the cached outline that links to its study notes."""
    blueprint.delete()
    question_cache.changed([blueprint.exam_id])


@transaction.atomic
def finish_blueprint_edit(blueprint: Blueprint, *, reshaped: bool) -> None:
    """Put a saved blueprint and its topics into effect.

    `reshaped` says that its topics, length or time were changed, so imports no longer set them.
    """
    if reshaped:
        Blueprint.objects.filter(pk=blueprint.pk).update(automatic=False)
    question_cache.changed([blueprint.exam_id])
