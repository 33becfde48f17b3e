"""What an author means to correct, and recording it."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext as _

from courseiva import audit
from courseiva.accounts.models import User
from courseiva.background import jobs
from courseiva.errors import Conflict, InputError
from courseiva.phrases import phrase
from exams.attempts.scoring import Ruling
from exams.models import Correction
from questions import problem_reports
from questions.authoring import answer_keys, publishing
from questions.models import Question, Report, Version
from questions.types.base import Json

Kind = Correction.Kind

_IN_THE_LOG = {
    Kind.NEW_KEY: phrase("New key"),
    Kind.ALSO_ACCEPT: phrase("Also accept"),
    Kind.FULL_CREDIT: phrase("Full credit for everyone"),
    Kind.VOID: phrase("Void: leave it out of scores"),
}


@dataclass(frozen=True)
class Proposal:
    versions: Sequence[Version]  # of one question, all twins
    ruling: Ruling
    response: list[str]  # the answer that is now correct, if any
    follows: int  # the id of the question's newest correction when this was proposed, or 0

    @property
    def question(self) -> Question:
        return self.versions[0].question

    @property
    def is_live(self) -> bool:
        return any(version.pk == self.question.live_id for version in self.versions)

    @property
    def numbers(self) -> list[int]:
        return sorted(version.number for version in self.versions)

    @property
    def reach(self) -> tuple[object, ...]:
        """The versions that this corrects, and what it does to the question."""
        return self.numbers, self.question.live_id, self.retires, self.republishes

    @property
    def retires(self) -> bool:
        """Whether recording this retires the question, which measures nothing any more."""
        return self.is_live and self.ruling.kind in (Kind.VOID, Kind.FULL_CREDIT)

    @property
    def republishes(self) -> bool:
        """Whether recording this publishes a new version with the new key.

        It does not if the draft holds edits of its own, which only their author should publish.
        """
        is_clean = self.question.status == Question.Status.PUBLISHED
        live = self.question.live
        if not (live and self.is_live and is_clean and self.ruling.kind == Kind.NEW_KEY):
            return False
        try:  # an earlier new key may have taken a match out of the live version
            live.kind.check(live.prompt, self.response)
        except InputError:
            return False
        return True


def accepted_keys(version: Version) -> list[Json]:
    newest = version.corrections.order_by("pk").last()
    return (newest and newest.keys) or [version.key]


def twins_of(version: Version) -> list[Version]:
    """Return the question's other versions with the same options and key, as after a typo fix.

    A key that a correction gave to a version counts as one of its keys.
    """
    versions = version.question.versions.prefetch_related("corrections").order_by("number")
    keys = {
        each: [each.key, *(key for made in each.corrections.all() for key in made.keys)]
        for each in versions
        if (each.type, _offered(each)) == (version.type, _offered(version))
    }
    twins = [version]
    for twin in twins:  # it grows: each correction links two keys
        linked = [each for each in keys if any(key in keys[twin] for key in keys[each])]
        twins += [each for each in linked if each not in twins]
    return sorted(twins[1:], key=lambda each: each.number)


def _offered(version: Version) -> set[str]:
    return {option["id"] for option in version.prompt["options"]}


def rekeyed_twins_of(version: Version) -> list[Version]:
    """Return the twins that ask the same under another key. They are always corrected with it.

    Otherwise undoing a "New key" would leave live the version which that correction published.
    """
    return [
        twin
        for twin in twins_of(version)
        if twin.key != version.key and twin.source["stem"] == version.source["stem"]
    ]


def newest_correction_id(question: Question) -> int:
    newest = Correction.objects.filter(version__question=question).order_by("pk").last()
    return newest.pk if newest else 0


def propose(versions: Sequence[Version], kind: str, response: list[str]) -> Proposal:
    keys: list[Json] = []
    versions = list(dict.fromkeys([*versions, *rekeyed_twins_of(versions[0])]))
    if kind in (Kind.NEW_KEY, Kind.ALSO_ACCEPT):
        key, accepted = answer_keys.key_for(versions[0], response), accepted_keys(versions[0])
        if kind == Kind.ALSO_ACCEPT and key in accepted:
            raise InputError(_("That answer is already accepted."))
        keys = [key] if kind == Kind.NEW_KEY else [*accepted, key]
    return Proposal(
        versions, Ruling(kind, keys), response, newest_correction_id(versions[0].question)
    )


@transaction.atomic
def record(proposal: Proposal, *, reason: str, by: User) -> list[Correction]:
    """Save the proposal as one correction for each version, and return the corrections.

    From now on answers are graded by it; past ones are regraded in the background.
    """
    question, ruling = proposal.question, proposal.ruling
    row = Question.objects.filter(pk=question.pk)
    # Also takes the row's lock, so that a double click makes one correction.
    as_previewed = {name: getattr(question, name) for name in ("edition", "status", "live_id")}
    is_current = row.filter(**as_previewed).update(edition=F("edition") + 1)
    if not is_current or newest_correction_id(question) != proposal.follows:
        raise Conflict(_("This question was changed or corrected after you opened this page."))
    corrections = Correction.objects.bulk_create(
        Correction(
            version=version, kind=ruling.kind, keys=ruling.keys, reason=reason, created_by=by
        )
        for version in proposal.versions
    )
    if proposal.retires:
        publishing.retire(row)
    elif proposal.republishes:
        answer_keys.rekey_draft(question, proposal.response)
        publishing.publish(row, by=by, warned=True)

    about_the_key = [Report.Reason.KEY, Report.Reason.AMBIGUOUS]
    reports = Report.objects.filter(version__in=proposal.versions, reason__in=about_the_key)
    problem_reports.close(reports, reply=Report.CORRECTED.pattern, by=by)
    for correction in corrections:
        details = {"correction": correction.pk, "reason": reason}
        summary = phrase(
            "%(question)s, version %(number)s: %(correction)s",
            question=str(question),
            number=correction.version.number,
            correction=_IN_THE_LOG[Kind(correction.kind)],
        )
        audit.record(by, "key.corrected", summary, scope=f"question:{question.pk}", details=details)
        jobs.request("regrade", correction.pk)
    return corrections
