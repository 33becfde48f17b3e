"""Hands-on labs in a simulated terminal. Nothing that a learner types is ever executed.

A `Lab` is data, and its state is plain JSON. No function here changes the state that it is given,
and the same steps always give the same state, in any language. Only outputs and prompts may reach
a learner.
"""

from questions.labs.completion import Completion, complete
from questions.labs.engine import Step, commands_in, prompt, read_file, run, save_file, start
from questions.labs.grading import Outcome, credit, evaluate, faults, play
from questions.labs.records import Check, Lab, SolutionStep

__all__ = [
    "Check",
    "Completion",
    "Lab",
    "Outcome",
    "SolutionStep",
    "Step",
    "commands_in",
    "complete",
    "credit",
    "evaluate",
    "faults",
    "play",
    "prompt",
    "read_file",
    "run",
    "save_file",
    "start",
]
