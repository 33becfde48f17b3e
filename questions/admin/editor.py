"""The page on which a question is written."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext

from courseiva.accounts.signed_in import SignedInRequest
from courseiva.errors import Conflict
from courseiva.text import render
from questions.admin import plugins
from questions.admin.base import page
from questions.admin.previews import case_study_of, preview_of
from questions.admin.question_form import QuestionForm
from questions.authoring import draft_checks, edits, submissions
from questions.models import Question
from questions.versions.display import Asked
from questions.visibility import editable_exams

_ACTIONS: tuple[submissions.Action, ...] = ("publish", "review", "retire", "save")


def add(request: SignedInRequest) -> HttpResponse:
    """The exam comes first, because the topics and case studies to choose from are its own."""
    exams = list(editable_exams(request.user))
    if wanted := request.GET.get("exam"):
        exams = [exam for exam in exams if str(exam.pk) == wanted]
        if not exams:
            raise Http404
    if len(exams) != 1:
        return page(request, "choose_exam", gettext("Add a question"), exams=exams)
    return change(request, Question(exam=exams[0], author=request.user.name))


def change(request: SignedInRequest, question: Question) -> HttpResponse:
    if request.method != "POST":
        form = QuestionForm(instance=question)
        if not question.pk:
            return _show(request, form)
        has_topic = question.placements.exists()
        checks = draft_checks.check(edits.stored_draft(question), has_topic=has_topic)
        return _show(request, form, checks=checks)

    form = QuestionForm(request.POST, request.FILES, instance=question)
    if not form.is_valid():
        return _show(request, form, invalid=True)
    edit = form.edit()
    if "_preview" in request.POST:
        draft = edit.draft()
        checks = draft_checks.check(draft, has_topic=form.has_topic)
        preview = "" if checks.errors else preview_of(draft)
        return _show(request, form, checks=checks, preview=preview)
    action = next((each for each in _ACTIONS if f"_{each}" in request.POST), _ACTIONS[-1])
    try:
        case_shown = request.POST.get("case_shown", "")
        told = submissions.submit(edit, action, by=request.user, case_shown=case_shown)
    except Conflict:
        if not Question.objects.filter(pk=question.pk).exists():
            return deleted(request)
        return _refuse_stale(request, form, edit)
    for message in told:
        messages.add_message(request, *message)
    if "_addanother" in request.POST:
        return redirect(reverse("admin:questions_question_add", query={"exam": question.exam_id}))
    if "_try" in request.POST:
        return redirect("admin:questions_question_try", question.pk)
    address = reverse("admin:questions_question_change", args=[question.pk])
    kept = request.GET.get("_changelist_filters")
    return redirect(f"{address}?{request.GET.urlencode()}" if kept else address)


def try_lab(request: SignedInRequest, question: Question) -> HttpResponse:
    """A terminal on the lab as it was last saved, even one that could not be published."""
    if question.type != "lab":
        return redirect("admin:questions_question_change", question.pk)
    task = {"stem_html": render(question.stem, question.text_format, {})}
    asked = Asked("q", "lab", task, order=(), type="lab")
    return page(request, "try_lab", gettext("Try the lab"), question=question, asked=asked)


def deleted(request: SignedInRequest) -> HttpResponse:
    """Give back what was typed into a question that is gone, to be saved as a new one."""
    exams = editable_exams(request.user)
    exam = next((each for each in exams if str(each.pk) == request.POST.get("exam")), None)
    if not exam:
        raise Http404
    form = QuestionForm(request.POST, request.FILES, instance=Question(exam=exam))
    form.is_valid()  # keeps an image that came with it
    address = reverse("admin:questions_question_add", query={"exam": exam.pk})
    response = _show(request, form, deleted=True, address=address)
    response.status_code = 409
    return response


def _refuse_stale(request: SignedInRequest, form: QuestionForm, edit: edits.Edit) -> HttpResponse:
    """Shows what the author would overwrite. The form that comes back may then be saved."""
    theirs, conflict = submissions.overwritten_by(edit)
    form.data = request.POST.copy()
    form.data["seen_edition"] = str(theirs.edition)
    response = _show(request, form, stale=theirs, differences=conflict)
    response.status_code = 409
    return response


def _show(request: SignedInRequest, form: QuestionForm, **context: Any) -> HttpResponse:
    question = form.instance
    if question.pk:
        context |= plugins.QUESTION_PAGE.context(request, question)
    if question.case:  # publishing the question publishes this text too
        context |= case_study_of(question.case)
    return page(
        request,
        "editor",
        gettext("Question %(id)s") % {"id": question} if question.pk else gettext("Add a question"),
        form=form,
        question=question,
        opts=Question._meta,
        preserved_filters=request.GET.urlencode() if "_changelist_filters" in request.GET else "",
        used_by=form.used_by,
        misconceptions=form.misconceptions,
        **context,
    )
