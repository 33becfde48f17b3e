"""Charts of readiness. A page that shows one links `css/charts.css`.

Places are percentages of the drawing, so it fills any width while its text keeps one size.
"""

import math
from collections.abc import Mapping, Sequence
from datetime import date
from decimal import Decimal
from typing import Any, NamedTuple

from django import template
from django.utils.translation import gettext as _

from analytics.models import Readiness, RealResult
from courseiva.templatetags.figures import exact_percent, percent

register = template.Library()

_TONES = {"ready": "good", "borderline": "warn", "not_ready": "bad"}
_MARKS = {"ready": "✓", "borderline": "≈", "not_ready": "✗"}
_LETTER = 2.6  # the width of a label's letter, in percent of a chart on a phone


class Label(NamedTuple):
    """Text on the scale. `start` and `end` are how far it reaches on a phone."""

    text: str
    x: float
    anchor: str
    start: float
    end: float

    @property
    def clears_start(self) -> bool:
        """Whether it leaves room for the scale's "0"."""
        return self.start > 2 * _LETTER

    @property
    def clears_end(self) -> bool:
        """Whether it leaves room for the scale's "100"."""
        return self.end < 100 - 3 * _LETTER


@register.filter
def tone(state: str) -> str:
    return _TONES.get(state, "")


@register.filter
def chance(p_pass: float | None) -> str:
    """Format a chance of passing, such as "72%" or ">95%".

    It is never a certainty, and is rounded down so that it does not contradict the verdict.
    """
    if p_pass is None:
        return "–"
    if p_pass < 0.05:
        return "<5%"
    return ">95%" if p_pass > 0.95 else f"{whole_chance(p_pass)}%"


def whole_chance(p_pass: float | None) -> int | None:
    """Return a chance of passing as a whole percentage, rounded down and never 100."""
    return None if p_pass is None else min(99, math.floor(round(p_pass * 100, 6)))


@register.inclusion_tag("charts/verdict.html")
def verdict_badge(state: str) -> dict[str, Any]:
    return {"state": state, "mark": _MARKS.get(state), "label": Readiness.State(state).label}


@register.inclusion_tag("charts/range_bar.html")
def range_bar(
    readiness: Readiness | RealResult,
    mark: Decimal,
    mark_name: str = "",
    small: bool = False,
    who: str = "",
) -> dict[str, Any]:
    """Draw the predicted score and its range against `mark`. `small` suits a table row."""
    if readiness.expected is None or readiness.low80 is None or readiness.high80 is None:
        return {}
    name = mark_name or _("Target score")
    return {
        "readiness": readiness,
        "width": readiness.high80 - readiness.low80,
        "mark": mark,
        "mark_name": name,
        "score_label": _label(who or _("You"), percent(readiness.expected), readiness.expected),
        "mark_label": _label(name, exact_percent(mark), float(mark)),
        "small": small,
    }


@register.inclusion_tag("charts/trend.html")
def trend_chart(
    trend: Sequence[Mapping[str, Any]],
    mark: Decimal,
    mark_name: str = "",
    score: str = "",
    spread: str = "",
    period: str = "day",
) -> dict[str, Any]:
    """Draw a chart of `trend`, shaped like `Readiness.trend`, if it has at least two days.

    `period` is "day" or "week". The other texts are labels in the reader's language.
    """
    if len(trend) < 2:
        return {}
    bottom = 10 * math.floor(min(float(mark) - 1, *(each["low80"] for each in trend)) / 10)
    top = 10 * math.ceil(max(float(mark), *(each["high80"] for each in trend)) / 10)
    bottom, days = max(0, bottom), [date.fromisoformat(each["day"]) for each in trend]

    def y(value: float) -> float:
        return round(100 * (top - value) / (top - bottom), 1)

    points = [
        {**each, "day": day, "x": round(100 * ((day - days[0]) / (days[-1] - days[0])), 1)}
        for each, day in zip(trend, days, strict=True)
    ]

    def line(name: str) -> list[str]:
        return [f"{point['x']},{y(point[name])}" for point in points]

    step = 10 if top - bottom <= 60 else 20
    return {
        "points": [point | {"y": y(point["expected"])} for point in points],
        "line": " ".join(line("expected")),
        "band": " ".join(line("high80") + line("low80")[::-1]),
        "levels": [(level, y(level)) for level in range(top, bottom - 1, -step)],
        "first": days[0],
        "last": days[-1],
        "mark": mark,
        "names": {
            "score": score or _("Predicted score"),
            "spread": spread or _("Likely range"),
            "period": period,
        },
        "mark_y": y(float(mark)),
        "mark_name": mark_name or _("Target score"),
    }


def _label(name: str, value: str, place: float) -> Label:
    """Return a label at `place`, which stays inside the drawing in any language."""
    text = f"{name}: {value}"
    width = _LETTER * len(text)
    if place < width / 4:
        return Label(text, place, "start", place, place + width)
    if place > 100 - width / 4:
        return Label(text, place, "end", place - width, place)
    middle = round(min(max(place, width / 2), 100 - width / 2), 1)
    return Label(text, middle, "middle", middle - width / 2, middle + width / 2)
