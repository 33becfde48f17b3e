"""What the writers of GIFT, Moodle XML and QTI share."""

import hashlib
import re
from collections.abc import Callable, Collection, Iterator

from courseiva.errors import InputError
from courseiva.files.images import EXTENSIONS
from courseiva.translation import gettext
from questions.formats.lms import keys
from questions.formats.losses import BASIC_TYPES, Losses
from questions.formats.markup.attachments import media_type
from questions.records import Bank, Case, ImageFile, Question

SHUFFLING, PINS, PAIR_RATIONALES = "shuffle", "pins", "pair_rationales"
CASE_SENSITIVITY, UNITS = "case_sensitive", "unit"
_HELD_BY_ALL = ("id", "topic", "case", "text_format", "images")


class Writing(Losses):
    """The losses of an export for an LMS, which may refuse a whole file for one faulty question."""

    losses = property(Losses.told)

    def __init__(
        self, bank: Bank, holds: Collection[str] = (), *, types: Collection[str] = BASIC_TYPES
    ) -> None:
        super().__init__(bank, (*_HELD_BY_ALL, *holds), types=types)

    def questions(
        self, obstacle: Callable[[Question], str] = lambda _: ""
    ) -> Iterator[tuple[Question, Case | None]]:
        for question, case in super().questions(lambda each: _fault(each) or obstacle(each)):
            if question.case and not case:
                self.lose(gettext("Case studies that are not in the bank are not kept."))
            if question.image and all(each.name != question.image.name for each in question.images):
                self.lose(gettext("Images that are not in the bank are not kept."))
            yield question, case


def is_true_or_false(question: Question) -> bool:
    texts = [option.text for option in question.options]
    right = sum(option.correct for option in question.options)
    return question.type == "truefalse" and texts == ["True", "False"] and right == 1


def file_name(image: ImageFile) -> str:
    """Safe in a path and an address, and different for different pictures."""
    stem = re.sub(r"[^A-Za-z0-9]+", "-", image.name.rsplit(".", 1)[0])[:40].strip("-") or "image"
    extension = EXTENSIONS[media_type(image.data)]
    return f"{stem}-{hashlib.sha256(image.data).hexdigest()[:12]}.{extension}"


def _fault(question: Question) -> str:
    options = question.options
    if not (question.stem.strip() or question.image):
        return gettext("The question has no text.")
    if question.type == "matching":
        whole = all(option.match.strip() for option in options)
        return (
            ""
            if whole and any(option.text.strip() for option in options)
            else gettext("A pair is incomplete.")
        )
    if not all(option.text.strip() for option in options):
        return gettext("An option is blank.")
    if len(options) < 2 and question.type in (*keys.CHOICES, "ordering"):
        return gettext("The question has fewer than two options.")
    if question.type not in ("ordering", "grid") and not any(option.correct for option in options):
        return gettext("The question has no answer key.")
    try:
        for option in options if question.type == "numerical" else ():
            keys.number(option.text)
    except InputError as error:
        return str(error)
    return ""
