"""The typed-text reader's rules, each by its example, and its account of the source."""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from questions.formats import numbered
from questions.formats.numbered.lines import LOOKS, MARKDOWN_LOOKS, classify
from questions.formats.numbered.rules import EXAMPLES
from tests.questions.formats.sketches import DNS, SSH, TWO, read, sketch, told
from tests.questions.formats.test_damaged_files import LINES, quick

SKY = "A. red\nB. blue\n"
BLUE = ("Sky?", "red", "*blue")


def test_each_pattern_finds_its_examples():
    missed = [text for rule, texts in EXAMPLES.items() for text in texts if not rule.search(text)]

    assert missed == []


def test_no_pattern_is_without_an_example():
    modules = Path(numbered.__file__).parent.glob("*.py")
    calls = [f"re.{name}(" for name in ("compile", "match", "fullmatch", "search", "sub", "split")]

    assert [m.name for m in modules if any(map(m.read_text().count, calls))] == ["rules.py"]


def test_no_look_is_hidden_by_an_earlier_one():
    for looks in (LOOKS, MARKDOWN_LOOKS):
        for kind, pattern in looks:
            for text in EXAMPLES[pattern]:
                assert classify(1, text, markdown=looks is MARKDOWN_LOOKS).kind == kind, text


@pytest.mark.parametrize(
    "text",
    [
        f"### 📌 Q1 (N-1, K1)\nSky?\n{SKY}\n## ✅ Answers and Rationales\n### 📌 Q1\n**Answer: B**",
        f"## 🔹 1. Sky?\n{SKY}🎯 **Answer:** B",
        f"1. Sky?\n{SKY}\nAnswers:\nB. blue",
        f"1. Sky?\nAnswers:\n{SKY}Answer: B",
        f"1. Sky?\n{SKY}**Answer**\n\nAnswer: B",
        f"1. Sky?\n{SKY}\n1. (b) 2. (a) 3. (b) 4. (c)",
        "1. Sky?\n- red\n- !blue",
        "1. Sky?\n☐ red\n☒ blue",
        f"---\ntitle: Colors\n---\nSky?\n{SKY}**Answer:** B",
        "---\nquestion: >\n  Sky?\n---\n- [ ] red\n- [x] blue",
        "--- \nquestion: Sky? \n--- \n \n- [ ] red\n- [x] blue",
        f"1. Sky?\n{SKY}Answer: B blue",
        "1. Sky?\nA. red\nB. **blue**\nAnswer: B",
        f"1. Sky?\nType: MC\n{SKY}Answer: B",
        f"Difficulty: easy\nSky?\n{SKY}ANSWER: B",
        f"1. Sky?\n{SKY}Answer: B\nIt scatters.\nAnswer: blue, then.",
        f"1. Sky?\n{SKY}Answer: B\n\n2. Discuss.\n---\nThe end",
        f"Colors quiz\n\nSky?\n{SKY}ANSWER: B",
        f"## Sky?\n{SKY}<details><summary>Show hint</summary>\nUp.\n</details>\n\nAnswer: B",
    ],
)
def test_a_layout_gives_its_question(text):
    assert sketch(read(text)) == [BLUE]


@pytest.mark.parametrize(
    ("text", "questions"),
    [
        ("1. Up?\na) True\nb) False\nAnswer: T", [("Up?", "*True", "False")]),
        (f"1. Sky?\n{SKY}Answer: A red", [("Sky?", "*red", "blue")]),
        (f"1. Sky?\n{SKY}Answer: A) red, B) bleu", [("Sky?", "*red", "*blue")]),
        (
            "1. Hue?\n- red\n- no\n- blue\nAnswers:\nA. red\nC. blue",
            [("Hue?", "*red", "no", "*blue")],
        ),
        (f"1. Discuss.\n2. Sky?\n{SKY}Answer: B", [BLUE]),
        (f"## Sky?\n---\n{SKY}Answer: B", [("Sky?\n---", "red", "*blue")]),
        (f"1. Sky?\n{SKY}Answers\n1. B\n\n1. {SSH}Answer: b", [BLUE, TWO[0]]),
        (
            f"Sky?\n{SKY}Answer: B\nWhy: Air.\n\nA host.\n{SSH}Answer: b",
            [BLUE, ("A host.\nPort of SSH?", "21", "*22", "23")],
        ),
        (
            f"Sky?\n{SKY}Answer: B\nPort?\n<details><summary>Map</summary>\n- [x] 22\n- [ ] 23",
            [BLUE, ("Port?", "*22", "23")],
        ),
        (
            "Sky?\n- Think first.\n  - [ ] red\n  - [x] blue\n- Then go on.",
            [("Sky?\n- Think first.", "red", "*blue")],
        ),
    ],
)
def test_a_rarer_layout_gives_its_questions(text, questions):
    assert sketch(read(text)) == questions


@pytest.mark.parametrize("mark", ["@ ", "Feedback: "])
def test_each_option_may_have_its_feedback(mark):
    [question] = read(f"1. Sky?\na. red\n{mark}At dusk.\n*b. blue\n{mark}By day.").questions

    assert [option.rationale for option in question.options] == ["At dusk.", "By day."]


def test_a_question_without_a_key_is_kept_for_its_author_to_complete():
    draft = (
        read("Topic: Air\n1. Sky? (a) red (b) blue (c) pink\nWhy: Light.").skipped[0].partly_read
    )

    assert (draft.topic, draft.stem, draft.explanation) == ("Air", "Sky?", "Light.")
    assert [option.text for option in draft.options] == ["red", "blue", "pink"]


def test_a_blank_line_ends_the_references():
    [question] = read(f"1. Sky?\n{SKY}Answer: B\nReference: Optics\n\nIt scatters.").questions

    assert (question.references[0].title, question.explanation) == ("Optics", "It scatters.")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"{SKY}Answer: B", "no question text"),
        (f"1. Why?\nAnswer: {'Because of the air. ' * 4}", "too long to be typed"),
        ("1. Why?\n" + "- [x] so\n" * 201, "at most 200 options"),
        (f"1. Sky?\n{SKY}Answer: B - red", "disagree"),
        ("1. Sky?\nThe correct answer is B.", "no options A, B"),
    ],
)
def test_what_is_no_question_is_skipped_with_the_cause(text, cause):
    assert cause in told(read(text).skipped)


@pytest.mark.parametrize("label", ["{}. ", "- **{}.** "])
def test_a_fence_may_open_on_the_line_of_its_option(label):
    a, b = (f"{label.format(letter)}```yaml\nspec:\n  {letter}: 2\n```\n" for letter in "AB")

    assert sketch(read(f"1. Which?\n{a}{b}Answer: B")) == [
        ("Which?", "```yaml\nspec:\n  A: 2\n```", "*```yaml\nspec:\n  B: 2\n```")
    ]


@pytest.mark.parametrize(
    "details",
    [
        "**Domain:** Air | **Objective:** 2.4 | **Level:** Recall",
        "Level: Recall · Domain: Air · Objective: 2.4",
    ],
)
def test_details_may_share_a_line(details):
    bank = read(f"1. Sky?\n{SKY}Answer: B\n{details}")

    [question] = bank.questions
    assert (question.topic, question.objective, question.explanation) == ("Air", "2.4", "")
    assert "Recall" in bank.unused[0].text


def test_an_objective_is_the_topic_where_there_is_none():
    bank = read(f"Objective: Ports\n1. {SSH}Answer: b\n2. {DNS}Answer: a")

    assert [(each.topic, each.objective) for each in bank.questions] == [("Ports", "")] * 2


def test_the_footers_of_copied_pages_join_no_option():
    footer = "Trial Paper\nEdition 3, page {}\n".format
    bank = read(f"1. {SSH}{footer(1)}Answer: b\n2. {DNS}{footer(2)}Answer: a")

    assert sketch(bank) == TWO
    assert [(each.where, each.text + "\n") for each in bank.unused] == [
        ("line 5", footer(1)),
        ("line 12", footer(2)),
    ]


@pytest.mark.parametrize("source", ["See the guide, page {}", "It is on page {}."])
def test_an_explanation_that_names_a_page_is_no_footer(source):
    first, second = source.format(7), source.format(8)
    bank = read(f"1. {SSH}Answer: b\n{first}\n2. {DNS}Answer: a\n{second}")

    assert [question.explanation for question in bank.questions] == [first, second]


def test_rows_with_a_box_for_each_verdict_are_not_read_as_options():
    bank = read("1. Mark each.\nfalse true\n[X] [  ] UDP resends.\n[  ] [X] TCP resends.")

    assert "several checkboxes" in told(bank.skipped)


def test_each_line_ends_in_a_question_a_heading_or_the_unused_text():
    bank = read(
        f"# Quiz\nGood luck!\n\n## Remote\n1. {SSH}\n---\nTake a break.\n\n2. {DNS}\n3. Why?\n"
        "a) x\nb) y\n\nAnswer key\n1. B\nIt is 22.\n2. A\n9. C"
    )

    assert [each.excerpt for each in bank.questions] == [
        f"1. {SSH}\n1. B\nIt is 22.",
        f"2. {DNS}\n2. A",
    ]
    assert bank.questions[0].topic == "Remote"
    assert bank.skipped[0].excerpt == "3. Why?\na) x\nb) y"
    assert [(each.where, each.text) for each in bank.unused] == [
        ("line 1", "# Quiz\nGood luck!"),
        ("line 11", "Take a break."),
        ("line 26", "9. C"),
    ]


@quick
@given(st.lists(st.sampled_from(LINES), max_size=14), st.integers(0, 14))
def test_prose_is_accounted_for_wherever_it_stands(lines, at):
    bank = numbered.read_text("\n".join([*lines[:at], "Some odd words", *lines[at:]]))

    excerpts = [each.excerpt for each in (*bank.questions, *bank.skipped)]
    assert "Some odd words" in "".join([*excerpts, *(each.text for each in bank.unused)])


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("1. Sky?\nA. red\nB. blue\nD. pink\nAnswer: B", "letters skip"),
        (f"1. Sky?\n{SKY}Answer: B\nAnswer: A", "Two answers"),
        (f"1. Sky?\n{SKY}Answer: B\n\nGrass is\nA. green\nB. pink", "lettered list"),
        (f"1. Sky?\nA. red\nB. **blue**\n\n2. {DNS}Answer: a", "Only the formatting"),
    ],
)
def test_a_guess_at_the_key_or_the_extent_makes_the_question_doubtful(text, reason):
    assert reason in " ".join(read(text).questions[0].doubts)
