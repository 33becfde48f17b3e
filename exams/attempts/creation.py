"""Starting an attempt, or resuming the open one."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from decimal import Decimal
from functools import partial
from random import Random
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from courseiva.accounts.models import User
from courseiva.db.bulk import insert_rows
from courseiva.db.prepared import Prepared, blank_id
from courseiva.errors import InputError
from courseiva.phrases import Phrase, phrase
from courseiva.plugins import Plugins
from exams.attempts import clock, draws, exposure, reveal_limits, submission
from exams.models import Assignment, Attempt, Item
from questions import visibility
from questions.blueprints import lookups, sections
from questions.blueprints.question_cache import stock_of
from questions.models import Blueprint, Exam, Version

DIAGNOSTIC_LENGTH = 30

VERSION_RULES = Plugins[Callable[[User, int], int | None]]("BLUEPRINT_CHOICE_RULES")
MOCK_CAUTION_RULES = Plugins[Callable[[User, Blueprint], Iterable[str]]]("MOCK_CAUTION_RULES")

_locked_learner = Prepared(
    lambda: User.objects.select_for_update(no_key=True).only("pk").filter(pk=blank_id("learner"))
)
_unfinished = Prepared(
    lambda: Attempt.objects.filter(
        learner=blank_id("learner"), exam=blank_id("exam"), finished=None
    )
)


@dataclass(frozen=True)
class Offer:
    """A drawn form, and what the learner is told about it before starting."""

    form: draws.Form
    minutes: int  # before extra time
    new: int


def blueprint_for(learner: User, exam: Exam, version: str = "") -> Blueprint:
    """Return the live blueprint with the named version.

    With no version, return the one that the learner has chosen or last used, or else the newest.
    """
    live = list(lookups.live_blueprints().filter(exam=exam))
    if version:
        live = [blueprint for blueprint in live if blueprint.version == version]
    if not live:
        message = (
            _("%(exam)s has no live blueprint %(version)s.")
            if version
            else _("%(exam)s has no live blueprint.")
        )
        raise InputError(message % {"exam": exam.code, "version": version})
    if len(live) == 1:
        return live[0]
    chosen = {rule(learner, exam.pk) for rule in VERSION_RULES}
    live = [each for each in live if each.pk in chosen] or live
    last = learner.attempts.filter(blueprint__in=live).order_by("started").last()
    return next((each for each in live if last and each.pk == last.blueprint_id), live[0])


def offer(learner: User, blueprint: Blueprint, length: int | None = None, **how: Any) -> Offer:
    """Draw a form for the learner without saving anything. `how` is passed to `draws.draw`.

    Without a `length` it is a whole mock exam, with its labs.
    """
    seen = exposure.seen_by(learner, blueprint.exam_id)
    without = visibility.withheld_from(learner, blueprint.exam_id) | set(how.pop("without", ()))
    stock = stock_of(blueprint)
    if length is None:
        length, how["labs"] = sections.in_a_mock(stock, blueprint.counts)
    draw = partial(draws.draw, stock, length, random=Random(), seen=seen, **how)
    downloaded = exposure.in_open_downloads(learner, blueprint.exam_id) if seen else {}
    form = draw(without=without | downloaded.keys())
    if downloaded and (form.notes or form.counts.questions < length):
        # Downloading must not shorten an exam, or steer it from a topic. `start` says what to do.
        form = draw(without=without)
    if blueprint.labs:
        minutes = blueprint.minutes_for(*form.counts)
    else:  # a lab gets a question's time, as it gets a question's point
        minutes = clock.minutes_for(
            len(form.entries), length=blueprint.length, minutes=blueprint.minutes
        )
    return Offer(form, minutes, sum(entry.question not in seen for entry in form.entries))


def length_of(blueprint: Blueprint, mode: Attempt.Mode) -> int:
    return DIAGNOSTIC_LENGTH if mode == Attempt.Mode.DIAGNOSTIC else blueprint.length


def offer_for(learner: User, blueprint: Blueprint, mode: Attempt.Mode) -> Offer:
    """Draw a mock exam, or a diagnostic, which has no labs."""
    return offer(
        learner, blueprint, None if mode == Attempt.Mode.MOCK else length_of(blueprint, mode)
    )


def start_exam(
    learner: User, blueprint: Blueprint, mode: Attempt.Mode = Attempt.Mode.MOCK
) -> tuple[Attempt, bool]:
    """Start or resume a mock exam or a diagnostic. Return the attempt and whether it is new."""
    return start(learner, blueprint, mode, lambda: offer_for(learner, blueprint, mode))


@transaction.atomic
def start(
    learner: User, blueprint: Blueprint, mode: Attempt.Mode, draw: Callable[[], Offer], **more: Any
) -> tuple[Attempt, bool]:
    under_way = open_attempts(learner, blueprint.exam_id)
    for attempt in under_way:
        if attempt.mode == mode:
            return attempt, False
    drawn = draw()
    if any(attempt.downloaded for attempt in under_way):
        refuse_downloaded_questions(learner, blueprint.exam_id, drawn.form)
    return begin(learner, blueprint, drawn.form, mode=mode, minutes=drawn.minutes, **more), True


def open_attempts(learner: User, exam_id: int) -> list[Attempt]:
    """Lock the learner, and return their open attempts at this exam.

    The lock lasts until the transaction ends, so that two clicks on Start take turns.
    """
    _locked_learner.get(learner=learner.pk)
    return still_open(learner, exam_id)


def still_open(learner: User, exam_id: int) -> list[Attempt]:
    """Return the learner's open attempts at this exam, after closing any that are overdue."""
    unfinished = _unfinished.all(learner=learner.pk, exam=exam_id)
    return [each for each in map(submission.close_if_overdue, unfinished) if not each.finished]


@transaction.atomic(savepoint=False)
def begin(
    learner: User,
    blueprint: Blueprint,
    form: draws.Form,
    *,
    mode: Attempt.Mode,
    minutes: int | None = None,
    closes: datetime | None = None,
    title: Phrase | str = "",
    **fields: Any,
) -> Attempt:
    """Create an attempt and its items from a drawn form. `fields` are more `Attempt` values."""
    visibility.require_access(learner, blueprint.exam)
    if not form.entries:
        raise InputError(
            _(
                "No questions are available now. They may be unpublished, reserved for "
                "assignments, or in another attempt of yours that is open or not yet released."
            )
        )
    reveal_limits.check(learner, blueprint.exam, mode, [entry.question for entry in form.entries])
    now, limit = timezone.now(), timedelta(minutes=minutes) if minutes else None
    rules = ("navigation", "scoring", "pass_percent", "pass_is_target")
    values = {name: getattr(blueprint, name) for name in rules}
    values["name"] = title or _usual_title(blueprint.exam, mode)
    values["started"] = now
    values["lab_percent"] = lab_percent_of(blueprint, form, mode, fields.get("assignment"))
    values["deadline"] = clock.deadline_for(
        started=now, limit=limit, multiplier=learner.time_multiplier, closes=closes
    )
    attempt = Attempt.objects.create(
        learner=learner,
        exam=blueprint.exam,
        blueprint=blueprint,
        mode=mode,
        notes=list(form.notes),
        **(values | fields),
    )
    versions = Version.objects.only("type", "prompt").in_bulk([e.version for e in form.entries])
    random = Random()
    items = [
        Item(
            attempt=attempt,
            position=position,
            question_id=entry.question,
            version_id=entry.version,
            topic=entry.topic,
            order=versions[entry.version].kind.arrange(versions[entry.version].prompt, random),
            shown=attempt.downloaded or not attempt.instant,
        )
        for position, entry in enumerate(form.entries, 1)
    ]
    insert_rows(items)
    return attempt


def _usual_title(exam: Exam, mode: Attempt.Mode) -> Phrase:
    return {
        Attempt.Mode.MOCK: phrase("%(exam)s mock exam", exam=exam.code),
        Attempt.Mode.DIAGNOSTIC: phrase("%(exam)s diagnostic", exam=exam.code),
        Attempt.Mode.QUIZ: phrase("%(exam)s timed quiz", exam=exam.code),
        Attempt.Mode.PRACTICE: phrase("%(exam)s practice", exam=exam.code),
        Attempt.Mode.ASSIGNMENT: phrase("%(exam)s assignment", exam=exam.code),
    }[mode]


def lab_percent_of(
    blueprint: Blueprint, form: draws.Form, mode: Attempt.Mode, assignment: Assignment | None = None
) -> Decimal | None:
    """Return the labs' share of the score. Only a mock exam with both sections has one."""
    is_mock = assignment.kind == Assignment.Kind.MOCK if assignment else mode == Attempt.Mode.MOCK
    return blueprint.lab_percent if is_mock and blueprint.labs and all(form.counts) else None


def refuse_downloaded_questions(learner: User, exam_id: int, form: draws.Form) -> None:
    """Raise InputError if the learner could look up one of these answers in a download."""
    downloaded = exposure.in_open_downloads(learner, exam_id)
    for entry in form.entries:
        if entry.question in downloaded:
            message = _(
                "Finish your download “%(title)s” first. It has the answers to some of these "
                "questions. You can open it from History."
            )
            download = Attempt.objects.get(pk=downloaded[entry.question])
            raise InputError(message % {"title": download})
