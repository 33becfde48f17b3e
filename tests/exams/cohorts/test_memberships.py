from datetime import timedelta
from decimal import Decimal

import pytest
import time_machine
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.utils import timezone

from courseiva.accounts.models import User
from courseiva.background.sweep import run_sweep
from courseiva.mail import delivery
from exams.cohorts import administration, invitations, rosters
from exams.models import Cohort
from tests.support.cohorts import said, url
from tests.support.sitting import client_of, person

ROSTER = (
    b"Name,Email\nOne,one@example.com\nAgain,ONE@example.com\nBad,nobody\nIn,member@example.com"
)


@pytest.fixture
def invited(cohort, instructor):
    return lambda email: rosters.add(cohort, [(email, "=On the roster")], by=instructor)[0]


@pytest.fixture
def mail(settings, mail_server):
    settings.MAIL_ENABLED, settings.SITE_URL = True, "https://exams.example.com"
    settings.EMAIL_HOST, settings.EMAIL_PORT = mail_server.server_address
    return mail_server.inbox


def sweep_and_send():
    assert run_sweep() == []
    delivery.send_due()


def sign_up(browser, email):
    browser.post("/accounts/signup/", {"email": email, "password1": "correct horse battery"})
    return User.objects.filter(email=email).exists()


def test_the_preview_sorts_a_roster_and_confirming_twice_adds_it_once(cohort, member, teacher):
    page = url("cohort_roster", cohort)

    shown = teacher.post(page, {"file": SimpleUploadedFile("class.csv", ROSTER)}).context

    groups = [getattr(shown["preview"], name) for name in ("new", "duplicates", "bad", "present")]
    assert [[each.row for each in group] for group in groups] == [[2], [3], [4], [5]]
    assert cohort.members.count() == 1
    for _ in range(2):
        teacher.post(page, {"people": shown["people"]})
    assert sorted(each.display_name for each in cohort.members.all()) == ["One", member.email]


def test_an_instructor_on_their_own_roster_is_left_out(cohort, instructor, teacher):
    file = SimpleUploadedFile("class.csv", f"Email\n{instructor.email}\na@example.com".encode())

    preview = teacher.post(url("cohort_roster", cohort), {"file": file}).context["preview"]

    assert [each.email for each in preview.new] == ["a@example.com"]
    assert [each.problem for each in preview.left_out] == ["An instructor of this cohort."]


def test_a_roster_shows_and_changes_nothing_of_an_account_until_it_joins(cohort, teacher, invited):
    holder = person("holder", time_multiplier=Decimal("1.25"))
    User.objects.filter(pk=holder.pk).update(name="Private name")
    row = invited(holder.email)
    page = url("cohort_learners", cohort)

    assert b"1.25\xc3\x97" not in teacher.get(page).content
    teacher.post(page, {"action": "time", "members": row.pk, "multiplier": 2, "confirmed": 1})
    browser = client_of(holder)
    asked = browser.get(holder.notices.get().url)

    assert b"Your answers, scores and readiness in NET-100" in asked.content
    assert not holder.memberships.exists()
    assert User.objects.get(pk=holder.pk).time_multiplier == Decimal("1.25")
    browser.post(invitations.path_for(row))
    assert holder.memberships.get() == row
    assert User.objects.get(pk=holder.pk).time_multiplier == 2


def test_signing_up_with_a_listed_address_does_not_reveal_the_invitation(cohort, invited):
    early = person("early")
    rows = [invited(email) for email in ("early@example.com", "late@example.com")]

    assert rows[0].invitation_key in client_of(early).get("/cohorts/").text
    assert rows[1].invitation_key not in client_of(person("late")).get("/cohorts/").text


def test_a_code_is_taken_as_typed_and_fills_the_roster_row(cohort, invited):
    row, browser = invited("learner@example.com"), client_of(person())

    asked = browser.post("/cohorts/", {"code": f" {cohort.spaced_code.lower()} "})
    browser.post(asked.url)

    assert cohort.members.joined().get() == row
    assert "No cohort can be joined" in browser.post("/cohorts/", {"code": "WRONG"}).text


def test_an_invitation_works_once_even_under_another_address(cohort, invited, teacher):
    link = invitations.path_for(invited("work@example.com"))
    invited("home@example.com")

    assert "they could not use it" in said(teacher.post(link))
    client_of(person("home")).post(link)

    assert [(each.email, bool(each.learner)) for each in cohort.members.all()] == [
        ("home@example.com", True)
    ]
    assert client_of(person("other")).post(link).status_code == 404


def test_a_replaced_or_switched_off_code_admits_nobody(cohort, instructor, client):
    old = url("cohort_join", cohort.join_code)
    administration.replace_code(cohort, by=instructor)
    new = url("cohort_join", cohort.join_code)
    assert [client.get(link).status_code for link in (old, new)] == [404, 200]

    administration.change(cohort, {"code_admits": False}, by=instructor)

    assert client.get(new).status_code == 404


def test_where_sign_up_is_by_invitation_a_link_opens_it(cohort, invited, settings):
    settings.SIGN_UP_IS_OPEN = False
    personal, general = Client(), Client()
    personal.get(invitations.path_for(invited("listed@example.com")))
    general.get(url("cohort_join", cohort.join_code))

    assert not sign_up(Client(), "listed@example.com")
    assert not sign_up(personal, "friend@example.com")
    assert sign_up(personal, "listed@example.com")
    assert sign_up(general, "anyone@example.com")
    for browser in (personal, general):
        assert "You are invited to" in browser.get("/cohorts/").text


def test_without_mail_the_links_are_there_to_copy(cohort, invited, teacher, mailoutbox):
    link = "http://testserver" + invitations.path_for(invited("one@example.com"))
    run_sweep()

    assert mailoutbox == []
    assert link in teacher.get(url("cohort_learners", cohort)).text
    sheet = teacher.get(url("cohort_invitations", cohort)).text
    assert sheet.splitlines()[1] == f"'=On the roster,one@example.com,{link}"


def test_with_mail_each_person_gets_their_link_once(mail, invited):
    row = invited("one@example.com")

    sweep_and_send()
    sweep_and_send()

    [message] = mail
    assert message["To"] == "one@example.com"
    assert "https://exams.example.com" + invitations.path_for(row) in message.get_content()
    assert "scores and readiness in NET-100" in message.get_content()


def test_the_mail_names_the_instructors(mail, invited, cohort, instructor):
    cohort.instructors.add(colleague := person("colleague", "instructor"))
    invited("one@example.com")

    sweep_and_send()

    assert f"\nTaught by {instructor}, {colleague}" in mail[0].get_content()


def test_mail_that_fails_is_shown_and_tried_again(mail, mail_server, invited, cohort, teacher):
    invited("one@example.com")
    invited("gone@example.com")
    mail_server.refusals = {"one@example.com": "451 busy", "gone@example.com": "550 unknown"}
    sweep_and_send()
    shown = teacher.get(url("cohort_learners", cohort)).text
    assert (shown.count("Email failed"), shown.count("Email failed, retrying")) == (2, 1)

    mail_server.refusals = {}
    with time_machine.travel(timezone.now() + timedelta(minutes=3)):
        sweep_and_send()

    assert [message["To"] for message in mail] == ["one@example.com"]
    assert "Invited on" in teacher.get(url("cohort_learners", cohort)).text


def test_an_invitation_is_not_sent_once_it_is_withdrawn_nor_twice_if_asked_again(mail, invited):
    removed, kept = invited("removed@example.com"), invited("kept@example.com")
    run_sweep()

    removed.delete()
    invitations.queue_mail([kept])
    sweep_and_send()

    assert [message["To"] for message in mail] == ["kept@example.com"]


def test_a_learner_can_leave(cohort, member, teacher):
    client_of(member.learner).post(url("cohort", cohort))

    assert member.email not in teacher.get(url("cohort_learners", cohort)).text


def test_the_api_creates_a_cohort_for_instructors_only_and_joins_by_code(cohort, teacher, learner):
    def post(browser, route, **body):
        return browser.post(f"/api/v1/{route}", body, "application/json")

    student = client_of(learner)
    made = post(teacher, "cohorts", name="Autumn", exam="net-100")
    code = made.json()["join_code"]

    assert made.status_code == 201
    assert [post(student, "cohorts/join", code=code).status_code for _ in range(2)] == [200, 200]
    assert Cohort.objects.get(pk=made.json()["id"]).members.get().learner == learner
    assert post(student, "cohorts/join", code="WRONG").status_code == 404
    assert post(student, "cohorts", name="Mine", exam="NET-100").status_code == 403
    assert post(Client(), "cohorts/join", code=code).status_code == 401
    assert post(teacher, "cohorts", name=" ", exam="NET-100").status_code == 422
    assert post(teacher, "cohorts", name="Autumn", exam="NONE").status_code == 422
