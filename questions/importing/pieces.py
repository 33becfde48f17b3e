"""A file as a list of pieces: its questions, those that were skipped, and the unused text."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from questions.formats.findings import worded_doubt
from questions.formats.places import worded_place
from questions.records import Bank, Option, Question

_PLACE = re.compile(
    r"(.*?)\b(?:line|row|paragraph|question|page) ([0-9]{1,9})( of \".*)?(?:, line ([0-9]+))?"
)
_NUMBER = re.compile(r"\A[\s#*]*+(?:(?:Q|Question) ?[0-9]+[.):]?|[0-9]+[.)])\**\s+", re.IGNORECASE)
_OPTION = re.compile(r"[\s*+-]*+(?:\(?[A-Ha-h][.)]\**|\[[ xX*]?\])\s+(.*)")
_AFTER_OPTIONS = re.compile(r"\W*+(?:(explanation|rationale)|(?:correct )?answers?)\**:\**", re.I)


@dataclass(frozen=True)
class Piece:
    key: str  # made from its text, so it stays when other parts of the file are edited
    where: str
    excerpt: str
    question: Question | None = None
    problem: str = ""  # why it was skipped
    partly_read: Question | None = None
    is_repaired: bool = False

    @property
    def place(self) -> str:
        return worded_place(self.where)

    @property
    def doubts(self) -> list[str]:
        """Its question's doubts, in the active language."""
        return list(map(worded_doubt, self.question.doubts)) if self.question else []

    @property
    def is_unused(self) -> bool:
        return not (self.question or self.problem)

    @property
    def draft(self) -> Question:
        """The question, or else a start from which an author can complete it."""
        return self.question or self.partly_read or _outline(self.excerpt)

    @property
    def reading(self) -> str:
        """A digest of how it was read. It differs if, say, the keys are counted in another way."""
        return _digest(self.draft.model_dump_json(exclude={"images"}))

    @property
    def handle(self) -> str:
        """What a form calls this piece, as it was shown."""
        return f"{self.key}:{self.reading}"

    @property
    def is_typed(self) -> bool:
        """Whether its lines are typed text, and not cells or markup."""
        is_text = re.search(r"\b(?:line|paragraph|page) [0-9]+", self.where)
        return bool(is_text) and not self.excerpt.lstrip().startswith(("<", "{"))


def pieces_of(bank: Bank) -> list[Piece]:
    """Return the bank's pieces in the order of the file."""
    seen = Counter[str]()

    def key(text: str) -> str:
        seen[digest := _digest(text.strip())] += 1
        return f"{digest}-{seen[digest]}"

    pieces = [
        *(Piece(key(q.excerpt or q.where), q.where, q.excerpt, q) for q in bank.questions),
        *(
            Piece(key(n.excerpt or n.where), n.where, n.excerpt, None, n.reason, n.partly_read)
            for n in bank.skipped
        ),
        *(Piece(key(each.text), each.where, each.text) for each in bank.unused),
    ]
    places = dict(zip((piece.key for piece in pieces), _places(pieces), strict=True))
    return sorted(pieces, key=lambda piece: places[piece.key])


def _places(pieces: Iterable[Piece]) -> Iterator[tuple[int, ...]]:
    """Yield the number of each piece's file or sheet, and of its page, line or row."""
    parts: dict[object, int] = {}
    for piece in pieces:
        found = _PLACE.match(piece.where)
        part = found.group(1, 3) if found else piece.where
        numbers = (int(found[2]), int(found[4] or 0)) if found else (0,)
        yield parts.setdefault(part, len(parts)), *numbers


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:12]


def _outline(excerpt: str) -> Question:
    """Sort lines into a stem, options and an explanation. The author gives the key."""
    stem: list[str] = []
    explanation: list[str] = []
    options: list[list[str]] = []
    part = stem
    is_markup = excerpt.lstrip().startswith("<") and excerpt.rstrip().endswith(">")
    for line in () if is_markup else _NUMBER.sub("", excerpt).split("\n"):
        if found := _AFTER_OPTIONS.match(line):
            part = explanation
            part += [line[found.end() :]] if found[1] else []
        elif part is not explanation and (found := _OPTION.fullmatch(line)):
            options.append(part := [found[1]])
        else:
            part.append(line)
    return Question(
        type="single",
        stem="\n".join(stem).strip(),
        options=[Option(text="\n".join(lines).strip()) for lines in options],
        explanation="\n".join(explanation).strip(),
    )
