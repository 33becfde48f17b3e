"""What a learner can practice now, and which of it they are asked first."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection
from dataclasses import dataclass
from datetime import date, datetime
from functools import cached_property
from random import Random
from typing import NamedTuple

from django.db import models
from django.db.models.fields.json import KeyTextTransform
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from courseiva.accounts.models import User
from courseiva.phrases import Phrase, nphrase, phrase
from courseiva.plugins import Plugins
from exams.attempts import draws, exposure
from exams.cohorts import held_questions
from exams.models import Item
from exams.models.attempts import ANSWER_TIME
from exams.practice import spaced_repetition
from questions import visibility
from questions.blueprints.question_cache import stock_of
from questions.blueprints.stock import OPEN_POOLS, Entry
from questions.models import Blueprint, Question
from questions.types.base import for_language

USUAL_COUNT, MOST = 10, 200

SAVING_RULES = Plugins[Callable[["Shelves"], set[int]]]("SET_ASIDE_RULES")


class Kind(models.TextChoices):
    ALL = "all", _("All questions")
    UNSEEN = "unseen", _("Unseen")
    MISSED = "missed", _("Missed")
    BOOKMARKED = "bookmarked", _("Bookmarked")
    DUE = "due", _("Due for review")
    LABS = "labs", _("Labs")


_KIND_IN_A_TITLE = {
    Kind.UNSEEN: phrase("New questions"),
    Kind.MISSED: phrase("Missed questions"),
    Kind.BOOKMARKED: phrase("Bookmarked questions"),
    Kind.DUE: phrase("Due for review"),
    Kind.LABS: phrase("Labs"),
}


@dataclass(frozen=True)
class Selection:
    """A filter that chooses practice questions. Each field that is given narrows it."""

    kind: Kind = Kind.ALL
    topics: Collection[str] = ()  # names
    misconception: str = ""
    questions: Collection[int] = ()
    without: Collection[int] = ()  # such as the unseen questions that a plan sets aside
    count: int = USUAL_COUNT

    @property
    def label(self) -> str:
        return str(self.name)

    @property
    def name(self) -> Phrase:
        """What is selected, as a value for an attempt's title."""
        topics = nphrase("%(count)s topic", "%(count)s topics", len(self.topics))
        parts = {
            "kind": _KIND_IN_A_TITLE.get(self.kind, ""),
            "topics": ", ".join(self.topics) if len(self.topics) < 3 else topics,
            "misconception": self.misconception,
            "questions": phrase("Selected questions") if self.questions else "",
        }
        given = {name: part for name, part in parts.items() if part}
        listed = Phrase(" · ".join(f"%({name})s" for name in given), dict(given))
        return listed if given else phrase("All topics")


class Drill(NamedTuple):
    misconception: str
    fallen_for: int
    questions: int


class KeptOut(NamedTuple):
    by_instructors: int
    in_exams: int


class Shelves:
    """One learner's view of one blueprint. Each fact is read once, when it is first needed."""

    def __init__(self, learner: User, blueprint: Blueprint) -> None:
        self.learner, self.blueprint, self.exam_id = learner, blueprint, blueprint.exam_id
        self.stock = stock_of(blueprint)
        self.zone = learner.zone
        self.today = learner.today

    @cached_property
    def entries(self) -> dict[int, Entry]:
        """Every question that may be served to the learner, keyed by question id."""
        withheld = visibility.withheld_from(self.learner, self.exam_id)
        return {
            question: entry
            for question, entry in self.stock.entries.items()
            if entry.pool in OPEN_POOLS and question not in withheld
        }

    def kept_out(self) -> KeptOut:
        """Count the practice questions that are not among `entries`, by the reason."""
        out = {pk for pk, entry in self.stock.entries.items() if entry.pool in OPEN_POOLS}
        out -= self.entries.keys()
        if not out:
            return KeptOut(0, 0)
        # One that is also in an exam stays out when that exam is over.
        held = out.intersection(held_questions.held_back_from(self.learner, self.exam_id))
        return KeptOut(by_instructors=len(held), in_exams=len(out - held))

    @cached_property
    def labs(self) -> set[int]:
        """The ids of the labs among `entries`."""
        return self.stock.labs.keys() & self.entries.keys()

    @cached_property
    def seen(self) -> dict[int, datetime]:
        return exposure.seen_by(self.learner, self.exam_id)

    @cached_property
    def saved(self) -> set[int]:
        """The ids of the questions set aside for mock exams, which practice takes last."""
        return {question for rule in SAVING_RULES for question in rule(self)}

    @cached_property
    def bookmarked(self) -> set[int]:
        kept = self.learner.annotations.filter(question__exam=self.exam_id, bookmarked=True)
        return set(kept.values_list("question", flat=True))

    @cached_property
    def answers(self) -> dict[int, list[spaced_repetition.Answer]]:
        """The learner's graded answers in any mode, oldest first, keyed by question id."""
        rows = self._graded().values_list("question", ANSWER_TIME, "credit", "guessed")
        answers = defaultdict(list)
        for question, answered, credit, guessed in rows:
            day = timezone.localdate(answered, self.zone)
            answers[question].append(spaced_repetition.Answer(day, credit == 1, guessed))
        return {question: given for question, given in answers.items() if question in self.entries}

    @cached_property
    def review_dates(self) -> dict[int, date]:
        """When each answered question is or was due for review, keyed by question id.

        Labs are left out: one takes as long as a day's other reviews together.
        """
        return {
            question: spaced_repetition.next_review(given)
            for question, given in self.answers.items()
            if question not in self.labs
        }

    @cached_property
    def misconceptions(self) -> dict[int, str]:
        """The name of each question's misconception, if it has one, keyed by question id."""
        questions = Question.objects.filter(exam=self.exam_id)
        named = questions.values_list("pk", KeyTextTransform("misconception", "live__feedback"))
        return {question: name for question, name in named if name and question in self.entries}

    @cached_property
    def trapped(self) -> dict[int, str]:
        """The questions whose trap caught their latest answer, with its misconception, if named.

        A misconception is answer material, so only those already explained to them are here.
        """
        missed = self._graded().filter(credit__lt=1, question__in=self.of_kind(Kind.MISSED))
        latest = {item.question_id: item.pk for item in missed.only("question")}
        items = Item.objects.filter(pk__in=latest.values()).select_related("version")
        needed = ("version__type", "version__key", "version__feedback")
        trapped = {}
        for item in items.only("question", "response", "language", *needed):
            version, feedback = item.version, item.version.feedback
            key = for_language(version.key, item.language)
            if set(version.kind.picked(key, item.response)) & set(feedback["trapped"]):
                trapped[item.question_id] = feedback["misconception"]
        return trapped

    @property
    def traps(self) -> list[tuple[str, int]]:
        """The misconceptions behind the latest incorrect answers, with counts, highest first."""
        fallen = Counter(filter(None, self.trapped.values()))
        return sorted(fallen.items(), key=lambda pair: (-pair[1], pair[0]))

    @property
    def drills(self) -> list[Drill]:
        """A drill for each of `traps` that the bank still has questions on."""
        traps = self.traps
        sizes = Counter(self.misconceptions.values() if traps else ())
        return [Drill(name, times, sizes[name]) for name, times in traps if sizes[name]]

    def of_kind(self, kind: Kind) -> set[int]:
        match kind:
            case Kind.UNSEEN:
                return self.entries.keys() - self.seen.keys()
            case Kind.MISSED:
                return {question for question, given in self.answers.items() if not given[-1].right}
            case Kind.BOOKMARKED:
                return self.entries.keys() & self.bookmarked
            case Kind.DUE:
                return {each for each, day in self.review_dates.items() if day <= self.today}
            case Kind.LABS:
                return set(self.labs)
            case _:
                return set(self.entries)

    def hidden(self, kind: Kind) -> set[int]:
        """Return the ids of the questions that would be of this kind if they could be served."""
        if kind == Kind.BOOKMARKED:
            return self.bookmarked - self.entries.keys()
        unhidden = Shelves(self.learner, self.blueprint)
        unhidden.entries = {q: e for q, e in self.stock.entries.items() if e.pool in OPEN_POOLS}
        return unhidden.of_kind(kind) - self.entries.keys()

    def matching(self, selection: Selection) -> list[Entry]:
        """Return every question that matches the selection, ignoring its count."""
        questions = self.of_kind(selection.kind).difference(selection.without)
        if selection.questions:
            questions.intersection_update(selection.questions)
        if selection.misconception:
            named = self.misconceptions.items()
            questions &= {each for each, name in named if name == selection.misconception}
        entries = (self.entries[question] for question in sorted(questions))
        return [each for each in entries if not selection.topics or each.topic in selection.topics]

    def draw(self, selection: Selection, random: Random) -> draws.Form:
        """Draw a form from the questions that match the selection.

        A review takes the longest overdue first. Other kinds take the unseen, then those seen
        longest ago. Labs are taken only when no other question is left.
        """
        luck: dict[int, float] = defaultdict(random.random)

        def turn(entry: Entry) -> tuple[float, bool, float]:
            if selection.kind == Kind.DUE:
                since: float = self.review_dates[entry.question].toordinal()
            else:
                since = self.seen[entry.question].timestamp() if entry.question in self.seen else 0
            # Public questions go first, which leaves the others unseen for mock exams.
            # A case study's questions share their luck, and so are taken together.
            return since, entry.pool != "public", luck[self.stock.case_of(entry)[0].question]

        in_turn = sorted(self.matching(selection), key=turn)
        chosen = sorted(in_turn, key=lambda entry: (entry.is_lab, entry.question in self.saved))
        return draws.Form(draws.keep_cases_together(chosen[: selection.count], random))

    def _graded(self) -> models.QuerySet[Item]:
        own = Item.objects.marked().filter(attempt__learner=self.learner)
        return own.filter(attempt__exam=self.exam_id).order_by(ANSWER_TIME, "pk")


class Picks:
    """The questions of one session, gathered from several sources, and none twice."""

    def __init__(self, shelves: Shelves) -> None:
        self.shelves = shelves
        self.questions: list[int] = []

    def add(self, count: int, *sources: Collection[int], kind: Kind = Kind.ALL) -> int:
        """Add up to `count` questions, using up each source before the next. Return how many."""
        before = len(self.questions)
        for source in filter(None, sources):
            if (wanted := before + count - len(self.questions)) > 0:
                selection = Selection(kind, questions=source, without=self.questions, count=wanted)
                form = self.shelves.draw(selection, Random())
                self.questions += [entry.question for entry in form.entries]
        return len(self.questions) - before
