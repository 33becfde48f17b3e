"""Choosing the questions of a form. The work grows with the form, not with the bank."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from fractions import Fraction
from random import Random
from typing import TypeVar

from courseiva.phrases import Phrase, PhraseText, nphrase, phrase
from questions.blueprints.sections import Counts
from questions.blueprints.stock import OPEN_POOLS, Entry, Stock
from questions.blueprints.weights import apportion, apportion_within

T = TypeVar("T")


@dataclass(frozen=True)
class Form:
    entries: Sequence[Entry]
    notes: Sequence[str] = ()  # where it falls short of what was asked for

    @property
    def counts(self) -> Counts:
        labs = sum(entry.is_lab for entry in self.entries)
        return Counts(len(self.entries) - labs, labs)


def draw(
    stock: Stock,
    length: int,
    *,
    random: Random,
    seen: Mapping[int, datetime],
    without: Collection[int] = frozenset(),
    pools: Sequence[str] = OPEN_POOLS,
    weights: Mapping[str, Fraction] | None = None,
    labs: int = 0,
) -> Form:
    """Draw a form: unseen questions first, in the order of `pools`; then those seen longest ago.

    `weights` stand in for the blueprint's, as for a quiz on some of its topics. The `labs`
    follow the `length` questions.
    """
    weights = stock.weights if weights is None else weights
    available = stock.counts(pools, without)
    picker = _Picker(stock, apportion_within(length, weights, available), seen, without, pools)
    for topic in weights:
        picker.fill(topic, random)
    entries = keep_cases_together(list(picker.chosen.values()), random)
    notes = list(
        map(PhraseText, _notes(length, len(entries), apportion(length, weights), available))
    )
    free = [
        lab
        for lab in stock.labs.values()
        if lab.pool in pools and lab.question not in without and weights.get(lab.topic)
    ]
    if len(free) < labs:
        told = nphrase(
            "Only %(count)s of the %(wanted)s labs is available.",
            "Only %(count)s of the %(wanted)s labs are available.",
            len(free),
            wanted=labs,
        )
        notes.append(PhraseText(told if free else phrase("No labs are available.")))
    return Form([*entries, *_pick_labs(free, labs, random, seen, pools)], notes)


def _pick_labs(
    free: Sequence[Entry],
    count: int,
    random: Random,
    seen: Mapping[int, datetime],
    pools: Sequence[str],
) -> list[Entry]:
    """Pick labs in the same order as questions, and from different topics where there is a choice.

    They are too few to split by weight: the lighter topics would never get one.
    """
    left, chosen = list(_shuffled(free, random)) if count else [], list[Entry]()

    def turn(lab: Entry) -> tuple[float, int, int]:
        if lab.question in seen:
            return seen[lab.question].timestamp(), 0, 0
        return 0, pools.index(lab.pool), sum(each.topic == lab.topic for each in chosen)

    while left and len(chosen) < count:
        chosen.append(min(left, key=turn))
        left.remove(chosen[-1])
    return chosen


def keep_cases_together(entries: Sequence[Entry], random: Random) -> list[Entry]:
    """Return the entries shuffled, with each case study in its author's order, and labs last."""
    groups: dict[tuple[str, int], list[Entry]] = {}
    for entry in sorted(entries):
        group = ("case", entry.case) if entry.case else ("question", entry.question)
        groups.setdefault(group, []).append(entry)
    mixed = (entry for group in _shuffled(list(groups.values()), random) for entry in group)
    return sorted(mixed, key=lambda entry: entry.is_lab)


class _Picker:
    def __init__(
        self,
        stock: Stock,
        room: dict[str, int],
        seen: Mapping[int, datetime],
        without: Collection[int],
        pools: Sequence[str],
    ) -> None:
        self.stock, self.room, self.seen, self.without, self.pools = (
            stock,
            room,
            seen,
            without,
            pools,
        )
        self.chosen: dict[int, Entry] = {}
        self.taken: Counter[tuple[str, int | None]] = Counter()  # by topic and objective

    def fill(self, topic: str, random: Random) -> None:
        passed_over: list[Entry] = []
        for entry in (e for pool in self.pools for e in self._spread(topic, pool, random)):
            if not self.room[topic]:
                return
            if self._is_free(entry) and (entry.question in self.seen or not self._take_case(entry)):
                passed_over.append(entry)
        # Part of a case study is better than a repeat.
        unseen = [entry for entry in passed_over if entry.question not in self.seen]
        repeats = [entry for entry in passed_over if entry.question in self.seen]
        for entry in [*unseen, *sorted(repeats, key=lambda entry: self.seen[entry.question])]:
            if self.room[topic] and self._is_free(entry):
                self._take(entry)

    def _spread(self, topic: str, pool: str, random: Random) -> Iterator[Entry]:
        """Yield a shelf in random order, each time from the objective furthest below its share.

        Objectives get equal shares. Questions without one get their share of the shelf, so that
        the first few that an author files do not turn up in every form.
        """
        groups = self.stock.by_objective(topic, pool)
        if len(groups) < 2:
            yield from _shuffled(self.stock.shelf(topic, pool), random)
            return
        unfiled = len(groups.get(None, ()))
        each = (len(self.stock.shelf(topic, pool)) - unfiled) / (len(groups) - bool(unfiled))
        shares = {key: unfiled if key is None else each for key in groups}
        luck = {key: random.random() for key in groups}
        left = {key: _shuffled(entries, random) for key, entries in groups.items()}
        while left:
            behind = min(left, key=lambda key: (self.taken[topic, key] + luck[key]) / shares[key])
            if entry := next(left[behind], None):
                yield entry
            else:
                del left[behind]

    def _is_free(self, entry: Entry) -> bool:
        taken = entry.question in self.chosen or entry.question in self.without
        return entry.pool in self.pools and not taken

    def _take_case(self, entry: Entry) -> bool:
        """Take the question, with the unseen rest of its case study, if there is room for all."""
        case = [
            e for e in self.stock.case_of(entry) if self._is_free(e) and e.question not in self.seen
        ]
        topics = [each.topic for each in case]
        if any(topics.count(topic) > self.room.get(topic, 0) for topic in topics):
            return False
        for each in case:
            self._take(each)
        return True

    def _take(self, entry: Entry) -> None:
        self.chosen[entry.question] = entry
        self.room[entry.topic] -= 1
        self.taken[entry.topic, entry.objective] += 1


def _shuffled(things: Sequence[T], random: Random) -> Iterator[T]:
    """Fisher–Yates, one step for each thing taken, and without touching `things`."""
    moved: dict[int, int] = {}
    for place in range(len(things)):
        other = random.randrange(place, len(things))
        yield things[moved.get(other, other)]
        moved[other] = moved.get(place, place)


def _notes(
    length: int, drawn: int, wanted: Mapping[str, int], available: Mapping[str, int]
) -> list[Phrase]:
    if drawn < length:
        shorter = nphrase(
            "Only %(count)s of the %(wanted)s questions is available, so this is shorter.",
            "Only %(count)s of the %(wanted)s questions are available, so this is shorter.",
            drawn,
            wanted=length,
        )
        return [shorter]
    return [
        nphrase(
            "%(topic)s has %(available)s of the %(count)s question that it needs. "
            "The rest come from other topics.",
            "%(topic)s has %(available)s of the %(count)s questions that it needs. "
            "The rest come from other topics.",
            count,
            topic=topic,
            available=available.get(topic, 0),
        )
        for topic, count in wanted.items()
        if available.get(topic, 0) < count
    ]
