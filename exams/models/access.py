"""Access to restricted exams: grants, and the codes that give them."""

import secrets

from django.conf import settings
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from exams.models.cohorts import CODE_CHARACTERS
from questions.models import Exam

CODE_LENGTH = 12  # 59 bits


def new_access_code() -> str:
    return "".join(secrets.choice(CODE_CHARACTERS) for _ in range(CODE_LENGTH))


class CodeBatch(models.Model):
    """Access codes that were made together, on the same terms."""

    name = models.CharField(
        _("name"), max_length=120, help_text=_("For your records, such as an order number.")
    )
    exam = models.ForeignKey(
        Exam, models.CASCADE, related_name="code_batches", verbose_name=_("exam")
    )
    seats = models.PositiveIntegerField(
        _("uses per code"),
        default=1,
        validators=[MinValueValidator(1), MaxValueValidator(100_000)],
        help_text=_("How many people can use each code."),
    )
    last_day = models.DateField(
        _("last day of access"),
        null=True,
        blank=True,
        help_text=_("The codes and the access that they give end after this day."),
    )
    days = models.PositiveSmallIntegerField(
        _("days of access"),
        null=True,
        blank=True,
        validators=[MinValueValidator(1), MaxValueValidator(3660)],
        help_text=_(
            "Counted from when a person uses the code. If you also enter a last day, the earlier "
            "end applies."
        ),
    )
    created = models.DateTimeField(_("created"), default=timezone.now, editable=False)

    class Meta:
        verbose_name = _("batch of access codes")
        verbose_name_plural = _("access codes")
        ordering = ["-created", "-id"]
        constraints = [
            # A forgotten field must not give access forever.
            models.CheckConstraint(
                condition=Q(last_day__isnull=False) | Q(days__isnull=False),
                name="codes_have_an_end",
                violation_error_message=_("Enter the last day of access or the days of access."),
            )
        ]

    def __str__(self) -> str:
        return self.name


class AccessCode(models.Model):
    batch = models.ForeignKey(
        CodeBatch, models.CASCADE, related_name="codes", verbose_name=_("batch")
    )
    code = models.CharField(_("code"), max_length=CODE_LENGTH, unique=True, default=new_access_code)
    # Not a count of grants, since deleting an account must not free its seat.
    used = models.PositiveIntegerField(_("times used"), default=0)
    is_withdrawn = models.BooleanField(_("withdrawn"), default=False)

    class Meta:
        verbose_name = _("access code")
        verbose_name_plural = _("access codes")
        ordering = ["id"]

    def __str__(self) -> str:
        return "-".join(self.code[start : start + 4] for start in range(0, CODE_LENGTH, 4))


class GrantQuerySet(models.QuerySet["Grant"]):
    def current(self) -> "GrantQuerySet":
        return self.filter(Q(until=None) | Q(until__gt=timezone.now()))


class Grant(models.Model):
    """One person's access to one exam.

    A cohort, and so an LTI course, needs no row here: being its `Member` is the grant, which
    therefore follows leaving, removal and a new last day.
    """

    class Source(models.TextChoices):
        ADMINISTRATOR = "administrator", _("An administrator")
        API = "api", _("The API")
        CODE = "code", _("An access code")

    exam = models.ForeignKey(Exam, models.CASCADE, related_name="grants", verbose_name=_("exam"))
    learner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="grants"
    )
    # In lower case, and only while it waits for an account: a shop sells before anyone signs up.
    email = models.EmailField(blank=True, db_index=True)
    source = models.CharField(_("given by"), max_length=16, choices=Source)
    code = models.ForeignKey(AccessCode, models.RESTRICT, null=True, related_name="grants")
    until = models.DateTimeField(_("until"), null=True, blank=True)
    created = models.DateTimeField(_("given on"), default=timezone.now)

    objects = GrantQuerySet.as_manager()

    class Meta:
        verbose_name = _("access grant")
        verbose_name_plural = _("access grants")
        ordering = ["-created", "-id"]
        constraints = [
            # A double click must not take two seats.
            models.UniqueConstraint(fields=["code", "learner"], name="one_seat_each"),
        ]

    def __str__(self) -> str:
        return f"{self.exam} · {self.holder}"

    @property
    def holder(self) -> str:
        """The email of the person that it is for."""
        return self.learner.email if self.learner else self.email
