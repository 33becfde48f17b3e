"""What learners leave on a question: revealed answers and problem reports."""

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from courseiva.phrases import Phrase, phrase
from questions.models.drafts import Question
from questions.models.versions import Version


class Reveal(models.Model):
    """A record that a learner saw a key outside an attempt, so a later answer is not a first."""

    learner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="reveals")
    question = models.ForeignKey(Question, models.CASCADE, related_name="reveals")
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            # Only the first time matters.
            models.UniqueConstraint(fields=["learner", "question"], name="one_reveal_each")
        ]

    def __str__(self) -> str:
        return f"{self.learner} saw {self.question}"


class Report(models.Model):
    """A learner's problem report about the question version that they were shown."""

    class Reason(models.TextChoices):
        KEY = "key", _("The answer shown as correct is incorrect")
        AMBIGUOUS = "ambiguous", _("It is unclear, or has more than one correct answer")
        OUTDATED = "outdated", _("It is out of date")
        TYPO = "typo", _("There is a typo or a display problem")
        OTHER = "other", _("Something else")

    CORRECTED = phrase("It has been corrected, and every attempt is regraded.")

    version = models.ForeignKey(
        Version, models.CASCADE, related_name="reports", verbose_name=_("question version")
    )
    learner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="reports"
    )
    response = models.JSONField(default=list, blank=True)
    reason = models.CharField(_("reason"), max_length=10, choices=Reason)
    comment = models.TextField(_("comment"), blank=True, max_length=4000)
    created = models.DateTimeField(_("date"), default=timezone.now)
    closed = models.DateTimeField(null=True, blank=True)
    reply = models.TextField(_("reply"), blank=True)

    class Meta:
        verbose_name = _("problem report")
        verbose_name_plural = _("problem reports")
        ordering = ["-created"]

    def __str__(self) -> str:
        return f"{self.version}: {self.get_reason_display()}"

    @classmethod
    def worded(cls, reply: str) -> Phrase | str:
        """Return a reply as it is shown: ours in the reader's language, an author's as typed."""
        return cls.CORRECTED if reply == cls.CORRECTED.pattern else reply

    @property
    def shown_reply(self) -> str:
        return str(self.worded(self.reply))
