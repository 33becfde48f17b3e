from datetime import UTC, date, datetime

import pytest
from django.core.management import call_command
from django.urls import reverse

from analytics.habits import mail, preferences
from analytics.planning import plans
from exams.cohorts import administration, memberships
from exams.models import Grant
from questions import visibility
from questions.images import digest_of
from questions.models import Exam
from tests.support import access, banks, cohorts, guides
from tests.support.practising import Practice
from tests.support.sitting import Sitting, client_of, person


def start(learner):
    return client_of(learner).post("/api/v1/attempts", {"exam": "NET-100"}, "application/json")


def test_import_sets_access_and_a_later_import_keeps_it(db, tmp_path):
    file = tmp_path / "bank.gift"
    file.write_text("Is it? {T}")

    def imported(*flags):
        call_command("import", file, "--exam", "NET-100", "--publish", *flags)
        return Exam.objects.get().access

    assert imported("--access", "restricted") == "restricted"
    assert imported() == imported("--access", "open", "--dry-run") == "restricted"
    assert imported("--access", "open") == "open"


def test_an_open_exam_costs_no_query(db, django_assert_num_queries):
    exam, learner = banks.published(1).exam, person()

    with django_assert_num_queries(0):
        assert visibility.may_study(learner, exam)


def test_without_access_a_learner_is_told_how_to_get_it(exam, client):
    learner = person()

    refusal, page = start(learner), client_of(learner).get("/exams/net-100/practice/")

    assert (refusal.status_code, page.status_code) == (403, 403)
    assert "Buy a <seat>. https://shop.example/" in refusal.json()["detail"]
    for shown in (page, client.get(exam.get_absolute_url())):
        assert "Buy a &lt;seat&gt;." in shown.text
        assert 'href="https://shop.example/"' in shown.text
        assert "/mock/" not in shown.text
    assert "Exams that need access" in client_of(learner).get("/study/").text
    assert not learner.attempts.exists()


def test_when_access_ends_open_attempts_finish_and_results_stay(exam, blueprint, time_machine):
    learner = person()
    access.granted(learner, exam, until=datetime(2027, 3, 1, 8, 10, tzinfo=UTC))
    plans.save(learner, blueprint, exam_date=date(2027, 3, 22), minutes=30)
    preferences.open_feed(learner)
    chosen, client = preferences.of(learner), client_of(learner)
    feed = reverse("calendar_feed", args=[chosen.feed_key])
    image = reverse("image", args=[digest_of(guides.SUBNETS.images[0].data)])
    mock, practice = Sitting.start(learner), Practice.start(learner, count=1)
    unseen = exam.questions.filter(items=None).first()
    bookmark = reverse("annotate", args=[unseen.pk]), {"bookmark": "on"}
    assert "VEVENT" in client.get(feed).text
    assert mail.daily_reminder(chosen)
    assert (client.get(image).status_code, client.post(*bookmark).status_code) == (200, 302)

    time_machine.move_to("2027-03-01 08:11Z")

    assert "VEVENT" not in client.get(feed).text
    assert (mail.daily_reminder(chosen), mail.weekly_summary(chosen)) == (None, None)
    assert (client.get(image).status_code, client.post(*bookmark).status_code) == (404, 404)
    assert start(learner).status_code == 200  # the open one
    assert mock.answer_all().submit()["score"]["points"] == 3
    assert "SECRET explanation" in practice.answer(1, correctly=True).text
    assert start(learner).status_code == 403
    assert client.get(mock.attempt.get_absolute_url()).status_code == 200
    for name in ("history", "readiness"):
        page = client.get(reverse(name, args=[exam.slug]))
        assert (page.status_code, "ended on 1 Mar 2027" in page.text) == (200, True)
    assert "Your access has ended" in client.get("/study/").text
    result = {"sat": "2027-03-01", "passed": "yes"}
    recorded = client.post(reverse("own_result", args=[exam.slug]), result, follow=True)
    assert (recorded.status_code, learner.real_results.count()) == (200, 1)


def test_a_cohort_gives_access_to_its_members_until_its_last_day_is_over(blueprint, time_machine):
    teacher, exam = person("teacher", "instructor"), blueprint.exam
    cohort = cohorts.cohort_of(teacher, blueprint, ends=date(2027, 3, 2), time_zone="Asia/Tokyo")
    stays, leaves = cohorts.member_of(cohort, "stays"), cohorts.member_of(cohort, "leaves")
    assignment, invited = cohorts.assigned(cohort), person("invited")
    cohort.members.create(email=invited.email)
    memberships.remove(leaves, by=teacher)

    time_machine.move_to("2027-03-02 14:59Z")
    people = (stays.learner, leaves.learner, invited)
    assert [visibility.may_study(each, exam) for each in people] == [True, False, False]

    time_machine.move_to("2027-03-02 15:00Z")
    client = client_of(stays.learner)
    refusal = client.get(assignment.start_url).text
    assert "Your access ended on 2 Mar 2027" in refusal
    assert "You can still see your results" not in refusal  # they have none
    assert client.post(assignment.start_url).status_code == 403
    assert assignment.title not in client.get("/study/").text

    administration.change(cohort, {"ends": date(2027, 3, 9)}, by=teacher)
    assert client.post(assignment.start_url).status_code == 302


@pytest.mark.parametrize(("source", "status"), [("api", 403), ("administrator", 201)])
def test_an_owner_can_choose_which_instructors_hand_out_an_exam(exam, source, status):
    access.restrict(exam, any_instructor_may_teach=False)
    teacher = person("teacher", "instructor")
    client, body = client_of(teacher), {"name": "Spring", "exam": "NET-100"}
    assert start(teacher).status_code == 403
    assert "Ask an administrator for access" in client.get("/cohorts/new/").text

    access.granted(teacher, exam, source=Grant.Source(source))

    assert client.post("/api/v1/cohorts", body, "application/json").status_code == status


def test_an_instructor_is_told_that_removing_or_deleting_ends_access(blueprint):
    teacher = person("teacher", "instructor")
    cohort, desk = cohorts.cohort_of(teacher, blueprint), client_of(teacher)
    chosen = {"action": "remove", "members": cohorts.member_of(cohort).pk}

    assert "They lose the access" in desk.post(cohorts.url("cohort_learners", cohort), chosen).text
    assert "learners lose the access" in desk.get(cohorts.url("cohort_settings", cohort)).text
