import re
from pathlib import Path

import pytest
from django.conf import settings
from playwright.sync_api import expect

from exams.attempts.creation import start_exam
from exams.models import Attempt
from tests.support.banks import every_type, published
from tests.support.browser import assert_usable, press, sign_in
from tests.support.room import Room
from tests.support.sitting import client_of

PORTS = {"SSH": "22", "DNS": "53", "HTTPS": "443"}
SHOWN = "//section[@data-item and not(@hidden)]"
# What one of the browsers in docs/learners.md lacks, and that has no harmless fallback.
TOO_NEW = {
    "css": r"light-dark\(|color-mix\(|@media[^{]*[<>]|@container|@scope|(?:^|[{;])\s*&",
    "js": r"AbortSignal\.(timeout|any)|\baria[A-Z]\w+|\(\?<[!=]|\.to(Sorted|Reversed|Spliced)\("
    r"|\.groupBy\(|withResolvers|fromAsync|Popover\(|:has\(",
}


def find(firefox, path):
    return firefox.find_element("xpath", path)


def button(firefox, name, within=""):
    return find(firefox, f"{within}//button[normalize-space()='{name}']")


def answer(firefox, kind):
    if kind == "ordering":
        for place, step in enumerate(["First", "Second"], 1):
            while step not in find(firefox, f"{SHOWN}//li[{place}]").text:
                button(firefox, "↑", f"{SHOWN}//li[contains(., '{step}')]").click()
        button(firefox, "Use this order", SHOWN).click()
    elif kind == "matching":
        for item, port in PORTS.items():
            pair = f"{SHOWN}//*[contains(@class, 'pair')][contains(., '{item}')]"
            find(firefox, f"{pair}//option[normalize-space()='{port}']").click()
    elif kind in ("short", "numerical"):
        find(firefox, f"{SHOWN}//input").send_keys(
            "kubectl get pods" if kind == "short" else "42,0"
        )
    else:
        for label in firefox.find_elements("xpath", f"{SHOWN}//label[contains(., 'Right')]"):
            label.click()


def test_a_whole_mock_of_every_type_in_firefox(firefox, live_server, transactional_db, learner):
    published(questions=every_type())
    site = live_server.url.replace("localhost", "127.0.0.1")
    firefox.navigate(site)
    name = settings.SESSION_COOKIE_NAME
    firefox.add_cookie({"name": name, "value": client_of(learner).cookies[name].value})
    firefox.navigate(f"{site}/exams/net-100/mock/")
    button(firefox, "Start mock exam").click()
    find(firefox, SHOWN)

    for kind in (
        Attempt.objects.get().items.order_by("position").values_list("version__type", flat=True)
    ):
        answer(firefox, kind)
        button(firefox, "Next").click()
    find(firefox, "//*[@id='save-status'][.='Saved']")
    firefox.refresh()
    find(firefox, "//*[@data-count='answered'][.='7']")
    for name in ("Review and submit", "Submit", "Submit now"):
        button(firefox, name).click()

    assert "7 of 7" in find(firefox, "//*[@aria-label='Score']").text


def test_the_oldest_supported_browser_saves(page, learner):
    attempt, _ = start_exam(learner, published(2))
    sign_in(page, learner)
    page.add_init_script("delete AbortSignal.timeout; delete Element.prototype.ariaPressed")
    room = Room.open(page, attempt)

    room.answer(1)
    room.button("Flag").click()

    expect(room.button("Flag")).to_have_attribute("aria-pressed", "true")
    room.expect_saved()
    assert attempt.items.get(position=1).answered


@pytest.mark.parametrize("has_javascript", [True, False])
def test_a_browser_that_cannot_save_starts_no_exam_but_can_practice(
    new_page, learner, has_javascript
):
    blueprint = published(10, length=2)
    page = new_page(java_script_enabled=has_javascript)
    sign_in(page, learner)
    page.add_init_script("delete Array.prototype.findLast")
    refusal = page.get_by_text("This browser cannot save answers")

    page.goto("/exams/net-100/mock/")
    expect(refusal).to_be_visible()
    expect(page.get_by_role("button", name="Start mock exam")).to_be_hidden()
    if has_javascript:
        assert_usable(page)

    page.goto("/exams/net-100/practice/")
    expect(page.get_by_label("Timed quiz")).to_be_hidden()
    press(page, "Start practice")
    expect(page.get_by_role("button", name="Check answer")).to_be_visible()

    page.goto(start_exam(learner, blueprint)[0].get_absolute_url())  # begun in another browser
    expect(refusal).to_be_visible()
    expect(page.locator("#room")).to_be_hidden()
    expect(page.locator("#save-status")).to_be_hidden()


@pytest.mark.parametrize("kind", TOO_NEW)
def test_styles_and_scripts_need_nothing_that_a_supported_browser_lacks(kind):
    files = list(Path(settings.STATICFILES_DIRS[0]).rglob(f"*.{kind}"))
    used = [
        f"{file.name}: {found[0]}"
        for file in files
        for found in re.finditer(TOO_NEW[kind], file.read_text(), re.MULTILINE)
    ]

    assert (len(files) > 10, used) == (True, [])
