"""Our adapters for django-allauth: password accounts and single sign-on."""

from typing import Any
from urllib.parse import urlsplit

from allauth.account.adapter import DefaultAccountAdapter
from allauth.core import context as current
from allauth.mfa.adapter import DefaultMFAAdapter
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from allauth.socialaccount.providers.base import AuthProcess
from django.http import HttpRequest
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext_lazy as _

from courseiva.accounts import known_browsers, languages, links, ownership, reauthentication
from courseiva.accounts.admission import admits
from courseiva.accounts.models import User
from courseiva.web import branding

# The page itself shows that these have happened.
UNSAID = {
    "account/messages/logged_in.txt",
    "account/messages/logged_out.txt",
    "account/messages/email_confirmation_sent.txt",
}


class Accounts(DefaultAccountAdapter):
    error_messages = DefaultAccountAdapter.error_messages | {
        "email_password_mismatch": _("That email and password do not match an account."),
        "email_taken": _("There is already an account with this email. Sign in instead."),
        "enter_current_password": _("That is not your current password."),
        "incorrect_password": _("That is not your current password."),
        "too_many_login_attempts": _("Too many incorrect passwords. Wait five minutes."),
    }

    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return admits(request)

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: Any) -> str:
        """Count incorrect passwords by account, and those of its known browsers apart.

        allauth's own key includes the Host header, so each made-up port would get new tries.
        """
        email = User.objects.normalize_email(credentials.get("email"))
        return f"{'known' if known_browsers.is_known(request, email) else 'new'}:{email}"

    def new_user(self, request: HttpRequest) -> User:
        """Return the account that a sign-up fills in, in the language that its owner is reading."""
        user = User(language=languages.chosen_in_footer(request))
        if translation.get_language() != user.reading_language:
            user.browser_language = translation.get_language()
        return user

    def post_login(self, request: HttpRequest, user: User, **kwargs: Any) -> Any:
        response = super().post_login(request, user, **kwargs)
        known_browsers.remember(request, response, user.email)
        return response

    def is_reauthentication_required(self, *, app: str, **kwargs: Any) -> bool:
        """Return whether the user must confirm their password or code again.

        Not right after signing in, nor if there is no password or code to ask for.
        """
        request = current.request
        if reauthentication.is_recent(request):
            return False
        can_be_asked = bool(self.get_reauthentication_methods(request.user))
        return can_be_asked and super().is_reauthentication_required(app=app, **kwargs)

    def get_login_redirect_url(self, request: Any) -> str:
        """Return the start page for the user's role."""
        if request.user.is_instructor:
            return reverse("cohorts")
        return reverse("admin:index" if request.user.is_author else "home")

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("account")

    def get_reset_password_from_key_url(self, key: str) -> str:
        """Return the reset link on our own address, whatever host the request claimed."""
        return links.absolute(urlsplit(super().get_reset_password_from_key_url(key)).path)

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        with translation.override(languages.of_address(email)):
            super().send_mail(template_prefix, email, context)

    def format_email_subject(self, subject: str) -> str:
        return f"{branding.site_name()}: {subject}"

    def add_message(self, request: Any, level: int, *args: Any, **kwargs: Any) -> None:
        if (args[0] if args else kwargs.get("message_template")) not in UNSAID:
            super().add_message(request, level, *args, **kwargs)


class SecondFactor(DefaultMFAAdapter):
    error_messages = DefaultMFAAdapter.error_messages | {"incorrect_code": _("Incorrect code.")}

    def get_totp_issuer(self) -> str:
        return branding.site_name().replace(":", "")  # apps split their label at a colon


class SingleSignOn(DefaultSocialAccountAdapter):
    def is_open_for_signup(self, request: HttpRequest, sociallogin: Any) -> bool:
        return admits(request, User.objects.normalize_email(sociallogin.user.email) or None)

    def populate_user(self, request: HttpRequest, sociallogin: Any, data: dict[str, Any]) -> Any:
        user = super().populate_user(request, sociallogin, data)
        parts = filter(None, [data.get("first_name"), data.get("last_name")])
        user.name = (data.get("name") or " ".join(parts))[:150]
        return user

    def authenticate_by_email(self, sociallogin: Any) -> Any:
        """Find the account with the provider's verified email, and hand it to this person."""
        found = super().authenticate_by_email(sociallogin)
        if found and found[0].is_active:
            connecting = sociallogin.state.get("process") == AuthProcess.CONNECT
            ownership.claim(found[0], signed_in=connecting and current.request.user == found[0])
        return found
