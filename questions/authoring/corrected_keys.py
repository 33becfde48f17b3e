"""What publishing a draft would do to the corrections of its answer key."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from questions import records
from questions.authoring import answer_keys, review_log, snapshots
from questions.authoring.drafts import Draft
from questions.models import Version
from questions.types import TYPES
from questions.types.base import Json, QuestionType
from questions.versions import differences, errata
from questions.versions.errata import Erratum


@dataclass(frozen=True)
class History:
    """The versions of a question that has been corrected, oldest first."""

    versions: Sequence[Version]
    errata: Mapping[int, Erratum]  # by version

    def standing_for(self, draft: Draft) -> Erratum | None:
        """Return the corrected keys that the draft would inherit from the newest version."""
        newest = self.versions[-1]
        erratum = self.errata.get(newest.pk)
        if not (erratum and erratum.keys):
            return None
        return erratum if errata.carries_over(newest.source, snapshots.source_of(draft)) else None

    def corrected(self, draft: Draft) -> records.Question:
        """Return the draft's record, with the answers that a correction makes it accept."""
        if not (erratum := self.standing_for(draft)):
            return draft.record
        record = answer_keys.with_correction(draft, erratum.keys, erratum.reason)
        is_rekeyed = (record.options, record.data) != (draft.record.options, draft.record.data)
        return record.model_copy(update=review_log.NO_REVIEW) if is_rekeyed else record

    def warning_for(self, draft: Draft) -> str:
        """Return why the draft should not be published unread, or else an empty string."""
        newest, source = self.versions[-1], snapshots.source_of(draft)
        erratum = self.errata.get(newest.pk)
        if erratum and not erratum.keys and newest.digest == snapshots.digest_of(source):
            return _(
                "Version %(n)d is void or gives full credit. It does not test learners "
                "until you fix the question and publish it."
            ) % {"n": newest.number}
        rekeyed = [v for v in self.versions if v.pk in self.errata and self.errata[v.pk].keys]
        if not rekeyed or self.standing_for(draft):
            return ""
        corrected = max(rekeyed, key=lambda each: (self.errata[each.pk].order, each.number))
        kind, keys = TYPES[draft.record.type], answer_keys.accepted_by(draft)
        now = (erratum and erratum.keys) or [newest.key]
        if _agree(kind, keys, newest.kind, now):
            return ""
        if _agree(kind, keys, corrected.kind, self.errata[corrected.pk].keys):
            return ""
        if corrected == newest and not differences.ask_the_same(newest.source, source):
            return _(
                "The correction of version %(n)d does not apply to this wording. "
                "Only the answer key in this draft will count."
            ) % {"n": newest.number}
        return _(
            "The answer key was corrected in version %(n)d, and this draft disagrees with that "
            "correction."
        ) % {"n": corrected.number}


def histories(questions: Iterable[int]) -> dict[int, History]:
    """Return the history of each of these questions that has a correction."""
    owners = dict(Version.objects.filter(question__in=questions).values_list("pk", "question"))
    found = errata.errata_for(list(owners))
    versions: dict[int, list[Version]] = defaultdict(list)
    corrected = Version.objects.filter(question__in={owners[pk] for pk in found})
    for version in corrected.order_by("number"):
        versions[version.question_id].append(version)
    return {pk: History(each, found) for pk, each in versions.items()}


def _agree(
    kind: QuestionType, keys: Sequence[Json], other_kind: QuestionType, others: Sequence[Json]
) -> bool:
    """Compares the answers that earn credit, since a typed key also lists likely mistakes."""

    def covers(these: Sequence[Json], those: Sequence[Json]) -> bool:
        responses = map(kind.right_response, those)
        return all(any(kind.credit(key, each) == 1 for key in these) for each in responses)

    return kind is other_kind and covers(keys, others) and covers(others, keys)
