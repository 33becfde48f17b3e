"""Who may have an exam voucher, who was given one, and on what evidence."""

from django.conf import settings
from django.core.serializers.json import DjangoJSONEncoder
from django.core.validators import MaxValueValidator
from django.db import models
from django.db.models import F, Q
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from exams.models import Cohort
from questions.models import Exam


class VoucherRule(models.Model):
    """The conditions that a cohort's learners must meet to be proposed for a voucher.

    A part that is 0 is not required. Until it is saved, a cohort has these defaults.
    """

    cohort = models.OneToOneField(Cohort, models.CASCADE, related_name="voucher_rule")
    chance = models.PositiveSmallIntegerField(
        _("chance of passing, at least (%)"),
        default=80,
        validators=[MaxValueValidator(95)],
        help_text=_("On a mock exam of new questions from this bank. Ready starts at 80."),
    )
    answers = models.PositiveSmallIntegerField(
        _("new questions answered, at least"),
        default=60,
        validators=[MaxValueValidator(10_000)],
        help_text=_("A question is new until the learner has answered it or seen its answer."),
    )
    per_topic = models.PositiveSmallIntegerField(
        _("new questions answered in every topic, at least"),
        default=3,
        validators=[MaxValueValidator(10_000)],
        help_text=_("If a topic has fewer practice questions, answering all of them is enough."),
    )
    mock_days = models.PositiveSmallIntegerField(
        _("days since the latest timed mock exam, at most"),
        default=14,
        validators=[MaxValueValidator(3650)],
        help_text=_("Their own or one that you assigned. They must answer at least half of it."),
    )

    def __str__(self) -> str:
        return gettext("Voucher rule of %(cohort)s") % {"cohort": self.cohort}


class Decision(models.Model):
    """A decision to give one learner a voucher, or not to. Only ever appended."""

    cohort = models.ForeignKey(Cohort, models.CASCADE, related_name="decisions")
    learner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="decisions")
    proposed = models.BooleanField()
    awarded = models.BooleanField()
    reason = models.TextField(blank=True)
    # At the time: the rule's numbers, and the figures and conditions that the instructor saw.
    rule = models.JSONField()
    evidence = models.JSONField(encoder=DjangoJSONEncoder)
    decided = models.DateTimeField(default=timezone.now)
    decided_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )

    class Meta:
        verbose_name = _("voucher decision")
        verbose_name_plural = _("voucher decisions")
        ordering = ["-decided", "-id"]
        constraints = [
            # Somebody will ask why the proposal was not followed.
            models.CheckConstraint(
                condition=Q(awarded=F("proposed")) | ~Q(reason=""), name="override_has_a_reason"
            )
        ]

    def __str__(self) -> str:
        return gettext("Voucher given") if self.awarded else gettext("No voucher")

    @property
    def is_override(self) -> bool:
        return self.awarded != self.proposed


class Voucher(models.Model):
    decision = models.OneToOneField(Decision, models.CASCADE, related_name="voucher")
    learner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="vouchers")
    exam = models.ForeignKey(Exam, models.PROTECT, related_name="+")
    expires = models.DateField(_("expires on"), null=True, blank=True)
    booked = models.DateField(_("exam booked for"), null=True, blank=True)
    sat = models.BooleanField(_("the learner has taken the exam"), default=False)
    withdrawn = models.DateTimeField(null=True, editable=False)

    class Meta:
        verbose_name = _("voucher")
        verbose_name_plural = _("vouchers")
        constraints = [
            # Nobody gets two: not by a double click, nor from two instructors or two cohorts.
            models.UniqueConstraint(
                fields=["learner", "exam"], condition=Q(withdrawn=None), name="one_voucher_each"
            )
        ]

    def __str__(self) -> str:
        return gettext("Voucher of %(name)s") % {"name": self.learner}
