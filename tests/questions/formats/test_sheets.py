import argparse
import csv
import io
import json

import pytest
from openpyxl import Workbook

from courseiva.errors import InputError
from questions.formats import describe_sheet, read_bank
from questions.formats.sheet_mapping import SheetMapping, add_mapping_arguments, mapping_from
from tests.questions.formats.sketches import read, sketch, told

ONE = [("Secure shell?", "telnet", "*ssh", "rsh")]
UDEMY = (
    "Question,Question Type,Answer Option 1,Explanation 1,Answer Option 2,Explanation 2,"
    "Answer Option 3,Explanation 3,Correct Answers,Overall Explanation,Domain\n"
)
NUMBERS = "question,a,b,c,answer\nHosts in a /30?,2,4,1,2\n"


@pytest.mark.parametrize(
    "text",
    [
        "question_text,option_a,option_b,option_c,correct_answer\nSecure shell?,telnet,ssh,rsh,B",
        "QUESTION\tChoice 1\tChoice 2\tChoice 3\tCorrect\nSecure shell?\ttelnet\tssh\trsh\t2",
        "Quiz 1;;\n\nFrage;Antwort A;Antwort B;Antwort C;Lösung\nSecure shell?;telnet;ssh;rsh; b ",
        "Answer,C,A,B,Question\nb,rsh,telnet,ssh,Secure shell?",
        "Question,Answer1,Answer2,Answer3,Correct\nSecure shell?,telnet,ssh,rsh,Answer2",
        "Question,A,B,C,Key\nSecure shell?,A) telnet,B) ssh,C) rsh,B) ssh",
        'question,options,answer\nSecure shell?,"[""telnet"", ""ssh"", ""rsh""]",SSH',
        "question,choices,answer\nSecure shell?,telnet|ssh|rsh,ssh",
        "Question,Option,Correct,Option,Correct,Option,Correct\nSecure shell?,telnet,,ssh,x,rsh,",
        "Question,Answer,Correct\nSecure shell?,telnet,no\n,ssh,yes\nSecure shell?,rsh,no",
        "Question,Wrong 1,Right answer,Wrong 2\nSecure shell?,telnet,ssh,rsh",
        "Question,A,B,C\nSecure shell?,telnet,*ssh,rsh",
        "| Question | A | B | C | Answer |\n|---|---|---|---|---|\n"
        "| Secure shell? | telnet | ssh | rsh | B |",
        "Secure shell?,telnet,ssh,rsh,B",
    ],
)
def test_a_sheet_is_read_whatever_its_columns_are_called(text):
    bank = read(text)

    assert sketch(bank) == ONE
    assert not bank.skipped


@pytest.mark.parametrize("key", ["A,C", "AC", "a; c", "A and C", "[1, 3]", "x|z", '["x", "z"]'])
def test_a_key_may_name_several_options(key):
    quoted = key.replace('"', '""')

    assert sketch(read(f'question,a,b,c,answer\nWhich?,x,y,z,"{quoted}"')) == [
        ("Which?", "*x", "y", "*z")
    ]


def test_a_key_that_is_both_a_number_and_an_option_is_not_guessed():
    bank = read(NUMBERS)

    assert not bank.questions
    assert "can be read in several ways" in told(bank.skipped)
    assert "--keys" in told(bank.skipped)
    assert sketch(read(NUMBERS, keys="text"))[0][1] == "*2"
    assert sketch(read(NUMBERS, keys="numbers"))[0][2] == "*4"


def test_the_other_rows_settle_how_a_key_is_meant():
    assert sketch(read(NUMBERS + "Shell?,ssh,rsh,ftp,ssh"))[0][1] == "*2"
    assert sketch(read(NUMBERS + "Shell?,rsh,ftp,ssh,3"))[0][2] == "*4"


def test_a_zero_makes_keys_count_from_zero_and_the_author_is_told():
    bank = read("question,a,b,c,answer\nOne?,x,y,z,0\nTwo?,x,y,z,1")

    assert sketch(bank) == [("One?", "*x", "y", "z"), ("Two?", "x", "*y", "z")]
    assert "counted from 0" in told(bank.warnings)


def test_without_a_key_column_the_first_option_is_right_only_if_the_author_says_so():
    text = "question,a,b\nShell?,ssh,rsh"

    assert "--keys first" in told(read(text).skipped)
    assert sketch(read(text, keys="first")) == [("Shell?", "*ssh", "rsh")]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("Why?,x,y,z,E", "names none"),
        ("Why?,x,,z,B", "names none"),
        ("Why?,x,y,z,", "No correct answer"),
        (",x,y,z,A", "no question text"),
        ("Why, then?,x,y,z,A", "6 cells"),
        ('"Why?,x,y,z,A', "never closed"),
    ],
)
def test_a_bad_row_is_reported_and_the_rest_are_read(row, cause):
    bank = read(f"question,a,b,c,answer\n\n{row}\nSecure shell?,telnet,ssh,rsh,B")

    assert sketch(bank) == ONE
    assert bank.skipped[0].where == "row 3"
    assert cause in bank.skipped[0].reason


def test_udemy_keys_count_the_columns_even_the_empty_ones():
    [question] = read(UDEMY + 'Odd?,multi-select,3,Prime.,,,1,,"1,3",Not even.,Maths').questions

    assert [(o.text, o.correct, o.rationale) for o in question.options] == [
        ("3", True, "Prime."),
        ("1", True, ""),
    ]
    assert (question.type, question.explanation, question.topic) == (
        "multiple",
        "Not even.",
        "Maths",
    )


def test_udemy_html_becomes_markdown_but_code_stays():
    bank = read(UDEMY + "<p>Which is <b>generic</b>?</p>,multiple-choice,List<T>,,int,,,,1,,")

    assert sketch(bank) == [("Which is **generic**?", "*List<T>", "int")]


def test_the_old_udemy_template_is_read():
    bank = read(
        "Question,Question Type (multiple-choice or multi-select),Answer Option 1,Answer Option 2,"
        "Correct Response,Explanation,Knowledge Area\n"
        "Half of 4?,multiple-choice,2,1,1,Halve it.,Maths"
    )

    assert sketch(bank) == [("Half of 4?", "*2", "1")]
    assert (bank.questions[0].explanation, bank.questions[0].topic) == ("Halve it.", "Maths")


def test_numbers_and_dates_are_read_only_where_they_can_mean_one_thing():
    bank = read(
        "Type;Question;Answer;Reviewed on\nnumerical;Half?;0,5;31/03/2026\n"
        "numerical;MTU?;1,500;\nnumerical;Bits?;8;01/02/2026"
    )

    assert sketch(bank) == [("Half?", "*0.5"), ("Bits?", "*8")]
    assert [str(question.reviewed_on) for question in bank.questions] == ["2026-03-31", "None"]
    assert '"1,500" is not a number' in told(bank.skipped)
    assert "01/02/2026" in told(bank.warnings)


def workbook():
    book = Workbook()
    book.active.title = "Read me"
    book.active.append(["Fill in the other sheets."])
    choice, truth = book.create_sheet("Choice"), book.create_sheet("Truth")
    choice.append(["Question", "A", "B", "Answer", "Seconds"])
    choice.append(["HTTP?", 80, 443, 80, 30])
    truth.append(["Question", "Correct"])
    truth.append(["UDP retries.", False])
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def test_every_sheet_of_a_workbook_is_read_or_named():
    bank = read(workbook())

    assert sketch(bank) == [("HTTP?", "*80", "443"), ("UDP retries.", "True", "*False")]
    assert bank.questions[1].where == 'row 2 of "Truth"'
    assert "Read me" in told(bank.warnings)
    assert 'E "Seconds"' in told(bank.warnings)
    assert len(read(workbook(), sheet="truth").questions) == 1


def test_an_author_sees_how_a_sheet_was_read_and_can_send_it_back():
    description = describe_sheet(workbook())
    choice = description.sheets[1]
    stored = json.dumps(choice.mapping.model_dump())

    assert description.names == ("Read me", "Choice", "Truth")
    assert [column.role for column in choice.columns] == [
        "stem",
        "option",
        "option",
        "key",
        "ignore",
    ]
    assert (choice.header_row, choice.keys, choice.columns[1].samples) == (1, "text", ("80",))
    bank = read_bank(workbook(), mapping=SheetMapping.model_validate_json(stored))
    assert sketch(bank) == [("HTTP?", "*80", "443")]
    assert describe_sheet(b"Why?\nA. x\nB. y\nANSWER: A") is None


def test_unknown_headers_are_refused_until_the_author_maps_them():
    data = b"Kysymys,Eka,Toka,Kolmas,Oikea\nSecure shell?,telnet,ssh,rsh,B"
    parser = argparse.ArgumentParser()
    add_mapping_arguments(parser)
    roles = ["kysymys=stem", "B=option", "C=option", "D=option", "Oikea=key"]
    options = parser.parse_args([f"--column={role}" for role in roles])

    with pytest.raises(InputError, match="--column"):
        read_bank(data)
    assert describe_sheet(data).sheets[0].problem
    assert sketch(read_bank(data, mapping=mapping_from(vars(options)))) == ONE
    assert mapping_from(vars(parser.parse_args([]))) is None


@pytest.mark.parametrize(
    ("mapping", "cause"),
    [
        ({"sheet": "Spring"}, "sheet .Spring. is missing"),
        ({"header_row": 9}, "Row 9 is empty"),
        ({"columns": {"Z": "key"}}, "no column 'Z'"),
        ({"columns": {"A": "steam"}}, "'steam' is not a known choice"),
        ({"columns": {"A": "stem", "B": "stem"}}, "A and B"),
    ],
)
def test_a_mapping_that_does_not_fit_is_refused(mapping, cause):
    with pytest.raises(InputError, match=cause):
        read(NUMBERS, **mapping)


def sheet(*rows):
    file = io.StringIO()
    csv.writer(file).writerows(rows)
    return read(file.getvalue().encode())


@pytest.mark.parametrize(
    ("options", "key"),
    [
        ('{"A": "ftp, old", "B": "ssh"}', "B"),
        ("{'b': 'ssh', 'a': 'ftp, old'}", "b"),
        ('{"A": "ftp, old", "C": "ssh"}', "C"),
        ('{"1": "ftp, old", "2": "ssh"}', "2"),
        ('[{"text": "ftp, old", "correct": false}, {"text": "ssh", "correct": true}]', ""),
        ("a-> ftp, old || b-> ssh", "b"),
        ("a : ftp, old | b : ssh", "b"),
        ("A - ftp, old; B - ssh", "b"),
    ],
)
def test_one_cell_may_hold_the_options_with_their_labels(options, key):
    bank = sheet(("MCQ", "Choices", "Correct"), ("Secure?", options, key))

    assert sketch(bank) == [("Secure?", "ftp, old", "*ssh")]


def test_a_cell_of_data_that_lists_no_options_is_not_cut_at_its_commas():
    bank = sheet(
        ("Question", "Options", "Answer"),
        ("Secure?", '{"left": "ftp", "right": "ssh"}', "B"),
        ("Port of SSH?", "{}", "22"),
    )

    assert "as a list" in told(bank.skipped)
    assert sketch(bank) == [("Port of SSH?", "*22")]


def test_the_column_settles_what_parts_the_options_in_a_cell():
    bank = sheet(("Question", "Options", "Key"), ("Or?", "&&;||", "B"), ("Not?", "!;?", "A"))

    assert sketch(bank) == [("Or?", "&&", "*||"), ("Not?", "*!", "?")]


def test_formulas_keep_the_letters_that_they_start_with():
    assert sketch(sheet(("Question", "A", "B", "Key"), ("Less?", "a - b", "b - a", "A"))) == [
        ("Less?", "*a - b", "b - a")
    ]


def test_a_header_may_have_a_prefix_or_a_slip():
    bank = read("Question,M/C Ans Choice A,M/C Ans Choice B,Corect Answer\nSecure?,ftp,ssh,B")

    assert sketch(bank) == [("Secure?", "ftp", "*ssh")]


def test_a_row_whose_options_are_missing_is_not_answered_by_its_key():
    bank = read("Question,Ans1,Ans2,Correct\nSecure?,ftp,ssh,2\nOld?,,,1")

    assert sketch(bank) == [("Secure?", "ftp", "*ssh")]
    assert 'row 3: The question has the answer key "1" but no options' in told(bank.skipped)


@pytest.mark.parametrize("more", ["Tools", "1"])
def test_without_a_header_more_columns_may_follow_the_key(more):
    bank = read(f"Secure?;ftp;ssh;B;{more}\nOld?;ftp;ssh;A;{more}")

    assert sketch(bank) == [("Secure?", "ftp", "*ssh"), ("Old?", "*ftp", "ssh")]
    assert "not imported: E" in told(bank.warnings)


def test_two_columns_without_a_header_are_questions_and_their_answers():
    bank = read("Port of SSH?|22\nPort of DNS?|53")

    assert sketch(bank) == [("Port of SSH?", "*22"), ("Port of DNS?", "*53")]
    assert "There is no header" in told(bank.warnings)
