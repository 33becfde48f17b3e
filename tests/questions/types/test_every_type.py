import json
from collections import Counter
from random import Random

import pytest
from django.contrib.staticfiles import finders
from django.utils import translation
from hypothesis import given, settings
from hypothesis import strategies as st

from courseiva.errors import InputError
from questions.types import TYPES
from questions.types.base import OPTIONAL_FIELDS
from tests.questions.types.building import built, right, written
from tests.support import banks
from tests.support.properties import seeded

# No browser sends the answer to a lab: see test_lab.py.
every_type = pytest.mark.parametrize("type", [name for name in TYPES if name != "lab"])


@every_type
def test_the_right_answer_earns_everything_and_a_blank_nothing(type):
    question = banks.question("q", type)
    kind, prompt, key = built(question)

    assert list(kind.faults(question)) == []
    for response, credit in ((kind.right_response(key), 1), ([], 0)):
        kind.check(prompt, response)
        assert kind.credit(key, response) == credit


@every_type
def test_what_it_declares_exists(type):
    kind = TYPES[type]

    assert set(kind.editor_fields) <= set(OPTIONAL_FIELDS)
    assert all(map(finders.find, filter(None, [kind.control_script, kind.editor_script])))
    assert not any(field.is_required() for field in kind.data_model.model_fields.values())


@every_type
def test_the_instruction_is_worded_when_it_is_shown(type, monkeypatch):
    kind, prompt, _ = built(banks.question("q", type))
    english = kind.instruction_for(prompt)

    monkeypatch.setattr(translation, "gettext", str.upper)

    assert kind.instruction_for(prompt) == english.upper() != english


@pytest.mark.parametrize("stored", ["Type your answer.", "Type your answer. Capitals matter."])
def test_a_short_question_from_the_first_release_keeps_its_instruction(stored):
    assert TYPES["short"].instruction_for({"options": [], "instruction": stored}) == stored


@every_type
def test_a_prompt_holds_no_answer_material(type):
    _, prompt, _ = built(banks.question("q", type))

    for telling in (banks.SECRET, "correct", "trap", "kubectl", '"42"'):
        assert telling not in json.dumps(prompt)


@every_type
@settings(seeded, max_examples=30)
@given(st.data())
def test_any_response_is_either_refused_or_marked_and_explained(type, data):
    kind, prompt, key = built(banks.question("q", type))
    parts = st.sampled_from([*kind.right_response(key), *"abc"]) | st.text("a1:-. *\0é", max_size=6)
    response = data.draw(st.lists(parts, max_size=3) | st.permutations(kind.right_response(key)))

    try:
        kind.check(prompt, response)
    except InputError:
        assert sorted(response) != sorted(kind.right_response(key))
    else:
        assert 0 <= kind.credit(key, response) <= 1
        assert kind.lines(prompt["options"], prompt, key, response)


@pytest.mark.parametrize("type", ["single", "multiple", "ordering", "matching"])
def test_each_option_is_shown_first_as_often_as_another(type):
    kind, prompt, _ = built(banks.question("q", type))

    firsts = Counter(kind.arrange(prompt, Random(seed))[0] for seed in range(1200))

    fair = 1200 / len(prompt["options"])
    assert all(0.85 * fair < firsts[option["id"]] < 1.15 * fair for option in prompt["options"])


@pytest.mark.parametrize(
    ("question", "fault"),
    [
        (written("single", "a", "b"), "no answer key"),
        (written("single", right("a"), right("b")), "2 correct options"),
        (written("single", right("a")), "at least two"),
        (written("single", right("a"), "a "), "Duplicate"),
        (written("single", right("a"), " "), "blank"),
        (written("single", right("a"), *map(str, range(50))), "The limit is 50"),
        (written("multiple", "a", "b"), "no answer key"),
        (written("truefalse", right("True"), "False", "Perhaps"), "exactly two"),
        (written("ordering", "a", "a"), "Duplicate"),
        (written("matching", {"text": "a", "match": "1"}, "b"), "needs a match"),
        (written("short", "a"), "no answer key"),
        (written("numerical", right("many")), "not a number"),
        (written("numerical", right("*")), "not a number"),
    ],
)
def test_a_question_that_cannot_be_asked_says_why(question, fault):
    [found] = TYPES[question.type].faults(question)

    assert fault in found
