"""Dynamic registration: an LMS opens one secret address, and a lane does the rest."""

from datetime import timedelta
from typing import Any
from urllib.parse import urlsplit

from django.core import signing
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from courseiva import audit
from courseiva.accounts import links
from courseiva.background import lanes
from courseiva.db import locks
from courseiva.errors import InputError
from courseiva.phrases import phrase
from courseiva.web import branding
from exams.lti import addresses, client, messages
from exams.models import Platform

ADDRESS_LIFE = timedelta(days=7)
_SALT = "exams.lti.registration"


def own_url(name: str) -> str:
    return links.absolute(reverse(name))


def address_for(platform: Platform) -> str:
    """Return the address to paste into the LMS. It works until the registration is complete."""
    key = signing.TimestampSigner(salt=_SALT, sep=".").sign(str(platform.pk))
    return links.absolute(reverse("lti_register", args=[key]))


def platform_with(key: str, *, max_age: timedelta | None = ADDRESS_LIFE) -> Platform | None:
    try:
        pk = signing.TimestampSigner(salt=_SALT, sep=".").unsign(key, max_age=max_age)
    except signing.BadSignature:
        return None
    return Platform.objects.filter(pk=pk, is_active=True).first()


def begin(platform: Platform, *, configuration_url: str, token: str) -> None:
    """Store what the LMS sent, for the lane."""
    try:
        addresses.validate(configuration_url)
    except ValidationError as error:
        raise InputError(_("The LMS's configuration address must start with https://.")) from error
    asked = {"url": configuration_url, "token": token}
    if not Platform.objects.filter(pk=platform.pk, client_id="").update(
        registration=asked, error=""
    ):
        raise InputError(_("This address has been used. Ask for a new one to register again."))
    lanes.wake("lms_setup")


def complete_due() -> None:
    for pk in Platform.objects.filter(registration__isnull=False).values_list("pk", flat=True):
        with locks.across_the_site("lms-registration"):  # or two processes would both register
            if platform := Platform.objects.filter(pk=pk, registration__isnull=False).first():
                _complete(platform)


def _complete(platform: Platform) -> None:
    row = Platform.objects.filter(pk=platform.pk)
    try:
        assert platform.registration
        fields = _register(**platform.registration)
        with transaction.atomic():
            if row.filter(client_id="").update(**fields, keys_due=timezone.now(), error=""):
                summary = phrase("Registered with %(issuer)s", issuer=fields["issuer"])
                audit.record(None, "lms.registered", summary, scope=f"lms:{platform.pk}")
            row.update(registration=None)
    except client.PlatformError as error:
        row.update(registration=None, **Platform.error_fields(error.message))
    except IntegrityError:
        text = phrase("Another connection has this platform ID and client ID.")
        row.update(registration=None, **Platform.error_fields(text))


def _register(url: str, token: str) -> dict[str, str]:
    """Register with the LMS, and return the fields of its `Platform`."""
    headers = {"Accept": "application/json"}
    if token:
        headers["Authorization"] = f"Bearer {token}"
    found = client.read(client.call("GET", url, headers=headers), messages.Configuration)
    if not speaks_for(url, found.issuer):
        text = phrase(
            "The configuration at %(url)s is for another LMS, %(issuer)s.",
            url=url.partition("?")[0],
            issuer=found.issuer,
        )
        raise client.PlatformError(text)
    reply = client.call("POST", found.registration_endpoint, headers=headers, json=_description())
    registered = client.read(reply, messages.Registered)
    return {
        "issuer": found.issuer,
        "client_id": registered.client_id,
        "deployment_ids": registered.deployment_id or "",
        "login_url": found.authorization_endpoint,
        "token_url": found.token_endpoint,
        "token_audience": found.authorization_server or "",
        "keys_url": found.jwks_uri,
    }


def speaks_for(configuration_url: str, issuer: str) -> bool:
    """Return whether the configuration is under the issuer's own address.

    Otherwise one LMS could claim another's name, and sign in as any of its people.
    """
    path = urlsplit(configuration_url).path
    return (
        addresses.origin(configuration_url) == addresses.origin(issuer)
        and path.startswith(urlsplit(issuer).path.rstrip("/") + "/")
        and ".." not in path.lower().replace("%2e", ".")
    )


def _description() -> dict[str, Any]:
    launch = own_url("lti_launch")
    return {
        "application_type": "web",
        "response_types": ["id_token"],
        "grant_types": ["implicit", "client_credentials"],
        "token_endpoint_auth_method": "private_key_jwt",
        "client_name": branding.site_name(),
        "initiate_login_uri": own_url("lti_login"),
        "redirect_uris": [launch],
        "jwks_uri": own_url("lti_keys"),
        "scope": f"{messages.SCORE_SCOPE} {messages.ROSTER_SCOPE}",
        messages.TOOL_CONFIGURATION: {
            "domain": urlsplit(launch).netloc,
            "target_link_uri": launch,
            "claims": ["iss", "sub", "name", "given_name", "family_name", "email"],
            "messages": [
                {
                    "type": "LtiDeepLinkingRequest",
                    "target_link_uri": launch,
                    "placements": ["ContentArea", "link_selection", "assignment_selection"],
                }
            ],
            "https://canvas.instructure.com/lti/privacy_level": "public",
        },
    }
