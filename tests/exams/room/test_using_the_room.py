from datetime import timedelta

from django.db.models import F
from django.utils import timezone
from playwright.sync_api import expect

from exams.attempts.creation import start_exam
from exams.models import Attempt
from questions.records import Case, Figure, ImageFile, Option
from tests.support.banks import SECRET, every_type, png, published, question
from tests.support.browser import (
    PHONE,
    assert_usable,
    follow,
    sign_in,
)
from tests.support.room import Room

PORTS = {"SSH": "22", "DNS": "53", "HTTPS": "443"}


def tab_to(page, locator):
    for _ in range(60):
        if locator.evaluate("element => element === document.activeElement"):
            return
        page.keyboard.press("Tab")
    raise AssertionError("It cannot be reached with Tab.")


def put_in_order(room, activate):
    steps = room.question.locator("li")
    for place, name in enumerate(["First", "Second"]):
        while name not in steps.nth(place).inner_text():
            activate(steps.filter(has_text=name).get_by_role("button", name="Move up"))
    activate(room.button("Use this order"))


def answer_by_keyboard(room, kind):
    page, keys = room.page, room.page.keyboard

    def press(locator):
        tab_to(page, locator)
        keys.press("Space")

    if kind == "ordering":
        put_in_order(room, press)
    elif kind == "matching":
        # Top to bottom as they were shuffled, so that the last Tab leaves the menus.
        for name in room.question.locator(".pair .prose").all_inner_texts():
            tab_to(page, room.question.get_by_role("combobox", name=name))
            keys.type(PORTS[name.strip()])
        keys.press("Tab")
    elif kind in ("short", "numerical"):
        keys.press("Tab")
        tab_to(page, room.question.get_by_role("textbox"))
        keys.type("Kubectl get  pods" if kind == "short" else "42.0")
        keys.press("Tab")
    else:
        for number, text in enumerate(room.question.locator("label").all_inner_texts(), 1):
            if "Right" in text:
                keys.press(str(number))


def test_a_whole_mock_of_every_type_by_keyboard_alone(page, learner):
    published(questions=every_type())
    sign_in(page, learner)
    page.goto("/exams/net-100/mock/")
    assert_usable(page)
    room = Room(page)
    tab_to(page, room.button("Start mock exam"))
    page.keyboard.press("Enter")
    expect(room.question).to_be_visible()
    assert SECRET not in page.content()

    for item in Attempt.objects.get().items.order_by("position"):
        expect(room.question).to_contain_text(f"Question {item.position} of 7")
        answer_by_keyboard(room, item.version.type)
        if item.version.type in ("multiple", "ordering", "matching", "numerical"):
            assert_usable(page)
        page.keyboard.press("n")
    expect(page.get_by_role("heading", name="Review your answers")).to_be_focused()
    assert_usable(page)
    for name in ("Submit", "Submit now"):
        tab_to(page, room.button(name))
        page.keyboard.press("Enter")

    room.expect_score("7 of 7")
    page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
    assert_usable(page)


def test_the_review_list_words_a_question_with_gaps(enter):
    room = enter(published(questions=[question("a", "gaps")]))

    room.button("Review and submit").click()

    excerpt = room.page.locator(".review-row .excerpt")
    expect(excerpt).to_have_text("What does question a ask? Choose ___ and type ___.")


def test_letters_typed_in_a_menu_or_a_text_box_are_not_shortcuts(enter):
    room = enter(published(questions=[question("a", "matching"), question("b", "short")]))
    for position in (1, 2):
        room.tile(position).click()
        room.question.locator("select, input[type=text]").first.press_sequentially("nprf")

        expect(room.question).to_contain_text(f"Question {position} of 2")
        expect(room.button("Flag")).to_have_attribute("aria-pressed", "false")


def test_ordering_and_matching_by_touch(new_page, learner):
    blueprint = published(questions=[question("a", "ordering"), question("b", "matching")])
    attempt, _ = start_exam(learner, blueprint)
    page = new_page(viewport=PHONE, has_touch=True, is_mobile=True)
    sign_in(page, learner)
    room = Room.open(page, attempt)

    for item in attempt.items.order_by("position"):
        if item.version.type == "ordering":
            put_in_order(room, lambda button: button.tap())
        else:
            for name, port in PORTS.items():
                room.question.get_by_role("combobox", name=name).select_option(label=port)
        room.button("Next").tap()
    room.submit()

    room.expect_score("2 of 2")


def test_the_last_warning_counts_what_is_unanswered_and_flagged(room):
    room.answer(2)
    room.button("Flag").click()
    room.button("Review and submit").click()
    room.button("Submit").click()

    expect(room.page.get_by_role("dialog").locator("dd")).to_have_text(["4", "1"])


def test_leaving_for_now_leads_to_the_way_back(room):
    follow(room.page, "Leave for now")
    expect(room.page.get_by_role("main")).to_contain_text("Time left:")
    follow(room.page, "Resume")
    expect(room.question).to_be_visible()

    Attempt.objects.update(deadline=timezone.now() - timedelta(seconds=1))  # within the grace
    assert "Time left:" not in room.page.request.get("/study/").text()


def test_a_number_box_says_how_it_is_read_and_words_are_still_saved(enter):
    room = enter(published(questions=[question("a", "numerical", unit="GB")]))
    box, warning = room.question.get_by_role("textbox"), room.question.get_by_role("status")
    for typed, said in {
        "1,5": "Read as 1.5 GB.",
        "-1 1/2": "Read as -1.5 GB.",
        "1,125": "This can mean 1125 or 1.1250. Type the one that you mean.",
        "42 Gb": "This is not a number in GB.",
        "1e3 GB": "Read as 1000 GB.",
    }.items():
        box.fill(typed)
        expect(warning).to_contain_text(said)
    box.fill("42")
    expect(warning).to_be_empty()

    box.fill("about 42")

    expect(warning).to_contain_text("Type only the number")
    room.expect_saved()
    assert room.attempt.items.get().response == ["about 42"]


def test_a_link_to_a_trap_reaches_its_question_through_a_filter(room):
    room.answer(1, "Tempting")
    room.tile(2).click()
    room.button("Flag").click()
    room.submit()
    expect(room.page.get_by_role("region", name="Score")).to_contain_text("0 / 5 correct")
    room.page.get_by_label("Flagged (1)").check()
    expect(room.page.locator("#q1")).to_be_hidden()

    follow(room.page, "Question 1")

    expect(room.page.locator("#q1")).to_be_in_viewport()


def test_choose_two_says_so_and_refuses_a_third(enter):
    room = enter(published(questions=[question("a", "multiple")]))
    expect(room.question).to_contain_text("Choose two.")
    for text in ("Right", "Right too", "Wrong"):
        room.option(text).click()

    expect(room.option("Wrong")).not_to_be_checked()
    expect(room.question).to_contain_text("You can choose only 2 options")


def test_flags_strike_outs_and_guesses_survive_a_reload_and_the_review_screen_filters(room):
    page = room.page
    room.answer(2)
    labels = room.question.locator("label").all_inner_texts()
    struck, restored, _ = (n for n, text in enumerate(labels, 1) if "Right" not in text)
    for key in ("f", "g", *(f"Shift+Digit{n}" for n in (struck, restored, restored))):
        page.keyboard.press(key)
    room.expect_saved()

    page.reload()

    pressed = ["Flag", "ABCD"[struck - 1], "I guessed"]
    expect(room.question.locator("[aria-pressed=true]")).to_have_text(pressed)
    expect(room.option("Right")).to_be_checked()
    page.keyboard.press("r")
    page.get_by_label("Unanswered (4)").check()
    expect(page.locator("#review li strong")).to_have_text(["1", "3", "4", "5"])
    page.get_by_label("Flagged (1)").check()
    page.locator("#review li button").click()
    expect(room.question).to_contain_text("Question 2 of 5")


def test_moving_needs_no_request_and_time_is_recorded_for_each_question(page, enter):
    page.clock.install()
    room = enter(published(5))
    requests = []
    page.on("request", lambda request: requests.append(request.url))

    for position, seconds in [(2, 20), (3, 10), (2, 15)]:
        room.tile(position).click()
        page.clock.fast_forward(seconds * 1000)
    assert [url for url in requests if not url.endswith("/clock")] == []
    room.submit()

    room.expect_score("0 of 5")
    spent = dict(room.attempt.items.values_list("position", "seconds"))
    assert spent[2] >= 35
    assert spent[3] >= 10
    assert spent[4] == 0


def test_the_clock_is_silent_can_be_hidden_warns_near_the_end_and_follows_added_time(page, enter):
    page.clock.install()
    room = enter(published(5))
    expect(room.clock).to_have_attribute("aria-live", "off")
    room.button("Hide clock").click()
    expect(room.clock).to_be_hidden()

    Attempt.objects.update(deadline=F("deadline") - timedelta(minutes=55))
    page.clock.fast_forward("55:00")
    expect(page.locator("#notice [role=status]")).to_have_text("5 minutes left.")
    expect(room.clock).to_be_visible()

    Attempt.objects.update(deadline=F("deadline") + timedelta(minutes=10))
    page.clock.run_for("01:10")
    expect(page.locator("#notice")).to_contain_text("Time has been added")


def test_forward_only_never_goes_back(enter):
    room = enter(published(5, navigation="forward"))
    page = room.page
    room.answer(1)
    room.button("Next").click()
    room.button("Next").click()
    room.button("Continue").click()
    expect(room.question).to_contain_text("Question 3 of 5")
    room.expect_saved()

    page.keyboard.press("p")
    page.evaluate("localStorage.clear(); Storage.prototype.setItem = () => {}")
    page.reload()

    expect(room.question).to_contain_text("Question 3 of 5")
    expect(room.tile(2)).to_be_disabled()
    expect(room.button("Previous")).to_have_count(0)


def test_text_code_tables_maths_images_and_a_case_study_display(enter):
    typed = ["<pod-name>", "__init__.py", r"\\server\share", "$HOME", "x" * 200]
    wide = "|" + "a long heading|" * 9
    exhibit = f"{wide}\n{'|-' * 9}|\n\n\\(\\frac{{a}}{{b}}\\)\n\n```python\nimport {'y' * 200}\n```"
    asked = question(
        "a",
        case="c",
        options=[Option(text=text, correct=text == "$HOME") for text in typed],
        image=Figure(name="ring.png", alt="A ring of four"),
        images=[ImageFile(name="ring.png", data=png())],
    )
    room = enter(
        published(questions=[asked], cases=[Case(id="c", text=exhibit, text_format="markdown")])
    )

    assert sorted(room.question.locator("label .prose").all_inner_texts()) == sorted(typed)
    expect(room.page.get_by_alt_text("A ring of four")).to_have_js_property("naturalWidth", 40)
    for part in ("table", "mfrac", "pre .hl-kn"):
        expect(room.question.locator(part)).to_be_visible()
    assert_usable(room.page)


def test_an_option_is_never_both_selected_and_struck_out(room):
    room.answer(1)
    striker = room.question.locator(".option").filter(has_text="Right").get_by_role("button")

    striker.click()

    expect(room.option("Right")).not_to_be_checked()
    room.expect_saved()
    assert room.attempt.items.get(position=1).response == []

    room.option("Right").check()

    expect(striker).to_have_attribute("aria-pressed", "false")
    room.expect_saved()
    assert room.attempt.items.get(position=1).struck == []
