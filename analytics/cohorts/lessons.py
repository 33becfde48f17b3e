"""What to teach next: weak topics, missed questions and traps, and whom each concerns."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from statistics import fmean
from typing import Any
from uuid import UUID

from django.utils.text import Truncator
from django.utils.translation import gettext as _

from analytics.cohorts.standings import Standing
from analytics.readiness.packed_ids import Pairs
from exams.assignments.links import MOST_IN_A_LINK, drill_url
from exams.models import Cohort
from questions.blueprints.question_cache import stock_of
from questions.models import Question
from questions.versions.display import gist_of

SHOWN = 5


@dataclass(frozen=True)
class Lesson:
    title: str
    concerned: list[int]  # ids of members
    among: int  # how many learners it is known for
    drill: str
    topic: str = ""
    mastery: float | None = None
    correct: int = 0  # of the cohort's first `answers` in the topic
    answers: int = 0


def drill_for(cohort: Cohort, members: Sequence[int], **subject: Any) -> str:
    """Return a drill's URL. It leaves out a long list of members, which `drill_button` posts."""
    return drill_url(cohort, members=members if len(members) <= MOST_IN_A_LINK else (), **subject)


def drill_on_new_questions(cohort: Cohort, members: Sequence[int]) -> str:
    """Return the URL of a short drill on questions that these members have not seen."""
    return drill_for(cohort, members, title=_("Short drill on new questions"))


def topic_names(cohort: Cohort) -> list[str]:
    return [name for name, weight in stock_of(cohort.blueprint).weights.items() if weight]


def weak_topics(cohort: Cohort, standings: Sequence[Standing]) -> list[Lesson]:
    """Return a lesson for each topic, first those that cost the cohort most points.

    A light topic far below the passing score comes before a heavy one above it.
    """
    weights, mark = stock_of(cohort.blueprint).weights, float(cohort.blueprint.pass_percent)
    known: dict[str, dict[int, float]] = defaultdict(dict)
    correct, answers = Counter[str](), Counter[str]()
    for standing in standings:
        for topic in standing.topics:
            if topic["mastery"] is not None:
                known[topic["name"]][standing.member] = topic["mastery"]
                correct[topic["name"]] += topic["right"]
                answers[topic["name"]] += topic["evidence"]
    lessons = []
    for name in filter(known.get, topic_names(cohort)):
        below = [member for member, mastery in known[name].items() if mastery < mark]
        drill, mean = drill_for(cohort, below, topic=name), fmean(known[name].values())
        among = len(known[name])
        lessons.append(Lesson(name, below, among, drill, "", mean, correct[name], answers[name]))

    def points_lost(lesson: Lesson) -> tuple[float, float]:
        weight, mastery = float(weights[lesson.title]), lesson.mastery or 0
        return weight * max(0, mark - mastery), weight * (100 - mastery)

    return sorted(lessons, key=points_lost, reverse=True)


def most_missed(cohort: Cohort, standings: Sequence[Standing]) -> list[Lesson]:
    """Return the published questions that the most learners missed on their first answer."""
    entries = stock_of(cohort.blueprint).entries
    missed, answered = _pairs(standings, "missed"), _pairs(standings, "answered")
    counts = missed.counts()
    worst = sorted(counts.keys() & entries.keys(), key=lambda pk: (-counts[pk], pk))[:SHOWN]
    stems = _texts(worst, "live__prompt__stem_html")
    lessons = []
    for question in worst:
        members = sorted(missed.members_with([question]))
        among = len(answered.members_with([question]))
        topic = entries[question].topic
        title = _("Extra practice: %(topic)s") % {"topic": topic}
        drill = drill_for(cohort, members, questions=[question], title=title)
        lessons.append(Lesson(stems.get(question, ""), members, among, drill, topic))
    return lessons


def commonest_traps(cohort: Cohort, standings: Sequence[Standing]) -> list[Lesson]:
    """Return the traps that caught the most learners.

    Questions that share a named misconception count as one trap.
    """
    entries = stock_of(cohort.blueprint).entries
    names = _misconceptions(cohort.exam_id, cohort.blueprint.exam.stamp)
    fallen: dict[str | int, set[int]] = defaultdict(set)
    for member, question in _pairs(standings, "trapped"):
        if question in entries:
            fallen[names.get(question, question)].add(member)
    answered = _pairs(standings, "answered")
    worst = sorted(fallen, key=lambda trap: (-len(fallen[trap]), str(trap)))[:SHOWN]
    texts = _texts([trap for trap in worst if isinstance(trap, int)], "live__feedback__trap_html")
    lessons = []
    for trap in worst:
        members = sorted(fallen[trap])
        if isinstance(trap, str):
            questions = {pk for pk, name in names.items() if name == trap and pk in entries}
            title, drill = trap, drill_for(cohort, members, misconception=trap)
        else:
            questions = {trap}
            title = texts.get(trap) or _("A tempting incorrect answer")
            drill = drill_for(cohort, members, questions=questions)
        among = len(answered.members_with(questions))
        topics = ", ".join(sorted({entries[question].topic for question in questions}))
        lessons.append(Lesson(title, members, among, drill, topics))
    return lessons


def _pairs(standings: Sequence[Standing], which: str) -> Pairs:
    return Pairs([s.member for s in standings], [getattr(s, which) for s in standings])


def _texts(questions: Sequence[int], html: str) -> dict[int, str]:
    rows = Question.objects.filter(pk__in=questions).values_list("pk", html)
    return {pk: Truncator(gist_of(str(text or ""))).chars(150) for pk, text in rows}


@lru_cache(maxsize=32)
def _misconceptions(exam_id: int, stamp: UUID) -> dict[int, str]:
    rows = Question.objects.filter(exam=exam_id).values_list("pk", "live__feedback__misconception")
    return {question: str(name) for question, name in rows if name}
