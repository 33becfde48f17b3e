"""The front page's examples. They are from no bank, so reading them spends no question."""

from functools import cache
from typing import NamedTuple

from django.utils.html import escape
from django.utils.translation import gettext as _

from questions import labs
from questions.blueprints.stock import OPEN_POOLS
from questions.models import Question
from questions.types.base import Line
from questions.versions.breakdowns import Explained

_LAB = {"start": {"hosts": {"web01": {"services": {"nginx": "failed"}}}}}
_COMMANDS = ("systemctl is-active nginx", "systemctl start nginx", "systemctl is-active nginx")


class Explanation(NamedTuple):
    stem: str
    trap: str
    rows: list[Explained]


class Command(NamedTuple):
    prompt: str
    line: str
    output: str


def explanation() -> Explanation:
    """Return two options of a question, as a learner who chose its trap sees them."""
    tempting = Line("a", escape(_("About 7 hours")), right=False, chosen=True)
    correct = Line("b", escape(_("About 43 minutes")), right=True)
    return Explanation(
        _("A service must be available 99.9%% of the time. How long can it be down in 30 days?")
        % (),
        _("Treating 99.9%% as about 99%%. The extra nine divides the downtime by ten.") % (),
        [
            Explained(tempting, escape(_("That is 1%% of 720 hours.") % ()), True, "A"),
            Explained(correct, escape(_("0.1%% of 720 hours is 43.2 minutes.") % ()), False, "B"),
        ],
    )


def site_has_labs() -> bool:
    return Question.objects.filter(type="lab", pool__in=OPEN_POOLS, live__isnull=False).exists()


@cache
def lab() -> list[Command]:
    """Return a few commands, with what the simulation prints for them."""
    example = labs.Lab.model_validate(_LAB)
    state, commands = labs.start(example), []
    for line in _COMMANDS:
        step = labs.run(example, state, line)
        commands.append(Command(labs.prompt(example, state), line, step.output))
        state = step.state
    return commands
