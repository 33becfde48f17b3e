"""A public question's page, and the page that grades an answer to it."""

from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_http_methods, require_safe

from courseiva.web.public_pages import accepts_visitors_forms, cacheable
from questions import visibility
from questions.blueprints import lookups, offerings
from questions.catalog import first_answers, related
from questions.catalog.addresses import question_address
from questions.models import Exam, Objective, Question
from questions.objectives import display, outlines
from questions.views import public_answers
from questions.views.metadata import Crumb, describe, quiz_of, trail_to


@dataclass(frozen=True)
class _Surroundings:
    """The bank and topic that a question belongs to, and the questions before and after it."""

    exam: Exam
    offering: offerings.Offering | None
    coverage: offerings.Coverage | None
    previous_url: str
    next_url: str

    @property
    def trail(self) -> list[Crumb]:
        topic = [Crumb(self.coverage.topic.name, self.coverage.url)] if self.coverage else []
        return trail_to(self.exam, *topic)


@accepts_visitors_forms
@require_http_methods(["GET", "HEAD", "POST"])
@cacheable
def question(request: HttpRequest, slug: str, pk: int, words: str) -> HttpResponse:
    found = _find(slug, pk)
    if words != found.slug:
        return redirect(question_address(found), permanent=True)
    posed = public_answers.pose(request, [found])
    if not posed:
        around = _surroundings(found)
        description = _("This %(exam)s practice question has been retired.") % {
            "exam": found.exam.code
        }
        meta = describe(
            request, _("Retired question"), description, indexed=False, trail=around.trail
        )
        return render(request, "questions/retired.html", {"meta": meta, **vars(around)})
    if request.method == "POST" and public_answers.take_answers(request, posed, required=True):
        return redirect(question_address(found, "public_answer"))
    public_answers.enclose(request, posed)
    return _show(request, posed[0], graded=False)


@require_safe
@cache_control(private=True, no_cache=True)
def answer(request: HttpRequest, slug: str, pk: int, words: str) -> HttpResponse:
    found = _find(slug, pk)
    posed = public_answers.pose(request, [found])
    if not public_answers.explain(request, posed):
        return redirect(question_address(found))
    return _show(request, posed[0], graded=True)


def _find(slug: str, pk: int) -> Question:
    addressed = public_answers.for_pages(visibility.publicly_addressed())
    return get_object_or_404(addressed, exam__slug=slug, pk=pk)


def _show(request: HttpRequest, posed: public_answers.Posed, *, graded: bool) -> HttpResponse:
    question, around = posed.question, _surroundings(posed.question)
    # The number tells apart questions that open alike.
    names = {"exam": around.exam.code, "number": question.pk}
    opening = Truncator(posed.wording).chars(60)
    title = _("%(exam)s question %(number)d: %(text)s") % (names | {"text": opening})
    meta = describe(
        request,
        title,
        _("%(exam)s practice question %(number)d. %(text)s") % (names | {"text": posed.wording}),
        path=posed.url,
        indexed=not graded,
        quiz=quiz_of(title, around.exam, [posed]),
        trail=around.trail,
    )
    context = {"meta": meta, "posed": posed, **vars(around)}
    if around.offering:
        alike = related.related_to(question, around.offering.blueprint)
        context["related"] = public_answers.pose(request, public_answers.for_pages(alike))
    if heading := outlines.note_for(around.exam, question.pk):
        context["objective"] = heading
        if posed.breakdown and visibility.may_read_notes(request.user, around.exam):
            notes = display.shown(Objective.objects.filter(pk=heading.id))
            context["note_opening"] = "".join(note.opening for note in notes)
    if graded:
        context["unsaved"] = len(first_answers.waiting(request))
    return render(request, f"questions/public_{'answer' if graded else 'question'}.html", context)


def _surroundings(question: Question) -> _Surroundings:
    live = lookups.live_blueprints().filter(exam=question.exam)
    topics = dict(question.placements.values_list("blueprint", "topic"))
    offering = offerings.leading([each for each in live if each.pk in topics] or live)
    covered = offering.topics if offering else []
    coverage = next((each for each in covered if each.topic.pk in topics.values()), None)
    urls = (question_address(each) if each else "" for each in related.neighbors(question))
    return _Surroundings(question.exam, offering, coverage, *urls)
