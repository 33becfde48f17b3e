import json
from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from courseiva.accounts import personal_data, users
from courseiva.errors import InputError
from courseiva.models import AuditEntry
from exams.assignments import extensions
from exams.cohorts import held_questions, memberships, rosters
from exams.models import Cohort
from exams.regrading import proposals
from questions import visibility
from tests.support.cohorts import assigned, cohort_of, member_of, reserve, said, started, url
from tests.support.sitting import Sitting, client_of, person

pytestmark = pytest.mark.both_databases


def test_only_its_instructors_and_administrators_open_a_cohorts_pages(
    cohort, member, teacher, administrator, author, client
):
    assignment, rival = assigned(cohort), person("rival", "instructor")
    names = ["learners", "roster", "invitations", "settings", "log", "questions", "assignments"]
    pages = [url(f"cohort_{name}", cohort) for name in names] + [url("assignment_new", cohort)]
    pages += [url(f"assignment{n}", cohort, assignment) for n in ("", "_live", "_change")]
    pages += [url("assignment_extend", cohort, assignment, member)]

    def statuses(ask):
        return {ask(page).status_code for page in pages}

    assert statuses(teacher.get) == statuses(client_of(administrator).get) == {200}
    assert statuses(client.get) == {302}
    for outsider in map(client_of, (rival, author, member.learner)):
        assert statuses(outsider.get) == statuses(outsider.post) == {404}
    own = cohort_of(rival, cohort.blueprint)
    assert client_of(rival).get(url("assignment", own, assignment)).status_code == 404


def test_instructors_come_and_go_but_one_always_stays(cohort, instructor, teacher, learner):
    page, colleague = url("cohort_settings", cohort), person("colleague", "instructor")

    assert "needs an instructor" in said(
        teacher.post(page, {"action": "remove", "person": instructor.pk})
    )
    assert "No instructor has" in said(
        teacher.post(page, {"action": "add", "email": learner.email})
    )
    teacher.post(page, {"action": "add", "email": "Colleague@example.com"})
    teacher.post(page, {"action": "remove", "person": instructor.pk})

    assert teacher.get(page).status_code == 404
    assert client_of(colleague).get(page).status_code == 200


def test_changed_settings_are_saved_and_logged(cohort, teacher):
    values = {"name": "Summer", "blueprint": cohort.blueprint_id, "time_zone": "Europe/Paris"}
    page = url("cohort_settings", cohort)
    backwards = {"starts": "2030-02-01", "ends": "2030-01-01"}

    assert "cannot be before" in teacher.post(page, {"action": "save"} | values | backwards).text
    teacher.post(page, {"action": "save", **values})

    assert Cohort.objects.values_list("name", "code_admits").get() == ("Summer", False)
    assert "Name: now Summer" in teacher.get(url("cohort_log", cohort)).text


def test_extra_time_is_set_once_applies_to_own_mocks_and_is_logged(cohort, member, teacher):
    given = {"action": "time", "members": member.pk, "confirmed": "yes"}
    page = url("cohort_learners", cohort)

    assert teacher.post(page, given | {"multiplier": "15"}).context["form"].errors
    teacher.post(page, given | {"multiplier": "1.5"})

    mock = Sitting.start(member.learner).attempt
    assert mock.deadline - mock.started == timedelta(minutes=90)
    assert "1.5× the time" in member.learner.notices.get().text
    assert "extra time from 1× to 1.5×" in teacher.get(url("cohort_log", cohort)).text


def test_held_back_questions_stay_out_of_this_cohorts_mocks_until_it_ends(
    cohort, member, teacher, learner, django_assert_num_queries
):
    reserved = reserve(cohort.exam, 2)
    Cohort.objects.update(ends=timezone.now().date() + timedelta(days=1))
    page = url("cohort_questions", cohort)
    assert "Only practice" in said(teacher.post(page, {"action": "hold", "questions": reserved}))
    teacher.post(page, {"action": "some", "count": 8})

    with django_assert_num_queries(1):
        held = set(held_questions.held_back_from(member.learner, cohort.exam_id))
    mock = Sitting.start(member.learner)

    assert len(held) == 8
    assert len({item.question_id for item in mock.attempt.items.all()} - held - {*reserved}) == 5
    assert visibility.withheld_from(learner, cohort.exam_id) == set()
    mock.submit()
    teacher.post(page, {"action": "return", "questions": held.pop()})
    assert visibility.withheld_from(member.learner, cohort.exam_id) == held
    with time_machine.travel(timezone.now() + timedelta(days=3)):
        assert visibility.withheld_from(member.learner, cohort.exam_id) == set()


def test_questions_of_an_unreleased_mock_cannot_be_returned_to_practice(cohort, instructor):
    held_questions.hold_some(cohort, 5, by=instructor)
    assigned(cohort, source="protected", release_keys="by_hand")

    with pytest.raises(InputError, match="Release the explanations of “Mock 1” first"):
        held_questions.give_back(cohort, held_questions.held_by(cohort), by=instructor)


def test_the_list_of_questions_filters_and_holds_no_keys(cohort, teacher):
    reserve(cohort.exam, 5)

    page = teacher.get(url("cohort_questions", cohort), {"pool": "reserved", "topic": "Routing"})

    assert [row[1] for row in page.context["rows"]] == [
        "What does question q4 ask?",
        "What does question q5 ask?",
    ]
    assert "SECRET" not in page.text


def test_the_log_shows_regrades_that_touch_this_cohort(cohort, member, instructor, teacher, author):
    untouched = cohort_of(instructor, cohort.blueprint)
    mock = Sitting.start(member.learner)
    mock.submit()

    proposal = proposals.propose([mock.item(1).version], "void", [])
    proposals.record(proposal, reason="It was ambiguous.", by=author)

    assert "It was ambiguous." in teacher.get(url("cohort_log", cohort)).text
    assert "Regraded" not in teacher.get(url("cohort_log", untouched)).text


def test_deleting_a_cohort_leaves_learners_their_results(cohort, member, teacher):
    sitting = started(assigned(cohort, release_scores="by_hand", release_keys="by_hand"), member)
    sitting.answer_all().submit()
    page = url("cohort_settings", cohort)

    teacher.post(page, {"action": "delete", "name": "Autumn"})
    assert Cohort.objects.exists()
    teacher.post(page, {"action": "delete", "name": "Spring"})

    assert not Cohort.objects.exists()
    assert sitting.read()["score"]["points"] == 5


def test_a_deleted_account_is_gone_from_rosters_and_the_log(cohort, instructor, member):
    extensions.add_minutes(assigned(cohort), member, 10, by=instructor)
    rosters.add(cohort_of(instructor, cohort.blueprint), [(member.email, "")], by=instructor)
    held = personal_data.collect(member.learner)["cohorts"]
    assert (held["member_of"][0]["cohort__name"], held["extensions"][0]["minutes"]) == (
        "Spring",
        10,
    )

    users.delete(member.learner, by=member.learner)

    assert not any(each.members.exists() for each in Cohort.objects.all())
    log = json.dumps(list(AuditEntry.objects.values_list("summary", "details")))
    assert "gave 10 more minutes" in log
    assert member.email not in log


def test_the_only_instructor_of_a_cohort_with_learners_must_hand_it_on_first(cohort, instructor):
    member_of(cohort)

    with pytest.raises(InputError, match="only instructor of Spring"):
        users.delete(instructor, by=instructor)
    page = client_of(person("admin", "admin")).get(f"/admin/accounts/user/{instructor.pk}/delete/")
    assert "only instructor of Spring" in page.text
    assert 'name="post"' not in page.text

    cohort.instructors.add(person("colleague", "instructor"))
    users.delete(instructor, by=instructor)
    assert cohort.members.count() == 1


def test_a_cohort_that_goes_with_its_instructor_releases_what_it_held(cohort, instructor, member):
    sitting = started(assigned(cohort, release_scores="by_hand", release_keys="by_hand"), member)
    sitting.answer_all().submit()
    memberships.remove(member, by=instructor)

    users.delete(instructor, by=instructor)

    assert not Cohort.objects.exists()
    assert sitting.read()["score"]["points"] == 5
    assert not visibility.withheld_from(sitting.attempt.learner, cohort.exam_id)


@pytest.mark.parametrize("page", ["cohort", "assignment_start"])
def test_a_number_too_large_for_the_database_is_not_found(member, page):
    assert client_of(member.learner).get(url(page, 10**30)).status_code == 404
