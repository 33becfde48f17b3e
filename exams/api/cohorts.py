"""Creating a cohort, and joining one."""

from typing import Annotated

from django.http import HttpResponse
from ninja import Router, Schema, Status
from ninja.errors import HttpError
from pydantic import BaseModel, Field, StringConstraints

from courseiva.accounts.rate_limits import CodeGuesses
from courseiva.accounts.signed_in import SignedInRequest
from exams.api.schemas import PROBLEMS, Name, Problem
from exams.attempts import creation
from exams.cohorts import administration, join_requests, memberships
from questions.blueprints import lookups

router = Router(tags=["Cohorts"])

Title = Annotated[
    str,
    StringConstraints(
        strip_whitespace=True, min_length=1, max_length=120, pattern=r"^[^\x00-\x1f]*$"
    ),
]


class NewCohort(BaseModel):
    name: Title
    exam: Name = Field(description="The exam's code.")
    version: Name = Field("", description="The blueprint's version, where several are live.")


class CreatedCohort(Schema):
    id: int
    join_code: str


class JoinCode(BaseModel):
    code: Name


class JoinedCohort(Schema):
    id: int
    name: str
    exam: str
    shared: list[str] = Field(description="What the cohort's instructors now see of the learner.")


@router.post("cohorts", response={201: CreatedCohort, **PROBLEMS})
def create_cohort(request: SignedInRequest, body: NewCohort) -> Status:
    """Create a cohort. Only instructors and administrators may."""
    administration.require_teacher(request.user)
    blueprint = creation.blueprint_for(request.user, lookups.exam_by_code(body.exam), body.version)
    return Status(201, administration.create(request.user, name=body.name, blueprint=blueprint))


@router.post(
    "cohorts/join", response={200: JoinedCohort, 202: JoinedCohort, 429: Problem, **PROBLEMS}
)
def join_cohort(request: SignedInRequest, body: JoinCode) -> Status | HttpResponse:
    """Join a cohort by its code. Safe to repeat.

    This shares the caller's work on the cohort's exam with its instructors. 202 means that an
    instructor must approve first: nothing is shared until then, and repeating the call gives 200
    once they have.
    """
    guesses = CodeGuesses(request)
    if guesses.are_used_up():
        return guesses.refusal()
    cohort = memberships.cohort_with_code(body.code)
    if not cohort:
        guesses.count_one()
        raise HttpError(404, str(memberships.UNKNOWN_CODE))
    member = join_requests.join_or_ask(cohort, request.user)
    shared = memberships.what_is_shared(cohort)
    reply = JoinedCohort(id=cohort.pk, name=cohort.name, exam=cohort.exam.code, shared=shared)
    return Status(200 if member else 202, reply)
