"""Questions as authors edit them. Learners only ever see a published `Version`."""

import secrets

from django.conf import settings
from django.core.validators import MinValueValidator
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from courseiva.db.fields import OrderedJSONField
from courseiva.phrases import worded
from questions.models.blueprints import Blueprint, Exam, Topic
from questions.models.objectives import Objective
from questions.types import TYPES


def new_option_key() -> str:
    return secrets.token_hex(5)


def type_choices() -> dict[str, str]:
    return {name: kind.label for name, kind in TYPES.items()}


class TextFormat(models.TextChoices):
    PLAIN = "plain", _("Plain text, with code")
    MARKDOWN = "markdown", _("Markdown, with images and math")


class Case(models.Model):
    """An exhibit that several questions share."""

    exam = models.ForeignKey(Exam, models.CASCADE, related_name="cases", verbose_name=_("exam"))
    ref = models.CharField(_("ID"), max_length=200)
    title = models.TextField(_("title"), blank=True)
    text_format = models.CharField(
        _("text format"), max_length=10, choices=TextFormat, default=TextFormat.PLAIN
    )
    text = models.TextField(
        _("text"),
    )
    images = models.JSONField(default=dict, blank=True)  # name -> Image.digest

    class Meta:
        verbose_name = _("case study")
        verbose_name_plural = _("case studies")
        constraints = [
            # Importing again updates by id.
            models.UniqueConstraint(fields=["exam", "ref"], name="one_case_per_id")
        ]

    def __str__(self) -> str:
        return self.title or self.ref


class Question(models.Model):
    """A question's editable draft.

    Its topics, pool, set and difficulty apply at once; the rest on publishing.
    """

    class Status(models.TextChoices):
        DRAFT = (
            "draft",
            pgettext_lazy("question status", "Draft"),
        )  # an earlier version may still be live
        IN_REVIEW = "in_review", pgettext_lazy("question status", "In review")
        PUBLISHED = "published", pgettext_lazy("question status", "Published")
        RETIRED = "retired", pgettext_lazy("question status", "Retired")

    class Pool(models.TextChoices):
        PUBLIC = "public", _("Public: anyone can read it")
        PRACTICE = "practice", _("Practice: signed-in learners")
        RESERVED = "reserved", _("Reserved: instructors' assignments only")

    class Difficulty(models.TextChoices):
        EASY = "easy", _("Easy")
        MEDIUM = "medium", _("Medium")
        HARD = "hard", _("Hard")

    class FigureShown(models.TextChoices):
        QUESTION = "question", _("With the question")
        ANSWER = "answer", _("Only with the answer")

    exam = models.ForeignKey(Exam, models.PROTECT, related_name="questions", verbose_name=_("exam"))
    ref = models.CharField(
        _("ID"),
        max_length=200,
        help_text=_("Importing a file again updates the question with this ID."),
    )
    slug = models.SlugField(max_length=80, blank=True, editable=False)  # set once, on publishing
    topics: "models.ManyToManyField[Topic, Placement]" = models.ManyToManyField(
        Topic, through="Placement", related_name="questions"
    )
    pool = models.CharField(_("pool"), max_length=10, choices=Pool, default=Pool.PRACTICE)
    set_name = models.TextField(_("question set"), blank=True)
    difficulty = models.CharField(_("difficulty"), max_length=10, choices=Difficulty, blank=True)

    type = models.CharField(_("type"), max_length=12, choices=type_choices, default="single")
    case = models.ForeignKey(Case, models.PROTECT, null=True, blank=True, related_name="questions")
    text_format = models.CharField(
        _("text format"), max_length=10, choices=TextFormat, default=TextFormat.PLAIN
    )
    stem = models.TextField(_("question text"), blank=True)
    shuffle = models.BooleanField(_("shuffle the options"), default=True)
    case_sensitive = models.BooleanField(_("case sensitive"), default=False)
    unit = models.TextField(_("unit"), blank=True)
    # See `QuestionType.data_model`. Order matters in a lab, which starts on its first host.
    data = OrderedJSONField(default=dict, blank=True)
    # From a bank file: [{"answer", "reason"}]. Publishing turns them into a correction.
    also_accept = models.JSONField(default=list, editable=False)
    explanation = models.TextField(_("explanation"), blank=True)
    trap = models.TextField(_("common trap"), blank=True)
    misconception = models.TextField(_("misconception"), blank=True)
    references = models.JSONField(default=list, blank=True)  # [{"title", "url"}]
    images = models.JSONField(default=dict, blank=True)  # name -> Image.digest
    figure_name = models.TextField(blank=True)  # one of `images`
    figure_alt = models.TextField(_("alt text"), blank=True)
    figure_shown = models.CharField(
        _("show the image"), max_length=10, choices=FigureShown, default=FigureShown.QUESTION
    )
    author = models.TextField(_("author"), blank=True)
    author_credentials = models.TextField(_("author's credentials"), blank=True)
    reviewer = models.TextField(_("reviewer"), blank=True)
    reviewed_on = models.DateField(_("reviewed on"), null=True, blank=True)
    checked_against = models.TextField(
        _("checked against"), blank=True
    )  # a blueprint's version, as it was called then
    review_log = models.JSONField(default=list, editable=False)  # see `authoring.review_log`
    # Why a reviewer sent it back. Cleared when it goes for review again, or is published.
    review_comment = models.TextField(blank=True, editable=False)
    # Why an import may have misread it, a reason to a line, and what the file said.
    # Both are cleared when it is published.
    doubts = models.TextField(blank=True, editable=False)
    doubt_wording = models.JSONField(null=True, editable=False)  # each line's stored phrase
    excerpt = models.TextField(blank=True, editable=False)

    status = models.CharField(
        _("status"), max_length=10, choices=Status, default=Status.DRAFT, editable=False
    )
    # What learners are given; null before publishing and once retired.
    live = models.OneToOneField(
        "Version", models.SET_NULL, null=True, editable=False, related_name="+"
    )
    # Counts saves, so that a form opened before the last one can be refused.
    edition = models.PositiveIntegerField(default=0, editable=False)
    indexed_edition = models.IntegerField(default=-1, editable=False)  # that of its `SearchKey`s
    updated = models.DateTimeField(default=timezone.now, editable=False)
    # Who last changed the wording: if they also approve it, that is recorded.
    edited_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, editable=False, related_name="+"
    )

    class Meta:
        verbose_name = _("question")
        verbose_name_plural = _("questions")
        constraints = [
            # Importing again updates by id.
            models.UniqueConstraint(fields=["exam", "ref"], name="one_question_per_id")
        ]
        indexes = [
            models.Index(
                fields=["exam"],
                condition=models.Q(indexed_edition__lt=models.F("edition")),
                name="questions_to_index",
            ),
            # Each batch of an import looks for public questions that are in no set yet.
            models.Index(fields=["exam", "pool", "live"], name="questions_in_a_pool"),
        ]

    def __str__(self) -> str:
        return self.ref

    @property
    def worded_doubts(self) -> list[str]:
        """Its doubts, in the active language."""
        stored = self.doubt_wording or {}
        return [
            worded(stored[line]) if line in stored else gettext(line)
            for line in self.doubts.splitlines()
        ]


class Option(models.Model):
    """One row of the answer; `questions.records.Option` says what it means for each type."""

    question = models.ForeignKey(Question, models.CASCADE, related_name="options")
    # Random, and kept through edits: answers store it, and it must not tell what is correct.
    key = models.CharField(max_length=10, default=new_option_key, editable=False)
    position = models.PositiveSmallIntegerField(default=0)
    text = models.TextField(_("text"), blank=True)
    correct = models.BooleanField(default=False)
    rationale = models.TextField(blank=True)
    match = models.TextField(blank=True)
    tolerance = models.FloatField(default=0, validators=[MinValueValidator(0)])
    pinned = models.BooleanField(
        default=False, help_text=_("Keeps its place when the options are shuffled.")
    )
    trap = models.BooleanField(default=False, help_text=_("The common trap leads to this option."))

    class Meta:
        ordering = ["position", "id"]

    def __str__(self) -> str:
        return self.text[:80]


class Placement(models.Model):
    """A question's topic in one blueprint. Without one, it is not part of that blueprint."""

    question = models.ForeignKey(Question, models.CASCADE, related_name="placements")
    blueprint = models.ForeignKey(Blueprint, models.CASCADE, related_name="placements")
    topic = models.ForeignKey(Topic, models.RESTRICT, related_name="placements")
    objective = models.ForeignKey(  # one of the topic's own
        Objective, models.SET_NULL, null=True, blank=True, related_name="placements"
    )

    class Meta:
        constraints = [
            # In two topics, a question could be drawn twice for one mock exam.
            models.UniqueConstraint(fields=["question", "blueprint"], name="one_topic_each")
        ]

    def __str__(self) -> str:
        return self.topic.name
