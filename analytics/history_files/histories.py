"""Learners' answers, the form to predict, and the learners to predict it for."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from sys import intern

from analytics.ability import Answer, Item, Section
from analytics.history_files.sheets import MISSING, Say, Sheet, listed, plain
from analytics.history_files.times import UnclearTimeError, read_times

_YES = ("true", "t", "yes", "y", "right", "correct", "✓", "✔")
_NO = ("false", "f", "no", "n", "wrong", "incorrect", "✗", "✘")
_WORDS = dict.fromkeys(_YES, 1.0) | dict.fromkeys(_NO, 0.0)


def read_form(path: Path, *, say: Say) -> list[Section]:
    sheet = Sheet(path, ["question", "topic"], say=say)
    topics: defaultdict[str, list[Item]] = defaultdict(list)
    rows: dict[str, int] = {}
    for row, (question, topic) in sheet:
        if not question:
            raise sheet.error("The question is empty.", row)
        if rows.setdefault(question, row) != row:
            raise sheet.error(f'"{question}" is already on row {rows[question]}.', row)
        items = topics[plain(topic)]
        items.append(Item(question, items[0].topic if items else topic))
    if not topics:
        raise sheet.error("The form has no questions.")
    if "" in topics and len(topics) > 1:
        raise sheet.error("The topic is empty.", rows[topics[""][0].question])
    return [Section(items[0].topic, len(items), items) for items in topics.values()]


def read_learners(path: Path, *, say: Say) -> list[str]:
    sheet = Sheet(path, ["learner"], say=say)
    learners = list(dict.fromkeys(learner for _, (learner,) in sheet if learner))
    if not learners:
        raise sheet.error("It lists no learners.")
    return learners


def read_histories(
    path: Path, form: Sequence[Section], *, say: Say, day_first: bool | None = None
) -> dict[str, list[Answer]]:
    """Read each learner's answers in file order, with topics spelled as `form` spells them."""
    sheet = Sheet(path, ["learner", "question", "topic", "correct"], ["answered_at"], say=say)
    rows, blank = [], 0
    first_rows: dict[str, int] = {}  # of each time, to point at one that cannot be read
    for row, (learner, question, topic, correct, time) in sheet:
        if not (learner and question):
            raise sheet.error(f"The {'question' if learner else 'learner'} is empty.", row)
        credit = _credit(correct)
        if credit is not None:
            rows.append((intern(learner), intern(question), intern(topic), credit, time))
            first_rows.setdefault(time, row)
        elif correct.casefold() in MISSING:
            blank += 1
        else:
            raise sheet.error(f'"correct" is "{correct}". Write 1, 0 or a share like 0.5.', row)
    try:
        times = read_times(first_rows, day_first=day_first)
    except UnclearTimeError as error:
        raise sheet.error(str(error), first_rows[error.text]) from error
    if blank:
        sheet.warn(f'Rows with nothing under "correct" were left out: {blank:,}.')

    topics = _spellings(sheet, list(dict.fromkeys(row[2] for row in rows)), form)
    histories: defaultdict[str, list[Answer]] = defaultdict(list)
    for learner, question, topic, credit, time in rows:
        histories[learner].append(Answer(question, topics[topic], credit, times[time]))
    return dict(histories)


def _spellings(sheet: Sheet, topics: list[str], form: Sequence[Section]) -> dict[str, str]:
    known = {plain(section.topic): section.topic for section in form}
    if form and (others := [topic for topic in topics if plain(topic) not in known]):
        sheet.warn(f"Topics not on the form count only toward overall ability: {listed(others)}.")
    answered = set(map(plain, topics))
    if untried := [topic for name, topic in known.items() if name not in answered]:
        sheet.warn(f"Nobody has answered in these topics of the form: {listed(untried)}.")
    return {topic: known.setdefault(plain(topic), topic) for topic in topics}


@lru_cache(maxsize=256)
def _credit(text: str) -> float | None:
    if text.casefold() in _WORDS:
        return _WORDS[text.casefold()]
    try:
        number = float(text.removesuffix("%").replace(",", "."))
    except ValueError:
        return None
    credit = number / 100 if text.endswith("%") else number
    return credit if 0 <= credit <= 1 else None
