"""A learner's readiness, plans, real results and voucher decisions, for "Download my data"."""

from typing import Any

from django.db.models import F

from analytics.models import InstructorReminder, StudyPreferences
from analytics.outcomes import PREDICTION
from courseiva.accounts.models import User

_EXAM = {"code": F("blueprint__exam__code"), "version": F("blueprint__version")}


def readiness(user: User) -> list[Any]:
    rows = user.readiness.order_by("pk")
    return list(rows.values(*PREDICTION, "topics", "sections", "trend", "computed", **_EXAM))


def plans(user: User) -> list[Any]:
    return list(user.plans.order_by("pk").values("exam_date", "minutes", "started", **_EXAM))


def preferences(user: User) -> dict[str, Any]:
    """Return the goal and the mail settings, but not the keys of the user's private links."""
    own = ("goal_days", "daily_reminder", "weekly_summary", "instructor_mail", "hour")
    reminders = InstructorReminder.objects.filter(member__learner=user)
    return {
        **(StudyPreferences.objects.filter(learner=user).values(*own).first() or {}),
        "reminded_by_instructors": list(reminders.values("sent", cohort=F("member__cohort__name"))),
    }


def real_results(user: User) -> list[Any]:
    own = ("sat", "passed", "score", "recorded")
    return list(user.real_results.values(*own, *PREDICTION, code=F("exam__code")))


def voucher_decisions(person: User) -> list[dict[str, Any]]:
    decision = ("cohort__name", "decided", "proposed", "awarded", "reason", "rule", "evidence")
    voucher = (f"voucher__{name}" for name in ("expires", "booked", "sat", "withdrawn"))
    rows = [dict[str, Any](row) for row in person.decisions.values(*decision, *voucher)]
    for row in rows:
        row["evidence"].pop("wording", None)  # "conditions" says the same in words
    return rows
