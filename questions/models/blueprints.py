"""Exams, and the versions of their blueprints."""

import uuid
from collections.abc import Collection
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from math import ceil

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models.functions import Lower
from django.urls import reverse
from django.utils import timezone
from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from questions import languages
from questions.blueprints.sections import Counts
from questions.blueprints.weights import midpoint
from questions.records import MOST_LABS

USUAL_LAB_MINUTES = 20  # where no blueprint says


def validate_language(text: str) -> None:
    try:
        languages.tag(text)
    except ValueError as error:
        raise ValidationError(str(error), code="invalid") from None


class Exam(models.Model):
    class Access(models.TextChoices):
        OPEN = "open", _("Open: anyone with an account")
        RESTRICTED = "restricted", _("Restricted: only people who are given access")

    code = models.CharField(
        _("code"), max_length=40, help_text=_("The vendor's code, such as NCP-GENL.")
    )
    slug = models.SlugField(
        _("address"),
        max_length=60,
        unique=True,
        help_text=_("The part after /exams/ in the exam's web address."),
    )
    title = models.CharField(_("title"), max_length=200)
    vendor = models.CharField(_("vendor"), max_length=100, blank=True)
    description = models.TextField(_("description"), blank=True)
    language = models.CharField(
        _("language of the questions"),
        max_length=languages.LONGEST,
        default=languages.DEFAULT,
        db_default=languages.DEFAULT,
        validators=[validate_language],
        help_text=_("A language code, such as en, es or pt-BR. Screen readers use it."),
    )
    authors = models.ManyToManyField(
        settings.AUTH_USER_MODEL,
        blank=True,
        related_name="authored_exams",
        verbose_name=_("authors"),
        limit_choices_to={"is_author": True},
        help_text=_("Only these authors, and administrators, can see and edit the bank."),
    )
    guide_is_public = models.BooleanField(
        _("public study guide"),
        default=False,
        help_text=_("Anyone can read the study notes. Otherwise, readers must sign in."),
    )
    daily_reveal_limit = models.PositiveIntegerField(
        _("daily limit on new questions"),
        null=True,
        blank=True,
        validators=[MinValueValidator(1)],
        help_text=_(
            "How many new questions, with their answers, one learner can get in 24 hours. It slows "
            "down copying. Assignments do not count. Leave it empty for no limit."
        ),
    )
    access = models.CharField(
        _("who can study it"),
        max_length=10,
        choices=Access,
        default=Access.OPEN,
        db_default=Access.OPEN,
        help_text=_("Public questions and a public study guide stay open to everyone."),
    )
    access_text = models.TextField(
        _("how to get access"),
        blank=True,
        db_default="",
        help_text=_("People without access see this text."),
    )
    access_url = models.URLField(
        _("link to get access"),
        max_length=500,
        blank=True,
        db_default="",
        help_text=_("Such as your shop or your contact page."),
    )
    any_instructor_may_teach = models.BooleanField(
        _("any instructor can create a cohort for it"),
        default=True,
        db_default=True,
        help_text=_(
            "Joining a cohort gives access. If you clear this, an instructor can create one "
            "only after an administrator gives them access."
        ),
    )
    # Replaced whenever what can be drawn changes; see `questions.blueprints.question_cache`.
    stamp = models.UUIDField(default=uuid.uuid4, editable=False)
    # Set with the stamp, so that the pages of an exam without objectives need no query for them.
    has_objectives = models.BooleanField(default=False, editable=False)

    class Meta:
        verbose_name = _("exam")
        verbose_name_plural = _("exams")
        ordering = ["vendor", "code"]
        constraints = [
            # Commands and the API find an exam by its code, in any letter case.
            models.UniqueConstraint(
                Lower("code"),
                name="one_exam_per_code",
                violation_error_message=_("There is already an exam with this code."),
            )
        ]

    def __str__(self) -> str:
        return self.code

    def get_absolute_url(self) -> str:
        return reverse("exam", args=[self.slug])

    def clean_fields(self, exclude: Collection[str] | None = None) -> None:
        with suppress(ValueError):  # the field's validator reports it
            self.language = languages.tag(self.language)
        super().clean_fields(exclude)

    @property
    def lang_attrs(self) -> SafeString:
        """`lang` and `dir` for an element that holds the exam's own text."""
        return SafeString(languages.attributes(self.language))

    @property
    def is_restricted(self) -> bool:
        return self.access == self.Access.RESTRICTED


class Navigation(models.TextChoices):
    FREE = "free", _("Move freely between questions")
    FORWARD = "forward", _("Forward only: no going back")


class Scoring(models.TextChoices):
    ALL_OR_NOTHING = "all_or_nothing", _("All or nothing for each question")
    PER_PART = "per_part", _("Partial credit for each correct part")


class Blueprint(models.Model):
    """One version of what an exam covers and how it is taken. Several can be live at once."""

    class State(models.TextChoices):
        DRAFT = "draft", pgettext_lazy("blueprint state", "Draft")
        LIVE = "live", pgettext_lazy("blueprint state", "Live")
        RETIRED = "retired", pgettext_lazy("blueprint state", "Retired")

    exam = models.ForeignKey(
        Exam, models.CASCADE, related_name="blueprints", verbose_name=_("exam")
    )
    version = models.CharField(
        _("version"), max_length=40, default="1", help_text=_("Such as 2026 or v1.1.")
    )
    state = models.CharField(_("state"), max_length=10, choices=State, default=State.LIVE)
    effective = models.DateField(_("in effect from"), null=True, blank=True)
    length = models.PositiveSmallIntegerField(
        _("number of questions"),
        default=60,
        validators=[MinValueValidator(1), MaxValueValidator(500)],
    )
    labs = models.PositiveSmallIntegerField(
        _("number of labs"),
        default=0,
        db_default=0,
        blank=True,
        validators=[MaxValueValidator(MOST_LABS)],
        help_text=_("Labs come after the questions. Enter 0 for no lab section."),
    )
    lab_percent = models.DecimalField(
        _("labs' share of the score (%)"),
        max_digits=4,
        decimal_places=2,
        null=True,
        blank=True,
        validators=[MinValueValidator(1), MaxValueValidator(99)],
        help_text=_("The rest of the score comes from the questions."),
    )
    minutes = models.PositiveSmallIntegerField(
        _("time in minutes"), default=90, validators=[MinValueValidator(1), MaxValueValidator(1440)]
    )
    pass_percent = models.DecimalField(
        _("passing score (%)"),
        max_digits=5,
        decimal_places=2,
        default=Decimal(70),
        validators=[MinValueValidator(Decimal("0.01")), MaxValueValidator(100)],
    )
    pass_is_target = models.BooleanField(
        _("call it a target score"),
        default=True,
        help_text=_("Select this if the vendor gives no passing score in percent."),
    )
    navigation = models.CharField(
        _("navigation"), max_length=10, choices=Navigation, default=Navigation.FREE
    )
    scoring = models.CharField(
        _("scoring"), max_length=16, choices=Scoring, default=Scoring.ALL_OR_NOTHING
    )
    source = models.TextField(
        _("source"), blank=True, help_text=_("Where these numbers come from.")
    )
    not_assessed = models.TextField(
        _("not covered"),
        blank=True,
        help_text=_("Parts of the real exam that this bank does not test."),
    )
    # Made up from the question counts, and kept in step with imports until someone sets it.
    automatic = models.BooleanField(default=False, editable=False)
    copied_from = models.ForeignKey(
        "self", models.SET_NULL, null=True, editable=False, related_name="copies"
    )
    # The topics of that blueprint which an author mapped to none of this one's.
    dropped: "models.ManyToManyField[Topic, models.Model]" = models.ManyToManyField(
        "Topic", editable=False, related_name="dropped_from"
    )

    class Meta:
        verbose_name = _("blueprint")
        verbose_name_plural = _("blueprints")
        ordering = ["exam_id", "-id"]
        constraints = [
            # Learners and bank files pick a blueprint by its version.
            models.UniqueConstraint(fields=["exam", "version"], name="one_blueprint_per_version"),
            # A mock exam with labs could not be scored.
            models.CheckConstraint(
                condition=models.Q(labs=0) | models.Q(lab_percent__isnull=False),
                name="labs_have_a_share",
                violation_error_message=_("Enter the labs' share of the score."),
            ),
        ]

    def __str__(self) -> str:
        return f"{self.exam.code} ({self.version})"

    @property
    def is_upcoming(self) -> bool:
        """Whether it is in effect only from a later day."""
        return bool(self.effective and self.effective > timezone.localdate())

    @property
    def counts(self) -> Counts:
        return Counts(self.length, self.labs)

    @property
    def lab_share(self) -> Fraction:
        """The lab section's share of the score, from 0 to 1. Pace assumes that of the time too."""
        return Fraction(self.lab_percent or 0) / 100 if self.labs else Fraction(0)

    @property
    def question_seconds(self) -> Fraction:
        """The time for one question, at the real exam's pace."""
        return 60 * self.minutes * (1 - self.lab_share) / self.length

    def minutes_for(self, questions: int, labs: int = 0) -> int:
        """Return the minutes allowed for this many questions and labs, at the real exam's pace."""
        each_lab = self.minutes * self.lab_share / self.labs if self.labs else USUAL_LAB_MINUTES
        return ceil(questions * self.question_seconds / 60 + labs * each_lab)

    @property
    def mark_name(self) -> str:
        return str(_("target score") if self.pass_is_target else _("passing score"))

    @property
    def mark_label(self) -> str:
        """The name of `pass_percent` where it stands alone, as in a chart."""
        return str(_("Target score") if self.pass_is_target else _("Passing score"))


class Topic(models.Model):
    blueprint = models.ForeignKey(
        Blueprint, models.CASCADE, related_name="topics", verbose_name=_("blueprint")
    )
    name = models.CharField(_("name"), max_length=200)
    weight = models.DecimalField(
        _("weight"),
        max_digits=8,
        decimal_places=2,
        validators=[MinValueValidator(0)],
        help_text=_("Its share of a mock exam. A topic with 0 is left out."),
    )
    weight_max = models.DecimalField(
        _("up to"),
        max_digits=8,
        decimal_places=2,
        null=True,
        blank=True,
        validators=[MinValueValidator(0)],
        help_text=_("Use this if the vendor gives a range, such as 20–25."),
    )
    position = models.PositiveIntegerField(
        _("position"), default=0, validators=[MaxValueValidator(100_000)]
    )
    # The topics of the blueprint that this one was copied from, whose questions come here.
    sources = models.ManyToManyField(
        "self", symmetrical=False, editable=False, related_name="heirs"
    )

    class Meta:
        verbose_name = _("topic")
        verbose_name_plural = _("topics")
        ordering = ["position", "id"]
        constraints = [
            # Bank files, results and readiness know a topic by its name.
            models.UniqueConstraint(fields=["blueprint", "name"], name="one_topic_per_name")
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def drawing_weight(self) -> Fraction:
        return midpoint(self.weight, self.weight_max)
