"""However a file is damaged, it is read or refused with a message, and never crashes."""

import io
import zipfile
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from courseiva.errors import InputError
from questions.formats import read_bank, write_bank
from questions.records import Bank, Question
from tests.questions.formats.lms_samples import zipped
from tests.questions.formats.qti.test_version2 import CHOICE

OPTIONS = [
    {"text": "1", "match": "a", "correct": True, "rationale": "*x*"},
    {"text": "2", "match": "b"},
]
TYPES = ("single", "multiple", "ordering", "matching", "short", "numerical")
BANK = Bank(questions=[Question(type=kind, stem="`Which`?", options=OPTIONS) for kind in TYPES])
SPLINTERS = [
    "",
    "{",
    "}",
    "=",
    "~",
    "#",
    "%",
    "\n\n",
    "\\",
    "<",
    "&",
    '"',
    "::",
    "1e99999",
    "NaN",
    "-",
]
EDITS = st.lists(
    st.tuples(st.integers(0, 9999), st.integers(0, 12), st.sampled_from(SPLINTERS)), max_size=3
)


def sample(name):
    if name == "qti2":
        return CHOICE
    data = write_bank(BANK, name).data
    if name == "qti":
        archive = zipfile.ZipFile(io.BytesIO(data))
        data = archive.read(archive.namelist()[1])
    return data.decode()


@pytest.mark.parametrize("name", ["gift", "moodle-xml", "qti", "qti2"])
@settings(max_examples=80, derandomize=True, deadline=None, database=None)
@given(edits=EDITS)
def test_an_edited_file_is_read_or_refused(name, edits):
    text = sample(name)
    for place, length, splinter in edits:
        start = place * len(text) // 10_000
        text = text[:start] + splinter + text[start + length :]

    with suppress(InputError):
        bank = read_bank(text.encode())
        assert all(question.stem and question.options for question in bank.questions)


@pytest.mark.parametrize("name", ["moodle-xml", "qti"])
def test_a_cut_off_file_is_refused(name):
    data = write_bank(BANK, name).data

    with pytest.raises(InputError, match="cut off"):
        read_bank(data[: len(data) // 2])


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"../item.xml": CHOICE}, "path that leads outside"),
        (
            {"item.xml": '<!DOCTYPE a [<!ENTITY x "y">]>' + CHOICE},
            "item.xml: .* declares an entity",
        ),
        ({"imsmanifest.xml": "<manifest/>"}, "no QTI questions"),
    ],
)
def test_an_unsafe_or_empty_package_is_refused(files, cause):
    with pytest.raises(InputError, match=cause):
        read_bank(zipped(files))
