"""A task at a simulated terminal. `questions.labs` simulates it, and `exams.labs` keeps the work.

A browser may only say that the learner has worked on it. What is graded and explained is the
ids of the checks that passed, which the server finds, and which `check` refuses from anyone.
"""

import json
from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from html import escape

from courseiva.errors import InputError
from courseiva.translation import gettext, gettext_lazy
from questions import labs
from questions.labs.conditions import all_hold
from questions.records import Question
from questions.types.base import Choice, Json, Line, QuestionType, Render, Rows

WORKED = ["worked"]  # the response to a lab in which a step has been taken
GRADED = "graded"  # comes before the ids of the passed checks, of which there may be none


class Lab(QuestionType):
    label = gettext_lazy("Lab")
    data_model = labs.Lab
    editor_form = "questions.admin.lab_form.LabForm"
    editor_template = "admin/authoring/lab_fields.html"
    is_hands_on = True
    control = "lab"
    control_script = "js/controls/lab.js"
    breakdown_template = "questions/lab_review.html"
    breakdown_heading = gettext_lazy("Each check")

    def faults(self, question: Question) -> Iterator[str]:
        if not _is_sound(json.dumps(question.data)):
            yield from labs.faults(self.data_of(question))

    def texts(self, question: Question) -> Iterator[str]:
        lab = self.data_of(question)
        yield from (question.stem, question.explanation, question.trap, *lab.hints)
        yield from (step.why for step in lab.solution)

    def prompt(self, question: Question, rows: Rows, render: Render) -> Json:
        return {"options": []}

    def key(self, question: Question, rows: Rows) -> Json:
        lab = self.data_of(question)
        # As text, because PostgreSQL would reorder the hosts.
        return {"ids": _ids(len(lab.checks)), "lab": json.dumps(question.data)}

    def rationales(self, question: Question, rows: Rows) -> dict[str, str]:
        lab = self.data_of(question)
        hints = {f"hint{number}": hint for number, hint in enumerate(lab.hints, 1)}
        return hints | {f"step{number}": step.why for number, step in enumerate(lab.solution, 1)}

    def instruction_for(self, prompt: Json) -> str:
        return gettext("Do the task in the terminal.")

    def check(self, prompt: Json, response: list[str]) -> None:
        if response not in ([], WORKED):
            raise InputError(gettext("To answer a lab, run commands in its terminal."))

    def credit(self, key: Json, response: list[str]) -> Fraction:
        return labs.credit(outcomes(key, response))

    def lines(
        self, options: list[Json], prompt: Json, key: Json, response: list[str]
    ) -> list[Line]:
        return []  # its template lists the checks, which are not answers to choose from

    def choices(
        self, options: list[Json], prompt: Json, key: Json, response: list[str]
    ) -> list[Choice]:
        """A lab's are its checks, which are part of its key."""
        return [Choice(escape(each.text), True, each.passed) for each in outcomes(key, response)]


def lab_in(key: Json) -> labs.Lab:
    return labs.Lab.model_validate_json(key["lab"])


def _part(key: Json, name: str) -> list[Json]:
    """Return a lab's checks or solution without loading its state, which tools may outgrow."""
    return list(json.loads(key["lab"])[name])


def hints_html(lab: labs.Lab, feedback: Json) -> list[str]:
    return [feedback["rationales"][f"hint{number}"] for number in range(1, len(lab.hints) + 1)]


def worked_solution(key: Json, feedback: Json) -> list[tuple[str, str]]:
    """Return each step's command, and its reason as HTML."""
    steps = enumerate(_part(key, "solution"), 1)
    return [(step["line"], feedback["rationales"][f"step{number}"]) for number, step in steps]


def outcomes_in(checks: list[labs.Check], state: Json) -> list[labs.Outcome]:
    """Return how each check comes out. One that goes past a limit fails, so grading never does."""
    found = []
    for check in checks:
        try:
            passed = all_hold(check.when, state)
        except InputError:
            passed = False
        found.append(labs.Outcome(check.text, check.weight, check.guard, passed))
    return found


def passed_checks(key: Json, state: Json) -> list[str]:
    """Return the ids of the checks that this state passes."""
    found = outcomes_in([labs.Check.model_validate(each) for each in _part(key, "checks")], state)
    return [id_ for id_, each in zip(key["ids"], found, strict=True) if each.passed]


def as_graded(key: Json, passed: list[str] | None) -> list[str]:
    """Return the response that is graded. An untouched lab (None) passes its guards alone."""
    if passed is None:
        passed = [
            id_ for id_, each in zip(key["ids"], outcomes(key, []), strict=True) if each.guard
        ]
    return [GRADED, *passed]


def outcomes(key: Json, passed: list[str]) -> list[labs.Outcome]:
    """Return each check of the key, as passed or not. Nothing is simulated or evaluated."""
    return [
        labs.Outcome(
            check["text"], check.get("weight", 1), check.get("guard", False), id_ in passed
        )
        for id_, check in zip(key["ids"], _part(key, "checks"), strict=True)
    ]


def _ids(count: int) -> list[str]:
    return [f"check{number}" for number in range(1, count + 1)]


@lru_cache(maxsize=128)  # it plays the solution, and one import or page asks several times
def _is_sound(data: str) -> bool:
    return not any(labs.faults(labs.Lab.model_validate_json(data)))
