"""What someone who knows nothing would score on the single-answer questions."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import sqrt

from courseiva.translation import gettext
from questions.lint.similarity import likeness
from questions.records import Option, Question
from questions.types import TYPES

_STANDARD_ERRORS = 2.5  # several strategies are tried, so one may be lucky
_MARGIN = 0.08  # in a large bank a smaller edge is real, but of little use
_WORD = re.compile(r"[\w./-]+")
_NUMBER = re.compile(r"(?:(?<!\w)[-−])?\d[\d,]*(?:\.\d+)?")
_LONGEST_QUANTITY = 40  # characters, with its unit; a longer option is a sentence


@dataclass(frozen=True)
class Strategy:
    name: str
    wins: int  # questions where it finds the key outright
    score: float  # 0 to 1; ties are broken at random
    beats_chance: bool


@dataclass(frozen=True)
class Guessing:
    questions: int
    chance: float
    strategies: tuple[Strategy, ...]
    longest_keys: tuple[Question, ...]  # worst first

    @property
    def guessable(self) -> bool:
        return any(strategy.beats_chance for strategy in self.strategies)


def guessing(bank: Sequence[Question]) -> Guessing | None:
    questions = [
        question
        for question in bank
        if TYPES[question.type].is_one_of_many
        and len(question.options) > 1
        and sum(option.correct for option in question.options) == 1
    ]
    if not questions:
        return None
    odds = [1 / len(question.options) for question in questions]
    chance = sum(odds) / len(odds)
    luck = _STANDARD_ERRORS * sqrt(sum(p * (1 - p) for p in odds)) / len(odds)

    def tried(name: str, expected: Callable[[Question], float]) -> Strategy:
        scores = [expected(question) for question in questions]
        score = sum(scores) / len(scores)
        return Strategy(name, scores.count(1), score, score > chance + max(luck, _MARGIN))

    places = range(min(6, max(len(question.options) for question in questions)))
    strategies = (
        tried(gettext("the longest option"), _by_length(max)),
        tried(gettext("the shortest option"), _by_length(min)),
        tried(gettext("the option most like the others"), _most_alike),
        tried(gettext("the middle number"), _middle_number),
        *(
            tried(gettext("position %(number)s") % {"number": place + 1}, _by_place(place))
            for place in places
        ),
    )
    longest = sorted((q for q in questions if lead(q) > 0), key=lead, reverse=True)
    return Guessing(len(questions), chance, strategies, tuple(longest))


def lead(question: Question) -> int:
    """By how many characters the key is longer than every distractor."""
    key = max(len(option.text) for option in question.options if option.correct)
    return key - max(len(option.text) for option in question.options if not option.correct)


def _by_length(extreme: Callable[[list[int]], int]) -> Callable[[Question], float]:
    def expected(question: Question) -> float:
        length = extreme([len(option.text) for option in question.options])
        tied = [option for option in question.options if len(option.text) == length]
        return sum(option.correct for option in tied) / len(tied)

    return expected


def _most_alike(question: Question) -> float:
    """Distractors that are written by varying the key each share words with it."""
    words = [frozenset(_WORD.findall(option.text.casefold())) for option in question.options]
    shared = [
        round(sum(likeness(own, other) for other in words[:place] + words[place + 1 :]), 6)
        for place, own in enumerate(words)
    ]
    tied = [
        each for each, sum_ in zip(question.options, shared, strict=True) if sum_ == max(shared)
    ]
    return sum(option.correct for option in tied) / len(tied)


def by_size(question: Question) -> list[Option]:
    """Return the options from smallest to largest if each is one number, and otherwise none."""
    sizes = {}
    for option in question.options:
        numbers = _NUMBER.findall(option.text)
        if len(numbers) == 1 and len(option.text) < _LONGEST_QUANTITY:
            sizes[float(numbers[0].replace(",", "").replace("−", "-"))] = option
    return [sizes[size] for size in sorted(sizes)] if len(sizes) == len(question.options) else []


def _middle_number(question: Question) -> float:
    """Avoids the smallest and the largest number, and guesses where options are not numbers."""
    candidates = by_size(question)[1:-1] or question.options
    return sum(option.correct for option in candidates) / len(candidates)


def _by_place(place: int) -> Callable[[Question], float]:
    """As learners see the question: shuffling spreads the key over the places not pinned."""

    def expected(question: Question) -> float:
        option = question.options[min(place, len(question.options) - 1)]
        if option.pinned or not question.shuffle:
            return float(option.correct)
        loose = [each for each in question.options if not each.pinned]
        return sum(each.correct for each in loose) / len(loose)

    return expected
