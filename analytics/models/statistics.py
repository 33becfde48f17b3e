"""Item analysis as last computed, from learners' first answers."""

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from questions.models import Exam, Version


class VersionStatistics(models.Model):
    """One question version's stored `analytics.item_analysis.ItemStats`."""

    version = models.OneToOneField(
        Version, models.CASCADE, related_name="statistics", verbose_name=_("question version")
    )
    sample = models.PositiveIntegerField(_("first answers"))
    share_right = models.FloatField()
    point_biserial = models.FloatField(null=True)
    options = models.JSONField()  # id -> {"everyone", "weaker", "stronger"}
    suspect_key = models.JSONField()  # the option ids that look correct instead
    is_suspect = models.BooleanField(_("suspect answer key"), db_index=True)
    median_seconds = models.FloatField(null=True)
    key_confirmed = models.BooleanField(default=False)  # an author has checked it

    class Meta:
        verbose_name = verbose_name_plural = _("item analysis")

    def __str__(self) -> str:
        return str(self.version)


class BankStatistics(models.Model):
    exam = models.OneToOneField(Exam, models.CASCADE, related_name="statistics")
    answers = models.PositiveIntegerField()
    mocks = models.PositiveIntegerField()
    reliability = models.FloatField(null=True)
    computed = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return str(self.exam)
