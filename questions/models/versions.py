"""Questions as they were published. Nothing here is ever changed."""

from django.conf import settings
from django.db import models
from django.utils import timezone

from courseiva.phrases import Phrase, phrase
from questions.models.drafts import Case, Question
from questions.models.images import Image
from questions.types import TYPES
from questions.types.base import QuestionType


class Version(models.Model):
    """One published version of a question, which never changes.

    Only `prompt` and `searchable` may reach a learner before the answer is revealed.
    """

    question = models.ForeignKey(Question, models.CASCADE, related_name="versions")
    number = models.PositiveIntegerField()
    type = models.CharField(max_length=12)
    case = models.ForeignKey(Case, models.PROTECT, null=True, related_name="+")
    prompt = models.JSONField()
    searchable = models.TextField()  # the stem and options, in lower case
    key = models.JSONField()
    feedback = models.JSONField()
    source = models.JSONField()  # the draft as it stood, for comparing versions
    digest = models.CharField(max_length=64)  # of `source`
    published = models.DateTimeField(default=timezone.now)
    published_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )

    class Meta:
        constraints = [
            # Two authors publishing at once must not both write version 3.
            models.UniqueConstraint(fields=["question", "number"], name="one_version_per_number")
        ]

    def __str__(self) -> str:
        return str(self.name)

    @property
    def name(self) -> Phrase:
        """What it is called, as a value for another phrase."""
        return phrase(
            "%(question)s, version %(number)s", question=str(self.question), number=self.number
        )

    @property
    def kind(self) -> QuestionType:
        return TYPES[self.type]


class VersionImage(models.Model):
    """Which version shows an image, and so who may fetch it."""

    version = models.ForeignKey(Version, models.CASCADE, related_name="image_uses")
    image = models.ForeignKey(Image, models.PROTECT, related_name="uses")
    with_answer = models.BooleanField()  # it is answer material

    def __str__(self) -> str:
        return self.image_id
