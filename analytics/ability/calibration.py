"""What is known about a bank's questions, and what is assumed until people have answered them."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import Self

import numpy as np

from analytics.ability.curves import Curve, Floats
from analytics.ability.evidence import Item
from analytics.ability.topic_levels import UNKNOWN_LEVEL, Level, Reading, learn_levels

MIN_LEARNERS = 30

# The average learner gets about two in three of such questions correct.
ASSUMED_CURVE = Curve(0.0, 0.6, 0.35**2, 0.0, 1.0)
ASSUMED_RATING_EASE = {"easy": 0.7, "medium": 0.0, "hard": -0.7}
ASSUMED_TOPIC_SPREAD = 0.35


@dataclass(frozen=True)
class Calibration:
    """What is known about how hard a bank's questions are.

    `Calibration()` is a new install's: authors' ratings, and nothing else.
    """

    learners: int = 0
    questions: Mapping[str, Curve] = field(default_factory=dict, repr=False)
    # A question nobody has answered has the typical curve, moved by its topic and its rating.
    typical: Curve = ASSUMED_CURVE
    topic_ease: Mapping[str, float] = field(default_factory=dict)
    rating_ease: Mapping[str, float] = field(default_factory=ASSUMED_RATING_EASE.copy)
    # How far a learner's ability in one topic strays from their ability overall.
    topic_spread: float = ASSUMED_TOPIC_SPREAD
    # Only while provisional. After that, the questions' curves say how easy a topic is.
    topic_levels: Mapping[str, Level] = field(default_factory=dict)

    @property
    def provisional(self) -> bool:
        return self.learners < MIN_LEARNERS

    def with_levels_from(self, learners: Iterable[Mapping[str, Reading]]) -> Self:
        """Return a copy that knows how easy each topic is from these learners' readings."""
        return replace(self, topic_levels=learn_levels(learners, self.topic_spread))

    def level_of(self, topic: str) -> Level:
        return self.topic_levels.get(topic, UNKNOWN_LEVEL) if self.provisional else Level(0, 0)

    def curves(self, items: Iterable[Item]) -> Floats:
        """Return an array with a row for each item and the columns of `Curve`."""
        rows = (self.questions.get(item.question) or self._borrowed(item) for item in items)
        return np.fromiter(chain.from_iterable(rows), float).reshape(-1, len(Curve._fields))

    def _borrowed(self, item: Item) -> tuple[float, ...]:
        shift = self.topic_ease.get(item.topic, 0) + self.rating_ease.get(item.difficulty, 0)
        return self.typical.log_slope, self.typical.ease + shift, *self.typical[2:]

    def to_json(self) -> str:
        return json.dumps(vars(self), separators=(",", ":"))

    @classmethod
    def from_json(cls, text: str) -> Self:
        """Read a calibration that `to_json` wrote. Empty text means an uncalibrated bank."""
        if not text:
            return cls()
        stored = json.loads(text)
        questions = {question: Curve(*curve) for question, curve in stored["questions"].items()}
        levels = {topic: Level(*level) for topic, level in stored.pop("topic_levels", {}).items()}
        typed = {"questions": questions, "typical": Curve(*stored["typical"])}
        return cls(**stored | typed, topic_levels=levels)
