"""Work that an instructor assigns to a cohort."""

from datetime import datetime

from django.db import models
from django.db.models import F, Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from courseiva.phrases import PhraseDecoder, PhraseEncoder
from exams.models.cohorts import Cohort, Member, MemberQuerySet
from questions.blueprints.sections import Counts
from questions.models import Question


class Assignment(models.Model):
    class Kind(models.TextChoices):
        MOCK = "mock", _("Mock exam")
        DRILL = "drill", _("Drill")

    class Source(models.TextChoices):
        # Drawn once, so that everyone takes the same form and the rest stay unseen.
        PROTECTED = "protected", _("Reserved and set-aside questions, the same for everyone")
        PRACTICE = (
            "practice",
            _("Practice questions, picked for each learner, with unseen questions first"),
        )
        CHOSEN = "chosen", _("The questions selected below")

    class Release(models.TextChoices):
        AT_ONCE = "at_once", _("As soon as the learner finishes")
        ON_CLOSING = "on_closing", _("When it has closed for everyone")
        BY_HAND = "by_hand", _("When I release them")

    cohort = models.ForeignKey(Cohort, models.CASCADE, related_name="assignments")
    title = models.CharField(_("title"), max_length=120)
    kind = models.CharField(max_length=8, choices=Kind, default=Kind.MOCK)
    # It is always for `members`. Everyone includes those who join later, unless `roster_only`.
    for_everyone = models.BooleanField(default=True)
    roster_only = models.BooleanField(default=False)
    members = models.ManyToManyField(Member, blank=True, related_name="+")

    source = models.CharField(max_length=10, choices=Source, default=Source.PRACTICE)
    topics = models.JSONField(default=list, blank=True)  # names; none means all
    length = models.PositiveSmallIntegerField()  # labs included
    labs = models.PositiveSmallIntegerField(default=0, db_default=0)
    # The form, unless it is drawn for each learner.
    questions = models.ManyToManyField(Question, blank=True, related_name="assignments")
    # Where that form is short of the blueprint: phrases, or text that 0.1.0 stored.
    notes = models.JSONField(default=list, blank=True, encoder=PhraseEncoder, decoder=PhraseDecoder)

    opens = models.DateTimeField(default=timezone.now)
    closes = models.DateTimeField(null=True, blank=True)
    minutes = models.PositiveSmallIntegerField(null=True, blank=True)  # null if untimed
    tries = models.PositiveSmallIntegerField(default=1)

    release_scores = models.CharField(max_length=10, choices=Release, default=Release.AT_ONCE)
    release_keys = models.CharField(max_length=10, choices=Release, default=Release.AT_ONCE)
    scores_released = models.DateTimeField(null=True, editable=False)
    keys_released = models.DateTimeField(null=True, editable=False)
    created = models.DateTimeField(default=timezone.now, editable=False)
    # Random for each form that is shown, so it tells a double click from a second assignment.
    seed = models.BigIntegerField(default=0, editable=False)

    class Meta:
        verbose_name = _("assignment")
        verbose_name_plural = _("assignments")
        ordering = ["-opens", "-id"]
        constraints = [
            # Nobody could ever start it.
            models.CheckConstraint(condition=Q(closes__gt=F("opens")), name="closes_after_opening")
        ]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("assignment", args=[self.cohort_id, self.pk])

    @property
    def counts(self) -> Counts:
        return Counts(self.length - self.labs, self.labs)

    @property
    def start_url(self) -> str:
        """The URL of the page where a learner starts the assignment."""
        return reverse("assignment_start", args=[self.pk])

    @property
    def opened(self) -> datetime:
        """When it could first be started. `opens` may be typed as a time before it existed."""
        return max(self.opens, self.created)

    @property
    def withholds_scores(self) -> bool:
        """Whether scores are still hidden from learners.

        Explanations give the score away, so it is never withheld for longer than they are.
        """
        waits = self.release_scores != self.Release.AT_ONCE and not self.scores_released
        return waits and self.withholds_keys

    @property
    def withholds_keys(self) -> bool:
        return self.release_keys != self.Release.AT_ONCE and not self.keys_released

    @property
    def explains_each_answer(self) -> bool:
        """Whether it runs as practice does: an untimed drill with no withheld explanations."""
        return self.kind == self.Kind.DRILL and not (self.minutes or self.withholds_keys)

    @property
    def when_scores(self) -> str:
        """A sentence that tells a learner when they see their score."""
        if not self.withholds_scores:
            return gettext("You see your score as soon as you finish.")
        if self.release_scores == self.Release.ON_CLOSING:
            return gettext("You see your score after the assignment closes for everyone.")
        return gettext("You see your score when your instructor releases it.")

    @property
    def when_keys(self) -> str:
        """A sentence that tells a learner when they see the explanations."""
        if self.explains_each_answer:
            return gettext("You see the explanation after each answer.")
        if not self.withholds_keys:
            return gettext("You see the explanations as soon as you finish.")
        if self.release_keys == self.Release.ON_CLOSING:
            return gettext("You see the explanations after the assignment closes for everyone.")
        return gettext("You see the explanations when your instructor releases them.")

    @property
    def when_results(self) -> str:
        """When a learner sees their score and the explanations, in one sentence if it can be."""
        if self.withholds_scores and self.release_scores == self.release_keys:
            if self.release_keys == self.Release.ON_CLOSING:
                return gettext(
                    "You see your score and the explanations after the assignment closes for "
                    "everyone."
                )
            return gettext(
                "You see your score and the explanations when your instructor releases them."
            )
        if not (self.withholds_keys or self.explains_each_answer):
            return gettext("You see your score and the explanations as soon as you finish.")
        return f"{self.when_scores} {self.when_keys}"

    def audience(self) -> MemberQuerySet:
        members = Member.objects.filter(cohort=self.cohort_id)
        if self.for_everyone and not self.roster_only:
            return members
        named = Q(pk__in=self.members.values("pk"))
        return members.filter(named | Q(added__lte=self.opened) if self.for_everyone else named)


class Extension(models.Model):
    """What one learner has been given in one assignment, beyond their standing extra time."""

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="extensions")
    member = models.ForeignKey(Member, models.CASCADE, related_name="extensions")
    minutes = models.PositiveIntegerField(default=0)
    tries = models.PositiveSmallIntegerField(default=0)
    closes = models.DateTimeField(null=True)  # stands in for the assignment's
    # Tries that they used under an account that is deleted, along with its attempts.
    tries_used = models.PositiveSmallIntegerField(default=0)

    class Meta:
        constraints = [
            # Two instructors who add minutes at once must add to the same total.
            models.UniqueConstraint(fields=["assignment", "member"], name="one_extension_each")
        ]

    def __str__(self) -> str:
        return f"{self.member} in {self.assignment}"

    def absorb(self, other: "Extension") -> None:
        """Keep the more generous of two extensions for one person, and the tries used in both."""
        self.minutes, self.tries = max(self.minutes, other.minutes), max(self.tries, other.tries)
        self.closes = max(filter(None, [self.closes, other.closes]), default=None)
        self.tries_used += other.tries_used
