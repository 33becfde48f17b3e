"""Learning management systems that are connected through LTI 1.3, their people and courses."""

from typing import Any

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from courseiva import phrases
from exams.models.assignments import Assignment
from exams.models.cohorts import Cohort, Member
from questions.models import Exam


class WithError(models.Model):
    """A row that keeps its last failure, which other people read later in their own language."""

    error = models.TextField(blank=True, editable=False)  # in English
    error_wording = models.JSONField(null=True, editable=False)  # the stored `Phrase`

    class Meta:
        abstract = True

    @staticmethod
    def error_fields(message: phrases.Phrase | str) -> dict[str, Any]:
        """Return the values for `update()` that store a failure."""
        english, wording = phrases.english_and_stored(message)
        return {"error": english, "error_wording": wording}

    @property
    def shown_error(self) -> str:
        if self.error and self.error_wording:
            return phrases.worded(self.error_wording)
        return self.error


class ToolKey(models.Model):
    """A key that signs this site's messages. It is a row, so every node and backup has it."""

    kid = models.CharField(_("key ID"), max_length=32, unique=True, editable=False)
    private_pem = models.TextField(editable=False)
    created = models.DateTimeField(_("created"), default=timezone.now, editable=False)

    class Meta:
        verbose_name = _("LMS signing key")
        verbose_name_plural = _("LMS signing keys")
        ordering = ["created", "id"]

    def __str__(self) -> str:
        return self.kid


class Platform(WithError):
    """One registration of this site with an LMS. It has no client ID until that is complete."""

    name = models.CharField(
        _("name"),
        max_length=80,
        help_text=_("The name that learners know, such as Academy Moodle."),
    )
    address = models.CharField(
        _("address"),
        max_length=500,
        help_text=_("Where people open the LMS, such as https://moodle.example.com."),
    )
    is_active = models.BooleanField(
        pgettext_lazy("LMS connection", "active"),
        default=True,
        help_text=_("Turn this off to stop launches, scores and rosters."),
    )
    exams = models.ManyToManyField(
        Exam,
        blank=True,
        related_name="+",
        verbose_name=_("restricted exams"),
        help_text=_("Its instructors can offer these exams, and every open exam."),
    )

    issuer = models.CharField(_("platform ID (issuer)"), max_length=255, blank=True)
    client_id = models.CharField(_("client ID"), max_length=255, blank=True)
    deployment_ids = models.TextField(
        _("deployment IDs"), blank=True, help_text=_("One on each line.")
    )
    login_url = models.CharField(_("authentication request URL"), max_length=500, blank=True)
    token_url = models.CharField(_("access token URL"), max_length=500, blank=True)
    token_audience = models.CharField(
        _("access token audience"),
        max_length=500,
        blank=True,
        help_text=_("Only if the LMS names one that differs from the access token URL."),
    )
    keys_url = models.CharField(_("public keyset URL"), max_length=500, blank=True)

    # What the LMS sent to the registration address, until the lane has acted on it.
    registration = models.JSONField(null=True, editable=False)
    # A copy of its public keys, so that no launch has to fetch them.
    keys = models.JSONField(default=list, editable=False)
    keys_checked = models.DateTimeField(null=True, editable=False)  # when the last fetch began
    keys_due = models.DateTimeField(default=timezone.now, editable=False)

    class Meta:
        verbose_name = _("LMS connection")
        verbose_name_plural = _("LMS connections")
        ordering = ["name", "id"]
        constraints = [
            # A launch must lead to one registration.
            models.UniqueConstraint(
                fields=["issuer", "client_id"],
                condition=~Q(client_id=""),
                name="one_platform_per_client",
                violation_error_message=_("Another connection has this platform ID and client ID."),
            )
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def deployments(self) -> list[str]:
        return self.deployment_ids.split()


class Identity(models.Model):
    """A person as an LMS knows them. It has no account until their first launch."""

    issuer = models.CharField(max_length=255)
    subject = models.CharField(max_length=255)
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="lms_identities"
    )
    # The LMS gave the account its instructor role, and so may take it away.
    made_instructor = models.BooleanField(default=False)

    class Meta:
        verbose_name_plural = "identities"
        constraints = [
            # Two first launches at once must not make two accounts.
            models.UniqueConstraint(fields=["issuer", "subject"], name="one_identity_per_subject")
        ]

    def __str__(self) -> str:
        return f"{self.subject} at {self.issuer}"


class Launch(models.Model):
    """A launch whose signature was verified. It is kept for as long as it could be replayed."""

    nonce = models.CharField(max_length=32, primary_key=True)
    platform = models.ForeignKey(Platform, models.CASCADE, related_name="+")
    claims = models.JSONField()
    # Set once the launch has signed them in.
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    # The secret of the page that waits in the LMS's frame, and the selection that it waits for.
    frame = models.CharField(max_length=32, blank=True, db_index=True)
    selection = models.JSONField(null=True)
    created = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        verbose_name_plural = "launches"

    def __str__(self) -> str:
        return self.nonce


class Course(WithError):
    """A course in an LMS, and its cohort. Several courses may share one."""

    platform = models.ForeignKey(Platform, models.CASCADE, related_name="courses")
    deployment_id = models.CharField(max_length=255)
    context_id = models.CharField(max_length=255)
    title = models.CharField(max_length=120)
    cohort = models.ForeignKey(Cohort, models.CASCADE, related_name="lms_courses")

    roster_url = models.TextField(blank=True)  # blank if the LMS does not share its roster
    synced = models.DateTimeField(null=True)
    due = models.DateTimeField(null=True, db_index=True)  # of the next roster sync
    failures = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ["id"]
        constraints = [
            # Two teachers who set a course up at once must get the same cohort.
            models.UniqueConstraint(
                fields=["platform", "deployment_id", "context_id"], name="one_cohort_per_course"
            )
        ]

    def __str__(self) -> str:
        return self.title


class Enrollment(models.Model):
    """A person's place in a course, known from a launch or from the roster."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="enrollments")
    identity = models.ForeignKey(Identity, models.CASCADE, related_name="enrollments")
    is_instructor = models.BooleanField(default=False)
    member = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="enrollments")
    launched = models.DateTimeField(null=True)
    was_listed = models.BooleanField(default=False)  # on the LMS's roster

    class Meta:
        constraints = [
            # A launch during a roster sync must not list anybody twice.
            models.UniqueConstraint(fields=["course", "identity"], name="one_enrollment_each")
        ]

    def __str__(self) -> str:
        return f"{self.identity} in {self.course}"


class GradedLink(models.Model):
    """An activity in a course that has a column in the LMS's gradebook."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="links")
    resource_link_id = models.CharField(max_length=255)
    title = models.CharField(max_length=120)
    # Without one, it is for the mock exams that learners start by themselves.
    assignment = models.ForeignKey(Assignment, models.CASCADE, null=True, related_name="lms_links")
    line_item_url = models.TextField()

    class Meta:
        ordering = ["id"]
        constraints = [
            # Two rows would overwrite each other's scores.
            models.UniqueConstraint(fields=["course", "resource_link_id"], name="one_link_each")
        ]

    def __str__(self) -> str:
        return self.title


class Passback(WithError):
    """One learner's cell in the LMS's gradebook: what it was last sent, and when to look again."""

    link = models.ForeignKey(GradedLink, models.CASCADE, related_name="passbacks")
    enrollment = models.ForeignKey(Enrollment, models.CASCADE, related_name="passbacks")
    points = models.FloatField(null=True)
    max_points = models.PositiveIntegerField(null=True)
    sent = models.DateTimeField(null=True)
    due = models.DateTimeField(null=True, default=timezone.now, db_index=True)
    failures = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [
            # An older score must not be sent after a newer one.
            models.UniqueConstraint(fields=["link", "enrollment"], name="one_passback_each")
        ]

    def __str__(self) -> str:
        return f"{self.enrollment} for {self.link}"
