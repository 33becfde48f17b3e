"""Where each learner stands in an assignment."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum

from django.db.models import Count, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from courseiva.db.prepared import Prepared, blank_id
from courseiva.translation import number
from exams.assignments.terms import Terms, extended
from exams.attempts import clock, submission
from exams.models import Assignment, Attempt, Extension, Item, Member


class State(StrEnum):
    NOT_STARTED = "not_started"
    WORKING = "working"
    FINISHED = "finished"

    @property
    def label(self) -> str:
        return {
            State.NOT_STARTED: pgettext("learner's progress", "Not started"),
            State.WORKING: pgettext("learner's progress", "In progress"),
            State.FINISHED: pgettext("learner's progress", "Finished"),
        }[self]

    @property
    def tone(self) -> str:
        return {"working": "info", "finished": "good"}.get(self, "")


def terms_of(assignment: Assignment, member: Member, extension: Extension | None) -> Terms:
    extension = extension or Extension()
    limit = timedelta(minutes=assignment.minutes) if assignment.minutes else None
    return extended(
        Terms(assignment.opens, assignment.closes, limit, assignment.tries),
        multiplier=member.time_multiplier,
        minutes=extension.minutes,
        tries=extension.tries,
        closes=extension.closes,
    )


def try_that_counts(attempts: Iterable[Attempt]) -> Attempt | None:
    """Return the finished try with the best score, and the earliest of equals."""
    finished = sorted((each for each in attempts if each.finished), key=lambda each: each.started)
    return max(finished, key=lambda each: each.percent or 0, default=None)


@dataclass(frozen=True)
class Progress:
    assignment: Assignment
    member: Member
    extension: Extension  # unsaved and empty if they have none
    attempts: Sequence[Attempt]  # oldest first
    now: datetime

    @property
    def terms(self) -> Terms:
        return terms_of(self.assignment, self.member, self.extension)

    @property
    def current(self) -> Attempt | None:
        return next((attempt for attempt in self.attempts if not attempt.finished), None)

    @property
    def latest(self) -> Attempt | None:
        return self.attempts[-1] if self.attempts else None

    @property
    def finished(self) -> list[Attempt]:
        return [attempt for attempt in self.attempts if attempt.finished]

    @property
    def state(self) -> State:
        if self.current:
            return State.WORKING
        return State.FINISHED if self.tries_used else State.NOT_STARTED

    @property
    def tries_used(self) -> int:
        return len(self.attempts) + self.extension.tries_used

    @property
    def tries_left(self) -> int:
        return max(0, self.terms.tries - self.tries_used)

    @property
    def is_to_do(self) -> bool:
        """Whether a try awaits the learner. More tries at a drill are optional, unless given."""
        if self.current or self.is_over:
            return False
        was_reopened = bool(self.extension.tries or self.extension.closes)
        return not self.attempts or was_reopened or self.assignment.kind == Assignment.Kind.MOCK

    @property
    def joined_late(self) -> bool:
        return self.member.joined is not None and self.member.joined > self.assignment.opened

    @property
    def is_upcoming(self) -> bool:
        return self.now < self.terms.opens

    @property
    def has_closed(self) -> bool:
        return self.terms.has_closed(self.now)

    @property
    def may_start(self) -> bool:
        return not self.current and self.tries_left > 0 and self.terms.is_open(self.now)

    @property
    def is_over(self) -> bool:
        """Whether the learner can give no further answer."""
        return not self.current and (self.has_closed or not self.tries_left)

    @property
    def is_late(self) -> bool:
        """Whether a learner who started now would get less than the time limit."""
        return self.may_start and self.now > (self.terms.last_full_start or self.now)

    @property
    def allowances(self) -> list[str]:
        """Labels for this learner's extra time, extra tries and own closing time."""
        multiplier, extension = self.member.time_multiplier, self.extension
        has_more, own_clock = multiplier > 1 and self.assignment.minutes, self._own_clock
        times = {"multiplier": number(multiplier)}
        given = {
            _("%(multiplier)s× time") % times: has_more and own_clock is None,
            _clock_label(own_clock or 0): has_more and own_clock is not None,
            _("%(multiplier)s× time from the next attempt") % times: (
                has_more and own_clock is not None and self.tries_left and not self.has_closed
            ),
            _("+%(minutes)d min") % {"minutes": extension.minutes}: extension.minutes,
            _attempts_label(extension.tries): extension.tries,
            _("own closing time"): extension.closes,
        }
        return [words for words, applies in given.items() if applies]

    @property
    def _own_clock(self) -> int | None:
        """The minutes of the latest attempt, if today's terms would give it another deadline."""
        attempt = self.latest
        if attempt and attempt.deadline not in (None, self.terms.deadline(attempt.started)):
            assert attempt.deadline
            return _whole_minutes((attempt.deadline - attempt.started).total_seconds())
        return None

    @property
    def minutes_allowed(self) -> int | None:
        if self.current and self.terms.limit and self._own_clock is not None:
            return self._own_clock
        return _whole_minutes(self.terms.limit.total_seconds()) if self.terms.limit else None

    @property
    def minutes_left(self) -> int | None:
        """Whole minutes left in the open attempt, or in one that started now."""
        deadline = self.current.deadline if self.current else self.terms.deadline(self.now)
        seconds = clock.seconds_left(deadline, self.now)
        return None if seconds is None else _whole_minutes(seconds)


def _clock_label(minutes: int) -> str:
    text = ngettext("limit of %(count)d minute", "limit of %(count)d minutes", minutes)
    return text % {"count": minutes}


def _attempts_label(count: int) -> str:
    return ngettext("+%(count)d attempt", "+%(count)d attempts", count) % {"count": count}


def _whole_minutes(seconds: float) -> int:
    """Return the minutes rounded down, so that nobody is promised time that they will not get."""
    return int(seconds // 60)


_tries = Prepared(
    lambda: Attempt.objects.filter(assignment=blank_id("assignment"), learner=blank_id("learner"))
)
_extension = Prepared(
    lambda: Extension.objects.filter(assignment=blank_id("assignment"), member=blank_id("member"))
)


def of_everyone(assignment: Assignment) -> list[Progress]:
    members = sorted(assignment.audience().counted(), key=lambda m: m.display_name.casefold())
    return _read([assignment], members, assignment.attempts.all(), assignment.extensions.all())


def of_cohort(
    members: Sequence[Member], assignments: Sequence[Assignment]
) -> dict[tuple[int, int], Progress]:
    """Return each member's progress in their assignments, keyed by member and assignment id."""
    attempts = Attempt.objects.filter(assignment__in=assignments)
    extensions = Extension.objects.filter(assignment__in=assignments)
    limited = {
        each.pk: set(each.audience().values_list("pk", flat=True))
        for each in assignments
        if each.roster_only or not each.for_everyone
    }
    return {
        (each.member.pk, each.assignment.pk): each
        for each in _read(assignments, members, attempts, extensions)
        if each.assignment.pk not in limited or each.member.pk in limited[each.assignment.pk]
    }


def of_member(member: Member, assignments: Sequence[Assignment]) -> list[Progress]:
    attempts = Attempt.objects.filter(learner=member.learner_id, assignment__in=assignments)
    return _read(assignments, [member], attempts, member.extensions.all())


def of_one(assignment: Assignment, member: Member) -> Progress:
    attempts = _tries.all(assignment=assignment.pk, learner=member.learner_id)
    extensions = _extension.all(assignment=assignment.pk, member=member.pk)
    return _read([assignment], [member], attempts, extensions)[0]


def _read(
    assignments: Sequence[Assignment],
    members: Sequence[Member],
    attempts: Iterable[Attempt],
    extensions: Iterable[Extension],
) -> list[Progress]:
    tries: dict[tuple[int | None, int | None], list[Attempt]] = defaultdict(list)
    for attempt in map(
        submission.close_if_overdue, sorted(attempts, key=lambda each: each.started)
    ):
        tries[attempt.assignment_id, attempt.learner_id].append(attempt)
    given = {(each.assignment_id, each.member_id): each for each in extensions}
    now = timezone.now()
    return [
        Progress(
            assignment,
            member,
            given.get((assignment.pk, member.pk))
            or Extension(assignment=assignment, member=member),
            tries[assignment.pk, member.learner_id],
            now,
        )
        for assignment in assignments
        for member in members
    ]


def answered_so_far(assignment: Assignment) -> dict[int, tuple[int, int]]:
    """Return (answered, total) question counts for each open attempt, keyed by learner id."""
    items = Item.objects.filter(attempt__assignment=assignment, attempt__finished=None)
    rows = items.values_list("attempt__learner").annotate(Count("answered"), Count("pk"))
    return {learner: (answered, length) for learner, answered, length in rows}


def set_for(member: Member) -> QuerySet[Assignment]:
    named = Assignment.members.through.objects.filter(member=member).values("assignment")
    in_time = Q(roster_only=False) | Q(opens__gte=member.added) | Q(created__gte=member.added)
    return member.cohort.assignments.filter(Q(in_time, for_everyone=True) | Q(pk__in=named))
