"""What the site has for an exam, in the figures that its public pages give."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from django.urls import reverse

from courseiva.translation import number
from questions.blueprints import lookups
from questions.blueprints.question_cache import refresh, stock_of
from questions.blueprints.sections import Counts, full_mocks
from questions.blueprints.stock import OPEN_POOLS
from questions.blueprints.weights import apportion
from questions.catalog.addresses import slugs_for
from questions.models import Blueprint, Topic


@dataclass(frozen=True)
class Coverage:
    topic: Topic
    slug: str
    url: str
    share: float  # of a mock exam, 0 to 100
    weight: str
    in_a_mock: int
    size: int  # with its labs
    public: int  # questions only
    labs: int = 0

    @property
    def counts(self) -> Counts:
        return Counts(self.size - self.labs, self.labs)


@dataclass(frozen=True)
class Offering:
    """The question counts and topics of one blueprint, leaving out reserved questions."""

    blueprint: Blueprint

    @cached_property
    def size(self) -> int:
        return sum(stock_of(self.blueprint).sizes(OPEN_POOLS).values())

    @cached_property
    def public(self) -> int:
        return sum(stock_of(self.blueprint).sizes(["public"]).values())

    @cached_property
    def counts(self) -> Counts:
        """`size`, divided into questions and labs."""
        questions = sum(stock_of(self.blueprint).counts().values())
        return Counts(questions, self.size - questions)

    @cached_property
    def free(self) -> int:
        """How many questions need no account. A lab needs one, even a public lab."""
        return sum(stock_of(self.blueprint).counts(["public"]).values())

    @property
    def is_all_free(self) -> bool:
        return self.free == self.size

    @property
    def mocks(self) -> int:
        return full_mocks(stock_of(self.blueprint), self.blueprint.counts)

    @cached_property
    def heaviest(self) -> float:
        return max((coverage.share for coverage in self.topics), default=0)

    @cached_property
    def topics(self) -> list[Coverage]:
        topics, stock = list(self.blueprint.topics.all()), stock_of(self.blueprint)
        weights = {topic.name: topic.drawing_weight for topic in topics}
        whole, in_a_mock = sum(weights.values()), apportion(self.blueprint.length, weights)
        sizes, questions, public = stock.sizes(OPEN_POOLS), stock.counts(), stock.counts(["public"])
        slugs = slugs_for(topic.name for topic in sorted(topics, key=lambda topic: topic.pk))
        shares = {name: float(100 * weight / (whole or 1)) for name, weight in weights.items()}
        as_given = _are_percentages(topics)
        return [
            Coverage(
                topic,
                slugs[topic.name],
                reverse("topic", args=[self.blueprint.exam.slug, slugs[topic.name]]),
                shares[topic.name],
                _range_of(topic) if as_given else f"{shares[topic.name]:.0f}%",
                in_a_mock[topic.name],
                sizes.get(topic.name, 0),
                public.get(topic.name, 0),
                sizes.get(topic.name, 0) - questions.get(topic.name, 0),
            )
            for topic in topics
        ]


def _are_percentages(topics: list[Topic]) -> bool:
    """Weights may also be counts of questions. A vendor's rounded ones can miss 100 a little."""
    least = sum(topic.weight for topic in topics)
    most = sum(topic.weight_max or topic.weight for topic in topics)
    return least <= 101 and most >= 99


def _range_of(topic: Topic) -> str:
    ends = dict.fromkeys([topic.weight, topic.weight_max or topic.weight])
    return "–".join(number(end) for end in ends) + "%"


def leading(blueprints: Iterable[Blueprint]) -> Offering | None:
    """Return the offering of the first blueprint that has questions, or else of the first.

    `blueprints` are one exam's live ones, newest first.
    """
    offerings = [Offering(blueprint) for blueprint in blueprints]
    return next((each for each in offerings if each.size), next(iter(offerings), None))


def on_offer() -> list[Offering]:
    """Return an offering for each exam that has questions to take, sorted by vendor and code."""
    found: dict[int, Offering] = {}
    live = list(lookups.live_blueprints())
    refresh(live)
    for offering in map(Offering, live):
        if offering.blueprint.exam_id not in found and offering.size:
            found[offering.blueprint.exam_id] = offering

    def place(offering: Offering) -> tuple[bool, str, str]:
        exam = offering.blueprint.exam
        return not exam.vendor, exam.vendor.casefold(), exam.code.casefold()

    return sorted(found.values(), key=place)
