"""An attempt as JSON. It is built directly: validating 60 items again would double its cost."""

from typing import Any

from exams.attempts.disclosure import ShownItem, shown_items
from exams.attempts.results import sections_of
from exams.models import Attempt

_FROM_PROMPT = ("stem_html", "choose", "matches", "unit", "data", "case")
_FROM_ITEM = (
    "position",
    "topic",
    "response",
    "revision",
    "flagged",
    "struck",
    "guessed",
    "seconds",
)


def clock_json(attempt: Attempt) -> dict[str, Any]:
    if attempt.finished:
        return {"state": "graded", "seconds_left": 0}
    return {"state": "open", "seconds_left": attempt.seconds_left}


def attempt_json(attempt: Attempt) -> dict[str, Any]:
    items = shown_items(attempt)
    reply: dict[str, Any] = {
        "id": attempt.pk,
        "exam": attempt.exam.code,
        "title": str(attempt),
        "language": attempt.exam.language,
        "mode": attempt.mode,
        "navigation": attempt.navigation,
        "notes": [str(note) for note in attempt.notes],
        "items": [_item_json(shown) for shown in items],
        **clock_json(attempt),
    }
    if attempt.shows_score:
        reply["score"] = {
            "points": attempt.points,
            "max": attempt.max_points,
            "passed": attempt.passed,
        }
        if sections := sections_of(attempt, items):
            reply["score"]["sections"] = sections
    return reply


def _item_json(shown: ShownItem) -> dict[str, Any]:
    item, version = shown.item, shown.item.version
    html = {option["id"]: option["html"] for option in version.kind.options_in(version.prompt)}
    reply = {
        "type": version.type,
        "instruction": version.kind.instruction_for(version.prompt),
        **{name: getattr(item, name) for name in _FROM_ITEM},
        **{name: version.prompt[name] for name in _FROM_PROMPT if name in version.prompt},
        "options": [{"id": id_, "html": html[id_]} for id_ in item.order],
    }
    if shown.revealed:
        reply |= {
            "credit": item.credit,
            "key": version.kind.right_response(shown.keys[0]),
            "explanation": version.feedback["explanation_html"] + version.feedback["figure_html"],
            "trap": version.feedback["trap_html"],
            "rationales": version.feedback["rationales"],
        }
    return reply
