"""What an instructor should know about an assignment's questions before relying on its scores."""

from collections import Counter
from collections.abc import Collection

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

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


def _already_seen(
    assignment: Assignment, questions: Collection[int], members: QuerySet[Member]
) -> list[str]:
    viewers = seen.viewers(assignment.cohort, members, questions)
    if not viewers:
        return []
    learners = len(set().union(*viewers.values()))
    told = ngettext(
        "%(count)d learner has already seen some of these questions (%(seen)d of %(total)d). "
        "Readiness uses only a learner's first answer to each question.",
        "%(count)d learners have already seen some of these questions (%(seen)d of %(total)d). "
        "Readiness uses only a learner's first answer to each question.",
        learners,
    )
    return [told % {"count": learners, "seen": len(viewers), "total": len(questions)}]


def _within_reach(assignment: Assignment, questions: Collection[int]) -> list[str]:
    entries = stock_of(assignment.cohort.blueprint).entries
    held = held_questions.held_by(assignment.cohort)
    pools = Counter(entries[pk].pool for pk in questions if pk in entries and pk not in held)
    where = {
        "public": _(
            "Questions on public pages, where anyone can read the answers: %(part)d of %(total)d."
        ),
        "practice": _("Questions that learners can see first in practice: %(part)d of %(total)d."),
    }
    return [
        text % {"part": pools[pool], "total": len(questions)}
        for pool, text in where.items()
        if pools[pool]
    ]


def _spent(assignment: Assignment, questions: Collection[int]) -> list[str]:
    protected = {entry.question for entry in question_lists.protected(assignment.cohort)}
    count = len(protected.intersection(questions) - seen.last_shown(assignment.cohort).keys())
    told = _(
        "Reserved or set-aside questions that nobody has seen: %(part)d of %(total)d. After this "
        "drill, they will not be new in a mock exam."
    )
    return [told % {"part": count, "total": len(questions)}] if count else []


def _in_other_assignments(assignment: Assignment, questions: Collection[int]) -> list[str]:
    others = assignment.cohort.assignments.filter(questions__in=questions).distinct()
    told = _(
        "It shares questions with “%(assignment)s”, whose explanations are not released yet. A "
        "learner who takes one of them will have seen part of the other."
    )
    return [told % {"assignment": other} for other in others if other.withholds_keys]


def _about_practice(assignment: Assignment, members: QuerySet[Member]) -> list[str]:
    pool = [
        entry.question for entry in question_lists.practice(assignment.cohort, assignment.topics)
    ]
    cautions = []
    if assignment.kind == Assignment.Kind.MOCK:
        cautions.append(
            _(
                "Learners can see these questions and their answers in practice. If you will base "
                "a decision on this mock exam, use reserved or set-aside questions."
            )
        )
    viewers = seen.viewers(assignment.cohort, members, pool)
    seen_counts = Counter(learner for learners in viewers.values() for learner in learners)
    if short := sum(len(pool) - count < assignment.length for count in seen_counts.values()):
        told = ngettext(
            "%(count)d learner will get questions that they have already seen. Readiness uses "
            "only a learner's first answer to each question.",
            "%(count)d learners will get questions that they have already seen. Readiness uses "
            "only a learner's first answer to each question.",
            short,
        )
        cautions.append(told % {"count": short})
    return cautions
