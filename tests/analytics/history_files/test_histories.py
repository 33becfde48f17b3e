import gzip
from datetime import UTC, datetime

import pytest

from analytics.ability import Answer, Item, Section
from analytics.history_files import read_form, read_histories, read_learners
from courseiva.errors import InputError
from courseiva.files import limits
from courseiva.files.tables import write_xlsx

HEADER = "learner,question,topic,correct\n"
PLAIN = HEADER + "é1,q1,Routing,1\né1,q2,Routing,0.5\n"
FORM = [Section("Routing", 1)]


@pytest.fixture
def read(saved, said):
    return lambda content, **how: read_histories(saved(content), FORM, say=said.append, **how)


@pytest.mark.parametrize(
    "content",
    [
        PLAIN,
        PLAIN.encode("utf-16"),
        PLAIN.encode("cp1252"),
        gzip.compress(PLAIN.encode()),
        write_xlsx([line.split(",") for line in PLAIN.split()]),
        "Spring class\r\n\r\nItem;Student ID;Domain;Credit\r\n"
        "q1;é1;ROUTING;TRUE\r\n"
        "q2; é1 ;routing;0,5\r\n;;;\r\n",
        HEADER + "é1,q1,Routing,yes\n" + HEADER + "é1,q2,Routing,50%\n",
        "```csv\n" + PLAIN.replace("é", "e\u0301", 1).replace("Routing", "Routing.", 1) + "```",
    ],
    ids=["plain", "utf-16", "windows", "gzip", "xlsx", "spreadsheet", "joined", "pasted"],
)
def test_a_history_reads_the_same_however_it_was_saved(read, content):
    assert read(content) == {"é1": [Answer("q1", "Routing", 1), Answer("q2", "Routing", 0.5)]}


def test_blanks_and_unknown_topics_are_reported(read, said):
    assert read(HEADER + "a,q1,Routing,\na,q2,Cabling,1\n") == {"a": [Answer("q2", "Cabling", 1)]}
    assert "were left out: 1" in said[0]
    assert '"Cabling"' in said[1]
    assert '"Routing"' in said[2]


def test_a_history_may_be_longer_than_a_sheet(read, monkeypatch):
    monkeypatch.setattr(limits, "MAX_ROWS", 10)
    long = HEADER + "".join(f"a,q{n},Routing,1\n" for n in range(25))

    assert len(read(long)["a"]) == 25
    with pytest.raises(InputError, match="row 27"):
        read(long + "a,q,Routing,7\n")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "file.csv: The file is empty"),
        ("learner,question,topic\na,q,T\n", 'no column named "correct"'),
        ("learner,question,topic,correct,Correct\n", 'Two columns are named "correct"'),
        (HEADER + "a,q,T,2\n", 'row 2: "correct" is "2"'),
        (HEADER + "a,q,T,inf\n", '"correct" is "inf"'),
        (HEADER + "a,q,T,0,5\n", "row 2: It has more cells"),
        (HEADER + ",q,T,1\n", "row 2: The learner is empty"),
        (HEADER + 'a,"q,T,1\n', "row 2: A quotation mark"),
        (gzip.compress(PLAIN.encode())[:-9], "cut off"),
    ],
    ids=range(9),
)
def test_a_bad_history_is_refused_with_its_cause(read, content, message):
    with pytest.raises(InputError, match=message):
        read(content)


def timed(*times):
    rows = (f'a,q{n},Routing,1,"{time}"\n' for n, time in enumerate(times))
    return HEADER.replace("\n", ",Answered at\n") + "".join(rows)


@pytest.mark.parametrize(
    "time",
    [
        "2026-03-14T18:00:00Z",
        "2026-03-14 19:00+01:00",
        "2026/03/14 18:00",
        "14.03.2026 18:00",
        "3/14/26 6:00 PM",
        "March 14, 2026 18:00 UTC",
        "1773511200",
        "1773511200000",
        "46095.75",
    ],
)
def test_times_are_read_as_they_are_written(read, time):
    assert read(timed(time))["a"][0].answered_at == datetime(2026, 3, 14, 18, tzinfo=UTC)


def test_the_order_of_day_and_month_is_never_guessed(read):
    assert read(timed("01/02/2026", "13/02/2026", ""))["a"][0].answered_at.month == 2
    assert read(timed("01/02/2026"), day_first=False)["a"][0].answered_at.month == 1
    with pytest.raises(InputError, match=r"row 2: .*--day-first"):
        read(timed("01/02/2026"))


@pytest.mark.parametrize("time", ["soon", "7", "March 14", "18:00", "02/14/2026", "9" * 400])
def test_what_is_not_a_date_is_refused(read, time):
    with pytest.raises(InputError, match=r"row 3: .* is not a date"):
        read(timed("13/02/2026", time))


def test_a_form_has_a_section_for_each_topic(saved):
    form = read_form(saved("question,topic\nq1,A\nq2,B\nq3,a\n"), say=print)

    assert form == [
        Section("A", 2, [Item("q1", "A"), Item("q3", "A")]),
        Section("B", 1, [Item("q2", "B")]),
    ]


@pytest.mark.parametrize(
    ("reader", "content", "message"),
    [
        (read_form, "question,topic\n", "no questions"),
        (read_form, "question,topic\nq,A\nq,A\n", 'row 3: "q" is already on row 2'),
        (read_form, "question,topic\nq,A\nr,\n", "row 3: The topic is empty"),
        (read_learners, "learner\n", "no learners"),
    ],
)
def test_a_bad_list_is_refused_with_its_cause(saved, reader, content, message):
    with pytest.raises(InputError, match=message):
        reader(saved(content), say=print)
