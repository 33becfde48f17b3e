"""What the worker has computed. All of it can be computed again from the answers."""

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from questions.models import Blueprint, Exam


class Readiness(models.Model):
    """A learner's predicted score on a mock exam of unseen questions. Scores are 0 to 100."""

    class State(models.TextChoices):
        READY = "ready", _("Ready")
        BORDERLINE = "borderline", _("Borderline")
        NOT_READY = "not_ready", _("Not ready")
        INSUFFICIENT = "insufficient", _("Too few answers")

    learner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="readiness")
    blueprint = models.ForeignKey(Blueprint, models.CASCADE, related_name="readiness")
    state = models.CharField(max_length=12, choices=State, default=State.INSUFFICIENT)
    # These four are null while there is too little evidence.
    expected = models.FloatField(null=True)
    low80 = models.FloatField(null=True)
    high80 = models.FloatField(null=True)
    p_pass = models.FloatField(null=True)
    evidence = models.PositiveIntegerField(default=0)  # first answers, without labs
    topics = models.JSONField(default=list)  # with the fields of `readiness.advice.TopicRow`
    # {topic: `ability.Reading`}. While provisional, others' estimates learn from these.
    readings = models.JSONField(default=dict)
    # Blanks in the newest full mock exam, if it was failed and so keeps the verdict from "ready".
    left_blank = models.PositiveSmallIntegerField(default=0)
    # With a lab section: [{"name", "share", "evidence", "expected", "low80", "high80"}].
    sections = models.JSONField(default=list)
    labs_needed = models.PositiveSmallIntegerField(
        default=0
    )  # first tries that "ready" still needs
    trend = models.JSONField(default=list)  # [{"day", "expected", "low80", "high80"}], oldest first
    provisional = models.BooleanField(default=True)
    computed = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            # A job that is delivered twice must not write a second verdict.
            models.UniqueConstraint(fields=["learner", "blueprint"], name="one_readiness_each")
        ]

    def __str__(self) -> str:
        return self.get_state_display()


class BankCalibration(models.Model):
    exam = models.OneToOneField(Exam, models.CASCADE, related_name="calibration")
    data = models.TextField(blank=True)  # `analytics.ability.Calibration`, as JSON
    computed = models.DateTimeField(default=timezone.now)
    # What it was fitted to. A regrade changes the credit, though not the number of answers.
    answers = models.PositiveIntegerField(default=0)
    credit = models.FloatField(default=0)
    next_look = models.DateTimeField(default=timezone.now)  # for new answers

    def __str__(self) -> str:
        return str(self.exam)


class AssessedBlueprint(models.Model):
    """A blueprint as it was when everyone's readiness was last queued for it."""

    blueprint = models.OneToOneField(Blueprint, models.CASCADE, related_name="assessed")
    stamp = models.TextField()  # cheap to compare, but it changes with every edit to the bank
    digest = models.CharField(max_length=64)  # of only what a prediction depends on
    topic_levels = models.JSONField(default=dict)  # {topic: [mean, standard deviation]}

    def __str__(self) -> str:
        return str(self.blueprint)
