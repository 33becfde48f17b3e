"""The objectives within a topic, each with its study note."""

from django.conf import settings
from django.core.validators import MaxValueValidator
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from questions.models.blueprints import Topic


class Objective(models.Model):
    """One thing that a topic tests. Its note has no versions: a saved change applies at once."""

    topic = models.ForeignKey(
        Topic, models.CASCADE, related_name="objectives", verbose_name=_("topic")
    )
    code = models.CharField(
        _("code"), max_length=40, blank=True, help_text=_("The vendor's number, such as 1.2.")
    )
    name = models.CharField(_("name"), max_length=500)
    position = models.PositiveIntegerField(
        _("position"), default=0, validators=[MaxValueValidator(100_000)]
    )
    note = models.TextField(_("study note"), blank=True)  # Markdown
    references = models.JSONField(default=list, blank=True)  # [{"title", "url"}]
    images = models.JSONField(default=dict, blank=True)  # name -> Image.digest
    # A hash of the note as an import last wrote it. A note that differs was edited on this site.
    imported = models.CharField(max_length=64, blank=True, editable=False)
    # The objective of the blueprint version that this one was copied from.
    copied_from = models.ForeignKey(
        "self", models.SET_NULL, null=True, editable=False, related_name="copies"
    )

    class Meta:
        verbose_name = _("objective")
        verbose_name_plural = _("objectives")
        ordering = ["topic__position", "topic_id", "position", "id"]
        constraints = [
            # A question names its objective by code, or by name where there is no code.
            models.UniqueConstraint(
                fields=["topic", "code"],
                condition=~models.Q(code=""),
                name="one_objective_per_code",
                violation_error_message=_("This topic already has an objective with this code."),
            ),
            models.UniqueConstraint(
                fields=["topic", "name"],
                condition=models.Q(code=""),
                name="one_objective_per_name",
                violation_error_message=_("This topic already has an objective with this name."),
            ),
        ]

    def __str__(self) -> str:
        return self.name if self.code in ("", self.name) else f"{self.code} {self.name}"

    @property
    def key(self) -> str:
        """What a question in a bank file calls this objective."""
        return self.code or self.name


class NoteRead(models.Model):
    """A record that a learner marked a study note as read."""

    learner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="notes_read")
    objective = models.ForeignKey(Objective, models.CASCADE, related_name="reads")
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            # A double click, or a second tab, marks it once.
            models.UniqueConstraint(fields=["learner", "objective"], name="one_read_each")
        ]

    def __str__(self) -> str:
        return f"{self.learner} read {self.objective}"
