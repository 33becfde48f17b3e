"""What a learner is told before a mock exam or a diagnostic, and the Start button."""

from collections import Counter

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from courseiva.accounts.signed_in import SignedInRequest
from courseiva.errors import InputError
from exams.attempts import creation
from exams.models import Attempt
from exams.views.blueprints import studied_blueprint
from questions.blueprints import lookups
from questions.blueprints.question_cache import stock_of
from questions.models import Blueprint


@login_required
@never_cache
def start(request: SignedInRequest, slug: str, mode: Attempt.Mode) -> HttpResponse:
    blueprint = studied_blueprint(request, slug)
    if request.method != "POST":
        return _describe(request, blueprint, mode)
    try:
        attempt, _ = creation.start_exam(request.user, blueprint, mode)
    except InputError as error:
        messages.error(request, str(error))
        return redirect(request.get_full_path())
    return redirect(attempt)


def _describe(request: SignedInRequest, blueprint: Blueprint, mode: Attempt.Mode) -> HttpResponse:
    still_open = creation.still_open(request.user, blueprint.exam_id)
    running = next((attempt for attempt in still_open if attempt.mode == mode), None)
    offer = creation.offer_for(request.user, blueprint, mode)
    counts = Counter(entry.topic for entry in offer.form.entries if not entry.is_lab)
    rules = list(creation.MOCK_CAUTION_RULES) if mode == Attempt.Mode.MOCK else []
    context = {
        "exam": blueprint.exam,
        "blueprint": blueprint,
        "versions": lookups.live_blueprints().filter(exam=blueprint.exam),
        "mode": mode,
        "running": running,
        "offer": offer,
        "lab_percent": creation.lab_percent_of(blueprint, offer.form, mode),
        "cautions": [
            *offer.form.notes,
            *(told for rule in rules for told in rule(request.user, blueprint)),
        ],
        "minutes": offer.minutes * request.user.time_multiplier,
        "topics": [
            (topic, counts[topic]) for topic in stock_of(blueprint).weights if counts[topic]
        ],
    }
    return render(request, "exams/start.html", context)
