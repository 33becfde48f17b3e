"""Which unseen questions a plan sets aside, so that its mock exams measure something."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date
from itertools import count

from django.db.models import Max
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from analytics.models import StudyPlan
from analytics.planning import schedule
from courseiva.accounts.models import User
from exams.models import Attempt, Item
from exams.practice.selections import Kind, Shelves
from questions.blueprints.stock import Stock
from questions.blueprints.weights import apportion_within
from questions.models import Blueprint

_PARTS_OF_A_BANK = 3  # one is for mock exams, and the others are there to learn from


def mocks_to_come(plan: StudyPlan, earliest: date) -> list[date]:
    zone = plan.learner.zone
    mocks = plan.learner.attempts.filter(exam=plan.exam_id, mode=Attempt.Mode.MOCK)
    last = mocks.filter(abandoned=False).aggregate(at=Max("finished"))["at"]
    return schedule.mock_days(
        started=timezone.localdate(plan.started, zone),
        exam_date=plan.exam_date,
        earliest=earliest,
        last_taken=last and timezone.localdate(last, zone),
    )


def saved_for_mocks(shelves: Shelves) -> set[int]:
    plan = shelves.learner.plans.filter(exam=shelves.exam_id).select_related("blueprint").first()
    if not plan:
        return set()
    stock, length = shelves.stock, plan.blueprint.length
    counts = stock.counts()
    mocks = len(mocks_to_come(plan, shelves.today))
    used = _used_by_mocks(plan)
    labs = _saved_labs(shelves, mocks * plan.blueprint.labs, len(used & stock.labs.keys()))
    affordable = max(0, sum(counts.values()) // _PARTS_OF_A_BANK - len(used - stock.labs.keys()))
    if mocks * length > affordable:
        mocks, length = 1, affordable
    unseen, turns = defaultdict(list), _turns(stock)
    # As a mock exam would take them: a public question's key is no secret.
    for entry in sorted(
        (shelves.entries[question] for question in shelves.of_kind(Kind.UNSEEN) - shelves.labs),
        key=lambda entry: (
            entry.pool == "public",
            entry.case or 0,
            turns[entry.question],
            entry.question,
        ),
    ):
        unseen[entry.topic].append(entry.question)
    form = apportion_within(length, stock.weights, counts)
    return labs | {pk for topic, n in form.items() for pk in unseen[topic][: n * mocks]}


def _saved_labs(shelves: Shelves, wanted: int, used: int) -> set[int]:
    """Return the ids of the unseen labs to set aside, taking from each topic in turn."""
    labs, unseen = shelves.stock.mock_labs(), shelves.of_kind(Kind.UNSEEN)
    places: defaultdict[str, Iterator[int]] = defaultdict(count)
    in_turn = sorted((lab.pool == "public", next(places[lab.topic]), lab.question) for lab in labs)
    affordable = max(0, len(labs) // _PARTS_OF_A_BANK - used)
    return set([pk for *_turn, pk in in_turn if pk in unseen][: min(wanted, affordable)])


def _turns(stock: Stock) -> dict[int, int]:
    """Return each question's place within its objective, keyed by question id.

    Banks list an objective's questions together. Setting aside the first ones of a topic would
    leave its first objectives nothing new to practice on.
    """
    places: defaultdict[int | None, Iterator[int]] = defaultdict(count)
    return {pk: next(places[stock.entries[pk].objective]) for pk in sorted(stock.entries)}


def _used_by_mocks(plan: StudyPlan) -> set[int]:
    """Counted against the third, or more would be set aside after each mock exam."""
    own = Item.objects.evidence().filter(attempt__learner=plan.learner_id)
    mocks = own.filter(attempt__exam=plan.exam_id, attempt__mode=Attempt.Mode.MOCK)
    return set(mocks.filter(attempt__started__gte=plan.started).values_list("question", flat=True))


def spent_by_a_mock(learner: User, blueprint: Blueprint) -> Iterator[str]:
    """Yield a warning if an unplanned mock exam would use questions set aside for the plan."""
    plan = learner.plans.filter(blueprint=blueprint).first()
    if not plan or learner.today in (planned := mocks_to_come(plan, learner.today)):
        return
    shelves = Shelves(learner, blueprint)
    free = len(shelves.of_kind(Kind.UNSEEN) - shelves.saved - shelves.labs)
    if shelves.saved and free < blueprint.length:
        yield _(
            "Your plan's next mock exam is on %(day)s. A mock exam today would use questions that "
            "are set aside for your planned mock exams, so those would have repeated questions."
        ) % {"day": date_format(planned[0], "MONTH_DAY_FORMAT")}
