"""Gathers a file's questions, so that a bad one is reported and the rest are kept."""

from collections import defaultdict
from collections.abc import Callable

from courseiva.errors import InputError
from courseiva.files import limits
from courseiva.translation import gettext
from questions.formats.markup import Draft
from questions.formats.places import with_other_places, worded_place
from questions.records import Bank, Case, Note, Passage, Question

_PLACES_NAMED = 3


class Reading:
    def __init__(self) -> None:
        self.questions: list[Question] = []
        self.skipped: list[Note] = []
        self._unused: list[Passage] = []
        self._cases: dict[str, Case] = {}
        self._warnings: list[Note] = []
        self._left_out: dict[str, list[str]] = defaultdict(list)
        self._ids: dict[str, str] = {}
        self._image_bytes = 0

    def add(self, where: str, read: Callable[[Draft], Question], excerpt: str = "") -> None:
        """`excerpt` is the part of the file that holds the question."""
        draft = Draft(where)
        try:
            question = read(draft)
        except InputError as error:
            self.skip(where, str(error), excerpt)
            return
        # Each question gets its own copy of an image that a zip holds only once.
        self._image_bytes += sum(len(image.data) for image in question.images)
        if self._image_bytes > limits.MAX_UNPACKED_BYTES:
            limit = limits.megabytes(limits.MAX_UNPACKED_BYTES)
            raise InputError(
                gettext("The questions' images are larger than %(limit)s in total. Split the file.")
                % {"limit": limit}
            )
        if question.id in self._ids:
            # Or importing it would overwrite the first.
            first = self._ids[question.id]
            draft.warn(
                gettext('The id "%(id)s" is already used (%(place)s), so this question has no id.')
                % {"id": question.id, "place": worded_place(first)}
            )
            question = question.model_copy(update={"id": ""})
        elif question.id:
            self._ids[question.id] = where
        if draft.case:
            self._cases.setdefault(draft.case.id, draft.case)
        self.questions.append(question.model_copy(update={"excerpt": excerpt}))
        self._warnings += draft.warnings
        for what in draft.left_out:
            self._left_out[what].append(where)

    def case(self, where: str, read: Callable[[Draft], Case]) -> Case:
        case = read(draft := Draft(where))
        self._warnings += draft.warnings
        return case

    def skip(self, where: str, reason: str, excerpt: str = "") -> None:
        self.skipped.append(Note(where=where, reason=reason, excerpt=excerpt))

    def warn(self, where: str, reason: str) -> None:
        self._warnings.append(Note(where=where, reason=reason))

    def not_a_question(self, where: str, text: str) -> None:
        self.warn(
            where,
            gettext('Text without answers was left out: "%(text)s"') % {"text": excerpt(text)},
        )
        self.leave_out(where, text)

    def leave_out(self, where: str, text: str) -> None:
        if text.strip():
            self._unused.append(Passage(where=where, text=text))

    def bank(self) -> Bank:
        summaries = [
            Note(where=first, reason=with_other_places(what, others, most=_PLACES_NAMED))
            for what, (first, *others) in self._left_out.items()
        ]
        return Bank(
            cases=tuple(self._cases.values()),
            questions=tuple(self.questions),
            skipped=tuple(self.skipped),
            warnings=(*self._warnings, *summaries),
            unused=tuple(self._unused),
        )


def excerpt(text: str, length: int = 60) -> str:
    words = " ".join(text[: length * 10].split())
    return words if len(words) <= length else f"{words[:length]}…"


def unsupported(kind: str) -> InputError:
    return InputError(
        gettext("Questions of the type %(type)s are not supported.")
        % {"type": f'"{excerpt(kind)}"'}
    )
