"""What Moodle's and Canvas's importers need of an export."""

import io
import re
import zipfile
from xml.etree import ElementTree

import pytest

from questions.formats import read_bank, write_bank
from questions.importing import comparison
from questions.records import Bank, Question

FORMATS = ["gift", "moodle-xml", "moodle-xml-4.4", "qti"]


def question(kind, options, **fields):
    return Question(**{"id": kind, "type": kind, "stem": "Which?", "options": options} | fields)


def choice(keys=1, **fields):
    options = [{"text": f"o{at}", "correct": at < keys, "rationale": "So."} for at in range(4)]
    return question("multiple" if keys > 1 else "single", options, **fields)


STEPS = question("ordering", [{"text": "SYN", "rationale": "It opens."}, {"text": "ACK"}])
PAIRS = question(
    "matching",
    [
        {"text": "ssh", "match": "22", "rationale": "Remote login."},
        {"text": "dns", "match": "53"},
        {"match": "80"},
    ],
)
GRID = question("grid", [{"text": "TCP retries.", "correct": True}, {"text": "UDP does."}])


def exported(name, *questions):
    written = write_bank(Bank(questions=questions), name)
    if name != "qti":
        return written.data.decode(), written
    with zipfile.ZipFile(io.BytesIO(written.data)) as archive:
        return "".join(archive.read(each).decode() for each in archive.namelist()), written


def test_by_default_only_types_that_every_moodle_has_are_written():
    text, written = exported("moodle-xml", STEPS, GRID)

    steps, _ = questions = ElementTree.fromstring(text)
    assert [each.get("type") for each in questions] == ["matching", "matching"]
    assert [each.text for each in steps.iterfind("subquestion//text")] == ["SYN", "1", "ACK", "2"]
    assert "It opens." in steps.findtext("generalfeedback/text")
    assert "become matching" in written.losses[0]
    assert "moved to the general feedback" in written.losses[1]


def test_the_ordering_type_has_the_setting_without_which_its_import_crashes():
    text, _ = exported("moodle-xml-4.4", STEPS)

    assert 'type="ordering"' in text
    assert "<shownumcorrect>1<" in text


def test_no_text_for_moodle_has_a_space_between_entities():
    text, _ = exported("moodle-xml", choice(stem="`a` `b` ]]> &"))

    assert "<![CDATA[<p><code>a</code> <code>b</code>" in text
    assert "&" not in re.sub(r"<!\[CDATA\[.*?\]\]>", "", text)


@pytest.mark.parametrize("name", FORMATS)
def test_learners_are_told_how_many_to_choose_and_in_which_unit(name):
    number = question("numerical", [{"text": "8", "correct": True}], unit="GB")

    text, _ = exported(name, choice(2), choice(3, id="b", stem="Which? (Choose three.)"), number)

    assert [text.count(each) for each in ("Choose two.", "Choose three.", "in GB.")] == [1, 1, 1]


@pytest.mark.parametrize("name", [*FORMATS, "udemy"])
def test_a_retired_question_does_not_arrive_live(name):
    text, written = exported(name, choice(), choice(id="old", stem="Outdated?", retired=True))

    assert "Outdated?" not in text
    assert written.left_out == 1
    assert "Retired questions are left out. Question: 2 (old)." in written.losses


def test_keys_are_not_all_first_in_canvas_when_one_option_is_pinned():
    last = {"text": "None of these", "pinned": True}
    pinned = question("single", [*choice().options, last], id="pinned", topic="Ports")

    text, written = exported("qti", *(choice(id=f"q{n}") for n in range(40)), pinned)

    orders = [
        re.findall(r'response_label ident="(\d+)"', each) for each in text.split("<item ")[1:]
    ]
    assert {order.index("1001") for order in orders} == {0, 1, 2, 3}
    assert orders[-1][-1] == "1005"
    assert "Canvas does not keep topics." in written.losses
    assert any("shuffled once" in loss and "41 (pinned)" in loss for loss in written.losses)


@pytest.mark.parametrize("name", FORMATS)
def test_an_untouched_export_reads_back_as_unchanged(name):
    ours = {
        each.id: each for each in (choice(text_format="markdown"), choice(2), PAIRS, STEPS, GRID)
    }

    back = read_bank(exported(name, *ours.values())[1].data).questions

    used = comparison.fields_used(back)
    assert "matching" in [each.id for each in back]
    for each in back:
        merged = comparison.merged(each, ours[each.id], used)
        assert comparison.differences(merged, ours[each.id]) == ()
