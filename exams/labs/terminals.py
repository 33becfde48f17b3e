"""What can be done at a lab's terminal. Whoever opens one holds the lock on its work."""

import json
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.utils.translation import gettext

from courseiva.errors import InputError
from exams.models import LabStep, LabWork
from questions import labs
from questions.types.lab import outcomes_in

# The simulation counts neither what it does not simulate nor what came before a reset.
MOST_STORED_STEPS = 2000


@dataclass
class Terminal:
    """A lab and someone's work in it. `work` is unsaved until there is something to keep."""

    lab: labs.Lab
    work: LabWork
    hints_html: list[str]
    offers_help: bool  # hints, "Check my work" and Reset
    has_stepped: bool = False  # since it was opened

    @property
    def state(self) -> dict[str, Any]:
        return dict(json.loads(self.work.state)) if self.work.state else labs.start(self.lab)

    @property
    def prompt(self) -> str:
        return labs.prompt(self.lab, self.state)

    @property
    def steps(self) -> list[LabStep]:
        return list(self.work.steps.defer("text")) if self.work.pk else []

    @property
    def shown_hints(self) -> list[str]:
        return self.hints_html[: self.work.hints]

    def step_taken(self, op: UUID) -> LabStep | None:
        return self.work.steps.filter(op=op).first() if self.work.pk else None

    def run(self, op: UUID, line: str) -> LabStep | None:
        """Run a command. None, and nothing is stored, if a quote or here-document is open."""
        step = labs.run(self.lab, self.state, line)
        return None if step.incomplete else self._record(step, op, LabStep.Action.RUN, line)

    def save_file(self, op: UUID, path: str, text: str) -> LabStep:
        step = labs.save_file(self.lab, self.state, path, text)
        return self._record(step, op, LabStep.Action.SAVE, path, text)

    def reset(self, op: UUID) -> LabStep:
        self._require_help()
        step = labs.Step(labs.start(self.lab), "", clear=True)
        return self._record(step, op, LabStep.Action.RESET)

    def show_hint(self, number: int) -> None:
        """Show the hints up to this one. Asking twice for the same one shows no more."""
        self._require_help()
        if not 1 <= number <= min(self.work.hints + 1, len(self.hints_html)):
            raise InputError(gettext("This hint is not available."))
        self.work.hints, self.work.helped = max(self.work.hints, number), True
        self._keep(self.state)

    def check(self) -> list[labs.Outcome]:
        self._require_help()
        self.work.helped = True
        self._keep(state := self.state)
        return outcomes_in(self.lab.checks, state)

    def _require_help(self) -> None:
        if not self.offers_help:
            raise PermissionDenied(gettext("Hints, checks and resets are only for practice."))

    def _record(
        self, step: labs.Step, op: UUID, action: str, line: str = "", text: str = ""
    ) -> LabStep:
        number = self.work.steps.count() + 1 if self.work.pk else 1
        if number > MOST_STORED_STEPS:
            message = gettext("A lab can have at most %(limit)s steps. Your work so far is saved.")
            raise InputError(message % {"limit": MOST_STORED_STEPS})
        prompt, self.has_stepped = self.prompt, True
        self._keep(step.state)
        return self.work.steps.create(
            number=number,
            op=op,
            action=action,
            prompt=prompt,
            line=line,
            text=text,
            next_prompt=labs.prompt(self.lab, step.state),
            **{name: getattr(step, name) for name in ("output", "simulated", "edit", "clear")},
        )

    def _keep(self, state: dict[str, Any]) -> None:
        self.work.state, self.work.passed = json.dumps(state), None
        self.work.save()
