"""Which language a person reads: their own choice, or else their browser's."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.utils.text import capfirst

from courseiva.accounts.models import User

OWN_NAMES = {"pt-br": "Português (Brasil)"}  # where Django's is not what a menu would say


def offered() -> list[tuple[str, str]]:
    """Return each language's code, and its name in that language."""
    return [(code, _own_name(code)) for code, _name in settings.LANGUAGES]


def _own_name(code: str) -> str:
    return OWN_NAMES.get(code) or capfirst(translation.get_language_info(code)["name_local"])


def activate_choice(request: HttpRequest, user: User) -> None:
    """Put the user's choice before the language that `LocaleMiddleware` found in the request."""
    if user.language in dict(settings.LANGUAGES):
        translation.activate(user.language)
        request.LANGUAGE_CODE = user.language


def follow_account(request: HttpRequest, response: HttpResponse, user: User) -> None:
    """Switch to a choice just saved, and forget the footer's, which would hide the browser's."""
    response.delete_cookie(settings.LANGUAGE_COOKIE_NAME)
    request.COOKIES.pop(settings.LANGUAGE_COOKIE_NAME, None)
    translation.activate(user.language or translation.get_language_from_request(request))


def remember_browser(request: HttpRequest, user: User) -> None:
    """Keep the browser's language for mail, which is written when there is no browser to ask."""
    has_chosen = user.language in dict(settings.LANGUAGES)
    if not has_chosen and user.reading_language != request.LANGUAGE_CODE:
        user.browser_language = request.LANGUAGE_CODE
        user.save(update_fields=["browser_language"])


def chosen_in_footer(request: HttpRequest) -> str:
    """Return the language that this browser's visitor chose, or nothing."""
    chosen = request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME, "")
    return chosen if chosen in dict(settings.LANGUAGES) else ""


def of_address(email: str) -> str:
    """Return the language for mail to this address: its account's, or else the sender's."""
    user = User.objects.filter(email=User.objects.normalize_email(email)).first()
    has_read = user and (user.language or user.browser_language or user.last_login)
    return user.reading_language if user and has_read else translation.get_language()
