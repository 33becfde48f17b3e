"""Giving access to a restricted exam, for a shop or another system."""

from datetime import UTC, date, datetime
from typing import Annotated, Any

from django.core.exceptions import PermissionDenied, ValidationError
from django.core.validators import validate_email
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from ninja import Query, Router, Schema, Status
from pydantic import AwareDatetime, BaseModel, BeforeValidator, ConfigDict, Field

from courseiva.accounts.models import User
from courseiva.accounts.signed_in import SignedInRequest
from courseiva.errors import InputError
from exams.access import grants
from exams.access.rules import LATEST_DAY, end_of
from exams.api.schemas import PROBLEMS, Name
from exams.models import Grant
from questions.blueprints import lookups

router = Router(tags=["Access"])


def _whole_day(value: Any) -> Any:
    """Read a date as the end of that day. pydantic would take its start, a day too early."""
    try:
        return end_of(date.fromisoformat(value), UTC)
    except (TypeError, ValueError):
        return value


End = Annotated[AwareDatetime, Field(le=end_of(LATEST_DAY, UTC)), BeforeValidator(_whole_day)]


class NewGrant(BaseModel):
    model_config = ConfigDict(extra="forbid")  # a misspelled `until` must not give access forever

    email: Name
    exam: Name = Field(description="The exam's code.")
    until: End | None = Field(
        None, description="A time with its offset, or the last day, in UTC. Null: no end."
    )


class ShownGrant(Schema):
    id: int
    email: str
    exam: str
    until: datetime | None
    source: str
    has_account: bool = Field(description="If not, access starts when they sign up.")


def _shown(grant: Grant) -> ShownGrant:
    return ShownGrant(
        id=grant.pk,
        email=grant.holder,
        exam=grant.exam.code,
        until=grant.until,
        source=grant.source,
        has_account=User.objects.filter(email=grant.holder).exists(),
    )


def _require_administrator(request: SignedInRequest) -> None:
    if not request.user.is_superuser:
        raise PermissionDenied(_("Only administrators can manage access."))


@router.post("grants", response={201: ShownGrant, **PROBLEMS})
def give_grant(request: SignedInRequest, body: NewGrant) -> Status:
    """Give someone access to an exam. Only administrators may. Repeating it adds nothing."""
    _require_administrator(request)
    try:
        validate_email(body.email.strip())
    except ValidationError as error:
        raise InputError(_("“%(text)s” is not an email address.") % {"text": body.email}) from error
    exam = lookups.exam_by_code(body.exam)
    grant = grants.give(
        body.email, exam, until=body.until, source=Grant.Source.API, by=request.user
    )
    return Status(201, _shown(grant))


@router.get("grants", response={200: list[ShownGrant], **PROBLEMS})
def list_grants(request: SignedInRequest, email: Query[Name]) -> list[ShownGrant]:
    """List one person's grants, newest first, including those that have ended."""
    _require_administrator(request)
    return [_shown(grant) for grant in grants.held_by(email).select_related("exam", "learner")]


@router.post("grants/{int:grant_id}/end", response={200: ShownGrant, **PROBLEMS})
def end_grant(request: SignedInRequest, grant_id: int) -> ShownGrant:
    """End a grant now, as after a refund. Safe to repeat."""
    _require_administrator(request)
    row = Grant.objects.filter(pk=grant_id)
    grants.end(row, by=request.user)
    return _shown(get_object_or_404(row))
