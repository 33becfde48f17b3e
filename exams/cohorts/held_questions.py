"""Practice questions that an instructor sets aside for one cohort, to assign them unseen."""

from collections.abc import Collection
from datetime import timedelta
from random import Random

from django.db import transaction
from django.db.models import DateField, Q
from django.utils import timezone
from django.utils.translation import gettext as _

from courseiva.accounts.models import User
from courseiva.db.prepared import Blank, Prepared, blank_id
from courseiva.errors import InputError
from courseiva.phrases import nphrase
from exams.assignments import seen
from exams.attempts import draws
from exams.cohorts import log
from exams.models import Cohort, Departure, Member
from questions.blueprints.question_cache import stock_of
from questions.models import Question

_held_back = Prepared(
    lambda: Cohort.held_back.through.objects.filter(
        Q(cohort__ends=None) | Q(cohort__ends__gte=Blank("today", DateField())),
        Q(cohort__in=Member.objects.filter(learner=blank_id("learner")).values("cohort"))
        | Q(cohort__in=Departure.objects.filter(learner=blank_id("learner")).values("cohort")),
        cohort__exam=blank_id("exam"),
    ).values_list("question", flat=True)
)


def held_back_from(learner: User, exam_id: int) -> list[int]:
    """Return the ids of the questions that the learner's cohorts keep out of practice.

    This is a withholding rule. It ends once a cohort's last day is over in every time zone.
    Leaving does not end it, or a learner could read the answers and join again.
    """
    today = (timezone.now() - timedelta(hours=12)).date()
    return _held_back.all(learner=learner.pk, exam=exam_id, today=today)


def held_by(cohort: Cohort) -> set[int]:
    """Return the ids of the practice questions that the cohort has set aside.

    Any that an author has since made public are left out, since those can be read anyway.
    """
    held = cohort.held_back.filter(pool=Question.Pool.PRACTICE)
    return set(held.values_list("pk", flat=True))


@transaction.atomic
def hold(cohort: Cohort, question_ids: Collection[int], *, by: User) -> int:
    """Set these questions aside, and return how many were added. Only practice ones can be."""
    entries = stock_of(cohort.blueprint).entries
    wanted = {pk for pk in question_ids if pk in entries and entries[pk].pool == "practice"}
    if new := wanted - held_by(cohort):
        cohort.held_back.add(*new)
        summary = nphrase(
            "Set aside %(count)s question for assignments",
            "Set aside %(count)s questions for assignments",
            len(new),
        )
        log.record(by, cohort, "questions.held", summary)
    return len(new)


def hold_some(cohort: Cohort, count: int, *, by: User) -> int:
    """Set aside up to `count` more questions, and return how many were added, labs included.

    They are spread by the blueprint's weights; those that the cohort has not seen come first.
    Each mock exam's worth of questions also takes its labs.
    """
    form = draws.draw(
        stock_of(cohort.blueprint),
        count,
        random=Random(),
        seen=seen.last_shown(cohort),
        without=held_by(cohort),
        pools=["practice"],
        labs=count * cohort.blueprint.labs // cohort.blueprint.length,
    )
    return hold(cohort, [entry.question for entry in form.entries], by=by)


@transaction.atomic
def give_back(cohort: Cohort, question_ids: Collection[int], *, by: User) -> int:
    if held := held_by(cohort) & set(question_ids):
        for assignment in cohort.assignments.filter(questions__in=held).distinct():
            if assignment.withholds_keys:
                told = _(
                    "Release the explanations of “%(assignment)s” first. Practice would show its "
                    "answers."
                )
                raise InputError(told % {"assignment": assignment})
        cohort.held_back.remove(*held)
        summary = nphrase(
            "Returned %(count)s question to practice",
            "Returned %(count)s questions to practice",
            len(held),
        )
        log.record(by, cohort, "questions.returned", summary)
    return len(held)
