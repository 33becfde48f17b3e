from decimal import Decimal

import pytest

from questions.formats import gift, read_bank
from questions.formats.source import Source
from tests.questions.formats.lms_samples import keys, rationales, texts, told


def read(text):
    return read_bank(text.encode())


def one(text):
    (question,) = read(text).questions
    return question


def test_a_moodle_export_keeps_its_topic_id_and_feedback():
    question = one(
        "$CATEGORY: $course$/top/Default for NET/Layers/TCP//IP\n\n// [id:net-7]\n"
        "::Port::[html]<p>Which port is <b>SSH</b>\\: 22?</p>{\n"
        "\t=<p>22</p>#<p>Yes.</p>\n\t// a comment\n\t~23#Telnet.\n\t####<p>See the list.</p>\n}"
    )

    assert (question.id, question.topic) == ("net-7", "Layers/TCP/IP")
    assert (question.stem, question.explanation) == ("Which port is **SSH**: 22?", "See the list.")
    assert (keys(question), rationales(question)) == (["22"], ["Yes.", "Telnet."])


@pytest.mark.parametrize(
    ("answers", "kind", "right"),
    [
        ("~a =b ~%50%c", "single", ["b"]),
        ("~%33.3%a ~%66,7%b ~%-100%c", "multiple", ["a", "b"]),
        ("=%50%a =%50%b ~%-100%c", "multiple", ["a", "b"]),
        ("false", "truefalse", ["False"]),
        ("=ssh =%0%telnet =s*h", "short", ["ssh", "s*h"]),
        ("=p->next", "short", ["p->next"]),
        ("=ssh -> 22 =web -> 80 = -> 25", "matching", ["ssh", "web"]),
        ("#=3,5:1 =%50%9 ~#No", "numerical", ["3.5"]),
    ],
)
def test_each_type_and_its_key(answers, kind, right):
    question = one(f"Which?{{{answers}}}")

    assert (question.type, keys(question)) == (kind, right)


def test_the_ordering_plugins_form():
    assert texts(one("::Steps::Order them.{>2 ALL VERTICAL\nSYN\nACK\n}")) == ["SYN", "ACK"]


def test_a_range_becomes_its_middle_and_a_tolerance():
    (answer,) = one("How cold?{#-5..-2}").options

    assert (answer.text, answer.tolerance) == ("-3.5", Decimal("1.5"))


def test_true_false_gives_the_wrong_answers_feedback_first():
    assert rationales(one("UDP is reliable.{F#It is not.#Indeed.}")) == ["It is not.", "Indeed."]


def test_answers_mid_sentence_leave_a_gap():
    assert one("DNS uses port {=53 ~35} by default.").stem == "DNS uses port _____ by default."


@pytest.mark.parametrize(
    ("text", "options", "warning"),
    [
        ("Which?{\n=a\n\n~b\n}", ["a", "b"], "blank line"),
        ("::Q::Read this.\n\nWhich?\n\n{=a ~b}", ["a", "b"], "blank line"),
        ("Which?{\n=x = 1\n~cd ~/bin#about ~5\n}", ["x = 1", "cd ~/bin"], "read as text"),
        ("Which?{\n=C#\n~Go\n}", ["C#", "Go"], "read as a name"),
        ("What is \\frac{1}{2} of x^{T}?{=a ~b}", ["a", "b"], "Unescaped braces"),
        ("A heading\n\nWhich?{=a ~b}", ["a", "b"], 'left out: "A heading"'),
        ("Which?{~a ~b}", ["a", "b"], "No answer is marked"),
        ("Which?{=a ~%50%b}", ["a", "b"], "partial credit"),
    ],
)
def test_a_hand_written_slip_is_read_and_reported(text, options, warning):
    bank = read(text)

    assert [texts(question) for question in bank.questions] == [options]
    assert warning in told(bank.warnings)


def test_questions_without_blank_lines_between_them():
    bank = read("One?{T}\nTwo?{\n=a\n~b\n}\n// [id:c]\n::3::Three {=x}\n::4::Four{F}")

    assert [(each.where, each.id) for each in bank.questions] == [
        ("line 1", ""),
        ("line 2", ""),
        ("line 7", "c"),
        ("line 8", ""),
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Discuss.{}", "essay"),
        ("Which?{=%0%a}", "No answer is marked"),
        ("How many?{#1,000}", "decimal point"),
        ("A {=b} and {=c} d", "several sets"),
        ("Which?{=a ~b", "cut off"),
    ],
)
def test_a_bad_question_is_reported_and_the_rest_are_read(text, cause):
    bank = read(f"Fine?{{T}}\n\n{text}")

    assert len(bank.questions) == 1
    assert told(bank.skipped).startswith("line 3")
    assert cause in told(bank.skipped)


def test_an_id_used_twice_does_not_overwrite_the_first_question():
    bank = read("// [id:a]\nOne?{T}\n\n// [id:a]\nTwo?{F}")

    assert [question.id for question in bank.questions] == ["a", ""]
    assert "already used (line 2)" in told(bank.warnings)


@pytest.mark.parametrize(
    "text",
    [
        "What is x^{T}\nA. a\nB. b\nANSWER: A",
        "## What does this print?\n```sh\necho ${#a}\n```\n- [x] 0\n- [ ] {=1}\n",
        'question,a,b,answer\n"Is {=a ~b} GIFT?",yes,no,a\n',
    ],
)
def test_braces_in_other_formats_are_not_gift(text):
    assert not gift.recognises(Source(text.encode()))


def test_a_question_with_an_absurd_number_of_answers_is_skipped():
    assert "more than 500 answers" in told(read(f"Which?{{=a {'~b ' * 500}}}").skipped)


def test_code_between_fences_needs_no_escapes():
    stem = "What is printed?\n```c\nint main() {\n\n    // one\n    x = ~1;\n}\n```"

    question = one(f"::Q::{stem}  \n{{=a ~b}}")

    assert (question.stem, texts(question)) == (stem, ["a", "b"])


@pytest.mark.parametrize("between", [" ", "\n"])
def test_feedback_after_the_braces_does_not_give_the_answer_away(between):
    bank = read(f"Which port?{{=22 ~23}}{between}#### It is 22,\nnot 23.")

    (question,) = bank.questions
    assert (question.stem, question.explanation) == ("Which port?", "It is 22,\nnot 23.")
    assert "after the braces" in told(bank.warnings)


def test_preformatted_code_needs_no_escapes():
    code = "a {\ncolor: #fff;\n}\n\nb {\n}"

    question = one(f"::Q::Read.\n<pre>{code}</pre>\nWhich colour?\n{{=white ~black}}")

    assert question.stem == f"Read.\n\n```\n{code}\n```\n\nWhich colour?"
    assert keys(question) == ["white"]


def test_pre_tags_that_are_answers_or_hold_them_are_not_a_block_of_code():
    assert texts(one("Which opens?{\n=<pre>\n~</pre>\n}")) == ["<pre>", "</pre>"]
    assert keys(one("::Q::Fill in.<pre>\nls {=-l ~-x} /tmp\n</pre>")) == ["-l"]


@pytest.mark.parametrize("option", ["A hash (#) mark", "p {color: #fff}", "`$#`", "Lua's ~= sign"])
def test_a_mark_that_is_plainly_part_of_an_answer(option):
    bank = read(f"Which?{{\n=Other\n~{option}#No (see #2).\n}}")

    (question,) = bank.questions
    assert (texts(question), rationales(question)) == (["Other", option], ["", "No (see #2)."])
    assert "read as text" in told(bank.warnings)


def test_an_option_that_starts_with_a_hash_is_not_lost():
    assert r"Write it as \#" in told(read("Which?{=import ~use ~#include}").skipped)


@pytest.mark.parametrize(("wrong", "kind"), [("%0%", "single"), ("%-100%", "multiple")])
def test_one_answer_with_all_the_marks_is_a_single_unless_others_cost(wrong, kind):
    assert one(f"Which?{{~%100%a ~{wrong}b}}").type == kind
