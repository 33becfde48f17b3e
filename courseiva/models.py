"""What every app may write to: a person's notices, the audit log, the outbox and tasks."""

import uuid

from django.conf import settings
from django.core.serializers.json import DjangoJSONEncoder
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from courseiva import phrases
from courseiva.site.models import Acceptance, SiteImage, SitePage, SiteSettings  # noqa: F401


class Notice(models.Model):
    """Something that a person should know, such as a changed score. `str()` words it for them."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="notices")
    text = models.TextField()  # plain text, in English
    wording = models.JSONField(null=True, editable=False)  # a stored `Phrase`, if it was one
    url = models.CharField(max_length=500, blank=True)
    created = models.DateTimeField(default=timezone.now)
    read = models.BooleanField(default=False)

    class Meta:
        ordering = ["-created", "-id"]

    def __str__(self) -> str:
        return phrases.worded(self.wording) if self.wording else self.text


class AuditEntry(models.Model):
    """Who did what. Entries are only ever added, and outlive the actor's account."""

    at = models.DateTimeField(_("date and time"), default=timezone.now)
    actor = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="+",
        verbose_name=_("user"),
    )
    action = models.CharField(_("action"), max_length=60)
    summary = models.TextField()  # in English
    wording = models.JSONField(null=True, editable=False)  # a stored `Phrase`, if it was one
    # Such as "cohort:12" or "exam:3".
    scope = models.CharField(_("applies to"), max_length=60, blank=True, db_index=True)
    details = models.JSONField(_("details"), default=dict, blank=True, encoder=DjangoJSONEncoder)

    class Meta:
        ordering = ["-at", "-id"]
        verbose_name = _("audit log entry")
        verbose_name_plural = _("audit log")

    def __str__(self) -> str:
        return phrases.worded(self.wording) if self.wording else self.summary


class OutgoingMail(models.Model):
    """One mail to one recipient, until the mail server has taken it."""

    sender = models.TextField()
    recipient = models.TextField()
    content = models.BinaryField()  # the whole message, with its headers
    created = models.DateTimeField(default=timezone.now)
    bulk = models.BooleanField(default=False)  # goes after mail that somebody is waiting for

    due = models.DateTimeField(null=True, default=timezone.now)  # None once we have given up
    failures = models.PositiveIntegerField(default=0)
    error = models.TextField(blank=True)

    # What the mail is about, for `settings.MAIL_OBSERVERS`.
    kind = models.CharField(max_length=40, blank=True)
    key = models.BigIntegerField(null=True)

    class Meta:
        indexes = [models.Index(fields=["bulk", "due"], name="next_mail")]

    def __str__(self) -> str:
        return f"Mail to {self.recipient}"


class Task(models.Model):
    """Long work that a person asked for. See `courseiva.tasks`."""

    class State(models.TextChoices):
        WAITING = "waiting", pgettext_lazy("background job", "Waiting")
        RUNNING = "running", pgettext_lazy("background job", "Running")
        DONE = "done", pgettext_lazy("background job", "Finished")
        FAILED = "failed", pgettext_lazy("background job", "Not finished")

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="tasks")
    kind = models.CharField(max_length=40)  # one of `settings.TASKS`
    key = models.CharField(max_length=100, blank=True)  # the same for tasks that do the same
    title = models.TextField()
    back = models.TextField()  # the path of the page where it was asked for
    language = models.CharField(max_length=20)
    at_once = models.BooleanField(default=False)  # so small that it ran in the request
    created = models.DateTimeField(default=timezone.now)
    due = models.DateTimeField(default=timezone.now)

    state = models.CharField(max_length=10, choices=State, default=State.WAITING, db_index=True)
    step = models.TextField(blank=True)
    done = models.PositiveIntegerField(default=0)
    total = models.PositiveIntegerField(default=0)
    saved = models.JSONField(default=dict)  # where a restart goes on from
    crashes = models.PositiveSmallIntegerField(default=0)

    finished = models.DateTimeField(null=True, db_index=True)
    result = models.JSONField(default=dict, encoder=DjangoJSONEncoder)
    error = models.TextField(blank=True)

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("admin:task", args=[self.pk])


class TaskPart(models.Model):
    """A piece of something large that belongs to a task. Pieces of one name are in `id` order."""

    task = models.ForeignKey(Task, models.CASCADE, related_name="parts")
    name = models.CharField(max_length=40)
    data = models.BinaryField()

    def __str__(self) -> str:
        return self.name
