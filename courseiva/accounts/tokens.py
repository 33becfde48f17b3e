"""Issuing, recognizing and revoking API tokens."""

import hashlib
import secrets

from django.db.models import CharField
from django.utils.translation import gettext as _

from courseiva import audit
from courseiva.accounts.models import ApiToken, User
from courseiva.db.prepared import Blank, Prepared
from courseiva.errors import InputError
from courseiva.phrases import phrase

PREFIX = "cv_"  # lets a secret scanner recognize one

_owner = Prepared(
    lambda: User.objects.filter(api_tokens__digest=Blank("digest", CharField()), is_active=True)
)


def _digest(token: str) -> str:
    """Return a fast hash, which is enough: unlike a password, a token has 256 random bits."""
    return hashlib.sha256(token.encode()).hexdigest()


def issue(user: User, name: str = "Command line") -> str:
    """Create an API token and return it. This is the only time that it can be seen."""
    if not 0 < len(name) <= 80:
        raise InputError(_("A token's name must have 1 to 80 characters."))
    token = PREFIX + secrets.token_urlsafe(32)
    ApiToken.objects.create(user=user, name=name, digest=_digest(token), ending=token[-4:])
    return token


def owner_of(token: str) -> User | None:
    try:
        return _owner.get(digest=_digest(token))
    except User.DoesNotExist:
        return None


def revoke(token: ApiToken, *, by: User) -> None:
    summary = phrase("Revoked the API token ending in %(ending)s", ending=token.ending)
    audit.record(by, "token.revoked", summary, scope=f"user:{token.user_id}")
    token.delete()
