"""The flaws of one question. Errors stop publishing; warnings do not."""

from collections.abc import Iterator
from urllib.parse import urlsplit

from courseiva.text import image_names
from courseiva.translation import gettext
from questions.lint import formulas
from questions.records import Question
from questions.types import TYPES


def errors(question: Question) -> list[str]:
    found = list(TYPES[question.type].faults(question))
    if not question.stem.strip() and not question.image:
        found.insert(0, gettext("The question text is blank."))
    if question.image and question.image.name not in {file.name for file in question.images}:
        found.append(gettext("The image “%(name)s” is missing.") % {"name": question.image.name})
    return found


def warnings(question: Question) -> list[str]:
    of_its_type = TYPES[question.type].warnings(question)
    of_math = formulas.warnings(TYPES[question.type].texts(question), question.text_format)
    return [*_image_warnings(question), *_reference_warnings(question), *of_math, *of_its_type]


def is_web_address(url: str) -> bool:
    try:
        parts = urlsplit(url)
    except ValueError:
        return False
    return parts.scheme in ("http", "https") and bool(parts.netloc)


def _reference_warnings(question: Question) -> Iterator[str]:
    for reference in question.references:
        if reference.url and not is_web_address(reference.url):
            yield gettext("The reference “%(url)s” is not a web address, so it gets no link.") % {
                "url": reference.url[:80]
            }


def _image_warnings(question: Question) -> Iterator[str]:
    if question.image and not question.image.alt.strip():
        yield gettext("The image has no alt text.")
    if question.text_format == "markdown":
        files = {file.name for file in question.images}
        for text in TYPES[question.type].texts(question):
            if "![](" in text:
                yield gettext("An image in the text has no alt text.")
            for name in image_names(text):
                if name not in files and name.replace("%20", " ") not in files:
                    yield gettext(
                        "The image “%(name)s” is not attached, so it cannot be shown."
                    ) % {"name": name[:80]}
