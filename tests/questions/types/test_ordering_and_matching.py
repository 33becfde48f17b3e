from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from courseiva.errors import InputError
from tests.questions.types.building import built, written
from tests.support.properties import seeded

IDS = "abcdefghijkl"


def matching(matches):
    rows = ({"text": item, "match": match} for item, match in zip("xyz", matches, strict=True))
    return written("matching", *rows, {"match": "spare"})


@seeded
@given(st.permutations(IDS))
def test_the_prompt_is_the_same_whatever_the_right_order(order):
    assert built(written("ordering", *order), order)[1] == built(written("ordering", *IDS), IDS)[1]


@seeded
@given(st.permutations(IDS), st.permutations(range(12)))
def test_the_places_in_a_form_give_the_order_and_each_step_in_place_a_part(order, sent):
    kind, _, key = built(written("ordering", *IDS), IDS)

    response = kind.from_form([f"{place + 1}:{order[place]}" for place in sent])

    assert response == order
    assert kind.credit(key, response) == Fraction(sum(map(str.__eq__, order, IDS)), 12)


def test_two_steps_cannot_share_a_place():
    kind, prompt, _ = built(written("ordering", "x", "y", "z"))

    with pytest.raises(InputError, match="a different position"):
        kind.check(prompt, kind.from_form(["1:a", "1:b", "3:c"]))


def test_the_prompt_is_the_same_however_the_items_are_matched():
    assert built(matching("123"))[1] == built(matching("312"))[1]
    assert built(matching("112"))[1] == built(matching("212"))[1]


def test_items_may_share_a_match_and_each_right_pair_is_a_part():
    kind, prompt, key = built(matching("112"))
    one = next(match["id"] for match in prompt["matches"] if match["html"] == "1")

    assert sorted(match["html"] for match in prompt["matches"]) == ["1", "2", "spare"]
    assert kind.credit(key, [f"{item}:{one}" for item in "abc"]) == Fraction(2, 3)


def test_an_item_cannot_hedge_with_two_matches():
    kind, prompt, _ = built(matching("123"))

    with pytest.raises(InputError, match="two matches"):
        kind.check(prompt, [f"a:{match['id']}" for match in prompt["matches"]])
