"""Practice on a phone whose connection comes and goes."""

from django.conf import settings
from playwright.sync_api import expect

from courseiva.web import branding
from exams.attempts.creation import start_exam
from exams.models import Item
from tests.support import banks
from tests.support.browser import PHONE, assert_usable, follow, press, sign_in
from tests.support.phone import STORED, choose, download, go_offline, go_online
from tests.support.practising import Practice
from tests.support.programs import wait_until
from tests.support.room import Room


def test_the_navigation_is_compact_and_the_site_can_be_installed(new_page, learner):
    banks.published()
    page = new_page(viewport=PHONE)
    sign_in(page, learner)
    page.goto("/exams/net-100/history/")

    tab = page.get_by_role("link", name="History", exact=True)
    expect(tab).to_be_in_viewport(ratio=0.95)
    assert tab.bounding_box()["y"] + tab.bounding_box()["height"] < PHONE["height"] / 4
    expect(page.get_by_role("link", name="Account")).to_be_hidden()
    page.get_by_text("Menu").click()
    assert_usable(page)
    follow(page, "Account")

    app = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert (app["errors"], app["manifest"]["name"]) == ([], branding.site_name())
    for icon in page.request.get(app["url"]).json()["icons"]:
        assert page.request.get(icon["src"]).headers["content-type"] == "image/png"


def test_practice_waits_for_a_dropped_connection(page, learner):
    banks.published(3)
    session = Practice.start(learner)
    sign_in(page, learner)
    page.goto(session.url(1))

    page.context.set_offline(True)
    choose(page, "Right")
    expect(page.get_by_text("No connection. Your answer is kept")).to_be_visible()
    assert_usable(page)
    page.context.set_offline(False)
    expect(page.get_by_text("SECRET explanation")).to_be_visible()

    page.wait_for_load_state()
    page.context.set_offline(True)
    follow(page, "Next question")
    expect(page.get_by_text("The next question will open")).to_be_visible()
    page.context.set_offline(False)
    expect(page.get_by_role("heading", name="Question 2")).to_be_visible()

    page.wait_for_load_state()
    page.context.set_offline(True)
    choose(page, "Wrong")
    page.goto("about:blank")
    page.context.set_offline(False)
    page.goto("/")
    expect(page.get_by_text("have been counted")).to_be_visible()
    assert list(Item.objects.evidence().order_by("position").values_list("credit")) == [(1,), (0,)]


def test_signing_out_clears_a_download_and_loses_no_answer(new_page, learner):
    banks.published(questions=[banks.question(ref, "multiple") for ref in "ab"])
    page = new_page(viewport=PHONE, service_workers="allow")
    sign_in(page, learner)
    download(page)
    assert_usable(page)

    go_offline(page)
    press(page, "Start")
    choose(page, "Right")
    expect(page.get_by_role("alert")).to_have_text("Answers to select: 2.")
    assert "SECRET" not in page.content()
    assert_usable(page)
    choose(page, "Tempting")
    expect(page.locator(".verdict-row.bad")).to_contain_text(["Tempting"])
    assert_usable(page)

    page.goto("/exams/net-100/plan/")
    expect(page.get_by_text("This page needs a connection.")).to_be_visible()
    assert_usable(page)
    page.context.clear_cookies(name=settings.SESSION_COOKIE_NAME)  # the session has expired
    go_online(page)
    page.wait_for_url("**/accounts/login/**")
    page.wait_for_function("() => !JSON.stringify(localStorage).includes('Offline practice')")
    assert not Item.objects.evidence().exists()

    sign_in(page, learner)
    page.goto("/")
    expect(page.get_by_text("have been counted")).to_be_visible()
    assert Item.objects.evidence().count() == 1
    follow(page, "See the summary")
    follow(page, "Continue (1 left)")
    expect(page.get_by_text("Answered: 0 of 1.")).to_be_visible()
    assert "SECRET" in page.evaluate(STORED)

    page.goto("/")
    press(page, "Sign out")
    page.wait_for_function("() => !localStorage.length")
    assert "SECRET" not in page.evaluate(STORED)
    assert learner.email not in page.evaluate(STORED)


def test_the_offline_page_and_a_download_follow_a_change_of_language(new_page, learner):
    banks.published(2)
    page = new_page(service_workers="allow")
    sign_in(page, learner)
    download(page)
    address = page.url
    press(page, "Start")
    choose(page, "Right")
    expect(page.get_by_text("All your answers have been sent.")).to_be_visible()

    page.goto("/study/")
    press(page, "Español")
    expect(page.get_by_role("link", name="Descargas")).to_be_visible()
    wait_until(lambda: '<html lang="en"' not in page.evaluate(STORED), "the page in Spanish")
    go_offline(page)
    page.goto(address)

    expect(page.get_by_role("heading", level=1)).to_contain_text("Práctica sin conexión")
    expect(page.get_by_text("Respondidas: 1 de 2. Correctas: 1.")).to_be_visible()
    press(page, "Continuar")
    expect(page.get_by_role("button", name="Comprobar respuesta")).to_be_visible()


def test_a_new_release_replaces_the_kept_files_and_disturbs_nothing(new_page, learner, monkeypatch):
    blueprint = banks.published(20, length=5)
    page = new_page(service_workers="allow")
    sign_in(page, learner)
    download(page, count=2)
    address, (old, _) = page.url, page.evaluate("caches.keys()")
    room = Room.open(page, start_exam(learner, blueprint)[0])
    room.answer(1)

    monkeypatch.setattr("exams.views.practice.offline._digest_of_files", lambda: "a new release")
    page.evaluate(
        """async () => {
            window.sameDocument = true;
            const worker = navigator.serviceWorker;
            const replaced = new Promise(done => worker.oncontrollerchange = done);
            await (await worker.ready).update();
            await replaced;
            const { controller } = worker;
            if (controller.state !== "activated")
                await new Promise(done => controller.onstatechange = done);
        }"""
    )
    room.answer(2)
    room.expect_saved()

    assert page.evaluate("window.sameDocument")
    assert Item.objects.filter(answered__isnull=False).count() == 2
    kept = page.evaluate("caches.keys()")
    assert (len(kept), old in kept) == (2, False)
    go_offline(page)
    page.goto(address)
    press(page, "Start")
    choose(page, "Right")
    expect(page.get_by_text("SECRET explanation")).to_be_visible()
