"""A cohort's gradebook, and one assignment's results."""

from datetime import datetime
from typing import Any, Literal

from django.shortcuts import get_object_or_404
from ninja import Field, Router, Schema

from analytics.gradebook.questions import QuestionResult, results_of
from analytics.gradebook.scores import Column, Gradebook, Score, State, column_of
from courseiva.accounts.signed_in import SignedInRequest
from exams.api.schemas import PROBLEMS
from exams.cohorts.access import own_cohort
from exams.models import Member

router = Router(tags=["Cohorts"])


class GradedAssignment(Schema):
    id: int
    title: str
    kind: str
    opens: datetime
    closes: datetime | None
    scores_withheld: bool = Field(description="Hidden from learners, not from instructors.")
    average: float | None = Field(description="In percent, of those who have a score.")


class SectionPercent(Schema):
    name: str
    percent: float


class AssignmentScore(Schema):
    assignment: int
    state: State
    tries: int = Field(description="How many were used, an open one included.")
    counted_try: int | None = Field(description="The best attempt, from 1. The rest describe it.")
    percent: float | None
    points: float | None
    max: int | None
    passed: bool | None
    seconds: int | None
    finished: datetime | None
    sections: list[SectionPercent]


class ListedLearner(Schema):
    email: str
    name: str


class GradebookRow(ListedLearner):
    scores: list[AssignmentScore] = Field(description="One for each assignment, in their order.")


class CohortGradebook(Schema):
    assignments: list[GradedAssignment]
    learners: list[GradebookRow]


class LearnerResult(AssignmentScore, ListedLearner):
    credits: dict[str, float | None] = Field(description="0 to 1 by question id; null if void.")


class CountedChoice(Schema):
    part: str = Field(description="The step, statement or gap, in a question that has several.")
    text: str
    learners: int
    correct: bool


class QuestionFigures(Schema):
    id: str
    topic: str
    text: str
    learners: int
    percent: float | None = Field(description="The average credit. Null if the question is void.")
    correct: int
    partly: int
    incorrect: int
    blank: int
    void: int
    seconds: int = Field(description="On average.")
    choices: list[CountedChoice]


class AssignmentResults(Schema):
    assignment: GradedAssignment
    learners: list[LearnerResult]
    questions: list[QuestionFigures]


@router.get("cohorts/{int:cohort_id}/gradebook", response={200: CohortGradebook, **PROBLEMS})
def read_gradebook(request: SignedInRequest, cohort_id: int) -> dict[str, Any]:
    """List each learner's score in each assignment, for the cohort's instructors."""
    book = Gradebook(own_cohort(request.user, cohort_id))
    return {
        "assignments": [_assignment(column) for column in book.columns],
        "learners": [
            _learner(member) | {"scores": [_score(each) for each in scores]}
            for member, scores in book.rows
        ],
    }


@router.get(
    "cohorts/{int:cohort_id}/assignments/{int:assignment_id}/results",
    response={200: AssignmentResults, **PROBLEMS},
)
def read_assignment_results(
    request: SignedInRequest,
    cohort_id: int,
    assignment_id: int,
    tries: Literal["best", "first"] = "best",
) -> dict[str, Any]:
    """Give one assignment's results by learner and by question, for the cohort's instructors.

    `tries` says which of each learner's tries `questions` counts. The reply holds answer keys,
    released or not.
    """
    assignments = own_cohort(request.user, cohort_id).assignments
    column = column_of(get_object_or_404(assignments, pk=assignment_id))
    results = results_of(column)
    credits: dict[Any, dict[str, float | None]] = {each.pk: {} for each in column.graded}
    for result in results:
        for answer in result.answers:
            credits[answer.attempt][result.version.question.ref] = answer.credit
    if tries == "first":
        results = results_of(column, first_tries=True)
    return {
        "assignment": _assignment(column),
        "learners": [
            _learner(each.member)
            | _score(each)
            | {"credits": credits[each.counted.pk] if each.counted else {}}
            for each in column.scores
        ],
        "questions": [_question(each) for each in results],
    }


def _assignment(column: Column) -> dict[str, Any]:
    assignment = column.assignment
    own = {name: getattr(assignment, name) for name in ("id", "title", "kind", "opens", "closes")}
    return own | {"scores_withheld": assignment.withholds_scores, "average": column.average}


def _learner(member: Member) -> dict[str, Any]:
    return {"email": member.email, "name": member.display_name}


def _score(score: Score) -> dict[str, Any]:
    attempt = score.counted
    return {
        "assignment": score.assignment.pk,
        "state": score.state,
        "tries": score.tries,
        "counted_try": score.counted_try,
        "percent": score.percent,
        "points": attempt and attempt.points,
        "max": attempt and attempt.max_points,
        "passed": attempt and attempt.passed,
        "seconds": score.seconds,
        "finished": attempt and attempt.finished,
        "sections": [each._asdict() for each in score.sections],
    }


def _question(result: QuestionResult) -> dict[str, Any]:
    names = ("topic", "text", "learners", "percent", "seconds")
    return {
        "id": result.version.question.ref,
        **{name: getattr(result, name) for name in names},
        **result.counts,
        "choices": [
            {"part": each.part, "text": each.text, "learners": each.learners, "correct": each.right}
            for each in result.choices(with_key=True)
        ],
    }
