"""The table of learners by topic. The screen and the exports sort and filter through this."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import date, datetime
from typing import Any, NamedTuple

from django.utils.translation import gettext, gettext_lazy, pgettext, pgettext_lazy

from analytics.cohorts.lessons import topic_names
from analytics.cohorts.rule import LACKS, Rule, chance_in_words
from analytics.cohorts.standings import Standing, State, exported_verdict, inactive
from analytics.readiness.advice import TopicRow
from analytics.templatetags.charts import whole_chance
from courseiva.files.tables import Value

NEAR_THE_MARK = 10  # points
FEWEST_TO_COLOR = 3  # first answers in a topic
LINES_THAT_FIT = 30  # of upright text, on a laptop, beside figures at their full width

SHOWS = {
    "": gettext_lazy("Everyone"),
    **{state.value: state.label for state in State},
    "inactive": pgettext_lazy("learners", "Inactive"),
    "not_joined": gettext_lazy("Not joined"),
    "meets": gettext_lazy("Meets the voucher rule"),
    "misses": gettext_lazy("Does not meet the voucher rule"),
}


class Column(NamedTuple):
    key: str
    label: object
    value: Callable[[Standing], Any]  # what it sorts by; None always comes last


_COLUMNS = [
    Column("name", gettext_lazy("Learner"), lambda s: s.name.casefold()),
    Column(
        "chance", gettext_lazy("Chance of passing"), lambda s: None if s.p_pass is None else s.merit
    ),
    Column("expected", gettext_lazy("Predicted score"), lambda s: s.expected),
    Column("new", gettext_lazy("On new questions"), lambda s: s.new_percent),
    Column("repeats", gettext_lazy("On repeated questions"), lambda s: s.repeat_percent),
    Column("active", gettext_lazy("Last active"), lambda s: s.last_active),
]

_SECTIONS = {"questions": gettext_lazy("Questions"), "labs": gettext_lazy("Labs")}
# Programs read an export, so its English words keep their released spelling.
_EXPORTED_LACKS = LACKS | {"mock_days": pgettext_lazy("in a list", "no recent mock")}


class Cell(NamedTuple):
    text: str
    shade: str
    topic: TopicRow | None = None


class HeatMap:
    """The table of a cohort's learners by topic, sorted and filtered.

    `query` is the page's query string. What it does not recognize is ignored.
    """

    def __init__(self, rule: Rule, standings: Sequence[Standing], query: Mapping[str, Any]) -> None:
        self.rule, self.cohort = rule, rule.cohort
        self.topics = topic_names(self.cohort)
        self.mark = float(self.cohort.blueprint.pass_percent)
        self.sections = _SECTIONS if self.cohort.blueprint.labs else {}
        of_sections = [_section_column(*pair) for pair in self.sections.items()]
        self.columns = [*_COLUMNS[:3], *of_sections, *_COLUMNS[3:]]
        self.topic_columns = [_topic_column(name) for name in self.topics]
        by_key = {column.key: column for column in self.columns + self.topic_columns}

        sort = query.get("sort", "")
        self.sort = sort if sort.removeprefix("-") in by_key else "-chance"
        hidden = () if self.cohort.offers_vouchers else ("meets", "misses")
        self.shows = {name: label for name, label in SHOWS.items() if name not in hidden}
        self.show = query["show"] if query.get("show") in self.shows else ""
        self.weak_in = query["weak_in"] if query.get("weak_in") in self.topics else ""
        self.find = query.get("find", "").strip()
        self.is_filtered = bool(self.show or self.weak_in or self.find)
        self.rows = self._sorted(self._filtered(standings), by_key[self.sort.removeprefix("-")])

    @property
    def is_crowded(self) -> bool:
        """Whether the columns must be narrow for every topic to be in sight.

        A topic's column is three lines of 22 characters wide, or wider. A section's is five.
        """
        lines = sum(max(3, math.ceil(len(name) / 22)) for name in self.topics)
        return lines + 5 * len(self.sections) > LINES_THAT_FIT

    def _filtered(self, rows: Sequence[Standing]) -> Sequence[Standing]:
        if self.show == "inactive":
            rows = inactive(rows)
        elif self.show == "not_joined":
            rows = [s for s in rows if not s.learner]
        elif self.show in ("meets", "misses"):
            rows = [s for s in rows if bool(self.rule.unmet(s)) == (self.show == "misses")]
        elif self.show:
            rows = [s for s in rows if s.state == self.show]
        if self.weak_in:
            masteries = ((s, s.topic(self.weak_in)[0]) for s in rows)
            rows = [s for s, mastery in masteries if mastery is not None and mastery < self.mark]
        if words := self.find.casefold():
            rows = [s for s in rows if words in s.name.casefold() or words in s.email]
        return rows

    def _sorted(self, rows: Sequence[Standing], column: Column) -> list[Standing]:
        known = [s for s in rows if column.value(s) is not None]
        known.sort(key=column.value, reverse=self.sort.startswith("-"))
        return known + [s for s in rows if column.value(s) is None]

    def cells(self, standing: Standing) -> list[Cell]:
        return [self._cell(standing.topic_row(name)) for name in self.topics]

    def _cell(self, topic: TopicRow) -> Cell:
        if (mastery := topic.mastery) is None:
            return Cell("–", "thin", topic)
        text = f"({int(mastery)})" if topic.too_few_answers else str(int(mastery))
        # Other topics alone must not color a cell against what its own answers say.
        disagrees = (100 * topic.right / topic.evidence >= self.mark) != (mastery >= self.mark)
        if topic.evidence < FEWEST_TO_COLOR or (topic.too_few_answers and disagrees):
            return Cell(text, "thin", topic)
        steps = sum(mastery >= self.mark + n * NEAR_THE_MARK for n in (-1, 0, 1))
        return Cell(text, ("far-below", "below", "above", "far-above")[steps], topic)

    def sheet(self) -> Iterator[list[Value]]:
        """Yield the header and the rows of every page, for export, rounded as on the screen."""
        yield [
            *(gettext("Learner"), gettext("Email"), pgettext("verdict", "Group")),
            *(gettext("Chance of passing"), gettext("Predicted score (%)")),
            *(gettext("Likely from (%)"), gettext("Likely to (%)")),
            *(gettext("On new questions (%)"), gettext("First answers")),
            *(gettext("On repeats (%)"), gettext("Repeats"), gettext("Last active")),
            *(gettext("Last timed mock"), gettext("Voucher rule")),
            *self.topics,
            gettext("Provisional"),
            *(label for name in self.topics for label in _detail_labels(name)),
            *(label for name in self.sections.values() for label in _section_labels(name)),
            gettext("Chance of passing (%)"),
        ]
        for s in self.rows:
            topics = [s.topic_row(name) for name in self.topics]
            yield [
                *(s.name, s.email, exported_verdict(s.state)),
                None if s.p_pass is None else str(chance_in_words(s.p_pass)),
                *map(_whole, (s.expected, s.low80, s.high80, s.new_percent)),
                *(s.evidence, _whole(s.repeat_percent), s.repeats),
                *(self._day(s.last_active), self._day(s.last_mock)),
                self._rule_status(s) if self.cohort.offers_vouchers else None,
                *(None if topic.mastery is None else int(topic.mastery) for topic in topics),
                _yes_or_no(s.provisional) if s.evidence else None,
                *(value for topic in topics for value in _details(topic)),
                *(
                    value
                    for score, n in map(s.section, self.sections)
                    for value in (_whole(score), n)
                ),
                whole_chance(s.p_pass),
            ]

    def _rule_status(self, standing: Standing) -> str:
        if standing.learner and standing.p_pass is None:
            return exported_verdict(standing.state)
        return self.rule.lacks(standing, _EXPORTED_LACKS) or pgettext("condition", "Met")

    def _day(self, moment: datetime | None) -> date | None:
        return moment.astimezone(self.cohort.zone).date() if moment else None


def _topic_column(name: str) -> Column:
    return Column(f"topic:{name}", name, lambda standing: standing.topic(name)[0])


def _section_column(name: str, label: object) -> Column:
    return Column(name, label, lambda standing: standing.section(name)[0])


def _section_labels(name: object) -> list[str]:
    labels = (gettext("%(section)s: predicted score (%%)"), gettext("%(section)s: first answers"))
    return [label % {"section": name} for label in labels]


def _detail_labels(name: str) -> list[str]:
    labels = (
        gettext("%(topic)s: correct"),
        gettext("%(topic)s: first answers"),
        gettext("%(topic)s: likely from (%%)"),
        gettext("%(topic)s: likely to (%%)"),
        gettext("%(topic)s: too few answers"),
    )
    return [label % {"topic": name} for label in labels]


def _details(topic: TopicRow) -> list[Value]:
    too_few = _yes_or_no(topic.too_few_answers) if topic.evidence else None
    return [topic.right, topic.evidence, _whole(topic.low80), _whole(topic.high80), too_few]


def _yes_or_no(value: bool) -> str:
    return gettext("Yes") if value else gettext("No")


def _whole(value: float | None) -> int | None:
    return None if value is None else round(value)
