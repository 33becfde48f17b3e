"""Bookmarking a question, writing a note on it, and reporting it."""

from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from courseiva.accounts.signed_in import SignedInRequest
from courseiva.web.forms import posted
from exams.attempts import exposure
from exams.attempts.access import own_attempt
from exams.models import Item
from exams.practice import bookmarks
from exams.practice.forms import NoteForm
from questions import problem_reports
from questions.models import Question


@require_POST
@login_required
def annotate(request: SignedInRequest, question_id: int) -> HttpResponse:
    """Save a question's bookmark or note, depending on which button was pressed."""
    question = get_object_or_404(Question.objects.select_related("exam"), pk=question_id)
    if not bookmarks.may_annotate(request.user, question):
        raise Http404("There is no such question.")
    back = request.POST.get("next", "")
    if not (back.startswith("/") and url_has_allowed_host_and_scheme(back, None)):
        back = reverse("search", args=[question.exam.slug])

    if "bookmark" in request.POST:
        bookmarks.annotate(request.user, question, bookmarked=request.POST["bookmark"] == "on")
    elif "note" in request.POST:
        return _save_note(request, question, back)
    return _saved(request, back)


def _saved(request: SignedInRequest, back: str) -> HttpResponse:
    # The page's script saves in place, and asks for no page back.
    return redirect(back) if request.accepts("text/html") else HttpResponse(status=204)


def _save_note(request: SignedInRequest, question: Question, back: str) -> HttpResponse:
    form, wants_page = NoteForm(request.POST), request.accepts("text/html")
    if not form.is_valid():
        if wants_page:
            return render(request, "practice/note.html", {"form": form, "back": back}, status=400)
        return JsonResponse({"error": next(iter(form.errors.values()))[0]}, status=400)
    text, was = form.cleaned_data["note"], form.cleaned_data["was"]
    stored = bookmarks.save_note(request.user, question, text, was=was)
    if stored != text:
        if not wants_page:
            return JsonResponse({"note": stored})
        messages.warning(
            request, _("This note was also changed in another tab. Both changes are kept.")
        )
    return _saved(request, back)


@login_required
@never_cache
def report(request: SignedInRequest, attempt_id: UUID, position: int) -> HttpResponse:
    attempt = own_attempt(request.user, attempt_id)
    item = get_object_or_404(attempt.items.select_related("version"), position=position, shown=True)
    form = problem_reports.form_for(request.user, item.version, posted(request))
    if form.is_valid():
        problem_reports.report(request.user, item.version, item.response, **form.cleaned_data)
        if attempt.shows_keys and not attempt.instant:  # the result confirms it in its list
            return redirect(f"{attempt.get_absolute_url()}?reported={position}#q{position}")
        messages.success(request, _("Thank you. Your problem report was sent to the authors."))
        return redirect(_address_of(item))

    if attempt.instant:
        is_withheld = item.question_id in exposure.withheld_in(attempt)
    else:
        is_withheld = not attempt.shows_keys
    # A reply can discuss the key, so it waits until the key itself could be shown.
    in_an_exam = item.question_id in exposure.in_unrevealed_attempts(request.user, attempt.exam_id)
    hides_key = is_withheld or in_an_exam or (attempt.instant and not item.checked)
    context = {
        "exam": attempt.exam,
        "position": position,
        "prompt": None if is_withheld else item.version.prompt,
        "answered": item.answered,
        "form": form,
        "replies": [] if hides_key else problem_reports.replies_to(request.user, item.version),
        "back": _address_of(item),
    }
    return render(request, "questions/report.html", context, status=400 if form.errors else 200)


def _address_of(item: Item) -> str:
    if item.attempt.instant:
        return reverse("practice_question", args=[item.attempt_id, item.position])
    return f"{item.attempt.get_absolute_url()}#q{item.position}"
