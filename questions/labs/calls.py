"""What a simulated command is given, and the ways in which it can end."""

from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, Self

from courseiva.phrases import Phrase, Value, phrase
from courseiva.translation import gettext
from questions.labs import limits
from questions.labs.patterns import regex
from questions.labs.state.hosts import Host
from questions.labs.state.world import Login, World

if TYPE_CHECKING:
    from questions.labs.records import Lab


class NotSimulated(Exception):
    """Something that may be valid on a real system. The whole step is undone.

    It is given what was typed, or a whole sentence if that would not say enough.
    """

    def __init__(self, what: str | Phrase) -> None:
        super().__init__(what)
        if not isinstance(what, Phrase):
            what = phrase("This lab does not simulate “%(what)s”.", what=what)
        shortened: dict[str, Value] = {name: str(each)[:200] for name, each in what.values.items()}
        self.notice = replace(what, values=shortened)

    @staticmethod
    def without(what: str, part: str) -> "NotSimulated":
        return NotSimulated(
            phrase(
                "This lab does not simulate “%(what)s” without “%(part)s”.", what=what, part=part
            )
        )

    @staticmethod
    def within(what: str, mode: str) -> "NotSimulated":
        return NotSimulated(
            phrase("This lab does not simulate “%(what)s” in %(mode)s mode.", what=what, mode=mode)
        )


class Sleeping(NotSimulated):
    """`sleep` in a job or a pod, which keeps it running and leaves the lab's clock alone."""

    def __init__(self, seconds: int) -> None:
        super().__init__(f"sleep {seconds}")
        self.seconds = seconds


class Failure(Exception):
    """An error that the real command gives too, in its words."""

    def __init__(self, message: str = "", status: int = 1) -> None:
        super().__init__(message)
        self.status = status


class Stream:
    def __init__(self, *, is_screen: bool = False) -> None:
        self.is_screen = is_screen
        self.parts: list[str] = []
        self.size = 0

    def write(self, text: str) -> None:
        self.size += len(text)
        limits.check_text(self.size)
        self.parts.append(text)

    def worded(self, remark: Phrase) -> str:
        """Return our own words for this stream. They are translated only for the screen.

        A check may read what goes to a file or a pipe, and no grade may depend on the language.
        """
        return str(remark) if self.is_screen else remark.pattern % remark.values

    def text(self) -> str:
        return "".join(self.parts)


@dataclass
class Budget:
    """What one step has used. The jobs and pods that it starts share a budget of their own."""

    commands: int = 0
    unsettled: bool = False
    settling: bool = False
    jobs: "Budget | None" = None

    def spend(self) -> None:
        self.commands += 1
        if self.commands > limits.COMMANDS:
            message = gettext("One step can run at most %(limit)s commands. It was not run.")
            raise limits.LimitError(message % {"limit": limits.COMMANDS})


@dataclass
class Call:
    """A running command's surroundings. It changes `world`, which is this step's own copy."""

    lab: "Lab"
    world: World
    login: Login
    out: Stream
    err: Stream
    stdin: str | None = None  # None for the keyboard
    terminal: bool = True  # whether the output goes to the screen
    depth: int = 0
    budget: Budget = field(default_factory=Budget)

    @classmethod
    def at_prompt(cls, lab: "Lab", world: World) -> Self:
        screen = Stream(is_screen=True)
        return cls(lab, world, world.logins[-1], screen, screen)

    @property
    def host(self) -> Host:
        return self.world.hosts[self.login.host]

    @property
    def is_root(self) -> bool:
        return self.login.user == "root"

    def print(self, *lines: str) -> None:
        for line in lines:
            self.out.write(f"{line}\n")

    def remark(self, words: Phrase) -> None:
        self.print(self.out.worded(words))

    def warn(self, line: str) -> None:
        self.err.write(f"{line}\n")

    def nested(self, **changes: Any) -> Self:
        limits.check_depth(self.depth + 1)
        return replace(self, depth=self.depth + 1, **changes)

    def piped(self, **changes: Any) -> Self:
        return self.nested(out=Stream(), terminal=False, **changes)

    def subshell(self, **changes: Any) -> Self:
        """Return a call with a copy of the login, changed as given."""
        return self.nested(login=self.login.model_copy(update=changes, deep=True))


def compiled(pattern: str, *, ignore_case: bool = False) -> Any:
    """Return a learner's regular expression. What RE2 refuses may be valid elsewhere."""
    try:
        return regex(pattern, ignore_case=ignore_case)
    except ValueError:
        raise NotSimulated(pattern) from None


def is_number(text: str) -> bool:
    return text.isascii() and text.isdigit() and len(text) < 10
