"""Admin's delete pages: what would be lost, or why nothing can be, in the reader's own words.

Django lists every row under its model's name. That shows bookkeeping tables, and names learners to
an author who may not see them.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.contrib.admin.utils import NestedObjects
from django.db import DEFAULT_DB_ALIAS
from django.http import HttpRequest
from django.utils.translation import ngettext_lazy

from courseiva.web.model_admin import ModelAdmin

_NAMES_SHOWN = 10


# The rows that people know of, by model, in the order in which a page lists them. Any other row
# only links these or is computed from them.
COUNTED: dict[str, Any] = {
    "questions.Question": ngettext_lazy("%(count)d question", "%(count)d questions", "count"),
    "questions.Version": ngettext_lazy(
        "%(count)d published question version", "%(count)d published question versions", "count"
    ),
    "questions.Blueprint": ngettext_lazy(
        "%(count)d blueprint version", "%(count)d blueprint versions", "count"
    ),
    "questions.Topic": ngettext_lazy("%(count)d topic", "%(count)d topics", "count"),
    "questions.Objective": ngettext_lazy(
        "%(count)d objective, with its study note if it has one",
        "%(count)d objectives, with their study notes",
        "count",
    ),
    "questions.Case": ngettext_lazy("%(count)d case study", "%(count)d case studies", "count"),
    "questions.NoteRead": ngettext_lazy(
        "%(count)d record that a learner read a study note",
        "%(count)d records that a learner read a study note",
        "count",
    ),
    "exams.Attempt": ngettext_lazy("%(count)d attempt", "%(count)d attempts", "count"),
    "exams.Cohort": ngettext_lazy("%(count)d cohort", "%(count)d cohorts", "count"),
    "exams.Member": ngettext_lazy(
        "%(count)d cohort membership", "%(count)d cohort memberships", "count"
    ),
    "exams.Annotation": ngettext_lazy(
        "%(count)d question's bookmark or personal note",
        "%(count)d questions' bookmarks or personal notes",
        "count",
    ),
    "exams.Grant": ngettext_lazy(
        "%(count)d record of access to an exam", "%(count)d records of access to an exam", "count"
    ),
    "exams.AccessCode": ngettext_lazy("%(count)d access code", "%(count)d access codes", "count"),
    "exams.Course": ngettext_lazy(
        "%(count)d connection to an LMS course", "%(count)d connections to LMS courses", "count"
    ),
    "analytics.StudyPlan": ngettext_lazy("%(count)d study plan", "%(count)d study plans", "count"),
    "analytics.RealResult": ngettext_lazy(
        "%(count)d real exam result", "%(count)d real exam results", "count"
    ),
    "analytics.Voucher": ngettext_lazy("%(count)d voucher", "%(count)d vouchers", "count"),
    "accounts.ApiToken": ngettext_lazy("%(count)d API token", "%(count)d API tokens", "count"),
    "courseiva.Acceptance": ngettext_lazy(
        "%(count)d record that a person accepted a page",
        "%(count)d records that a person accepted a page",
        "count",
    ),
}


@dataclass(frozen=True)
class Deletion:
    """What a delete page says."""

    names: list[str]  # of the first few of the selected rows
    count: int
    losses: list[str]  # what is deleted with them
    obstacles: list[str]  # what depends on them, and so prevents it
    note: str  # what is kept, or else what to do instead
    selection: list[tuple[str, str]]  # the fields that run a list's action again

    @property
    def unnamed(self) -> int:
        return self.count - len(self.names)


def selection_in(request: HttpRequest) -> list[tuple[str, str]]:
    """Return the fields that make a list run the same action on the same rows again."""
    names = ("action", "select_across", ACTION_CHECKBOX_NAME)
    return [(name, value) for name in names for value in request.POST.getlist(name)]


def _in_words(counts: Mapping[str, int]) -> list[str]:
    return [
        words % {"count": counts[label]} for label, words in COUNTED.items() if counts.get(label)
    ]


class PlainDeletionAdmin(ModelAdmin):
    """An admin whose delete pages, for one row or for several, show a `Deletion`."""

    delete_confirmation_template = "admin/deletion.html"
    delete_selected_confirmation_template = "admin/deletion.html"
    deletion_note: Any = ""  # what else changes, and what is kept
    unlisted_obstacles: tuple[str, ...] = ()  # models whose count would mislead

    def instead_of_deleting(self, rows: Sequence[Any], obstacles: Mapping[str, int]) -> str:
        """Return what to do about rows that cannot be deleted. `obstacles` are counts by model."""
        return ""

    def reason_to_keep(self, rows: Sequence[Any]) -> str:
        """Return why the rows cannot be deleted although no other row protects them, if so."""
        return ""

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        rows = list(objs)
        names, selection = [str(row) for row in rows[:_NAMES_SHOWN]], selection_in(request)
        if reason := self.reason_to_keep(rows):
            return Deletion(names, len(rows), [], [], reason, selection), {}, set(), [reason]
        collector: Any = NestedObjects(using=DEFAULT_DB_ALIAS, origin=objs)
        collector.collect(rows)
        lost = {model._meta.label: len(found) for model, found in collector.model_objs.items()}
        lost.pop(self.opts.label, None)
        obstacles = Counter(row._meta.label for row in collector.protected)
        deletion = Deletion(
            names=names,
            count=len(rows),
            losses=_in_words(lost),
            obstacles=_in_words(
                {label: n for label, n in obstacles.items() if label not in self.unlisted_obstacles}
            ),
            note=self.instead_of_deleting(rows, obstacles) if obstacles else self.deletion_note,
            selection=selection,
        )
        return deletion, {}, set(), list(obstacles)
