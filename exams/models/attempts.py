"""A learner's attempts, and their answer to each question."""

import uuid

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.db.models.functions import Coalesce
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext, pgettext
from django.utils.translation import gettext_lazy as _

from courseiva import phrases
from exams.attempts import clock
from exams.models.assignments import Assignment
from exams.models.corrections import Correction
from questions.models import Blueprint, Exam, Question, Version
from questions.models.blueprints import Navigation, Scoring


class Attempt(models.Model):
    """One learner's mock exam, diagnostic, quiz, practice session or attempt at an assignment.

    It copies the blueprint's rules, so that editing those changes no running or past attempt.
    """

    class Mode(models.TextChoices):
        MOCK = "mock", _("Mock exam")
        DIAGNOSTIC = "diagnostic", _("Diagnostic")
        QUIZ = "quiz", _("Timed quiz")
        PRACTICE = "practice", _("Practice")
        ASSIGNMENT = "assignment", _("Assignment")

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    learner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="attempts")
    exam = models.ForeignKey(Exam, models.PROTECT, related_name="attempts")
    blueprint = models.ForeignKey(Blueprint, models.PROTECT, related_name="attempts")
    mode = models.CharField(max_length=12, choices=Mode)
    # Deleting a cohort leaves its learners their results.
    assignment = models.ForeignKey(Assignment, models.SET_NULL, null=True, related_name="attempts")
    title = models.TextField()  # in English, or as an instructor typed it; `str()` is for showing
    wording = models.JSONField(null=True, editable=False)  # the title as a stored `Phrase`
    # Each answer is graded and explained as it is given, rather than all at the end.
    instant = models.BooleanField(default=False)
    # Practice that went to the learner's device whole, with its keys, to be answered offline.
    downloaded = models.BooleanField(default=False, db_default=False)
    navigation = models.CharField(max_length=10, choices=Navigation)
    scoring = models.CharField(max_length=16, choices=Scoring)
    pass_percent = models.DecimalField(max_digits=5, decimal_places=2)
    pass_is_target = models.BooleanField()
    # The labs' share of the score. With one, points are out of 100; without, one for each item.
    lab_percent = models.DecimalField(max_digits=4, decimal_places=2, null=True)
    # Where the form falls short of the blueprint: phrases, or text that 0.1.0 stored.
    notes = models.JSONField(
        default=list, encoder=phrases.PhraseEncoder, decoder=phrases.PhraseDecoder
    )

    started = models.DateTimeField(default=timezone.now)
    deadline = models.DateTimeField(null=True)  # extra time included; null if untimed
    finished = models.DateTimeField(null=True)
    timed_out = models.BooleanField(default=False)
    abandoned = models.BooleanField(default=False)  # it ended with almost no answers

    points = models.FloatField(null=True)
    max_points = models.PositiveIntegerField(null=True)
    passed = models.BooleanField(null=True)  # null too where no question counts

    # Until an instructor releases them. Withheld keys keep the answers out of mastery as well.
    score_withheld = models.BooleanField(default=False)
    keys_withheld = models.BooleanField(default=False)
    # When the learner was first sent the keys. An abandoned mock exam has shown none.
    reviewed = models.DateTimeField(null=True)

    class Meta:
        verbose_name, verbose_name_plural = _("attempt"), _("attempts")
        constraints = [
            # A double click on Start must resume the attempt, not draw a second form.
            models.UniqueConstraint(
                fields=["learner", "exam", "mode"],
                condition=Q(mode__in=["mock", "diagnostic", "quiz"], finished=None),
                name="one_open_attempt",
            ),
            # Nor may it use up two tries.
            models.UniqueConstraint(
                fields=["learner", "assignment"], condition=Q(finished=None), name="one_open_try"
            ),
        ]
        indexes = [
            models.Index(fields=["deadline"], condition=Q(finished=None), name="open_by_deadline"),
            # The sweep looks for results that a deleted cohort left withheld.
            models.Index(
                fields=["exam"],
                condition=Q(keys_withheld=True, assignment=None),
                name="withheld_without_assignment",
            ),
        ]

    def __str__(self) -> str:
        return str(self.name)

    def get_absolute_url(self) -> str:
        return reverse("attempt", args=[self.pk])

    @property
    def name(self) -> phrases.Phrase | str:
        """The title, as a value for another phrase. Setting it sets `title` and `wording`."""
        return phrases.restored(self.wording) if self.wording else self.title

    @name.setter
    def name(self, title: phrases.Phrase | str) -> None:
        self.title, self.wording = phrases.english_and_stored(title)

    def is_named(self, title: phrases.Phrase | str) -> bool:
        return self.title == phrases.english_and_stored(title)[0]

    @property
    def seconds_left(self) -> int | None:
        return clock.seconds_left(self.deadline, timezone.now())

    @property
    def percent(self) -> float | None:
        return 100 * (self.points or 0) / self.max_points if self.max_points else None

    @property
    def outcome(self) -> str:
        """`passed` in words. With only a target score, nobody passes or fails."""
        if self.pass_is_target:
            return gettext("Target met") if self.passed else gettext("Below target")
        return pgettext("result", "Pass") if self.passed else pgettext("result", "Fail")

    @property
    def shows_score(self) -> bool:
        return self.finished is not None and not self.score_withheld

    @property
    def shows_keys(self) -> bool:
        return self.finished is not None and not self.keys_withheld


IS_GRADED_ANSWER = Q(credit__isnull=False) & (Q(answered__isnull=False) | Q(skipped=True))
# When an item's answer was given. A question is skipped at the moment that its attempt ends.
ANSWER_TIME = Coalesce("answered", "attempt__finished")


class ItemQuerySet(models.QuerySet["Item"]):
    def marked(self) -> "ItemQuerySet":
        """Filter to graded answers whose keys are not withheld, unless void or full credit.

        A skipped question is an incorrect answer.
        """
        unfair = [Correction.Kind.VOID, Correction.Kind.FULL_CREDIT]
        graded = self.filter(IS_GRADED_ANSWER, attempt__keys_withheld=False)
        return graded.exclude(correction__kind__in=unfair)

    def evidence(self) -> "ItemQuerySet":
        """Filter to first answers: all that readiness, calibration and item analysis may use."""
        return self.marked().filter(fresh=True, attempt__abandoned=False)


class Item(models.Model):
    """One question in one attempt."""

    attempt = models.ForeignKey(Attempt, models.CASCADE, related_name="items", db_index=False)
    position = models.PositiveSmallIntegerField()  # from 1
    question = models.ForeignKey(Question, models.PROTECT, related_name="items")
    version = models.ForeignKey(Version, models.PROTECT, related_name="items")
    topic = models.CharField(max_length=200)  # as it was called when drawn
    order = models.JSONField()  # the options' ids as shown
    shown = models.BooleanField(default=True)  # practice shows one question at a time

    response = models.JSONField(default=list)
    # The learner's when they answered: it decides what 1.125 means. Blank if 0.1.0 graded it.
    language = models.CharField(max_length=16, blank=True, default="", db_default="")
    answered = models.DateTimeField(null=True)  # when the response last changed; null if blank
    revision = models.PositiveIntegerField(default=0)
    ops = models.JSONField(default=list)  # the ids of the latest saves, to know a repeated one
    flagged = models.BooleanField(default=False)
    struck = models.JSONField(default=list)
    guessed = models.BooleanField(default=False)
    seconds = models.PositiveIntegerField(default=0)  # spent on it
    late = models.BooleanField(default=False)  # another answer came after the attempt had closed

    checked = models.DateTimeField(null=True)  # instant attempts: when it was graded and explained
    credit = models.FloatField(null=True)  # 0 to 1; null until graded, and if void
    correction = models.ForeignKey(Correction, models.PROTECT, null=True, related_name="items")
    fresh = models.BooleanField(default=False)  # never answered before, and its key never seen
    skipped = models.BooleanField(default=False)  # left blank by choice, not for lack of time

    objects = ItemQuerySet.as_manager()

    class Meta:
        verbose_name, verbose_name_plural = _("answer"), _("answers")
        constraints = [
            # Saves address an item by its position.
            models.UniqueConstraint(fields=["attempt", "position"], name="one_item_per_position")
        ]

    def __str__(self) -> str:
        return _("Question %(position)s") % {"position": self.position}
