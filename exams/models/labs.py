"""The work done at a lab's terminal. Only the server writes these."""

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from exams.models.attempts import Item
from questions.models import Question


class LabWork(models.Model):
    """One person's copy of a lab: a learner's in an attempt, or an author's trial of a draft."""

    item = models.OneToOneField(Item, models.CASCADE, null=True, related_name="lab_work")
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="lab_trials"
    )
    draft = models.ForeignKey(Question, models.CASCADE, null=True, related_name="lab_trials")
    draft_digest = models.CharField(max_length=64, blank=True)  # a trial ends when the lab changes

    state = models.TextField()  # JSON, as text because PostgreSQL would reorder its keys
    hints = models.PositiveSmallIntegerField(default=0)  # how many have been shown
    helped = models.BooleanField(default=False)  # by a hint, or by "Check my work"
    # The ids of the checks that passed at grading, so that a change to a tool changes no score.
    passed = models.JSONField(null=True)

    class Meta:
        verbose_name, verbose_name_plural = _("lab session"), _("lab sessions")
        constraints = [
            # Work with no owner would outlive a deleted account.
            models.CheckConstraint(
                condition=Q(item__isnull=False, author=None, draft=None)
                | Q(item=None, author__isnull=False, draft__isnull=False),
                name="lab_work_has_one_owner",
            ),
            # Two tabs must share one trial.
            models.UniqueConstraint(fields=["author", "draft"], name="one_trial_per_author"),
        ]

    def __str__(self) -> str:
        return _("Lab session %(number)s") % {"number": self.pk}


class LabStep(models.Model):
    """One thing done at the terminal, with the reply that it got."""

    class Action(models.TextChoices):
        RUN = "run"
        SAVE = "save"
        RESET = "reset"

    work = models.ForeignKey(LabWork, models.CASCADE, related_name="steps", db_index=False)
    number = models.PositiveIntegerField()  # from 1
    op = models.UUIDField()
    action = models.CharField(max_length=5, choices=Action)
    prompt = models.TextField()
    line = models.TextField(blank=True)  # or the path of a saved file
    text = models.TextField(blank=True)  # of a saved file
    output = models.TextField(blank=True)
    simulated = models.BooleanField(default=True)
    edit = models.TextField(blank=True)  # the path that `nano` or `vi` opened
    clear = models.BooleanField(default=False)
    next_prompt = models.TextField()

    class Meta:
        verbose_name, verbose_name_plural = _("lab step"), _("lab steps")
        ordering = ["number"]
        constraints = [
            # A step that is sent again, because its reply was lost, must not run twice.
            models.UniqueConstraint(fields=["work", "op"], name="one_lab_step_per_op"),
            # The page finds out from a gap in the numbers that another tab has taken a step.
            models.UniqueConstraint(fields=["work", "number"], name="one_lab_step_per_number"),
        ]

    def __str__(self) -> str:
        return self.line
