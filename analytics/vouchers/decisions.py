"""Confirming who gets a voucher. Everyone who was considered gets a decision."""

from collections.abc import Collection, Mapping
from datetime import date
from typing import Any, cast

from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from analytics.cohorts.rule import offer_vouchers
from analytics.models import Decision, Voucher
from analytics.vouchers.proposals import Candidate, Proposal, propose
from courseiva.accounts.models import User
from courseiva.errors import InputError
from courseiva.notices import notify
from courseiva.phrases import Phrase, phrase
from courseiva.translation import untranslated
from exams.cohorts import log
from exams.cohorts.administration import lock
from exams.models import Cohort

CHANGED = gettext_lazy(
    "Check the list again. It has changed because learners answered more questions, or because "
    "vouchers were given. No new decision was saved."
)
_KEPT = (
    *("state", "expected", "low80", "high80", "p_pass", "evidence", "topics", "computed"),
    *("updating", "new_percent", "repeats", "repeat_percent", "last_mock", "mock_percent"),
    "sections",
)


def overrides(
    proposal: Proposal, seen: Collection[int], chosen: Collection[int]
) -> list[Candidate]:
    """Return the candidates for whom the instructor's choice differs from the proposal.

    Raises InputError if the proposal is no longer the one `seen`, or the choice is not valid.
    """
    considered = {candidate.standing.member for candidate in proposal.candidates}
    wanted = set(chosen)
    if set(seen) != set(proposal.proposed) or not wanted <= considered:
        raise InputError(str(CHANGED))
    if len(wanted) > proposal.vouchers:
        told = _("Select fewer learners. You selected %(selected)d and have vouchers for %(most)d.")
        raise InputError(told % {"selected": len(wanted), "most": proposal.vouchers})
    if not (wanted or seen):
        raise InputError(_("Select at least one learner."))
    return [c for c in proposal.candidates if c.proposed != (c.standing.member in wanted)]


@transaction.atomic
def decide(
    cohort: Cohort,
    vouchers: int,
    *,
    seen: Collection[int],
    chosen: Collection[int],
    reasons: Mapping[int, str] = {},
    expires: date | None = None,
    by: User,
) -> list[Voucher]:
    """Record a decision for every candidate, and return the vouchers given.

    `seen`, `chosen` and `reasons` use member ids. Sent twice, it is refused, because the proposal
    has changed.
    """
    lock(cohort)
    proposal = propose(cohort, vouchers)
    why = {}
    for candidate in overrides(proposal, seen, chosen):
        member = candidate.standing.member
        why[member] = reasons.get(member, "").strip()
        if not why[member]:
            told = _("Give a reason for changing the proposal for %(name)s.")
            raise InputError(told % {"name": candidate.standing.name})
    wanted = set(chosen)
    decisions = Decision.objects.bulk_create(
        Decision(
            cohort=cohort,
            learner_id=cast(int, candidate.standing.learner),  # only those who joined
            proposed=candidate.proposed,
            awarded=candidate.standing.member in wanted,
            reason=why.get(candidate.standing.member, ""),
            rule=proposal.rule.numbers,
            evidence=_evidence(proposal, candidate, rank),
            decided_by=by,
        )
        for rank, candidate in enumerate(proposal.candidates, 1)
    )
    given = _give(cohort, [decision for decision in decisions if decision.awarded], expires)
    offer_vouchers(cohort, True, by=by)
    _log(cohort, decisions, by)
    return given


def _evidence(proposal: Proposal, candidate: Candidate, rank: int) -> dict[str, Any]:
    blueprint = proposal.rule.cohort.blueprint
    with untranslated():  # the same record, whoever decides
        conditions, blueprint_name = proposal.rule.conditions(candidate.standing), str(blueprint)
    return {name: getattr(candidate.standing, name) for name in _KEPT} | {
        "conditions": conditions,
        "wording": proposal.rule.stored_conditions(candidate.standing),
        "blueprint": blueprint_name,
        "mark": float(blueprint.pass_percent),
        "rank": rank,
        "considered": len(proposal.candidates),
        "vouchers": proposal.vouchers,
        "too_close": candidate.too_close,
    }


def _give(cohort: Cohort, decisions: list[Decision], expires: date | None) -> list[Voucher]:
    try:
        given = Voucher.objects.bulk_create(
            Voucher(decision=each, learner_id=each.learner_id, exam=cohort.exam, expires=expires)
            for each in decisions
        )
    except IntegrityError as error:  # another cohort's instructor was a moment quicker
        raise InputError(str(CHANGED)) from error
    names = {"cohort": cohort.name, "exam": cohort.exam.code}
    text = phrase("%(cohort)s: you have received a voucher for %(exam)s.", **names)
    notify([voucher.learner_id for voucher in given], text, cohort.get_absolute_url())
    return given


def _log(cohort: Cohort, decisions: list[Decision], by: User) -> None:
    """Reasons stay with the decision, so that they go when the learner's account does."""
    members = {member.learner_id: member for member in cohort.members.counted()}
    for decision in decisions:
        if decision.awarded or decision.is_override:
            summary = _summary_of(decision)
            about = members.get(decision.learner_id) or decision.learner
            log.record(by, cohort, "voucher.decided", summary, about, decision=decision.pk)
    given = sum(decision.awarded for decision in decisions)
    summary = phrase(
        "Decided on vouchers. Given: %(given)s. Learners considered: %(considered)s",
        given=given,
        considered=len(decisions),
    )
    log.record(by, cohort, "voucher.round", summary)


def _summary_of(decision: Decision) -> Phrase:
    if not decision.is_override:
        return phrase("Gave a voucher")
    if decision.awarded:
        return phrase("Gave a voucher that was not proposed")
    return phrase("Did not give a voucher that was proposed")
