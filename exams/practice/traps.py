"""The traps that caught a learner. The Practice and Readiness pages show this one list."""

from collections import defaultdict
from typing import NamedTuple

from django.utils.translation import gettext

from exams.practice.selections import Shelves


class Trap(NamedTuple):
    name: str
    times: int
    misconception: str = ""
    questions: str = ""  # to drill, where their authors have named no misconception
    among: int = 0  # questions that share the misconception


def traps_of(shelves: Shelves) -> list[Trap]:
    """Return the traps that caught the learner, most common first.

    Those without a misconception that the bank still names are grouped by topic.
    """
    named = {name: Trap(name, times, name, among=size) for name, times, size in shelves.drills}
    unnamed = defaultdict(list)
    for question, misconception in sorted(shelves.trapped.items()):
        if misconception not in named:
            unnamed[shelves.entries[question].topic].append(str(question))
    title = gettext("Traps in %(topic)s")
    by_topic = [
        Trap(title % {"topic": topic}, len(ids), questions=",".join(ids))
        for topic, ids in unnamed.items()
    ]
    return sorted([*named.values(), *by_topic], key=lambda trap: -trap.times)
