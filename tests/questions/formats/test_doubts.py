import json

import pytest

from questions.formats import read_bank, write_bank
from questions.formats.doubts import with_doubts
from questions.records import Bank, Option, Passage, Question
from tests.questions.formats.sketches import read, sketch

SHEET = "Question,Option 1,Option 2,Option 3,{key}\n"


def question(stem="Which port does SSH use?", texts=("Port 21", "Port 22", "Port 23"), **fields):
    options = [Option(text=text, correct=at == 1) for at, text in enumerate(texts)]
    return Question(**{"type": "single", "stem": stem, "options": options, **fields})


def doubts(*questions, text="", **bank):
    checked = with_doubts(Bank(questions=questions, **bank), text)
    return [" ".join(each.doubts) for each in checked.questions]


def short(answer):
    return question(type="short", options=[Option(text=answer, correct=True)])


@pytest.mark.parametrize(
    ("misread", "reason"),
    [
        (question("NET"), "short code"),
        (question("Question 12"), "short code"),
        (question("word " * 500), "very long"),
        (question("Which?\nA. FTP\nB. SSH\n2. And this?"), "look like options"),
        (question("Which? a) FTP b) SSH"), "look like options"),
        (question(texts=("FTP", "SSH C. DNS")), "another option"),
        (question(texts=("FTP\nB) DNS", "SSH")), "another option"),
        (question(texts=("FTP", "SSH (correct)")), "answer marks"),
        (question(texts=("FTP", "SSH ✅")), "answer marks"),
        (question(texts=("FTP {{ selected: No. }}", "SSH")), "answer marks"),
        (question("Which?\n**Answer:** B"), "answer marks"),
        (question("Which?\n\\[x\\] SSH"), "answer marks"),
        (question(explanation="Yes.\n2. Which is DNS?\nA. 53\nB. 80"), "another question"),
        (question(texts=("FTP", "SSH\nQuestion 2\nWhich is DNS?")), "another question"),
        (question(texts=("B) FTP", "A) SSH")), "do not match their places"),
        (short("B"), "single letter"),
        (short("TCP\nUDP"), "several lines"),
        (question(type="matching", options=[Option(text="22", match="SSH#Good")]), "feedback"),
        (short("It encrypts the whole session, so that nobody can read a password."), "long text"),
        (question(explanation="word " * 1200), "explanation is very long"),
        (question(explanation="::Q2:: Which is DNS? {\n=53\n~80\n}"), "another question"),
        (question("7)\n\nWhich port does SSH use?"), "starts with a number"),
        (question("The port of SSH is ."), "blank"),
        (question("(c) 40 hosts"), "a part of"),
        (question("Which port does the above program open?"), "or to code"),
        (question(explanation="What does this command print?"), "only a question"),
        (question("Which?\nA. x\nB. y\nAnd?\nA. x\nB. y", ("Net A", "Net B")), "look like options"),
        (question("Which? ![Map](map.png)", text_format="markdown"), "not in the file"),
        (question("Which host in the diagram below is the router?"), "refers to an image"),
        (question("What is the output of the following Go program?"), "or to code"),
        (question(texts=("Port 21", "Port 22", "B")), "single letter"),
        (question(explanation="The correct answer is C. Telnet…"), "name different options"),
        (question(excerpt="Answer: B\nWhy?\nAnswer: A"), "two answer lines"),
        (question("Which ports? (Choose two.)"), "a different number"),
        (question("Wie groÃŸ ist die GrÃ¶ÃŸe?"), "broken"),
        (question(texts=("FTP", "SSH\nPage 3 of 9")), "page number"),
        (
            question(
                options=[Option(text="a", rationale="Correct!"), Option(text="b", correct=True)]
            ),
            "says that it is correct",
        ),
    ],
)
def test_a_sign_of_a_misreading_gives_a_doubt(misread, reason):
    assert reason in doubts(misread)[0]


@pytest.mark.parametrize(
    "sound",
    [
        question(),
        question("2+2?"),
        question("`listen(22)` Which port does the above code open?"),
        question(explanation="Why not 23? That is Telnet."),
        question(type="matching", options=[Option(text=".cs", match="C# code")]),
        question("(c) 40 hosts", case="subnets"),
        question("Which folder is meant in git add ."),
        question("Which command builds an image?"),
        question("What is the output of this code?\n```\nprint(22)\n```"),
        question("Output?\n```\na) one\nb) two\nAnswer: B\n```"),
        question("Which hold?\na) TCP resends\nb) UDP resends", ("a and b", "a only", "Neither")),
        question(texts=("John F. Kennedy", "C. elegans", "Vitamin D")),
        question("Which class?", ("A", "B", "C")),
        question(explanation="The correct answer is B.\nA. is FTP.\nB. is SSH."),
        question(explanation="The correct answer is A secure shell."),
        short("22"),
    ],
)
def test_a_question_that_only_resembles_a_misreading_gives_none(sound):
    assert doubts(sound) == [""]


def test_a_question_is_compared_with_the_rest_of_its_file():
    footed = question(texts=("21", "22", "23\nLarch Academy"))
    doubled = question(texts=[f"Port {n}" for n in range(6)], excerpt="A. 0\nB. 1\nA. 3")

    plain, first, second, merged = doubts(question(), footed, footed, doubled)

    assert not plain
    assert "Larch Academy" in first
    assert first == second
    assert "twice as many" in merged
    assert "footer" in doubts(footed, unused=[Passage(where="line 1", text="Larch Academy")])[0]


def test_a_fault_of_the_whole_file_is_a_doubt_about_each_question():
    assert "many more" in doubts(question(), text="Answer: B\n" * 3)[0]
    assert all("own topic" in each for each in doubts(*(question(topic=f"Q{n}") for n in range(8))))
    assert not any(doubts(*(question(topic=name) for name in "abcdefgh")))


def keyed(column, header="Answer", **mapping):
    rows = (f"Which is number {n}?,x,y,z,{key}\n" for n, key in enumerate(column))
    return read(SHEET.format(key=header) + "".join(rows), **mapping)


@pytest.mark.parametrize("header", ["Answer", "correct_index"])
@pytest.mark.parametrize(
    "keys", ["1", "1212", "0123", "3331110", pytest.param("3" + "12" * 40, id="slip")]
)
def test_keys_that_could_count_from_0_or_from_1_are_in_doubt_until_the_author_says(keys, header):
    bank = keyed(keys, header)

    assert bank.questions
    assert all("from 0 or from 1" in each.doubts[0] for each in bank.questions)
    for reading in ("numbers", "numbers_from_0"):
        assert not any(each.doubts for each in keyed(keys, header, keys=reading).questions)


@pytest.mark.parametrize("header", ["Answer", "correct_index"])
@pytest.mark.parametrize(
    ("keys", "first"), [("13", "*x"), ("10", "x"), (["Option 1", "Option 0"], "x"), ("AB", "*x")]
)
def test_keys_that_can_count_in_only_one_way_are_not_in_doubt(keys, first, header):
    bank = keyed(keys, header)

    assert sketch(bank)[0][1] == first
    assert [each.doubts for each in bank.questions] == [(), ()]


def test_a_second_answer_column_confirms_a_key_or_puts_it_in_doubt():
    bank = read("Question,A,B,C,Correct index,Answer\nOne?,x,y,z,1,y\nTwo?,x,y,z,1,x")

    assert [" ".join(each.doubts) for each in bank.questions] == [
        "",
        "Another column gives a different answer.",
    ]


def test_an_option_that_may_have_been_split_at_its_comma_is_in_doubt():
    bank = read('Question,Options,Answer\nSky?,"red, dark, blue",B\nSea?,"red, blue",B')

    assert [bool(each.doubts) for each in bank.questions] == [True, False]


def test_a_key_names_an_option_by_its_own_label():
    cell = "[{'id': 'b', 'text': 'red'}, {'id': 'a', 'text': 'blue'}]"

    assert sketch(read(f'Question,Options,Answer\nSky?,"{cell}",a')) == [("Sky?", "*blue", "red")]


def test_a_number_among_letters_is_in_doubt():
    assert [bool(each.doubts) for each in keyed("AB2").questions] == [False, False, True]


@pytest.mark.parametrize(
    "text",
    [
        "Which port?,21,22,B",
        "Kysymys,A,B,Answer\nWhich port?,21,22,B",
        "Title,Kysymys,A,B,Answer\nOn ports,Which port?,21,22,B",
        "Question,Option A,Optoin B,Option C,Answer\nWhich port?,21,22,23,B",
        "Question,Eka,Toka,Answer\nWhich protocol?,ftp,ssh,ssh",
    ],
)
def test_guessed_columns_are_in_doubt_until_they_are_confirmed(text):
    assert "columns were guessed" in read(text).questions[0].doubts[0]
    assert not read(text, confirmed=":1" if "\n" in text else ":0").questions[0].doubts


def test_naming_one_column_does_not_confirm_the_others():
    text = "Which port?,21,22,B,Secure"
    roles = {"A": "stem", "B": "option", "C": "option", "D": "key"}

    assert read(text, columns={"E": "trap"}).questions[0].doubts
    assert not read(text, columns=roles).questions[0].doubts


def test_a_header_in_unknown_words_and_a_column_of_codes_are_not_taken_for_questions():
    rows = "".join(f"NET,Ten times {n} is:,{n}0 m,{n}1 m,A\n" for n in range(1, 6))

    bank = read("koodi,Kysymys,Eka,Toka,Oikea\n" + rows)

    assert sketch(bank)[0] == ("Ten times 1 is:", "*10 m", "11 m")
    assert not bank.skipped


def test_converting_to_json_keeps_the_doubts():
    written = write_bank(keyed("12"), "json").data

    assert "from 0" in json.loads(written)["questions"][0]["doubts"][0]
    assert all(each.doubts for each in read_bank(written).questions)


@pytest.mark.parametrize("name", ["json", "gift", "moodle-xml", "qti", "csv", "udemy", "markdown"])
def test_every_reader_gives_each_question_its_own_source(name):
    bank = Bank(questions=[question(), question("Which port does DNS use?")])

    ssh, dns = read_bank(write_bank(bank, name).data).questions

    assert [text in ssh.excerpt for text in ("SSH use", "Port 23", "DNS")] == [True, True, False]
    assert "DNS use" in dns.excerpt
    assert not ssh.doubts


@pytest.mark.parametrize(
    "text",
    [
        "Read this first\n\nWhich?{=a ~b}",
        "Read this first\nQuestion,A,B,Answer\nWhich?,x,y,B",
        "Quiz title: One\nText: Read this first\n1. Which?\n*a) x\nb) y",
        "Read this first\nMC\tWhich?\tx\tcorrect\ty\tincorrect",
    ],
)
def test_text_that_went_into_no_question_is_listed(text):
    [passage] = read(text).unused

    assert "Read this first" in passage.text


def test_a_preface_that_passes_for_a_question_is_doubtful_among_numbered_ones():
    preface = "This quiz has:\n\n* ✅ Keys\n* ❌ Hints\n\n"
    asked = "".join(f"## Question {n}\n\nPort?\n\nA. 21\nB. 22\n\nAnswer: B\n\n" for n in (1, 2, 3))

    assert [bool(each.doubts) for each in read(preface + asked).questions] == [True, *[False] * 3]


@pytest.mark.parametrize(
    ("header", "needed", "not_needed"),
    [
        ("Image URL", "https://example.org/7", "none"),
        ("Code", "x = 22", "N-2"),
        ("Z", "a.png", "7"),
    ],
)
def test_a_row_whose_image_or_code_was_left_out_is_doubtful(header, needed, not_needed):
    bank = read(f"Question,A,B,Answer,{header}\nThis?,x,y,B,{needed}\nThat?,x,y,A,{not_needed}")

    first, second = bank.questions
    assert header in first.doubts[0]
    assert not second.doubts


def test_unknown_names_for_options_and_key_are_guessed_from_their_values():
    items = [
        {"kérdés": "SSH?", "lehetőségek": ["ftp", "ssh"], "helyes": "ssh"},
        {"kérdés": "DNS?", "lehetőségek": ["dig", "ping"], "helyes": "dig"},
    ]

    bank = read(json.dumps(items))

    assert sketch(bank) == [("SSH?", "ftp", "*ssh"), ("DNS?", "*dig", "ping")]
    assert all("guessed" in each.doubts[0] for each in bank.questions)
