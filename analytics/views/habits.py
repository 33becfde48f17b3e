"""A learner's goal, reminders and calendar feed, and the addresses that work without signing in."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.forms import model_to_dict
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST, require_safe

from analytics.habits import preferences
from analytics.habits.forms import PreferencesForm
from analytics.habits.preferences import Mailing
from analytics.models import StudyPreferences
from analytics.planning import feed
from courseiva.accounts.signed_in import SignedInRequest
from courseiva.web.forms import posted


@login_required
@never_cache
def show(request: SignedInRequest) -> HttpResponse:
    learner, own = request.user, preferences.of(request.user)
    initial = model_to_dict(own) | {"time_zone": learner.time_zone}
    form = PreferencesForm(posted(request), learner, initial=initial)
    if form.is_valid():
        preferences.change(learner, **form.cleaned_data)
        messages.success(request, _("Your settings are saved."))
        return redirect("reminders")
    path = own.feed_key and reverse("calendar_feed", args=[own.feed_key])
    context = {
        "form": form,
        "sends_mail": settings.MAIL_ENABLED,
        "feed_url": path and request.build_absolute_uri(path),
        "has_plan": learner.plans.exists(),
    }
    return render(request, "habits/reminders.html", context)


@require_POST
@login_required
def change_feed(request: SignedInRequest) -> HttpResponse:
    if "off" in request.POST:
        preferences.close_feed(request.user)
    else:
        preferences.open_feed(request.user)
    return redirect(reverse("reminders", fragment="calendar"))


@require_safe
@never_cache
def calendar_feed(request: HttpRequest, key: str) -> HttpResponse:
    own = get_object_or_404(StudyPreferences, feed_key=key, learner__is_active=True)
    with translation.override(own.learner.reading_language):
        content = feed.calendar_of(own.learner, site=request.build_absolute_uri("/").rstrip("/"))
    return HttpResponse(
        content, "text/calendar; charset=utf-8", headers={"X-Robots-Tag": "noindex"}
    )


@csrf_exempt  # a mail program posts here with no cookie; the key is the proof
@never_cache
def unsubscribe(request: HttpRequest, key: str, mailing: str) -> HttpResponse:
    """Stop one kind of mail. A GET only asks, since mail scanners open every link."""
    own = get_object_or_404(StudyPreferences, unsubscribe_key=key)
    if mailing not in Mailing.values:
        raise Http404
    if request.method == "POST":
        preferences.unsubscribe(own, Mailing(mailing))
    context = {"mailing": Mailing(mailing).label, "is_on": getattr(own, mailing)}
    response = render(request, "habits/unsubscribe.html", context)
    response["X-Robots-Tag"] = "noindex"
    return response
