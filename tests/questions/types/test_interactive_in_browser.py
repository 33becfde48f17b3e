"""Gaps, grids, hotspots and dragging, as learners and authors use them."""

import io

from PIL import Image
from playwright.sync_api import expect

from exams.attempts.creation import start_exam
from tests.questions.admin.pages import stored, url
from tests.support import banks
from tests.support.browser import assert_usable, press, sign_in
from tests.support.room import Room

NEW = ("gaps", "grid", "hotspot")


def drag_by_finger(page, source, target):
    touch = page.context.new_cdp_session(page)
    target.scroll_into_view_if_needed()
    for kind, box in (("touchStart", source.bounding_box()), ("touchMove", target.bounding_box())):
        point = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    page.wait_for_timeout(150)  # lifted at once, it is a fling, and the next tap only stops that
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def verdict(within, statement, word):
    return within.get_by_role("radiogroup", name=statement).get_by_label(word)


def test_a_mock_is_answered_by_touch_and_survives_a_reload(new_page, learner):
    questions = [banks.question(name, name) for name in (*NEW, "ordering", "matching")]
    attempt, _ = start_exam(learner, banks.published(questions=questions))
    page = new_page(has_touch=True, viewport={"width": 360, "height": 900})
    sign_in(page, learner)
    room = Room.open(page, attempt)
    shown = room.question
    places = dict(attempt.items.values_list("version__type", "position"))

    for kind in sorted(places, key=places.get):
        if kind == "gaps":
            shown.get_by_label("Gap 1").select_option(label="Right")
            shown.get_by_label("Gap 2").press_sequentially("Kubectl")
        elif kind == "grid":
            verdict(shown, "Right", "Yes").tap()
            expect(verdict(shown, "Right", "Yes")).to_be_checked()
            verdict(shown, "Wrong", "Yes").tap()
            verdict(shown, "Wrong", "Yes").press("ArrowRight")
        elif kind == "hotspot":
            shown.locator("polygon").last.tap()
            shown.locator("[data-region]", has_text="B").locator("polygon").tap()
            expect(room.option("Right")).to_be_checked()
        elif kind == "ordering":
            for step in ("Second", "First", "Second", "First"):
                grip = shown.locator("li", has_text=step).locator(".grip")
                drag_by_finger(page, grip, shown.locator("li").first)
        else:
            for item, port in {"SSH": "22", "DNS": "53", "HTTPS": "443"}.items():
                match = shown.locator("[data-match]", has_text=port)
                drag_by_finger(page, match, shown.locator(".pair", has_text=item))
        assert_usable(page)
        room.button("Next").click()
    room.expect_saved()
    page.reload()

    expect(page.locator("[aria-label='Gap 2']")).to_have_value("Kubectl")
    expect(page.locator("[data-region].selected text")).to_have_text("B")
    expect(page.locator(".statement :checked")).to_have_count(2)
    room.submit()
    room.expect_score("5 of 5")


def test_practice_needs_no_script_and_keeps_half_an_answer(new_page, learner):
    banks.published(questions=[banks.question(name, name) for name in NEW])
    page = new_page(java_script_enabled=False)
    sign_in(page, learner)
    page.goto("/exams/net-100/practice/")
    press(page, "Start practice")

    for _ in NEW:
        kind = page.locator("fieldset.answer").get_attribute("data-control")
        if kind == "gaps":
            page.get_by_label("Gap 2").fill("kubectl")
            press(page, "Check answer")
            expect(page.get_by_text("Fill in every gap.")).to_be_visible()
            page.get_by_label("Gap 1").select_option(label="Right")
        elif kind == "grid":
            verdict(page, "Right", "Yes").check()
            press(page, "Check answer")
            expect(page.get_by_text("for every statement")).to_be_visible()
            verdict(page, "Wrong", "No").check()
        else:
            page.get_by_label("Right").check()
        press(page, "Check answer")
        expect(page.get_by_text(f"rationale 1 of {kind}")).to_be_visible()
        expect(page.locator(".verdict-row.bad")).to_have_count(0)
        with page.expect_navigation():
            page.locator("[data-onward]").click()


def test_an_author_draws_a_hotspot_on_an_image_that_is_not_saved_yet(page, author):
    banks.published(1).exam.authors.add(author)
    Image.new("RGB", (400, 200), "white").save(file := io.BytesIO(), "PNG")
    sign_in(page, author)
    page.goto(url("question_add"))
    page.get_by_label("Type", exact=True).select_option(label="Hotspot")
    page.get_by_label("Question text", exact=True).fill("Which part is the router?")
    page.get_by_label("Topic").select_option(label="Addressing")
    page.get_by_label("ID", exact=True).fill("drawn")
    upload = {"name": "map.png", "mimeType": "image/png", "buffer": file.getvalue()}
    page.get_by_label("Add an image").set_input_files(upload)

    stage = page.locator("#hotspot-drawing")
    for left in range(0, 400, 80):  # one more than the blank rows
        stage.drag_to(
            stage,
            source_position={"x": left + 20, "y": 50},
            target_position={"x": left + 60, "y": 150},
        )
    for number in range(1, 6):
        row = page.get_by_role("group", name=f"Option {number}")
        row.get_by_label("Text").fill(f"Device {number}")
    row.get_by_label("Correct").check()
    assert_usable(page)
    press(page, "Save and publish")

    expect(page.get_by_text("Learners now get version 1.")).to_be_visible()
    key = stored("drawn").options.get(correct=True)
    assert [round(float(each)) for each in key.match.split(",")] == [85, 25, 10, 50]
    page.goto(url("question_change", stored("drawn").pk))
    expect(stage.locator("polygon")).to_have_count(5)
