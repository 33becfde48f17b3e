"""A version as it is shown once the answer may be revealed."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from questions.models import Version
from questions.types.base import Json, Line, QuestionType, for_language
from questions.versions.display import Asked, kind_of


@dataclass(frozen=True)
class Explained:
    line: Line
    rationale_html: str
    is_trap: bool
    letter: str = ""  # as the option was asked
    is_rekeyed: bool = False  # its rationale was written for another key

    @property
    def label(self) -> str:
        """The words that introduce an option's rationale, or that stand for one."""
        if self.is_rekeyed or self.line.belongs_html:
            return ""
        if self.rationale_html:
            return _("Why this is correct") if self.line.right else _("Why this is incorrect")
        return _("Correct") if self.line.right else _("Incorrect")

    @property
    def tone(self) -> str:
        if self.line.right:
            return "good"
        return "bad" if self.line.chosen or self.line.given_html else ""

    @property
    def mark(self) -> str:
        return "✓" if self.line.right else "–" if self._is_left_out else "✗"

    @property
    def mark_label(self) -> str:
        if self.line.right:
            return _("Correct")
        return _("Not answered") if self._is_left_out else _("Incorrect")

    @property
    def _is_left_out(self) -> bool:
        return bool(self.line.belongs_html and not self.line.given_html)


@dataclass(frozen=True)
class Breakdown:
    """For `questions/breakdown.html`."""

    control: str
    prompt: Json
    feedback: Json
    response: Sequence[str]
    rows: list[Explained]
    type: str = ""
    key: Json = field(default_factory=dict)  # the one that the response was graded against

    @property
    def kind(self) -> QuestionType:
        return kind_of(self.type, self.control)

    @property
    def quoted(self) -> str:
        return self.kind.quoted(self.response)

    @property
    def reading(self) -> str:
        return self.kind.reading(self.key, self.response)

    @property
    def keys(self) -> list[Explained]:
        """Ordering and matching have none to single out: each row says where it belongs."""
        return [row for row in self.rows if row.line.right and not row.line.belongs_html]

    @property
    def fell_for_trap(self) -> bool:
        return any(row.is_trap and row.line.chosen for row in self.rows)


def breakdown(
    version: Version, order: Sequence[str], response: list[str], keys: Sequence[Json] = ()
) -> Breakdown:
    """`keys` are those of a correction, which stand in for the version's own."""
    kind, feedback = version.kind, version.feedback
    key = max(keys or [version.key], key=lambda each: kind.credit(each, response))
    is_rekeyed = any(for_language(each, "") != for_language(version.key, "") for each in keys)
    options = Asked.of(version, order).options
    letters = {each["id"]: each["letter"] for each in options if kind.control == "choice"}
    rows = [
        Explained(
            line,
            feedback["rationales"].get(line.id, ""),
            is_trap=line.id in feedback["trapped"] and not line.right,
            letter=letters.get(line.id, ""),
            is_rekeyed=is_rekeyed,
        )
        for line in kind.lines(options, version.prompt, key, response)
    ]
    return Breakdown(kind.control, version.prompt, feedback, response, rows, version.type, key)
