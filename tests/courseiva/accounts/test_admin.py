import pytest
from allauth.mfa.totp.internal.auth import TOTP, generate_totp_secret
from django.contrib.admin.models import LogEntry
from django.urls import reverse

from courseiva.accounts import links, tokens
from courseiva.accounts.models import User
from courseiva.models import AuditEntry

USERS = "/admin/accounts/user/"


@pytest.fixture
def admin(client, administrator):
    client.force_login(administrator)
    return client


def edit(admin, user, **changes):
    fields = {"email": user.email, "time_zone": "UTC", "time_multiplier": 1, "is_active": "on"}
    return admin.post(f"{USERS}{user.pk}/change/", fields | changes)


@pytest.mark.parametrize("role", ["learner", "instructor"])
def test_the_admin_is_closed_to(client, new_user, role):
    client.force_login(new_user("someone@example.com", role))

    assert client.get("/admin/", follow=True).status_code == 403


@pytest.mark.parametrize("model", ["accounts_user", "accounts_apitoken", "courseiva_auditentry"])
def test_only_an_administrator_sees(admin, author, model):
    page = reverse(f"admin:{model}_changelist")
    tokens.issue(author)
    assert admin.get(page).status_code == 200

    admin.force_login(author)

    assert admin.get(page).status_code == 403


def test_extra_time_is_checked_and_logged(admin, learner):
    assert "less than or equal to 4" in edit(admin, learner, time_multiplier=5).text

    edit(admin, learner, time_multiplier="1.5")

    assert AuditEntry.objects.get(scope=f"user:{learner.pk}").details == {"time_multiplier": "1.5"}


def test_a_changed_email_no_longer_resets_the_password(admin, learner, mailoutbox):
    links.password_path(learner, by=None)  # makes allauth note the address

    edit(admin, learner, email="Moved@example.com")

    admin.logout()
    for email in ("learner@example.com", "moved@example.com"):
        admin.post("/accounts/password/reset/", {"email": email})
    assert [mail.to for mail in mailoutbox] == [["moved@example.com"]]


def test_the_only_administrator_cannot_lock_the_site(admin, administrator):
    assert "only administrator" in edit(admin, administrator).text
    deleted = admin.post(f"{USERS}{administrator.pk}/delete/", {"post": "yes"}, follow=True)

    assert "only administrator" in deleted.text
    assert User.objects.get().is_superuser


def test_a_delete_page_says_why_an_account_must_stay_and_has_no_button(admin, administrator):
    page = admin.get(f"{USERS}{administrator.pk}/delete/").text

    assert "only administrator" in page
    assert 'name="post"' not in page


def test_deleting_an_account_leaves_its_email_in_no_log(admin, learner):
    edit(admin, learner, time_multiplier=2)

    admin.post(f"{USERS}{learner.pk}/delete/", {"post": "yes"})

    assert not User.objects.filter(pk=learner.pk).exists()
    assert "learner@" not in str([*AuditEntry.objects.values(), *LogEntry.objects.values()])


def test_a_leaked_token_is_revoked(admin, learner):
    token = tokens.issue(learner)
    chosen = {"action": "revoke", "_selected_action": learner.api_tokens.get().pk}

    admin.post("/admin/accounts/apitoken/", chosen)

    assert tokens.owner_of(token) is None


def test_a_lost_second_factor_is_removed(admin, learner):
    TOTP.activate(learner, generate_totp_secret())

    admin.post(USERS, {"action": "remove_two_factor", "_selected_action": learner.pk})

    assert not learner.authenticator_set.exists()


def test_the_audit_log_names_what_an_entry_is_about(admin, new_user):
    someone = new_user("someone@example.com")
    for scope in (f"user:{someone.pk}", "cohort:999"):
        AuditEntry.objects.create(action="changed", summary="Changed", scope=scope)

    page = admin.get(reverse("admin:courseiva_auditentry_changelist")).text

    assert f'?q=user%3A{someone.pk}" dir="auto">{someone}</a>' in page
    assert ">cohort:999</a>" in page  # it has been deleted


def test_history_names_a_changed_field_in_the_readers_language(admin, author):
    edit(admin, author, time_multiplier=2)

    page = admin.get(f"{USERS}{author.pk}/history/", headers={"accept-language": "es"}).text

    assert "multiplicador de tiempo" in page
