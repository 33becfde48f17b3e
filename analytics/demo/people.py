"""The kinds of simulated learner, chosen so that the dashboard has something of everything."""

from typing import NamedTuple


class Habits(NamedTuple):
    """How one simulated learner studies.

    `level` is the share of new questions that they answer correctly by the end of the course.
    """

    level: float
    gain: float = 0.14  # since its start
    quizzes: tuple[int, ...] = (32, 25, 18, 5)  # how many days ago; the first is a diagnostic
    sits_assignments: bool = True
    own_mocks: tuple[int, ...] = ()
    on_repeats: float = 0.9
    crams: bool = False  # their own mock exams hold only questions that they have seen


CRAMMER = Habits(0.6, gain=0, own_mocks=(7, 6), on_repeats=0.95, crams=True)
STEADY = Habits(0.82, gain=0)
DEMO_LEARNER = Habits(0.79, gain=0.2, quizzes=(30, 19, 4))

_STRONG = (0.93, 0.9, 0.88, 0.87, 0.86, 0.85, 0.84, 0.84, 0.83, 0.82, 0.81)
_OTHERS = (0.78, 0.77, 0.76, 0.75, 0.74, 0.73, 0.72, 0.68, 0.65, 0.62, 0.56)
_REGULARS = [
    habits
    for strong, other in zip(_STRONG, _OTHERS, strict=True)
    for habits in (Habits(other), Habits(strong))
]

# In the order of the roster. None stands for someone who never signs in.
ROSTER: list[Habits | None] = [
    *_REGULARS[:6],
    CRAMMER,  # 07
    STEADY,  # 08
    Habits(0.89, sits_assignments=False),  # strong, but with no timed mock exam
    Habits(0.8, own_mocks=(4,)),
    None,
    *_REGULARS[6:14],
    Habits(0.7, quizzes=(32, 24), sits_assignments=False),  # has stopped studying
    Habits(0.6, quizzes=(31,), sits_assignments=False),
    None,
    *_REGULARS[14:],
    Habits(0.75, quizzes=(), sits_assignments=False),  # has joined, and done nothing
    None,
]

# A small class for the exam with labs. The last is the demo's own learner.
LAB_CLASS = [
    *(Habits(level, quizzes=(14,), own_mocks=(5,)) for level in (0.97, 0.8, 0.62)),
    Habits(0.95, quizzes=(5,)),  # strong on the questions, but has done no lab
    Habits(0.8, quizzes=(), own_mocks=(6,)),
]
