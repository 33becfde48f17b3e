import csv
from datetime import date
from functools import partial

import pytest
from django.test import Client
from django.urls import reverse

from courseiva.accounts.models import User
from courseiva.errors import InputError
from exams.access import codes
from exams.models import AccessCode, CodeBatch, Grant
from questions.visibility import may_study
from tests.exams.test_races import at_once
from tests.support import access, banks, cohorts
from tests.support.people import PASSWORD
from tests.support.sitting import client_of, person


def enter(learner, code):
    return client_of(learner).post("/access/", {"code": str(code)})


def test_an_administrator_makes_exports_and_withdraws_a_batch(exam):
    admin, learner = client_of(person("admin", "admin")), person()
    add = reverse("admin:exams_codebatch_add")
    terms = {"name": "Order 7", "exam": exam.pk, "count": 3, "seats": 2}
    assert "Enter the last day of access or" in admin.post(add, terms).text

    admin.post(add, terms | {"days": 30})
    export = reverse("admin:exams_codebatch_export", args=[CodeBatch.objects.get().pk, "csv"])
    file = admin.get(export, headers={"Accept-Language": "es"})  # a CSV file stays in English
    rows = list(csv.DictReader(file.content.decode("utf-8-sig").splitlines()))

    assert len({row["Code"] for row in rows}) == 3
    link = rows[0]["Link"][rows[0]["Link"].index("/access/") :]
    assert f'value="{rows[0]["Code"]}"' in client_of(learner).get(link).text
    assert not may_study(learner, exam)  # following the link takes no seat
    enter(learner, " " + rows[0]["Code"].lower().replace("-", "\u2013"))
    assert may_study(learner, exam)
    action = {"action": "withdraw_and_end", "_selected_action": learner.grants.get().code_id}
    admin.post(reverse("admin:exams_accesscode_changelist"), action)
    assert not may_study(learner, exam)
    assert "withdrawn" in enter(person("next"), rows[0]["Code"]).text


def test_a_seat_is_taken_once_and_deleting_the_account_does_not_free_it(exam):
    code, first = access.code_for(exam, seats=2), person("first")

    assert enter(first, code).url == enter(first, code).url == exam.get_absolute_url()
    assert enter(person("second"), code).status_code == 302
    first.delete()

    assert "no uses left" in enter(person("third"), code).text


def test_codes_add_up_and_one_that_would_give_nothing_is_not_used(exam, time_machine):
    learner, first = person(), access.code_for(exam)
    dated = access.code_for(exam, days=None, last_day=date(2027, 3, 20))
    capped = access.code_for(exam, last_day=date(2027, 5, 5))

    ends = [codes.redeem(each, learner).until.date() for each in (first, access.code_for(exam))]
    assert ends == [date(2027, 3, 31), date(2027, 4, 30)]
    assert codes.redeem(capped, learner).until.date() == date(2027, 5, 5)
    assert "would not extend" in enter(learner, dated).text

    time_machine.move_to("2027-05-06 00:01Z")
    assert "already used" in enter(learner, first).text
    assert "expired" in enter(learner, dated).text
    assert (
        "open to everyone"
        in enter(learner, access.code_for(banks.published(1, code="X").exam)).text
    )
    assert AccessCode.objects.filter(used=0).count() == 2


def test_guessing_is_limited_by_account_and_by_address(exam, settings, time_machine):
    settings.HOURLY_LIMITS = settings.HOURLY_LIMITS | {
        "access_code": 3,
        "access_code_per_account": 2,
    }
    code, guesser = access.code_for(exam, seats=9), person("guesser")

    assert [enter(guesser, each).status_code for each in ("A", "B", code)] == [200, 200, 429]
    assert [enter(person(f"class{n}"), code).status_code for n in range(4)] == [302] * 4
    visitor = partial(Client().post, "/access/")
    assert [visitor({"code": each}).status_code for each in ("C", code.code)] == [200, 429]

    time_machine.shift(3601)
    assert enter(guesser, code).status_code == 302


def test_every_place_that_takes_a_join_code_shares_that_limit(blueprint, settings):
    settings.HOURLY_LIMITS = settings.HOURLY_LIMITS | {"access_code_per_account": 3}
    cohort = cohorts.cohort_of(person("teacher", "instructor"), blueprint)

    def statuses(client, code):
        return [
            client.get(f"/join/{code}/").status_code,
            client.post("/cohorts/", {"code": code}).status_code,
            client.post("/api/v1/cohorts/join", {"code": code}, "application/json").status_code,
        ]

    guesser, classmate = person("guesser"), client_of(person("classmate"))
    assert statuses(client_of(guesser), "ABCDEFGHJK") == [404, 200, 404]
    assert statuses(client_of(guesser), cohort.join_code) == [429, 429, 429]
    assert not may_study(guesser, blueprint.exam)
    assert statuses(classmate, cohort.join_code) == [200, 302, 200]
    assert statuses(classmate, cohort.join_code) == [302, 302, 200]


def test_a_code_lets_a_visitor_sign_up_on_an_invitation_only_site(exam, settings, client):
    settings.SIGN_UP_IS_OPEN, code = False, access.code_for(exam)

    sign_up = client.post("/access/", {"code": code.code}).url
    page = client.post(sign_up, {"email": "new@example.com", "password1": PASSWORD}, follow=True)
    assert f'value="{code}"' in page.text
    client.post("/access/", {"code": str(code)})

    assert may_study(User.objects.get(email="new@example.com"), exam)
    assert "no uses left" in Client().post("/access/", {"code": code.code}).text


def test_a_code_in_the_wrong_box_leads_to_its_own_page(blueprint):
    cohort = cohorts.cohort_of(person("teacher", "instructor"), blueprint)

    assert enter(person(), cohort.spaced_code).url == f"/join/{cohort.join_code}/"
    code = access.code_for(blueprint.exam)
    reply = client_of(person("other")).post("/cohorts/", {"code": str(code)})
    assert reply.url == f"/access/?code={code.code}"


@pytest.mark.postgresql_only
@pytest.mark.django_db(transaction=True)
def test_people_who_race_for_seats_and_click_twice_get_only_the_seats_there_are():
    exam = banks.published(1).exam
    access.restrict(exam)
    code, people = access.code_for(exam, seats=3), [person(f"p{n}") for n in range(6)]

    def redeem(learner):
        try:
            return codes.redeem(code, learner).learner_id
        except InputError:
            return None

    winners = at_once(*(partial(redeem, learner) for learner in people * 2))

    code.refresh_from_db()
    assert (code.used, Grant.objects.count(), winners.count(None)) == (3, 3, 6)
