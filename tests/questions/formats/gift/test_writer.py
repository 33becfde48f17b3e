from questions.formats import write_bank
from questions.records import Bank, Question


def test_a_question_is_written_as_moodle_reads_it():
    options = [{"text": "a=1", "correct": True}, {"text": "b", "correct": True}, {"text": "c"}]
    question = Question(
        id="q1", topic="TCP/IP", type="multiple", stem="Choose two:\nwhich?", options=options
    )

    assert write_bank(Bank(questions=[question]), "gift").data.decode() == (
        "$CATEGORY: $course$/top/TCP//IP\n\n// [id:q1]\n::q1::[plain]Choose two\\:\\nwhich?{\n"
        "\t~%50%a\\=1\n\t~%50%b\n\t~%-100%c\n}\n\n"
    )


def test_what_moodle_would_misread_is_left_out_and_reported():
    steps = Question(id="a", type="ordering", stem="Order", options=[{"text": "1"}, {"text": "2"}])
    arrow = Question(
        id="b", type="short", stem="Next?", options=[{"text": "p->x", "correct": True}]
    )

    written = write_bank(Bank(questions=[steps, arrow]), "gift")

    assert written.data == b""
    assert written.losses[1] == "Questions of the type “Ordering” are left out. Question: 1 (a)."
    assert '"->"' in written.losses[0]
