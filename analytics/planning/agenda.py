"""A plan as it stands today, and starting today's work."""

from collections import Counter
from datetime import date, datetime, time
from functools import cached_property

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from analytics.ability import MIN_EVIDENCE
from analytics.habits.activity import activity_of
from analytics.models import Readiness, RealResult, StudyPlan
from analytics.planning import reading, schedule, set_aside
from analytics.planning.day_questions import labs_to_do, questions_for
from analytics.planning.schedule import DAY, Day
from analytics.planning.tasks import Task, tasks_of
from analytics.readiness import advice, progress
from analytics.readiness.lookups import readiness_of
from courseiva.accounts.models import User
from courseiva.errors import InputError
from courseiva.phrases import phrase
from exams.attempts import creation, submission
from exams.models import Attempt, Item
from exams.practice import sessions
from exams.practice.navigation import Walk
from exams.practice.selections import Kind, Selection, Shelves
from questions import visibility
from questions.models import Blueprint

_READING_SECONDS = 45  # for an explanation


class Agenda:
    def __init__(self, plan: StudyPlan, readiness: Readiness) -> None:
        self.plan, self.readiness = plan, readiness
        self.learner, self.blueprint = plan.learner, plan.blueprint
        self.shelves = Shelves(self.learner, self.blueprint)
        self.date = self.shelves.today
        self.days_left = (plan.exam_date - self.date).days
        self._midnight = datetime.combine(self.date, time(), self.shelves.zone)
        self._attempts = self.learner.attempts.filter(exam=plan.exam_id)

    @cached_property
    def result(self) -> RealResult | None:
        """The real exam result that ends the plan, if any. One from before the plan does not."""
        since = self.learner.real_results.filter(
            exam=self.plan.exam_id,
            recorded__gte=self.plan.started,
            sat__gte=self._day_of(self.plan.started),
        )
        return since.first()

    @property
    def is_withdrawn(self) -> bool:
        return self.blueprint.state != Blueprint.State.LIVE

    @property
    def is_running(self) -> bool:
        return self.days_left > 0 and not self.result and not self.is_withdrawn

    @cached_property
    def days(self) -> list[Day]:
        return schedule.days_of(self._situation()) if self.is_running else []

    @property
    def today(self) -> Day:
        return self.days[0]

    @cached_property
    def under_way(self) -> Attempt | None:
        """The attempt for today's work, if it was started and has questions left."""
        modes = [Attempt.Mode.MOCK, Attempt.Mode.DIAGNOSTIC]
        if timed := self._attempts.filter(mode__in=modes, finished=None).first():
            return timed
        return self._session if self._session and Walk(self._session).waiting else None

    @property
    def has_worked_today(self) -> bool:
        return bool(self._session_share or self._timed_today)

    @cached_property
    def mocks(self) -> list[date]:
        is_taken = self.has_worked_today or self._needs_diagnostic
        return set_aside.mocks_to_come(self.plan, self.date + DAY if is_taken else self.date)

    @property
    def mock_questions(self) -> int:
        return len(self.mocks) * sum(self.blueprint.counts)

    @property
    def mock_minutes(self) -> int:
        return self._minutes_for(*self.blueprint.counts)

    @cached_property
    def missed(self) -> int:
        """The number of days in a row without an answer or a note read, up to yesterday."""
        studied = activity_of(self.learner, self.plan.exam_id).days
        # The day on which the plan was made may have had little of it left.
        since = max([self._day_of(self.plan.started), *(d for d in studied if d < self.date)])
        return max(0, (self.date - since).days - 1)

    @property
    def days_without_new(self) -> list[Day]:
        """The study days for which the bank will have no new question left."""
        if self.under_way and not self.under_way.instant:
            return []  # its questions are out of the bank, and also still planned for
        coming = (day for day in self.days if day.on > self.date or not day.is_empty)
        return [day for day in coming if not (day.new or day.labs or day.mock or day.diagnostic)]

    @cached_property
    def notes(self) -> list[schedule.Note]:
        return reading.notes_for(self.learner, self.blueprint, midnight=self._midnight)

    @cached_property
    def first_task(self) -> Task | None:
        """The next of today's tasks to do on a page of its own, before the questions."""
        return next((task for task in tasks_of(self.today) if task.url and not task.is_done), None)

    @cached_property
    def modes_finished_today(self) -> set[str]:
        finished = self._attempts.filter(finished__gte=self._midnight, abandoned=False)
        return set(finished.values_list("mode", flat=True))

    @cached_property
    def session_progress(self) -> tuple[int, int]:
        """How many questions of today's practice session are answered, and how many it has."""
        checked = self._session.items.values_list("checked", flat=True) if self._session else ()
        return sum(map(bool, checked)), len(checked)

    def questions_for_today(self) -> list[int]:
        return questions_for(self.today, self.shelves, self.notes)

    def _situation(self) -> schedule.Situation:
        shelves = self.shelves
        unseen = self._unseen
        free = Counter(shelves.entries[question].topic for question in unseen - shelves.saved)
        seen = Counter(
            e.topic for e in shelves.entries.values() if not (e.is_lab or e.question in unseen)
        )
        diagnostic = []
        if self._needs_diagnostic:
            offer = creation.offer(self.learner, self.blueprint, creation.DIAGNOSTIC_LENGTH)
            diagnostic = [entry.topic for entry in offer.form.entries]
            taken = free & Counter(diagnostic)
            free, seen = free - taken, seen + taken
        since = self._items().filter(checked__gte=self.plan.started)
        practiced = Counter(since.values_list("topic", flat=True))
        seconds = progress.seconds_allowed(self.learner, self.blueprint) + _READING_SECONDS
        return schedule.Situation(
            today=self.date,
            exam_date=self.plan.exam_date,
            minutes=self.plan.minutes,
            question_minutes=seconds / 60,
            topics=[
                schedule.Topic(t.name, t.to_gain, free[t.name], seen[t.name], practiced[t.name])
                for t in advice.topics_of(self.readiness)
            ],
            reviews=Counter(shelves.review_dates.values()),
            mocks=self.mocks,
            mock=schedule.Timed(self.blueprint.length, self.mock_minutes),
            diagnostic=schedule.Timed(len(diagnostic), self._minutes_for(len(diagnostic))),
            spent_today=self._spent_today(),
            notes=self.notes,
            set_aside=len(shelves.saved - shelves.labs),
            labs=self._labs(),
        )

    def _labs(self) -> schedule.Labs:
        if not (to_do := labs_to_do(self.shelves)):
            return schedule.Labs()
        done = (self.shelves.answers.get(lab, ()) for lab in self.shelves.labs)
        last = max((answer.day for answers in done for answer in answers), default=None)
        return schedule.Labs(len(to_do), self._minutes_for(0, 1), last)

    @cached_property
    def _unseen(self) -> set[int]:
        """The ids of the unseen questions, without the labs."""
        return self.shelves.of_kind(Kind.UNSEEN) - self.shelves.labs

    def _spent_today(self) -> int:
        """The plan's practice fills a day as far as it was done. A mock exam fills all of it."""
        is_reserved = self._session and self.under_way == self._session
        if is_reserved or (self._timed_today and Attempt.Mode.MOCK in self.modes_finished_today):
            return self.plan.minutes
        return self._timed_today + round(self._session_share * self.plan.minutes)

    @property
    def _session_share(self) -> float:
        """How much of today's practice session has been answered, from 0 to 1."""
        answered, length = self.session_progress
        return answered / length if length else 0

    @cached_property
    def _needs_diagnostic(self) -> bool:
        # Counted here, since readiness may still be updating.
        given = Item.objects.evidence().filter(attempt__in=self._attempts)
        wanted = MIN_EVIDENCE - given.exclude(question__in=self.shelves.stock.labs).count()
        if not 0 < wanted <= len(self._unseen):
            return False
        diagnostics = self._attempts.filter(mode=Attempt.Mode.DIAGNOSTIC, abandoned=False)
        return not diagnostics.filter(finished__gte=self.plan.started).exists()

    @cached_property
    def _session(self) -> Attempt | None:
        session = self.plan.session
        return session if session and session.started >= self._midnight else None

    @cached_property
    def _timed_today(self) -> int:
        """Minutes, at the exam's pace, of the timed attempts that were finished today."""
        timed = self._items().filter(attempt__instant=False, attempt__finished__gte=self._midnight)
        answers = timed.filter(answered__gte=self._midnight).count()
        return self._minutes_for(answers) if answers else 0

    def _minutes_for(self, questions: int, labs: int = 0) -> int:
        return round(self.blueprint.minutes_for(questions, labs) * self.learner.time_multiplier)

    def _items(self) -> QuerySet[Item]:
        return Item.objects.filter(attempt__learner=self.learner, attempt__exam=self.plan.exam_id)

    def _day_of(self, moment: datetime) -> date:
        return timezone.localdate(moment, self.shelves.zone)


def agendas_of(learner: User) -> list[Agenda]:
    """Return the learner's plans that they can still work on, nearest exam first."""
    plans = learner.plans.select_related("blueprint__exam", "session").order_by("exam_date")
    allowed = [plan for plan in plans if visibility.may_study(learner, plan.blueprint.exam)]
    agendas = (Agenda(plan, readiness_of(learner, plan.blueprint)[0]) for plan in allowed)
    return [agenda for agenda in agendas if not (agenda.result or agenda.is_withdrawn)]


@transaction.atomic
def start_today(plan: StudyPlan) -> Attempt:
    """Start or resume today's work in the plan. Raises InputError if there is nothing to do."""
    learner, blueprint = plan.learner, plan.blueprint
    creation.open_attempts(learner, plan.exam_id)  # two clicks take turns
    plan.refresh_from_db(fields=["session"])
    agenda = Agenda(plan, readiness_of(learner, blueprint)[0])
    if not agenda.is_running:
        raise InputError(_("This plan has ended. Set a new exam date to start a new plan."))
    if agenda.under_way:
        return agenda.under_way
    if agenda.today.diagnostic or agenda.today.mock:
        mode = Attempt.Mode.MOCK if agenda.today.mock else Attempt.Mode.DIAGNOSTIC
        return creation.start_exam(learner, blueprint, mode)[0]
    if not (questions := agenda.questions_for_today()):
        raise InputError(_("There are no more questions in your plan for today."))
    if plan.session:  # an earlier day's, which would otherwise stay in progress forever
        submission.submit(plan.session.pk, learner)
    selection = Selection(questions=questions, count=len(questions))
    title = phrase("Study plan: %(day)s", day=agenda.date)
    plan.session = sessions.start_practice(learner, blueprint, selection, title=title)
    plan.save(update_fields=["session"])
    plan.sessions.add(plan.session)
    return plan.session
