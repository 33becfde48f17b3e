"""A learner starts an assignment."""

from random import Random

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from courseiva.accounts.models import User
from courseiva.errors import InputError
from courseiva.phrases import PhraseText, nphrase
from exams.assignments import progress, question_lists
from exams.assignments.locks import locked
from exams.attempts import creation, draws
from exams.models import Assignment, Attempt, Item, Member
from questions.blueprints.question_cache import stock_of


@transaction.atomic
def start(assignment: Assignment, member: Member) -> Attempt:
    """Start a try at the assignment, or resume the open one, so a double click uses only one."""
    assignment = locked(assignment, shared=True)
    member = _with_learner_locked(assignment, member)
    learner = member.learner
    assert learner
    standing = progress.of_one(assignment, member)
    if standing.current:
        return standing.current
    if standing.is_upcoming:
        raise InputError(_("This assignment has not opened yet."))
    if standing.has_closed:
        raise InputError(_("This assignment has closed."))
    if not standing.tries_left:
        raise InputError(_("You have used all your attempts."))
    form = form_for(assignment, learner)
    under_way = creation.still_open(learner, assignment.cohort.exam_id)
    if other := _running_with_the_same(assignment, under_way, form):
        told = _("Finish “%(attempt)s” first: it shares questions with this assignment.")
        raise InputError(told % {"attempt": other})
    if any(attempt.downloaded for attempt in under_way):
        creation.refuse_downloaded_questions(learner, assignment.cohort.exam_id, form)
    now = timezone.now()
    return creation.begin(
        learner,
        assignment.cohort.blueprint,
        form,
        mode=Attempt.Mode.ASSIGNMENT,
        assignment=assignment,
        title=assignment.title,
        instant=assignment.explains_each_answer,
        score_withheld=assignment.withholds_scores,
        keys_withheld=assignment.withholds_keys,
        started=now,
        deadline=standing.terms.deadline(now),
    )


def _with_learner_locked(assignment: Assignment, member: Member) -> Member:
    """Read the member again, and lock their account so that two clicks on Start take turns."""
    rows = assignment.audience().joined().select_related("learner").filter(pk=member.pk)
    if current := rows.select_for_update(no_key=True, of=["learner"]).first():
        return current
    raise InputError(_("This is not assigned to you. Ask your instructor."))


def form_for(assignment: Assignment, learner: User) -> draws.Form:
    blueprint = assignment.cohort.blueprint
    stock = stock_of(blueprint)
    if assignment.source == Assignment.Source.PRACTICE:
        weights = question_lists.weights_of(stock, assignment.topics)
        length, labs = assignment.counts
        return creation.offer(learner, blueprint, length, weights=weights, labs=labs).form

    chosen = set(assignment.questions.values_list("pk", flat=True))
    usable = (chosen & stock.entries.keys()) - _given_away_by(assignment, learner)
    notes = list(assignment.notes)
    if left_out := len(chosen - usable):
        told = nphrase(
            "%(count)s of the %(total)s questions is left out. It was retired, or is in "
            "another assignment whose results are not released yet.",
            "%(count)s of the %(total)s questions are left out. They were retired, or are in "
            "another assignment whose results are not released yet.",
            left_out,
            total=len(chosen),
        )
        notes.append(PhraseText(told))
    entries = [stock.entries[question] for question in usable]
    return draws.Form(draws.keep_cases_together(entries, Random()), notes)


def _given_away_by(assignment: Assignment, learner: User) -> set[int]:
    """Return the questions of unreleased attempts, whose answers a score shown now would reveal."""
    if assignment.withholds_scores:
        return set()
    withheld = Item.objects.filter(attempt__learner=learner, attempt__keys_withheld=True)
    return set(withheld.exclude(attempt__assignment=assignment).values_list("question", flat=True))


def _running_with_the_same(
    assignment: Assignment, under_way: list[Attempt], form: draws.Form
) -> Attempt | None:
    """Return an open attempt with the same questions. Its score could be used to test answers."""
    if assignment.explains_each_answer:  # which skips such questions as it goes
        return None
    questions = [entry.question for entry in form.entries]
    for other in under_way:
        if other.mode != Attempt.Mode.ASSIGNMENT or other.instant:
            continue
        shows_a_score = not (assignment.withholds_scores and other.score_withheld)
        if shows_a_score and other.items.filter(question__in=questions).exists():
            return other
    return None
