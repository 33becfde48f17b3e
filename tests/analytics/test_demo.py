"""The demo shows off what it says it does."""

from analytics.cohorts.standings import inactive, standings_of
from analytics.demo import seed
from analytics.models import Readiness, RealResult
from analytics.vouchers.proposals import propose
from analytics.vouchers.usage import vouchers_of
from courseiva.accounts.models import User
from exams.attempts import creation
from exams.models import Cohort, Item, PendingWork
from questions.importing.bundled import bundled_banks
from questions.models import Report
from tests.support.cohorts import url
from tests.support.sitting import client_of
from tests.support.studying import words_on


def test_the_demo_has_something_of_everything(learner, author, instructor):
    seed(learner=learner, author=author, instructor=instructor)

    cohort, lab_class = Cohort.objects.order_by("pk")
    assert sorted(each.section("labs")[1] for each in standings_of(lab_class)) == [0, 3, 3, 3, 3]
    standings = standings_of(cohort)
    by_name = {standing.name: standing for standing in standings}
    crammer, steady = by_name["Simulated learner 07"], by_name["Simulated learner 08"]
    others = User.objects.exclude(pk__in=[learner.pk, author.pk, instructor.pk])
    assert all(each.is_simulated and not each.has_usable_password() for each in others)
    assert {exam.code for exam in author.authored_exams.all()} == set(bundled_banks())
    assert {standing.state for standing in standings} == set(Readiness.State)
    assert (round(crammer.new_percent), round(crammer.repeat_percent)) == (60, 95)
    assert round(steady.new_percent) == 82
    assert standings.index(steady) < standings.index(crammer)
    assert inactive(standings)
    assert any(not standing.learner for standing in standings)
    assert any(standing.time_multiplier > 1 for standing in standings)
    assert [each.withholds_keys for each in cohort.assignments.all()] == [True, False]
    assert {each.stage for each in vouchers_of(cohort)} == {"issued", "booked", "sat", "expiring"}
    assert propose(cohort, 4).too_close
    assert set(RealResult.objects.values_list("passed", flat=True)) == {True, False}
    assert Report.objects.get().closed is None
    assert not PendingWork.objects.exists()
    assert by_name[learner.email].state == "borderline"
    assert creation.offer(learner, cohort.blueprint).new == cohort.blueprint.length
    for item in Item.objects.filter(credit__lt=1).select_related("version"):
        item.version.kind.check(item.version.prompt, item.response)
    assert "are simulated" in words_on(url("cohort_dashboard", cohort), instructor)
    assert len(client_of(instructor).get(url("cohort_dashboard", cohort)).context["weeks"]) >= 4
