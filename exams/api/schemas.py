"""The bodies and replies of the attempt routes."""

from typing import Annotated, Any, Literal
from uuid import UUID

from ninja import Schema
from pydantic import BaseModel, Field, StrictInt

A_DAY = 86_400
Seconds = Annotated[int, Field(ge=0, le=4 * A_DAY)]
Name = Annotated[str, Field(max_length=200, pattern=r"^[^\x00]*$")]
TypedIn = Annotated[
    Name | None,
    Field(description="Decides what a typed 1.125 means. By default, the user's language."),
]
Ids = Annotated[list[str], Field(max_length=100)]


class Problem(Schema):
    detail: str | list[dict]


PROBLEMS = dict.fromkeys([400, 401, 403, 404, 422], Problem)


class Start(BaseModel):
    exam: Name = Field(description="The exam's code.")
    mode: Literal["mock", "diagnostic"] = "mock"
    version: Name = Field("", description="The blueprint's version, where several are live.")


class Save(BaseModel):
    response: Ids = Field(
        description="Choices: option ids. Ordering: every option id, in order. Matching: "
        '"OPTION_ID:MATCH_ID" for each pair. Short and numerical: one text. Empty: no answer.'
    )
    revision: StrictInt = Field(ge=0, description="The item's revision as last seen.")
    op: UUID = Field(description="New for each change, and the same when it is sent again.")
    flagged: bool | None = None
    struck: Ids | None = None
    guessed: bool | None = None
    seconds: Seconds | None = Field(None, description="Time spent on the question so far.")
    language: TypedIn = None


class Saved(BaseModel):
    revision: int
    seconds_left: int | None


class Refused(Saved):
    detail: str
    reason: Literal["closed", "stale", "behind"]
    response: list[str] = Field(description="What is stored.")


class Submit(BaseModel):
    seconds: dict[int, Seconds] = Field({}, description="Time spent, by position.")
    brief: bool = Field(False, description="Reply with the state alone, and reveal nothing yet.")


class Clock(BaseModel):
    state: Literal["open", "graded"]
    seconds_left: int | None


class Option(BaseModel):
    id: str
    html: str


class Case(BaseModel):
    title: str
    html: str


class Item(BaseModel):
    """One question in an attempt. Text is HTML.

    The fields from `credit` on are there only once the answer is revealed.
    """

    position: int
    type: str
    topic: str
    stem_html: str
    instruction: str
    options: list[Option]
    choose: int | None = None
    matches: list[Option] | None = None
    unit: str | None = None
    data: dict[str, Any] | None = Field(None, description="What else its type needs to ask it.")
    case: Case | None = None
    response: list[str]
    revision: int
    flagged: bool
    struck: list[str]
    guessed: bool
    seconds: int
    credit: float | None = None
    key: list[str] | None = Field(None, description="A response that earns full credit.")
    explanation: str | None = None
    trap: str | None = None
    rationales: dict[str, str] | None = Field(None, description="By option id.")


class SectionScore(BaseModel):
    name: Literal["questions", "labs"]
    credit: float = Field(description="The sum of its items' credit.")
    items: int
    percent: float
    points: float = Field(description="What it adds to the score.")
    max: float = Field(description="Its share of the score's 100 points.")


class Score(BaseModel):
    points: float
    max: int
    passed: bool | None
    sections: list[SectionScore] | None = Field(
        None, description="For a mock exam with a lab section, once its keys are released."
    )


class Attempt(Clock):
    id: UUID
    exam: str
    title: str = Field("", description="In the user's language, like `notes` and `instruction`.")
    language: str = Field("en", description="That of the exam's questions, such as en or pt-BR.")
    mode: str
    navigation: str
    notes: list[str]
    items: list[Item]
    score: Score | None = Field(None, description="Once graded and released.")
