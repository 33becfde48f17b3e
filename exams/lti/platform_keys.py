"""The stored copy of each LMS's public keys."""

from datetime import timedelta

import jwt
from django.db.models import QuerySet
from django.utils import timezone

from courseiva.background import lanes
from exams.lti import client, messages
from exams.lti.tool_keys import ALGORITHM
from exams.models import Platform

REFRESH = timedelta(hours=1)  # so that a key that the LMS withdraws stops working
RETRY = timedelta(minutes=5)
SHORTEST_PAUSE = timedelta(seconds=2)  # anyone can send a launch that names an unknown key


def connected() -> QuerySet[Platform]:
    return Platform.objects.filter(is_active=True).exclude(client_id="")


def key_named(platform: Platform, kid: object) -> jwt.PyJWK | None:
    found = next((key for key in platform.keys if key.get("kid") == kid), None)
    try:
        return jwt.PyJWK(found, ALGORITHM) if found else None
    except (jwt.PyJWTError, TypeError, ValueError):
        return None


def ask_for_refresh(platform: Platform) -> None:
    soon = platform.keys_checked + SHORTEST_PAUSE if platform.keys_checked else timezone.now()
    if platform.keys_due > soon:
        Platform.objects.filter(pk=platform.pk).update(keys_due=soon)
    lanes.wake("lms_setup")


def refresh_due() -> None:
    for platform in connected().filter(keys_due__lte=timezone.now()).order_by("keys_due"):
        _refresh(platform)


def _refresh(platform: Platform) -> None:
    """Fetch the keys. A failure leaves the stored ones, so launches go on working."""
    began = timezone.now()
    row = Platform.objects.filter(pk=platform.pk, keys_url=platform.keys_url)
    try:
        keys = client.read(client.call("GET", platform.keys_url), messages.KeySet).keys
    except client.PlatformError as error:
        failure = Platform.error_fields(error.message)
        row.update(keys_checked=began, keys_due=timezone.now() + RETRY, **failure)
    else:
        row.update(keys_checked=began, keys_due=timezone.now() + REFRESH, error="", keys=keys)
