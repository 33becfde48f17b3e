import io

import pytest
from django.core.management import CommandError, call_command

from questions.authoring import drafts
from questions.formats import read_file, write_bank
from questions.models import Exam, Question
from tests.support import banks

pytestmark = [pytest.mark.django_db, pytest.mark.both_databases]


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("courseiva.db.maintenance.prepare", lambda: None)  # the test's is ready
    (tmp_path / "bank.json").write_bytes(write_bank(banks.bank(20), "json").data)
    (tmp_path / "sheet.csv").write_text("w,x,y,z\nWhich port?,21,22,1\nNo key?,a,b,\n")
    (tmp_path / "typed.txt").write_text("1. Which port?\nA. 21\nB. 22\nAnswer: B\n")
    (tmp_path / "faulty.txt").write_text("1. Which port?\nA. 21\nB. 21\nAnswer: B\n")
    (tmp_path / "empty.txt").touch()
    (tmp_path / "folder").mkdir()

    def run(line):
        out, err = io.StringIO(), io.StringIO()
        call_command(*line.split(), stdout=out, stderr=err)
        return out.getvalue(), err.getvalue()

    return run


def test_a_dry_run_an_import_and_an_export(run):
    assert "20 new" in run("import bank.json --dry-run")[0]
    assert not Question.objects.exists()

    assert "20 published" in run("import bank.json --publish --pool public")[0]
    run("export --exam net-100 --to json -o out.json")

    assert {question.pool for question in read_file("out.json").questions} == {"public"}
    assert "0 new, 0 changed, 20 unchanged" in run("import out.json")[0]


def test_an_exam_keeps_its_language_until_a_file_or_the_flag_names_another(run):
    run("import bank.json")
    run("export --exam net-100 --to json -o english.json")
    run("import bank.json --language pt_br")
    run("import english.json")
    run("export --exam net-100 --to json -o out.json")
    assert read_file("out.json").exam.language == "pt-BR"

    run("import out.json --language es")
    run("import out.json --exam COPY")
    assert dict(Exam.objects.values_list("code", "language")) == {"NET-100": "es", "COPY": "pt-BR"}
    with pytest.raises(CommandError, match="“Spanish” is not a language code"):
        run("import bank.json --language Spanish")


def test_progress_takes_a_few_lines_where_there_is_no_terminal(run, monkeypatch):
    monkeypatch.setattr(drafts, "BATCH", 1)

    lines = run("import bank.json")[1].splitlines()

    assert lines == [f"{done * 5}% ({done}/20 questions)" for done in (4, 8, 12, 16, 20)]


def test_doubtful_questions_are_published_only_if_accepted(run, tmp_path):
    (tmp_path / "counted.csv").write_text("Question,A,B,C,Answer\nShell?,FTP,SSH,DNS,1\n")

    out, said = run("import counted.csv --exam X --publish")
    assert "0 published, and 1 doubtful" in out
    assert "Doubtful, row 2: The file does not show" in said
    assert Question.objects.get().status == "draft"

    assert "1 published." in run("import counted.csv --exam X --publish --accept-doubtful")[0]
    assert Question.objects.values_list("status", "doubts").get() == ("published", "")


def test_a_sheet_is_read_as_the_flags_say(run):
    columns = "--column w=stem --column B=option --column C=option --column D=key"

    _, said = run(f"import sheet.csv --exam X --header-row 1 {columns} --keys numbers_from_0")

    assert Question.objects.get().options.get(correct=True).text == "22"
    assert "Skipped row 3" in said


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("import missing.csv", "missing.csv: No such file"),
        ("import empty.txt", "empty.txt: The file is empty"),
        ("import folder", "has no files"),
        ("import bank.json typed.txt", "typed.txt does not say which exam"),
        ("import typed.txt --exam a/b", "without a slash"),
        ("import faulty.txt --exam X", "No question could be imported"),
        ("import sheet.csv --exam X --column A=title", "'title' is not a known choice"),
        ("export --exam X --to json", "no exam with the code 'X'. This site has: NET-100"),
        ("export --exam NET-100 --to json --blueprint 9", "no blueprint version '9'"),
        ("export --exam NET-100 --to json -o nowhere/out.json", "No such file"),
    ],
)
def test_bad_input_is_named_and_nothing_is_written(run, line, message):
    banks.published(1)

    with pytest.raises(CommandError, match=message):
        run(line)

    assert Question.objects.count() == 1
