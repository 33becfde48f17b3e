"""A weak topic on a new site, as its instructor and its learners see it."""

import pytest

from analytics.models import AssessedBlueprint, Readiness
from analytics.readiness import blueprint_changes
from analytics.readiness.topic_levels import notice_new_levels
from courseiva.background.sweep import run_sweep
from courseiva.files.tables import read_table
from questions.records import Topic
from tests.support import banks
from tests.support.cohorts import cohort_of, member_of, url
from tests.support.sitting import client_of, person
from tests.support.studying import sit, words_on

SIZES = {"Knowledge": 38, "Infrastructure": 40, "Operations": 22}
# 73%, 74% and 43% correct.
CORRECT = [(31, 33, 12), (30, 31, 11), (28, 30, 10), (27, 29, 9), (26, 28, 8), (24, 27, 7)]


@pytest.fixture
def blueprint(db):
    questions = [
        banks.question(f"{topic}{n}", topic=topic) for topic in SIZES for n in range(SIZES[topic])
    ]
    topics = [Topic(name=name, weight=size) for name, size in SIZES.items()]
    return banks.published(questions=questions, topics=topics, length=50)


def answer(learner, blueprint, correct, sizes=None):
    for topic, right, size in zip(SIZES, correct, sizes or SIZES.values(), strict=True):
        placed = blueprint.placements.filter(topic__name=topic).values_list("question", flat=True)
        sit(learner, blueprint, list(placed[:size]), share=right / size)
    return learner


def mastery(learner):
    return learner.readiness.get().topics[2]["mastery"]


@pytest.mark.both_databases
def test_six_learners_show_their_instructor_the_weak_topic(blueprint, instructor):
    cohort, desk = cohort_of(instructor, blueprint), client_of(instructor)
    members = [member_of(cohort, f"learner{number}") for number in range(6)]
    for member, correct in zip(members, CORRECT, strict=True):
        answer(member.learner, blueprint, correct)

    assert run_sweep() == []

    first = desk.get(url("cohort_dashboard", cohort)).context["topics"][0]
    assert (first.title, len(first.concerned)) == ("Operations", 6)
    assert first.mastery == pytest.approx(43, abs=6)
    page = words_on(url("cohort_dashboard", cohort), instructor)
    assert all(words in page for words in ("57 of 132 correct", "12/22", "Provisional"))
    own_page = words_on(url("cohort_learner", cohort, members[0]), instructor)
    assert "12 of 22 first answers correct" in own_page

    header, best, *_ = read_table(desk.get(url("cohort_export", cohort, "csv")).content).rows
    row = dict(zip(header.cells, best.cells, strict=True))
    assert (row["Operations: correct"], row["Operations: first answers"]) == ("12", "22")
    assert row["Provisional"] == "Yes"
    low, high = (int(row[f"Operations: likely {end} (%)"]) for end in ("from", "to"))
    assert low < int(row["Operations"]) < high
    listed = desk.get(f"/api/v1/cohorts/{cohort.pk}/readiness").json()["learners"][0]
    assert (listed["provisional"], listed["topics"][2]["right"]) == (True, 12)

    computed = set(Readiness.objects.values_list("computed"))
    notice_new_levels()
    assert set(Readiness.objects.values_list("computed")) == computed


def test_only_other_real_learners_make_a_topic_look_hard(blueprint, learner, author):
    answer(learner, blueprint, CORRECT[0])
    run_sweep()
    alone = mastery(learner)

    for other in (author, person("simulated", is_simulated=True)):
        answer(other, blueprint, CORRECT[5])
    AssessedBlueprint.objects.update(topic_levels={})  # so that everyone is computed again
    run_sweep()
    assert mastery(learner) == alone

    classmate = answer(person("classmate"), blueprint, CORRECT[5])
    run_sweep()
    assert mastery(learner) < alone - 1

    classmate.delete()
    run_sweep()
    assert mastery(learner) == alone


def test_six_answers_come_with_a_range_and_are_called_too_few(blueprint, instructor):
    cohort = cohort_of(instructor, blueprint)
    member = member_of(cohort)
    answer(member.learner, blueprint, (37, 39, 3), sizes=(38, 40, 6))
    run_sweep()
    topic = member.learner.readiness.get().topics[2]

    page = words_on("/exams/net-100/readiness/", member.learner)

    assert "3 of 6 first answers correct" in page
    assert f"Likely {topic['low80']:.0f}–" in page
    assert (page.count("Likely "), page.count("Too few answers")) == (4, 1)
    ((_, cells),) = client_of(instructor).get(url("cohort_dashboard", cohort)).context["rows"]
    assert topic["mastery"] > 70
    assert (cells[2].text[0], cells[2].shade) == ("(", "thin")


def test_an_upgraded_site_computes_its_estimates_again(blueprint, learner, monkeypatch):
    answer(learner, blueprint, CORRECT[0])
    with monkeypatch.context() as earlier_release:
        earlier_release.setattr(blueprint_changes, "METHOD", 1)
        run_sweep()
    old = {"name": "Operations", "weight": 22, "listed": 22, "evidence": 22, "right": 12}
    Readiness.objects.update(topics=[old | {"mastery": 70}])
    assert "12 of 22" in words_on("/exams/net-100/readiness/", learner)

    run_sweep()

    assert mastery(learner) < 70
