"""Looking up exams and blueprints by code and version."""

from django.db.models import Case, QuerySet, When
from django.utils import timezone
from django.utils.translation import gettext as _

from courseiva.errors import InputError
from questions.models import Blueprint, Exam


def exam_by_code(code: str) -> Exam:
    if exam := Exam.objects.filter(code__iexact=code.strip()).first():
        return exam
    known = ", ".join(Exam.objects.values_list("code", flat=True)[:20])
    if known:
        message = _("There is no exam with the code '%(code)s'. This site has: %(known)s.")
    else:
        message = _("There is no exam with the code '%(code)s'. This site has no exams yet.")
    raise InputError(message % {"code": code, "known": known})


def live_blueprints() -> QuerySet[Blueprint]:
    """Return every live blueprint. Each exam's first is the newest that is in effect today.

    An upcoming one comes last, so only a learner or instructor who chooses it gets it.
    """
    live = Blueprint.objects.filter(state=Blueprint.State.LIVE).select_related("exam")
    is_upcoming = Case(When(effective__gt=timezone.localdate(), then=1), default=0)
    return live.order_by("exam_id", is_upcoming, "-id")


def working_blueprint(exam: Exam, version: str = "") -> Blueprint | None:
    """Return the blueprint that authors work on: `version`, the one in effect, or the newest."""
    blueprints = exam.blueprints.all()
    if version:
        return blueprints.filter(version=version).first()
    return live_blueprints().filter(exam=exam).first() or blueprints.first()
