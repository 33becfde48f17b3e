"""Browsers that have signed in to an account before.

Their incorrect passwords are counted separately, so a stranger cannot lock the owner out.
"""

from datetime import timedelta

from django.conf import settings
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.utils.crypto import constant_time_compare, salted_hmac

COOKIE = "known_browser"
KEPT_FOR = timedelta(days=400)  # the longest that browsers allow
MOST_ACCOUNTS = 40  # a classroom's computer is shared


def _token(email: str) -> str:
    return salted_hmac(__name__, email, algorithm="sha256").hexdigest()[:24]


def _tokens(request: HttpRequest) -> list[str]:
    return [token for token in request.COOKIES.get(COOKIE, "").split(".") if token.isalnum()]


def is_known(request: HttpRequest, email: str) -> bool:
    expected = _token(email)
    return any(constant_time_compare(token, expected) for token in _tokens(request))


def remember(request: HttpRequest, response: HttpResponseBase, email: str) -> None:
    tokens = list(dict.fromkeys([_token(email), *_tokens(request)]))
    response.set_cookie(
        COOKIE,
        ".".join(tokens[:MOST_ACCOUNTS]),
        max_age=KEPT_FOR,
        path="/accounts/",
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
