from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
import time_machine
from django.db import connection
from django.utils import timezone, translation

from analytics.readiness.updates import catch_up
from courseiva.accounts import personal_data, users
from exams.assignments import releases
from exams.cohorts import memberships
from exams.lti import client, lanes, targets
from exams.models import Enrollment, Identity, Launch, Passback
from exams.regrading import proposals, regrades
from tests.exams.lti.conftest import arrived, register
from tests.support.cohorts import assigned, started, url
from tests.support.sitting import Sitting, wrong_response


def activity_for(lms, cohort, assignment=None):
    key = f"assignment-{assignment.pk}" if assignment else "mock"
    return lms.add_activity(targets.content_item(targets.find(cohort, key)))


def take(assignment, user, right):
    sitting = started(assignment, user.memberships.get()).answer_all(right=right)
    sitting.submit()
    return sitting


def background_work():
    regrades.catch_up()
    catch_up()
    lanes.sync_due()


@pytest.mark.both_databases
def test_a_score_waits_for_its_release_and_follows_a_regrade(course, cohort, lms, administrator):
    assignment = assigned(cohort, release_scores="by_hand", release_keys="by_hand")
    ada = arrived(lms, "ada", activity_for(lms, cohort, assignment)).user
    sitting = take(assignment, ada, right=3)

    background_work()
    assert lms.scores == []

    releases.release(assignment, keys=False, by=None)
    background_work()
    assert lms.grade("ada") == (3, 5)

    missed = sitting.item(5)
    proposal = proposals.propose([missed.version], "new_key", wrong_response(missed))
    proposals.record(proposal, by=administrator, reason="The key was incorrect.")
    background_work()
    assert (lms.grade("ada"), len(lms.scores)) == ((4, 5), 2)


def test_the_try_that_counts_is_sent_once_and_only_while_the_learner_shares_it(course, cohort, lms):
    assignment = assigned(cohort, tries=3, length=2)
    ada = arrived(lms, "ada", activity_for(lms, cohort, assignment)).user
    for right in (1, 0):
        take(assignment, ada, right)
        background_work()

    take(assignment, ada, 2)
    memberships.remove(ada.memberships.get(), by=ada)
    background_work()

    assert (lms.grade("ada"), len(lms.scores)) == ((1, 2), 1)


def test_a_mock_taken_before_anyone_opened_its_activity_is_sent(course, cohort, lms):
    Sitting.start(arrived(lms, "ada", "plain").user).answer_all(right=2).submit()
    background_work()

    arrived(lms, "tess", activity_for(lms, cohort))
    lanes.sync_due()

    assert lms.grade("ada") == (2, 5)


def test_an_outage_costs_one_request_and_the_instructor_is_told_once(course, cohort, lms, teacher):
    assignment = assigned(cohort, length=1)
    activity = activity_for(lms, cohort, assignment)
    lms.enroll("bo")
    for name in ("ada", "bo"):
        take(assignment, arrived(lms, name, activity).user, 1)
    lanes.sync_due()
    lms.refusing["/items/activity-1/scores"] = 503
    teacher.post(url("cohort_lms", cohort), {"course": course.pk, "action": "scores"})
    lms.requests.clear()

    for hour in range(5):
        with time_machine.travel(timezone.now() + timedelta(hours=hour)):
            lanes.sync_due()

    assert sum("scores" in path for path in lms.requests) == 5
    assert "2 scores have not reached" in teacher.get(url("cohort_lms", cohort)).text
    assert cohort.instructors.get().notices.get().url == url("cohort_lms", cohort)
    cell = Passback.objects.first()
    with translation.override("es"):
        assert "respondió: 503" in cell.shown_error
    assert "answered: 503" in cell.shown_error

    teacher.post(url("cohort_lms", cohort), {"course": course.pk, "forget": course.links.get().pk})
    assert not Passback.objects.exists()


def test_two_registrations_with_one_lms_each_get_their_own_token(platform, lms):
    lms.client_id = "client-2"
    second = register(lms, "Second")

    for each in (platform, second):
        lms.client_id = each.client_id  # the LMS checks whose token is asked for
        client.Client(each).call("GET", f"{lms.url}/keys", scope="any", headers={})

    assert lms.requests.count("/token") == 2


def test_an_account_s_lms_data_is_exported_and_deleted_with_it(course, cohort, lms):
    assignment = assigned(cohort, length=1)
    ada = arrived(lms, "ada", activity_for(lms, cohort, assignment)).user
    take(assignment, ada, 1)
    background_work()

    held, title = personal_data.collect(ada)["lms"], "Networking, spring"
    assert held["identities"] == [{"issuer": lms.url, "subject": "ada"}]
    assert (held["courses"][0]["title"], held["scores_sent"][0]["points"]) == (title, 1)

    users.delete(ada, by=ada)
    assert not Identity.objects.filter(subject="ada").exists()
    assert not Enrollment.objects.filter(is_instructor=False).exists()
    assert (Passback.objects.count(), Launch.objects.get().claims) == (0, {})
    lms.enroll("ada", email="other@example.com")
    arrived(lms, "ada")  # a new account gives no new try, whatever its address
    assert cohort.members.get().extensions.get().tries_used == 1


@pytest.mark.both_databases
@pytest.mark.django_db(transaction=True)
def test_answers_are_saved_and_graded_while_the_lms_hangs(course, cohort, lms, monkeypatch):
    monkeypatch.setattr(client, "TIMEOUT_SECONDS", 120)
    assignment = assigned(cohort, length=2, tries=2)
    ada = arrived(lms, "ada", activity_for(lms, cohort, assignment)).user
    take(assignment, ada, 1)
    lms.answering.clear()
    lms.answers_late = True

    with ThreadPoolExecutor() as threads:
        lane = threads.submit(lambda: (lanes.sync_due(), connection.close()))
        assert lms.is_holding.wait(60)
        take(assignment, ada, 2)
        catch_up()
        assert (lane.done(), lms.scores) == (False, [])
        lms.answering.set()
        lane.result()

    assert [score["scoreGiven"] for _, score in lms.scores] == [1, 2]
