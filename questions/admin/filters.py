"""Finding questions in the list."""

from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.text import smart_split, unescape_string_literal
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from questions.authoring import reviews
from questions.blueprints import topic_maps
from questions.models import Exam, Option, Placement, Question, Topic
from questions.objectives.coverage import without_objective
from questions.visibility import editable_exams

SEARCHED = ["ref", "stem", "explanation", "trap", "misconception"]
POOL_NAMES: dict[str, Any] = {
    Question.Pool.PUBLIC: pgettext_lazy("pool", "Public"),
    Question.Pool.PRACTICE: pgettext_lazy("pool", "Practice"),
    Question.Pool.RESERVED: pgettext_lazy("pool", "Reserved"),
}
_MOST_TERMS, _MOST_SETS = 12, 100


def search(questions: QuerySet[Question], text: str) -> QuerySet[Question]:
    """As Django's, but a join with the options for each word would be slow in a large bank."""
    for term in list(smart_split(text))[:_MOST_TERMS]:
        is_quoted = len(term) > 1 and term[0] == term[-1] and term[0] in "\"'"
        word = unescape_string_literal(term) if is_quoted else term
        options = Option.objects.filter(_holding(word, ["text", "match", "rationale"]))
        questions = questions.filter(
            _holding(word, SEARCHED) | Q(pk__in=options.values("question"))
        )
    return questions


def _holding(word: str, fields: list[str]) -> Q:
    spellings = {word, word.replace("’", "'"), word.replace("'", "’")}
    lookups = ((f"{name}__icontains", each) for name in fields for each in sorted(spellings))
    return Q(*lookups, _connector=Q.OR)


def exams_listed(request: HttpRequest) -> QuerySet[Exam]:
    exams, chosen = editable_exams(request.user), request.GET.get("exam__id__exact", "")
    return exams.filter(pk=chosen) if chosen.isdecimal() else exams


class TopicFilter(admin.SimpleListFilter):
    title, parameter_name = gettext_lazy("topic"), "topic"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        topics = Topic.objects.filter(blueprint__exam__in=exams_listed(request))
        names = topics.order_by("name").values_list("name", flat=True).distinct()
        return [(name, name) for name in names]

    def queryset(self, request: HttpRequest, queryset: QuerySet) -> QuerySet:
        placed = Placement.objects.filter(topic__name=self.value()).values("question")
        return queryset.filter(pk__in=placed) if self.value() else queryset


class SetFilter(admin.SimpleListFilter):
    title, parameter_name = gettext_lazy("question set"), "set"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        questions = Question.objects.filter(exam__in=exams_listed(request)).exclude(set_name="")
        names = questions.order_by("set_name").values_list("set_name", flat=True).distinct()
        return [(name, name) for name in names[:_MOST_SETS]]

    def queryset(self, request: HttpRequest, queryset: QuerySet) -> QuerySet:
        return queryset.filter(set_name=self.value()) if self.value() else queryset


class NeedsFilter(admin.SimpleListFilter):
    title, parameter_name = gettext_lazy("work to do"), "needs"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [
            ("review", _("Review is overdue")),
            ("topic", _("Has no topic")),
            ("objective", _("Has no objective")),
            ("place", _("Left out of mock exams")),
            ("changes", _("Sent back by a reviewer")),
            ("check", _("May have been misread")),
        ]

    def queryset(self, request: HttpRequest, queryset: QuerySet) -> QuerySet:
        if self.value() == "review":
            return reviews.overdue(queryset)
        if self.value() == "objective":
            return without_objective(queryset)
        if self.value() == "place":
            return topic_maps.left_out(queryset)
        if self.value() == "check":
            return queryset.exclude(doubts="").exclude(status=Question.Status.RETIRED)
        if self.value() == "changes":
            return queryset.filter(status=Question.Status.DRAFT).exclude(review_comment="")
        return queryset.filter(placements=None) if self.value() == "topic" else queryset
