"""How well each question works, from first answers. Learners may have had different questions."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import median

import numpy as np

from analytics.ability.curves import Floats, Ints

GROUP_SHARE = 0.27  # of a question's learners are "weaker", and as many "stronger"
MIN_SAMPLE = 20  # with fewer answers, chance alone would put keys under suspicion
MIN_RIVAL_SHARE = 0.05
MIN_RIVALS = 5  # two strong learners who miss it do not show an incorrect key
_SHRINKAGE = 5  # a few other answers say little, so they count beside this many average ones
_ROUNDING = 1e-9


@dataclass(frozen=True, slots=True)
class Response:
    """A learner's first answer to a question. `chosen` holds option ids; it is empty if blank."""

    learner: str
    question: str
    credit: float
    chosen: tuple[str, ...] = ()
    seconds: float | None = None


@dataclass(frozen=True, slots=True)
class OptionShares:
    """The share of learners, from 0 to 1, who chose an option."""

    everyone: float
    weaker: float
    stronger: float


@dataclass(frozen=True, slots=True)
class ItemStats:
    """The statistics of one question.

    `options` omits those that nobody chose. `suspect_key` is the answer that looks correct instead
    of the key.
    """

    question: str
    sample: int
    share_right: float
    point_biserial: float | None  # corrected; None if all did equally well
    options: dict[str, OptionShares]
    suspect_key: tuple[str, ...]
    median_seconds: float | None


def analyse(responses: Iterable[Response]) -> dict[str, ItemStats]:
    """Return the statistics of each question that has an answer, keyed by question."""
    given = list(responses)
    rest = _rest_scores(*_columns(given))
    rows: defaultdict[str, list[int]] = defaultdict(list)
    for row, response in enumerate(given):
        rows[response.question].append(row)
    return {
        question: _analyze_one([given[row] for row in own], rest[own])
        for question, own in rows.items()
    }


def reliability(responses: Iterable[Response]) -> float | None:
    """Cronbach's alpha of a mock exam (KR-20 without partial credit), or None with too few.

    This is Hoyt's form of it, which also holds when each learner drew different questions.
    """
    learners, questions, credits = _columns(list(responses))
    people = len(np.unique(learners))
    freedom = len(credits) - people - len(np.unique(questions)) + 1
    if people < 2 or freedom < 1:
        return None
    unexplained = _centered(credits, questions)
    before = float(unexplained @ unexplained)
    for _ in range(30):
        unexplained = _centered(_centered(unexplained, learners), questions)
    after = float(unexplained @ unexplained)
    if before - after < _ROUNDING:
        return None
    return 1 - (after / freedom) / ((before - after) / (people - 1))


def _columns(responses: Sequence[Response]) -> tuple[Ints, Ints, Floats]:
    return (
        _numbered(response.learner for response in responses),
        _numbered(response.question for response in responses),
        np.array([response.credit for response in responses], dtype=float),
    )


def _numbered(names: Iterable[str]) -> Ints:
    numbers: dict[str, int] = {}
    return np.fromiter((numbers.setdefault(name, len(numbers)) for name in names), np.intp)


def _centered(values: Floats, groups: Ints) -> Floats:
    return values - (np.bincount(groups, values) / np.bincount(groups))[groups]


def _rest_scores(learners: Ints, questions: Ints, credits: Floats) -> Floats:
    """For each answer, how its learner did on their other questions, beside others who had them.

    When everyone had every question, this is the usual rest score on another scale.
    """
    margins = _centered(credits, questions)
    others = np.bincount(learners)[learners] - 1
    return (np.bincount(learners, margins)[learners] - margins) / (others + _SHRINKAGE)


def _analyze_one(responses: list[Response], rest: Floats) -> ItemStats:
    credits = np.array([response.credit for response in responses], dtype=float)
    point_biserial = _correlation(credits, rest)
    groups = _groups(rest)
    times = [response.seconds for response in responses if response.seconds is not None]
    return ItemStats(
        question=responses[0].question,
        sample=len(responses),
        share_right=float(credits.mean()),
        point_biserial=point_biserial,
        options=_option_shares(responses, groups),
        suspect_key=_rival(responses, rest, groups, point_biserial or 0),
        median_seconds=median(times) if times else None,
    )


def _correlation(first: Floats, second: Floats) -> float | None:
    if min(np.ptp(first), np.ptp(second)) < _ROUNDING:
        return None
    return float(np.corrcoef(first, second)[0, 1])


def _groups(rest: Floats) -> Floats:
    """Each answer's weight among everyone, the weaker and the stronger."""
    low, high = np.quantile(rest, [GROUP_SHARE, 1 - GROUP_SHARE])
    groups: Floats = np.array(
        [np.ones(len(rest)), rest <= low + _ROUNDING, rest >= high - _ROUNDING]
    )
    groups /= groups.sum(axis=1, keepdims=True)
    return groups


def _option_shares(responses: list[Response], groups: Floats) -> dict[str, OptionShares]:
    rows: defaultdict[str, list[int]] = defaultdict(list)
    for row, response in enumerate(responses):
        for option in set(response.chosen):
            rows[option].append(row)
    return {
        option: OptionShares(*groups[:, rows[option]].sum(axis=1).round(9).tolist())
        for option in sorted(rows)
    }


def _rival(
    responses: list[Response], rest: Floats, groups: Floats, keyed: float
) -> tuple[str, ...]:
    """A common incorrect answer that goes with a high score, clearly more than the key does."""
    sample = len(responses)
    if sample < MIN_SAMPLE:
        return ()
    rows: defaultdict[tuple[str, ...], list[int]] = defaultdict(list)
    for row, response in enumerate(responses):
        if response.chosen and response.credit < 1:
            rows[tuple(sorted(response.chosen))].append(row)
    best: tuple[str, ...] = ()
    to_beat = max(0, keyed + 2 / sample**0.5)
    # In a small sample a learner or two can make a correlation, so the groups must confirm it.
    _, weaker, stronger = groups
    lean = stronger - weaker
    keys_lean = max(0, float(lean @ [response.credit for response in responses]))
    for answer, own in rows.items():
        is_common = len(own) >= max(MIN_RIVALS, MIN_RIVAL_SHARE * sample)
        if is_common and lean[own].sum() > keys_lean + _ROUNDING:
            strength = _correlation(np.bincount(own, minlength=sample).astype(float), rest) or 0
            if strength > to_beat:
                best, to_beat = answer, strength
    return best
