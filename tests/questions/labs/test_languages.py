"""Our own words follow the learner's language. The programs' words and the state do not."""

import pytest
from django.utils import translation

from questions import labs
from tests.questions.labs.clusters import EVERYTHING

LAB = labs.Lab(start=EVERYTHING)


def step_in(language, line):
    with translation.override(language):
        return labs.run(LAB, labs.start(LAB), line)


@pytest.mark.parametrize("line", ["help", "emacs", "dpkg", "cat", "srun -N 9 --gres=gpu:8 true"])
def test_our_own_words_are_translated(line):
    english, spanish = step_in("en", line), step_in("es", line)

    assert "laboratorio" in spanish.output
    assert spanish.state == english.state


@pytest.mark.parametrize("line", ["help", "srun -N 9 --gres=gpu:8 true", "sinfo", "ls /nowhere"])
def test_what_a_check_could_read_is_the_same_in_every_language(line):
    kept = f"{line} > /tmp/kept 2>&1; cat /tmp/kept"

    english, spanish = step_in("en", kept), step_in("es", kept)

    assert english.simulated
    assert english.output
    assert spanish == english
