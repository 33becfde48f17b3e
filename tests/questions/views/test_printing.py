import pypdfium2

from tests.support.browser import press
from tests.support.visiting import public_bank


def lowest_line(sheet):
    text = sheet.get_textpage()
    bottom = min(text.get_rect(place)[1] for place in range(text.count_rects()))
    return text.get_text_bounded(bottom=bottom, top=bottom + 8).strip()


def test_no_heading_is_left_alone_at_the_foot_of_a_page(page):
    public_bank(10)
    page.goto("/exams/net-100/sets/1/")
    press(page, "Show the answers")
    page.get_by_role("heading", name="Common trap").first.wait_for()
    headings = set(page.locator("main :is(h1, h2, h3)").all_inner_texts())

    for height in ("150mm", "175mm", "200mm"):  # so that pages end at many different places
        printed = pypdfium2.PdfDocument(page.pdf(width="210mm", height=height))

        assert len(printed) > 5
        assert headings.isdisjoint(map(lowest_line, printed))
