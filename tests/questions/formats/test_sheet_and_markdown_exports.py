import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from questions.formats import read_bank, write_bank
from questions.records import Bank, Exam, Figure, ImageFile, Option, Question, Reference
from tests.questions.formats.sketches import sketch

RIGHT, WRONG = Option(text="=1+1", correct=True, rationale="-"), Option(text="A", trap=True)
CHOICE = Question(type="single", stem="Which is a List<String>?", options=[RIGHT, WRONG])
EVERY_TYPE = (
    Question(
        id="net-1",
        type="multiple",
        topic="Ports --> more",
        difficulty="hard",
        pool="reserved",
        set="First",
        text_format="markdown",
        stem="**Which?**\n\n```\n## a\n- [x] b\n```",
        options=[RIGHT, WRONG, Option(text="```\n> c\n\n  d\n```", pinned=True)],
        shuffle=False,
        explanation="Answer: B",
        trap="Haste.",
        references=[Reference(title="RFC", url="https://example.com/a_(b)")],
        reviewed_on="2026-03-01",
        checked_against="2026",
    ),
    Question(
        type="truefalse",
        stem="So?",
        options=[Option(text="True"), Option(text="False", correct=True)],
    ),
    Question(type="ordering", stem="Order", options=[Option(text="b"), Option(text="a")]),
    Question(
        type="matching",
        stem="Pair",
        options=[Option(text="a → b", match="c → d"), Option(match="e")],
    ),
    Question(
        type="short",
        stem="Type",
        case_sensitive=True,
        options=[Option(text="ls*", correct=True), Option(text="dir")],
    ),
    Question(
        type="numerical",
        stem="Count",
        unit="ms",
        options=[Option(text="-1.5", correct=True, tolerance="0.25")],
    ),
)
SVG = ImageFile(name="net.svg", data=b'<svg xmlns="http://www.w3.org/2000/svg"/>')
PICTURED = CHOICE.model_copy(
    update={"image": Figure(name="net.svg", alt="A net"), "images": (SVG,)}
)


def there_and_back(format_name, *questions, **fields):
    written = write_bank(Bank(questions=questions, **fields), format_name)
    return read_bank(written.data), "\n".join(written.losses)


def dumped(questions):
    return [question.model_dump() for question in questions]


@pytest.mark.parametrize("format_name", ["csv", "xlsx", "markdown"])
def test_every_type_and_detail_reads_back(format_name):
    bank, losses = there_and_back(format_name, *EVERY_TYPE)

    assert dumped(bank.questions) == dumped(EVERY_TYPE)
    assert (losses, bank.warnings) == ("", ())


@pytest.mark.parametrize("format_name", ["csv", "xlsx", "udemy"])
def test_a_sheet_says_what_it_cannot_hold(format_name):
    _, losses = there_and_back(format_name, CHOICE, PICTURED, exam=Exam(code="NET-1"))

    assert "Images are not kept. Question: 2." in losses
    assert "blueprint" in losses


def test_markdown_holds_images_and_takes_questions_added_by_hand():
    data = write_bank(Bank(questions=[PICTURED]), "markdown").data

    bank = read_bank(data + b"\n## Added?\n- [x] yes\n- [ ] no\n")

    assert dumped(bank.questions[:1]) == dumped([PICTURED])
    assert sketch(bank)[1] == ("Added?", "*yes", "no")


def test_udemy_gets_only_what_it_accepts():
    written = write_bank(Bank(questions=[CHOICE, *EVERY_TYPE]), "udemy")

    rows = list(csv.reader(io.StringIO(written.data.decode())))
    assert rows[0][0] == "Question"
    assert [len(row) for row in rows] == [17] * 4
    assert rows[1][:3] == ["Which is a List&lt;String&gt;?", "multiple-choice", "'=1+1"]
    assert rows[2][1] == "multiple-choice"  # Udemy refuses a multi-select with one key
    assert "Questions of the type “Matching” are left out. Question: 5." in written.losses


PIECES = [
    "A",
    "1",
    "a) ",
    "- [x] ",
    "## ",
    "> ",
    "\\",
    "```",
    "\n",
    "\n\n",
    "  ",
    "*",
    "'",
    '"',
    ",",
    ";",
    "=",
    "<b>",
    "</b>",
    "&lt;",
    "é",
    "Answer: B",
    "**Trap:**",
]
TEXT = (
    st.lists(st.sampled_from(PIECES), min_size=1, max_size=6)
    .map("".join)
    .map(str.strip)
    .filter(bool)
)
QUESTIONS = st.builds(
    lambda stem, explanation, rows: Question(
        type="single",
        stem=stem,
        explanation=explanation,
        options=[
            Option(text=text, rationale=why, correct=at == 1) for at, (text, why) in enumerate(rows)
        ],
    ),
    TEXT,
    TEXT,
    st.lists(st.tuples(TEXT, TEXT), min_size=2, max_size=4),
)


@pytest.mark.parametrize("format_name", ["csv", "xlsx", "udemy", "markdown"])
@settings(max_examples=40, derandomize=True, deadline=None)
@given(questions=st.lists(QUESTIONS, min_size=1, max_size=3))
def test_awkward_text_reads_back_unchanged(format_name, questions):
    bank, _ = there_and_back(format_name, *questions)

    assert dumped(bank.questions) == dumped(questions)
