import pytest

from courseiva.errors import InputError
from tests.questions.formats.sketches import DNS, SSH, TWO, read, sketch, told


@pytest.mark.parametrize(
    "layout",
    [
        "{0}\nA. {1}\nB. {2}\nC. {3}\nANSWER: {key}\n",
        "{0}\nA){1}\nB){2}\nC){3}\nanswer : {key}\n\n",
        "{0}\nA {1}\nB {2}\nC {3}\nANSWER: {key}\n\n",
        "Q{n}: {0}\n(a) {1}\n(b) {2}\n(c) {3}\nAns. ({key})\n",
        "{n}:- {0}\n\n  a. {1}\n\n  b. {2}\n\n  c. {3}\n\nCorrect answer: {key}) {right}\n\n",
        "{n}) (2 points)\n{0}\n\na. {1}\nb. {2}\nc. {3}\nAnswer: {right}\n\n",
        "QUESTION NO: {n}\n{0}\nOptions:\nA: {1}\nB: {2}\nC: {3}\nAnswer:\n{key}\n",
        "{n}. {0}\na) {1}   b) {2}   c) {3}\nAnswer - {key}\n",
        "{n}. {0} (a) {1} (b) {2} (c) {3} Answer: {key}\n",
        "{n}. {0}\na) {1}\tc) {3}\nb) {2}\nThe correct answer is {key}.\n",
        "Q{n}. {0}\n1) {1}\n2) {2}\n3) {3}\nAnswer: {place}\n",
        "{n}. {0}\n1) {1}\n2) {2}\n3) {3}\nAnswer: {place}\n\n",
        "1. {0}\n- {1}\n- {2}\n- {3}\nAnswer: {right}\n\n",
        "{n}.{0}\na.{1}\nb.{2}\nc.{3}\nAns:{key}\n",
        "## Q{n} (MCQ)\nQuestion: {0}\na) {1}\nb) {2}\nc) {3}\n\n✅ **Correct Answer:** {key}\n",
        "**Q{n}**: {0} a) {1} b) {2} c) {3}\n<details><summary>Show</summary><p><b>Answer: {key}"
        "</b></p></details>\n",
        "Q: {0}\nA: {1}\nB: {2}\nC: {3}\nA: {key}\n\n",
        "**{n}. {0}**\n\nA) {1}  \nB) {2}  \nC) {3}  \n\n**Answer:** {key}) {right}\n\n---\n\n",
        "### Question {n}\n{0}\n- **A.** {1}\n- **B.** {2}\n- **C.** {3}\n\n> **Answer: {key}**\n",
        "#### {0}\n- A: {1}\n- B: {2}\n- C: {3}\n<details><summary>Show</summary>\n<p>\n\n"
        "#### Odpověď: {key}\n\n</p>\n</details>\n\n",
        "{n}. {0}\n    - A. {1}\n    - B. {2}\n    - C. {3}\n\n    <details markdown=1>"
        "<summary markdown='span'>Answer</summary>\n      Correct answer: {key}\n    </details>\n",
        "#### {n}. {0}\n\n<div markdown>\n1. {1}\n2. {2}\n3. {3}\n</div>\n\n"
        '??? question "Show answer"\n    The correct answer is **{key}**.\n\n',
        "{0}\n\nA) {1}\nB) {2}\nC) {3}\n\n> [!success]- Answer\n>\n> **({key})**\n\n",
        "> [!question] {0}\n> a) {1}\n> b) {2}\n> c) {3}\n>> [!success]- Answer\n>> {key}\n\n",
        "### {n}. {0}\n- [ ] **A)** {1}\n- [ ] **B)** {2}\n- [ ] **C)** {3}\nAnswer: {key}\n___\n",
        "**Q4.{n}** {0}\na) {1}\nb) {2}\nc) {3}\n?\nAnswer: {key}\n",
        "Question #{n} Topic 1\n{0}\nA. {1}\nB. {2}\nC. {3}\nAnswer: {key}\nSection: (none)\n",
        "Question: {0} A. {1}\nB. {2}\nC. {3}\nAnswer: {key}\n",
    ],
)
def test_questions_read_the_same_however_they_are_typed(layout):
    text = layout.format("Port of SSH?", 21, 22, 23, n=1, key="B", right=22, place=2)
    text += layout.format("Port of DNS?", 53, 67, 69, n=2, key="A", right=53, place=1)

    bank = read(text.encode())

    assert sketch(bank) == TWO
    assert not bank.skipped
    assert not any(question.explanation for question in bank.questions)


@pytest.mark.parametrize(
    "right",
    [
        "*b) 22",
        "b) *22",
        "b) 22*",
        "b) 22 (correct)",
        "b) 22 ✅",
        "b) 22 **(key)**",
        "**b) 22**",
        "b) **22** ✓",
        "* b) 22",
    ],
)
def test_the_mark_on_the_right_option_is_not_left_in_its_text(right):
    assert sketch(read(f"1. Port of SSH?\na) 21\n{right}\nc) 23")) == TWO[:1]


@pytest.mark.parametrize(
    "key_list",
    [
        "Answer key\n1. B\n2. A",
        "ANSWERS:\n\n1-b, 2-a",
        "Answers: 1B 2A",
        "1. B\n2. A",
        "Answer Key:\n1. b) 22\n2. a) 53",
        "## Answers\n\n| Question | Answer |\n|---|---|\n| 1 | B |\n| 2 | A |",
    ],
)
def test_keys_may_be_listed_at_the_end(key_list):
    bank = read(f"1. {SSH}\n2. {DNS}\n{key_list}")

    assert sketch(bank) == TWO
    assert not bank.skipped


@pytest.mark.parametrize("key", ["A, C", "AC", "a and c", "a) 21, c) 23", "21; 23"])
def test_an_answer_may_name_several_options(key):
    assert sketch(read(f"1. {SSH}Answer: {key}")) == [("Port of SSH?", "*21", "22", "*23")]


def test_each_part_may_start_its_numbers_again_and_have_its_own_keys():
    bank = read(f"1. {SSH}\nAnswers\n1. B - It is 22.\n\nPart 2: Names\n1. {DNS}\nAnswers\n1. A")

    assert sketch(bank) == TWO
    assert bank.questions[0].explanation == "It is 22."
    assert bank.questions[1].topic == "Names"


def test_lists_in_a_stem_or_an_explanation_start_no_question():
    bank = read("""
        1. Which hold?
        1. Pings pass.
        2. Names resolve.
        a) 1 only
        b) Both a) and
           the other
        Answer: b
        Explanation: Check in turn:
        1. the link
        2. the resolver
        A. misses one.
        B. has both.

        2. Which of these
        a. one
        b. two
        A. a only
        *B. b only
        """)

    assert sketch(bank) == [
        ("Which hold?\n1. Pings pass.\n2. Names resolve.", "1 only", "*Both a) and\nthe other"),
        ("Which of these\na. one\nb. two", "a only", "*b only"),
    ]
    assert bank.questions[0].explanation.endswith("2. the resolver\nA. misses one.\nB. has both.")


def test_aiken_as_it_is_found_in_the_wild():
    bank = read("""
        A. thaliana is a plant.
        Which tags are <b>void</b>?
        A. <br>
        B. <p>
        C. <hr>
        ANSWER: A,C
        Feedback: They have no end tag.

        C. elegans is

        a what?
        A. worm
        B. fly
        ANSWER: A
        """)

    assert sketch(bank)[0] == (
        "A. thaliana is a plant.\nWhich tags are <b>void</b>?",
        "*<br>",
        "<p>",
        "*<hr>",
    )
    assert bank.questions[0].type == "multiple"
    assert "line" in told(bank.warnings)  # where the feedback ends is a guess


@pytest.mark.parametrize("stem", ["10 - 3 = ?", "3.5 is what?", "1984. Who wrote it?"])
def test_an_aiken_stem_keeps_the_number_that_it_starts_with(stem):
    assert read(f"{SSH}ANSWER: B\n{stem}\nA. x\nB. y\nANSWER: A").questions[1].stem == stem


@pytest.mark.parametrize("mark", ["~ ", "Explanation: "])
def test_feedback_above_the_options_does_not_stay_in_the_stem(mark):
    [question] = read(f"1) Port of SSH?\n{mark}It is 22.\na. 21\n*b. 22").questions

    assert (question.stem, question.explanation) == ("Port of SSH?", "It is 22.")


def test_numbered_lines_of_code_start_no_question():
    stem = "Given:\n11. a = 1\n12. a += 1\n13. print(a)\nWhat is printed?"

    bank = read(f"11. {SSH}Answer: B\n\n12. {stem}\nA. 1\nB. 2\nAnswer: B")

    assert sketch(bank)[1:] == [(stem, "1", "*2")]
    assert not bank.skipped


def test_a_list_of_letters_in_a_stem_is_no_list_of_keys():
    assert sketch(read("7. Sorted?\n1. a\n2. b\n*A. yes\nB. no")) == [
        ("Sorted?\n1. a\n2. b", "*yes", "no")
    ]


def test_code_in_a_stem_keeps_its_indents_and_marks_nothing():
    code = "```yaml\nanswer: b\n  a) x\n\n2. y\n```"

    assert sketch(read(f"1. Valid?\n{code}\n*a) yes\nb) no")) == [(f"Valid?\n{code}", "*yes", "no")]


def test_a_topic_above_the_questions_holds_until_the_next():
    bank = read(
        f"Topic: Remote\n1. {SSH}Answer: b\n2. {SSH}Answer: b\n\nTopic: Names\n3. {DNS}Answer: a"
    )

    assert [question.topic for question in bank.questions] == ["Remote", "Remote", "Names"]


def test_questions_without_options_are_true_or_false_or_typed():
    bank = read(f"1. {SSH}Answer: b\n2. UDP retries.\nAnswer: False\n3. Glob for all?\nAnswer: *")

    assert sketch(bank)[1:] == [("UDP retries.", "True", "*False"), ("Glob for all?", "*\\*")]


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        ("Why?\na) x\nb) y", "No correct answer"),
        ("Why?\na) x\nb) y\nAnswer: D", "names none"),
        ("Why?\na) x\nb) y\nAnswer: B, E", "names none"),
        ("Why?\na) x\nb) y\nAnswer: B or A", "names none"),
        ("Which?\na) AB\nb) y\nAnswer: AB", "letters or an option's text"),
        ("Why?\n*a) x\nb) y\nAnswer: B", "not the option that is marked"),
        ("Why?\na) x\nb) y\nAnswer: a) y", "disagree"),
        ("Why?\na) x\nb) y\nb) z\nAnswer: b", "Two options have the letter"),
        ("How many?\na) 2\nb) 1\nAnswer: 2", "Give its letter"),
        ("Why?\na) x\nAnswer: a", "fewer than two"),
        ("Discuss ports.", "no options"),
    ],
)
def test_a_bad_question_is_reported_with_its_line_and_the_rest_are_read(bad, cause):
    bank = read(f"1. {SSH}Answer: b\n\n2. {bad}\n\n3. {DNS}Answer: a")

    assert sketch(bank) == TWO
    assert [note.where for note in bank.skipped] == ["line 7"]
    assert cause in bank.skipped[0].reason


@pytest.mark.parametrize("number", ["", "2. "])
def test_a_question_that_is_cut_off_is_reported(number):
    bank = read(f"{number and '1. '}{SSH}Answer: b\n\n{number}Port of")

    assert [note.where for note in bank.skipped] == ["line 7"]
    assert bank.questions[0].explanation == ""


def test_prose_is_refused_with_what_questions_need():
    with pytest.raises(InputError, match="need options"):
        read("Dear all,\nthe exam is on Monday.")


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("1. Sky?\nA. red\nB. blue\nAnswer: B\n\nGrass is\nA. green\nB. pink", "number it"),
        (
            "Sky?\nA. red\nB. blue\nANSWER: B\n\nPlants\n\nGrass?\nA. green\nB. pink\nANSWER: A",
            "not clear where this question starts",
        ),
    ],
)
def test_text_that_may_not_belong_to_its_question_is_pointed_out(text, warning):
    assert warning in told(read(text).warnings)


@pytest.mark.parametrize(
    "text",
    [
        "### 1. Sky?\nA. red\nB. blue ✅ **CORRECT**",
        "### 1. Sky?\nA. red\n==B. blue==",
        "### 1. Sky?\n- **A.** A. red\n- **B.** B. blue\n\nAnswer: B",
        "❓ Q1. Sky?\nA. red\nB. blue\nAnswer: B",
        "**3-Q1.** Sky?\nA. red\nB. blue\n\n## Answers\n**3-Q1 — B.**",
    ],
)
def test_decorations_hide_neither_a_label_nor_a_mark(text):
    assert sketch(read(text)) == [("Sky?", "red", "*blue")]


def test_a_table_inside_a_question_does_not_make_the_file_a_sheet():
    bank = read("### Q1. Sky?\n| Option | Text |\n|-|-|\n| a | red |\n| b | blue |\n\nAnswer: b")

    assert "no options A, B" in told(bank.skipped)


def test_a_number_after_a_bullet_and_an_answer_after_an_arrow_are_read():
    bank = read("* **Q1:** Port of SSH?\n  a) 21\n  b) 22\n\n→ Answer: B")

    assert sketch(bank) == [("Port of SSH?", "21", "*22")]
