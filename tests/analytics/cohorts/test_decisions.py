from datetime import timedelta
from unittest import mock

import pytest
from django.utils import timezone

from analytics.models import Decision, Voucher
from analytics.readiness.updates import catch_up
from analytics.vouchers import decisions, results, usage
from analytics.vouchers.proposals import propose
from courseiva.accounts import personal_data, users
from courseiva.errors import InputError
from courseiva.files.tables import read_table
from exams.cohorts import log, memberships
from exams.models import Attempt
from exams.regrading import previews, proposals, regrades
from tests.support.cohorts import cohort_of, member_of, said, url
from tests.support.practising import Practice
from tests.support.sitting import client_of, person
from tests.support.studying import questions_of, sit, words_on


def give(cohort, count, **how):
    seen = propose(cohort, count).proposed
    by = cohort.instructors.first()
    return decisions.decide(cohort, count, **{"seen": seen, "chosen": seen, "by": by} | how)


def post_list(desk, cohort, count, seen, chosen, **fields):
    ids = {"seen": ",".join(str(m.pk) for m in seen), "members": [m.pk for m in chosen]}
    return desk.post(f"{url('cohort_decide', cohort)}?vouchers={count}", ids | fields)


def test_a_learner_reads_the_rule_and_which_part_they_miss(cohort, blueprint, instructor, desk):
    member = member_of(cohort)
    addressing = [pk for n, pk in enumerate(questions_of(blueprint)) if n % 5 < 3]
    sit(member.learner, blueprint, addressing, days_ago=10, mode=Attempt.Mode.MOCK)
    catch_up()

    rule = {"chance": 50, "answers": 42, "per_topic": 5, "mock_days": 7}
    desk.post(url("cohort_rule", cohort), rule)

    for page in (
        words_on(url("cohorts"), member.learner),
        words_on(url("cohort", cohort), member.learner),
        words_on(url("cohort_learner", cohort, member), instructor),
    ):
        assert "Met A chance of passing of at least 50%" in page
        assert "Met At least 42 new questions answered Answered: 42" in page
        assert "Not met At least 5 new questions answered in every topic Too few in Routing" in page
        assert "Not met A timed mock exam in the last 7 days" in page
    assert "at least 50%" in log.entries_of(cohort).get(action="voucher.rule").summary


def test_the_proposal_keeps_to_the_rule_and_marks_those_too_close(cohort, enrol):
    best, second, third = enrol("best", 0.99), enrol("second", 0.87), enrol("third", 0.85)
    last = enrol("last", 0.8)
    enrol("no-mock", 1, mode=Attempt.Mode.QUIZ)
    enrol("weak", 0.5)

    two, plenty = propose(cohort, 2), propose(cohort, 9)

    assert two.proposed == [best.pk, second.pk]
    assert two.too_close == [second.pk, third.pk]
    assert plenty.proposed == [best.pk, second.pk, third.pk, last.pk]
    assert (plenty.spare, plenty.too_close) == (5, [])
    assert [each.lacks for each in plenty.candidates[4:]] == [
        "No recent mock exam",
        "Chance too low",
    ]


@pytest.mark.both_databases
def test_an_override_needs_a_reason_and_is_logged(cohort, desk, enrol):
    first, second = enrol("first", 0.9), enrol("second", 0.6)
    swap = (desk, cohort, 1, [first], [second])

    assert "have vouchers for 1" in post_list(desk, cohort, 1, [first], [first, second]).text
    assert "Give a reason for changing" in post_list(*swap, confirmed="yes").text
    with pytest.raises(InputError, match="Give a reason"):
        give(cohort, 1, chosen=[second.pk], reasons={first.pk: "Away", second.pk: " "})
    assert not Decision.objects.exists()

    reasons = {f"reason_{first.pk}": "Employer pays", f"reason_{second.pk}": "Strong in the labs"}
    post_list(*swap, confirmed="yes", **reasons)

    assert set(Decision.objects.values_list("learner", "awarded", "reason")) == {
        (first.learner_id, False, "Employer pays"),
        (second.learner_id, True, "Strong in the labs"),
    }
    entries = log.entries_of(cohort).filter(action="voucher.decided")
    assert {(entry.summary, entry.details["about"]["email"]) for entry in entries} == {
        ("Did not give a voucher that was proposed", first.email),
        ("Gave a voucher that was not proposed", second.email),
    }
    assert "You have received a voucher" in words_on(url("cohorts"), second.learner)


@pytest.mark.both_databases
def test_nobody_gets_two(cohort, blueprint, desk, enrol):
    first, second = enrol("first", 0.95), enrol("second", 0.85)
    other = cohort_of(person("rival", "instructor"), blueprint)
    there = memberships.join(other, first.learner)
    read_before = propose(other, 1)

    post_list(desk, cohort, 1, [first], [first], confirmed="yes")
    double_click = post_list(desk, cohort, 1, [first], [first], confirmed="yes")

    assert "Check the list again. It has changed" in double_click.text
    assert propose(cohort, 1).proposed == [second.pk]
    assert propose(other, 1).candidates == []
    racing = mock.patch.object(decisions, "propose", return_value=read_before)
    with racing, pytest.raises(InputError, match="has changed"):
        give(other, 1, seen=[there.pk], chosen=[there.pk])
    assert Voucher.objects.get().learner == first.learner
    assert not other.decisions.exists()


@pytest.mark.both_databases
def test_a_later_regrade_flags_a_decision_without_rewriting_it(
    cohort, blueprint, author, instructor, desk, enrol
):
    touched = enrol("touched", 0.9)
    enrol("untouched", 1, count=30)
    (voucher,) = give(cohort, 1)
    as_made = list(Decision.objects.values())
    item = touched.learner.attempts.get().items.filter(credit=0).latest("position")
    correction = proposals.propose([item.version], "full_credit", [])

    assert "learners: 1. Vouchers given: 1." in previews.preview(correction).consequences[0]
    assert "regrade" not in words_on(url("cohort_vouchers", cohort), instructor).lower()
    proposals.record(correction, reason="Two options were right.", by=author)
    regrades.catch_up()
    catch_up()
    desk.post(url("cohort_rule", cohort), dict.fromkeys(as_made[0]["rule"], 1))

    assert list(Decision.objects.values()) == as_made
    assert "scores used in 1 decision " in words_on(url("cohort_vouchers", cohort), instructor)
    assert "Regraded after the decision" in words_on(
        url("cohort_learner", cohort, touched), instructor
    )
    page = words_on(url("cohort_decision", cohort, voucher.decision), instructor)
    assert "from 54 of 60 to 55 of 60. Two options were right." in page
    assert "First answers 60 59" in page
    assert "A chance of passing of at least 80%" in page


def test_a_regrade_in_practice_that_was_left_open_flags_a_decision_too(
    cohort, author, instructor, enrol
):
    learner = enrol("touched", 0.9).learner
    session = Practice.start(learner)
    session.answer(1, correctly=False)
    catch_up()
    (voucher,) = give(cohort, 1)
    attempt = learner.attempts.get(instant=True)
    version = attempt.items.get(position=1).version

    proposals.record(proposals.propose([version], "full_credit", []), reason="Unfair.", by=author)
    regrades.catch_up()

    page = words_on(url("cohort_decision", cohort, voucher.decision), instructor)
    assert "from 0 of 1 to 1 of 1. Unfair." in page
    assert learner.notices.filter(text__contains="from 0 of 1 to 1 of 1").count() == 1
    attempt.refresh_from_db()
    assert (attempt.finished, attempt.points) == (None, None)


def test_a_voucher_is_followed_from_issued_to_sat(cohort, instructor, desk, enrol, time_machine):
    member, today = enrol("holder", 0.9), timezone.localdate()
    expires = today + timedelta(days=15)
    (voucher,) = give(cohort, 1, expires=expires)
    page = url("cohort_decision", cohort, voucher.decision)

    def stage(days_later=0):
        time_machine.move_to(timezone.now() + timedelta(days=days_later))
        found = usage.vouchers_of(cohort)[0].stage
        time_machine.move_to(timezone.now() - timedelta(days=days_later))
        return found

    assert [stage(days) for days in (0, 1, 15, 16)] == ["issued", "expiring", "expiring", "expired"]
    too_late = {"expires": expires, "booked": expires + timedelta(days=1)}
    assert "expires before that day" in desk.post(page, too_late).text
    assert "given after that day" in desk.post(page, {"booked": "2020-01-01"}).text
    desk.post(page, {"expires": expires, "booked": today})
    assert stage(1) == "booked"
    results.record(member, sat=today, passed=False, score=None, by=instructor)
    assert "cannot be withdrawn" in said(desk.post(page, {"withdraw": "yes"}))
    export = url("cohort_vouchers_export", cohort, "csv")
    _, row = read_table(desk.get(f"{export}?state=sat").content).rows
    assert row.cells[2:] == ("Sat", str(today), str(today), str(expires), "Failed")
    assert len(read_table(desk.get(f"{export}?state=booked").content).rows) == 1


def test_a_withdrawn_voucher_can_be_given_again(cohort, desk, enrol):
    member = enrol("holder", 0.9)
    (voucher,) = give(cohort, 1)

    desk.post(url("cohort_decision", cohort, voucher.decision), {"withdraw": "yes"})
    give(cohort, 1)

    assert [each.stage for each in usage.vouchers_of(cohort)] == ["withdrawn", "issued"]
    assert member.learner.decisions.count() == 2


def test_of_someone_who_has_left_only_the_voucher_shows(cohort, blueprint, instructor, enrol):
    member, rival = enrol("leaver", 0.9), person("rival", "instructor")
    (voucher,) = give(cohort, 1)
    results.record(member, sat=timezone.localdate(), passed=True, score=None, by=instructor)

    memberships.remove(member, by=member.learner)

    page = words_on(url("cohort_decision", cohort, voucher.decision), instructor)
    assert "has left the cohort" in page
    assert "%" not in page
    assert "Passed" not in page + words_on(url("cohort_vouchers", cohort), instructor)
    elsewhere = url("cohort_decision", cohort_of(rival, blueprint), voucher.decision)
    assert client_of(rival).get(elsewhere).status_code == 404


def test_decisions_are_in_a_learners_data_and_go_with_their_account(cohort, enrol):
    learner = enrol("holder", 0.9).learner
    give(cohort, 1)

    (decision,) = personal_data.collect(learner)["voucher_decisions"]
    users.delete(learner, by=learner)

    assert (decision["awarded"], decision["evidence"]["evidence"]) == (True, 60)
    assert not Decision.objects.exists()
    assert "holder" not in str(list(log.entries_of(cohort).values()))


def test_a_cohort_shows_no_voucher_rule_until_it_offers_vouchers(cohort, instructor, desk, enrol):
    member, page = enrol("a", 0.95), url("cohort_vouchers", cohort)

    def mentions():
        pages = [(url("cohorts"), member.learner), (url("cohort", cohort), member.learner)]
        pages += [(url("cohort_learner", cohort, member), instructor)]
        return {"A chance of passing of at least" in words_on(*each) for each in pages} | {
            "the voucher rule" in words_on(url("cohort_dashboard", cohort), instructor)
        }

    assert mentions() == {False}
    desk.post(page, {"offer": "yes"})
    assert mentions() == {True}
    give(cohort, 1)
    desk.post(page, {"offer": "no"})
    assert mentions() == {False}
    assert "You have received a voucher" in words_on(url("cohorts"), member.learner)
    assert member.email in desk.get(page).text
