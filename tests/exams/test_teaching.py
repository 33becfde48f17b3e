"""An instructor's work in Chromium, from the roster to the vouchers and their results."""

from django.utils import timezone
from playwright.sync_api import expect

from analytics.readiness.updates import catch_up
from courseiva.files.tables import read_table
from exams.models import Cohort
from tests.support.banks import SECRET, published
from tests.support.browser import (
    assert_usable,
    follow,
    press,
    sign_in,
)
from tests.support.cohorts import member_of, reserve
from tests.support.people import PASSWORD
from tests.support.room import Room
from tests.support.studying import questions_of, sit

ROSTER = (
    "Name;Email\nLearner One;one@example.com\nLearner Two;two@example.com\n"
    "Learner One;ONE@example.com\nLearner Three;three@example"
)


def create_cohort_from_roster(desk):
    desk.goto("/cohorts/")
    follow(desk, "New cohort")
    desk.get_by_label("Name").fill("Spring")
    desk.get_by_label("Time zone").select_option("Europe/Paris")
    press(desk, "Create cohort")
    follow(desk, "Add learners")
    file = {"name": "class.csv", "mimeType": "text/csv", "buffer": ROSTER.encode()}
    desk.get_by_label("A CSV or Excel file").set_input_files(file)
    press(desk, "Preview")
    expect(desk.get_by_role("region", name="Will not be added")).to_contain_text(
        "A duplicate of row 2."
    )
    expect(desk.get_by_role("region", name="Will not be added")).to_contain_text("three@example")
    assert_usable(desk)
    press(desk, "Add 2 learners")

    desk.get_by_label("Learner One").check()
    assert_usable(desk)
    press(desk, "Set extra time")
    desk.get_by_label("Time multiplier").fill("1.5")
    press(desk, "Set extra time")
    row = desk.get_by_role("row", name="Learner One")
    row.get_by_role("button", name="Copy invitation").click()
    expect(row).to_contain_text("Copied")
    return desk.evaluate("navigator.clipboard.readText()")


def sign_up_and_join(laptop, invitation):
    laptop.goto(invitation)
    laptop.get_by_role("main").get_by_role("link", name="Sign up").click()
    expect(laptop.locator("[name=email]")).to_have_value("one@example.com")
    laptop.locator("[name=password1]").fill(PASSWORD)
    laptop.locator("[name=password1]").press("Enter")
    expect(laptop.get_by_role("button", name="Join the cohort")).to_be_visible()
    expect(laptop.get_by_text("Your answers, scores and readiness")).to_be_visible()
    assert_usable(laptop)
    press(laptop, "Join the cohort")
    expect(laptop.get_by_text("You have joined Spring.")).to_be_visible()


def assign_mock(desk):
    follow(desk, "Assignments")
    follow(desk, "New mock exam")
    desk.get_by_label("Show scores").select_option("by_hand")
    desk.get_by_label("Show answers and explanations").select_option("by_hand")
    assert_usable(desk)
    press(desk, "Assign")


def start_and_get_more_time(desk, laptop):
    row = desk.get_by_role("row", name="Learner One")
    expect(row).to_contain_text("Not started")
    row.get_by_role("link").focus()
    laptop.reload()
    follow(laptop, "Mock exam 1")
    assert_usable(laptop)
    press(laptop, "Start")
    room = Room(laptop)
    room.answer(1)
    room.expect_saved()
    expect(room.clock).to_contain_text("1:29:")

    expect(row).to_contain_text("1 of 3 answered")
    expect(row.get_by_role("link")).to_be_focused()
    assert_usable(desk)
    desk.keyboard.press("Enter")
    press(desk, "Add minutes")
    expect(row).to_contain_text("+10 min")
    laptop.clock.run_for("01:10")
    expect(laptop.locator("#notice")).to_contain_text("Time has been added")
    return room


def hand_in_and_release(desk, room):
    room.submit()
    expect(room.page.get_by_text("when your instructor releases")).to_be_visible()
    assert SECRET not in room.page.content()
    expect(desk.get_by_role("row", name="Learner One")).to_contain_text("33.3%")

    press(desk, "Release everything now")
    press(desk, "Release anyway")
    expect(desk.get_by_text("The learners who have finished got a notice")).to_be_visible()
    room.page.reload()
    room.expect_score("1 of 3")
    follow(room.page, "Print all explanations")
    expect(room.page.get_by_text(SECRET).first).to_be_visible()
    follow(desk, "Log")
    expect(desk.get_by_role("row", name="gave 10 more minutes")).to_contain_text("Learner One")
    expect(desk.get_by_role("row", name="released the scores and explanations")).to_be_visible()


def study_and_read_the_dashboard(desk, laptop):
    cohort = Cohort.objects.get()
    practice = questions_of(cohort.blueprint)[5:]
    sit(cohort.members.joined().get().learner, cohort.blueprint, practice, days_ago=7)
    sit(member_of(cohort, "weak").learner, cohort.blueprint, practice, share=0.4)
    catch_up()

    follow(desk, "Settings")
    follow(desk, "Vouchers")
    assert_usable(desk)
    press(desk, "Offer vouchers")
    follow(desk, "Dashboard")
    expect(desk.get_by_role("link", name="1 Not ready")).to_be_visible()
    assert_usable(desk)
    desk.get_by_role("columnheader", name="Routing").get_by_role("link").click()
    expect(desk.get_by_role("rowheader")).to_contain_text(["weak@", "Learner One", "Learner Two"])
    assert names_in_export(desk) == ["weak@example.com", "Learner One", "Learner Two"]
    desk.get_by_role("rowheader").get_by_role("link", name="Learner One").click()
    expect(desk.get_by_role("heading", name="Does not meet the voucher rule")).to_be_visible()
    assert_usable(desk)
    laptop.goto("/cohorts/")
    expect(laptop.get_by_role("listitem").filter(has_text="At least 60")).to_contain_text("Not met")
    assert_usable(laptop)


def names_in_export(desk):
    with desk.expect_download() as download:
        follow(desk, "Export CSV")
    return [row.cell(0) for row in read_table(download.value.path().read_bytes()).rows[1:]]


def decide(desk):
    follow(desk, "Vouchers")
    follow(desk, "Change the rule")
    desk.get_by_label("Chance of passing").fill("30")
    desk.get_by_label("New questions answered, at least").fill("30")
    desk.get_by_label("Days since the latest timed mock exam").fill("0")
    assert_usable(desk)
    press(desk, "Save the rule")
    desk.get_by_label("Vouchers to give now").fill("2")
    press(desk, "Propose a list")
    expect(desk.get_by_label("Voucher for Learner One")).to_be_checked()
    desk.get_by_label("Voucher for weak@example.com").check()
    assert_usable(desk)
    press(desk, "Review and confirm")
    desk.get_by_label("Why does weak@example.com get a voucher?").fill("Strong in the labs")
    desk.get_by_label("The vouchers expire on").fill("2131-01-31")
    assert_usable(desk)
    press(desk, "Back to the list")
    press(desk, "Review and confirm")
    expect(desk.get_by_label("The vouchers expire on")).to_have_value("2131-01-31")
    press(desk, "Confirm")
    expect(desk.get_by_role("row", name="weak@example.com")).to_contain_text("Override")
    assert_usable(desk)
    assert names_in_export(desk) == ["Learner One", "weak@example.com"]
    follow(desk, "weak@example.com")
    expect(desk.get_by_text("Strong in the labs")).to_be_visible()
    assert_usable(desk)


def import_a_result(desk):
    follow(desk, "Real results")
    follow(desk, "Import a file")
    rows = f"Email,Result,Date\none@example.com,pass,{timezone.localdate()}\nwho,pass,2026-01-01"
    file = {"name": "results.csv", "mimeType": "text/csv", "buffer": rows.encode()}
    desk.get_by_label("A CSV or Excel file").set_input_files(file)
    press(desk, "Preview")
    expect(desk.get_by_role("region", name="Rows with problems")).to_contain_text("Row 3")
    assert_usable(desk)
    press(desk, "Record 1 result")
    expect(desk.get_by_role("heading", name="1 of 1 passed")).to_be_visible()
    assert_usable(desk)


def test_from_roster_to_real_result(new_page, instructor):
    reserve(published(40, length=3).exam, 5)
    desk, laptop = new_page(permissions=["clipboard-read", "clipboard-write"]), new_page()
    laptop.clock.install()
    sign_in(desk, instructor)

    sign_up_and_join(laptop, create_cohort_from_roster(desk))
    assign_mock(desk)
    hand_in_and_release(desk, start_and_get_more_time(desk, laptop))
    study_and_read_the_dashboard(desk, laptop)
    decide(desk)
    import_a_result(desk)

    for page in ("log", "settings", "assignments/questions", "assignments"):
        desk.goto(f"{Cohort.objects.get().get_absolute_url()}{page}/")
        assert_usable(desk)
