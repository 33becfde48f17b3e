"""Who should get a given number of vouchers."""

import math
from dataclasses import dataclass
from statistics import NormalDist

from django.utils.translation import gettext as _

from analytics.cohorts.rule import Rule
from analytics.cohorts.standings import Standing, standings_of
from analytics.models import RealResult, Voucher
from exams.models import Cohort

# Two learners are too close to separate unless one would outscore the other this often.
CLEARLY_AHEAD = 0.6
_SPREADS_IN_RANGE = 2 * NormalDist().inv_cdf(0.9)


@dataclass
class Candidate:
    standing: Standing
    unmet: list[str]
    lacks: str
    proposed: bool = False
    too_close: bool = False

    @property
    def position(self) -> str:
        if self.proposed:
            return _("Voucher proposed")
        return self.lacks or _("Meets the rule, but no voucher is left")


@dataclass(frozen=True)
class Proposal:
    rule: Rule
    vouchers: int
    candidates: list[Candidate]  # those who meet the rule first; the best prepared first
    not_joined: int
    provided_for: int  # who have a voucher already, or have passed

    @property
    def proposed(self) -> list[int]:
        """The ids of the members proposed for a voucher."""
        return [each.standing.member for each in self.candidates if each.proposed]

    @property
    def too_close(self) -> list[int]:
        return [each.standing.member for each in self.candidates if each.too_close]

    @property
    def spare(self) -> int:
        return self.vouchers - len(self.proposed)

    @property
    def updating(self) -> int:
        return sum(candidate.standing.updating for candidate in self.candidates)


def propose(cohort: Cohort, vouchers: int) -> Proposal:
    """Rank the cohort's learners, and propose the best prepared for `vouchers` vouchers.

    Nobody who does not meet the rule is proposed, even if vouchers are left over.
    """
    rule, taken = Rule(cohort), _provided_for(cohort)
    standings = standings_of(cohort)
    joined = [standing for standing in standings if standing.learner]
    considered = [standing for standing in joined if standing.learner not in taken]
    candidates = [Candidate(each, rule.unmet(each), rule.lacks(each)) for each in considered]
    candidates.sort(key=lambda candidate: bool(candidate.unmet))
    for candidate in candidates[:vouchers]:
        candidate.proposed = not candidate.unmet
    _mark_too_close(candidates)
    return Proposal(
        rule, vouchers, candidates, len(standings) - len(joined), len(joined) - len(candidates)
    )


def _provided_for(cohort: Cohort) -> set[int]:
    theirs = {"exam": cohort.exam_id, "learner__memberships__cohort": cohort}
    holders = Voucher.objects.filter(**theirs, withdrawn=None).values_list("learner", flat=True)
    passed = RealResult.objects.filter(**theirs, passed=True).values_list("learner", flat=True)
    return {*holders, *passed}


def _mark_too_close(candidates: list[Candidate]) -> None:
    """Those whom nothing but a small difference in the prediction keeps on their side."""
    inside = [each for each in candidates if each.proposed]
    outside = [
        each
        for each in candidates
        if not each.proposed and each.unmet in ([], ["chance"]) and each.standing.p_pass is not None
    ]
    if inside and outside:
        for each in inside:
            each.too_close = _outscores(each.standing, outside[0].standing) < CLEARLY_AHEAD
        for each in outside:
            each.too_close = _outscores(inside[-1].standing, each.standing) < CLEARLY_AHEAD


def _outscores(one: Standing, other: Standing) -> float:
    """The chance that `one` would score more on a mock exam of new questions."""
    ranges = ((each.high80 or 0) - (each.low80 or 0) for each in (one, other))
    spread = math.hypot(*ranges) / _SPREADS_IN_RANGE
    return NormalDist(0, spread or 1).cdf((one.expected or 0) - (other.expected or 0))
