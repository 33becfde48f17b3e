"""Lint for the one question on an author's screen, with what only the database knows."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import reduce
from itertools import combinations
from operator import and_, or_

from django.db.models import Q
from django.utils.translation import gettext as _

from questions.authoring import corrected_keys, drafts, review_log, snapshots
from questions.lint import flaws, formulas, similarity
from questions.models import Question
from questions.versions import differences

_TELLING_WORDS, _MOST_CANDIDATES = 4, 50


@dataclass(frozen=True)
class Checks:
    errors: list[str]
    warnings: list[str]


def check(draft: drafts.Draft, *, has_topic: bool) -> Checks:
    warnings = flaws.warnings(draft.record)
    if draft.case:
        warnings += formulas.warnings([draft.case.text], draft.case.text_format)
    if not has_topic:
        warnings.append(_("It has no topic, so learners will not get it."))
    if draft.row.live:
        warnings += rationale_hints(draft.row.live.source, draft)
    warnings += correction_hints(draft) + review_hints(draft)
    warnings += (
        _("It also accepts this answer: %(answer)s") % {"answer": ", ".join(each.answer)}
        for each in draft.record.also_accept
    )
    warnings += (
        _("It is nearly the same as %(question)s.") % {"question": ref}
        for ref in _near_duplicates(draft)
    )
    return Checks(flaws.errors(draft.record), warnings)


def rationale_hints(before: differences.Source, draft: drafts.Draft) -> list[str]:
    return [
        _("Option %(number)d was changed, but its rationale was not. Check that it still fits.")
        % {"number": number}
        for number in differences.unrevised_rationales(before, snapshots.source_of(draft))
    ]


def correction_hints(draft: drafts.Draft) -> list[str]:
    """What publishing this draft does to a correction of its answer key."""
    if not draft.row.pk or flaws.errors(draft.record):
        return []
    history = corrected_keys.histories([draft.row.pk]).get(draft.row.pk)
    warning = history and history.warning_for(draft)
    return [warning] if warning else []


def review_hints(draft: drafts.Draft) -> list[str]:
    """Says so if the byline's fields hold a review that publishing will leave out."""
    if all(getattr(draft.row, n) == getattr(draft.record, n) for n in review_log.NO_REVIEW):
        return []
    return [_("The review was of an earlier wording, so the byline will not show it.")]


def _near_duplicates(draft: drafts.Draft) -> Iterator[str]:
    """Reading a large bank would be slow, so only stems with the same long words are compared."""
    words = sorted(set(re.findall(r"\w+", draft.record.stem)), key=lambda w: (-len(w), w))
    has = [Q(stem__icontains=word) for word in words[:_TELLING_WORDS]]
    if not has:
        return
    all_but_one = (reduce(and_, some) for some in combinations(has, max(1, len(has) - 1)))
    others = Question.objects.filter(reduce(or_, all_but_one), exam=draft.row.exam_id)
    others = others.exclude(pk=draft.row.pk).exclude(status=Question.Status.RETIRED)
    ids = list(others.values_list("pk", flat=True)[:_MOST_CANDIDATES])
    own = similarity.words_of(draft.record)
    for other in drafts.load(Question.objects.filter(pk__in=ids)):
        if similarity.likeness(own, similarity.words_of(other.record)) >= similarity.NEAR:
            yield other.row.ref
            return
