"""How a cohort has done on new questions, week by week."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean
from typing import Any

from analytics.cohorts.standings import Standing

WEEKS = 12
FEWEST_ANSWERS = 5  # in a week, for a learner to count in it
SMALLEST_TURNOUT = 0.2  # of the busiest week's: a few learners do not represent a cohort


def weeks_of(standings: Sequence[Standing]) -> list[dict[str, Any]]:
    """Return the cohort's weekly scores on new questions, shaped like `Readiness.trend`.

    Each learner counts once, however much they answered.
    """
    scores: dict[str, list[float]] = defaultdict(list)
    for standing in standings:
        for monday, (points, answers) in standing.weeks.items():
            if answers >= FEWEST_ANSWERS:
                scores[monday].append(100 * points / answers)
    fewest = SMALLEST_TURNOUT * max(map(len, scores.values()), default=0)
    mondays = sorted(monday for monday in scores if len(scores[monday]) >= fewest)
    return [_week(monday, sorted(scores[monday])) for monday in mondays[-WEEKS:]]


def _week(monday: str, scores: list[float]) -> dict[str, Any]:
    tenth = len(scores) // 10
    return {
        "day": monday,
        "expected": fmean(scores),
        "low80": scores[tenth],
        "high80": scores[-1 - tenth],
        "learners": len(scores),
    }
