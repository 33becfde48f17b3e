import io

import pytest
from django.core.management import CommandError, call_command

from tests.questions.types.building import right, written
from tests.support import banks


@pytest.fixture
def lint(tmp_path):
    """Gives what the command printed for a bank, and its exit status."""

    def run(bank, *options):
        path, out = tmp_path / "bank.json", io.StringIO()
        path.write_text('{"format": 1, ' + bank.model_dump_json(exclude_defaults=True)[1:])
        try:
            call_command("lint", str(path), *options, stdout=out)
        except CommandError as error:
            return out.getvalue(), error.returncode
        return out.getvalue(), 0

    return run


def distinct(number, key="Right", **fields):
    rows = (
        right(key, rationale="Yes."),
        *({"text": t, "rationale": "No."} for t in ("Wrong", "Worse")),
    )
    stem = " ".join(f"{word}{number}" for word in "abc")
    return written(
        "single", *rows, stem=stem, **({"id": f"q{number}", "topic": "Addressing"} | fields)
    )


def test_errors_fail_and_name_their_question(lint):
    keyless = written("single", "a", "b", id="keyless")

    text, status = lint(banks.bank(questions=[keyless, distinct(1), distinct(2, id="q1")]))

    assert status == 1
    assert "keyless: error: It has no answer key" in text
    assert "q1: error: An earlier question has the same id." in text


def test_a_warning_fails_only_a_strict_run(lint):
    bank = banks.bank(questions=[distinct(1), distinct(1, id="copy")])

    text, status = lint(bank)

    assert "copy: warning: It is nearly the same as q1." in text
    assert (status, lint(bank, "--strict")[1]) == (0, 1)


def test_a_guessable_bank_is_called_that_and_fails_a_strict_run(lint):
    bank = banks.bank(questions=[distinct(n, "Rather longer") for n in range(11)])

    text, status = lint(bank, "--strict")

    assert "0 errors, 0 warnings" in text
    assert "the longest option scores 100% (correct in 11 of 11)" in text
    assert "This bank is guessable" in text
    assert status == 1


def test_the_supply_of_mocks_leaves_out_reserved_and_retired_questions(lint):
    addressing = [distinct(n) for n in range(6)]
    routing = [distinct(n, topic="Routing") for n in range(6, 10)]
    unusable = [
        distinct(10, topic="Routing", pool="reserved"),
        distinct(11, topic="Routing", retired=True),
    ]

    enough, status = lint(banks.bank(questions=addressing + routing, length=5), "--strict")
    thin, _ = lint(banks.bank(questions=addressing + routing[:1] + unusable, length=5))

    assert status == 0
    assert "Non-overlapping mock exams of 5 questions: 2." in enough
    assert "Routing has 1 of the 2 questions that one mock exam needs." in thin


def test_an_exam_on_the_site_can_be_linted(transactional_db, capsys):
    banks.published(questions=[distinct(1), distinct(2, explanation="Option B is wrong.")])

    call_command("lint", "--exam", "net-100")

    assert "q2: warning: “Option B”" in capsys.readouterr().out


def test_it_asks_for_something_to_lint():
    with pytest.raises(CommandError, match="Name either a file or --exam"):
        call_command("lint")
