"""A learner's standing extra time. It is kept on the account, so it applies in every exam."""

from decimal import Decimal

from django.db import transaction

from courseiva import audit
from courseiva.accounts.models import User
from courseiva.notices import notify
from courseiva.phrases import Phrase, phrase
from courseiva.translation import number
from exams.cohorts import log
from exams.models import Member


def in_words(multiplier: Decimal) -> str:
    return f"{number(multiplier)}×"


@transaction.atomic
def give(member: Member, multiplier: Decimal, *, by: User | None) -> None:
    """Set a member's time multiplier. Attempts that are under way keep their deadline."""
    before = member.time_multiplier
    if multiplier == before:
        return
    summary = phrase("Changed extra time from %(old)s× to %(new)s×", old=before, new=multiplier)
    log.record(by, member.cohort, "member.extra_time", summary, member)
    if learner := member.learner:
        learner.time_multiplier = multiplier
        learner.save(update_fields=["time_multiplier"])
        audit.record(by, "user.extra_time", summary, scope=f"user:{learner.pk}")
        notify([learner.pk], _notice(member.cohort.name, multiplier))
    else:
        member.promised_multiplier = multiplier
        member.save(update_fields=["promised_multiplier"])


def _notice(cohort: str, multiplier: Decimal) -> Phrase:
    if multiplier == 1:
        return phrase(
            "%(cohort)s: you now have the standard time in every timed exam.", cohort=cohort
        )
    return phrase(
        "%(cohort)s: you now have %(multiplier)s× the time in every timed exam.",
        cohort=cohort,
        multiplier=multiplier,
    )
