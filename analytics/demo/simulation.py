"""Simulated answers. They are graded by the same code as anyone's; only the dates are set back."""

from collections.abc import Collection, Mapping
from datetime import datetime, timedelta
from random import Random
from uuid import uuid4

from django.utils import timezone

from analytics.demo.people import Habits
from courseiva.accounts.models import User
from courseiva.db.bulk import update_rows
from exams.attempts import creation, draws, submission
from exams.labs.terminals import Terminal
from exams.models import Attempt, Item, LabWork
from questions.blueprints.question_cache import stock_of
from questions.blueprints.stock import Entry
from questions.models import Blueprint, Version
from questions.types.lab import WORKED, lab_in

COURSE_DAYS = 35
QUIZ_LENGTH = 15
_HARDNESS = {"easy": -0.1, "hard": 0.12}
_FALLS_FOR_TRAPS = 0.65


def days_ago(days: float) -> datetime:
    return timezone.now() - timedelta(days=days)


class Student:
    """A simulated learner. Chance decides which questions they miss; their habits, how many."""

    def __init__(
        self, learner: User, habits: Habits, blueprint: Blueprint, versions: Mapping[int, Version]
    ) -> None:
        self.versions = versions
        self.learner, self.habits, self.blueprint = learner, habits, blueprint
        self.random = Random(learner.email)
        self.stock = stock_of(blueprint)
        self.seen: dict[int, datetime] = {}
        # Some topics are hard for the whole class, and some for this learner.
        self.blind_spots = {
            topic: Random(topic).gauss(0, 0.2) + self.random.gauss(0, 0.14)
            for topic in self.stock.weights
        }

    def study(self, since: int, until: int, without: Collection[int]) -> None:
        """Take their own quizzes and mock exams, from `since` days ago until before `until`."""
        habits, modes = self.habits, Attempt.Mode
        planned = dict.fromkeys(habits.quizzes[1:], (modes.QUIZ, QUIZ_LENGTH))
        planned |= dict.fromkeys(habits.quizzes[:1], (modes.DIAGNOSTIC, creation.DIAGNOSTIC_LENGTH))
        planned |= dict.fromkeys(habits.own_mocks, (modes.MOCK, self.blueprint.length))
        for day in range(since, until, -1):
            if day in planned:
                self._take(*planned[day], day, set(without))

    def _take(self, mode: Attempt.Mode, length: int, day: int, without: set[int]) -> None:
        if mode == Attempt.Mode.MOCK and self.habits.crams:
            without |= self.stock.entries.keys() - self.seen.keys()
        labs = self.blueprint.labs if mode == Attempt.Mode.MOCK else 0
        form = draws.draw(
            self.stock, length, random=self.random, seen=self.seen, without=without, labs=labs
        )
        minutes = self.blueprint.minutes_for(length, labs)
        self.hand_in(
            creation.begin(self.learner, self.blueprint, form, mode=mode, minutes=minutes), day
        )

    def hand_in(self, attempt: Attempt, day: float) -> None:
        assert attempt.deadline
        started, allowed = (
            days_ago(day + self.random.random() / 2),
            attempt.deadline - attempt.started,
        )
        attempt.started, attempt.deadline = started, started + allowed
        attempt.save(update_fields=["started", "deadline"])

        ordered = list(attempt.items.only("attempt", "question", "version").order_by("question"))
        right, now = self._answers_correctly(ordered, day), started
        for item in ordered:
            version, is_right = self.versions[item.version_id], item.question_id in right
            if version.kind.is_hands_on:
                item.seconds = self.random.randint(600, 1000)
                item.response = self._work_on(item, version, finishes=is_right)
            else:
                item.seconds = self.random.randint(45, 125)
                item.response = self._response(version, right=is_right)
            item.answered = now = now + timedelta(seconds=item.seconds)
            self.seen[item.question_id] = started
        update_rows(ordered, ["response", "answered", "seconds"])
        submission.grade(attempt, now)
        Attempt.objects.filter(pk=attempt.pk, keys_withheld=False).update(reviewed=now)

    def _answers_correctly(self, items: list[Item], day: float) -> set[int]:
        entries = [self.stock.entries[item.question_id] for item in items]
        new = [entry for entry in entries if entry.question not in self.seen]
        repeats = [entry for entry in entries if entry.question in self.seen]
        on_new = self.habits.level - self.habits.gain * day / COURSE_DAYS
        return self._easiest(new, on_new) | self._easiest(repeats, self.habits.on_repeats)

    def _easiest(self, entries: list[Entry], share: float) -> set[int]:
        def hardness(entry: Entry) -> float:
            luck = self.random.gauss(0, 0.3)
            return _HARDNESS.get(entry.difficulty, 0) + self.blind_spots[entry.topic] + luck

        return {e.question for e in sorted(entries, key=hardness)[: round(share * len(entries))]}

    def _work_on(self, item: Item, version: Version, *, finishes: bool) -> list[str]:
        """Type the lab's solution, or only its first two thirds, and return the response."""
        lab = lab_in(version.key)
        terminal = Terminal(lab, LabWork(item=item), [], offers_help=False)
        for step in lab.solution if finishes else lab.solution[: len(lab.solution) * 2 // 3]:
            terminal.run(uuid4(), step.line)
        return WORKED

    def _response(self, version: Version, *, right: bool) -> list[str]:
        key = version.kind.right_response(version.key)
        if right:
            return key
        match version.kind.control:
            case "choice" | "hotspot":
                others = [each["id"] for each in version.prompt["options"] if each["id"] not in key]
                traps = [option for option in others if option in version.feedback["trapped"]]
                tempted = self.random.random() < _FALLS_FOR_TRAPS
                return [*key[1:], self.random.choice((tempted and traps) or others)]
            case "typed":
                return ["-1"]
            case "ordering":
                return key[::-1]
        return key[:1]
