import subprocess
import sys

import pytest
from hypothesis import given, settings

from courseiva.errors import InputError
from courseiva.files import limits
from questions.importing.pieces import pieces_of
from tests.questions.formats.sketches import DNS, SSH, TWO, read, sketch, told
from tests.questions.formats.test_damaged_files import CUTS, damaged, quick, survives

FONTS = {"R": "Helvetica", "B": "Helvetica-Bold", "M": "Courier"}
LONG = "A host on the office network must be reached from home with a shell, over a"


def text(words, x=72, y=700, font="R", size=12):
    """Lines of text, from a point downward."""
    lines = words.replace("(", r"\(").replace(")", r"\)").rstrip("\n").split("\n")
    return (
        f"BT /{font} {size} Tf {x} {y} Td 15 TL {''.join(f'({line}) Tj T* ' for line in lines)}ET "
    )


def picture(x, y, width, height):
    return f"q {width} 0 0 {height} {x} {y} cm BI /W 1 /H 1 /BPC 8 /CS /G /F /AHx ID 80> EI Q "


def pdf(*pages, trailer=""):
    fonts = "".join(
        f"/{key}<</Type/Font/Subtype/Type1/BaseFont/{name}>>" for key, name in FONTS.items()
    )
    kids = " ".join(f"{3 + 2 * at} 0 R" for at in range(len(pages)))
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}/MediaBox[0 0 612 792]"
        f"/Resources<</Font<<{fonts}>>>>>>",
    ]
    for page in pages:
        objects.append(f"<</Type/Page/Parent 2 0 R/Contents {len(objects) + 2} 0 R>>")
        objects.append(f"<</Length {len(page)}>>\nstream\n{page}\nendstream")
    body, table = "%PDF-1.4\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, each in enumerate(objects, 1):
        table += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{each}\nendobj\n"
    end = (
        f"trailer\n<</Size {len(objects) + 1}/Root 1 0 R{trailer}>>\nstartxref\n{len(body)}\n%%EOF"
    )
    return (body + table + end).encode("latin-1")


def margins(page):
    return (
        text("Trial Paper", y=750) + text(f"Edition 3 - {page}", y=40) + picture(500, 740, 40, 40)
    )


def test_a_question_goes_on_across_a_page_break_and_its_margins():
    bank = read(
        pdf(
            margins(1) + text(f"1. {SSH}Answer: B\n2. Port of DNS?\na) 53", y=200),
            text("b) 67\nc) 69\nAnswer: A") + margins(2),
        )
    )

    assert sketch(bank) == TWO
    assert [(each.where, each.doubts) for each in bank.questions] == [
        ("page 1, line 1", ()),
        ("page 1, line 6", ()),
    ]
    assert bank.questions[1].excerpt == f"2. {DNS}Answer: A"
    assert [each.text for each in bank.unused] == ["Trial Paper", "Edition 3 - 1"]


@pytest.mark.parametrize("number", ["7", "- 7 -", "Page 7 of 9"])
def test_the_number_of_a_single_page_is_left_out(number):
    bank = read(pdf(text(f"1. {SSH.replace('b)', '*b)')}") + text(number, x=300, y=40)))

    assert sketch(bank) == TWO[:1]
    assert bank.questions[0].explanation == ""


def test_what_each_pages_own_question_repeats_is_no_margin():
    page = "Question {}\nWhich is true?\nA. x\nB. y".format
    bank = read(pdf(*(text(page(n), y=750) + text("Answer: B", y=40) for n in (1, 2, 3))))

    assert sketch(bank) == [("Which is true?", "x", "*y")] * 3
    assert not bank.unused


def test_wrapped_lines_are_joined_even_across_pages():
    bank = read(
        pdf(
            text(f"1. {LONG}\nsecure link. Choose the best\nShort line.\nA. {LONG}", y=150),
            text(f"tunnel\nB. {LONG} read-\nonly link\nC. {LONG} tun-\nnel\nAnswer: A"),
        )
    )

    assert sketch(bank) == [
        (
            f"{LONG} secure link. Choose the best\nShort line.",
            f"*{LONG} tunnel",
            f"{LONG} read-only link",
            f"{LONG} tunnel",
        )
    ]


def test_two_columns_are_read_one_after_the_other():
    assert sketch(read(pdf(text(f"1. {SSH}Answer: B") + text(f"2. {DNS}Answer: A", x=320)))) == TWO


def test_a_page_may_lie_on_its_side():
    assert sketch(read(pdf("0 1 -1 0 792 0 cm " + text(f"1. {SSH}Answer: B", y=600)))) == TWO[:1]


def test_headings_code_powers_and_a_bold_key_are_kept():
    page = (
        text("Quiz", y=680, size=20)
        + text("Subnets", y=650, size=15)
        + text("1. What does this print?", y=620)
        + text("if big:", y=605, font="M")
        + text("print(hosts)", x=100.8, y=590, font="M")
        + "BT /R 12 Tf 72 575 Td (A. 2) Tj /R 8 Tf 4 Ts (8) Tj 0 Ts ET "
        + text("B. 254", y=560, font="B")
    )

    bank = read(pdf(page))

    code = "```\nif big:\n    print(hosts)\n```"
    assert sketch(bank) == [(f"What does this print?\n{code}", "2⁸", "*254")]
    assert bank.questions[0].topic == "Subnets"


def test_a_bold_label_is_no_key():
    option = "BT /B 12 Tf 72 {} Td ({}. ) Tj /R 12 Tf ({}) Tj ET ".format
    bank = read(pdf(text("1. How many?") + option(685, "A", 10) + option(670, "B", 10000)))

    assert "No correct answer" in told(bank.skipped)


def test_the_preview_keeps_the_order_of_a_page():
    bank = read(pdf(text(f"1. {SSH}2. {DNS}Answer: A")))

    assert [each.where for each in pieces_of(bank)] == ["page 1, line 1", "page 1, line 5"]


def test_a_watermark_is_left_out():
    mark = "BT /R 40 Tf .7 .7 -.7 .7 100 600 Tm (DRAFT) Tj ET "
    bank = read(pdf(text(f"1. {SSH}") + mark + text("Answer: B", y=640)))

    assert sketch(bank) == TWO[:1]
    assert [each.text for each in bank.unused] == ["DRAFT"]


def test_a_question_with_a_picture_is_doubtful():
    page = text(f"1. {SSH}Answer: B\n2. Port of DNS?") + picture(72, 500, 200, 100)

    first, second = read(pdf(page + text("a) 53\nb) 67\nAnswer: A", y=480))).questions

    assert not first.doubts
    assert "has an image" in second.doubts[0]


def test_a_scanned_page_among_others_is_reported():
    bank = read(pdf(text(f"1. {SSH}Answer: B"), picture(0, 0, 612, 792)))

    assert "page 2: A page has no text" in told(bank.warnings)


LOCK = f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'01' * 32}>/U<{'02' * 32}>>>/ID[<03><03>]"
QUIZ = text(f"1. {SSH}Answer: B")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (pdf(picture(0, 0, 612, 792)), "may be a scan"),
        (pdf(*[picture(0, 0, 612, 792) + text("Scanned with an app", y=20)] * 2), "may be a scan"),
        (pdf(QUIZ, trailer=LOCK), "password"),
        (pdf(QUIZ)[:60], "cut off or damaged"),
        (pdf(text("Minutes of the meeting")), "No questions were found in the PDF"),
    ],
    ids=["scan", "stamped scan", "encrypted", "cut off", "prose"],
)
def test_a_pdf_that_cannot_be_read_is_refused_with_the_cause(data, cause):
    with pytest.raises(InputError, match=cause):
        read(data)


@pytest.mark.parametrize(
    ("limit", "cause"),
    [("BYTES", "over the limit"), ("PAGES", "1 pages"), ("CHARACTERS", "1 characters")],
)
def test_a_pdf_past_a_limit_is_refused(monkeypatch, limit, cause):
    monkeypatch.setattr(limits, f"MAX_PDF_{limit}", 1)

    with pytest.raises(InputError, match=cause):
        read(pdf(QUIZ, QUIZ))


@settings(quick, max_examples=40)
@given(CUTS)
def test_a_pdf_with_pieces_cut_out_is_read_or_refused(cuts):
    survives(damaged(pdf(margins(1) + QUIZ, margins(2) + QUIZ), cuts))


def test_the_library_is_loaded_only_to_read_a_pdf():
    script = "import sys, questions.formats; sys.exit('pypdfium2' in sys.modules)"

    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
