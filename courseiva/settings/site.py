"""What the operator decides for the site's owner. Where a value is None, admin decides."""

import re
from urllib.parse import quote

from django.core.exceptions import ImproperlyConfigured

from courseiva.settings import environment

SITE_NAME = " ".join(environment.text("COURSEIVA_SITE_NAME").split()) or None
CONTACT_EMAIL = environment.text("COURSEIVA_CONTACT_EMAIL") or None

SITE_SETTINGS_SECONDS: float = 3  # how old a process's copy of admin's settings may be

# Starts of the paths that someone who has yet to accept the terms can open.
OPEN_BEFORE_TERMS = (
    *("/api/", "/lti/", "/site/", "/pages/"),
    *("/manifest.webmanifest", "/offline/", "/language/", "/service-worker.js"),
    *("/accounts/logout/", "/accounts/delete/", "/accounts/data/"),
    *("/accounts/reauthenticate/", "/accounts/2fa/reauthenticate/"),
)

_SCHEMES = ["http", "https"]
_script = environment.url("COURSEIVA_ANALYTICS_SCRIPT", _SCHEMES, "https://stats.example.com/a.js")
_reports = environment.url("COURSEIVA_ANALYTICS_REPORTS_TO", _SCHEMES, "https://stats.example.com")
ANALYTICS_SCRIPT = _script.geturl() if _script else ""
# For the content security policy: that one file, and the hosts that it may report to.
ANALYTICS_HOSTS = [f"{each.scheme}://{each.netloc}" for each in (_script, _reports) if each]
ANALYTICS_SOURCE = ANALYTICS_HOSTS[0] + quote(_script.path, safe="/%") if _script else ""

ANALYTICS_DATA: dict[str, str] = {}
for _pair in environment.text("COURSEIVA_ANALYTICS_DATA").split():
    if not (_found := re.fullmatch(r"""(?:data-)?([a-z][a-z0-9-]*)=(["']?)(.*)\2""", _pair)):
        raise ImproperlyConfigured(
            f"COURSEIVA_ANALYTICS_DATA has {_pair!r}; list pairs, such as domain=example.com."
        )
    ANALYTICS_DATA[_found[1]] = _found[3]
