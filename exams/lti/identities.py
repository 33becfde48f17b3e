"""The account of a person from an LMS. It is found by issuer and subject, never by email."""

import secrets

from django.db import transaction
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from courseiva import audit
from courseiva.accounts import second_factor
from courseiva.accounts.models import User
from courseiva.errors import InputError
from courseiva.phrases import Phrase, phrase
from exams.lti.messages import Person
from exams.models import Identity, Platform


def account_of(platform: Platform, person: Person) -> User | None:
    known = {"lms_identities__issuer": platform.issuer, "lms_identities__subject": person.subject}
    return User.objects.filter(**known).first()


def needs_own_sign_in(user: User) -> bool:
    """Return whether a launch is not enough, since whoever runs an LMS can launch as anyone."""
    return user.is_staff or second_factor.is_on(user)


def is_taken(email: str) -> bool:
    return User.objects.filter(email=email).exists()


def refuse_if_blocked(person: Person, user: User | None) -> None:
    """Refuse a blocked account, and a newcomer with its email, who would get a second one."""
    accounts = User.objects.filter(pk=user.pk) if user else User.objects.filter(email=person.email)
    if accounts.filter(is_active=False).exists():
        raise InputError(_("Your account on this site is blocked. Ask the site's administrator."))


def stand_in_email(platform: Platform, person: Person) -> str:
    """Return the person's own address that no mail can reach. It is the same each time."""
    digest = salted_hmac("exams.lti.email", f"{platform.issuer} {person.subject}").hexdigest()
    return f"{digest[:12]}@lms.invalid"


def _locked(platform: Platform, person: Person) -> Identity:
    rows = Identity.objects.select_for_update(no_key=True)
    return rows.get_or_create(issuer=platform.issuer, subject=person.subject)[0]


@transaction.atomic
def create_account(platform: Platform, person: Person, *, time_zone: str) -> User:
    """Return the person's new account, which has no password. Safe to repeat."""
    identity = _locked(platform, person)
    if identity.user:
        return identity.user
    emails = [person.email, stand_in_email(platform, person), f"{secrets.token_hex(6)}@lms.invalid"]
    email = next(each for each in emails if each and not is_taken(each))
    user = User.objects.create_user(email, name=person.full_name, time_zone=time_zone)
    _attach(identity, user, phrase("Account created from %(lms)s", lms=platform.name))
    return user


@transaction.atomic
def connect(platform: Platform, person: Person, user: User) -> None:
    """Let the person's launches open an account that they have just signed in to."""
    identity = _locked(platform, person)
    if identity.user not in (None, user):
        raise InputError(_("Your LMS account is already connected to another account here."))
    _attach(identity, user, phrase("Connected to an account in %(lms)s", lms=platform.name))


def _attach(identity: Identity, user: User, summary: Phrase) -> None:
    identity.user = user
    identity.save(update_fields=["user"])
    audit.record(user, "lms.connected", summary, scope=f"user:{user.pk}")


@transaction.atomic
def make_instructor(platform: Platform, user: User) -> None:
    if user.is_instructor or user.is_superuser:
        return
    user.is_instructor = True
    user.save(update_fields=["is_instructor"])
    user.lms_identities.update(made_instructor=True)
    summary = phrase("Given the instructor role by %(lms)s", lms=platform.name)
    audit.record(None, "user.changed", summary, scope=f"user:{user.pk}")


def end_instructor_role(user: User) -> None:
    """Take the role from someone who had it from an LMS and now teaches nothing."""
    if not user.taught_cohorts.exists():
        take_back_role(user)


def take_back_role(user: User) -> None:
    """End an instructor role that an LMS gave. The next launch as a teacher gives it again."""
    if user.lms_identities.filter(made_instructor=True).exists():
        user.is_instructor = False
        user.save(update_fields=["is_instructor"])
        user.lms_identities.update(made_instructor=False)
        summary = phrase("No longer an instructor in any LMS course")
        audit.record(None, "user.changed", summary, scope=f"user:{user.pk}")
