"""Who may open a cohort, for pages, API routes and exports.

An administrator may open every cohort: they can already read a backup, and somebody must be able to
give a cohort a new instructor when one leaves. Learners are told so before they join.
"""

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from courseiva.accounts.models import User
from exams.models import Cohort, Item
from questions.models import VersionImage


def site_has_cohorts() -> bool:
    return Cohort.objects.exists()


def may_teach(person: User) -> bool:
    return person.is_instructor or person.is_superuser


def own_cohorts(person: User) -> QuerySet[Cohort]:
    cohorts = Cohort.objects.select_related("exam", "blueprint__exam")
    if person.is_superuser:
        return cohorts
    return cohorts.filter(instructors=person) if person.is_instructor else cohorts.none()


def own_cohort(person: User, cohort_id: int) -> Cohort:
    """Return the cohort, or raise 404 for anyone but its instructors and administrators."""
    return get_object_or_404(own_cohorts(person), pk=cohort_id)


def is_in_a_class_review(person: User, uses: QuerySet[VersionImage]) -> bool:
    """Return whether an image is in a question that a class of theirs has answered."""
    graded = Item.objects.filter(
        version__in=uses.values("version"), attempt__finished__isnull=False
    )
    return graded.filter(attempt__assignment__cohort__in=own_cohorts(person)).exists()
