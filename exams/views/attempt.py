"""An attempt's one address: the exam room while it is open, and then its result."""

import json
from typing import Any
from uuid import UUID

from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from courseiva.accounts.signed_in import SignedInRequest
from exams import pending
from exams.attempts.access import own_attempt
from exams.attempts.disclosure import shown_items
from exams.attempts.results import Result
from exams.models import Attempt
from questions.models.blueprints import Navigation

_ITEM_STATE = (
    *("position", "revision", "response", "language"),
    *("flagged", "struck", "guessed", "seconds"),
)
# How long the room goes without asking for the time. An instructor may add minutes.
_POLL_SECONDS, _POLL_SECONDS_ASSIGNED = 60, 30


@require_safe
@login_required
@never_cache
@ensure_csrf_cookie
def attempt_page(request: SignedInRequest, attempt_id: UUID) -> HttpResponse:
    attempt = own_attempt(request.user, attempt_id)
    if attempt.instant:
        return redirect("practice_session", attempt.pk)
    context = {
        "attempt": attempt,
        "api": reverse("api:read_attempt", args=[attempt.pk]),
        "csrf_cookie": settings.CSRF_COOKIE_NAME,
    }
    if not attempt.finished:
        return render(request, "exams/room.html", context | _room(attempt))
    context |= {
        "result": Result(attempt),
        "updating": pending.is_updating(attempt.learner_id, attempt.exam_id),
        "reported": request.GET.get("reported"),  # the position of a question just reported
    }
    return render(request, "exams/result.html", context)


def _room(attempt: Attempt) -> dict[str, Any]:
    forward_only = attempt.navigation == Navigation.FORWARD
    is_assigned = attempt.mode == Attempt.Mode.ASSIGNMENT
    room = {
        "attempt": str(attempt.pk),
        "secondsLeft": attempt.seconds_left,
        "pollSeconds": _POLL_SECONDS_ASSIGNED if is_assigned else _POLL_SECONDS,
        "forwardOnly": forward_only,
    }
    items = [
        (shown, json.dumps({name: getattr(shown.item, name) for name in _ITEM_STATE}))
        for shown in shown_items(attempt)
    ]
    return {"items": items, "room_json": json.dumps(room), "forward_only": forward_only}
