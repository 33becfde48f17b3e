import pytest

from questions.lint import flaws
from questions.records import Figure, ImageFile, Reference
from tests.questions.types.building import right, written
from tests.support import banks


def choice(key="Right", other="Wrong", *, pinned=False, **fields):
    rows = right(key, rationale="Yes."), {"text": other, "rationale": "No.", "pinned": pinned}
    return written("single", *rows, **fields)


@pytest.mark.parametrize("question", banks.every_type(), ids=lambda question: question.type)
def test_a_sound_question_gets_no_remark(question):
    assert flaws.errors(question) == flaws.warnings(question) == []


@pytest.mark.parametrize(
    ("question", "error"),
    [
        (written("single", "a", "b"), "no answer key"),
        (choice("Same", "Same"), "Duplicate text"),
        (choice(stem=" "), "question text is blank"),
        (choice(image=Figure(name="map.png")), "“map.png” is missing"),
    ],
)
def test_errors(question, error):
    [found] = flaws.errors(question)

    assert error in found


@pytest.mark.parametrize(
    ("question", "warning"),
    [
        (written("single", right("a", rationale="Yes."), "b"), "1 of 2 options has no rationale"),
        (written("ordering", "a", "b"), "no explanation"),
        (choice(other="All of the above"), "not pinned"),
        (choice(other="None of these."), "not pinned"),
        (choice("A key that goes on at much greater length", "Short"), "much longer"),
        (choice(references=[Reference(url="javascript:alert(1)")]), "not a web address"),
        (choice(image=Figure(name="a"), images=[ImageFile(name="a", data=b"")]), "no alt text"),
        (choice(stem="![A map](map.png)", text_format="markdown"), "not attached"),
        (
            written("short", "*", right("ls"), explanation="Why."),
            "“ls” would be graded as incorrect",
        ),
        (
            written("numerical", {"text": "8", "tolerance": 2}, right("9"), explanation="Why."),
            "“9” would be graded as incorrect",
        ),
    ],
)
def test_warnings(question, warning):
    [found] = flaws.warnings(question)

    assert warning in found


@pytest.mark.parametrize(
    "text",
    [
        "Option B is a trap.",
        "See answer (C).",
        "Both A and C",
        "A and B",
        "The last option fails.",
        "Option A is a trap.",
        "Option A fails under load.",
        "Options A and C are wrong.",
    ],
)
def test_naming_an_option_by_its_place_matters_only_if_they_are_shuffled(text):
    [found] = flaws.warnings(choice(explanation=text))

    assert "by its place" in found
    assert flaws.warnings(choice(explanation=text, shuffle=False)) == []


@pytest.mark.parametrize(
    "text", ["Answer a question.", "The option C++ has", "A class B network", "The option B-tree"]
)
def test_ordinary_letters_are_no_references(text):
    assert flaws.warnings(choice(explanation=text)) == []


def test_all_of_the_above_is_fine_once_pinned():
    assert flaws.warnings(choice(other="All of the above", pinned=True)) == []
