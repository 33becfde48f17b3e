"""A learner's study plan settings. Its days are not stored, but computed each time."""

from django.conf import settings
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from exams.models import Attempt
from questions.models import Blueprint, Exam


class StudyPlan(models.Model):
    learner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="plans", db_index=False
    )
    exam = models.ForeignKey(Exam, models.CASCADE, related_name="+")  # the blueprint's
    blueprint = models.ForeignKey(
        Blueprint, models.CASCADE, related_name="+", verbose_name=_("exam version")
    )
    exam_date = models.DateField(_("exam date"))
    minutes = models.PositiveSmallIntegerField(
        _("minutes a day"), default=45, validators=[MinValueValidator(10), MaxValueValidator(480)]
    )
    started = models.DateTimeField(default=timezone.now)  # when this exam date was set
    # The latest day's practice, so that a second click resumes it.
    session = models.ForeignKey(Attempt, models.SET_NULL, null=True, related_name="+")
    # Every day's practice, from which the calendar knows the finished days.
    sessions = models.ManyToManyField(Attempt, related_name="+")

    class Meta:
        constraints = [
            # Two plans would each set aside questions, and each give work for today.
            models.UniqueConstraint(fields=["learner", "exam"], name="one_plan_per_exam")
        ]

    def __str__(self) -> str:
        return f"{self.exam} on {self.exam_date}"
