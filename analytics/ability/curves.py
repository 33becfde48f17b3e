"""A question's curve: the chance of a correct answer at each ability."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]

LUCK = 0.1  # the chance of a correct answer with no ability at all
ABILITIES = np.linspace(-6, 6, 121)  # in standard deviations from the average learner


class Curve(NamedTuple):
    """A question's parameters, and how uncertain they are.

    P(correct) = LUCK + (1 - LUCK) * sigmoid(slope * ability + ease).
    """

    log_slope: float
    ease: float
    log_slope_variance: float
    covariance: float
    ease_variance: float


def sigmoid(logit: Floats) -> Floats:
    odds_against: Floats = np.exp(-np.clip(logit, -25, 25))
    return 1 / (1 + odds_against)


def chances(curves: Floats, abilities: Floats) -> Floats:
    """Return the chance of a correct answer for each curve (rows) at each ability (columns).

    Each is averaged over what is unknown about that question.
    """
    log_slope, ease, log_slope_variance, covariance, ease_variance = curves.T[:, :, None]
    rise = np.exp(log_slope + log_slope_variance / 2) * abilities
    doubt = rise * (rise * log_slope_variance + 2 * covariance) + ease_variance
    # The mean of a sigmoid over a normal logit is close to a flatter sigmoid.
    return LUCK + (1 - LUCK) * sigmoid((rise + ease) / np.sqrt(1 + np.pi / 8 * doubt))


def normal_weights(points: Floats, means: Floats, variances: Floats) -> Floats:
    """Return each normal distribution's share of probability (rows) at each point (columns)."""
    log_density = -0.5 * (points - means[:, None]) ** 2 / variances[:, None]
    weights: Floats = np.exp(log_density - log_density.max(axis=1, keepdims=True))
    weights /= weights.sum(axis=1, keepdims=True)
    return weights
