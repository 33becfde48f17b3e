"""What is exported as GIFT, Moodle XML or QTI comes back as it was."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from questions.formats import read_bank, write_bank
from questions.records import Bank, Case, Exam, Figure, ImageFile, Option, Question
from tests.questions.formats.lms_samples import png

pytestmark = pytest.mark.parametrize("name", ["gift", "moodle-xml", "qti"])

AWKWARD = [
    "<pod-name>",
    "a = b ~ c",
    r"\\server\share\new",
    "<b>not bold</b> &amp; &lt;",
    "{ #1: x -> y }",
    "[html]%50% // off",
    "C#",
    "__init__.py and s3:Get*,s3:List*",
    r"echo $$ \(a\) $$",
    "Run `ls <dir>`:\n\n```sh\nif [ -d x ]; then\n    ls\n\nfi\n```\n  two  spaces",
    "]]> é 中",
]
MARKDOWN = [
    r"**Bold**, _italic_, H<sub>2</sub>O, <pod-name> &amp; \(a_1 < b\)",
    "| a | b |\n|--:|---|\n| `x` | 2 |",
    "* one\n* two\n\n```python\nprint({1: 2})\n```",
    "![A red square](red.png) and [a link](https://example.com/?a=1&b=2)",
    r"2 \* 3",
]
PIECES = [
    *"\\=~#{}:<>&%*_`$[]()|-/\"' \n\taCn1",
    "->",
    "```",
    "<p>",
    "</p>",
    "&lt;",
    "[html]",
    "##",
]
TEXTS = (
    st.lists(st.sampled_from(PIECES), min_size=1, max_size=8)
    .map("".join)
    .map(str.strip)
    .filter(bool)
)


def choice(text, **fields):
    options = (
        Option(text=text, correct=True, rationale=text),
        Option(text="other", rationale="no"),
    )
    return Question(
        **{"type": "single", "stem": text, "options": options, "explanation": text} | fields
    )


def back(name, *questions, **fields):
    return read_bank(write_bank(Bank(questions=questions, **fields), name).data)


def same(first, second):
    return [each.model_dump() for each in first] == [each.model_dump() for each in second]


@pytest.mark.parametrize("text", AWKWARD)
def test_plain_text(name, text):
    question = choice(text, id="net-1", topic="TCP/IP & <ports>")

    assert same(back(name, question).questions, [question])


@pytest.mark.parametrize("text", MARKDOWN)
def test_markdown(name, text):
    images = [ImageFile(name="red.png", data=png())] * ("red.png" in text)
    question = choice(text, text_format="markdown", images=images)

    assert same(back(name, question).questions, [question])


def test_every_type(name):
    rows = {
        "multiple": [{"text": text, "correct": text != "4"} for text in "2345"],
        "truefalse": [{"text": "True", "rationale": "No."}, {"text": "False", "correct": True}],
        "matching": [
            {"text": "a -> b", "match": "<22> -> &lt;", "correct": True},
            {"text": "#2", "match": "80", "correct": True},
            {"match": "443"},
        ],
        "short": [
            {"text": "ls *", "correct": True, "rationale": "Any argument."},
            {"text": "dir", "rationale": "That is Windows."},
            {"text": r"[a]=\*", "correct": True},
        ],
        "numerical": [
            {"text": "8", "rationale": "Those are bits."},
            {"text": "-2.50", "tolerance": "0.05", "correct": True, "rationale": "Yes."},
        ],
    }
    if name != "gift":
        rows["ordering"] = [{"text": text} for text in ("SYN", "SYN-ACK", "ACK")]
    questions = [
        Question(type=kind, stem="Which?", options=options, topic="Ports" * (kind == "short"))
        for kind, options in rows.items()
    ]

    assert same(back(name, *questions).questions, questions)


@pytest.mark.parametrize("shown", ["question", "answer"])
def test_a_figure_and_an_exhibit(name, shown):
    case = Case(id="lab", title='The "lab"', text="Two  routers\nand a `switch`.")
    figure = Figure(name="a map.png", alt='The <"map">', shown=shown)
    question = choice(
        "Which?", case="lab", image=figure, images=[ImageFile(name=figure.name, data=png())]
    )

    bank = back(name, question, cases=[case])

    assert same(bank.questions, [question])
    assert bank.cases == (case,)


def test_what_the_format_cannot_hold_is_reported(name):
    keyless = choice("No key", id="q2", options=[{"text": "a"}, {"text": "b"}])
    bank = Bank(exam=Exam(code="NET"), questions=[choice("Which?", trap="Counting."), keyless])

    written = write_bank(bank, name)

    assert set(written.losses) == {
        "The exam's blueprint and settings are not kept.",
        "Question q2 is left out. The question has no answer key.",
        "Traps are not kept. Question: 1.",
    }
    assert len(read_bank(written.data).questions) == 1


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(stem=TEXTS, option=TEXTS, text_format=st.sampled_from(["plain", "markdown"]))
def test_any_text(name, stem, option, text_format):
    question = choice(option, stem=stem, text_format=text_format)

    (read,) = back(name, question).questions

    assert (read.stem, read.options, read.explanation) == (stem, question.options, option)
