"""API authentication, by token or browser session. Either puts the caller in `request.user`."""

from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import gettext
from ninja.errors import AuthenticationError, HttpError
from ninja.security import HttpBearer
from ninja.security.base import AuthBase
from ninja.utils import check_csrf

from courseiva.accounts import languages, tokens
from courseiva.accounts.models import User


class Token(HttpBearer):
    def __call__(self, request: HttpRequest) -> User | None:
        # `request.headers` would parse every header, on every save.
        scheme, _, token = request.META.get("HTTP_AUTHORIZATION", "").partition(" ")
        return self.authenticate(request, token.strip()) if scheme.lower() == "bearer" else None

    def authenticate(self, request: HttpRequest, token: str) -> User:
        user = tokens.owner_of(token)
        if user is None:
            raise AuthenticationError
        request.user = user
        languages.activate_choice(request, user)
        return user


class BrowserLogin(AuthBase):
    """API authentication by session cookie and CSRF token.

    Unlike ninja's own, it checks the login before the CSRF token: expired must mean 401.
    """

    openapi_type = "apiKey"
    openapi_in = "cookie"
    openapi_name = settings.SESSION_COOKIE_NAME

    def __call__(self, request: HttpRequest) -> User | None:
        if not request.user.is_authenticated:
            return None
        languages.activate_choice(request, request.user)
        if check_csrf(request):
            raise HttpError(403, gettext("The CSRF token is missing or out of date."))
        return request.user
