from datetime import datetime, timedelta

from django.contrib.sessions.models import Session
from django.utils import timezone
from playwright.sync_api import expect

from courseiva.background.sweep import run_sweep
from exams.models import Attempt, PendingWork
from tests.support.banks import published, question
from tests.support.browser import assert_accessible, sign_in
from tests.support.people import PASSWORD
from tests.support.room import Room
from tests.support.sitting import Sitting, right_response, wrong_response


def rightly_answered(attempt):
    items = attempt.items.order_by("position")
    return [item.position for item in items if item.response == right_response(item)]


def move_deadline(attempt, **from_now):
    Attempt.objects.filter(pk=attempt.pk).update(deadline=timezone.now() + timedelta(**from_now))


def answer_three_offline(room):
    room.page.context.set_offline(True)
    for position in (1, 2, 3):
        room.answer(position, "Wrong")
        room.answer(position, "Right")
    expect(room.status).to_have_text("3 not saved")


def test_offline_and_back(room):
    answer_three_offline(room)
    expect(room.page.get_by_text("The server cannot be reached").first).to_be_visible()
    assert_accessible(room.page)
    assert rightly_answered(room.attempt) == []

    room.page.context.set_offline(False)

    room.expect_saved()
    assert rightly_answered(room.attempt) == [1, 2, 3]


def test_a_closed_tab_sends_its_queue_when_reopened(room):
    context = room.page.context
    answer_three_offline(room)
    room.button("Flag").click()
    shown = room.question.locator(".options").inner_text()
    room.page.close()
    context.set_offline(False)

    again = Room.open(context.new_page(), room.attempt)

    again.expect_saved()
    assert rightly_answered(room.attempt) == [1, 2, 3]
    assert again.question.locator(".options").inner_text() == shown
    expect(again.option("Right")).to_be_checked()
    expect(again.tile(3)).to_have_accessible_name("Question 3: Answered, Flagged")


def test_a_save_whose_reply_is_lost_is_stored_once(room):
    def lose_the_reply(route):
        route.fetch()
        route.abort()

    room.page.route("**/items/1", lose_the_reply, times=1)
    room.answer(1)

    room.expect_saved()
    assert room.attempt.items.get(position=1).revision == 1


def test_a_hotels_sign_in_page_is_no_acknowledgement(room):
    room.page.route("**/items/1", lambda route: route.fulfill(body="<h1>Accept our terms</h1>"))
    room.answer(1)

    expect(room.status).to_have_text("1 not saved")


def test_a_login_that_expires_mid_exam(room, learner):
    page = room.page
    Session.objects.all().delete()
    room.answer(2)
    expect(room.status).to_have_text("1 not saved")

    page.get_by_role("link", name="Sign in again to send them").click()
    page.locator("[name=login]").fill(learner.email)
    page.locator("[name=password]").fill(PASSWORD)
    page.locator("[name=password]").press("Enter")

    expect(room.option("Right")).to_be_checked()
    room.expect_saved()
    assert rightly_answered(room.attempt) == [2]


def test_a_wrong_computer_clock_changes_nothing(page, enter):
    page.clock.install(time=datetime(2001, 1, 1, tzinfo=timezone.get_default_timezone()))
    room = enter(published(5))
    expect(room.clock).to_contain_text("59:")

    with page.expect_response("**/clock"):
        page.clock.set_system_time(timezone.now() + timedelta(days=3))

    expect(room.clock).to_contain_text("59:")
    room.answer(1)
    room.expect_saved()


def test_after_the_laptop_has_slept_the_time_is_right(page, enter):
    page.clock.install()
    room = enter(published(5))

    # While asleep, the server's clock and the computer's go on, and the page's timer does not.
    move_deadline(room.attempt, minutes=20)
    page.clock.set_system_time(timezone.now() + timedelta(minutes=40))

    expect(room.clock).to_contain_text("19:")


def test_two_tabs_keep_in_step_and_the_second_cannot_change_a_submitted_attempt(room):
    other = Room.open(room.page.context.new_page(), room.attempt)
    room.answer(1, "Wrong")
    expect(other.option("Wrong")).to_be_checked()
    room.expect_saved()

    other.answer(1, "Right")
    other.expect_saved()
    expect(room.option("Right")).to_be_checked()
    room.submit()

    room.expect_score("1 of 5")
    other.expect_score("1 of 5")


def test_flagging_in_an_outdated_window_keeps_the_answer_given_elsewhere(room, learner):
    Sitting(learner, room.attempt.pk).answer(1, correctly=True)

    room.button("Flag").click()

    expect(room.option("Right")).to_be_checked()
    room.expect_saved()
    assert rightly_answered(room.attempt) == [1]
    assert room.attempt.items.get(position=1).flagged


def test_an_old_queue_does_not_overwrite_a_newer_answer_from_another_device(room, learner):
    context = room.page.context
    answer_three_offline(room)
    room.page.close()
    phone = Sitting(learner, room.attempt.pk)
    phone.answer(3, correctly=False)
    context.set_offline(False)

    again = Room.open(context.new_page(), room.attempt)

    expect(
        again.page.get_by_text("question 3 was not saved. It has a newer answer")
    ).to_be_visible()
    expect(again.option("Tempting")).to_be_checked()
    assert rightly_answered(room.attempt) == [1, 2]
    assert phone.item(3).response == wrong_response(phone.item(3))


def test_a_double_click_on_start_and_on_submit(page, learner):
    published(5)
    sign_in(page, learner)
    page.goto("/exams/net-100/mock/")
    room = Room(page)

    room.button("Start mock exam").dblclick()
    room.answer(1)
    room.button("Review and submit").click()
    room.button("Submit").click()
    room.button("Submit now").dblclick()

    room.expect_score("1 of 5")
    assert (Attempt.objects.count(), PendingWork.objects.count()) == (1, 1)


def test_submit_waits_for_the_queue(room):
    answer_three_offline(room)
    room.submit()
    expect(room.page.get_by_role("dialog")).to_contain_text("cannot be reached")

    room.page.context.set_offline(False)

    room.expect_score("3 of 5")


def test_time_runs_out_on_screen(room):
    room.answer(1)
    room.expect_saved()
    move_deadline(room.attempt, seconds=2)
    room.page.reload()

    room.expect_score("1 of 5")
    expect(room.page.get_by_text("The time ended")).to_be_visible()


def test_time_runs_out_with_the_browser_closed_and_late_answers_are_named(room):
    context = room.page.context
    room.answer(5)
    room.expect_saved()
    answer_three_offline(room)
    room.page.close()
    move_deadline(room.attempt, minutes=-1)
    run_sweep()
    assert Attempt.objects.get().points == 1

    context.set_offline(False)
    page = context.new_page()
    page.goto(room.attempt.get_absolute_url())

    expect(page.get_by_text("answers to questions 1, 2, 3 arrived after")).to_be_visible()
    Room(page).expect_score("1 of 5")


def test_a_browser_that_stores_nothing_still_saves_and_says_to_stay(page, enter):
    page.add_init_script("Storage.prototype.setItem = () => { throw new Error('Full') }")
    room = enter(published(5))
    answer_three_offline(room)
    expect(page.get_by_text("keep this tab open").first).to_be_visible()

    page.context.set_offline(False)

    room.expect_saved()
    assert rightly_answered(room.attempt) == [1, 2, 3]


def test_pasted_text_that_no_database_holds_does_not_block_the_queue(enter):
    room = enter(published(questions=[question("a", "short", topic="Routing")]))

    room.question.get_by_role("textbox").evaluate(
        r"""(input) => {
            input.value = "get\0 pods \ud83d \u{1f600}";
            input.dispatchEvent(new Event("input", { bubbles: true }));
        }"""
    )

    room.expect_saved()
    assert room.attempt.items.get().response == ["get pods \ufffd \U0001f600"]


def test_a_question_left_on_screen_for_days_can_still_be_answered(room):
    room.page.evaluate(
        "() => { const now = performance.now.bind(performance);"
        " performance.now = () => now() + 5 * 86_400_000; }"
    )
    room.answer(1)

    room.expect_saved()
    assert rightly_answered(room.attempt) == [1]
