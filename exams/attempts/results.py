"""What a finished attempt amounts to: topics, pace, new against repeated, and traps."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from exams.attempts import scoring
from exams.attempts.disclosure import ShownItem, shown_items
from exams.models import Attempt
from questions.versions.display import text_of

_LONGEST_GIST = 140  # more than a row has room for


class Tally(NamedTuple):
    points: float
    max: int

    @property
    def percent(self) -> float:
        return 100 * self.points / self.max if self.max else 0


class Row(NamedTuple):
    """One line in a result's list of questions."""

    position: str  # as in an address, where it must not be localized
    gist: str
    label: str
    tone: str
    kinds: str  # the filters that show it
    is_corrected: bool


def row_of(shown: ShownItem) -> Row:
    kinds = {"missed": shown.is_missed, "trapped": shown.is_trapped, "flagged": shown.item.flagged}
    gist = shown.gist if len(shown.gist) <= _LONGEST_GIST else shown.gist[:_LONGEST_GIST] + "…"
    matching = " ".join(kind for kind, applies in kinds.items() if applies)
    is_corrected = shown.revealed and shown.item.correction_id is not None
    return Row(str(shown.item.position), gist, *shown.standing, matching, is_corrected)


def tally(items: Iterable[ShownItem]) -> Tally:
    credits = [s.item.credit for s in items if s.revealed and s.item.credit is not None]
    return Tally(sum(credits), len(credits))


def sections_of(attempt: Attempt, items: Iterable[ShownItem]) -> list[dict[str, Any]]:
    """Return the score of each section, if the attempt has sections and its keys are released.

    Before that, a section of one lab would tell how that lab went.
    """
    marks = ((each.item.version.type, scoring.exactly(each.item.credit)) for each in items)
    return [
        {
            "name": section.name,
            "credit": float(section.credit),
            "items": section.items,
            "percent": float(100 * section.credit / section.items),
            "points": float(section.points),
            "max": float(section.share),
        }
        for section in scoring.sections_of(marks if attempt.shows_keys else (), attempt.lab_percent)
    ]


class Result:
    """The figures on an attempt's result page. Those that need grades use only revealed items."""

    def __init__(self, attempt: Attempt, items: list[ShownItem] | None = None) -> None:
        self.attempt = attempt
        self.items = items = items or shown_items(attempt)
        self.answered = sum(shown.item.answered is not None for shown in items)
        self.skipped = sum(shown.item.skipped for shown in items)
        self.unreached = len(items) - self.answered - self.skipped
        self.late = [shown.item.position for shown in items if shown.item.late]
        self.flagged = sum(shown.item.flagged for shown in items)
        self.missed = sum(shown.is_missed for shown in items)
        self.new = tally(shown for shown in items if shown.item.fresh)
        self.repeated = tally(shown for shown in items if not shown.item.fresh)

        self.seconds_used = (
            (attempt.finished or attempt.started) - attempt.started
        ).total_seconds()
        self.seconds_allowed = (
            (attempt.deadline or attempt.started) - attempt.started
        ).total_seconds()
        # A question left blank counts against the pace.
        self.pace = self.seconds_used / self.answered if self.answered else None
        self.pace_allowed = self.seconds_allowed / len(items)
        self.has_labs = any(shown.item.version.kind.is_hands_on for shown in items)
        self.sections = sections_of(attempt, items)

        corrected = attempt.shows_score and any(shown.item.correction_id for shown in items)
        self.score_changes = list(attempt.score_changes.all()) if corrected else []

    @cached_property
    def topics(self) -> list[tuple[str, Tally]]:
        grouped = defaultdict(list)
        for shown in self.items:
            grouped[shown.item.topic].append(shown)
        tallies = [(name, tally(items)) for name, items in sorted(grouped.items())]
        return sorted((pair for pair in tallies if pair[1].max), key=lambda pair: pair[1].percent)

    @cached_property
    def traps(self) -> list[ShownItem]:
        return [shown for shown in self.items if shown.is_trapped]

    @cached_property
    def traps_by_misconception(self) -> list[tuple[str, list[ShownItem]]]:
        """The traps, most common first. One whose author named no misconception stands alone."""
        named, unnamed = defaultdict(list), []
        for shown in self.traps:
            if name := shown.item.version.feedback["misconception"]:
                named[name].append(shown)
            else:
                unnamed.append((shown.item.topic, [shown]))
        return sorted([*named.items(), *unnamed], key=lambda pair: -len(pair[1]))

    @property
    def rows(self) -> list[tuple[ShownItem, Row]]:
        return [(shown, row_of(shown)) for shown in self.items]

    @property
    def filters(self) -> list[tuple[str, str]]:
        """The value and label of each filter of the list that would show a question."""
        every = [
            ("missed", _("Missed (%(count)s)"), self.missed),
            ("trapped", _("Traps (%(count)s)"), len(self.traps)),
            ("flagged", _("Flagged (%(count)s)"), self.flagged),
        ]
        return [(value, label % {"count": count}) for value, label, count in every if count]

    @cached_property
    def misconceptions(self) -> list[tuple[str, list[int]]]:
        """The misconceptions behind the traps chosen, with their positions, most common first."""
        positions = defaultdict(list)
        for shown in self.traps:
            feedback = shown.item.version.feedback
            name = feedback["misconception"] or text_of(feedback["trap_html"]) or shown.item.topic
            positions[name].append(shown.item.position)
        return sorted(positions.items(), key=lambda pair: -len(pair[1]))
