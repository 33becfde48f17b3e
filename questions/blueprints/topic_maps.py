"""A new version of a blueprint: copying it, and taking the questions over to its topics."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from datetime import date

from django.db import transaction
from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.utils.translation import pgettext

from courseiva.plugins import Plugins
from questions.blueprints import question_cache
from questions.models import Blueprint, Objective, Placement, Question, Topic
from questions.objectives import copies

RENAMING_HOOKS = Plugins[Callable[[Blueprint, Mapping[str, str]], None]]("TOPIC_RENAMING_HOOKS")


@dataclass(frozen=True)
class Fate:
    """What becomes of an old topic."""

    topic: Topic
    questions: int
    heirs: list[Topic]
    label: str

    @property
    def name(self) -> str:
        """The label in the reader's language."""
        return {
            "kept": pgettext("topic", "Kept"),
            "merged": pgettext("topic", "Merged"),
            "split": pgettext("topic", "Split"),
            "dropped": pgettext("topic", "Removed"),
        }[self.label]


@transaction.atomic
def copy(old: Blueprint, *, version: str, effective: date | None) -> Blueprint:
    """Create a draft copy of a blueprint, its topics and their objectives.

    It has no questions until mapped.
    """
    new = Blueprint.objects.get(pk=old.pk)
    new.pk, new.version, new.effective, new.copied_from = None, version, effective, old
    new.state, new.automatic = Blueprint.State.DRAFT, False
    new._state.adding = True
    new.save()
    for topic in old.topics.all():
        values = {
            name: getattr(topic, name) for name in ("name", "weight", "weight_max", "position")
        }
        (heir := new.topics.create(**values)).sources.add(topic)
        copies.carry_all(topic, [heir])
    return new


def fates(new: Blueprint) -> list[Fate]:
    old = Topic.objects.filter(blueprint=new.copied_from).annotate(size=Count("placements"))
    heirs = {
        topic: list(topic.heirs.filter(blueprint=new)) for topic in old.order_by("position", "id")
    }
    inherits = Counter(heir for each in heirs.values() for heir in each)

    def label(own: list[Topic]) -> str:
        if len(own) != 1:
            return "split" if own else "dropped"
        return "merged" if inherits[own[0]] > 1 else "kept"

    return [Fate(topic, topic.size, own, label(own)) for topic, own in heirs.items()]


@transaction.atomic
def apply(new: Blueprint, heirs: Mapping[Topic, Collection[Topic]]) -> None:
    """Save which new topics each old topic maps to, and move its questions.

    A topic with one heir moves whole; the questions of a split one wait to be sorted.
    """
    for old, topics in heirs.items():
        before = set(old.heirs.filter(blueprint=new))
        questions = old.placements.values("question")
        if before != set(topics):  # otherwise, what an author has moved by hand stays where it is
            old.heirs.remove(*before)
            old.heirs.add(*topics)
            new.placements.filter(question__in=questions).exclude(topic__in=topics).delete()
            copies.carry_all(old, topics)
        (new.dropped.remove if topics else new.dropped.add)(old)
        if len(topics) == 1:
            place(new, dict.fromkeys(questions.values_list("question", flat=True), *topics))
    question_cache.changed([new.exam_id])


@transaction.atomic
def place(new: Blueprint, topics: Mapping[int, Topic]) -> None:
    """Give each question its topic in `new`, unless it already has one there."""
    objectives = copies.inherited(new, topics)
    placements = [
        Placement(question_id=pk, blueprint=new, topic=to, objective_id=objectives.get(pk))
        for pk, to in topics.items()
    ]
    Placement.objects.bulk_create(placements, ignore_conflicts=True)
    question_cache.changed([new.exam_id])


@transaction.atomic
def place_objective(new: Blueprint, old: Objective, topic: Topic) -> None:
    """Give an objective of a split topic its topic in `new`, with all of its questions."""
    copies.carry(old, topic)
    place(new, dict.fromkeys(old.placements.values_list("question", flat=True), topic))


def unsorted(new: Blueprint) -> QuerySet[Placement]:
    """The old placements of the questions whose topic was split, until each is given a new one."""
    split = Topic.objects.filter(heirs__blueprint=new).annotate(n=Count("heirs")).filter(n__gt=1)
    waiting = Placement.objects.filter(topic__in=split.values("pk"))
    return waiting.exclude(question__placements__blueprint=new).order_by("topic", "question")


def follow(exam_id: int, questions: Collection[int], *, apart_from: Collection[int] = ()) -> None:
    """Give questions their topics in the blueprint versions that were mapped before they came.

    `apart_from` are the blueprints in which an author has just chosen.
    """
    versions = Blueprint.objects.filter(exam=exam_id, copied_from__isnull=False)
    for new in versions.exclude(pk__in=apart_from).order_by("pk"):  # a copy of a copy comes later
        if not new.placements.exists():  # not mapped yet, and mapping will move them
            continue
        heirs = {fate.topic.pk: fate.heirs[0] for fate in fates(new) if len(fate.heirs) == 1}
        placed = Placement.objects.filter(question__in=questions, topic__in=heirs)
        place(new, {pk: heirs[topic] for pk, topic in placed.values_list("question", "topic")})


def left_out(questions: QuerySet[Question]) -> QuerySet[Question]:
    """Return the published questions that mock exams leave out, though nobody has said so.

    Either no live blueprint gives their topic a weight, or the exam's newest live blueprint has
    no topic for them. A topic that was dropped in mapping is left out on purpose.
    """
    live = Blueprint.objects.filter(state=Blueprint.State.LIVE)
    placed = Placement.objects.filter(question=OuterRef("pk"), blueprint__in=live)
    weighted = placed.filter(Q(topic__weight__gt=0) | Q(topic__weight_max__gt=0))
    newest = live.exclude(Exists(live.filter(exam=OuterRef("exam"), pk__gt=OuterRef("pk"))))
    dropped = Placement.objects.filter(question=OuterRef("pk"), topic__dropped_from__in=newest)
    is_settled = Exists(placed.filter(blueprint__in=newest)) | Exists(dropped)
    unreserved = questions.filter(live__isnull=False).exclude(pool=Question.Pool.RESERVED)
    return unreserved.exclude(Exists(weighted) & is_settled)
