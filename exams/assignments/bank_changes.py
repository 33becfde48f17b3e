"""Updating an assignment when authors change its question bank."""

from collections.abc import Mapping

from exams.assignments import question_lists
from exams.models import Assignment
from questions.blueprints.question_cache import stock_of
from questions.models import Blueprint


def rename_topics(blueprint: Blueprint, names: Mapping[str, str]) -> None:
    for assignment in Assignment.objects.filter(cohort__blueprint=blueprint).only("topics"):
        if names.keys() & assignment.topics:
            assignment.topics = [names.get(name, name) for name in assignment.topics]
            assignment.save(update_fields=["topics"])


def still_available(assignment: Assignment) -> int:
    """Return how many of the assignment's questions a learner who starts now could get."""
    cohort = assignment.cohort
    if assignment.source == Assignment.Source.PRACTICE:
        return min(assignment.length, len(question_lists.practice(cohort, assignment.topics)))
    chosen = assignment.questions.values_list("pk", flat=True)
    return len(stock_of(cohort.blueprint).entries.keys() & chosen)
