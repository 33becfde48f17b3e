"""A result's explanations: one to a page, or many on one page for reading and printing."""

from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from courseiva.accounts.signed_in import SignedInRequest
from exams.attempts.access import own_attempt
from exams.attempts.disclosure import shown_items


@require_safe
@login_required
@never_cache
def one(request: SignedInRequest, attempt_id: UUID, position: int) -> HttpResponse:
    """Explain one question. The result page's script shows this page's content in its list."""
    attempt = own_attempt(request.user, attempt_id)
    if attempt.instant or not attempt.shows_keys:
        return redirect(attempt)
    length = attempt.items.count()
    if not 1 <= position <= length:
        raise Http404(_("This question does not exist."))
    [shown] = shown_items(attempt, position)
    context = {"attempt": attempt, "shown": shown, "position": position, "length": length}
    return render(request, "exams/explanation.html", context)


@require_safe
@login_required
@never_cache
def many(request: SignedInRequest, attempt_id: UUID) -> HttpResponse:
    """Explain every question, or with `?show=missed` those that were missed."""
    attempt = own_attempt(request.user, attempt_id)
    if attempt.instant or not attempt.shows_keys:
        return redirect(attempt)
    only_missed = request.GET.get("show") == "missed"
    items = shown_items(attempt, only_missed=only_missed)
    if only_missed:  # to list a withheld question here would give its grade away
        items = [shown for shown in items if shown.revealed]
    context = {"attempt": attempt, "items": items, "only_missed": only_missed}
    return render(request, "exams/explanations.html", context)
