import pytest

from courseiva.errors import InputError
from courseiva.files.decoding import decode

TEXT = "Größe?\nA. 1 €\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_unicode_reads_the_same_however_it_was_saved(encoding, ending):
    text = TEXT.replace("€", "EUR")

    assert decode(text.replace("\n", ending).encode(encoding)) == (text, ())


def test_windows_1252_is_a_guess_that_the_author_is_told_of():
    text, [warning] = decode(TEXT.encode("cp1252"))

    assert text == TEXT
    assert "Windows-1252" in warning


@pytest.mark.parametrize(
    "text",
    [
        "José, what does charset=windows-1252 do?\n",
        "Вопрос?\nA. да\nB. нет\n",
        "问题？\nA. 是\nB. 否\n",
        "1. Port of SSH?\na) 21\nb) 22 ✅\nc) 23",
        "✓→✓",
        "├── a → b\n│   └── ✅\n",
    ],
)
def test_a_short_utf_8_file_is_not_taken_for_another_encoding(text):
    assert decode(text.encode()) == (text, ())


def test_a_bad_byte_in_a_utf_8_file_brings_a_warning():
    _, [warning] = decode(TEXT.encode() + b"\xff")

    assert "not UTF-8" in warning


def test_big_endian_utf_16_is_read_by_its_mark():
    assert decode(f"\ufeff{TEXT}".encode("utf-16-be")) == (TEXT, ())


def test_what_copying_wraps_around_a_file_is_taken_off():
    text, [warning] = decode(b"```csv\na,\x1b[32mb\x1b[0m\n```\n")

    assert text == "\na,b"
    assert "color" in warning


def test_a_text_that_starts_and_ends_with_code_keeps_its_fences():
    text = "```\na\n```\nor\n```\nb\n```"

    assert decode(text.encode()).text == text


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"%PDF-1.7", "PDF"),
        (b"\xd0\xcf\x11\xe0\xa1", "old or password-protected"),
        (bytes(range(1, 32)) * 4, "binary"),
        (TEXT.encode("utf-16")[:-1], "cut off"),
        ("A. 問題".encode("shift_jis") + b"\x81\x48", "save it as UTF-8"),
    ],
)
def test_what_is_not_text_is_refused_by_name(data, cause):
    with pytest.raises(InputError, match=cause):
        decode(data)
