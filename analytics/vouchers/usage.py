"""The state of each voucher that a cohort has given."""

from collections.abc import Iterable, Iterator
from datetime import date, timedelta
from typing import Any, NamedTuple

from django.db import models, transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import pgettext, pgettext_lazy

from analytics.models import RealResult, Voucher
from analytics.vouchers import flags
from analytics.vouchers.result_files import result_word
from analytics.vouchers.results import results_in
from courseiva.accounts.models import User
from courseiva.errors import InputError
from courseiva.files.tables import Value
from courseiva.notices import notify
from courseiva.phrases import Phrase, phrase, sentences
from exams.cohorts import log
from exams.models import Cohort

EXPIRING_WITHIN = timedelta(days=14)


class Stage(models.TextChoices):
    ISSUED = "issued", pgettext_lazy("voucher", "Issued")
    BOOKED = "booked", pgettext_lazy("voucher", "Booked")
    SAT = "sat", pgettext_lazy("voucher", "Used")
    EXPIRING = "expiring", pgettext_lazy("voucher", "Expiring")
    EXPIRED = "expired", pgettext_lazy("voucher", "Expired")
    WITHDRAWN = "withdrawn", pgettext_lazy("voucher", "Withdrawn")


_TONES = {"booked": "info", "sat": "good", "expiring": "warn", "expired": "bad"}


class Tracked(NamedTuple):
    """A voucher with its holder, its stage and any exam result.

    Of someone who has left the cohort, only the name, email and voucher are known.
    """

    voucher: Voucher
    name: str
    email: str
    issued: date
    stage: Stage
    result: RealResult | None
    notes: list[str]

    @property
    def tone(self) -> str:
        return _TONES.get(self.stage, "")

    @property
    def outcome(self) -> str:
        return result_word(self.result.passed) if self.result else ""


def stage_of(voucher: Voucher, *, has_result: bool, today: date) -> Stage:
    if voucher.withdrawn:
        return Stage.WITHDRAWN
    if voucher.sat or has_result:
        return Stage.SAT
    if voucher.booked:
        return Stage.BOOKED
    if not voucher.expires or voucher.expires > today + EXPIRING_WITHIN:
        return Stage.ISSUED
    return Stage.EXPIRED if voucher.expires < today else Stage.EXPIRING


def vouchers_of(cohort: Cohort, **only: Any) -> list[Tracked]:
    """Return the cohort's vouchers, sorted by learner name. `only` filters the vouchers."""
    vouchers = Voucher.objects.filter(decision__cohort=cohort, **only)
    theirs = {"learner__in": vouchers.values("learner")}
    members = {member.learner_id: member for member in cohort.members.counted().filter(**theirs)}
    results = list(results_in(cohort).filter(**theirs).order_by("sat"))
    flagged = set(flags.flagged_in(cohort).filter(**theirs).values_list("pk", flat=True))
    today, tracked = cohort.today, []
    for voucher in vouchers.select_related("learner", "decision").order_by("pk"):
        learner = voucher.learner_id
        person = members.get(learner) or voucher.learner
        issued = voucher.decision.decided.astimezone(cohort.zone).date()
        taken = next((r for r in results if r.learner_id == learner and r.sat >= issued), None)
        stage = stage_of(voucher, has_result=taken is not None, today=today)
        facts = {
            _("Override"): voucher.decision.is_override,
            _("Regraded since"): voucher.decision_id in flagged,
            _("Left the cohort"): learner not in members,
        }
        notes = [note for note, applies in facts.items() if applies]
        tracked.append(
            Tracked(voucher, person.display_name, person.email, issued, stage, taken, notes)
        )
    return sorted(tracked, key=lambda each: each.name.casefold())


def sheet(rows: Iterable[Tracked]) -> Iterator[list[Value]]:
    """Yield the rows to export. Programs read them, so released words keep their spelling."""
    yield [
        *(_("Learner"), _("Email"), _("State"), pgettext("voucher", "Issued"), _("Booked for")),
        *(_("Expires"), _("Result"), pgettext("remarks", "Notes")),
    ]
    for row in rows:
        state = pgettext("voucher", "Sat") if row.stage == Stage.SAT else str(row.stage.label)
        yield [
            *(row.name, row.email, state, row.issued),
            *(row.voucher.booked, row.voucher.expires, row.outcome, ", ".join(row.notes)),
        ]


@transaction.atomic
def change(voucher: Voucher, changes: dict[str, Any], *, by: User) -> None:
    """Change a voucher's booking date, its expiration date, or whether the exam was taken."""
    if not changes:
        return
    Voucher.objects.filter(pk=voucher.pk).update(**changes)
    summary = sentences(*(_change_in_words(name, value) for name, value in changes.items()))
    log.record(by, voucher.decision.cohort, "voucher.changed", summary, voucher.learner)


def _change_in_words(name: str, value: date | bool | None) -> Phrase:
    match name, value:
        case "booked", date() as day:
            return phrase("The voucher's exam is booked for %(day)s.", day=day)
        case "booked", _:
            return phrase("The voucher's exam is no longer booked.")
        case "expires", date() as day:
            return phrase("The voucher expires on %(day)s.", day=day)
        case "expires", _:
            return phrase("The voucher has no expiration date.")
    return phrase("The voucher was used.") if value else phrase("The voucher was not used.")


@transaction.atomic
def withdraw(tracked: Tracked, *, by: User) -> None:
    """Withdraw an unused voucher. Safe to repeat.

    The decision stays, and the learner can be considered again.
    """
    voucher, cohort = tracked.voucher, tracked.voucher.decision.cohort
    if tracked.stage == Stage.SAT:
        raise InputError(_("This voucher has been used, so it cannot be withdrawn."))
    if Voucher.objects.filter(pk=voucher.pk, withdrawn=None).update(withdrawn=timezone.now()):
        log.record(by, cohort, "voucher.withdrawn", phrase("Withdrew a voucher"), voucher.learner)
        told = phrase("%(cohort)s: your voucher has been withdrawn.", cohort=cohort.name)
        notify([voucher.learner_id], told)
