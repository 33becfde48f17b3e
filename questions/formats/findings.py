"""What a reader of text or sheets has found so far.

A reader accounts for its source. It gives each question, read or skipped, the `excerpt` that it
came from, and calls `leave_out` for text that went into none. Where it has guessed at a question's
key or extent, it calls `doubt`, and an import will not publish that question unseen.
"""

from collections import defaultdict

from courseiva.phrases import Phrase
from courseiva.translation import gettext
from questions.formats.places import with_other_places
from questions.records import Bank, Exam, Note, Passage, Question

_PLACES_NAMED = 5


class Doubt(str):
    """Why a question may have been misread.

    It is English text, as files and commands give it. `wording` is the same as data, for a draft to
    keep and for each author to read in their own language.
    """

    wording: Phrase

    def __new__(cls, pattern: str, /, **values: str) -> "Doubt":
        doubt = super().__new__(cls, pattern % values if values else pattern)
        doubt.wording = Phrase(pattern, dict(values))
        return doubt


class Findings:
    def __init__(self) -> None:
        self.questions: list[Question] = []
        self.skipped: list[Note] = []
        self.unused: list[Passage] = []
        self._doubts: dict[str, dict[str, None]] = defaultdict(dict)
        self._places: dict[str, dict[str, None]] = defaultdict(dict)

    def add(self, question: Question, excerpt: str) -> None:
        self.questions.append(question.model_copy(update={"excerpt": excerpt.strip("\n")}))

    def skip(
        self, where: str, reason: str, excerpt: str = "", partly_read: Question | None = None
    ) -> None:
        note = Note(
            where=where, reason=reason, excerpt=excerpt.strip("\n"), partly_read=partly_read
        )
        self.skipped.append(note)

    def leave_out(self, where: str, text: str) -> None:
        if text.strip():
            self.unused.append(Passage(where=where, text=text.strip("\n")))

    def doubt(self, where: str, reason: str) -> None:
        """Say why the question at `where` may have been misread."""
        self._doubts[where][reason] = None

    def warn(self, where: str, reason: str) -> None:
        """A warning that holds in many places is given once."""
        self._places[reason][where] = None

    def bank(self, exam: Exam | None = None) -> Bank:
        warnings = [_note(reason, list(places)) for reason, places in self._places.items()]
        questions = [doubted(each, *self._doubts.get(each.where, ())) for each in self.questions]
        return Bank(
            exam=exam,
            questions=questions,
            skipped=self.skipped,
            warnings=warnings,
            unused=self.unused,
        )


def worded_doubt(reason: str) -> str:
    """Return a doubt in the active language. One that a bank file lists is only English text."""
    return str(reason.wording) if isinstance(reason, Doubt) else gettext(reason)


def doubted(question: Question, *reasons: str) -> Question:
    """Return the question with these doubts added."""
    doubts = tuple(dict.fromkeys((*question.doubts, *reasons)))
    return question.model_copy(update={"doubts": doubts}) if reasons else question


def _note(reason: str, places: list[str]) -> Note:
    first, *others = places
    return Note(where=first, reason=with_other_places(reason, others, most=_PLACES_NAMED))


def quoted(text: str) -> str:
    """The start of a user's text, for a message."""
    words = " ".join(text[:200].split())
    return f'"{words}"' if len(words) <= 50 else f'"{words[:50]}…"'
