from django.urls import reverse
from playwright.sync_api import expect

from exams.models import LabStep
from questions.models import Question
from tests.questions.admin.pages import url
from tests.support import banks
from tests.support.banks import SECRET
from tests.support.browser import assert_usable, press, sign_in
from tests.support.labs import GREET, SIGN, lab
from tests.support.practising import Practice
from tests.support.room import Room


def command(page):
    return page.get_by_role("textbox", name="Command")


def enter(page, *lines):
    for line in lines:
        command(page).fill(line)
        command(page).press("Enter")


def output(page):
    return page.get_by_role("log")


def test_a_mock_with_a_lab_survives_a_reload_a_second_tab_and_a_dropped_connection(page, learner):
    questions = [lab(), banks.question("q"), banks.question("r")]
    blueprint = banks.published(questions=questions, length=2, labs=1, lab_percent=50)
    sign_in(page, learner)
    page.goto(reverse("mock", args=[blueprint.exam.slug]))
    expect(page.get_by_text("A lab earns partial credit")).to_be_visible()
    press(page, "Start mock exam")
    room, position = Room(page), 3
    room.answer(1)
    room.answer(2, "Wrong")
    room.tile(position).click()

    command(page).press_sequentially("uname -n; cat /etc/ke")  # none of them acts as a shortcut
    command(page).press("Tab")
    expect(command(page)).to_have_value("uname -n; cat /etc/keep ")
    enter(page, "cat > /etc/motd <<EOF", "Welcome <b>")
    command(page).fill("EO")
    page.reload()
    expect(command(page)).to_have_value("EO")
    enter(page, "EOF")
    expect(room.tile(position)).to_have_attribute("data-status", "answered")
    room.expect_saved()

    other = page.context.new_page()
    other.goto(page.url)
    Room(other).tile(position).click()
    enter(other, "cat /etc/motd | tr a-z A-Z")
    expect(output(other)).to_contain_text("WELCOME <B>")
    other.close()
    enter(page, "hostname")
    expect(output(page)).to_contain_text("WELCOME <B>")
    room.expect_saved()
    page.route("**/lab", lambda route: route.abort())
    enter(page, "echo la''te")
    expect(page.get_by_text("No connection. Your command is saved")).to_be_visible()
    expect(room.status).to_have_text("Saving…")

    page.reload()
    page.unroute("**/lab")
    expect(output(page)).to_contain_text("WELCOME <B>")
    expect(output(page)).to_contain_text("late")
    command(page).press("ArrowUp")
    expect(command(page)).to_have_value("echo la''te")
    enter(page, "nano /etc/motd")
    expect(page.get_by_label("File contents")).to_have_value("Welcome <b>\n")
    page.get_by_label("File contents").fill("Welcome\nI.T.")
    page.reload()
    expect(page.get_by_label("File contents")).to_have_value("Welcome\nI.T.")
    assert_usable(page)
    assert SECRET not in page.content()
    room.button("Save and close").click()
    room.submit()

    room.expect_score("62.50 of 100")
    expect(page.get_by_role("row", name="Questions")).to_contain_text("25 / 50")
    expect(page.get_by_role("row", name="Labs")).to_contain_text("37.50 / 50")
    assert LabStep.objects.count() == 6
    page.locator(f"#q{position} > summary").click()
    expect(page.get_by_role("img", name="Not passed")).to_have_count(1)
    expect(page.get_by_role("group", name="Your commands")).to_contain_text("I.T.")
    expect(page.get_by_text(f"{SECRET} reason")).to_be_visible()
    assert_usable(page)


def test_an_author_writes_and_tries_a_lab_and_a_learner_practices_it(
    page, new_page, author, learner
):
    banks.published(1).exam.authors.add(author)
    sign_in(page, author)
    page.goto(url("question_add"))
    page.get_by_label("Type", exact=True).select_option(label="Lab")
    page.get_by_label("Question text", exact=True).fill("Greet people when they sign in.")
    page.get_by_label("Topic").select_option(label="Addressing")
    for name in ("Starting state", "Checks", "Hints"):  # the examples make a lab that works
        field = page.get_by_label(name, exact=True)
        field.fill(field.get_attribute("placeholder"))
    page.get_by_label("Solution", exact=True).fill("- line: [")
    press(page, "Save and publish")
    expect(page.get_by_text("This is not valid YAML")).to_be_visible()
    page.get_by_label("Solution", exact=True).fill(f"- line: {SIGN}")
    press(page, "Save and publish")
    expect(page.get_by_text("The solution does not pass").first).to_be_visible()
    page.get_by_label("Solution", exact=True).fill(f"- line: {GREET}")
    press(page, "Save and try the lab")
    enter(page, "cat /etc/motd", GREET)
    press(page, "Check my work")
    expect(output(page)).to_contain_text("Closed for repairs")
    expect(page.get_by_text("you would earn 100%")).to_be_visible()
    assert_usable(page)
    page.get_by_role("link", name="Edit the question").click()
    press(page, "Save and publish")
    expect(page.get_by_text("Learners now get version 1.")).to_be_visible()

    page = new_page()
    sign_in(page, learner)
    page.goto(Practice.start(learner, questions=Question.objects.get(type="lab").pk).url(1))
    press(page, "Show a hint")
    expect(page.get_by_text("The message of the day is a file")).to_be_visible()
    enter(page, "rm /etc/motd")
    page.once("dialog", lambda dialog: dialog.accept())
    press(page, "Reset")
    enter(page, "cat /etc/motd")
    expect(output(page)).to_contain_text("Closed for repairs")
    press(page, "Edit a file")
    page.get_by_label("File", exact=True).fill("/etc/motd")
    page.get_by_label("File", exact=True).press("Enter")
    expect(page.get_by_label("File contents")).to_have_value("Closed for repairs")
    press(page, "Close without saving")
    page.evaluate("document.activeElement.blur()")
    page.keyboard.press("Enter")  # which must not finish the lab
    expect(page.get_by_text("Keyboard shortcuts")).to_have_count(0)
    enter(page, GREET)
    press(page, "Finish the lab")
    expect(page.get_by_role("img", name="Passed", exact=True)).to_be_visible()
    expect(page.get_by_text("You used a hint or a check.")).to_be_visible()
