"""Looking up a learner's own attempt, for pages and API routes."""

from uuid import UUID

from django.db.models import UUIDField
from django.http import Http404
from django.utils.translation import gettext as _

from courseiva.accounts.models import User
from courseiva.db.prepared import Blank, Prepared, blank_id
from exams.attempts import submission
from exams.models import Attempt

_own = Prepared(
    lambda: Attempt.objects.select_related("exam").filter(
        pk=Blank("attempt", UUIDField()), learner=blank_id("learner")
    )
)


def own_attempt(learner: User, attempt_id: UUID) -> Attempt:
    """Return the learner's attempt, closing it first if overdue. 404 for someone else's."""
    for attempt in _own.all(attempt=attempt_id, learner=learner.pk):
        attempt.learner = learner
        return submission.close_if_overdue(attempt)
    raise Http404(_("This attempt does not exist."))
