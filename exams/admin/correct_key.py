"""The page on which an author corrects a key: choose, preview, apply."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from courseiva.accounts.signed_in import SignedInRequest
from courseiva.errors import Conflict, InputError
from courseiva.web.forms import posted
from exams.models import Correction
from exams.regrading import previews, proposals
from questions.admin.base import page
from questions.admin.fields import Text
from questions.models import Version
from questions.versions.display import Asked, response_from, steady_order
from questions.visibility import editable_exams

_LISTED = 200


class CorrectionForm(forms.Form):
    kind = forms.ChoiceField(
        label=_("What should happen"),
        widget=forms.RadioSelect,
        choices={
            Correction.Kind.NEW_KEY: _("New answer key: only the answer above is correct"),
            Correction.Kind.ALSO_ACCEPT: _("Also accept the answer above"),
            Correction.Kind.FULL_CREDIT: _("Full credit for everyone, for any answer"),
            Correction.Kind.VOID: _("Void: remove the question from every score"),
        },
    )
    twins = forms.BooleanField(required=False, initial=True)
    reason = Text(
        label=_("Reason"),
        required=True,
        max_length=2000,
        help_text=_("Learners read this on their result."),
    )

    def __init__(self, data: Any, twins: list[Version]) -> None:
        super().__init__(data)
        numbers = ", ".join(str(twin.number) for twin in twins)
        label = _("Also correct the question versions with the same answer key: %(numbers)s")
        self.fields["twins"].label = label % {"numbers": numbers}
        if not twins:
            del self.fields["twins"]

    def offer_no_new_key(self) -> None:
        field: Any = self.fields["kind"]
        keyless = (Correction.Kind.FULL_CREDIT, Correction.Kind.VOID)
        field.choices = [choice for choice in field.choices if choice[0] in keyless]


def correct(request: SignedInRequest, version_id: int) -> HttpResponse:
    mine = Version.objects.filter(question__exam__in=editable_exams(request.user))
    version = get_object_or_404(mine.select_related("question__exam"), pk=version_id)
    always = proposals.rekeyed_twins_of(version)
    twins = [twin for twin in proposals.twins_of(version) if twin not in always]
    form = CorrectionForm(posted(request), twins)
    if version.kind.is_hands_on:
        form.offer_no_new_key()
    response = version.kind.right_response(proposals.accepted_keys(version)[0])
    context: dict[str, Any] = {}
    try:
        response = response_from(request.POST, version) if form.is_bound else response
        if form.is_valid():
            versions = [version, *(twins if form.cleaned_data.get("twins") else ())]
            proposal = proposals.propose(versions, form.cleaned_data["kind"], response)
            # What is applied must be what was previewed, and only once.
            previewed = repr((proposal.follows, proposal.reach, proposal.ruling.kind, response))
            if request.POST.get("_apply") == previewed:
                return _apply(request, proposal, form.cleaned_data["reason"])
            if "_apply" in request.POST:
                messages.warning(
                    request, _("Something changed since the preview. Check the new preview.")
                )
            shown = previews.preview(proposal)
            listed = [(change, previews.crosses(change)) for change in shown.changes[:_LISTED]]
            context = {
                "proposal": proposal,
                "preview": shown,
                "listed": listed,
                "previewed": previewed,
            }
    except (InputError, Conflict) as error:
        form.add_error(None, str(error))
    return page(
        request,
        "correct",
        gettext("Correct the answer key"),
        question=version.question,
        version=version,
        versions=version.question.versions.order_by("number").only("number", "question"),
        earlier=version.corrections.order_by("pk").last(),
        asked=Asked.of(version, steady_order(version), response),
        form=form,
        **context,
    )


def _apply(request: SignedInRequest, proposal: proposals.Proposal, reason: str) -> HttpResponse:
    proposals.record(proposal, reason=reason, by=request.user)
    told = _(
        "The correction is saved. Past attempts are being regraded, and learners whose score "
        "changes get a notice."
    )
    messages.success(request, told)
    if proposal.is_live and not proposal.retires:
        messages.warning(
            request, _("Now check that the explanation, trap and rationales are still correct.")
        )
    return redirect("admin:questions_question_change", proposal.question.pk)
