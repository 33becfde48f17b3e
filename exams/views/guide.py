"""An exam's study guide: its contents with the learner's progress, each note, and a print view."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from courseiva.accounts.models import User
from courseiva.accounts.signed_in import SignedInRequest
from courseiva.errors import InputError
from courseiva.web.public_pages import cacheable
from exams.attempts import creation
from exams.practice import objectives
from questions import visibility
from questions.blueprints import lookups
from questions.catalog.addresses import question_address
from questions.models import Blueprint, Exam, Objective
from questions.objectives import display, reading
from questions.objectives.coverage import CHECK_LENGTH
from questions.objectives.outlines import Heading, live_outlines, outline_of
from questions.versions.display import gist_of
from questions.views.metadata import Crumb, describe, trail_to


def _versions(request: HttpRequest, slug: str) -> tuple[Blueprint, list[Blueprint]]:
    """Return the blueprint whose guide the reader wants, and all the live ones that have one."""
    exam = get_object_or_404(Exam, slug=slug)
    live = list(lookups.live_blueprints().filter(pk__in=live_outlines(exam)))
    if not live:
        raise Http404("This exam has no study guide.")
    version = request.GET.get("version")
    if not version and live[1:] and isinstance(request.user, User):
        version = creation.blueprint_for(request.user, exam).version
    return next((each for each in live if each.version == version), live[0]), live


def _objective(slug: str, pk: int) -> tuple[Objective, Blueprint, Heading]:
    rows = Objective.objects.select_related("topic__blueprint__exam")
    objective = get_object_or_404(rows, pk=pk, topic__blueprint__exam__slug=slug)
    blueprint = objective.topic.blueprint
    if not (heading := outline_of(blueprint).by_id.get(pk)):
        raise Http404
    return objective, blueprint, heading


def _refusal(request: HttpRequest, exam: Exam) -> HttpResponse:
    if request.user.is_authenticated:
        raise visibility.NoAccess(exam)
    return redirect_to_login(request.get_full_path())


def _progress(request: HttpRequest, blueprint: Blueprint) -> list[objectives.Progress]:
    if isinstance(request.user, User):
        return objectives.progress_of(request.user, blueprint)
    return [objectives.Progress(heading) for heading in outline_of(blueprint).headings]


@require_safe
@cacheable
@never_cache
def contents(request: HttpRequest, slug: str) -> HttpResponse:
    blueprint, versions = _versions(request, slug)
    exam, notes = blueprint.exam, outline_of(blueprint).notes
    if not visibility.may_read_notes(request.user, exam):
        return _refusal(request, exam)
    progress = _progress(request, blueprint)
    unread = [each.heading for each in progress if each.heading.has_note and not each.is_read]
    title = _("%(exam)s study guide") if notes else _("%(exam)s objectives")
    description = _("What %(exam)s covers, one objective at a time: %(title)s.")
    names = {"exam": exam.code, "title": exam.title}
    context = {
        "meta": describe(request, title % names, description % names, trail=trail_to(exam)),
        "exam": exam,
        "blueprint": blueprint,
        "versions": versions,
        "progress": progress,
        "has_answers": any(each.answered for each in progress),
        "notes": len(notes),
        "read": len(notes) - len(unread),
        "next_unread": next(iter(unread), None),
        "weak": [each for each in objectives.weakest_first(progress) if each.needs_work],
    }
    return render(request, "guide/contents.html", context)


@require_safe
@cacheable
@never_cache
def note(request: HttpRequest, slug: str, pk: int, words: str) -> HttpResponse:
    objective, blueprint, heading = _objective(slug, pk)
    exam, outline = blueprint.exam, outline_of(blueprint)
    if not visibility.may_read_notes(request.user, exam):
        return _refusal(request, exam)
    if not (outline.is_live and heading.has_note):  # an old link
        return redirect("guide", slug) if live_outlines(exam) else redirect(exam)
    if request.path != heading.url:
        return redirect(heading.url)
    (shown,), progress = display.shown([objective]), _progress(request, blueprint)
    before, after = outline.neighbors(heading)
    title = f"{heading.label} · {exam.code}"
    trail = trail_to(exam, Crumb(_("Study guide"), reverse("guide", args=[slug])))
    context = {
        "meta": describe(request, title, shown.opening, trail=trail),
        "exam": exam,
        "blueprint": blueprint,
        "note": shown,
        "heading": heading,
        "own": next(each for each in progress if each.heading.id == pk),
        "siblings": [
            each
            for each in progress
            if each.heading.topic == heading.topic and each.heading.has_note
        ],
        "before": before,
        "after": after,
        **_check(request, blueprint, heading),
    }
    return render(request, "guide/note.html", context)


def _check(request: HttpRequest, blueprint: Blueprint, heading: Heading) -> dict[str, Any]:
    """Return what "Check yourself" offers: a short session, or without access, public questions."""
    if isinstance(request.user, User) and visibility.may_study(request.user, blueprint.exam):
        available = objectives.questions_to_drill(request.user, blueprint, heading)
        return {"check_length": min(CHECK_LENGTH, len(available))}
    public = visibility.public_questions().filter(placements__objective=heading.id)
    first = public.select_related("exam", "live").order_by("pk")[:CHECK_LENGTH]
    return {
        "public_questions": [
            (question_address(each), gist_of(each.live.prompt["stem_html"]))
            for each in first
            if each.live
        ]
    }


@require_safe
@never_cache
def printable(request: HttpRequest, slug: str) -> HttpResponse:
    blueprint, _others = _versions(request, slug)
    exam = blueprint.exam
    if not visibility.may_read_notes(request.user, exam):
        return _refusal(request, exam)
    rows = Objective.objects.filter(topic__blueprint=blueprint).exclude(note="")
    if not (notes := display.shown(rows.select_related("topic"), level=4)):
        raise Http404("This exam has no study notes.")
    title = _("%(exam)s study guide") % {"exam": exam.code}
    meta = describe(request, title, exam.title, indexed=False)
    context = {"meta": meta, "exam": exam, "blueprint": blueprint, "notes": notes}
    return render(request, "guide/print.html", context)


@require_POST
@login_required
def mark_read(request: SignedInRequest, slug: str, pk: int) -> HttpResponse:
    objective, blueprint, heading = _objective(slug, pk)
    if not visibility.may_read_notes(request.user, blueprint.exam):
        return _refusal(request, blueprint.exam)
    reading.mark(request.user, objective, read="unread" not in request.POST)
    if url_has_allowed_host_and_scheme(back := request.POST.get("next", ""), allowed_hosts=None):
        return HttpResponseRedirect(back)
    return redirect(f"{heading.url}#read")


@require_POST
@login_required
def drill(request: SignedInRequest, slug: str, pk: int) -> HttpResponse:
    """Start practice on one objective: with the field `check`, only a few questions."""
    _row, blueprint, heading = _objective(slug, pk)
    visibility.require_access(request.user, blueprint.exam)
    start = objectives.start_check if "check" in request.POST else objectives.start_drill
    try:
        live = creation.blueprint_for(request.user, blueprint.exam, blueprint.version)
        return redirect(start(request.user, live, heading))
    except InputError as error:
        messages.error(request, str(error))
    return redirect(heading.url)
