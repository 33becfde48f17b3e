"""The panel on an exam's page that lists accounts that may be copying its bank."""

from django.utils.translation import gettext as _

from courseiva.accounts.signed_in import SignedInRequest
from exams.attempts import reveal_limits
from questions.admin import plugins
from questions.models import Exam


def exam_panel(request: SignedInRequest, exam: Exam) -> plugins.Panel | None:
    if not request.user.is_superuser:  # authors do not see who the learners are
        return None
    if not (accounts := reveal_limits.heavy_revealers(exam)):
        return None
    context = {"accounts": accounts, "days": reveal_limits.WATCHED_DAYS}
    title = _("Accounts that view many more answers than they give")
    return plugins.Panel(title, "admin/parts/revealers.html", context)
