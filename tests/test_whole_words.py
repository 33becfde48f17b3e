"""A line breaks inside a word only where the word is too long for the page."""

import pytest

from tests.support import banks
from tests.support.browser import PHONE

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
