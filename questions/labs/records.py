"""A lab as its author writes it. The task is the question's stem."""

from typing import Any, Self

from pydantic import Field, field_validator, model_validator

from courseiva.translation import gettext
from questions.labs.conditions import Condition
from questions.labs.custom.records import SHELL, CustomCommand, Mode
from questions.labs.state.world import World
from questions.records import Record


class Check(Record):
    """Something that must be true of the final state.

    A guard is true from the start. It earns nothing, and breaking it costs its weight.
    """

    text: str = Field(min_length=1)  # shown to the learner afterward
    weight: int = Field(default=1, ge=1, le=100)
    guard: bool = False
    when: list[Condition] = Field(min_length=1, max_length=20)


class SolutionStep(Record):
    line: str  # several lines, for a here-document
    why: str = ""


class Lab(Record):
    # Kept as the author wrote it, so that it stays short in an export. See `World`.
    start: dict[str, Any] = Field(default={}, title="Starting state")
    checks: list[Check] = Field(default=[], max_length=50)
    hints: list[str] = Field(default=[], max_length=20)
    solution: list[SolutionStep] = Field(default=[], max_length=100)
    modes: dict[str, Mode] = Field(default={}, max_length=50)
    commands: list[CustomCommand] = Field(default=[], max_length=300)

    @field_validator("start")
    @classmethod
    def _is_a_world(cls, start: dict[str, Any]) -> dict[str, Any]:
        World.model_validate(start)
        return start

    @model_validator(mode="after")
    def _modes_exist(self) -> Self:
        named = {self.start.get("mode", SHELL)}
        for command in self.commands:
            named |= {*command.modes, command.enter or SHELL}
        if missing := sorted(named - {SHELL, *self.modes}):
            message = gettext("The mode “%(mode)s” is used, but is not in “modes”.")
            raise ValueError(message % {"mode": missing[0]})
        return self
