"""A line breaks inside a word only where the word is too long for the page."""

import pytest

from analytics.readiness.updates import catch_up
from tests.support import banks, studying
from tests.support.browser import PHONE, assert_usable, sign_in

SPLIT_WORDS = r"""main => {
  const texts = document.createTreeWalker(main, NodeFilter.SHOW_TEXT), range = new Range();
  const found = [];
  while (texts.nextNode()) {
    for (const { 0: word, index } of texts.currentNode.data.matchAll(/\p{L}+/gu)) {
      range.setStart(texts.currentNode, index);
      range.setEnd(texts.currentNode, index + word.length);
      if (range.getClientRects().length > 1) found.push(word);
    }
  }
  return found;
}"""


@pytest.mark.parametrize("language", ["en", "es", "pt-BR"])
def test_an_exams_overview_splits_no_word(new_page, language):
    banks.published()
    page = new_page(locale=language)
    page.goto("/exams/net-100/")

    for size in ({"width": 1280, "height": 800}, PHONE):
        page.set_viewport_size(size)
        assert page.locator("main").evaluate(SPLIT_WORDS) == []


def test_a_phone_gives_a_topics_mastery_a_line_of_its_own(new_page, learner):
    blueprint = banks.published(30)
    studying.sit(learner, blueprint, studying.questions_of(blueprint))
    catch_up()
    page = new_page(locale="es", viewport=PHONE)
    sign_in(page, learner)

    page.goto("/exams/net-100/readiness/")

    row = page.locator(".mastery tbody tr").first
    name, level = row.locator("th").bounding_box(), row.locator(".level").bounding_box()
    assert level["y"] >= name["y"] + name["height"]
    assert page.locator(".mastery").evaluate(SPLIT_WORDS) == []
    assert_usable(page)
