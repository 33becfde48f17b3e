"""Whose score, and whose pass or fail, a correction would change. Nothing is written."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass

from django.db.models import Prefetch

from courseiva.plugins import Plugins
from exams.models import ScoreChange
from exams.regrading import new_scores
from exams.regrading.proposals import Proposal
from questions.models import Version

_BATCH = 500

CONSEQUENCE_RULES = Plugins[Callable[[int, Collection[int]], Iterable[str]]](
    "REGRADE_CONSEQUENCE_RULES"
)


@dataclass(frozen=True)
class Preview:
    answers: int
    changes: list[ScoreChange]  # those between pass and fail come first
    consequences: list[str]

    @property
    def now_pass(self) -> int:
        return sum(crosses(change) and bool(change.new_passed) for change in self.changes)

    @property
    def now_fail(self) -> int:
        return sum(crosses(change) and bool(change.old_passed) for change in self.changes)

    @property
    def pass_is_target(self) -> bool:
        """Whether the changed attempts have only a target score, where nobody passes or fails."""
        return all(change.attempt.pass_is_target for change in self.changes)


def crosses(change: ScoreChange) -> bool:
    """Return whether the change turns a pass into a fail or the reverse. Practice has neither."""
    return not change.attempt.instant and bool(change.old_passed) != bool(change.new_passed)


def preview(proposal: Proposal) -> Preview:
    items = new_scores.marked_items(proposal.versions).select_related("attempt__learner")
    marked = list(items.prefetch_related(Prefetch("version", Version.objects.only("type", "key"))))
    changes = [
        change
        for start in range(0, len(marked), _BATCH)
        for change in new_scores.score_changes(marked[start : start + _BATCH], proposal.ruling)
    ]
    changes.sort(key=lambda change: (not crosses(change), change.attempt.learner.display_name))
    learners = {change.attempt.learner_id for change in changes}
    exam_id = proposal.question.exam_id
    consequences = [told for rule in CONSEQUENCE_RULES for told in rule(exam_id, learners)]
    return Preview(len(marked), changes, consequences)
