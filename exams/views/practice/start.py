"""Choosing what to practice, and the Start buttons."""

from collections import Counter
from urllib.parse import urlencode

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from courseiva.accounts.signed_in import SignedInRequest
from courseiva.errors import InputError
from exams.models import Attempt
from exams.practice import downloads, history, sessions
from exams.practice.forms import SelectionForm
from exams.practice.selections import MOST, USUAL_COUNT, Kind, Selection, Shelves
from exams.practice.traps import traps_of
from exams.views.blueprints import studied_blueprint
from questions.blueprints import lookups
from questions.models import Blueprint

_TO_RESUME = 3  # the rest are in the history


@require_safe
@login_required
@never_cache
def choose(request: SignedInRequest, slug: str) -> HttpResponse:
    blueprint = studied_blueprint(request, slug)
    shelves = Shelves(request.user, blueprint)
    kind = next((each for each in Kind if each == request.GET.get("kind")), Kind.ALL)
    counts = Counter(entry.topic for entry in shelves.matching(Selection(kind)))
    to_come = Counter(day for day in shelves.review_dates.values() if day > shelves.today)
    under_way = history.attempts_of(request.user, blueprint.exam).filter(finished=None)
    context = {
        "exam": blueprint.exam,
        "blueprint": blueprint,
        "versions": lookups.live_blueprints().filter(exam=blueprint.exam),
        "kind": kind,
        "kinds": _kinds_to_offer(shelves, kind),
        "available": counts.total(),
        "topics": [(topic, counts[topic]) for topic in shelves.stock.weights if counts[topic]],
        "offers_quick_session": bool(shelves.entries and (shelves.seen or shelves.saved)),
        "selected": request.GET.getlist("topic"),
        "count": min(1 if kind == Kind.LABS else USUAL_COUNT, counts.total()),
        "most": MOST,
        "pace": 60 * blueprint.minutes_for(0, 1)
        if kind == Kind.LABS
        else float(blueprint.question_seconds),
        "kept_out": shelves.kept_out(),
        "next_reviews": min(to_come.items(), default=None),
        "traps": traps_of(shelves),
        "hidden": 0 if counts else len(shelves.hidden(kind)),
        "set_aside": len(shelves.saved),
        "under_way": under_way[:_TO_RESUME],
    }
    return render(request, "practice/choose.html", context)


def _kinds_to_offer(shelves: Shelves, chosen: Kind) -> list[tuple[Kind, int]]:
    """Return kinds with their counts. A newcomer is not shown lists that they have yet to fill."""
    is_newcomer = chosen in (Kind.ALL, Kind.LABS) and not (shelves.seen or shelves.bookmarked)
    kinds = [Kind.ALL, Kind.LABS] if is_newcomer else list(Kind)
    offered = (each for each in kinds if each != Kind.LABS or shelves.stock.labs)
    return [(each, len(shelves.of_kind(each))) for each in offered]


@require_POST
@login_required
def start(request: SignedInRequest, slug: str) -> HttpResponse:
    """Start practice, a download or a quiz from the fields of `SelectionForm` and `version`."""
    blueprint = studied_blueprint(request, slug)
    form = SelectionForm(request.POST, blueprint)
    try:
        return redirect(_start(request, blueprint, form))
    except InputError as error:
        messages.error(request, str(error))
    chosen = {name: form.cleaned_data.get(name) or [] for name in ("kind", "topic")}
    query = urlencode(chosen | {"version": blueprint.version}, doseq=True)
    return redirect(f"{reverse('practice', args=[slug])}?{query}")


def _start(request: SignedInRequest, blueprint: Blueprint, form: SelectionForm) -> Attempt:
    if not form.is_valid():
        raise InputError(" ".join(f"{f.label}: {error}" for f in form for error in f.errors))
    if form.cleaned_data["download"]:
        return downloads.start(request.user, blueprint, form.selection())
    if not form.cleaned_data["timed"]:
        return sessions.start_practice(request.user, blueprint, form.selection())
    quiz, is_new = sessions.start_quiz(
        request.user, blueprint, form.selection(), form.cleaned_data["minutes"]
    )
    if not is_new:
        messages.info(
            request, _("You already started this quiz. Submit it before you start another.")
        )
    return quiz
