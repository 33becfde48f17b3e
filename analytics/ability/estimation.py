"""Learning each question's curve from everyone's first answers, by expectation-maximization."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import chain, islice

import numpy as np

from analytics.ability.calibration import (
    ASSUMED_CURVE,
    ASSUMED_RATING_EASE,
    ASSUMED_TOPIC_SPREAD,
    MIN_LEARNERS,
    Calibration,
)
from analytics.ability.curves import LUCK, Curve, Floats, sigmoid
from analytics.ability.evidence import Answer, Item, first_answers
from analytics.ability.likelihoods import readings_of
from analytics.ability.responses import NODES, Responses, Tally

MAX_ROUNDS = 60
SETTLED = 0.002  # root mean square change in a round, in logits
ASSUMPTION_WEIGHT = 5  # what we assume about a bank counts as this many of its questions
GROUP_WEIGHT = 10  # likewise for a topic or a rating, which has fewer questions to go by
SPREADS = np.geomspace(0.15, 0.9, 16)
_SPREAD_LOG_PRIOR = -0.5 * (np.log(SPREADS / ASSUMED_TOPIC_SPREAD) / 0.5) ** 2


def calibrate(histories: Iterable[Iterable[Answer]], items: Iterable[Item] = ()) -> Calibration:
    """Fit the questions to `histories`, one for each learner; a generator will do.

    With fewer than `MIN_LEARNERS`, the result holds only their number and the topics' levels.
    """
    people = filter(None, map(list, histories))
    first = list(islice(people, MIN_LEARNERS))
    if len(first) < MIN_LEARNERS:
        bank, known = Calibration(learners=len(first)), {item.question: item for item in items}
        return bank.with_levels_from(readings_of(first_answers(h), known, bank) for h in first)
    responses = Responses(chain(first, people), items)
    bank = Calibration(learners=responses.learners)
    curves = bank.curves(responses.items)
    for turn in range(MAX_ROUNDS):
        tried = SPREADS if turn % 3 == 2 else SPREADS[:0]  # dear, and slow to change
        chances = LUCK + (1 - LUCK) * sigmoid(np.exp(curves[:, :1]) * NODES + curves[:, 1:2])
        tally = responses.tally(chances, bank.topic_spread, tried)
        before, curves = curves, _refit(curves, bank.curves(responses.items), tally)
        bank = _generalise(bank, responses.items, curves)
        if len(tried):
            bank = replace(bank, topic_spread=_likeliest_spread(tally))
            if np.sqrt(np.mean((curves - before)[:, :2] ** 2)) < SETTLED:
                break
    rows = zip(responses.items, curves.round(5).tolist(), strict=True)
    return replace(bank, questions={item.question: Curve(*row) for item, row in rows})


def _refit(curves: Floats, priors: Floats, tally: Tally) -> Floats:
    """Move each curve toward its posterior mode by Fisher scoring."""
    # Holding the population at mean 0 and spread 1 saves hundreds of rounds on long histories.
    centred = NODES - tally.population @ NODES
    abilities = centred / np.sqrt(tally.population @ centred**2)
    answers = tally.right + tally.wrong
    precision = np.linalg.inv(_covariances(priors))
    estimate = curves[:, :2].copy()
    for _ in range(2):
        rise = np.exp(estimate[:, :1]) * abilities
        known = sigmoid(rise + estimate[:, 1:])
        chance = LUCK + (1 - LUCK) * known
        surprise = (tally.right - answers * chance) * known / chance
        weight = answers * known**2 * (1 - chance) / chance
        effects = np.stack([rise, np.ones_like(rise)], axis=1)
        pull = precision @ (priors[:, :2] - estimate)[:, :, None]
        covariance = np.linalg.inv(precision + (effects * weight[:, None]) @ effects.mT)
        step = (covariance @ (effects @ surprise[:, :, None] + pull))[:, :, 0]
        estimate += step / np.maximum(1, 2 * np.abs(step).max(axis=1, keepdims=True))
    return np.column_stack([estimate, covariance[:, 0], covariance[:, 1, 1]])


def _generalise(bank: Calibration, items: list[Item], curves: Floats) -> Calibration:
    """What these curves say about a question of this bank that nobody has answered."""
    topics, ratings = [item.topic for item in items], [item.difficulty for item in items]
    by_topic = np.array([bank.topic_ease.get(topic, 0) for topic in topics])
    by_rating = np.array([bank.rating_ease.get(rating, 0) for rating in ratings])
    plain = np.column_stack([curves[:, 0], curves[:, 1] - by_topic - by_rating])
    assumed, total = np.array([ASSUMED_CURVE]), len(items) + ASSUMPTION_WEIGHT
    mean = (plain.sum(axis=0) + ASSUMPTION_WEIGHT * assumed[0, :2]) / total
    scatter = (plain - mean).T @ (plain - mean) + _covariances(curves).sum(axis=0)
    covariance = (scatter + ASSUMPTION_WEIGHT * _covariances(assumed)[0]) / total

    ease = curves[:, 1] - mean[1]
    topic_ease = _group_means(topics, ease - by_rating, {})
    by_topic = np.array([topic_ease[topic] for topic in topics])
    return replace(
        bank,
        typical=Curve(*map(float, (*mean, *covariance[0], covariance[1, 1]))),
        topic_ease=topic_ease,
        rating_ease=ASSUMED_RATING_EASE
        | _group_means(ratings, ease - by_topic, ASSUMED_RATING_EASE),
    )


def _group_means(
    groups: list[str], values: Floats, assumed: Mapping[str, float]
) -> dict[str, float]:
    totals = {group: GROUP_WEIGHT * assumed.get(group, 0.0) for group in groups}
    counts = dict.fromkeys(totals, GROUP_WEIGHT)
    for group, value in zip(groups, values.tolist(), strict=True):
        totals[group] += value
        counts[group] += 1
    return {group: total / counts[group] for group, total in totals.items()}


def _likeliest_spread(tally: Tally) -> float:
    log_posterior = tally.log_likelihoods + _SPREAD_LOG_PRIOR
    return float(np.average(SPREADS, weights=np.exp(log_posterior - log_posterior.max())))


def _covariances(curves: Floats) -> Floats:
    return curves[:, [2, 3, 3, 4]].reshape(-1, 2, 2)
