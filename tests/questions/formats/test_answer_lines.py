import pytest

from tests.questions.formats.sketches import read, sketch, told

ASKED = "1. Which are **primary**?\nA. red\nB. pink\nC. blue\nD. grey\n"
RED_AND_BLUE = [("Which are **primary**?", "*red", "pink", "*blue", "grey")]


@pytest.mark.parametrize(
    "answer",
    [
        "Answer: A) red C) blue",
        "Answer: A (red) and C (blue)",
        "Answer: A - red, C - blue",
        "Answer: Both A and C",
        "Answer: A. red\nC. blue",
        "Answer: A\nC",
        "Answer:\n- A\n- C",
        "**Correct answers:**\n\n- **red**\n\n- **blue**",
        "Correct answers:\n- ✅ **A.** red\n- ❌ B. pink\n- ✅ **C.** blue",
        "Suggested answers\n- A - Correct\n- B\n- C - Correct\n- D",
        "Answer:\n**A. red**\nB. pink\n**C. blue**\nD. grey",
    ],
)
def test_every_option_that_an_answer_names_is_right(answer):
    bank = read(ASKED + answer)

    assert sketch(bank) == RED_AND_BLUE
    assert bank.questions[0].explanation == ""


@pytest.mark.parametrize(
    "answer",
    [
        "Answer: AC. They mix.",
        "Answer: A/C - They mix.",
        "Answer: (A), (C) They mix.",
        "Answer: A) red, C) blue Explanation: They mix.",
        "Correct answers:\n- A. red — They mix.\n- C. blue",
        "Correct answers:\n- red\n- blue\n\nThey mix.",
    ],
)
def test_what_follows_the_right_options_explains_them(answer):
    bank = read(ASKED + answer)

    assert sketch(bank) == RED_AND_BLUE
    assert bank.questions[0].explanation == "They mix."


@pytest.mark.parametrize(
    "answer",
    ["A\nB. pink is a tint.", "A. red\n\nB. pink\nis a tint.", "A. red. B. pink is a tint."],
)
def test_a_wrong_option_that_is_explained_stays_wrong(answer):
    [question] = read(f"{ASKED}Answer: {answer}").questions

    assert [option.text for option in question.options if option.correct] == ["red"]
    assert "is a tint" in question.explanation


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ("Correct answers:\n- red\n- bleu", '"bleu" names none'),
        ("Answer:\n- red\n- pink\n- blue\n- grey", "No correct answer"),
        ("Answer: AD (a directory)", "names none"),
    ],
)
def test_an_answer_that_cannot_be_read_whole_is_not_read_in_part(answer, cause):
    assert cause in told(read(ASKED + answer).skipped)


def test_further_letters_that_may_be_right_are_pointed_out():
    assert "more letters" in told(read(f"{ASKED}Answer: A) reddish and C) bluish").warnings)


@pytest.mark.parametrize(
    "text",
    [
        "1. Primary? (Choose TWO.)\na) red\nb) pink\nc) blue\nAnswer: {}",
        "Question,A,B,C,Key\nPrimary? Select 2.,red,pink,blue,{}",
    ],
)
def test_a_key_of_another_size_than_the_question_asks_for_is_pointed_out(text):
    assert "asks for 2 options, and its answer key has 1" in told(read(text.format("A")).warnings)
    assert not read(text.format("AC")).warnings


@pytest.mark.parametrize("options", ["", "a) True\nb) False\n"])
def test_true_or_false_may_come_with_its_reason(options):
    bank = read(f"1. UDP retries.\n{options}Answer: **False** - TCP does.")

    assert sketch(bank) == [("UDP retries.", "True", "*False")]
    assert bank.questions[0].explanation == "TCP does."


def test_each_listed_answer_may_be_typed():
    assert sketch(read("1. A tint of red?\nCorrect answers:\n- pink\n- rose")) == [
        ("A tint of red?", "*pink", "*rose")
    ]


@pytest.mark.parametrize("answer", ["Answer: A C", "Correct answers:\n- A. red\n- C. blue"])
def test_letters_without_options_are_no_answer_to_type(answer):
    assert "no options" in told(read(f"1. Primary?\n{answer}").skipped)


@pytest.mark.parametrize("letters", ["A y C", "A und C", "A et C", "A + C", "A C", "A; C"])
def test_no_right_option_is_lost_between_the_letters_and_their_reason(letters):
    bank = read(f"{ASKED}Answer: {letters}. They mix.")

    assert sketch(bank) == RED_AND_BLUE
    assert bank.questions[0].explanation == "They mix."


@pytest.mark.parametrize(
    "answer",
    [
        "A: No, B: Yes, C: No",
        "B (60%) C (40%)",
        "B → C",
        "B is wrong, C is right",
        "C, B are wrong",
    ],
)
def test_an_answer_that_weighs_each_letter_is_not_read_as_its_first(answer):
    bank = read(f"{ASKED}Answer: {answer}")

    assert not bank.questions
    assert "names none of the options" in told(bank.skipped)


@pytest.mark.parametrize("answer", ["C, A, D, B", "C → A → D → B", "C -> A -> D -> B."])
def test_an_answer_that_names_every_option_out_of_order_gives_their_order(answer):
    bank = read(f"{ASKED}Answer: {answer}")

    assert bank.questions[0].type == "ordering"
    assert sketch(bank)[0][1:] == ("blue", "red", "grey", "pink")
    assert "read as their correct order" in told(bank.warnings)


@pytest.mark.parametrize(
    "between", ["View Answer", "**Your answer**: ____", "→ [Show answer](#a1)", "My answer: B"]
)
def test_what_stands_above_the_answer_is_no_part_of_the_last_option(between):
    assert sketch(read(f"{ASKED}{between}\nAnswer: A, C")) == RED_AND_BLUE


def test_a_forums_vote_does_not_give_an_option_away():
    bank = read(ASKED.replace("red", "red Most Voted") + "Answer: A, C")

    assert sketch(bank) == RED_AND_BLUE
    assert "Most Voted" in told(bank.warnings)


def test_a_letter_alone_below_the_options_is_the_key():
    bank = read(ASKED + "C")

    assert sketch(bank)[0][1:] == ("red", "pink", "*blue", "grey")
    assert "A letter alone" in told(bank.warnings)


def test_an_a_answers_a_q_that_has_no_options():
    bank = read("Q1. Colour of coal?\nA: black\n\nQ2. Colour of snow?\nA: white")

    assert sketch(bank) == [("Colour of coal?", "*black"), ("Colour of snow?", "*white")]
