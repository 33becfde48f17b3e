"""A practice session or an assigned drill: a question, its breakdown, and the summary."""

from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from courseiva.accounts.signed_in import SignedInRequest
from courseiva.errors import Conflict, InputError
from exams.attempts import submission
from exams.attempts.access import own_attempt
from exams.models import Attempt, Item
from exams.practice import navigation
from exams.practice.navigation import Summary, Walk
from questions.versions.display import Asked, response_from, values_in


def _own_session(request: SignedInRequest, attempt_id: UUID) -> Attempt:
    attempt = own_attempt(request.user, attempt_id)
    if not attempt.instant:
        raise Http404("This attempt is not practice.")
    return attempt


@require_safe
@login_required
@never_cache
def resume(request: SignedInRequest, attempt_id: UUID) -> HttpResponse:
    attempt = own_attempt(request.user, attempt_id)
    return redirect(Walk(attempt).url_to_resume() if attempt.instant else attempt)


@login_required
@never_cache
def question(request: SignedInRequest, attempt_id: UUID, position: int) -> HttpResponse:
    attempt = _own_session(request, attempt_id)
    item = get_object_or_404(attempt.items.select_related("version"), position=position)
    if request.method != "POST":
        return _show(request, attempt, position)

    seconds = navigation.seconds_since(request.POST.get("since", ""))
    if "skip" in request.POST:
        navigation.skip(item, seconds)
        return redirect(Walk(attempt).url_after(position))
    try:
        _answer(request, item, seconds)
    except InputError as error:
        return _show(request, attempt, position, str(error))
    except Conflict as error:
        messages.warning(request, _("Your answer was not graded. %(reason)s") % {"reason": error})
    return redirect(request.path)


def _answer(request: SignedInRequest, item: Item, seconds: int) -> None:
    response = response_from(request.POST, item.version, f"q{item.position}")
    item.version.kind.check_finished(item.version.prompt, response)
    navigation.answer(item, response, guessed="guessed" in request.POST, seconds=seconds)


def _show(
    request: SignedInRequest, attempt: Attempt, position: int, error: str = ""
) -> HttpResponse:
    walk = Walk(attempt)
    shown = walk.steps[position - 1]
    item = shown.item
    context = {"attempt": attempt, "walk": walk, "item": item, "onward": walk.url_after(position)}
    context["is_last"] = not any(each.position > position for each in walk.waiting)
    if shown.revealed:
        return render(request, "practice/explained.html", context | {"shown": shown})
    if attempt.finished and not item.checked:
        return redirect("practice_summary", attempt.pk)
    if item not in walk.waiting:
        return render(request, "practice/withheld.html", context)

    navigation.show(item)
    name = f"q{position}"
    # After a refusal the page keeps what was selected or typed, and the time goes on counting.
    given = item.version.kind.as_left(item.order, values_in(request.POST, name))
    context |= {
        "asked": Asked.of(item.version, item.order, given, name),
        "guessed": "guessed" in request.POST,
        "since": request.POST.get("since") or str(int(timezone.now().timestamp())),
        "error": error,
    }
    return render(request, "practice/asked.html", context, status=400 if error else 200)


@require_safe
@login_required
@never_cache
def summary(request: SignedInRequest, attempt_id: UUID) -> HttpResponse:
    walk = Walk(_own_session(request, attempt_id))
    context = {"attempt": walk.attempt, "walk": walk, "result": Summary(walk)}
    return render(request, "practice/summary.html", context)


@require_POST
@login_required
def finish(request: SignedInRequest, attempt_id: UUID) -> HttpResponse:
    submission.submit(_own_session(request, attempt_id).pk, request.user)
    return redirect("practice_summary", attempt_id)
