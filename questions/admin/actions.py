"""What can be done to the questions selected in the list."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.humanize.templatetags.humanize import intcomma
from django.db.models import QuerySet
from django.http import HttpResponse
from django.utils.translation import gettext, gettext_lazy, ngettext

from courseiva import tasks
from courseiva.accounts.signed_in import SignedInRequest
from courseiva.tasks.views import onward
from courseiva.web.deletion import selection_in
from questions.admin import bulk_tasks, export, outcomes
from questions.admin.base import is_quick, page
from questions.admin.fields import TopicField
from questions.admin.objective_choices import ObjectiveField
from questions.authoring import bulk_actions, pending, publishing
from questions.models import Exam, Objective, Question, Topic

Chosen = QuerySet[Question]


def counted(count: int) -> str:
    return _with_count(ngettext("%(count)s question", "%(count)s questions", count), count)


def _with_count(sentence: str, count: int) -> str:
    return sentence % {"count": intcomma(count)}


def say_refusals(request: SignedInRequest, outcome: publishing.Outcome) -> None:
    for level, text in outcomes.refusals(outcome):
        messages.add_message(request, level, text)


def _start(
    request: SignedInRequest, kind: str, title: str, chosen: Chosen, **arguments: Any
) -> HttpResponse:
    """Run one of `bulk_tasks`: at once on a few questions, and otherwise in the background."""
    ids = list(chosen.order_by("pk").values_list("pk", flat=True))
    task = tasks.start(
        kind,
        {"ids": ids, **arguments},
        owner=request.user,
        title=title,
        back=request.get_full_path(),
        at_once=is_quick(len(ids)),
    )
    return onward(request, task)


@admin.action(description=gettext_lazy("Publish"))
def publish(_: Any, request: SignedInRequest, chosen: Chosen) -> HttpResponse | None:
    """The list shows only stems, so whatever else is new to this author is shown first."""
    waiting = chosen.exclude(status=Question.Status.PUBLISHED)
    # "Select all" must not bring retired questions back, unless they are all that was selected.
    unretired = chosen.exclude(status=Question.Status.RETIRED)
    if unretired.exists():
        waiting = waiting.exclude(status=Question.Status.RETIRED)
    previewed = request.POST.get("previewed")
    preview = pending.preview(waiting, by=request.user) if is_quick(waiting.count()) else None
    if preview and preview.is_unread(previewed):
        if previewed:
            messages.warning(request, bulk_tasks.changed_since_shown())
        selection = [*selection_in(request), ("previewed", preview.digest)]
        return page(
            request,
            "publish",
            gettext("Publish these changes?"),
            preview=preview,
            selection=selection,
        )
    title, selection = gettext("Publish questions"), selection_in(request)
    accepts = bool(previewed) and "accept_doubtful" in request.POST
    return _start(
        request,
        "publish",
        title,
        waiting,
        previewed=previewed,
        selection=selection,
        accept_doubtful=accepts,
    )


@admin.action(description=gettext_lazy("Send for review"))
def mark_for_review(_: Any, request: SignedInRequest, chosen: Chosen) -> HttpResponse:
    return _start(request, "mark_for_review", gettext("Send questions for review"), chosen)


@admin.action(description=gettext_lazy("Retire"))
def retire(_: Any, request: SignedInRequest, chosen: Chosen) -> HttpResponse:
    return _start(request, "retire", gettext("Retire questions"), chosen)


class PoolForm(forms.Form):
    to = forms.ChoiceField(
        label=gettext_lazy("Pool"), choices=Question.Pool, widget=forms.RadioSelect
    )


@admin.action(description=gettext_lazy("Move to a pool…"))
def move_to_pool(_: Any, request: SignedInRequest, chosen: Chosen) -> HttpResponse | None:
    form = PoolForm(_answers(request))
    if not form.is_valid():
        note = gettext(
            "Anyone can read a public question and its answer, including search engines."
        )
        count = chosen.count()
        title = ngettext(
            "Move %(count)s question to a pool", "Move %(count)s questions to a pool", count
        )
        return _ask(request, _with_count(title, count), gettext("Move"), note, form)
    title = gettext("Move questions to a pool")
    return _start(request, "move_to_pool", title, chosen, pool=form.cleaned_data["to"])


@admin.action(description=gettext_lazy("Move to a topic…"))
def move_to_topic(_: Any, request: SignedInRequest, chosen: Chosen) -> HttpResponse | None:
    topics = Topic.objects.filter(blueprint__exam__in=chosen.values("exam"))
    topics = topics.select_related("blueprint__exam").order_by("blueprint", "position", "pk")
    form = forms.Form(_answers(request))
    form.fields["to"] = TopicField(topics, label=gettext("Topic"))
    if not form.is_valid():
        note = gettext("Only that exam's questions move, and only in that blueprint version.")
        count = chosen.count()
        title = ngettext(
            "Move %(count)s question to a topic", "Move %(count)s questions to a topic", count
        )
        return _ask(request, _with_count(title, count), gettext("Move"), note, form)
    title = gettext("Move questions to a topic")
    return _start(request, "move_to_topic", title, chosen, topic_id=form.cleaned_data["to"].pk)


@admin.action(description=gettext_lazy("Move to an objective…"))
def move_to_objective(_: Any, request: SignedInRequest, chosen: Chosen) -> HttpResponse | None:
    objectives = Objective.objects.filter(topic__blueprint__exam__in=chosen.values("exam"))
    form = forms.Form(_answers(request))
    form.fields["to"] = field = ObjectiveField(objectives, label=gettext("Objective"))
    if not field.has_choices:
        messages.error(
            request, gettext("This exam has no objectives. Add one from its blueprint first.")
        )
        return None
    title = gettext("Move questions to an objective")
    if not form.is_valid():
        note = gettext("They also move to its topic. Only that exam's questions move.")
        return _ask(request, title, gettext("Move"), note, form)
    return _start(
        request, "move_to_objective", title, chosen, objective_id=form.cleaned_data["to"].pk
    )


@admin.action(description=gettext_lazy("Export…"))
def export_chosen(_: Any, request: SignedInRequest, chosen: Chosen) -> HttpResponse | None:
    exams = Exam.objects.filter(pk__in=chosen.values("exam"))
    if len(exams) != 1:
        messages.error(
            request, gettext("Filter the list by exam first. A file can contain only one exam.")
        )
        return None
    return export.export(request, exams[0], chosen, selection_in(request))


@admin.action(description=gettext_lazy("Delete…"))
def delete_unused(_: Any, request: SignedInRequest, chosen: Chosen) -> HttpResponse | None:
    if not _answers(request):
        return _ask_before_deleting(request, chosen)
    return _start(request, "delete_unused", gettext("Delete questions"), chosen)


def _ask_before_deleting(request: SignedInRequest, chosen: Chosen) -> HttpResponse:
    total, unused = chosen.count(), bulk_actions.unused(chosen).count()
    used = total - unused
    title = ngettext("Delete %(count)s question?", "Delete %(count)s questions?", total)
    deleted = ngettext(
        "%(count)s question has never been used, and will be deleted permanently.",
        "%(count)s questions have never been used, and will be deleted permanently.",
        unused,
    )
    retired = ngettext(
        "%(count)s question has been used or made public, so it will be retired. "
        "Past results are kept.",
        "%(count)s questions have been used or made public, so they will be retired. "
        "Past results are kept.",
        used,
    )
    note = " ".join(_with_count(told, n) for told, n in ((deleted, unused), (retired, used)) if n)
    button = gettext("Delete") if unused else gettext("Retire")
    return _ask(request, _with_count(title, total), button, note)


def _answers(request: SignedInRequest) -> Any:
    return request.POST if "confirmed" in request.POST else None


def _ask(
    request: SignedInRequest, title: str, button: str, note: str, form: forms.Form | None = None
) -> HttpResponse:
    selection = selection_in(request)
    return page(request, "action", title, button=button, note=note, form=form, selection=selection)


ACTIONS: list[Any] = [
    publish,
    mark_for_review,
    retire,
    move_to_pool,
    move_to_topic,
    move_to_objective,
    export_chosen,
    delete_unused,
]
