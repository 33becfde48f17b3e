"""A question's review, and its history."""

from typing import Any

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from courseiva.accounts.signed_in import SignedInRequest
from courseiva.errors import Conflict, InputError
from courseiva.web.forms import posted
from questions.admin.base import page
from questions.admin.fields import Text
from questions.admin.previews import preview_of
from questions.authoring import draft_checks, edits, reviews, snapshots
from questions.models import Question
from questions.versions import differences

_VERSIONS_ON_A_PAGE = 20


class ReviewForm(forms.Form):
    edition = forms.IntegerField(widget=forms.HiddenInput)
    shown = forms.CharField(widget=forms.HiddenInput)  # the digest of the wording on the page
    name = forms.CharField(
        label=_("Reviewer's name"),
        help_text=_(
            "Shown in the byline, with today's date. If it is not the name of your account, "
            "the byline says that you entered it for someone else."
        ),
        max_length=200,
        required=False,
    )
    comment = Text(
        label=_("Comment"), help_text=_("The author sees this if you send the question back.")
    )

    def __init__(self, data: Any, question: Question, *, name: str) -> None:
        super().__init__(data, initial={"edition": question.edition, "name": name})
        placed = question.placements.order_by("-blueprint")
        choices = [
            (version, _("Blueprint %(version)s: %(topic)s") % {"version": version, "topic": topic})
            for version, topic in placed.values_list("blueprint__version", "topic__name")
        ]
        self.fields["checked_against"] = forms.ChoiceField(
            label=_("Checked against"),
            choices=[*choices, ("", _("No blueprint"))],
            initial=choices[0][0] if choices else "",
            help_text=_("The byline says that the question fits this blueprint version."),
            required=False,
        )
        self.order_fields(["name", "checked_against"])

    def clean(self) -> None:
        needed = "comment" if "_send_back" in self.data else "name"
        if not self.cleaned_data.get(needed):
            self.add_error(needed, _("Fill this in first."))


def review(request: SignedInRequest, question: Question) -> HttpResponse:
    form = ReviewForm(posted(request), question, name=request.user.name)
    if form.is_valid():
        try:
            return _decide(request, question, form)
        except (Conflict, InputError) as error:
            told = _("%(reason)s It was not approved. This page shows the question as it is now.")
            messages.error(request, told % {"reason": error})
            return redirect(request.path)
    draft = edits.stored_draft(question)
    form.initial["shown"] = draft.wording
    checks = draft_checks.check(draft, has_topic=question.placements.exists())
    return page(
        request,
        "review",
        _("Review %(question)s") % {"question": question},
        question=question,
        form=form,
        checks=checks,
        preview="" if checks.errors else preview_of(draft),
        differences=question.live
        and differences.between(question.live.source, snapshots.source_of(draft)),
    )


def _decide(request: SignedInRequest, question: Question, form: ReviewForm) -> HttpResponse:
    given, url = form.cleaned_data, reverse("admin:questions_question_change", args=[question.pk])
    if "_send_back" in request.POST:
        reviews.send_back(question, by=request.user, comment=given["comment"], url=url)
        messages.success(
            request, _("%(question)s was sent back to its author.") % {"question": question}
        )
    else:
        approval = {name: given[name] for name in ("edition", "name", "checked_against", "shown")}
        reviews.approve(question, by=request.user, **approval)
        messages.success(
            request, _("%(question)s is approved and published.") % {"question": question}
        )
    return redirect(url)


def history(request: SignedInRequest, question: Question) -> HttpResponse:
    versions = question.versions.select_related("published_by").order_by("-number")
    shown = Paginator(versions, _VERSIONS_ON_A_PAGE).get_page(request.GET.get("page"))
    earlier = versions.filter(number__in=[version.number - 1 for version in shown])
    sources = dict(earlier.values_list("number", "source"))
    newest, source = versions.first(), snapshots.source_of(edits.stored_draft(question))
    return page(
        request,
        "history",
        _("History of %(question)s") % {"question": question},
        question=question,
        shown=shown,
        versions=[
            (v, differences.between(sources[v.number - 1], v.source) if v.number > 1 else [])
            for v in shown
        ],
        unpublished=newest and differences.between(newest.source, source),
        reviews=reviews.reviews_of(question)[:50],
    )
