"""What one tool or another writes in its own way."""

import pytest

from questions.formats import read_bank
from tests.questions.formats.lms_samples import keys, rationales, texts, told
from tests.questions.formats.qti.test_version1 import (
    BLANK,
    choices,
    equal,
    item,
    material,
    one,
    quiz,
    rule,
)


def read(*parts, **fields):
    return read_bank(quiz(item(*parts, **fields)).encode())


def ilias(kind, *parts, **fields):
    given = "".join(f"<{name}>{value}</{name}>" for name, value in fields.items())
    text = item(*parts).replace(
        "<itemmetadata>", f"<itemmetadata><QUESTIONTYPE>{kind}</QUESTIONTYPE>{given}"
    )
    return read_bank(quiz(text).encode())


def label(ident, text, more=""):
    return f'<response_label ident="{ident}" {more}>{material(text)}</response_label>'


def menu(*labels, tag="response_lid", ident="r"):
    return f'<{tag} ident="{ident}"><render_choice>{"".join(labels)}</render_choice></{tag}>'


def unless(value):
    return f"<not>{equal(value)}</not>"


def subset(values):
    return rule(f"<varsubset>{values}</varsubset>", 1)


def test_a_blank_in_a_sentence_is_shown():
    question = one(BLANK + material("by default."), rule(equal("22"), 1), stem="SSH uses port")

    assert question.stem == "SSH uses port _____ by default."


def test_an_option_that_earns_more_when_left_is_wrong():
    rules = [rule(equal("a"), 1), rule(unless("a"), 2), rule(equal("b"), 2), rule(unless("b"), 1)]

    assert keys(one(choices("Multiple"), *rules)) == ["B"]


@pytest.mark.parametrize(
    "rules",
    [
        [rule(equal(value), 1) for value in ("a:correct", "b:wrong", "c:correct")],
        [rule(f'<varequal respident="{name}">{int(name != "b")}</varequal>') for name in "abc"],
    ],
)
def test_the_true_statements_of_a_kprim_question_are_its_key(rules):
    bank = read(choices("Multiple"), *rules)

    assert keys(bank.questions[0]) == ["A", "C"]
    assert bank.questions[0].type == "grid"


def test_blackboards_key_is_read_by_place_when_its_names_are_stale():
    flag = '<setvar variablename="single_correct_answer">true</setvar><setvar>'
    key = rule(unless("x") + equal("y") + unless("z"), 1).replace("<setvar>", flag)

    bank = read(choices("Multiple"), key, kind="Multiple Answer")

    assert (bank.questions[0].type, keys(bank.questions[0])) == ("single", ["B"])
    assert "by their order" in told(bank.warnings)
    assert "does not have" in told(read(choices(), rule(unless("x") + equal("y"), 1)).skipped)


def test_blackboards_either_or_codes_become_words():
    codes = ("agree_disagree.true", "agree_disagree.false")

    question = one(menu(*(label(code, code) for code in codes)), rule(equal(codes[1]), 1))

    assert (texts(question), keys(question)) == (["Agree", "Disagree"], ["Disagree"])


def test_brightspaces_unlinked_feedback_finds_its_option():
    options = menu(label("Q_A1", "One"), label("Q_A2", "Two"))

    question = one(options, rule(equal("Q_A1"), 1), Q_IF2="Too many.")

    assert (rationales(question), question.explanation) == (["", "Too many."], "")


def named_blank(setting):
    options = menu(label("a", "22", setting), label("b", "23"), ident="response_4f-1c")
    kind = "fill_in_multiple_blanks_question"
    return read(options, rule(equal("a"), 1), kind=kind, stem="Port [4f-1c].")


@pytest.mark.parametrize(
    ("setting", "kind", "key"),
    [
        ('scoring_algorithm="TextContainsAnswer"', "short", "*22*"),
        ('answer_type="dropdown"', "single", "22"),
    ],
)
def test_canvass_one_named_blank(setting, kind, key):
    (question,) = named_blank(setting).questions

    assert (question.stem, question.type, keys(question)) == ("Port _____.", kind, [key])


def test_canvass_looser_matching_is_reported():
    assert "regular expr" in told(named_blank('scoring_algorithm="TextRegex"').skipped)
    assert "nearly correct" in told(named_blank('scoring_algorithm="TextCloseEnough"').warnings)


def test_ilias_lists_both_sides_of_its_pairs_together():
    items = [label(n, text, 'match_group="3,4,5"') for n, text in ((1, "SSH"), (2, "DNS"))]
    both = menu(*items, label(3, "53"), label(4, "22"), label(5, "80"), tag="response_grp")

    (question,) = ilias("assMatchingQuestion", both, subset("4,1"), subset("3,2")).questions

    pairs = [(each.text, each.match) for each in question.options]
    assert pairs == [("SSH", "22"), ("DNS", "53"), ("", "80")]
    assert "several others" in told(ilias("", both, subset("4,1"), subset("3,1")).skipped)


def test_ilias_lists_steps_in_order_with_settings_among_their_text():
    depth = '<material><mattext label="answerdepth">0</mattext></material></response_label>'
    steps = choices("Ordered").replace("</response_label>", depth)
    rules = [rule(f'<varequal index="{place}">{place}</varequal>', 1) for place in range(3)]

    bank = ilias("assOrderingQuestion", steps, *rules)

    assert (texts(bank.questions[0]), bank.warnings) == (["A", "B", "C"], ())


@pytest.mark.parametrize("steps", ["SYN :: ACK", "SYN ACK"])
def test_ilias_keeps_steps_in_a_row_as_one_text(steps):
    (question,) = ilias("assOrderingHorizontal", "", ordertext=steps).questions

    assert (question.type, texts(question)) == ("ordering", ["SYN", "ACK"])


def test_ilias_lists_accepted_answers_with_commas():
    (question,) = ilias("assTextSubset", BLANK, subset("ssh,sftp"), textrating="cs").questions

    assert (keys(question), question.case_sensitive) == (["ssh", "sftp"], True)


def test_an_ilias_gap_with_a_menu_is_a_choice():
    gap = menu(label(0, "TCP"), label(1, "UDP"), tag="response_str") + material("is it.")

    (question,) = ilias("assClozeTest", gap, rule(equal("UDP"), 1)).questions

    assert (question.type, question.stem) == ("single", "Which? _____ is it.")
    assert (texts(question), keys(question)) == (["TCP", "UDP"], ["UDP"])


def test_an_ilias_essay_is_skipped_as_one():
    assert "essay" in told(ilias("assTextQuestion", BLANK, rule(equal("keyword"), 1)).skipped)
