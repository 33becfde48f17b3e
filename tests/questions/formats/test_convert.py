import json

import pytest
from django.core.management import CommandError, call_command

from questions.formats import WRITERS, read_file
from tests.questions.formats.sketches import sketch


@pytest.fixture
def sheet(tmp_path):
    path = tmp_path / "bank.csv"
    path.write_text("question,a,b,answer,trap\nHalf of 4?,2,1,2,Haste.\nNo key?,x,y,,\n")
    return path


def test_the_bank_goes_to_standard_output_and_messages_to_standard_error(sheet, capsys):
    call_command("convert", sheet, "--to=json", "--keys=text")

    out, err = capsys.readouterr()
    assert json.loads(out)["questions"][0]["options"][0] == {"text": "2", "correct": True}
    assert "Skipped row 3: No correct answer" in err


@pytest.mark.parametrize("format_name", WRITERS)
def test_each_format_reads_back(sheet, tmp_path, format_name):
    call_command("convert", sheet, "--to", format_name, "--keys=text", "-o", tmp_path / "out")

    assert sketch(read_file(tmp_path / "out")) == [("Half of 4?", "*2", "1")]


def test_the_author_is_told_what_a_format_cannot_hold(sheet, capsys):
    call_command("convert", sheet, "--to=udemy", "--keys=text")

    assert "Warning: Traps are not kept. Question: 1." in capsys.readouterr().err


@pytest.mark.parametrize(
    ("option", "cause"), [("--column=stem", "COLUMN=ROLE"), ("--header-row=-1", "row's number")]
)
def test_a_bad_option_gets_a_message(sheet, option, cause):
    with pytest.raises(CommandError, match=cause):
        call_command("convert", sheet, "--to=json", option)
