"""The page that lists a cohort's questions, for setting some aside or assigning them."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext_lazy

from courseiva.accounts.signed_in import SignedInRequest
from courseiva.errors import InputError
from exams.assignments import question_lists, seen
from exams.assignments.links import drill_url
from exams.cohorts import held_questions
from exams.models import Cohort
from exams.views.cohorts.base import for_instructors, ids_in
from exams.views.cohorts.forms import HoldBackForm
from questions import search_terms
from questions.blueprints.question_cache import stock_of
from questions.models import Question

POOLS = {
    "reserved": pgettext_lazy("questions", "Reserved"),
    "held": pgettext_lazy("questions", "Set aside"),
    "practice": pgettext_lazy("questions", "Practice"),
    "public": pgettext_lazy("questions", "Public"),
}


@for_instructors
def questions(request: SignedInRequest, cohort: Cohort) -> HttpResponse:
    action = request.POST.get("action")
    form = HoldBackForm(request.POST if action == "some" else None)
    if form.is_valid():
        count = held_questions.hold_some(cohort, form.cleaned_data["count"], by=request.user)
        messages.success(request, _set_aside(count))
        return redirect(request.get_full_path())
    if action in ("hold", "return", "assign"):
        return _act(request, cohort, action)

    stock, held = stock_of(cohort.blueprint), held_questions.held_by(cohort)
    pool_of = {pk: "held" if pk in held else entry.pool for pk, entry in stock.entries.items()}
    page = Paginator(_filtered(request, cohort, held), 100).get_page(request.GET.get("page"))
    viewers = seen.viewers(cohort, cohort.members.counted(), [each.pk for each in page])
    context = {
        "cohort": cohort,
        "form": form,
        "topics": list(stock.weights),
        "pools": [
            (name, label, list(pool_of.values()).count(name)) for name, label in POOLS.items()
        ],
        "page": page,
        "rows": [
            (
                each,
                question_lists.gist(each),
                POOLS[pool_of.get(each.pk, each.pool)],
                pool_of.get(each.pk, each.pool) in ("reserved", "held"),
                len(viewers.get(each.pk, ())),
            )
            for each in page
        ],
    }
    return render(request, "assignments/questions.html", context)


def _set_aside(count: int) -> str:
    told = ngettext(
        "Set aside %(count)d more question.", "Set aside %(count)d more questions.", count
    )
    return told % {"count": count}


def _filtered(request: SignedInRequest, cohort: Cohort, held: set[int]) -> QuerySet[Question]:
    found = question_lists.listed(cohort, topic=request.GET.get("topic", ""))
    if words := request.GET.get("q", "").strip():
        found = found.filter(search_terms.holding("live__searchable", search_terms.folded(words)))
    if (pool := request.GET.get("pool")) == "held":
        return found.filter(pk__in=held)
    return found.filter(pool=pool).exclude(pk__in=held) if pool else found


def _act(request: SignedInRequest, cohort: Cohort, action: str) -> HttpResponse:
    if not (selected := ids_in(request.POST.getlist("questions"))):
        raise InputError(_("Select at least one question."))
    if action == "assign":
        return redirect(drill_url(cohort, questions=selected))
    if action == "return":
        count = held_questions.give_back(cohort, selected, by=request.user)
        told = ngettext(
            "Returned %(count)d question to practice.",
            "Returned %(count)d questions to practice.",
            count,
        )
        messages.success(request, told % {"count": count})
    elif count := held_questions.hold(cohort, selected, by=request.user):
        messages.success(request, _set_aside(count))
    else:
        raise InputError(_("Only practice questions can be set aside."))
    return redirect(request.get_full_path())
