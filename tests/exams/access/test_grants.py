from datetime import UTC, datetime

from django.test import Client
from django.urls import reverse

from courseiva.accounts import users
from courseiva.accounts.models import User
from courseiva.models import AuditEntry
from exams.access import grants
from exams.models import Grant
from questions.visibility import may_study
from tests.support.people import PASSWORD
from tests.support.sitting import client_of, person


def give(client, **body):
    body = {"email": "buyer@example.com", "exam": "net-100", "until": None} | body
    return client.post("/api/v1/grants", body, "application/json")


def test_a_shop_gives_access_before_sign_up_and_ends_it_after_a_refund(exam):
    shop = client_of(person("shop", "admin"))

    first, again = give(shop, email=" Buyer@Example.com"), give(shop)
    buyer = person("buyer")

    assert (first.status_code, first.json()["has_account"]) == (201, False)
    assert again.json() == first.json()
    assert may_study(buyer, exam)
    buyer.email = "moved@example.com"
    buyer.save()
    (listed,) = shop.get("/api/v1/grants", {"email": buyer.email}).json()
    assert may_study(buyer, exam)
    assert shop.post(f"/api/v1/grants/{listed['id']}/end").status_code == 200
    assert not may_study(buyer, exam)


def test_a_grant_lets_only_its_email_sign_up_on_an_invitation_only_site(exam, settings, client):
    settings.SIGN_UP_IS_OPEN, address = False, reverse("account_signup")
    shop = client_of(person("shop", "admin"))
    shop.post(f"/api/v1/grants/{give(shop, email='refunded@example.com').json()['id']}/end")
    assert "You need an invitation" in client.get(address).text

    give(shop)

    assert address in client.get(reverse("account_login")).text
    assert address not in client.get("/").text
    for email in ("other@example.com", "refunded@example.com"):
        refused = client.post(address, {"email": email, "password1": PASSWORD})
        assert "Use the email that your invitation" in refused.text
    client.post(address, {"email": "Buyer@example.com", "password1": PASSWORD})
    assert "You need an invitation" in Client().get(address).text
    assert may_study(User.objects.get(email="buyer@example.com"), exam)


def test_a_date_gives_that_whole_day_and_a_bad_request_gives_nothing(exam):
    shop = client_of(person("shop", "admin"))
    faults = [
        ({"email": "buyer"}, "not an email address"),
        ({"exam": "NONE"}, "NET-100"),
        ({"until": "2027-02-28"}, "in the past"),
        ({"until": "2027-04-01T10:00"}, "timezone"),
        ({"until": "9999-12-31"}, "less than"),
        ({"untill": "2027-04-01"}, "untill"),
    ]
    for body, cause in faults:
        reply = give(shop, **body)
        assert (reply.status_code, cause in reply.text) == (422, True), reply.text
    assert not Grant.objects.exists()

    assert give(shop, until="2027-03-01").status_code == 201
    assert Grant.objects.get().until == datetime(2027, 3, 1, 23, 59, 59, 999999, UTC)


def test_an_administrator_gives_moves_and_ends_a_grant(exam):
    admin, learner = client_of(person("admin", "admin")), person()
    sent = {"person": learner.email, "exam": exam.pk}
    add = reverse("admin:exams_grant_add")

    assert "in the past" in admin.post(add, sent | {"last_day": "2027-02-01"}).text
    admin.post(add, sent | {"last_day": "2027-03-05"})
    grant = learner.grants.get()
    admin.post(reverse("admin:exams_grant_change", args=[grant.pk]), {"last_day": "2027-04-05"})

    page = client_of(learner).get(exam.get_absolute_url())
    assert "Your last day of access is 5 Apr 2027" in page.text
    assert learner.notices.get().text == "You now have access to NET-100."
    action = {"action": "end_now", "_selected_action": grant.pk}
    admin.post(reverse("admin:exams_grant_changelist"), action)
    assert not may_study(learner, exam)
    assert AuditEntry.objects.filter(action__startswith="grant.").count() == 3


def test_a_grant_is_in_the_data_download_and_goes_with_the_account(exam):
    admin = person("admin", "admin")
    give(client_of(admin))
    buyer = person("buyer")

    assert [each["exam__code"] for each in grants.personal_data(buyer)["grants"]] == ["NET-100"]
    users.delete(buyer, by=admin)
    assert not Grant.objects.exists()
