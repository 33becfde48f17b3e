"""The pages that people must accept, such as terms of use.

The sign-up form asks. Whoever has an account another way, or has not accepted the newest edition,
is asked when they sign in. So a change of terms never interrupts an exam.
"""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext as _

from courseiva.accounts.models import User
from courseiva.site import current
from courseiva.site.models import Acceptance, SitePage
from courseiva.web.middleware import View

DUE = "terms_due"  # in the session


def required() -> list[SitePage]:
    return [page for page in current.copy().pages if page.must_be_accepted]


def unaccepted(user: User) -> list[SitePage]:
    if not (pages := required()):
        return []
    accepted = set(user.acceptances.values_list("page", "edition"))
    return [page for page in pages if (page.pk, page.edition) not in accepted]


def accept(user: User, pages: Sequence[SitePage]) -> None:
    existing = SitePage.objects.values_list("pk", flat=True)  # our copy may be seconds old
    rows = [Acceptance(user=user, page=p, edition=p.edition) for p in pages if p.pk in existing]
    Acceptance.objects.bulk_create(rows, ignore_conflicts=True)


class AcceptanceField(forms.BooleanField):
    """A checkbox whose value names the editions shown, so nobody accepts what they did not see."""

    def __init__(self, pages: Sequence[SitePage]) -> None:
        self.pages = pages
        links = format_html_join(
            ", ",
            '<a href="{}" target="_blank" rel="noopener">{}</a>',
            ((page.get_absolute_url(), page.title) for page in pages),
        )
        sentence = format_html(_("I have read and accept: {pages}"), pages=links)
        super().__init__(
            label=format_html("<span>{}</span>", sentence),
            widget=Checkbox(" ".join(f"{page.pk}.{page.edition}" for page in pages)),
            error_messages={"required": _("To continue, read these pages and select this box.")},
        )


class Checkbox(forms.CheckboxInput):  # parts/field.html knows a checkbox by this name
    def __init__(self, editions: str) -> None:
        super().__init__({"value": editions})

    def value_from_datadict(self, data: Any, files: Any, name: str) -> bool:
        return bool(data.get(name) == self.attrs["value"])


def note_what_is_due(request: HttpRequest, user: User, **kwargs: Any) -> None:
    """Receive `user_logged_in`, which every way of signing in sends."""
    if unaccepted(user):
        request.session[DUE] = True


def ask_first(view: View) -> View:
    """Middleware that leads to the terms, from the session alone."""

    def asking(request: HttpRequest) -> HttpResponse:
        if (
            settings.SESSION_COOKIE_NAME in request.COOKIES
            and not request.path.startswith(settings.OPEN_BEFORE_TERMS)
            and request.session.get(DUE)
        ):
            return redirect_to_login(request.get_full_path(), "accept_terms")
        return view(request)

    return asking


def personal_data(user: User) -> list[Any]:
    return list(user.acceptances.order_by("at").values("page__title", "edition", "at"))
