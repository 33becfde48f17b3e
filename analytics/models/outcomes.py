"""Learners' results in the real exam."""

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from analytics.models.readiness import Readiness
from courseiva.phrases import Phrase, phrase
from questions.models import Blueprint, Exam


class RealResult(models.Model):
    learner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="real_results", db_index=False
    )
    exam = models.ForeignKey(Exam, models.CASCADE, related_name="real_results")
    sat = models.DateField(_("date of the exam"))
    passed = models.BooleanField()
    # On the vendor's own scale, which is seldom a percentage.
    score = models.DecimalField(_("score"), max_digits=7, decimal_places=2, null=True, blank=True)
    recorded_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    recorded = models.DateTimeField(default=timezone.now)

    # The prediction from the first answers given by that day, as they are graded now. It has the
    # names and units of `Readiness`, and is computed again whenever that is.
    blueprint = models.ForeignKey(Blueprint, models.SET_NULL, null=True, related_name="+")
    state = models.CharField(
        max_length=12, choices=Readiness.State, default=Readiness.State.INSUFFICIENT
    )
    expected = models.FloatField(null=True)
    low80 = models.FloatField(null=True)
    high80 = models.FloatField(null=True)
    p_pass = models.FloatField(null=True)
    evidence = models.PositiveIntegerField(default=0)
    provisional = models.BooleanField(default=True)

    class Meta:
        verbose_name = _("real exam result")
        verbose_name_plural = _("real exam results")
        ordering = ["-sat", "-id"]
        constraints = [
            # A result that both learner and instructor record must not count twice.
            models.UniqueConstraint(fields=["learner", "exam", "sat"], name="one_result_a_day")
        ]

    def __str__(self) -> str:
        return f"{self.learner} in {self.exam} on {self.sat}"

    @property
    def outcome(self) -> Phrase:
        """The result and any score, such as "Passed with a score of 810"."""
        if self.score is None:
            return phrase("Passed the exam") if self.passed else phrase("Failed the exam")
        if self.passed:
            return phrase("Passed with a score of %(score)s", score=self.score)
        return phrase("Failed with a score of %(score)s", score=self.score)

    @property
    def in_words(self) -> str:
        return str(self.outcome)
