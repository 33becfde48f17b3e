"""Publishing and retiring: the only ways in which what learners are given changes."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils.text import slugify
from django.utils.translation import gettext as _

from courseiva.accounts.models import User
from courseiva.db import turns
from courseiva.db.bulk import update_rows
from questions.authoring import answer_keys, corrected_keys, drafts, review_log, snapshots
from questions.blueprints import question_cache
from questions.lint import flaws
from questions.models import Question, Version, VersionImage
from questions.versions import errata

MOST_ON_SQLITE = 30  # in one transaction, which learners' saves wait for
_SLUG_WORDS = 9


@dataclass
class Outcome:
    published: int = 0
    unchanged: int = 0
    refused: dict[Question, list[str]] = field(default_factory=dict)  # with the reasons

    def __add__(self, other: "Outcome") -> "Outcome":
        return Outcome(
            self.published + other.published,
            self.unchanged + other.unchanged,
            self.refused | other.refused,
        )


def publish(
    questions: QuerySet[Question],
    *,
    by: User | None = None,
    shown: Mapping[int, str] | None = None,
    warned: bool = False,
    accept_doubtful: bool = False,
) -> Outcome:
    """Write a version of each draft that has no errors and differs from its newest version.

    `shown` has the digest of the wording that the publisher saw, by primary key; a draft that has
    another is refused. So is one that undoes a key correction, unless they were `warned` of it.
    One that an import may have misread is refused unless they `accept_doubtful` questions.
    """
    outcome = Outcome()
    ids = list(questions.order_by("pk").values_list("pk", flat=True))
    for some in turns.batches(ids, drafts.BATCH, most_on_sqlite=MOST_ON_SQLITE):
        with transaction.atomic():
            batch = Question.objects.filter(pk__in=some)
            loaded = list(drafts.load(batch.select_for_update(no_key=True)))
            outcome.refused |= _refusals(
                loaded, shown, warned=warned, accept_doubtful=accept_doubtful
            )
            _publish_batch(
                [each for each in loaded if each.row not in outcome.refused], by, outcome
            )
    return outcome


def _refusals(
    loaded: list[drafts.Draft],
    shown: Mapping[int, str] | None,
    *,
    warned: bool,
    accept_doubtful: bool,
) -> dict[Question, list[str]]:
    histories = {} if warned else corrected_keys.histories([draft.row.pk for draft in loaded])
    refused = {}
    for draft in loaded:
        history = histories.get(draft.row.pk)
        if errors := flaws.errors(draft.record):
            refused[draft.row] = errors
        elif shown is not None and shown.get(draft.row.pk) != draft.wording:
            refused[draft.row] = [_("Someone changed it after you opened the page.")]
        elif history and (warning := history.warning_for(draft)):
            refused[draft.row] = [warning, _("To publish it anyway, open it in the editor.")]
        elif draft.row.doubts and not accept_doubtful:
            refused[draft.row] = [_("It may have been misread. Open it, check it and publish it.")]
    return refused


def _publish_batch(loaded: list[drafts.Draft], by: User | None, outcome: Outcome) -> None:
    earlier = Version.objects.filter(question__in=[draft.row for draft in loaded])
    newest = {
        v.question_id: v for v in earlier.only("question", "number", "digest").order_by("number")
    }
    made: list[tuple[Version, drafts.Draft]] = []
    going_live: list[Version] = []
    for draft in loaded:
        row, last = draft.row, newest.get(draft.row.pk)
        vars(row).update(review_log.review_in(draft.record))  # one of other wording is dropped
        row.review_log = review_log.noting(row.review_log, draft.record, draft.case, None)
        if not last or last.digest != snapshots.digest_of(snapshots.source_of(draft)):
            version = snapshots.compose(draft)
            version.number, version.published_by = last.number + 1 if last else 1, by
            made.append((version, draft))
            going_live.append(version)
        elif row.status != Question.Status.PUBLISHED:
            last.question = row
            going_live.append(last)
        else:
            outcome.unchanged += 1

    Version.objects.bulk_create([version for version, _ in made])
    VersionImage.objects.bulk_create(use for pair in made for use in snapshots.image_uses(*pair))
    errata.carry_over([(newest[v.question_id], v) for v, _ in made if v.question_id in newest])
    for version, draft in made:
        if draft.record.also_accept and not errata.errata_for([version.pk]):
            reason = " ".join(dict.fromkeys(each.reason for each in draft.record.also_accept))
            errata.record(version, errata.Erratum(answer_keys.accepted_by(draft), reason))
    for version in going_live:
        row = version.question
        row.live, row.status, row.review_comment = version, Question.Status.PUBLISHED, ""
        row.slug = row.slug or _slug_for(row)
    rows = [version.question for version in going_live]
    update_rows(
        rows, ["live", "status", "slug", "review_comment", "review_log", *review_log.NO_REVIEW]
    )
    if doubted := [draft.row.pk for draft in loaded if draft.row.doubts]:
        Question.objects.filter(pk__in=doubted).update(doubts="", doubt_wording=None, excerpt="")
    question_cache.changed({row.exam_id for row in rows})
    outcome.published += len(rows)


def _slug_for(row: Question) -> str:
    return slugify(" ".join(row.stem.split()[:_SLUG_WORDS]))[:80].strip("-_") or "question"


@transaction.atomic
def retire(questions: QuerySet[Question]) -> int:
    """Takes questions out of new attempts. Their versions, history and address stay."""
    exams = set(questions.values_list("exam", flat=True))
    count = questions.update(status=Question.Status.RETIRED, live=None, edition=F("edition") + 1)
    question_cache.changed(exams)
    return count
