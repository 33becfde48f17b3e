"""A question bank as plain, immutable data.

Every file reader yields these records, every writer takes them, and a published version stores
one. Their fields are the native JSON format. Whether a question may be published is for
`questions.lint` to say, not for these.
"""

import base64
from collections import Counter
from datetime import date
from decimal import Decimal
from typing import Annotated, Any, Literal

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    PlainSerializer,
    ValidationInfo,
    field_validator,
    model_serializer,
    model_validator,
)
from pydantic_core import PydanticKnownError

from courseiva.translation import gettext
from questions import languages


def _types() -> dict[str, Any]:
    from questions.types import TYPES  # the types are themselves written in these records

    return TYPES


def _registered(name: str) -> str:
    if name not in _types():
        *others, last = map(repr, _types())
        raise PydanticKnownError("literal_error", {"expected": f"{', '.join(others)} or {last}"})
    return name


TypeName = Annotated[str, AfterValidator(_registered)]  # a key of `questions.types.TYPES`
TextFormat = Literal["plain", "markdown"]
PoolName = Literal["public", "practice", "reserved"]


def _json_number(value: Decimal) -> int | float:
    return int(value) if value == value.to_integral_value() else float(value)


Number = Annotated[Decimal, PlainSerializer(_json_number, when_used="json")]

MOST_LABS = 20  # in one mock exam
BYLINE = ("author", "author_credentials", "reviewer", "reviewed_on", "checked_against")


class Record(BaseModel):
    model_config = ConfigDict(
        frozen=True, extra="forbid", coerce_numbers_to_str=True, allow_inf_nan=False
    )


class Option(Record):
    """One row of a question's answer. What a row means depends on the question's type.

    single, multiple, truefalse: a choice. ordering: a step; the rows are in the correct order.
    matching: `text` goes with `match`; a row without text is a spare match. short: a typed
    answer, where `*` is a wildcard and `\\*` a star. numerical: a number, give or take
    `tolerance`. The last two accept their `correct` rows; other rows explain likely mistakes.
    """

    text: str = ""
    correct: bool = False
    rationale: str = ""
    match: str = ""
    tolerance: Number = Field(default=Decimal(0), ge=0)
    pinned: bool = False  # keeps its place when the rest are shuffled
    trap: bool = False  # the question's trap explains this distractor


class Reference(Record):
    title: str = ""
    url: str = ""


class ImageFile(Record):
    """An image that a question's `image`, or `![alt](name)` in its Markdown, refers to."""

    name: str
    data: bytes

    @model_validator(mode="before")
    @classmethod
    def _from_json(cls, given: Any) -> Any:
        if isinstance(given, dict) and isinstance(given.get("svg"), str):
            return {"name": given.get("name"), "data": given["svg"].encode()}
        if isinstance(given, dict) and isinstance(given.get("base64"), str):
            packed = "".join(given["base64"].split())
            return {"name": given.get("name"), "data": base64.b64decode(packed, validate=True)}
        return given

    @model_serializer(when_used="json")
    def _to_json(self) -> dict[str, str]:
        if (
            self.data.startswith(b"<svg")
            and self.data.decode(errors="ignore").encode() == self.data
        ):
            return {"name": self.name, "svg": self.data.decode()}  # stays readable in a diff
        return {"name": self.name, "base64": base64.b64encode(self.data).decode()}


class Figure(Record):
    """A question's own image: shown under the stem, or only with the answer."""

    name: str
    alt: str = ""
    shown: Literal["question", "answer"] = "question"


class AcceptedAnswer(Record):
    """Another answer that earns full credit, as after an "Also accept" correction."""

    answer: tuple[str, ...] = Field(min_length=1)  # see `QuestionType.spellings`
    reason: str = ""  # learners read this


class Question(Record):
    id: str = ""
    type: TypeName
    topic: str = ""
    objective: str = ""  # the code, or else the name, of one of its topic's objectives
    difficulty: Literal["", "easy", "medium", "hard"] = ""
    pool: PoolName | None = None  # None leaves it to the import
    set: str = ""  # a named set of questions that is published together
    case: str = ""  # the id of a Case
    text_format: TextFormat = "plain"
    stem: str
    options: tuple[Option, ...] = ()
    shuffle: bool = True
    case_sensitive: bool = False  # short
    unit: str = ""  # numerical
    data: dict[str, Any] = {}  # what rows cannot hold, in the shape of the type's `data_model`
    also_accept: tuple[AcceptedAnswer, ...] = ()
    explanation: str = ""
    trap: str = ""
    misconception: str = ""
    references: tuple[Reference, ...] = ()
    image: Figure | None = None
    images: tuple[ImageFile, ...] = ()
    author: str = ""
    author_credentials: str = ""
    reviewer: str = ""
    reviewed_on: date | None = None
    checked_against: str = ""  # a blueprint's version
    retired: bool = False
    unfinished: bool = False  # an exported draft with errors, which is imported as it is
    where: str = Field(default="", exclude=True)  # "line 12" or "row 3", for messages
    excerpt: str = Field(default="", exclude=True)  # the part of the file that it was read from
    doubts: tuple[str, ...] = Field(default=(), exclude=True)  # why it may have been misread

    @field_validator("data")
    @classmethod
    def _fits_the_type(cls, data: dict[str, Any], info: ValidationInfo) -> dict[str, Any]:
        """Leaves defaults out, so that a new field in a type's model makes no new versions."""
        if not data or "type" not in info.data:
            return data
        model: type[Record] = _types()[info.data["type"]].data_model
        return model.model_validate(data).model_dump(mode="json", exclude_defaults=True)

    def __hash__(self) -> int:
        return hash((self.id, self.type, self.stem, self.options))  # `data` has no hash


class Case(Record):
    """An exhibit that several questions share."""

    id: str
    title: str = ""
    text_format: TextFormat = "plain"
    text: str
    images: tuple[ImageFile, ...] = ()


class Objective(Record):
    """One thing that a topic tests, with its study note. It needs a code, a name or both."""

    code: str = Field(default="", max_length=40)
    name: str = Field(default="", max_length=500)
    note: str = ""  # Markdown
    references: tuple[Reference, ...] = ()  # further reading
    images: tuple[ImageFile, ...] = ()

    @model_validator(mode="before")
    @classmethod
    def _named(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        code, name = (" ".join(str(given.get(each, "")).split()) for each in ("code", "name"))
        if not (code or name):
            raise ValueError(gettext("An objective needs a code or a name."))
        return given | {"code": code, "name": name or code}

    @property
    def key(self) -> str:
        """What a question calls this objective."""
        return self.code or self.name


class Topic(Record):
    name: str = Field(min_length=1, max_length=200)
    weight: Number = Field(ge=0, le=10_000)
    weight_max: Number | None = Field(default=None, ge=0, le=10_000)  # "20–25%"
    objectives: tuple[Objective, ...] = ()

    @field_validator("objectives")
    @classmethod
    def _distinct(cls, objectives: tuple[Objective, ...]) -> tuple[Objective, ...]:
        for key, count in Counter(each.key.casefold() for each in objectives).items():
            if count > 1:
                raise ValueError(
                    gettext("The objective %(name)s is listed twice.") % {"name": repr(key)}
                )
        return objectives


class Exam(Record):
    """An exam and one version of its blueprint. What is None or empty is left to the import."""

    code: str = Field(default="", max_length=40)
    title: str = Field(default="", max_length=200)
    vendor: str = Field(default="", max_length=100)
    description: str = ""
    language: str = ""  # of its questions, such as "en" or "pt-BR"
    version: str = Field(default="", max_length=40)
    questions: int | None = Field(default=None, ge=1, le=500)
    labs: int | None = Field(default=None, ge=0, le=MOST_LABS)  # in a section of their own
    # That section's share of the score.
    lab_percent: Number | None = Field(default=None, ge=1, le=99, validate_default=True)
    minutes: int | None = Field(default=None, ge=1, le=1440)
    pass_percent: Number | None = Field(default=None, gt=0, le=100)
    pass_is_target: bool = False  # the vendor publishes no passing score; this one is ours
    navigation: Literal["free", "forward"] = "free"
    scoring: Literal["all_or_nothing", "per_part"] = "all_or_nothing"
    source: str = ""
    not_assessed: str = ""
    topics: tuple[Topic, ...] = ()

    @field_validator("language")
    @classmethod
    def _is_a_language(cls, text: str) -> str:
        return text and languages.tag(text)

    @field_validator("lab_percent")
    @classmethod
    def _goes_with_labs(cls, percent: Decimal | None, info: ValidationInfo) -> Decimal | None:
        if info.data.get("labs") and percent is None:
            raise ValueError(gettext("Give the labs' share of the score, from 1 to 99."))
        if percent is not None and info.data.get("labs", 0) is None:
            raise ValueError(gettext('Give "labs" too: how many labs a mock exam has.'))
        return percent


class Note(Record):
    """Something that a reader has to say about a place in a file."""

    where: str
    reason: str
    excerpt: str = Field(default="", exclude=True)  # what the file says there
    partly_read: Question | None = Field(default=None, exclude=True)  # for an author to complete


class Passage(Record):
    """Text of a file that went into no question."""

    where: str
    text: str


class Bank(Record):
    exam: Exam | None = None
    cases: tuple[Case, ...] = ()
    questions: tuple[Question, ...] = ()
    skipped: tuple[Note, ...] = ()  # one for each question that could not be read
    warnings: tuple[Note, ...] = ()  # what was read, but guessed at or left out
    unused: tuple[Passage, ...] = ()
