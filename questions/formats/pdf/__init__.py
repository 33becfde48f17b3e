"""Typed questions in a PDF that has a text layer."""

from bisect import bisect_right

from courseiva.errors import InputError
from courseiva.translation import gettext as _
from questions.formats.findings import Doubt, doubted
from questions.formats.numbered.reader import TypedText
from questions.formats.pdf.margins import without_margins
from questions.formats.pdf.paragraphs import Paragraph, paragraphs_of
from questions.formats.source import Source
from questions.records import Bank, Passage


def recognises(source: Source) -> bool:
    return source.is_pdf


def read(source: Source) -> Bank:
    # PDFium is a large library, and most processes never read a PDF.
    from questions.formats.pdf.extraction import pages_of

    pages = pages_of(source.data)
    bodies, left_out = without_margins(pages)
    scans = [page.number for page in bodies if not page.rows and pages[page.number - 1].pictures]
    paragraphs = paragraphs_of(bodies)
    typed = TypedText(
        [each.line._replace(number=number) for number, each in enumerate(paragraphs, 1)],
        source=[each.line.text for each in paragraphs],
        places=[each.where for each in paragraphs],
    )
    if not any(block.anchor for block in typed.blocks):
        raise InputError(_why_none(is_scan=not paragraphs or 2 * len(scans) > len(pages)))
    for number in scans:
        reason = _("A page has no text, so it was not read. It may be a scan.")
        typed.findings.warn(f"page {number}", reason)
    bank = _with_missing_pictures(typed.read(), paragraphs)
    margins = [Passage(where=f"page {number}", text=text) for number, text in left_out]
    return bank.model_copy(update={"unused": (*bank.unused, *margins)})


def as_text(source: Source) -> str:
    from questions.formats.pdf.extraction import pages_of

    bodies, _margins = without_margins(pages_of(source.data))
    return "\n".join(each.line.text for each in paragraphs_of(bodies))


def _why_none(*, is_scan: bool) -> str:
    if is_scan:
        return _(
            "This PDF has no text to read. It may be a scan. Use the document that it was made "
            "from, or run text recognition (OCR) on it first."
        )
    return _(
        'No questions were found in the PDF. They need options such as "A. …" and "B. …", '
        'and a line such as "Answer: B".'
    )


def _with_missing_pictures(bank: Bank, paragraphs: list[Paragraph]) -> Bank:
    """Doubt each question that has a picture, since it may make no sense without it."""
    positions = {each.where: at for at, each in reversed(list(enumerate(paragraphs)))}
    places = [each.where for each in bank.questions] + [each.where for each in bank.skipped]
    starts = sorted(positions[where] for where in places)
    above = (bisect_right(starts, at) for at, each in enumerate(paragraphs) if each.has_picture)
    pictured = {starts[count - 1] for count in above if count}
    reason = Doubt("The PDF has an image at this question. Images are not imported from a PDF.")
    questions = tuple(
        doubted(each, reason) if positions[each.where] in pictured else each
        for each in bank.questions
    )
    return bank.model_copy(update={"questions": questions})
