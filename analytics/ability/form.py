"""A form of unseen questions, and the scores that a learner of known ability might get on it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from analytics.ability.calibration import Calibration
from analytics.ability.curves import ABILITIES, Floats, chances, normal_weights
from analytics.ability.evidence import Item
from analytics.ability.trajectory import Ability

Z_80 = 1.2816  # standard deviations from the mean to either end of an 80% range
_COARSE = ABILITIES[::3]  # a topic's mean curve is smooth, and it may have thousands of questions
_EDGES = np.linspace(0, 1, 401)
_LOG_MIDDLES = np.log((_EDGES[1:] + _EDGES[:-1]) / 2)


@dataclass(frozen=True, slots=True)
class Section:
    """One topic's part of a form: `count` questions, drawn at random from `items`."""

    topic: str
    count: int
    items: Sequence[Item] = ()


class Scores(NamedTuple):
    """The distribution of points on a form of `length` questions."""

    length: int
    mean: float
    variance: float

    def cumulative(self) -> tuple[Floats, Floats]:
        """Return points, and the chance of scoring fewer, from a matching beta distribution.

        A score of k stands for the span from k - ½ to k + ½.
        """
        span = self.length + 1
        share = (self.mean + 0.5) / span
        strength = share * (1 - share) * span**2 / (self.variance + 1 / 12) - 1
        log_density = (strength * share - 1) * _LOG_MIDDLES
        log_density += (strength * (1 - share) - 1) * _LOG_MIDDLES[::-1]
        below = np.concatenate([[0], np.exp(log_density - log_density.max()).cumsum()])
        return _EDGES * span - 0.5, below / below[-1]


class Form:
    def __init__(self, sections: Sequence[Section], calibration: Calibration) -> None:
        self.counts = np.array([section.count for section in sections], dtype=float)
        if not self.counts.sum():
            raise ValueError("A form needs at least one question.")
        summaries = np.array([_summarize(section, calibration) for section in sections])
        self._chances, self._noise = summaries[:, 0], summaries[:, 1]

    def ranges(self, ability: Ability) -> Floats:
        """Return the ends of the 80% range (columns) of each section's share correct (rows)."""
        size = len(self.counts)
        reach = np.outer(np.sqrt(ability.covariance.diagonal()[:size]), (-Z_80, Z_80))
        sections = zip(ability.means[:size, None] + reach, self._chances, strict=True)
        return np.array([np.interp(ends, ABILITIES, shares) for ends, shares in sections])

    def outlook(self, ability: Ability) -> tuple[Floats, Scores]:
        """Return the expected share correct in each section, and the whole form's `Scores`."""
        size = len(self.counts)
        means, covariance = ability.means[:size], ability.covariance[:size, :size]
        weights = normal_weights(ABILITIES, means, covariance.diagonal())
        shares = np.vecdot(weights, self._chances)
        apart = self._chances - shares[:, None]
        slopes = np.vecdot(weights * apart, ABILITIES) / covariance.diagonal()
        # Doubt about ability: exact within a section, and to first order between sections.
        doubt = covariance * np.outer(slopes, slopes)
        np.fill_diagonal(doubt, np.vecdot(weights, apart**2))
        variance = self.counts @ doubt @ self.counts + np.sum(weights * self._noise)
        return shares, Scores(int(self.counts.sum()), float(self.counts @ shares), float(variance))


def _summarize(section: Section, calibration: Calibration) -> tuple[Floats, Floats]:
    """At each ability: the share correct, and the variance of the section's points by chance."""
    curves = calibration.curves(section.items or [Item("", section.topic)])
    step = 1 + len(curves) // 500  # a large pool is stood for by questions from easy to hard
    pool = chances(curves[np.argsort(curves[:, 1])[step // 2 :: step]], _COARSE)
    share = pool.mean(axis=0)
    # A form that takes most of the pool cannot happen to be an easy one or a hard one.
    taken = min(1, (section.count - 1) / max(1, len(curves) - 1))
    noise = section.count * (share * (1 - share) - taken * pool.var(axis=0))
    return np.interp(ABILITIES, _COARSE, share), np.interp(ABILITIES, _COARSE, noise)
