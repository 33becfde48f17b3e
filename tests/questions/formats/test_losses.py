import json

import pytest

from questions.formats import WRITERS, read_bank, write_bank
from questions.records import Bank
from questions.types import TYPES
from tests.questions.formats.test_sheet_and_markdown_exports import CHOICE, EVERY_TYPE

EXAMPLES = {question.type: question for question in (CHOICE, *EVERY_TYPE)}
CHOICES = {"single", "multiple", "truefalse"}
BASIC = CHOICES | {"ordering", "matching", "short", "numerical"}
HELD = {
    "gift": BASIC - {"ordering"},
    "moodle-xml": BASIC | {"grid"},
    "moodle-xml-4.4": BASIC | {"grid"},
    "qti": BASIC,
    "csv": BASIC,
    "xlsx": BASIC,
    "udemy": CHOICES,
    "markdown": BASIC,
}
OTHER = CHOICE.model_copy(update={"stem": "Which other?"})


def of_type(name):
    """A type without an example gets options and a key, so that it could pass for a choice."""
    question = EXAMPLES.get(name, CHOICE)
    two_keys = [option.model_copy(update={"correct": True}) for option in question.options[:2]]
    options = (*two_keys, *question.options[2:]) if name == "multiple" else question.options
    return question.model_copy(update={"id": "it", "type": name, "options": options})


@pytest.mark.parametrize("format_name", sorted(WRITERS.keys() - {"json"}))
@pytest.mark.parametrize("name", [*TYPES, "riddle"])
def test_a_question_is_exported_as_its_own_type_or_reported_as_left_out(name, format_name):
    bank = Bank().model_copy(update={"questions": (of_type(name), OTHER)})

    written = write_bank(bank, format_name)

    back = read_bank(written.data)
    found = [question.type for question in back.questions]
    assert back.skipped == ()
    if name in HELD[format_name]:
        assert (found, written.left_out) == ([name, "single"], 0)
    else:
        assert (found, written.left_out) == (["single"], 1)
        assert back.questions[0].stem == OTHER.stem
        label = TYPES[name].label if name in TYPES else name
        assert [loss for loss in written.losses if "(it)" in loss] == [
            f"Questions of the type “{label}” are left out. Question: 1 (it)."
        ]


@pytest.mark.parametrize("name", [*TYPES, "riddle"])
def test_json_holds_every_type(name):
    written = write_bank(Bank().model_copy(update={"questions": (of_type(name),)}), "json")

    assert json.loads(written.data)["questions"][0]["type"] == name
    assert (written.losses, written.left_out) == ((), 0)


@pytest.mark.parametrize("format_name", ["udemy", "gift"])
def test_a_loss_names_the_first_few_questions_by_their_place_in_the_bank(format_name):
    bank = Bank(questions=[EXAMPLES["ordering"], *[CHOICE] * 7])

    assert (
        "Traps are not kept. Questions: 2, 3, 4, 5, 6 and 2 more."
        in write_bank(bank, format_name).losses
    )


def test_a_text_too_long_for_excel_is_not_cut_short():
    long = CHOICE.model_copy(update={"id": "long", "explanation": "x" * 32_768})

    written = write_bank(Bank(questions=[long, OTHER]), "xlsx")

    assert [question.stem for question in read_bank(written.data).questions] == [OTHER.stem]
    assert written.losses == (
        "Question long is left out. It has a text of more than 32,767 characters.",
    )
