"""Requests to an LMS. Only lanes make them, and never inside a transaction."""

import secrets
from typing import Any, TypeVar
from urllib.parse import urlsplit

import requests
from pydantic import ValidationError

from courseiva.phrases import Phrase, phrase, sentences
from exams.lti import messages, tool_keys
from exams.models import Platform

TIMEOUT_SECONDS = 15

Reply = TypeVar("Reply", bound=messages.Message)


class PlatformError(Exception):
    """A request that failed. The message names the cause, for an instructor or administrator."""

    def __init__(self, message: Phrase) -> None:
        super().__init__(message)
        self.message = message


class Outage(PlatformError):
    """A failure that any other request to this LMS would have too."""


def call(method: str, url: str, **options: Any) -> requests.Response:
    """Return a successful reply. No redirect is followed, since the request may carry a token."""
    host = urlsplit(url).netloc
    try:
        reply = requests.request(
            method, url, timeout=TIMEOUT_SECONDS, allow_redirects=False, **options
        )
    except requests.Timeout as error:
        raise Outage(phrase("%(host)s did not answer in time.", host=host)) from error
    except requests.exceptions.SSLError as error:
        raise Outage(phrase("%(host)s has no valid TLS certificate.", host=host)) from error
    except requests.RequestException as error:
        raise Outage(phrase("%(host)s could not be reached.", host=host)) from error
    if reply.status_code < 300:
        return reply
    failure = Outage if reply.status_code in (429, 502, 503, 504) else PlatformError
    raise failure(phrase("%(host)s answered: %(reply)s", host=host, reply=_in_words(reply)))


def _in_words(reply: requests.Response) -> str:
    """Return a refusal's status, and its short explanation if it has one."""
    try:
        told = messages.Refusal.model_validate_json(reply.content).explanation
    except ValidationError:
        told = "" if "<" in reply.text else reply.text
    return messages.one_line(f"{reply.status_code} {reply.reason.rstrip('.')}. {told}")[:300]


def read(reply: requests.Response, kind: type[Reply]) -> Reply:
    try:
        return kind.model_validate_json(reply.content)
    except ValidationError as error:
        text = phrase(
            "The reply from %(host)s is not valid. Missing or invalid: %(fields)s.",
            host=urlsplit(reply.url).netloc,
            fields=messages.fields_at_fault(error),
        )
        raise PlatformError(text) from error


class Client:
    """A run of requests to one registration's services.

    It keeps its own tokens, so two registrations with one LMS never share one. After an outage it
    fails at once, so a class of 300 costs one timeout.
    """

    def __init__(self, platform: Platform) -> None:
        self.platform = platform
        self.outage: Outage | None = None
        self._tokens: dict[str, str] = {}

    def call(
        self, method: str, url: str, *, scope: str, headers: dict[str, str], **options: Any
    ) -> requests.Response:
        if self.outage:
            raise Outage(self.outage.message)
        try:
            if scope not in self._tokens:
                self._tokens[scope] = self._new_token(scope)
            bearer = {"Authorization": f"Bearer {self._tokens[scope]}"}
            return call(method, url, headers=headers | bearer, **options)
        except Outage as outage:
            self.outage = outage
            raise

    def _new_token(self, scope: str) -> str:
        platform = self.platform
        proof = {
            "iss": platform.client_id,
            "sub": platform.client_id,
            "aud": platform.token_audience or platform.token_url,
            "jti": secrets.token_hex(16),
        }
        form = {
            "grant_type": "client_credentials",
            "client_assertion_type": "urn:ietf:params:oauth:client-assertion-type:jwt-bearer",
            "client_assertion": tool_keys.sign(proof),
            "scope": scope,
        }
        try:
            reply = call("POST", platform.token_url, data=form)
            return read(reply, messages.AccessToken).access_token
        except Outage:
            raise
        except PlatformError as error:
            text = phrase("The LMS gave this site no access token.")
            raise Outage(sentences(text, error.message)) from error
