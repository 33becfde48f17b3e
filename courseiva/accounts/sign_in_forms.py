"""allauth's sign-in and sign-up forms, with our fields and wording."""

from typing import Any

from allauth.account import forms as account_forms
from allauth.account.utils import get_next_redirect_url
from allauth.core import context
from allauth.mfa.base import forms as mfa_forms
from allauth.socialaccount import forms as social_forms
from django import forms
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.db import IntegrityError, transaction
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from courseiva.accounts.admission import admits
from courseiva.accounts.forms import PASSWORD_ADVICE
from courseiva.accounts.models import User, time_zones
from courseiva.site import terms


def _admitted(email: str) -> str:
    if not admits(context.request, email):
        raise forms.ValidationError(_("Use the email that your invitation is for."))
    return email


class OurWording:
    fields: dict[str, forms.Field]
    labels = {
        "login": _("Email"),
        "email": _("Email"),
        "password": _("Password"),
        "remember": _("Keep me signed in on this device"),
        "password1": _("Password"),
        "oldpassword": _("Current password"),
        "password2": _("Repeat the password"),
    }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, field in self.fields.items():
            field.label = self.labels.get(name, field.label)
            field.help_text = PASSWORD_ADVICE if name == "password1" else ""
            field.widget.attrs.pop("placeholder", None)  # they only repeat the labels


class SignInForm(OurWording, account_forms.LoginForm):
    pass


class NewPassword(OurWording):
    labels = OurWording.labels | {"password1": _("New password")}


class ChangePasswordForm(NewPassword, account_forms.ChangePasswordForm):
    pass


class SetPasswordForm(OurWording, account_forms.SetPasswordForm):
    pass


class AskForResetForm(OurWording, account_forms.ResetPasswordForm):
    pass


class ResetPasswordForm(NewPassword, account_forms.ResetPasswordKeyForm):
    pass


class WithRecoveryAdvice:
    fields: dict[str, forms.Field]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["code"].help_text = _(
            "If you lost your authenticator app, type one of your recovery codes."
        )


class SecondFactorForm(WithRecoveryAdvice, mfa_forms.AuthenticateForm):
    pass


class SecondFactorAgainForm(WithRecoveryAdvice, mfa_forms.ReauthenticateForm):
    pass


class SignUpForm(OurWording, account_forms.SignupForm):
    name = forms.CharField(
        label=_("Name"),
        max_length=150,
        required=False,
        widget=forms.TextInput({"autocomplete": "name"}),
    )
    time_zone = forms.CharField(required=False, widget=forms.HiddenInput)  # the browser's guess

    field_order = ["name", "email", "password1"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.terms = terms.required()
        if self.terms:
            self.fields["terms"] = terms.AcceptanceField(self.terms)

    def clean_email(self) -> str:
        return _admitted(super().clean_email())

    def try_save(self, request: HttpRequest) -> Any:
        try:
            with transaction.atomic():
                return super().try_save(request)
        except IntegrityError:  # a double click, whose first request has made the account
            messages.info(request, _("That account has just been created. Sign in."))
            return None, redirect_to_login(get_next_redirect_url(request) or "/")

    def signup(self, request: HttpRequest, user: User) -> None:
        user.name = self.cleaned_data["name"]
        if self.cleaned_data["time_zone"] in time_zones():
            user.time_zone = self.cleaned_data["time_zone"]
        user.save()
        terms.accept(user, self.terms)


class SingleSignOnForm(OurWording, social_forms.SignupForm):
    """The sign-up form shown when the provider did not give a usable email."""

    def clean_email(self) -> str:
        return _admitted(super().clean_email())
