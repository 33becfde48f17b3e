"""A class that prepares for one exam, and the people in it."""

import secrets
from datetime import date
from decimal import Decimal
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from courseiva.accounts.models import learners_only, validate_time_zone
from exams.models.organizations import Organization
from questions.models import Blueprint, Exam, Question

CODE_CHARACTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # none that looks like another on a slide


def new_join_code() -> str:
    return "".join(secrets.choice(CODE_CHARACTERS) for _ in range(10))


def new_invitation_key() -> str:
    return secrets.token_hex(16)


class Cohort(models.Model):
    name = models.CharField(_("name"), max_length=120)
    exam = models.ForeignKey(Exam, models.PROTECT, related_name="cohorts")  # the blueprint's
    blueprint = models.ForeignKey(Blueprint, models.PROTECT, related_name="cohorts")
    organization = models.ForeignKey(
        Organization, models.SET_NULL, null=True, blank=True, related_name="cohorts"
    )
    starts = models.DateField(_("first day"), null=True, blank=True)
    ends = models.DateField(_("last day"), null=True, blank=True)
    time_zone = models.CharField(
        _("time zone"), max_length=64, default="UTC", validators=[validate_time_zone]
    )
    join_code = models.CharField(max_length=10, unique=True, default=new_join_code)
    code_admits = models.BooleanField(_("anyone with the code or link can join"), default=True)
    approves_joins = models.BooleanField(_("instructors approve joins by code"), default=False)
    offers_vouchers = models.BooleanField(_("offers vouchers"), default=False)
    instructors = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="taught_cohorts")
    # Practice questions that its learners get only in assignments.
    held_back = models.ManyToManyField(Question, blank=True, related_name="held_back_from")
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name = _("cohort")
        verbose_name_plural = _("cohorts")
        ordering = ["-created", "-id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("cohort", args=[self.pk])

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    @property
    def today(self) -> date:
        return timezone.localdate(timezone=self.zone)

    @property
    def has_ended(self) -> bool:
        return self.ends is not None and self.ends < self.today

    @property
    def spaced_code(self) -> str:
        return f"{self.join_code[:5]}-{self.join_code[5:]}"

    @property
    def scope(self) -> str:
        """The cohort's scope in the audit log."""
        return f"cohort:{self.pk}"


class MemberQuerySet(models.QuerySet["Member"]):
    def counted(self) -> "MemberQuerySet":
        """Filter to the members in a cohort's figures: learners and invitees, but no staff."""
        return self.filter(Q(learner=None) | learners_only("learner")).select_related("learner")

    def joined(self) -> "MemberQuerySet":
        return self.filter(learner__isnull=False)


class Member(models.Model):
    """Someone on the roster.

    `learner` is set only when they have read what is shared and have joined. Never match `email`
    to an account instead: an instructor could then see anybody by typing their address.
    """

    cohort = models.ForeignKey(Cohort, models.CASCADE, related_name="members")
    email = models.EmailField()  # in lower case
    # Addresses that a roster listed them under, so that adding it again finds them.
    other_emails = models.JSONField(default=list, blank=True)
    name = models.CharField(max_length=150, blank=True)  # as on the roster
    learner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="memberships"
    )
    added = models.DateTimeField(default=timezone.now)
    joined = models.DateTimeField(null=True)
    has_rejoined = models.BooleanField(default=False)

    invitation_key = models.CharField(max_length=32, unique=True, default=new_invitation_key)
    mail_due = models.DateTimeField(null=True, db_index=True)  # an invitation waits to be sent
    mail_failures = models.PositiveSmallIntegerField(default=0)
    mail_language = models.CharField(max_length=20, default="", db_default="")  # the sender's
    mailed = models.DateTimeField(null=True)
    # Extra time given before they joined. It moves to their account when they do.
    promised_multiplier = models.DecimalField(max_digits=3, decimal_places=2, default=Decimal(1))

    objects = MemberQuerySet.as_manager()

    class Meta:
        constraints = [
            # Uploading a roster twice, or joining twice, must not list anybody twice.
            models.UniqueConstraint(fields=["cohort", "email"], name="one_member_per_address"),
            models.UniqueConstraint(fields=["cohort", "learner"], name="one_member_per_account"),
        ]

    def __str__(self) -> str:
        return self.display_name

    @property
    def display_name(self) -> str:
        return self.name or (self.learner.name if self.learner else "") or self.email

    @property
    def emails(self) -> list[str]:
        return [self.email, *self.other_emails]

    @property
    def other_real_emails(self) -> list[str]:
        """`other_emails` without the stand-in address of an LMS identity."""
        return [email for email in self.other_emails if not email.endswith(".invalid")]

    @property
    def time_multiplier(self) -> Decimal:
        return self.learner.time_multiplier if self.learner else self.promised_multiplier


class JoinRequest(models.Model):
    """Someone who used the join code and waits for approval. None of their work is shared yet."""

    cohort = models.ForeignKey(Cohort, models.CASCADE, related_name="join_requests")
    learner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="join_requests"
    )
    asked = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["asked", "id"]
        constraints = [
            # A double click must not list anybody twice.
            models.UniqueConstraint(fields=["cohort", "learner"], name="one_join_request_each")
        ]

    def __str__(self) -> str:
        return f"{self.learner} for {self.cohort}"
