"""Going through an instant attempt, one question at a time."""

from datetime import datetime, timedelta
from functools import cached_property

from django.db import transaction
from django.db.models import F
from django.urls import reverse
from django.utils import timezone

from exams.attempts import answers, exposure, submission
from exams.attempts.disclosure import ShownItem, reveal
from exams.attempts.results import Result, Tally, tally
from exams.models import Attempt, Item

# A question left on the screen over lunch did not take an hour.
_LONGEST_VISIT = timedelta(minutes=10)


class Walk:
    """An instant attempt as it stands. A question is skipped if shown but not checked."""

    def __init__(self, attempt: Attempt) -> None:
        self.attempt = attempt
        self.withheld = exposure.withheld_in(attempt)
        items = attempt.items.select_related("version", "correction").order_by("position")
        self.steps = [
            reveal(item, attempt, self.withheld)
            for item in items.defer("version__source", "version__searchable")
        ]

    @cached_property
    def waiting(self) -> list[Item]:
        """The items that can still be answered."""
        items = [] if self.attempt.finished else [step.item for step in self.steps]
        return [each for each in items if not (each.checked or each.question_id in self.withheld)]

    @property
    def answered(self) -> list[ShownItem]:
        return [step for step in self.steps if step.item.checked]

    @property
    def right(self) -> int:
        return sum(step.revealed and step.item.credit == 1 for step in self.steps)

    def url_after(self, position: int) -> str:
        """Return the URL of the next question that can be answered, or else of the summary."""
        if item := next((each for each in self.waiting if each.position > position), None):
            return reverse("practice_question", args=[self.attempt.pk, item.position])
        return reverse("practice_summary", args=[self.attempt.pk])

    def url_to_resume(self) -> str:
        if self.attempt.downloaded and self.waiting:
            return f"{reverse('offline')}#{self.attempt.pk}"
        furthest = max((step.item.position for step in self.steps if step.item.shown), default=1)
        return self.url_after(furthest - 1)


def show(item: Item) -> None:
    """Record that the item was shown. It now counts as seen, even if it is never answered."""
    if not item.shown:
        item.shown = True
        item.save(update_fields=["shown"])


def seconds_since(timestamp: str) -> int:
    """Return the seconds since a page was served at `timestamp`, up to a limit; 0 if invalid."""
    try:
        passed = int(timezone.now().timestamp()) - int(timestamp)
    except ValueError:
        return 0
    return max(0, min(passed, _LONGEST_VISIT.seconds))


def skip(item: Item, seconds: int) -> None:
    unanswered = Item.objects.filter(pk=item.pk, checked=None, attempt__finished=None)
    unanswered.update(seconds=F("seconds") + seconds)


@transaction.atomic
def answer(
    item: Item,
    response: list[str],
    *,
    guessed: bool,
    seconds: int,
    given: datetime | None = None,
    language: str | None = None,
) -> None:
    """Grade one practice answer.

    The last answer ends the session, even if the learner never opens its summary.
    """
    attempt, spent = item.attempt, item.seconds + min(seconds, _LONGEST_VISIT.seconds)
    answers.check(
        attempt.pk,
        attempt.learner,
        item.position,
        response,
        guessed=guessed,
        seconds=spent,
        given=given,
        language=language,
    )
    if not attempt.items.filter(checked=None).exists():
        submission.submit(attempt.pk, attempt.learner)


class Summary(Result):
    """The result of a practice session.

    Its time is what was spent on questions: a session can stay open for days.
    """

    def __init__(self, walk: Walk) -> None:
        super().__init__(walk.attempt, walk.steps)
        self.seen = [step for step in walk.steps if step.item.shown]
        self.total = tally(walk.steps)
        if walk.attempt.assignment_id and walk.attempt.max_points:  # as the instructor sees it
            self.total = Tally(walk.attempt.points or 0, walk.attempt.max_points)
        self.guessed = sum(step.item.guessed for step in walk.answered)
        self.seconds_used = sum(step.item.seconds for step in walk.steps)
        self.pace = self.seconds_used / self.answered if self.answered else None
