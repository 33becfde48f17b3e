"""The days from now to the exam. Nothing is stored, so a missed day only redraws the rest."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from itertools import pairwise
from math import ceil
from typing import NamedTuple

DAY = timedelta(days=1)
_MOCKS_APART = 3 * DAY  # time to learn from one before the next, or before the exam
_FIRST_REVIEW = 2 * DAY  # about when a new question comes back
_REVIEW_TIME = 0.6  # of a new question's
_LEAST_MINUTES = 5
_BLOCK = 5  # questions of one topic at a time, so that a day has a focus
_FEWEST_NEW, _MOST_NEW, _MOST_REVIEWS, _MOST_AGAIN = 5, 100, 80, 20
_NOTE_MINUTES, _MOST_NOTES = 4, 2
_READING_SHARE = 1 / 4  # of a day, though a short day still has one note
NEW_AFTER_A_NOTE = 2  # questions on its objective


class Topic(NamedTuple):
    name: str
    to_gain: float  # points of the exam's 100
    unseen: int  # not counting those set aside for mock exams
    seen: int = 0
    practised: int = 0  # since the plan began


class Note(NamedTuple):
    """A study note to read before practice on its objective."""

    label: str
    topic: str
    url: str = ""
    questions: frozenset[int] = frozenset()
    is_read: bool = False  # today


class Timed(NamedTuple):
    questions: int
    minutes: int


class Labs(NamedTuple):
    """The labs that practice has for a learner."""

    left: int = 0  # unseen or missed, and not set aside for mock exams
    minutes: int = 0  # for each
    last: date | None = None  # when they last did one


_NONE = Timed(0, 0)
_NO_LABS = Labs()


@dataclass(frozen=True)
class Situation:
    today: date
    exam_date: date
    minutes: int  # a day
    question_minutes: float  # to answer a new one and read its explanation
    topics: Sequence[Topic]
    reviews: Mapping[date, int] = field(default_factory=dict)  # overdue ones too
    mocks: Collection[date] = ()
    mock: Timed = _NONE
    diagnostic: Timed = _NONE  # if it is still to be taken
    spent_today: int = 0
    notes: Sequence[Note] = ()  # in the order in which to read them
    set_aside: int = 0  # unseen questions, for the mock exams
    labs: Labs = _NO_LABS


@dataclass(frozen=True)
class Day:
    on: date
    minutes: int
    diagnostic: bool = False
    mock: bool = False
    reviews: int = 0
    new: Mapping[str, int] = field(default_factory=dict)  # by topic
    again: Mapping[str, int] = field(default_factory=dict)  # seen before, but not due
    reading: Sequence[Note] = ()
    labs: int = 0

    @property
    def is_empty(self) -> bool:
        work = (self.diagnostic, self.mock, self.reviews, self.new, self.again, self.labs)
        return not any(work) and all(note.is_read for note in self.reading)


def mock_days(
    *, started: date, exam_date: date, earliest: date, last_taken: date | None
) -> list[date]:
    """Return the dates of the mock exams still to take.

    The dates are set at the start of the plan, and a missed one moves to `earliest`.
    """
    span = (exam_date - started).days
    last = span - min(_MOCKS_APART.days, max(1, span // 4))
    count = 1 + (span >= 7) + (span >= 42)
    planned = [started + DAY * (last * number // count) for number in range(1, count + 1)]
    owed = [max(d, earliest) for d in planned if not last_taken or d - last_taken >= _MOCKS_APART]
    return [
        day
        for day, following in pairwise([*owed, date.max])
        if day < exam_date and following - day >= _MOCKS_APART
    ]


def days_of(situation: Situation) -> list[Day]:
    """Return the work for each day from today to the day before the exam."""
    planner = _Planner(situation)
    count = (situation.exam_date - situation.today).days
    return [planner.plan(situation.today + DAY * number) for number in range(count)]


class _Planner:
    def __init__(self, situation: Situation) -> None:
        self.situation = situation
        topics = situation.topics
        self.unseen = Counter({topic.name: topic.unseen for topic in topics})
        self.seen = Counter({topic.name: topic.seen for topic in topics})
        self.practiced = Counter({topic.name: topic.practised for topic in topics})
        self.notes = list(situation.notes)
        self.set_aside = situation.set_aside
        self.labs = situation.labs
        self.due = Counter(situation.reviews)
        self.overdue = sum(n for day, n in self.due.items() if day < situation.today)

    def plan(self, day: date) -> Day:
        given = self.situation
        if day > given.today:
            self.notes = [note for note in self.notes if not note.is_read]
        self.overdue += self.due[day]
        if day == given.today and given.diagnostic.questions:
            self.due[day + _FIRST_REVIEW] += given.diagnostic.questions
            return Day(day, given.diagnostic.minutes, diagnostic=True)
        if day in given.mocks:
            self.due[day + _FIRST_REVIEW] += given.mock.questions
            self._draw_mock()
            self.labs = self.labs._replace(last=day)
            return Day(day, given.mock.minutes, mock=True)
        if day == given.today and given.spent_today:
            left = given.minutes - given.spent_today
            enough = left >= max(_LEAST_MINUTES, given.question_minutes)
            return self._practice(day, left) if enough else Day(day, 0)
        return (
            self._with_a_lab(day) if self._is_lab_day(day) else self._practice(day, given.minutes)
        )

    def _is_lab_day(self, day: date) -> bool:
        """Labs are spread evenly from the last one to the exam, and never two days in a row."""
        count, _minutes, last = self.labs
        if not count or not last:
            return bool(count)
        return (day - last).days >= max(2, (self.situation.exam_date - last).days // (count + 1))

    def _with_a_lab(self, day: date) -> Day:
        """A lab cannot be split, so it may fill a short day, or run over."""
        self.labs = self.labs._replace(left=self.labs.left - 1, last=day)
        left = self.situation.minutes - self.labs.minutes
        enough = left >= max(_LEAST_MINUTES, self.situation.question_minutes)
        rest = self._practice(day, left) if enough else Day(day, 0)
        return replace(rest, minutes=rest.minutes + self.labs.minutes, labs=1)

    def _draw_mock(self) -> None:
        """A mock exam takes the questions set aside for it, and then any others that are unseen."""
        wanted = self.situation.mock.questions
        reserved = min(wanted, self.set_aside)
        self.set_aside -= reserved
        for _ in range(min(wanted - reserved, self.unseen.total())):
            ((fullest, _count),) = self.unseen.most_common(1)
            self.unseen[fullest] -= 1
            self.seen[fullest] += 1

    def _take_notes(self, minutes: int) -> list[Note]:
        fitting = int((minutes - self.situation.question_minutes) / _NOTE_MINUTES)
        usual = max(1, int(minutes * _READING_SHARE / _NOTE_MINUTES))
        count = max(0, min(fitting, usual, _MOST_NOTES))
        taken, self.notes = self.notes[:count], self.notes[count:]
        return taken

    def _ration(self, day: date) -> int:
        """New questions are made to last, since only they can show that the learner improved."""
        given, unseen = self.situation, self.unseen.total()
        mocks = sum(mock > day for mock in given.mocks)
        spare = unseen - max(0, mocks * given.mock.questions - self.set_aside)
        days_left = (given.exam_date - day).days - mocks
        return min(unseen, _MOST_NEW, max(_FEWEST_NEW, ceil(spare / days_left)))

    def _practice(self, day: date, minutes: int) -> Day:
        given = self.situation
        reading = self._take_notes(minutes)
        minutes -= len(reading) * _NOTE_MINUTES
        room = max(1, minutes / given.question_minutes)  # in new questions
        ration = self._ration(day)
        due = min(self.overdue, _MOST_REVIEWS)
        # A backlog of reviews may take half the day, and whatever new questions leave.
        new = min(ration, max(1, int(room - min(due * _REVIEW_TIME, room / 2))))
        repeats = int((room - new) / _REVIEW_TIME)
        reviews = min(due, repeats)
        again = self._share(
            min(repeats - reviews, _MOST_AGAIN, self.seen.total() - reviews), self.seen
        )
        first_time = self._share(new, self.unseen, reading)

        self.unseen -= first_time
        self.seen += first_time
        self.overdue -= reviews
        self.due[day + _FIRST_REVIEW] += new
        taken = (new + (reviews + again.total()) * _REVIEW_TIME) * given.question_minutes
        taken += sum(not note.is_read for note in reading) * _NOTE_MINUTES
        return Day(
            day,
            round(taken),
            reviews=reviews,
            new=dict(first_time),
            again=dict(again),
            reading=reading,
        )

    def _share(self, count: int, stock: Counter[str], notes: Sequence[Note] = ()) -> Counter[str]:
        """Over the whole plan, each topic's share follows the points that it could add."""
        shares: Counter[str] = Counter()
        for note in notes:
            left = stock[note.topic] - shares[note.topic]
            shares += Counter({note.topic: min(NEW_AFTER_A_NOTE, left, count - shares.total())})
        self.practiced += shares
        while (wanted := count - shares.total()) > 0:
            stocked = [t for t in self.situation.topics if stock[t.name] > shares[t.name]]
            name = max(stocked, key=lambda t: t.to_gain / (_BLOCK + self.practiced[t.name])).name
            block = wanted if wanted < 1.5 * _BLOCK else _BLOCK
            block = min(block, stock[name] - shares[name])
            shares[name] += block
            self.practiced[name] += block
        return shares
