"""Reporting a public question."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from courseiva.accounts.signed_in import SignedInRequest
from courseiva.web.forms import posted
from questions import problem_reports, visibility
from questions.catalog import reveals
from questions.catalog.addresses import question_address
from questions.views import public_answers


@login_required
@never_cache
def report(request: SignedInRequest, slug: str, pk: int, words: str) -> HttpResponse:
    public = public_answers.for_pages(visibility.public_questions())
    [posed] = public_answers.pose(request, [get_object_or_404(public, exam__slug=slug, pk=pk)])
    learner, version = request.user, posed.version
    response = public_answers.last_response(request, version)
    has_key = not posed.withheld and reveals.revealed(request, [pk])
    back = question_address(posed.question, "public_answer") if has_key else posed.url

    form = problem_reports.form_for(learner, version, posted(request))
    if form.is_valid():
        problem_reports.report(learner, version, response, **form.cleaned_data)
        messages.success(request, _("Thank you. Your problem report was sent to the authors."))
        return redirect(back)
    context = {
        "exam": posed.question.exam,
        "prompt": version.prompt,
        "answered": response,
        "form": form,
        "replies": problem_reports.replies_to(learner, version) if has_key else [],
        "back": back,
    }
    return render(request, "questions/report.html", context, status=400 if form.errors else 200)
