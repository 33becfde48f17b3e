from fractions import Fraction

import pytest

from courseiva.errors import InputError
from questions.lint import flaws
from tests.questions.types.building import built
from tests.support.banks import SECRET
from tests.support.labs import DATA, KEEP, lab


def test_only_the_task_is_in_the_prompt():
    assert built(lab())[1] == {"options": []}


def test_it_is_published_only_if_the_solution_earns_everything_and_doing_nothing_earns_nothing():
    assert flaws.errors(lab()) == []
    assert flaws.errors(lab(data={"solution": DATA["solution"][:1]})) == [
        f"The solution does not pass “{SECRET} is signed”."
    ]
    [fault] = flaws.errors(lab(data={"checks": [{"text": "Kept", "when": [{"path": KEEP}]}]}))
    assert fault.startswith("Doing nothing passes")


def test_passed_checks_earn_credit_and_no_browser_may_claim_them():
    kind, prompt, key = built(lab())

    assert kind.credit(key, kind.right_response(key)) == 1
    assert kind.credit(key, ["check1", "check3"]) == Fraction(3, 4)
    assert kind.credit(key, []) == kind.credit(key, ["worked"]) == 0
    with pytest.raises(InputError, match="run commands"):
        kind.check(prompt, kind.right_response(key))
