"""Links that open an account: for the first administrator, and to set a password."""

import secrets
from datetime import timedelta

from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.conf import settings
from django.core import signing
from django.urls import reverse
from django.utils.translation import gettext as _

from courseiva import audit
from courseiva.accounts.models import User
from courseiva.errors import InputError
from courseiva.phrases import phrase

SETUP_SALT = "courseiva.first-administrator"
SETUP_LIFE = timedelta(days=1)


def needs_administrator() -> bool:
    return not User.objects.filter(is_superuser=True).exists()


def first_administrator_path() -> str:
    key = signing.TimestampSigner(salt=SETUP_SALT, sep=".").sign(secrets.token_hex(4))
    return reverse("first_administrator", args=[key])


def opens_setup(key: str) -> bool:
    """Return whether the key is valid for creating the first administrator, and there is none."""
    try:
        signing.TimestampSigner(salt=SETUP_SALT, sep=".").unsign(key, max_age=SETUP_LIFE)
    except signing.BadSignature:
        return False
    return needs_administrator()


def password_path(user: User, *, by: User | None) -> str:
    """Return the path of a link that sets the user's password, and audit that it was issued.

    It is the same link as in a reset email: it works once, for `PASSWORD_RESET_TIMEOUT`.
    """
    if not user.is_active:
        told = _("The account of %(email)s is blocked. Make it active first.")
        raise InputError(told % {"email": user.email})
    summary = phrase("Created a link to set a password")
    audit.record(by, "password.link", summary, scope=f"user:{user.pk}")
    key = {"uidb36": user_pk_to_url_str(user), "key": default_token_generator.make_token(user)}
    return reverse("account_reset_password_from_key", kwargs=key)


def absolute(path: str) -> str:
    """Return the full URL of a path on this site, for commands and email."""
    return (settings.SITE_URL or "http://127.0.0.1:8000") + path
