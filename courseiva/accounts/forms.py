"""Forms of the account pages."""

from typing import Any

from django import forms
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from courseiva.accounts import languages
from courseiva.accounts.models import User, time_zones

PASSWORD_ADVICE = _("Use at least 8 characters. A few unrelated words make a good password.")


class FirstAdministratorForm(forms.ModelForm):
    password = forms.CharField(
        label=_("Password"),
        strip=False,
        help_text=PASSWORD_ADVICE,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )

    class Meta:
        model = User
        fields = ["name", "email"]

    def clean(self) -> dict[str, Any]:
        values = self.cleaned_data
        super().clean()
        if "password" in values:
            person = User(email=values.get("email", ""), name=values.get("name", ""))
            try:
                validate_password(values["password"], person)
            except ValidationError as error:
                self.add_error("password", error)
        return values


def _time_zone_choices() -> list[tuple[str, str]]:
    return [(name, name.replace("_", " ")) for name in time_zones()]


def _language_choices() -> list[tuple[str, str]]:
    return [("", str(_("Same as the browser"))), *languages.offered()]


class ProfileForm(forms.ModelForm):
    time_zone = forms.ChoiceField(
        label=_("Time zone"),
        choices=_time_zone_choices,
        help_text=_("Used for deadlines and the study plan."),
    )
    language = forms.ChoiceField(
        label=_("Language"),
        choices=_language_choices,
        required=False,
        help_text=_("For pages and email. Questions stay in the language of their exam."),
    )

    class Meta:
        model = User
        fields = ["name", "language", "time_zone"]
        widgets = {"name": forms.TextInput({"autocomplete": "name"})}


class TokenForm(forms.Form):
    name = forms.CharField(label=_("What is it for?"), max_length=80)


class DeletionForm(forms.Form):
    sure = forms.BooleanField(label=_("I understand that this cannot be undone"))
