"""The page that asks, after an import, for what the file did not say about its exam."""

from decimal import Decimal
from typing import Any

from django import forms
from django.contrib import messages
from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from courseiva import tasks
from courseiva.accounts.signed_in import SignedInRequest
from courseiva.tasks.views import onward
from courseiva.translation import number
from courseiva.web.forms import DECIMAL, posted
from questions.admin.base import is_quick, page
from questions.admin.blueprints import warn_of_gaps
from questions.admin.plugins import SHOWN, Link, Section
from questions.blueprints import edits
from questions.blueprints.lookups import working_blueprint
from questions.blueprints.weights import apportion
from questions.catalog import sets
from questions.models import Blueprint, Exam, Question, Topic


def details_url(exam: Exam) -> str:
    return reverse("admin:questions_exam_details", args=[exam.pk])


def undescribed(exams: QuerySet[Exam]) -> QuerySet[Exam]:
    """Return the exams whose title or blueprint an import had to make up."""
    blueprints = Blueprint.objects.exclude(state=Blueprint.State.RETIRED)
    made_up = blueprints.filter(Q(automatic=True) | Q(exam__title=F("exam__code")))
    return exams.filter(pk__in=made_up.values("exam"))


def queue_section(request: HttpRequest, exams: QuerySet[Exam]) -> Section | None:
    waiting = undescribed(exams)
    detail = str(_("Check its title, length, time, passing score and topic weights."))
    entries = [Link(exam.code, details_url(exam), detail) for exam in waiting[:SHOWN]]
    if not entries:
        return None
    return Section(str(_("Exams to describe")), waiting.count(), entries, "", "", 8)


class DetailsForm(forms.ModelForm):
    title = forms.CharField(
        label=_("Title"), max_length=200, help_text=_("Such as Microsoft Azure Administrator.")
    )
    vendor = forms.CharField(label=_("Vendor"), max_length=100, required=False)
    public = forms.ChoiceField(
        label=_("Public questions"),
        help_text=_("Anyone can read these and their answers, including search engines."),
        choices=[
            ("none", _("None: learners sign in to see questions")),
            ("sample", _("The first 10, as a free sample")),
            ("all", _("All questions")),
        ],
        required=False,
        widget=forms.RadioSelect,
    )

    class Meta:
        model = Blueprint
        fields = ["length", "minutes", "pass_percent", "pass_is_target"]
        localized_fields = ["pass_percent"]
        widgets = {"pass_percent": DECIMAL["widget"]}

    def __init__(self, data: Any, blueprint: Blueprint) -> None:
        exam = blueprint.exam
        title = "" if exam.title == exam.code else exam.title
        initial = {"title": title, "vendor": exam.vendor, "public": "none"}
        super().__init__(data, instance=blueprint, initial=initial)
        if exam.questions.filter(pool=Question.Pool.PUBLIC).exists():
            del self.fields["public"]
        topics = list(blueprint.topics.all())
        self.weights = {f"weight_{topic.pk}": topic for topic in topics if len(topics) > 1}
        shown = _first_weights(topics, are_counts=blueprint.automatic)
        for name, topic in self.weights.items():
            self.fields[name] = forms.DecimalField(
                label=topic.name,
                initial=shown[topic],
                min_value=0,
                max_digits=8,
                decimal_places=2,
                **DECIMAL,
            )

    def weight_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.weights]

    def clean(self) -> dict[str, Any] | None:
        if self.weights and all(self.cleaned_data.get(name) == 0 for name in self.weights):
            raise forms.ValidationError(_("Give at least one topic a weight above 0."))
        return super().clean()

    @transaction.atomic
    def save_details(self) -> None:
        blueprint, given = self.save(), self.cleaned_data
        blueprint.exam.title, blueprint.exam.vendor = given["title"], given["vendor"]
        edits.save_exam(blueprint.exam)
        for name, topic in self.weights.items():
            if given[name] != topic.weight:
                Topic.objects.filter(pk=topic.pk).update(weight=given[name], weight_max=None)
        edits.finish_blueprint_edit(blueprint, reshaped=True)


def _first_weights(topics: list[Topic], *, are_counts: bool) -> dict[Topic, Decimal | int | str]:
    """Return the weights to show. Counts of questions become percentages, if none becomes 0."""
    percent = apportion(100, {topic: topic.drawing_weight for topic in topics})
    if are_counts and all(percent[topic] for topic in topics if topic.weight):
        return dict(percent)
    return {topic: number(topic.weight) for topic in topics}


def details(request: SignedInRequest, exam: Exam) -> HttpResponse:
    if not (blueprint := working_blueprint(exam)):
        return redirect(reverse("admin:questions_blueprint_add", query={"exam": exam.pk}))
    form = DetailsForm(posted(request), blueprint)
    listed = reverse("admin:questions_question_changelist", query={"exam__id__exact": exam.pk})
    if not form.is_valid():
        title = _("Describe %(exam)s") % {"exam": exam}
        return page(request, "exam_details", title, form=form, questions_url=listed)
    form.save_details()
    messages.success(request, _("The details of %(exam)s are saved.") % {"exam": exam})
    warn_of_gaps(request, Blueprint.objects.get(pk=blueprint.pk))
    has_drafts = exam.questions.filter(status=Question.Status.DRAFT).exists()
    then = listed if has_drafts else reverse("admin:index")
    if (choice := form.cleaned_data.get("public")) in ("sample", "all"):
        return _make_public(request, exam, sets.SIZE if choice == "sample" else None, then)
    return redirect(then)


def _make_public(request: SignedInRequest, exam: Exam, most: int | None, then: str) -> HttpResponse:
    usable = exam.questions.filter(pool=Question.Pool.PRACTICE)
    usable = usable.exclude(status=Question.Status.RETIRED)
    published_first = usable.alias(is_draft=Q(live=None)).order_by("is_draft", "pk")
    ids = list(published_first.values_list("pk", flat=True)[:most])
    task = tasks.start(
        "move_to_pool",
        {"ids": ids, "pool": Question.Pool.PUBLIC.value},
        owner=request.user,
        title=str(_("Move questions to a pool")),
        back=then,
        at_once=is_quick(len(ids)),
    )
    return onward(request, task)
