from playwright.sync_api import expect

from exams.models import Annotation, Item
from questions.models import Report
from tests.support import banks
from tests.support.browser import (
    PHONE,
    assert_usable,
    sign_in,
)
from tests.support.practising import Practice


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def test_practising_on_a_phone(new_page, learner):
    banks.published(questions=[banks.question(f"q{n}", misconception="Masks") for n in range(4)])
    page = new_page(viewport=PHONE)
    sign_in(page, learner)
    page.goto("/exams/net-100/practice/?kind=unseen")
    expect(page.get_by_role("link", name="4 Unseen")).to_have_attribute("aria-current", "true")
    page.get_by_label("Addressing").check()
    page.get_by_role("spinbutton", name="Questions").fill("3")
    button(page, "Start practice").click()

    page.get_by_label("Tempting").check()
    button(page, "Bookmark").click()
    expect(button(page, "Bookmark")).to_have_attribute("aria-pressed", "true")
    assert_usable(page)
    button(page, "Check answer").click()
    expect(page.get_by_text("you chose it")).to_be_visible()
    expect(page.get_by_role("link", name="Next question")).to_be_in_viewport()

    page.get_by_text("Your private note").click()
    page.get_by_role("textbox").fill("Count the host bits")
    page.context.set_offline(True)
    button(page, "Save note").click()
    expect(page.get_by_text("Not saved")).to_be_visible()
    page.context.set_offline(False)
    button(page, "Save note").click()
    expect(page.get_by_text("Note saved")).to_be_visible()
    assert_usable(page)

    page.get_by_role("link", name="Report a problem").click()
    page.get_by_label("The answer shown as correct is incorrect").check()
    assert_usable(page)
    button(page, "Send report").click()
    page.get_by_role("link", name="Next question").click()
    button(page, "Skip").click()
    expect(page.get_by_role("heading", name="Question 3 of 3")).to_be_visible()
    page.get_by_role("link", name="Pause or finish").click()
    button(page, "Finish now").click()
    expect(button(page, "Practice missed questions")).to_be_visible()
    assert_usable(page)

    page.get_by_role("link", name="Practice more").click()
    expect(button(page, "Practice")).to_be_visible()
    assert_usable(page)
    page.get_by_role("searchbox").fill("host bits")
    button(page, "Search").click()
    expect(page.get_by_role("heading", name="1 question found")).to_be_visible()
    assert_usable(page)
    button(page, "Practice").click()
    expect(page.get_by_role("heading", name="Question 1 of 1")).to_be_visible()

    page.goto("/exams/net-100/history/")
    expect(page.get_by_role("link", name="Resume")).to_have_count(1)
    assert_usable(page)
    assert Report.objects.get().version.question == Annotation.objects.get().question


def test_practising_by_keyboard_and_then_a_timed_quiz(page, learner):
    banks.published(2)
    sign_in(page, learner)
    page.goto("/exams/net-100/practice/")
    page.get_by_role("spinbutton", name="Questions").press("Enter")

    for position in (1, 2):
        expect(page.get_by_role("heading", name=f"Question {position} of 2")).to_be_visible()
        expect(page.get_by_text("Keyboard shortcuts:")).to_be_visible()
        labels = page.locator(".option").all_inner_texts()
        page.keyboard.press(next(label[0].lower() for label in labels if "Right" in label))
        page.keyboard.press("g")
        page.keyboard.press("Enter")
        expect(page.get_by_text("You guessed")).to_be_visible()
        page.wait_for_load_state()
        page.keyboard.press("Enter")
    expect(page.locator(".big-number")).to_have_text("2 of 2 correct")
    assert Item.objects.filter(guessed=True).count() == 2

    page.goto("/exams/net-100/practice/")
    expect(page.get_by_role("spinbutton", name="Minutes")).to_be_hidden()
    page.get_by_label("Timed quiz").check()
    page.get_by_role("spinbutton", name="Minutes").fill("5")
    button(page, "Start quiz").click()
    expect(page.get_by_role("timer")).to_contain_text("4:")


def test_a_note_outlives_a_failed_save_after_next_and_an_older_tab(page, learner):
    banks.published(2)
    practice = Practice.start(learner)
    practice.answer(1, correctly=True)
    sign_in(page, learner)
    older = page.context.new_page()
    for tab in (older, page):
        tab.goto(practice.url(1))
        tab.get_by_text("Your private note").click()
    page.add_init_script(
        "const { fetch } = window; window.fetch = (...all) => "
        "sessionStorage.down ? Promise.reject(new Error()) : fetch(...all)"
    )
    page.evaluate("sessionStorage.down = 1; window.fetch = () => new Promise(() => {}); null")

    page.get_by_role("textbox").fill("Count the host bits")
    page.get_by_role("link", name="Next question").click()

    expect(page.get_by_role("alert")).to_contain_text("Count the host bits")
    assert_usable(page)
    page.evaluate("delete sessionStorage.down")
    button(page, "Try again").click()
    expect(page.get_by_role("alert")).to_be_hidden()
    assert Annotation.objects.get().note == "Count the host bits"

    older.get_by_role("textbox").fill("Subtract two")
    button(older, "Save note").click()
    expect(older.get_by_role("textbox")).to_have_value("Count the host bits\n\nSubtract two")
    expect(older.get_by_text("Both changes are kept")).to_be_visible()
    assert Annotation.objects.get().note == "Count the host bits\n\nSubtract two"
