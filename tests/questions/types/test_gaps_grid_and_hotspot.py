from fractions import Fraction

import pytest

from courseiva.errors import InputError
from courseiva.text import render
from questions.authoring import answer_keys
from questions.records import AcceptedAnswer
from questions.types import TYPES, gap_marks
from questions.types.areas import corners_of
from questions.types.text import text_of
from tests.questions.admin.pages import stored
from tests.questions.types.building import built, right, written
from tests.support import banks

GAPS = written(
    "gaps",
    right("-n", match="1"),
    {"text": "-N", "match": "1"},
    right("pods", match="2"),
    right("po", match="2"),
    stem="kubectl [[1]] web get [[2]]",
)


@pytest.mark.parametrize(
    ("response", "credit"),
    [(["1:a", "2: PO "], 1), (["1:b", "2:pods"], 0.5), (["2:a:b"], 0), (["1:a"], 0.5)],
)
def test_each_gap_is_a_part_of_the_credit(response, credit):
    kind, prompt, key = built(GAPS)

    kind.check(prompt, response)
    assert kind.credit(key, response) == credit


def test_what_was_typed_in_a_gap_is_shown_as_text():
    kind, prompt, key = built(GAPS)

    last = kind.lines(prompt["options"], prompt, key, ["2:<b>"])[-1]

    assert (last.text, last.chosen, last.right) == ("Gap 2: <b>", True, False)


@pytest.mark.parametrize(
    ("stem", "text_format"),
    [
        ("Run:\n\n```bash\nls [[1]] 'a [[2]]'\n```", "markdown"),
        ('Set:\n\n```json\n{"a": [[1]], "b": [[2]]}\n```', "markdown"),
        ("Call:\n```python\nf([[1]], x[[[2]]])\n```", "plain"),
        ("Note:\n\n| a | b |\n|---|---|\n| [[1]] | `x=[[2]]` |", "markdown"),
    ],
)
def test_gaps_are_found_in_highlighted_code_and_in_tables(stem, text_format):
    html = gap_marks.with_gaps(render(stem, text_format))

    assert gap_marks.numbers_in(html) == ["1", "2"]
    assert html.count("<span") == html.count("</span>")
    assert text_of(gap_marks.lead(html)) == stem.partition("\n")[0]


def region(text, area, **fields):
    return {"text": text, "match": area, **fields}


def hotspot(*regions, **fields):
    return written("hotspot", *regions, **({"image": {"name": "map.png"}} | fields))


KEY = region("a", "0 0 9 9", correct=True)


@pytest.mark.parametrize(
    ("question", "fault"),
    [
        (written("gaps"), "has no gap"),
        (written("gaps", stem="[[1]]"), "Gap 1: It needs a row"),
        (written("gaps", right("a", match="1"), stem="[[1]] [[1]]"), "more than once"),
        (written("gaps", right("a", match="1"), right("b"), stem="[[1]]"), "number of its gap"),
        (GAPS.model_copy(update={"stem": "[[1]]"}), "Gap 2: It has rows"),
        (written("grid", right("a")), "at least two statements"),
        (hotspot(KEY, region("b", "50 50 9 9"), image=None), "needs an image"),
        (hotspot(KEY, region("b", "95 50 9 9")), "Region 2 needs an area"),
        (hotspot(KEY, region("b", "0, 0, 9, 9")), "same area"),
    ],
)
def test_a_question_that_cannot_be_asked_says_why(question, fault):
    [found] = TYPES[question.type].faults(question)

    assert fault in found


@pytest.mark.parametrize(
    "area", ["", "1 2", "1 2 3", "1 2 0 4", "nan 1 2 3", "-1 2 3 4", "1 1 2 2 3 3"]
)
def test_an_area_that_encloses_nothing_has_no_corners(area):
    assert corners_of(area) == []


def test_regions_are_lettered_by_place_and_small_ones_are_drawn_last():
    question = hotspot(region("low", "0 40 90 50", correct=True), region("high", "5 5 9 5 7 9"))
    kind, prompt, key = built(question)

    assert [(each["id"], each["letter"]) for each in prompt["data"]["regions"]] == [
        ("a", "B"),
        ("b", "A"),
    ]
    assert [each["html"] for each in prompt["options"]] == ["high", "low"]
    assert (kind.credit(key, ["a"]), kind.credit(key, ["b"])) == (1, 0)


def test_a_grid_gives_credit_by_statement_and_refuses_half_an_answer_in_practice():
    kind, prompt, key = built(written("grid", right("x"), "y", "z"))

    assert kind.credit(key, ["a:yes", "b:yes", "c:no"]) == Fraction(2, 3)
    with pytest.raises(InputError, match="every statement"):
        kind.check_finished(prompt, ["a:yes"])
    with pytest.raises(InputError, match="twice"):
        kind.check(prompt, ["a:yes", "a:no"])


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("type", "answer"),
    [
        ("gaps", ["1:Tempting", "2:oc"]),
        ("grid", ["Right -> no", "Wrong -> yes"]),
        ("hotspot", ["Tempting"]),
    ],
)
def test_the_key_can_be_corrected_and_a_file_can_accept_another_answer(type, answer):
    also = [AcceptedAnswer(answer=answer)]
    assert not list(
        answer_keys.faults_of_other_answers(banks.question("q", type, also_accept=also))
    )
    banks.published(questions=[banks.question("q", type)])
    version, kind = stored("q").live, TYPES[type]
    first, second = version.source["option_keys"][:2]
    response = {
        "gaps": [f"1:{second}", "2:oc"],
        "grid": [f"{first}:no", f"{second}:yes"],
        "hotspot": [second],
    }[type]

    key = answer_keys.key_for(version, response)
    answer_keys.rekey_draft(stored("q"), response)

    assert (kind.credit(version.key, response), kind.credit(key, response)) == (0, 1)
    assert kind.credit(key, kind.right_response(version.key)) == 0
    assert stored("q").options.get(key=second).correct
