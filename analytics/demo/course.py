"""The demo's simulated five-week course, built in the order of its events."""

from datetime import date, timedelta
from decimal import Decimal
from random import Random

from django.utils import timezone

from analytics.demo.people import DEMO_LEARNER, LAB_CLASS, ROSTER
from analytics.demo.simulation import COURSE_DAYS, Student, days_ago
from analytics.readiness import blueprint_changes
from analytics.readiness.updates import recompute
from analytics.vouchers import decisions, results, usage
from analytics.vouchers.proposals import propose
from courseiva.accounts.models import User
from exams.assignments import lifecycle, releases, tries
from exams.attempts import draws
from exams.cohorts import administration, extra_time, held_questions, log, memberships, rosters
from exams.models import Assignment, Cohort, Item, Member
from questions import problem_reports
from questions.blueprints.question_cache import stock_of
from questions.importing import bundled
from questions.models import Exam, Report, Version

EXAM, LAB_EXAM = "NCP-GENL", "NCP-AIO"
MOCK_LENGTH, CHECK_LENGTH = 30, 15
MOCK_DAY, DECISION_DAY = 10, 3  # days ago
VOUCHERS = 6  # few enough to leave a decision for the visitor to make

Class = dict[Member, Student]


def seed(*, learner: User, author: User, instructor: User) -> None:
    """Fill a new demo site with the bundled banks and two simulated cohorts.

    Called once, in the transaction that creates the demo's three accounts.
    """
    exams = {code: bundled.load_bundled(code) for code in bundled.bundled_banks()}
    author.authored_exams.add(*exams.values())
    blueprint_changes.notice_changes()  # or the first sweep would compute everyone again
    cohort = administration.create(
        instructor,
        name="Simulated cohort",
        blueprint=exams[EXAM].blueprints.select_related("exam").get(),
        starts=_day(-COURSE_DAYS),
        ends=_day(COURSE_DAYS),
    )
    students = _enroll(cohort, learner, instructor)
    mock, check = _set_aside(cohort, instructor)

    for student in students.values():
        student.study(COURSE_DAYS, MOCK_DAY, without=mock + check)
    _run_mock(cohort, mock, students, instructor)
    for student in students.values():
        student.study(MOCK_DAY, DECISION_DAY, without=mock + check)
    _recompute(cohort, students)
    _give_vouchers(cohort, instructor)
    _open_check(cohort, check, students, instructor)
    _report_a_question(next(iter(students.values())).learner)
    _recompute(cohort, students)
    classmates = [student.learner for student in students.values()][: len(LAB_CLASS) - 1]
    _run_lab_class(exams[LAB_EXAM], [*classmates, learner], instructor)


def _run_lab_class(exam: Exam, learners: list[User], instructor: User) -> None:
    blueprint = exam.blueprints.select_related("exam").get()
    cohort = administration.create(instructor, name="Simulated lab class", blueprint=blueprint)
    rosters.add(cohort, [(each.email, each.name) for each in learners], by=instructor)
    versions = Version.objects.filter(question__exam=exam).in_bulk()
    for learner, habits in zip(learners, LAB_CLASS, strict=True):
        memberships.join(cohort, learner)
        Student(learner, habits, blueprint, versions).study(COURSE_DAYS, 0, without=())
        recompute(learner.pk, exam.pk)
    cohort.members.update(mail_due=None, added=days_ago(COURSE_DAYS), joined=days_ago(COURSE_DAYS))


def _day(days_ahead: int) -> date:
    return timezone.localdate() + timedelta(days=days_ahead)


def _recompute(cohort: Cohort, students: Class) -> None:
    for student in students.values():
        recompute(student.learner.pk, cohort.exam_id)


def _enroll(cohort: Cohort, demo_learner: User, instructor: User) -> Class:
    people = [
        (f"simulated{number:02}@example.com", f"Simulated learner {number:02}")
        for number in range(1, len(ROSTER) + 1)
    ]
    rosters.add(cohort, people, by=instructor)
    cohort.members.update(mail_due=None)  # on a site with mail, nobody is there to get it
    accounts = {
        User.objects.create_user(email, name=name, is_simulated=True): habits
        for (email, name), habits in zip(people, ROSTER, strict=True)
        if habits
    }
    versions = Version.objects.filter(question__exam=cohort.exam_id).in_bulk()
    students = {
        memberships.join(cohort, account): Student(account, habits, cohort.blueprint, versions)
        for account, habits in (accounts | {demo_learner: DEMO_LEARNER}).items()
    }
    cohort.members.update(added=days_ago(COURSE_DAYS))
    cohort.members.joined().update(joined=days_ago(COURSE_DAYS))
    for member in list(students)[2::12]:
        extra_time.give(member, Decimal("1.5"), by=instructor)
    return students


def _set_aside(cohort: Cohort, instructor: User) -> tuple[list[int], list[int]]:
    stock, random = stock_of(cohort.blueprint), Random(1)

    def held(length: int) -> list[int]:
        taken = held_questions.held_by(cohort)
        form = draws.draw(stock, length, random=random, seen={}, without=taken, pools=["practice"])
        questions = [entry.question for entry in form.entries]
        held_questions.hold(cohort, questions, by=instructor)
        return questions

    return held(MOCK_LENGTH), held(CHECK_LENGTH)


def _assign(
    cohort: Cohort, title: str, kind: str, questions: list[int], opened: int, by: User
) -> Assignment:
    blueprint = cohort.blueprint
    draft = lifecycle.draft(
        cohort,
        title=title,
        kind=kind,
        source=Assignment.Source.CHOSEN,
        questions=questions,
        minutes=blueprint.minutes * len(questions) // blueprint.length,
        opens=days_ago(opened).replace(minute=0, second=0, microsecond=0),
        release_keys=Assignment.Release.BY_HAND,
    )
    return lifecycle.assign(draft, by=by)


def _run_mock(cohort: Cohort, questions: list[int], students: Class, instructor: User) -> None:
    mock = _assign(
        cohort, "Short mock exam", Assignment.Kind.MOCK, questions, MOCK_DAY + 1, instructor
    )
    for member, student in students.items():
        if student.habits.sits_assignments:
            student.hand_in(tries.start(mock, member), MOCK_DAY)
    mock.closes = mock.opens + timedelta(days=2)
    mock.save(update_fields=["closes"])
    releases.release(mock, keys=True, by=instructor)


def _open_check(cohort: Cohort, questions: list[int], students: Class, instructor: User) -> None:
    """Left for the demo's learner to take, and for its instructor to release."""
    check = _assign(cohort, "Final drill", Assignment.Kind.DRILL, questions, 2, instructor)
    active = [m for m, student in students.items() if student.habits.sits_assignments][:-1]
    for member in active[::3]:
        students[member].hand_in(tries.start(check, member), 0.5)
    tries.start(check, active[1])


def _give_vouchers(cohort: Cohort, instructor: User) -> None:
    proposal = propose(cohort, VOUCHERS)
    extra = next(c.standing.member for c in proposal.candidates if "mock_days" in c.unmet)
    *kept, passed_over = proposal.proposed
    vouchers = decisions.decide(
        cohort,
        VOUCHERS,
        seen=proposal.proposed,
        chosen=[*kept, extra],
        reasons={
            passed_over: "Simulated reason: away until next month, and will be considered then.",
            extra: "Simulated reason: took the timed mock exam on paper, in class.",
        },
        expires=_day(60),
        by=instructor,
    )
    decided = days_ago(DECISION_DAY)
    cohort.decisions.update(decided=decided)
    log.entries_of(cohort).filter(action__startswith="voucher").update(at=decided)

    first, second, third, booked, expiring, _ = vouchers
    usage.change(booked, {"booked": _day(9)}, by=instructor)
    usage.change(expiring, {"expires": _day(12)}, by=instructor)
    standings = [candidate.standing for candidate in proposal.candidates]
    # Three without a voucher paid for themselves.
    borderline = [s.learner for s in standings if s.state == "borderline" and s.is_simulated]
    not_ready = [s.learner for s in standings if s.state == "not_ready" and s.is_simulated]
    outcomes = {borderline[0]: True, borderline[-1]: False, not_ready[0]: False}
    outcomes |= {voucher.learner_id: True for voucher in (first, second, third)}
    for member in cohort.members.filter(learner__in=outcomes):
        passed = outcomes[member.learner_id]
        results.record(member, sat=_day(-1), passed=passed, score=None, by=instructor)


def _report_a_question(learner: User) -> None:
    missed = Item.objects.evidence().filter(attempt__learner=learner, credit=0)
    item = missed.filter(version__type="single").earliest("answered")
    comment = "Simulated problem report: I think that my answer is also correct."
    problem_reports.report(
        learner, item.version, item.response, reason=Report.Reason.AMBIGUOUS, comment=comment
    )
