"""Corrections to published keys."""

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from courseiva.phrases import Phrase, phrase
from exams.attempts.scoring import Ruling
from questions.models import Version


class Correction(models.Model):
    """A correction to a published version's answer key.

    Corrections are only ever appended. The newest for a version says how its answers are graded.
    """

    class Kind(models.TextChoices):
        NEW_KEY = "new_key", _("New key")
        ALSO_ACCEPT = "also_accept", _("Also accept")
        FULL_CREDIT = "full_credit", _("Full credit for everyone")
        VOID = "void", _("Void: leave it out of scores")

    version = models.ForeignKey(
        Version, models.CASCADE, related_name="corrections", verbose_name=_("question version")
    )
    kind = models.CharField(_("type"), max_length=12, choices=Kind)
    # Every key that is now accepted, each shaped like `Version.key`.
    keys = models.JSONField(default=list, blank=True)
    reason = models.TextField(_("reason"), help_text=_("Learners read this."))
    created = models.DateTimeField(_("created"), default=timezone.now)
    created_by = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        null=True,
        related_name="+",
        verbose_name=_("created by"),
    )
    # When every past attempt had been regraded. Until then the sweep carries on with it.
    finished = models.DateTimeField(null=True, editable=False, db_index=True)

    class Meta:
        verbose_name, verbose_name_plural = _("key correction"), _("key corrections")

    def __str__(self) -> str:
        return f"{self.version}: {self.get_kind_display()}"

    @property
    def effect(self) -> str:
        """What it did, in a learner's words."""
        return str(_EFFECTS[self.Kind(self.kind)])

    @property
    def ruling(self) -> Ruling:
        return Ruling(self.kind, self.keys)


_EFFECTS = {
    Correction.Kind.NEW_KEY: _("Corrected: the correct answer has changed"),
    Correction.Kind.ALSO_ACCEPT: _("Corrected: another answer is also accepted"),
    Correction.Kind.FULL_CREDIT: _("Corrected: everyone gets full credit"),
    Correction.Kind.VOID: _("Corrected: this question is not scored"),
}


class ScoreChange(models.Model):
    """What a correction did to an attempt, so that the old score stays on record."""

    correction = models.ForeignKey(Correction, models.PROTECT, related_name="score_changes")
    attempt = models.ForeignKey("exams.Attempt", models.CASCADE, related_name="score_changes")
    at = models.DateTimeField(default=timezone.now)
    old_points = models.FloatField()
    old_max = models.PositiveIntegerField()
    old_passed = models.BooleanField(null=True)
    new_points = models.FloatField()
    new_max = models.PositiveIntegerField()
    new_passed = models.BooleanField(null=True)

    class Meta:
        verbose_name, verbose_name_plural = _("score change"), _("score changes")
        ordering = ["id"]
        constraints = [
            # A job that is delivered twice must not regrade twice.
            models.UniqueConstraint(fields=["attempt", "correction"], name="one_regrade_each")
        ]

    def __str__(self) -> str:
        return _("from %(old)s to %(new)s") % {"old": self.old_score, "new": self.new_score}

    @property
    def old_score(self) -> Phrase:
        return _score(self.old_points, self.old_max)

    @property
    def new_score(self) -> Phrase:
        return _score(self.new_points, self.new_max)


def _score(points: float, most: int) -> Phrase:
    return phrase("%(points)s of %(most)s", points=round(points, 2), most=most)
