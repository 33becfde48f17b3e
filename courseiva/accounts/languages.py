"""Which language a person reads: their own choice, or else their browser's."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import translation

from courseiva.accounts.models import User


def offered() -> list[tuple[str, str]]:
    """Return each language's code, and its name in that language."""
    return [
        (code, translation.get_language_info(code)["name_local"].title())
        for code, _name in settings.LANGUAGES
    ]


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
    if not user.language and user.reading_language != request.LANGUAGE_CODE:
        user.browser_language = request.LANGUAGE_CODE
        user.save(update_fields=["browser_language"])


def of_address(email: str) -> str:
    """Return the language for mail to this address: its account's, or else the sender's."""
    user = User.objects.filter(email=User.objects.normalize_email(email)).first()
    has_read = user and (user.language or user.browser_language or user.last_login)
    return user.reading_language if user and has_read else translation.get_language()
