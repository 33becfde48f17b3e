import pytest

from tests.questions.formats.sketches import read, sketch, told

SSH = "NewQuestion,MC\nQuestionText,Port of SSH?\nOption,0,21\nOption,100,22\n"


def test_a_question_keeps_its_id_and_feedback_and_names_what_it_loses():
    bank = read("""
        // Ports, week 1,,,,
        NewQuestion,MC,,,
        ID,net-1,,,
        Title,SSH,,,
        QuestionText,"<p>Which port, for <b>SSH</b>?</p>",HTML,,
        Image,images/rack.png,,,
        Option,25,21,,That is FTP.
        Option,100,<i>22,NOT HTML,
        Hint,,,,
        Feedback ,See the list.,,,
        """)

    [question] = bank.questions
    assert sketch(bank) == [("Which port, for **SSH**?", "21", "*<i>22")]
    assert (question.id, question.explanation) == ("net-1", "See the list.")
    assert question.options[0].rationale == "That is FTP."
    for loss in ("Question names", "rack.png", "partial credit"):
        assert loss in told(bank.warnings)
    assert "Hints" not in told(bank.warnings)


@pytest.mark.parametrize(
    ("name", "rows", "kind", "options"),
    [
        ("MS", "Option,1,a\nOption,0,b\nOption,1,c", "multiple", ("*a", "b", "*c")),
        ("TF", "FALSE,100\nTRUE,0", "truefalse", ("True", "*False")),
        ("TF", "WAHR,100", "truefalse", ("*True", "False")),
        ("SA", "Answer,100,a*\nAnswer,100,b", "short", ("*a\\*", "*b")),
        ("O", "Item,SYN,NOT HTML\nItem,<p>ACK</p>,HTML", "ordering", ("SYN", "ACK")),
    ],
)
def test_each_type_and_its_key(name, rows, kind, options):
    bank = read(f"NewQuestion,{name}\nQuestionText,Which?\n{rows}")

    assert (bank.questions[0].type, sketch(bank)) == (kind, [("Which?", *options)])


def test_matches_go_with_their_choices_by_number():
    [question] = read("""
        NewQuestion,M
        QuestionText,Which transport?
        Choice,1,TCP
        Choice,2,UDP
        Choice,3,SCTP
        Match,2,ntp
        Match,1,ssh
        Match,1,smtp
        """).questions

    assert [(option.text, option.match) for option in question.options] == [
        ("ntp", "UDP"),
        ("ssh", "TCP"),
        ("smtp", "TCP"),
        ("", "SCTP"),
    ]


@pytest.mark.parametrize(
    ("name", "rows", "cause"),
    [
        ("WR", "", "not supported"),
        ("SA", "Answer,100,^a+$,regexp", "regular expressions"),
        ("MC", "Option,100,yes, always\nOption,0,no", "Row 7 has an extra cell"),
        ("MC", "Option,100,a\nOption,0,b\nOpton,0,c", 'Row 9: "Opton" is unknown'),
        ("MC", "Option,100,a\nOption,0,b\nand so on", 'Row 9: "and so on" is unknown'),
        ("MC", "Option,100,a\nOption,0,b\nQuestionText,How?", 'without a "NewQuestion"'),
        ("M", "Choice,1,a\nMatch,2,b", "exactly one Choice"),
    ],
)
def test_a_bad_question_is_reported_and_the_rest_are_read(name, rows, cause):
    bank = read(f"{SSH}NewQuestion,{name}\nQuestionText,Why?\n{rows}\n{SSH}")

    assert sketch(bank) == [("Port of SSH?", "21", "*22")] * 2
    assert [note.where for note in bank.skipped] == ["row 5"]
    assert cause in told(bank.skipped)
