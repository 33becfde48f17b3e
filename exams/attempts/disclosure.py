"""What a learner may see of an attempt. Its answer keys leave the server only through here."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cache, cached_property
from typing import NamedTuple

from django.db.models import IntegerField, UUIDField
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from courseiva.db.prepared import Blank, Prepared
from exams.attempts import exposure
from exams.labs import outcomes
from exams.models import Attempt, Item
from questions.types.base import for_language
from questions.versions.breakdowns import Breakdown, breakdown
from questions.versions.display import Asked, gist_of


class Standing(NamedTuple):
    label: str
    tone: str = ""


@dataclass(frozen=True)
class ShownItem:
    """An item as its learner sees it. `revealed` says if its grade, key and feedback may show."""

    item: Item
    revealed: bool

    @property
    def asked(self) -> Asked:
        item = self.item
        return Asked.of(item.version, item.order, item.response, f"q{item.position}")

    @property
    def keys(self) -> list[dict]:
        correction = self.item.correction
        keys = (correction and correction.keys) or [self.item.version.key]
        return [for_language(key, self.item.language) for key in keys]

    @property
    def is_missed(self) -> bool:
        return self.revealed and self.item.credit is not None and self.item.credit < 1

    @cached_property
    def is_trapped(self) -> bool:
        tempted = self.is_missed and self.item.answered and self.item.version.feedback["trapped"]
        return bool(tempted and self.breakdown and self.breakdown.fell_for_trap)

    @cached_property
    def gist(self) -> str:
        return gist_of(self.item.version.prompt["stem_html"])

    @property
    def standing(self) -> Standing:
        if not self.revealed:
            return Standing(pgettext("grade", "Hidden"))
        if self.item.credit is None:
            return Standing(pgettext("grade", "Not scored"))
        if self.item.credit == 1:
            return Standing(_("Correct"), "good")
        if self.item.credit:
            return Standing(_("Partly correct"), "warn")
        return Standing(_("Incorrect") if self.item.answered else _("Not answered"), "bad")

    @cached_property
    def breakdown(self) -> Breakdown | None:
        item = self.item
        if not self.revealed:
            return None
        return breakdown(item.version, item.order, outcomes.graded_response(item), self.keys)


@cache
def _items_query(with_keys: bool, only_one: bool, only_missed: bool) -> Prepared[Item]:
    items = Item.objects.filter(attempt=Blank("attempt", UUIDField()), shown=True)
    items = items.filter(position=Blank("position", IntegerField())) if only_one else items
    items = items.filter(credit__lt=1) if only_missed else items
    unread = ["source", "searchable", "published"] + ([] if with_keys else ["key", "feedback"])
    items = items.select_related("version").defer("ops", *(f"version__{name}" for name in unread))
    items = items.select_related("correction") if with_keys else items
    return Prepared(lambda: items.order_by("position"))


def shown_items(
    attempt: Attempt, position: int | None = None, *, only_missed: bool = False
) -> list[ShownItem]:
    """Return the attempt's items as its own learner may see them.

    The learner then counts as having seen whatever this reveals, so call it for nobody else.
    """
    may_reveal = attempt.shows_keys or attempt.instant
    query = _items_query(may_reveal, bool(position), only_missed)
    items = query.all(attempt=attempt.pk, position=position)
    for item in items:
        item.attempt = attempt
    if not may_reveal:
        return [ShownItem(item, False) for item in items]
    if attempt.instant:
        withheld = exposure.withheld_in(attempt)
        return [reveal(item, attempt, withheld) for item in items]

    withheld = exposure.in_unrevealed_assignments(attempt.learner_id, attempt.exam_id)
    if not attempt.reviewed:
        attempt.reviewed = timezone.now()
        Attempt.objects.filter(pk=attempt.pk, reviewed=None).update(reviewed=attempt.reviewed)
    return [reveal(item, attempt, withheld) for item in items]


def downloaded_items(attempt: Attempt, *, with_answered: bool = False) -> list[ShownItem]:
    """Return an open download's unanswered items with their keys, which its page hides.

    A question is left out if it has been withheld, or its key corrected, since it was drawn.
    """
    if attempt.finished or not attempt.downloaded:
        return []
    items = attempt.items.filter(version__corrections=None)
    items = items if with_answered else items.filter(checked=None)
    items = items.exclude(question__in=exposure.withheld_in(attempt))
    return [ShownItem(item, True) for item in items.select_related("version").order_by("position")]


def reveal(item: Item, attempt: Attempt, withheld: Collection[int]) -> ShownItem:
    is_graded = item.checked is not None if attempt.instant else attempt.shows_keys
    return ShownItem(item, is_graded and item.question_id not in withheld)
