"""Doubtful questions, from the preview of an import to their publication."""

import pytest
from lxml import html

from courseiva.files.tables import write_xlsx
from courseiva.tasks.runner import run_due
from questions import exporting
from questions.authoring import publishing
from questions.formats import write_bank
from questions.models import Exam, Question
from tests.questions.admin.pages import Form, act, editor, url
from tests.questions.admin.test_imports import keys, send

COUNTED = """Question,Option 1,Option 2,Option 3,Answer
Which protocol gives a shell?,FTP,SSH,DNS,1
Which record holds an IPv6 address?,MX,TXT,AAAA,2
"""
MIXED = """Question,A,B,C,Answer,Explanation
Which protocol gives a shell?,FTP,SSH,DNS,B,
Which are transports? (Choose two.),TCP,UDP,ARP,A,
Which record names a mail server?,MX,TXT,AAAA,,It is short for mail exchanger.
"""
GIFT = """A router joins two networks.

::One::Which layer does it work at?{=Network ~Link}

::Two::Which are transports? (Choose two.){=TCP ~UDP ~ARP}
"""


def press_on(preview, place, button, **fields):
    """Presses a button of the entry, or of the open form, that names this place."""
    page = html.fromstring(preview.response.content)
    path = f"(//li[p[contains(., '{place}')]] | //section[h2[contains(., '{place}')]])"
    value = page.xpath(f"{path}//button[@name='{button}']/@value")[0]
    return preview.press(button, {button: value, **fields})


def live():
    return list(Question.objects.exclude(live=None).order_by("pk").values_list("stem", flat=True))


def test_a_doubtful_question_comes_first_and_waits_in_the_queue_until_it_is_published(client):
    preview = send(client, MIXED)
    assert preview.text.index("May have been misread (1)") < preview.text.index(
        "Will not be imported (1)"
    )
    assert "In the file Question: Which are transports?" in preview.text

    assert "1 question may have been misread" in preview.press("_publish").text
    assert live() == ["Which protocol gives a shell?"]
    assert "Imported questions to check" in client.get("/admin/").text
    assert "transports" in client.get(url("question_changelist", needs="check")).text

    ref = Question.objects.get(live=None).ref
    editor(client, ref).press("_save")
    form = editor(client, ref)
    assert "a different number of options" in form.text
    assert "C: ARP" in form.text
    assert "Published" in form.press("_publish").text
    assert "Imported questions to check" not in client.get("/admin/").text
    assert "May have been misread" not in send(client, MIXED).text


@pytest.mark.parametrize("in_background", [False, True])
def test_a_bulk_publish_leaves_doubtful_drafts_unless_asked(client, monkeypatch, in_background):
    send(client, MIXED).press("_import")
    monkeypatch.setattr("questions.admin.actions.is_quick", lambda count: not in_background)

    def finished(form):
        run_due()
        return (
            Form(client, form.address, client.get(form.address, follow=True))
            if in_background
            else form
        )

    asked = finished(act(client, "publish"))
    assert "1 question may have been misread" in asked.text
    assert not live()
    finished(asked.press("confirmed"))
    assert len(live()) == 1

    finished(finished(act(client, "publish")).press("confirmed", accept_doubtful="on"))
    assert len(live()) == 2
    assert not Question.objects.exclude(doubts="", excerpt="").exists()


def test_doubts_stop_any_other_way_to_publish_and_survive_an_export(client):
    send(client, COUNTED).press("_import")

    assert len(publishing.publish(Question.objects.all()).refused) == 2
    exported = write_bank(exporting.bank_of(Exam.objects.get()), "json").data
    send(client, exported, exam="NEW-2").press("_publish")
    assert not live()


@pytest.mark.parametrize(
    ("reading", "correct"), [("numbers", ["FTP", "TXT"]), ("numbers_from_0", ["SSH", "AAAA"])]
)
def test_keys_are_published_only_once_the_author_says_how_they_count(client, reading, correct):
    preview = send(client, COUNTED)
    assert '"FTP" if answer keys count from 1, and "SSH" if they count from 0' in preview.text
    preview.press("_publish")
    assert not live()

    send(client, COUNTED).press("_preview", keys=reading).press("_publish")

    assert (keys(), len(live())) == (correct, 2)
    assert not Question.objects.exclude(doubts="").exists()


def test_guessed_columns_are_confirmed_against_the_first_rows(client):
    preview = send(client, "Which port?,21,22,B\nWhich record?,MX,AAAA,B\n")
    cells = html.fromstring(preview.response.content).xpath("//table//td[@dir]/text()")
    assert cells[:4] == ["Which port?", "Which record?", "21", "MX"]
    assert "May have been misread (2)" in preview.text

    preview.press("confirmed", confirmed=":0").press("_publish")

    assert len(live()) == 2


def test_an_acceptance_holds_only_for_the_reading_that_was_shown(client):
    accepted = press_on(send(client, COUNTED), "row 2", "_accept")
    assert "May have been misread (1)" in accepted.text

    swapped = accepted.press("_preview", column_B="ignore")

    assert "Checked or fixed" not in swapped.text
    accepted.press("_publish")
    assert live() == ["Which protocol gives a shell?"]


def test_the_author_picks_a_missing_key_drops_a_question_and_undoes_that(client):
    fixing = press_on(send(client, MIXED), "row 4", "_fix")
    refused = fixing.press("_save", {"fix-stem": "Which record is for mail?"})
    assert "No correct answer" in refused.text
    assert "Nothing was imported" in refused.press("_publish").text

    fixed = refused.press("_save", {"fix-correct1": "on"})
    dropped = press_on(press_on(fixed, "row 3", "_drop"), "row 2", "_drop")
    dropped.press("_undo").press("_publish")

    assert keys() == ["SSH", "MX"]
    assert live()[1] == "Which record is for mail?"
    assert Question.objects.last().explanation == "It is short for mail exchanger."


def test_what_is_typed_is_neither_lost_nor_imported_unseen(client):
    fixing = press_on(send(client, MIXED), "row 3", "_fix")

    shown = fixing.press("_publish", {"fix-correct2": "on"})
    assert "Nothing was imported" in shown.text
    shown.press("_publish")

    assert keys() == ["SSH", "TCP", "UDP"]
    assert Question.objects.exclude(live=None).last().type == "multiple"


def test_unused_text_is_joined_to_the_question_below_it(client):
    preview = send(client, GIFT)
    assert "Text that is not in any question (1)" in preview.text

    joined = press_on(press_on(preview, "line 1", "_fix"), "line 1", "_join")
    joined.press("_save").press("_publish")

    assert live() == ["A router joins two networks.\n\nWhich layer does it work at?"]
    assert keys()[0] == "Network"


def test_the_source_is_edited_and_read_again_and_other_fixes_stay(client):
    preview = press_on(send(client, GIFT), "line 3", "_drop").press("_edit_source")
    edited = "// checked\r\n" + preview["source_0"].replace("=TCP ~UDP", "~%50%TCP ~%50%UDP")

    preview.press("_reread", source_0=edited).press("_publish")

    assert (live(), keys()) == (["Which are transports? (Choose two.)"], ["TCP", "UDP"])


def test_a_file_that_was_refused_can_be_edited_too(client):
    preview = send(client, "Which port?").press("_edit_source")

    preview.press("_reread", source_0="Which port?\nA. 21\nB. 22\nAnswer: B").press("_publish")

    assert keys() == ["22"]


def test_a_workbook_is_edited_as_text(client):
    book = write_xlsx([["Question", "A", "B", "Answer"], ["Which port?", 21, 22, "C"]])
    preview = send(client, book).press("_edit_source")

    preview.press("_reread", source_0=preview["source_0"].replace(",C", ",B")).press("_publish")

    assert keys() == ["22"]


def test_two_questions_that_were_read_as_one_are_split(client):
    typed = "1. Which port?\nA. 21\nB. 22\n2 Which record?\nA. MX\nB. AAAA\nAnswer: B"
    fixing = press_on(send(client, typed), "line 1", "_fix")

    split = press_on(fixing, "line 1", "_split", split_at=3)

    assert "This part is not a complete question" in split.text
    split.press("_publish")
    assert keys() == ["AAAA"]
    assert "Which port?" not in live()[0]


def test_a_near_match_stays_chosen_when_an_earlier_question_is_dropped(client):
    row = "Which port does SSH listen on by default on a {}?,21,22,B\n"
    send(client, "Question,A,B,Answer\n" + row.format("server")).press("_publish")
    preview = send(client, "Question,A,B,Answer\nWhat is DNS?,x,y,A\n" + row.format("host"))

    press_on(preview, "row 2", "_drop", update=1).press("_publish")

    assert Question.objects.get().live.number == 2


def test_a_large_upload_is_paged_and_repaired_in_the_background(client, settings):
    settings.MOST_BYTES_AT_ONCE = 10
    rows = "".join(f"Which is number {n}?,x,y,A\n" for n in range(51))

    def finished(form):
        run_due()
        return Form(client, form.address)

    preview = finished(send(client, "Question,A,B,Answer\n" + rows))
    assert "number 50?" not in preview.text
    last = finished(preview.press("_page", _page="new:2"))

    assert "New 50" in finished(press_on(last, "row 52", "_drop")).text


def test_damaged_repairs_are_refused(client):
    assert "could not be read" in send(client, MIXED).press("_publish", repairs="[{").text
    assert not Question.objects.exists()
