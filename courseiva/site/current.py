"""This process's copy of the site's settings, so that reading them costs a request no query.

In `serve`, a thread keeps the copy fresh. Any other process reloads it when it is read and old.
"""

import logging
import math
import threading
import time
from dataclasses import dataclass, field
from typing import Any

from django.conf import settings
from django.db import Error, connection

from courseiva import plugins
from courseiva.site.models import SiteImage, SitePage, SiteSettings

logger = logging.getLogger(__name__)

# Field -> the Django setting that wins over it unless it is None, and that setting's variable.
OVERRIDES = {
    "name": ("SITE_NAME", "COURSEIVA_SITE_NAME"),
    "contact_email": ("CONTACT_EMAIL", "COURSEIVA_CONTACT_EMAIL"),
    "sign_up_is_open": ("SIGN_UP_IS_OPEN", "COURSEIVA_SIGN_UP"),
}


@dataclass(frozen=True)
class Copy:
    row: SiteSettings = field(default_factory=SiteSettings)
    pages: tuple[SitePage, ...] = ()  # without their text
    logo: SiteImage | None = None  # without its data
    features: frozenset[str] = frozenset()  # those of `settings.SITE_FEATURES` that are in use


_copy = Copy()
_read_at = -math.inf
_is_watched = False
_reading = threading.Lock()  # or a slow reader could put an older copy over a newer one


def site_settings() -> SiteSettings:
    """Return the settings as saved at most a few seconds ago. Do not change the object.

    For a field in `OVERRIDES`, use `value`.
    """
    return copy().row


def value(name: str) -> Any:
    """Return the value in force of a field in `OVERRIDES`: the environment's, or else admin's."""
    fixed = getattr(settings, OVERRIDES[name][0])
    return getattr(site_settings(), name) if fixed is None else fixed


def fixed_by_environment() -> dict[str, str]:
    """Return the name of the variable that decides each field, where one does."""
    return {
        name: variable
        for name, (setting, variable) in OVERRIDES.items()
        if getattr(settings, setting) is not None
    }


def copy() -> Copy:
    if not _is_watched and time.monotonic() - _read_at > settings.SITE_SETTINGS_SECONDS:
        refresh()
    return _copy


def stored() -> SiteSettings:
    """Return the row from the database, or the defaults if nothing has been saved."""
    return SiteSettings.objects.first() or SiteSettings()


def refresh() -> None:
    """Read the settings now. Error pages need the name too, so a failure keeps the old copy."""
    global _copy, _read_at
    with _reading:
        _read_at = time.monotonic()
        try:
            row = stored()
            logo = SiteImage.objects.defer("data").filter(pk=row.logo).first() if row.logo else None
            checks = plugins.load_all("SITE_FEATURES")
            features = frozenset(name for name, is_used in checks.items() if is_used())
            _copy = Copy(row, tuple(SitePage.objects.defer("text")), logo, features)
        except Error as error:
            logger.info("The site's settings could not be read: %s", error)


def start_thread() -> None:
    """Read the settings, and keep them fresh from now on. Called once in each web process."""
    global _is_watched
    refresh()
    connection.close()
    _is_watched = True
    threading.Thread(target=_watch, name="site-settings", daemon=True).start()


def _watch() -> None:
    while True:
        time.sleep(settings.SITE_SETTINGS_SECONDS)
        refresh()
        connection.close()  # the thread is idle most of the time
