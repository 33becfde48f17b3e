import gzip

import pytest
from playwright.sync_api import expect

from courseiva.accounts.models import User
from exams.models import Item
from questions.authoring import publishing
from questions.importing import bundled
from questions.models import Question
from questions.records import Topic
from tests.support import banks
from tests.support.browser import assert_usable, sign_in
from tests.support.people import PASSWORD
from tests.support.practising import Practice
from tests.support.visiting import address_of, public_bank


def press(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).first.click()


def put_in_order(page):
    for place, step in enumerate(("First", "Second", "Third"), 1):
        page.get_by_role("combobox", name=step).select_option(label=str(place))


def match_ports(page):
    for service, port in (("SSH", "22"), ("DNS", "53"), ("HTTPS", "443")):
        page.get_by_role("combobox", name=service).select_option(label=port)


def tick_keys(page):
    for label in page.locator(".option label", has_text="Right").all():
        label.click()


def test_without_javascript_a_visitor_answers_every_type_and_then_signs_up(new_page):
    banks.published(questions=banks.every_type(pool="public"))
    page = new_page(java_script_enabled=False)
    answers = [
        *[tick_keys] * 3,
        put_in_order,
        match_ports,
        lambda page: page.get_by_role("textbox").fill("kubectl get pods"),
        lambda page: page.get_by_role("textbox").fill("42"),
    ]

    page.goto("/")
    for link in ("NET-100 Networking Basics", "Addressing", "What does question single ask?"):
        press(page, link, "link")
    for give in answers:
        assert banks.SECRET not in page.inner_text("main")
        give(page)
        press(page, "Check my answer")
        expect(page.get_by_role("heading", name="Your answer is correct")).to_be_visible()
        page.locator("main .button.primary").click()

    press(page, "Take the diagnostic", "link")
    page.locator("[name=email]").fill("new@example.com")
    page.locator("[name=password1]").fill(PASSWORD)
    page.locator("[name=password1]").press("Enter")
    expect(page.locator(".stat", has_text="New to you").locator("dd")).to_have_text("0")
    assert User.objects.get().reveals.count() == Item.objects.evidence().count() == 7


def test_every_public_page_is_accessible_and_fits_a_phone(page, learner):
    def check(address=None):
        if address:
            page.goto(address)
        assert_usable(page)

    check("/")
    long_name = "Routing_and_switching_between_autonomous_systems"
    banks.published(
        questions=[
            *banks.every_type(pool="public", author="The author"),
            banks.question("old", pool="public"),
        ],
        topics=[
            Topic(name="Addressing", weight=55, weight_max=65),
            Topic(name=long_name, weight=40),
        ],
        not_assessed="The labs.",
        vendor="Acme",
    )
    publishing.retire(Question.objects.filter(ref="old"))
    for address in ("/", "/exams/net-100/", "/exams/net-100/topics/addressing/"):
        check(address)
    check("/practice-questions-are-not-exam-dumps/")
    check(address_of("old"))
    for address in ("/vendors/", "/vendors/acme/", "/authors/the-author/"):
        check(address)

    sign_in(page, learner)
    check("/exams/net-100/sets/1/")
    tick_keys(page)
    press(page, "Check my answers")
    expect(page.get_by_text("not answered.")).to_be_visible()
    check()
    check(address_of("single"))
    press(page, "Show the answer")
    expect(page.get_by_role("heading", name="Common trap")).to_be_visible()
    check()
    press(page, "Report a problem", "link")
    expect(page.get_by_role("button", name="Send report")).to_be_visible()
    check()


def test_back_works_after_an_answer_was_refused(page, learner):
    banks.published(questions=[banks.question("q1", pool="public")])
    session = Practice.start(learner)
    sign_in(page, learner)
    for address, button in (
        (session.url(1), "Check answer"),
        (address_of("q1"), "Check my answer"),
    ):
        page.goto(address)
        with page.expect_navigation():
            press(page, button)
        page.goto("/study/")

        returned = page.go_back()

        assert returned.request.method == "GET"
        expect(page.get_by_role("button", name=button)).to_be_visible()


@pytest.mark.parametrize("scripts", [True, False])
def test_an_answer_given_after_opening_the_key_is_not_saved_as_a_first_one(new_page, scripts):
    public_bank(3)
    page = new_page(java_script_enabled=scripts)
    page.goto("/exams/net-100/sets/1/")
    assert banks.SECRET not in page.inner_text("main")

    with page.expect_response("**/reveals/*/"):
        page.get_by_text("Show the answer", exact=True).first.click()
    expect(page.get_by_text("explanation of q1")).to_be_visible()
    tick_keys(page)
    press(page, "Check my answers")
    press(page, "Save my progress", "link")
    page.locator("[name=email]").fill("new@example.com")
    page.locator("[name=password1]").fill(PASSWORD)
    page.locator("[name=password1]").press("Enter")

    expect(page.get_by_text("2 answers are now in your history")).to_be_visible()
    expect(page.get_by_text("3 of 3 correct")).to_be_visible()
    assert {item.question.ref for item in Item.objects.evidence()} == {"q2", "q3"}


def test_a_question_page_is_small_and_accessible_with_its_answer_open(page):
    longest = max(
        (each for each in bundled.read_bundled("NCA-AIIO").questions if each.type == "single"),
        key=lambda each: len(each.model_dump_json(exclude={"images"})),
    )
    filing = {"id": "long", "pool": "public", "topic": "Addressing", "objective": "", "case": ""}
    filing["retired"] = False
    others = [banks.question(f"q{n}", pool="public") for n in range(6)]
    banks.published(questions=[longest.model_copy(update=filing), *others])
    responses = []
    page.on("response", lambda response: responses.append(response))

    page.goto(address_of("long"), wait_until="networkidle")

    # `serve` compresses static files, and the tests' server does not.
    files = [each for each in responses if each.request.resource_type != "image"]
    assert len(files) > 5
    assert sum(len(gzip.compress(each.body())) + len(str(each.headers)) for each in files) < 50_000
    page.get_by_text("Show the answer", exact=True).click()
    expect(page.get_by_text("Why this is correct")).to_be_visible()
    assert_usable(page)
