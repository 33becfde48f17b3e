"""An exam's own page, and one for each of its topics."""

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from courseiva.web.public_pages import cacheable
from questions import visibility
from questions.blueprints import lookups, offerings
from questions.catalog import former_names, reveals, sets
from questions.catalog.addresses import vendor_address
from questions.models import Blueprint, Exam
from questions.views.metadata import Crumb, describe, trail_to
from questions.views.pagination import page_of
from questions.views.public_answers import for_pages, pose

_LISTED = 25
_SETS_SHOWN = 12


def _versions(request: HttpRequest, exam: Exam) -> tuple[list[Blueprint], list[Blueprint]]:
    """Return the live blueprint versions, and those of them that the address asks for."""
    live = list(lookups.live_blueprints().filter(exam=exam))
    version = request.GET.get("version")
    return live, [each for each in live if each.version == version] or live


@require_safe
@cacheable
def exam(request: HttpRequest, slug: str) -> HttpResponse:
    exam = get_object_or_404(Exam, slug=slug)
    if not visibility.may_see_exam(request.user, exam):
        raise Http404
    live, wanted = _versions(request, exam)
    offering = offerings.leading(wanted)
    size = offering.size if offering else 0
    names = {"exam": exam.code, "title": exam.title, "counts": offering and offering.counts}
    description = f"{exam.code}: {exam.title}"
    if size:
        description = (
            _("Practice for %(exam)s with %(counts)s, and timed mock exams: %(title)s.") % names
        )
    trail = trail_to()
    if size and (vendor := vendor_address(exam.vendor)):
        trail.append(Crumb(exam.vendor, vendor))
    title = _("%(exam)s practice exam") % names
    context = {
        "meta": describe(request, title, description, indexed=bool(size), trail=trail),
        "exam": exam,
        "versions": live,
        "version": offering.blueprint.version if offering and len(live) > 1 else "",
        "offering": offering,
        "blueprint": offering and offering.blueprint,
        "sets": Paginator(sets.sets_of(exam), _SETS_SHOWN).page(1),
    }
    return render(request, "questions/exam.html", context)


@require_safe
@cacheable
def topic(request: HttpRequest, slug: str, topic_slug: str) -> HttpResponse:
    exam = get_object_or_404(Exam, slug=slug)
    live, wanted = _versions(request, exam)
    having = {
        blueprint: coverage
        for blueprint in wanted
        for coverage in offerings.Offering(blueprint).topics
        if coverage.slug == topic_slug
    }
    if not (offering := offerings.leading(having)):
        if successor := former_names.topic_now(exam, topic_slug, wanted):
            return redirect(successor, permanent=True)
        raise Http404
    coverage = having[offering.blueprint]
    public = visibility.public_questions().filter(placements__topic=coverage.topic)
    # Ids first: otherwise the database sorts every question's text to find one page of them.
    page = page_of(request, public.order_by("pk").values_list("pk", flat=True), _LISTED)
    listed = list(page)
    names = {"topic": coverage.topic.name, "exam": exam.code}
    names |= {"weight": coverage.weight, "counts": str(coverage.counts)}
    meta = describe(
        request,
        _("%(topic)s: %(exam)s practice questions") % names,
        _("%(topic)s is %(weight)s of the %(exam)s blueprint. Practice it with %(counts)s.")
        % names,
        indexed=bool(coverage.size),
        trail=trail_to(exam),
        page=page,
    )
    context = {
        "meta": meta,
        "exam": exam,
        "version": offering.blueprint.version if len(live) > 1 else "",
        "offering": offering,
        "blueprint": offering.blueprint,
        "coverage": coverage,
        "page": page,
        "questions": pose(request, for_pages(visibility.public_questions().filter(pk__in=listed))),
        "seen": reveals.revealed(request, listed),
    }
    return render(request, "questions/topic.html", context)
