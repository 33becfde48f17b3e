from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from questions.models import Exam


class PendingWork(models.Model):
    """A record that one learner's readiness for one exam is out of date.

    Written in the transaction that made it so, and deleted in the one that recomputes it: a lost
    message or a dead worker delays the work, but cannot lose it.
    """

    learner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    exam = models.ForeignKey(Exam, models.CASCADE, related_name="+")
    created = models.DateTimeField(default=timezone.now)
    failures = models.PositiveIntegerField(default=0)
    # The sweep leaves it until then, so that work that always fails holds up no other.
    retry_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        verbose_name, verbose_name_plural = _("readiness update"), _("readiness updates")

    def __str__(self) -> str:
        return f"{self.learner_id}/{self.exam_id}"
