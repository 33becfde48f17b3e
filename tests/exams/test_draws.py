from collections import Counter
from datetime import UTC, datetime, timedelta
from fractions import Fraction
from itertools import groupby
from random import Random

from hypothesis import given
from hypothesis import strategies as st

from exams.attempts.draws import draw
from questions.blueprints.stock import Entry, Stock
from questions.blueprints.weights import apportion, apportion_within
from tests.support.properties import seeded

WEIGHTS = {"A": Fraction(50), "B": Fraction(30), "C": Fraction(20), "Dropped": Fraction(0)}


def stock_of(rows, weights=WEIGHTS):
    """Each row is (topic, pool, case). Questions are numbered from 1."""
    return Stock(weights, (Entry(n, n, *row, "") for n, row in enumerate(rows, 1)))


def filed(sizes):
    """One topic, with this many questions on each objective."""
    objectives = [objective for objective, size in sizes.items() for _ in range(size)]
    entries = (Entry(n, n, "A", "practice", None, "", each) for n, each in enumerate(objectives))
    return Stock({"A": Fraction(1)}, entries)


def day(number):
    return datetime(2026, 1, 1, tzinfo=UTC) + timedelta(days=number)


def ids(form):
    return [entry.question for entry in form.entries]


def stocks(cases):
    pools = st.sampled_from(["practice", "practice", "public", "reserved"])
    row = st.tuples(st.sampled_from(list(WEIGHTS)), pools, st.sampled_from([None, None, *cases]))
    return st.lists(row, min_size=12, max_size=30).map(stock_of)


lengths, randoms = st.integers(1, 20), st.integers(0, 999).map(Random)
histories = st.dictionaries(st.integers(1, 30), st.integers(0, 9).map(day), max_size=20)


@seeded
@given(stocks([1, 2]), lengths, randoms, histories, st.sets(st.integers(1, 30), max_size=5))
def test_a_form_follows_the_blueprint_with_what_may_be_asked(stock, length, random, seen, without):
    form = draw(stock, length, random=random, seen=seen, without=without)

    allowed = [
        e for e in stock.entries.values() if e.pool != "reserved" and e.question not in without
    ]
    available = Counter(entry.topic for entry in allowed)
    counts = Counter(entry.topic for entry in form.entries)
    assert len(set(ids(form))) == len(form.entries)
    assert set(form.entries) <= set(allowed)
    assert counts == Counter(apportion_within(length, WEIGHTS, available))
    assert bool(form.notes) == (counts != Counter(apportion(length, WEIGHTS)))


@seeded
@given(stocks([1, 2]), lengths, randoms, histories)
def test_a_repeat_is_the_last_resort_and_the_one_seen_longest_ago(stock, length, random, seen):
    form = draw(stock, length, random=random, seen=seen)

    for taken in form.entries:
        left = {*stock.shelf(taken.topic, "practice"), *stock.shelf(taken.topic, "public")}
        for other in left - set(form.entries):
            assert seen.get(taken.question, day(-1)) <= seen.get(other.question, day(-1))


@seeded
@given(stocks([]), lengths, randoms, histories)
def test_public_questions_wait_until_the_unseen_others_are_used(stock, length, random, seen):
    form = draw(stock, length, random=random, seen=seen)

    for topic in {entry.topic for entry in form.entries if entry.pool == "public"}:
        unseen = {entry for entry in stock.shelf(topic, "practice") if entry.question not in seen}
        assert unseen <= set(form.entries)


@seeded
@given(stocks([1, 2, 3]), lengths, randoms, histories)
def test_a_case_study_stays_together_in_its_authors_order(stock, length, random, seen):
    form = draw(stock, length, random=random, seen=seen)

    runs = [(case, list(run)) for case, run in groupby(form.entries, lambda e: e.case) if case]
    assert len(runs) == len(dict(runs))
    assert all(run == sorted(run) for _, run in runs)


def test_a_case_study_is_taken_whole_or_not_at_all_while_there_is_a_choice():
    case = [("A", "practice", 1), ("A", "practice", 1), ("B", "practice", 1)]
    stock = stock_of(case + [(topic, "practice", None) for topic in "ABC" * 8])

    forms = [draw(stock, 10, random=Random(seed), seen={}) for seed in range(60)]

    assert {sum(entry.case == 1 for entry in form.entries) for form in forms} == {0, 3}


def test_every_question_is_as_likely_as_another_and_topics_are_mixed():
    stock = stock_of([(topic, "practice", None) for topic in "AAAAAAAAAABBBBBBCCCC"])

    forms = [draw(stock, 10, random=Random(seed), seen={}) for seed in range(400)]

    drawn = Counter(question for form in forms for question in ids(form))
    assert all(160 < drawn[question] < 240 for question in stock.entries)
    assert {form.entries[0].topic for form in forms} == {"A", "B", "C"}


def test_a_thin_topic_and_a_short_form_are_each_explained():
    stock = stock_of([(topic, "practice", None) for topic in "A" * 9 + "B" * 9 + "C"])

    [thin] = draw(stock, 10, random=Random(0), seen={}).notes
    [short] = draw(stock, 30, random=Random(0), seen={}).notes

    assert thin.startswith("C has 1 of the 2 questions")
    assert short.startswith("Only 19 of the 30 questions")


def test_an_assignment_can_keep_to_reserved_questions_of_one_topic():
    stock = stock_of([(topic, pool, 1) for topic in "AB" for pool in ("practice", "reserved")])

    form = draw(stock, 4, random=Random(0), seen={}, pools=["reserved"], weights={"B": Fraction(1)})

    assert ids(form) == [4]


def test_a_form_spreads_over_objectives_and_still_prefers_unseen_questions():
    stock = filed({1: 30, 2: 5, 3: 5, 4: 1})
    seen = {entry.question: day(1) for entry in stock.entries.values() if entry.objective == 2}
    for seed in range(20):
        first = draw(stock, 10, random=Random(seed), seen={})
        later = draw(stock, 9, random=Random(seed), seen=seen)

        assert Counter(entry.objective for entry in first.entries) == {1: 3, 2: 3, 3: 3, 4: 1}
        assert Counter(entry.objective for entry in later.entries) == {1: 4, 3: 4, 4: 1}


def test_the_first_few_questions_with_an_objective_are_not_in_every_form():
    stock = filed({None: 95, 1: 1, 2: 1, 3: 1, 4: 1, 5: 1})

    forms = [draw(stock, 10, random=Random(seed), seen={}) for seed in range(200)]

    drawn = sum(entry.objective is not None for form in forms for entry in form.entries)
    assert 70 < drawn < 130  # 5% of 2,000
