"""Starting a launch, and verifying the signed message that the LMS sends back."""

import secrets
from dataclasses import asdict, dataclass
from datetime import timedelta
from typing import Any

import jwt
from django.core import signing
from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from pydantic import ValidationError

from courseiva.errors import InputError
from exams.lti import addresses, messages, platform_keys
from exams.lti.registration import own_url
from exams.lti.tool_keys import ALGORITHM
from exams.models import Launch, Platform

STATE_LIFE = timedelta(minutes=10)  # from the login to the signed message
LAUNCH_LIFE = timedelta(hours=1)  # to sign in, set the course up and select content
CLOCK_SKEW = timedelta(minutes=1)
_SALT = "exams.lti.state"


class KeysPending(Exception):
    """The launch cannot be judged until the lane has fetched the LMS's keys again."""


@dataclass(frozen=True)
class State:
    """What a login leaves with the LMS. It is signed, so a login stores nothing."""

    platform: int
    nonce: str
    frame: str
    began: float


def platform_for(issuer: str, client_id: str) -> Platform:
    found = Platform.objects.filter(issuer=issuer).exclude(client_id="")
    platforms = list(found.filter(client_id=client_id) if client_id else found)
    if not platforms:
        raise InputError(_("This LMS is not registered with this site."))
    if len(platforms) > 1:
        raise InputError(_("This LMS is registered more than once, and sent no client ID."))
    if not platforms[0].is_active:
        raise InputError(_("An administrator of this site has turned this LMS connection off."))
    return platforms[0]


def begin(platform: Platform, *, hints: dict[str, str], frame: str) -> tuple[str, str]:
    """Return a new launch's nonce, and the LMS's address to send the browser to."""
    state = State(platform.pk, secrets.token_hex(16), frame, timezone.now().timestamp())
    return state.nonce, addresses.extended(
        platform.login_url,
        scope="openid",
        response_type="id_token",
        response_mode="form_post",
        prompt="none",
        client_id=platform.client_id,
        redirect_uri=own_url("lti_launch"),
        state=signing.dumps(asdict(state), salt=_SALT),
        nonce=state.nonce,
        **hints,
    )


def accept(token: str, signed_state: str) -> Launch:
    """Verify a launch and store it. Raises InputError with the reason, or KeysPending."""
    try:
        state = State(**signing.loads(signed_state, salt=_SALT, max_age=STATE_LIFE))
    except signing.SignatureExpired as error:
        raise InputError(_("This launch has expired.")) from error
    except signing.BadSignature as error:
        raise InputError(_("This launch did not start at this site.")) from error
    if not (platform := platform_keys.connected().filter(pk=state.platform).first()):
        raise InputError(_("This LMS is not registered with this site."))
    claims = _checked(_verified(token, platform, state), platform, state)
    try:
        with transaction.atomic():
            return Launch.objects.create(
                nonce=state.nonce, platform=platform, frame=state.frame, claims=claims.model_dump()
            )
    except IntegrityError as error:
        raise InputError(_("This launch has already been used.")) from error


def _verified(token: str, platform: Platform, state: State) -> dict[str, Any]:
    try:
        key = platform_keys.key_named(platform, jwt.get_unverified_header(token).get("kid"))
        if not key:
            raise jwt.InvalidSignatureError
        return jwt.decode(
            token,
            key,
            algorithms=[ALGORITHM],
            audience=platform.client_id,
            issuer=platform.issuer,
            leeway=CLOCK_SKEW,
            options={"require": ["exp", "iat", "nonce"]},
        )
    except jwt.InvalidSignatureError as error:
        raise _not_signed_by(platform, state) from error
    except jwt.PyJWTError as error:
        reasons: dict[type, str] = {
            jwt.ExpiredSignatureError: _("This launch has expired."),
            jwt.ImmatureSignatureError: _("The clocks of the LMS and this site do not agree."),
            jwt.InvalidAudienceError: _("This launch is for another tool."),
            jwt.InvalidIssuerError: _("This launch is from another LMS."),
        }
        unreadable = _("The LMS sent a launch that is not valid: %(cause)s") % {"cause": error}
        raise InputError(reasons.get(type(error), unreadable)) from error


def _not_signed_by(platform: Platform, state: State) -> Exception:
    """Return what to raise when no stored key fits. The LMS may have a new one."""
    if not platform.keys_checked or platform.keys_checked.timestamp() < state.began:
        platform_keys.ask_for_refresh(platform)
        return KeysPending()
    if platform.error:
        text = _("This site could not get the LMS's keys to check the launch. %(cause)s")
        return InputError(text % {"cause": platform.shown_error})
    return InputError(_("This launch does not have the LMS's signature."))


def _checked(payload: dict[str, Any], platform: Platform, state: State) -> messages.Claims:
    if payload["nonce"] != state.nonce:
        raise InputError(_("This launch has already been used."))
    # With several audiences, `azp` says which of them the launch is for.
    is_sole = payload["aud"] in (platform.client_id, [platform.client_id])
    if payload.get("azp", platform.client_id if is_sole else None) != platform.client_id:
        raise InputError(_("This launch is for another tool."))
    try:
        claims = messages.Claims.model_validate(payload, by_name=False)
    except ValidationError as error:
        text = _("The LMS sent a launch that is not valid. Missing or invalid: %(fields)s.")
        raise InputError(text % {"fields": messages.fields_at_fault(error)}) from error
    if claims.deployment_id not in platform.deployments:
        text = _(
            "This launch is from the deployment “%(id)s”, which is not registered. An "
            "administrator of this site can add it to the LMS connection."
        )
        raise InputError(text % {"id": claims.deployment_id})
    if not claims.role:
        raise InputError(_("Only the learners and instructors of a course can open this."))
    if claims.deep_linking and claims.role != messages.Role.INSTRUCTOR:
        raise InputError(_("Only an instructor of the course can select content."))
    return claims


def claims_of(launch: Launch) -> messages.Claims:
    return messages.Claims.model_validate(launch.claims)


def current(**filters: str) -> Launch | None:
    fresh = Launch.objects.filter(created__gt=timezone.now() - LAUNCH_LIFE)
    fresh = fresh.exclude(claims={})  # its account has been deleted
    return fresh.filter(platform__is_active=True, **filters).order_by("created").last()


def forget_old() -> None:
    """Delete launches that can no longer be continued or replayed. A step of the sweep."""
    if (old := Launch.objects.filter(created__lte=timezone.now() - LAUNCH_LIFE)).exists():
        old.delete()
