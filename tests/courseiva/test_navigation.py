import pytest

from courseiva.site import current
from tests.support import banks, cohorts
from tests.support.browser import sign_in
from tests.support.sitting import client_of

TAB_IS_WHOLE = """tab => {
  const own = tab.getBoundingClientRect(), box = tab.parentElement.getBoundingClientRect();
  return own.left >= box.left - 1 && own.right <= box.right + 1;
}"""
SHADED_SIDES = r"""async (tabs, part) => {
  tabs.scrollTo(part * (tabs.scrollWidth - tabs.clientWidth), 0);
  await new Promise(requestAnimationFrame);
  await new Promise(requestAnimationFrame);
  const offsets = [...getComputedStyle(tabs).boxShadow.matchAll(/\) (\S+)px/g)].map(m => +m[1]);
  return offsets.filter(x => Math.abs(x) > 10).map(x => (x < 0 ? "end" : "start"));
}"""


def test_cohorts_are_offered_to_learners_only_once_the_site_has_one(learner, instructor):
    def has_link(user):
        return 'href="/cohorts/"' in client_of(user).get("/accounts/").text

    current.refresh()
    assert (has_link(learner), has_link(instructor)) == (False, True)

    cohorts.cohort_of(instructor, banks.published())
    current.refresh()

    assert has_link(learner)


@pytest.mark.parametrize("path", ["/exams/net-100/history/", "/admin/site/server/"])
def test_a_phone_shows_the_whole_of_the_current_tab(new_page, administrator, path):
    banks.published()
    page = new_page(locale="es", viewport={"width": 360, "height": 700})
    sign_in(page, administrator)

    page.goto(path)

    assert page.locator(".tabs.ruled").evaluate("tabs => tabs.scrollWidth > tabs.clientWidth")
    assert page.locator(".tabs.ruled > [aria-current]").evaluate(TAB_IS_WHOLE)


def test_tabs_are_shaded_on_each_side_that_has_more(new_page, learner):
    banks.published()
    page = new_page(locale="es", viewport={"width": 360, "height": 700})
    sign_in(page, learner)
    page.goto("/exams/net-100/history/")

    shaded = [page.locator(".tabs.ruled").evaluate(SHADED_SIDES, part) for part in (0, 0.5, 1)]

    assert shaded == [["end"], ["end", "start"], ["start"]]
