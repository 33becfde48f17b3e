"""Where each of a cohort's learners stands. One query, however many there are."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from decimal import Decimal
from typing import Any, NamedTuple

from django.db.models import Exists, FilteredRelation, OuterRef, Q
from django.utils import timezone
from django.utils.translation import gettext as _

from analytics.ability import MIN_EVIDENCE
from analytics.models import Readiness
from analytics.readiness.advice import TopicRow
from courseiva.translation import number
from exams.models import Cohort, PendingWork

State = Readiness.State
INACTIVE_AFTER = timedelta(days=7)
TELLING_GAP = 25  # points between repeats and new questions

_OF_READINESS = ("state", "expected", "low80", "high80", "p_pass", "evidence", "topics", "computed")
_OF_SUMMARY = (
    *("last_active", "last_mock", "mock_percent", "new_percent", "repeats", "repeat_percent"),
    *("answered", "missed", "trapped", "weeks"),
)


class Standing(NamedTuple):
    """One member's readiness and study summary, with the fields of those two models.

    Someone who has not joined has only the first three.
    """

    member: int
    name: str
    email: str
    learner: int | None = None
    is_simulated: bool = False
    time_multiplier: Decimal = Decimal(1)
    updating: bool = False

    state: str = State.INSUFFICIENT
    expected: float | None = None
    low80: float | None = None
    high80: float | None = None
    p_pass: float | None = None
    evidence: int = 0
    topics: list[dict[str, Any]] = []
    computed: datetime | None = None

    last_active: datetime | None = None
    last_mock: datetime | None = None
    mock_percent: float | None = None
    new_percent: float | None = None
    repeats: int = 0
    repeat_percent: float | None = None
    answered: bytes = b""
    missed: bytes = b""
    trapped: bytes = b""
    weeks: dict[str, list[float]] = {}
    provisional: bool = True

    joined: datetime | None = None
    left_blank: int = 0  # in a failed mock exam, which keeps the verdict from "ready"
    sections: list[dict[str, Any]] = []
    labs_needed: int = 0

    @property
    def group(self) -> str:
        return str(State(self.state).label)

    @property
    def shown_multiplier(self) -> str:
        return number(self.time_multiplier)

    @property
    def relies_on_memory(self) -> bool:
        gap = (self.repeat_percent or 0) - (self.new_percent or 0)
        return min(self.repeats, self.evidence) >= MIN_EVIDENCE and gap >= TELLING_GAP

    @property
    def merit(self) -> tuple[float, float]:
        """The sort key for ranking: the chance of passing, then the predicted score.

        Strong learners all have a chance near 1, so the score tells them apart.
        """
        return (-1, -1) if self.p_pass is None else (self.p_pass, self.expected or 0)

    @property
    def weakest_topic(self) -> str:
        tried = [topic for topic in self.topics if topic["mastery"] is not None]
        return str(min(tried, key=lambda topic: topic["mastery"])["name"]) if tried else ""

    @property
    def is_weakest_in_labs(self) -> bool:
        """Whether labs are the main weakness: too few count, or they are the lower section."""
        questions, labs = self.section_scores
        return bool(self.labs_needed) or (labs is not None and labs < (questions or 0))

    @property
    def section_scores(self) -> list[float | None]:
        return [self.section(name)[0] for name in ("questions", "labs")]

    def section(self, name: str) -> tuple[float | None, int]:
        """Return the predicted score in a section, and the number of first answers in it.

        Without any, the model's figure is only an assumption, and is left out.
        """
        for section in self.sections:
            if section["name"] == name and section["evidence"]:
                return section["expected"], section["evidence"]
        return None, 0

    def topic(self, name: str) -> tuple[float | None, int]:
        """Return the learner's mastery of a topic, and the number of first answers in it."""
        for topic in self.topics:
            if topic["name"] == name:
                return topic["mastery"], topic["evidence"]
        return None, 0

    def topic_row(self, name: str) -> TopicRow:
        """Return the learner's estimate in a topic, with its range and plain counts."""
        stored = (TopicRow(**topic) for topic in self.topics if topic["name"] == name)
        return next(stored, TopicRow(name, 0, 0, None, 0, 0))


def exported_verdict(state: str) -> str:
    """Return a verdict as exports name it. Programs read them, so it has its released spelling."""
    return _("Too little evidence") if state == State.INSUFFICIENT else str(State(state).label)


def standings_of(cohort: Cohort, **only: Any) -> list[Standing]:
    """Return each member's standing, best prepared first, without staff.

    `only` filters the members.
    """
    members = cohort.members.counted().filter(**only)
    rows = members.annotate(
        verdict=FilteredRelation(
            "learner__readiness", condition=Q(learner__readiness__blueprint=cohort.blueprint_id)
        ),
        summary=FilteredRelation(
            "learner__summaries", condition=Q(learner__summaries__exam=cohort.exam_id)
        ),
        updating=Exists(
            PendingWork.objects.filter(learner=OuterRef("learner"), exam=cohort.exam_id)
        ),
    ).values_list(
        *("pk", "name", "learner__name", "email"),
        *("learner", "learner__is_simulated", "learner__time_multiplier", "updating"),
        *(f"verdict__{name}" for name in _OF_READINESS),
        *(f"summary__{name}" for name in _OF_SUMMARY),
        "verdict__provisional",
        "joined",
        *("verdict__left_blank", "verdict__sections", "verdict__labs_needed"),
    )
    standings = sorted(map(_standing, rows), key=lambda each: (each.name.casefold(), each.member))
    return sorted(standings, key=lambda each: each.merit, reverse=True)


def _standing(row: tuple[Any, ...]) -> Standing:
    member, on_roster, on_account, email, *rest = row
    defaults = Standing._field_defaults.values()
    values = [d if value is None else value for value, d in zip(rest, defaults, strict=True)]
    return Standing(member, on_roster or on_account or email, email, *values)


def inactive(standings: Iterable[Standing]) -> list[Standing]:
    """Return the learners who have neither joined nor answered within `INACTIVE_AFTER`."""
    since = timezone.now() - INACTIVE_AFTER
    return [
        each
        for each in standings
        if each.learner
        and not any(when and when >= since for when in (each.last_active, each.joined))
    ]
