"""The form of the site's settings."""

import re
from collections.abc import Callable
from typing import Any

from django import forms
from django.core.validators import URLValidator, validate_email
from django.utils.translation import gettext_lazy as _

from courseiva.errors import InputError
from courseiva.site import current, images
from courseiva.site.models import SiteImage, SiteSettings

MOST_LINKS = 12
_LINK = re.compile(r"(?P<label>.+?)(?:\s*[:=–-])?[\s|,]+(?P<address>[^\s|]+)")
_MARKDOWN_LINK = re.compile(r"\[(?P<label>.+)\]\((?P<address>\S+)\)")
_STARTS = ("http://", "https://", "mailto:", "www.", "/")


class ColorField(forms.CharField):
    def to_python(self, value: Any) -> str:
        code = (super().to_python(value) or "").lower().removeprefix("#")
        if code and not re.fullmatch(r"[0-9a-f]{3}|[0-9a-f]{6}", code):
            raise forms.ValidationError(_("Enter the color as a hex code, such as #0b7a5c."))
        return code and "#" + (code if len(code) == 6 else "".join(digit * 2 for digit in code))


class LinksField(forms.CharField):
    """A link on each line: its label, and then its address."""

    def clean(self, value: Any) -> list[list[str]]:
        lines = filter(None, map(str.strip, super().clean(value).splitlines()))
        links = [self._link(line) for line in lines]
        if len(links) > MOST_LINKS:
            raise forms.ValidationError(_("The limit is %(most)d links.") % {"most": MOST_LINKS})
        return links

    def _link(self, line: str) -> list[str]:
        found = _MARKDOWN_LINK.fullmatch(line) or _LINK.fullmatch(line)
        if not found or not found["address"].lower().startswith(_STARTS):
            told = _("“%(line)s” needs a label and then an address, such as https://example.com.")
            raise forms.ValidationError(told % {"line": line})
        address = re.sub(r"(?i)^(?=www\.)", "https://", found["address"])
        try:
            if address.lower().startswith("mailto:"):
                validate_email(address.partition(":")[2].partition("?")[0])
            elif not re.match(r"/(?![/\\])", address):
                URLValidator(["http", "https"])(address)
        except forms.ValidationError:
            told = _("“%(address)s” is not a valid address.")
            raise forms.ValidationError(told % {"address": address}) from None
        return [found["label"], address]


class SettingsForm(forms.Form):
    name = forms.CharField(
        label=_("Site name"),
        max_length=60,
        help_text=_("Shown in the header and title of every page, and in email."),
    )
    logo = forms.FileField(
        label=_("Logo"),
        help_text=_("A PNG, JPEG, WebP or SVG. It is shown 32 pixels high, on white."),
        widget=forms.FileInput({"accept": "image/*"}),
    )
    remove_logo = forms.BooleanField(label=_("Remove the logo"))
    logo_shows_name = forms.BooleanField(label=_("The logo already shows the name"))
    icon = forms.FileField(
        label=_("Icon"),
        help_text=_("A square PNG, best at 512 pixels. Browser tabs and phones show it."),
        widget=forms.FileInput({"accept": "image/*"}),
    )
    remove_icon = forms.BooleanField(label=_("Remove the icon"))
    accent = ColorField(
        label=_("Accent color"),
        help_text=_("For buttons and links, such as #0b7a5c. It is adjusted if hard to read."),
    )
    headline = forms.CharField(label=_("Headline"), max_length=120)
    introduction = forms.CharField(
        label=_("Introduction"),
        max_length=2000,
        help_text=_("A few sentences under the headline. You can use Markdown."),
        widget=forms.Textarea({"rows": 3}),
    )
    contact_email = forms.EmailField(
        label=_("Contact email"), max_length=254, help_text=_("Anyone can see it.")
    )
    footer_links = LinksField(
        label=_("Links"),
        max_length=4000,
        help_text=_(
            "One on each line: a label, then its address. Example: Blog https://example.com"
        ),
        widget=forms.Textarea({"rows": 3}),
    )
    sign_up_is_open = forms.BooleanField(
        label=_("Anyone can sign up"),
        help_text=_("Otherwise, people need an invitation, or an account that you add."),
    )
    answers_in_public_pages = forms.BooleanField(
        label=_("Let search engines read the answers to public questions"),
        help_text=_("Each page then includes its answer, hidden until the visitor opens it."),
    )

    def __init__(self, data: Any, files: Any, *, row: SiteSettings) -> None:
        saved = {name: getattr(row, name) for name in self.base_fields if hasattr(row, name)}
        del saved["logo"]
        saved["footer_links"] = "\n".join(map(" ".join, row.footer_links))
        super().__init__(data, files, initial=saved)
        for name, field in self.fields.items():
            field.required = False
            # Only what was edited on this page is saved, so another tab's changes are kept.
            field.show_hidden_initial = name in saved
        for name, variable in current.fixed_by_environment().items():
            field, self.initial[name] = self.fields[name], current.value(name)
            field.disabled, field.show_hidden_initial = True, False
            told = _("To change this here, first remove the environment variable %(name)s.")
            field.help_text = told % {"name": variable}

    def clean_name(self) -> str:
        return " ".join(self.cleaned_data["name"].split())

    def clean_logo(self) -> list[SiteImage]:
        return self._read("logo", lambda data: [images.logo_from(data)])

    def clean_icon(self) -> list[SiteImage]:
        return self._read("icon", images.icons_from)

    def _read(self, name: str, convert: Callable[[bytes], list[SiteImage]]) -> list[SiteImage]:
        try:
            return convert(file.read()) if (file := self.cleaned_data[name]) else []
        except InputError as error:
            raise forms.ValidationError(str(error)) from error

    def new_images(self) -> list[SiteImage]:
        return [*self.cleaned_data["logo"], *self.cleaned_data["icon"]]

    def edits(self) -> dict[str, Any]:
        """Return the new value of each of the model's fields that was edited."""
        given = self.cleaned_data
        values = {name: given[name] for name in self.changed_data if name in self.initial}
        for name, columns in {"logo": ["logo"], "icon": ["small_icon", "large_icon"]}.items():
            if given[name]:
                values |= zip(columns, (image.digest for image in given[name]), strict=True)
            elif given[f"remove_{name}"]:
                values |= dict.fromkeys(columns, "")
        return values
