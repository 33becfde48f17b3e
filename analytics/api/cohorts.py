"""The readiness of a cohort's learners."""

from datetime import datetime
from typing import Any

from ninja import Field, Router, Schema

from analytics.api.readiness import Figures
from analytics.cohorts.standings import standings_of
from courseiva.accounts.signed_in import SignedInRequest
from exams.api.schemas import PROBLEMS
from exams.cohorts.access import own_cohort

router = Router(tags=["Cohorts"])


class LearnerReadiness(Figures):
    email: str
    name: str
    joined: bool = Field(description="There are no figures for someone who has not joined.")
    updating: bool
    last_active: datetime | None


class CohortReadiness(Schema):
    learners: list[LearnerReadiness]


@router.get("cohorts/{int:cohort_id}/readiness", response={200: CohortReadiness, **PROBLEMS})
def read_cohort_readiness(request: SignedInRequest, cohort_id: int) -> dict[str, Any]:
    """List the readiness of a cohort's learners, for its instructors.

    The best prepared come first, and staff are left out.
    """
    standings = standings_of(own_cohort(request.user, cohort_id))
    return {"learners": [s._asdict() | {"joined": bool(s.learner)} for s in standings]}
