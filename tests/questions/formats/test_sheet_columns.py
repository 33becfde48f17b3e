import pytest

from courseiva.errors import InputError
from tests.questions.formats.sketches import read, sketch, told

SKY = [("Sky?", "red", "*blue", "grey")]


@pytest.mark.parametrize(
    "text",
    [
        "問題,答え,選択肢1,選択肢2,選択肢3\nSky?,2,red,blue,grey",
        "question,opa,opb,opc,cop\nSky?,red,blue,grey,B",
        "question,option0,option1,option2,answer\nSky?,red,blue,grey,1",
        "question,option0,option1,option2,answer\nSky?,red,blue,grey,option1",
        "Question,A,B,C,Answer,Correct\nSky?,red,blue,grey,B,False",
        "Question,A,B,C,Answer（one letter）\nSky?,red,blue,grey,B",
        "Nature,Sky?,red,blue,grey,B",
    ],
)
def test_the_key_is_found_among_other_columns(text):
    assert sketch(read(text)) == SKY


def test_the_right_answer_may_stand_in_for_the_first_option():
    bank = read("Question,Correct answer,Answer 2,Answer 3\nLegs of a hen?,2,4,6")

    assert sketch(bank) == [("Legs of a hen?", "*2", "4", "6")]


def test_keys_that_fit_only_by_chance_are_pointed_out():
    bank = read("Question,Answer,Option 1,Option 2\nHen?,2,4,6\nAnt?,6,2,4\nCat?,4,2,6")

    assert "Only 1 of 3 answer keys names an option" in told(bank.warnings)


def test_a_key_that_names_an_empty_cell_does_not_shift_the_others():
    bank = read("Question,A,B,C,Answer\nSky?,red,blue,grey,2\nSea?,,blue,red,1")

    assert sketch(bank) == SKY
    assert "row 3" in told(bank.skipped)


@pytest.mark.parametrize(
    ("cell", "options"),
    [
        ("A) red, dark B) blue C) grey", ("red, dark", "*blue", "grey")),
        ("a. red, b. blue, pale, c. grey", ("red", "*blue, pale", "grey")),
        ("1,000, 2,000, 3,000", ("1,000", "*2,000", "3,000")),
        ("['red' 'blue'\n 'grey']", ("red", "*blue", "grey")),
    ],
)
def test_the_options_in_one_cell_are_parted_where_their_author_meant(cell, options):
    assert sketch(read(f'Question,Options,Answer\nSky?,"{cell}",B')) == [("Sky?", *options)]


def test_a_key_that_names_every_option_out_of_order_gives_their_order():
    bank = read('Question,A,B,C,Answer\nSmallest first,cat,cow,ant,"C, A, B"')

    assert sketch(bank) == [("Smallest first", "ant", "cat", "cow")]
    assert "read as their correct order" in told(bank.warnings)


def test_without_header_or_key_the_author_need_only_say_that_the_first_is_right():
    text = "Nature\tSky?\tblue\tred\tgrey\nNature\tCoal is...\tblack\tred\tblue"

    assert "--keys first" in told(read(text).skipped)
    assert sketch(read(text, keys="first"))[0] == ("Sky?", "*blue", "red", "grey")


def test_without_a_header_a_column_of_damaged_keys_is_not_taken_for_options():
    with pytest.raises(InputError, match="give the columns their roles"):
        read("Sky?,red,blue,B\nSea?,red,blue,B\nCoal?,red,black,n/a", keys="first")
