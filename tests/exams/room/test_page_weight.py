from tests.support.browser import press, sign_in_with_password
from tests.support.people import PASSWORD
from tests.support.room import Room

TRANSFERRED = """() => performance.getEntries()
    .filter(entry => "transferSize" in entry && entry.initiatorType !== "img")
    .map(entry => entry.transferSize)"""


def test_a_60_question_exam_is_under_100_kb_and_has_no_inline_script(site, open_browser):
    site.run("load-bundled", "NCP-GENL")
    site.run("adduser", "learner@example.com", "--role=learner", "--password-stdin", stdin=PASSWORD)
    url = site.serve().url
    first = open_browser(url)
    sign_in_with_password(first, "learner@example.com")
    first.goto("/exams/ncp-genl/mock/")
    press(first, "Start mock exam")
    first.wait_for_url("**/attempts/*/")

    page = open_browser(url, storage_state=first.context.storage_state())  # with an empty cache
    policy = page.goto(first.url).headers["content-security-policy"]
    Room(page).tile(60).click()

    sizes = page.evaluate(TRANSFERRED)
    assert all(sizes)  # none came from a cache
    assert 20_000 < sum(sizes) <= 100_000
    assert "default-src 'self'" in policy
    assert "unsafe" not in policy
    assert page.locator("script:not([src])").count() == 0
