"""Two-factor sign-in. allauth does the work; this is what administrators need of it."""

from allauth.mfa.models import Authenticator

from courseiva import audit
from courseiva.accounts.models import User
from courseiva.phrases import phrase


def is_on(user: User) -> bool:
    return bool(Authenticator.objects.filter(user=user, type=Authenticator.Type.TOTP).exists())


def remove(user: User, *, by: User | None) -> None:
    removed, _ = Authenticator.objects.filter(user=user).delete()
    if removed:
        audit.record(
            by, "two_factor.removed", phrase("Removed two-factor sign-in"), scope=f"user:{user.pk}"
        )
