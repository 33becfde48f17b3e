"""Checking a practice answer that waited in the browser's queue."""

from typing import Annotated
from uuid import UUID

from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from ninja import Path, Router
from pydantic import AwareDatetime, BaseModel, Field

from courseiva.accounts.signed_in import SignedInRequest
from courseiva.errors import Conflict
from exams.api.schemas import PROBLEMS, Ids, Problem, Seconds, TypedIn
from exams.attempts.access import own_attempt
from exams.practice import navigation

router = Router(tags=["Practice"])


class Answer(BaseModel):
    fields: Ids = Field(description="What the question's form sends. For choices, option ids.")
    guessed: bool = False
    seconds: Seconds = 0
    given: AwareDatetime | None = Field(None, description="When a download was answered.")
    language: TypedIn = None


class Checked(BaseModel):
    revision: int


@router.put(
    "practice/{uuid:attempt_id}/items/{int:position}",
    response={200: Checked, 409: Problem, **PROBLEMS},
)
def check_answer(
    request: SignedInRequest,
    attempt_id: UUID,
    position: Annotated[int, Path(le=10_000)],
    body: Answer,
) -> Checked:
    """Grade one practice answer. The first to arrive counts, and sending it again gets 200."""
    attempt = own_attempt(request.user, attempt_id)
    item = get_object_or_404(attempt.items.select_related("version"), position=position)
    kind = item.version.kind
    response = kind.from_form(body.fields)
    kind.check(item.version.prompt, response)
    kind.check_finished(item.version.prompt, response)
    navigation.answer(
        item,
        response,
        guessed=body.guessed,
        seconds=body.seconds,
        given=body.given,
        language=body.language,
    )
    item.refresh_from_db(fields=["response"])
    if item.response != response:
        raise Conflict(_("This question already has another answer."))
    return Checked(revision=item.revision)
