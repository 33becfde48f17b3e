"""Starting, saving, reading and submitting an attempt."""

from typing import Annotated, Any
from uuid import UUID

from django.http import Http404, JsonResponse
from ninja import Body, Path, Router

from courseiva.accounts.signed_in import SignedInRequest
from exams.api import schemas
from exams.api.replies import attempt_json, clock_json
from exams.api.schemas import PROBLEMS
from exams.attempts import answers, creation, submission
from exams.attempts.access import own_attempt
from exams.models import Attempt, Item
from questions.models import Exam

router = Router(tags=["Attempts"])


def _reply(data: dict[str, Any], status: int = 200) -> JsonResponse:
    return JsonResponse(data, status=status, headers={"Cache-Control": "no-store"})


@router.post("attempts", response={200: schemas.Attempt, 201: schemas.Attempt, **PROBLEMS})
def start_attempt(request: SignedInRequest, body: schemas.Start) -> JsonResponse:
    """Start a mock exam or a diagnostic (201), or resume the open one (200)."""
    exam = Exam.objects.filter(code__iexact=body.exam).first()
    if not exam:
        raise Http404
    blueprint = creation.blueprint_for(request.user, exam, body.version)
    attempt, is_new = creation.start_exam(request.user, blueprint, Attempt.Mode(body.mode))
    return _reply(attempt_json(attempt), 201 if is_new else 200)


@router.get("attempts/{uuid:attempt_id}", response={200: schemas.Attempt, **PROBLEMS})
def read_attempt(request: SignedInRequest, attempt_id: UUID) -> JsonResponse:
    return _reply(attempt_json(own_attempt(request.user, attempt_id)))


@router.get("attempts/{uuid:attempt_id}/clock", response={200: schemas.Clock, **PROBLEMS})
def read_clock(request: SignedInRequest, attempt_id: UUID) -> JsonResponse:
    """Get the time left, including added minutes. This reveals no answers."""
    return _reply(clock_json(own_attempt(request.user, attempt_id)))


@router.put(
    "attempts/{uuid:attempt_id}/items/{int:position}",
    response={200: schemas.Saved, 409: schemas.Refused, **PROBLEMS},
)
def save_answer(
    request: SignedInRequest,
    attempt_id: UUID,
    position: Annotated[int, Path(le=10_000)],
    body: schemas.Save,
) -> JsonResponse:
    """Save one answer. Sending the same `op` again gets 200 and changes nothing."""
    change = answers.Change(**{**vars(body), "op": body.op.hex})
    try:
        outcome = answers.save(attempt_id, request.user, position, change)
    except (Attempt.DoesNotExist, Item.DoesNotExist) as error:
        raise Http404 from error
    saved = {"revision": outcome.item.revision, "seconds_left": outcome.seconds_left}
    if not outcome.refusal:
        return _reply(saved)
    why = {"reason": outcome.refusal, "detail": str(answers.REFUSALS[outcome.refusal])}
    return _reply({**saved, **why, "response": outcome.item.response}, 409)


@router.post(
    "attempts/{uuid:attempt_id}/submit", response={200: schemas.Attempt | schemas.Clock, **PROBLEMS}
)
def submit_attempt(
    request: SignedInRequest, attempt_id: UUID, body: Body[schemas.Submit | None] = None
) -> JsonResponse:
    """Grade the attempt, once, however often it is sent."""
    try:
        attempt = submission.submit(attempt_id, request.user, body.seconds if body else {})
    except Attempt.DoesNotExist as error:
        raise Http404 from error
    return _reply(clock_json(attempt) if body and body.brief else attempt_json(attempt))
