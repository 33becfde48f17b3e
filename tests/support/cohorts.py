"""A cohort, its learners and its assignments."""

from datetime import timedelta

from django.contrib.messages import get_messages
from django.urls import reverse
from django.utils import timezone

from exams.assignments import lifecycle, tries
from exams.cohorts import administration, memberships
from exams.models import Assignment
from questions.blueprints import question_cache
from questions.models import Question
from tests.support.sitting import Sitting, person


def cohort_of(instructor, blueprint, name="Spring", **fields):
    return administration.create(instructor, name=name, blueprint=blueprint, **fields)


def member_of(cohort, name="learner", **fields):
    """A new account that has joined."""
    return memberships.join(cohort, person(name, **fields))


def reserve(exam, count):
    """Moves the first questions to the reserved pool, and returns their ids."""
    ids = list(exam.questions.order_by("pk").values_list("pk", flat=True)[:count])
    Question.objects.filter(pk__in=ids).update(pool="reserved")
    question_cache.changed([exam.pk])
    exam.refresh_from_db()
    return ids


def assigned(cohort, *, closes_in=None, **fields):
    """By default five practice questions in 30 minutes, open now, with results shown at once."""
    if closes_in:
        fields["closes"] = timezone.now() + timedelta(minutes=closes_in)
    source = Assignment.Source.CHOSEN if "questions" in fields else Assignment.Source.PRACTICE
    title = f"Mock {cohort.assignments.count() + 1}"
    defaults = {"title": title, "length": 5, "minutes": 30, "source": source}
    return lifecycle.assign(
        lifecycle.draft(cohort, **defaults | fields), by=cohort.instructors.first()
    )


def started(assignment, member):
    return Sitting(member.learner, tries.start(assignment, member).pk)


def url(name, *things):
    return reverse(name, args=[getattr(thing, "pk", thing) for thing in things])


def said(reply):
    """The messages that a request left for the next page."""
    return " ".join(str(message) for message in get_messages(reply.wsgi_request))
