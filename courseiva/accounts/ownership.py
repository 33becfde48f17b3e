"""Handing an account to the owner of its email.

Where emails are not verified, anyone may have signed up with an address before its owner came.
"""

from collections.abc import Callable

from allauth.account.models import EmailAddress
from allauth.socialaccount.models import SocialAccount
from django.db import transaction
from django.urls import reverse

from courseiva import notices
from courseiva.accounts import second_factor
from courseiva.accounts.models import User
from courseiva.phrases import phrase
from courseiva.plugins import Plugins

CLAIMING_HOOKS = Plugins[Callable[[User], None]]("ACCOUNT_CLAIMING_HOOKS")


@transaction.atomic
def claim(user: User, *, signed_in: bool) -> None:
    """Mark the email as verified, and the first time remove every earlier way into the account.

    Someone who is `signed_in` to it already keeps their password, second factor and tokens.
    """
    address, _created = EmailAddress.objects.get_or_create(user=user, email=user.email)
    if address.verified:
        return
    address.set_verified()
    address.set_as_primary(conditional=True)
    SocialAccount.objects.filter(user=user).delete()
    if signed_in:
        return
    if user.has_usable_password():
        text = phrase(
            "You now sign in with single sign-on. To protect this account, its earlier password, "
            "two-factor sign-in and API tokens were removed. You can set them again."
        )
        notices.notify([user.pk], text, reverse("account"))
    user.api_tokens.all().delete()
    for hook in CLAIMING_HOOKS:
        hook(user)
    second_factor.remove(user, by=user)
    user.set_unusable_password()  # a new random value, which ends every session
    user.save(update_fields=["password"])
