"""A set of public questions to answer together, and the same set with its answers."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from courseiva.web.public_pages import accepts_visitors_forms, cacheable
from questions.blueprints import lookups, offerings
from questions.catalog import first_answers, former_names, sets
from questions.models import Exam
from questions.views import public_answers
from questions.views.metadata import describe, quiz_of, trail_to
from questions.views.pagination import page_of, query_for

_ON_A_PAGE = 20  # a named set can be any size
_SETS_ON_A_PAGE = 100


@require_safe
@cacheable
def question_sets(request: HttpRequest, slug: str) -> HttpResponse:
    exam = get_object_or_404(Exam, slug=slug)
    page = page_of(request, sets.sets_of(exam), _SETS_ON_A_PAGE)
    if not page:
        raise Http404
    names = {"exam": exam.code, "title": exam.title}
    meta = describe(
        request,
        _("%(exam)s question sets") % names,
        _("Sets of practice questions for %(exam)s, %(title)s, with answers.") % names,
        trail=trail_to(exam),
        page=page,
    )
    return render(request, "questions/sets.html", {"meta": meta, "exam": exam, "page": page})


@accepts_visitors_forms
@require_http_methods(["GET", "HEAD", "POST"])
@cacheable
def question_set(
    request: HttpRequest, slug: str, set_slug: str, *, answers: bool = False
) -> HttpResponse:
    exam = get_object_or_404(Exam, slug=slug)
    every = sets.sets_of(exam)
    chosen = next((each for each in every if each.slug == set_slug), None)
    if not chosen:
        if successor := former_names.set_now(exam, set_slug, every):
            return redirect(successor, permanent=True)
        raise Http404
    page = page_of(request, public_answers.for_pages(chosen.questions()), _ON_A_PAGE)
    posed = public_answers.pose(request, page)
    address = chosen.get_absolute_url() + query_for(page)
    if answers:
        if not public_answers.explain(request, posed):
            return redirect(address)
    elif request.method == "POST" and public_answers.take_answers(request, posed, required=False):
        return redirect(reverse("question_set_answers", args=[slug, set_slug]) + query_for(page))
    else:
        public_answers.enclose(request, posed)

    names = {"exam": exam.code, "title": exam.title, "set": chosen.title}
    title = _("%(exam)s questions and answers: %(set)s") % names
    description = _("%(set)s: practice questions for %(exam)s, %(title)s, with answers.") % names
    meta = describe(
        request,
        title,
        description,
        path=chosen.get_absolute_url(),
        indexed=not answers,
        quiz=quiz_of(title, exam, posed),
        trail=trail_to(exam),
        page=page,
    )
    context = {
        "meta": meta,
        "exam": exam,
        "offering": offerings.leading(lookups.live_blueprints().filter(exam=exam)),
        "set": chosen,
        "next_set": next(iter(every[every.index(chosen) + 1 :]), None),
        "address": address,
        "page": page,
        "questions": dict(enumerate(posed, page.start_index())),
        "enclosed": [str(each.question.pk) for each in posed if each.breakdown and not answers],
        "unsaved": len(first_answers.waiting(request)),
        "faulty": any(each.error for each in posed),
        "open": sum(not each.withheld for each in posed),
        "answered": sum(bool(each.response) for each in posed),
        "unanswered": sum(not (each.response or each.withheld) for each in posed),
        "correct": sum(each.credit == 1 for each in posed),
    }
    return render(request, f"questions/{'set_answers' if answers else 'set'}.html", context)
