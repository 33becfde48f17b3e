"""What an instructor should know about an assignment's questions before relying on its scores."""

from collections import Counter
from collections.abc import Collection

from django.db.models import QuerySet

from exams.assignments import question_lists, seen
from exams.cohorts import held_questions
from exams.models import Assignment, Member
from questions.blueprints.question_cache import stock_of


def about(
    assignment: Assignment, questions: Collection[int], members: QuerySet[Member]
) -> list[str]:
    """Return the warnings about an assignment's questions, for its instructor.

    The assignment need not be saved. `questions` is empty if each learner gets their own.
    """
    if assignment.source == Assignment.Source.PRACTICE:
        return _about_practice(assignment, members)
    cautions = [*map(str, assignment.notes), *_already_seen(assignment, questions, members)]
    if assignment.kind == Assignment.Kind.MOCK or assignment.withholds_keys:
        cautions += _within_reach(assignment, questions)
    elif assignment.source == Assignment.Source.CHOSEN:
        cautions += _spent(assignment, questions)
    return cautions + _in_other_assignments(assignment, questions)


def _learners_have(count: int) -> str:
    return "1 learner has" if count == 1 else f"{count} learners have"


def _already_seen(
    assignment: Assignment, questions: Collection[int], members: QuerySet[Member]
) -> list[str]:
    viewers = seen.viewers(assignment.cohort, members, questions)
    if not viewers:
        return []
    learners = len(set().union(*viewers.values()))
    return [
        f"{_learners_have(learners)} already seen some of these questions ({len(viewers)} of "
        f"{len(questions)}). An answer to a repeat does not count towards readiness."
    ]


def _within_reach(assignment: Assignment, questions: Collection[int]) -> list[str]:
    entries = stock_of(assignment.cohort.blueprint).entries
    held = held_questions.held_by(assignment.cohort)
    pools = Counter(entries[pk].pool for pk in questions if pk in entries and pk not in held)
    where = {
        "public": "On public pages, where anyone can read the answers",
        "practice": "Open to practice, where learners can meet them beforehand",
    }
    return [
        f"{text}: {pools[pool]} of the {len(questions)} questions."
        for pool, text in where.items()
        if pools[pool]
    ]


def _spent(assignment: Assignment, questions: Collection[int]) -> list[str]:
    protected = {entry.question for entry in question_lists.protected(assignment.cohort)}
    count = len(protected.intersection(questions) - seen.last_shown(assignment.cohort).keys())
    text = f"Reserved or held back, and so far unseen: {count} of the {len(questions)} questions."
    return [f"{text} After this drill they are of no use for a mock."] if count else []


def _in_other_assignments(assignment: Assignment, questions: Collection[int]) -> list[str]:
    others = assignment.cohort.assignments.filter(questions__in=questions).distinct()
    return [
        f"It shares questions with “{other}”, whose explanations are not out yet. Whoever sits one "
        "of the two will have seen part of the other."
        for other in others
        if other.withholds_keys
    ]


def _about_practice(assignment: Assignment, members: QuerySet[Member]) -> list[str]:
    pool = [
        entry.question for entry in question_lists.practice(assignment.cohort, assignment.topics)
    ]
    cautions = []
    if assignment.kind == Assignment.Kind.MOCK:
        cautions.append(
            "Learners can meet these questions in practice, with the answers. For a mock that "
            "decides something, use reserved or held-back questions."
        )
    viewers = seen.viewers(assignment.cohort, members, pool)
    seen_counts = Counter(learner for learners in viewers.values() for learner in learners)
    if short := sum(len(pool) - count < assignment.length for count in seen_counts.values()):
        cautions.append(
            f"{_learners_have(short)} already seen so many of these questions that they will get "
            "repeats. An answer to a repeat does not count towards readiness."
        )
    return cautions
