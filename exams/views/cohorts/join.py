"""Following a cohort's link or a personal invitation. Nothing is shared until Join is pressed."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from courseiva.accounts.models import User
from courseiva.accounts.rate_limits import CodeGuesses
from courseiva.errors import InputError
from exams.cohorts import invitations, join_requests, memberships
from exams.models import Cohort, Member


@never_cache
def by_code(request: HttpRequest, code: str) -> HttpResponse:
    guesses = CodeGuesses(request)
    if guesses.are_used_up():
        return guesses.refusal()
    cohort = memberships.cohort_with_code(code)
    if not cohort:
        guesses.count_one()
        return _dead_link(request, str(memberships.UNKNOWN_CODE))
    if not request.user.is_authenticated:
        invitations.remember(request, code=cohort.join_code)
    return _ask(request, cohort, None)


@never_cache
def by_invitation(request: HttpRequest, key: str) -> HttpResponse:
    invitation = Member.objects.select_related("cohort__exam").filter(invitation_key=key).first()
    if not invitation or invitation.learner_id not in (None, request.user.pk):
        reason = _("This invitation has been used or withdrawn. Ask your instructor for another.")
        return _dead_link(request, reason)
    if not request.user.is_authenticated:
        invitations.remember(request, key=key)
    return _ask(request, invitation.cohort, invitation)


def _dead_link(request: HttpRequest, reason: str) -> HttpResponse:
    return render(request, "cohorts/dead_link.html", {"reason": reason}, status=404)


def _ask(request: HttpRequest, cohort: Cohort, invitation: Member | None) -> HttpResponse:
    person, waits = request.user, cohort.approves_joins and not invitation
    if isinstance(person, User):
        if cohort.members.filter(learner=person).exists():
            return redirect(cohort)
        if request.method == "POST":
            return _join(request, cohort, person, invitation)
        waits = waits and join_requests.needs_approval(cohort, person)
    context = {
        "needs_approval": waits,
        "why_closed": memberships.why_closed(cohort),
        "cohort": cohort,
        "invitation": invitation,
        "shared": memberships.what_is_shared(cohort),
    }
    return render(request, "cohorts/join.html", context)


def _join(
    request: HttpRequest, cohort: Cohort, person: User, invitation: Member | None
) -> HttpResponse:
    try:
        member = join_requests.join_or_ask(cohort, person, invitation)
    except InputError as error:
        messages.error(request, str(error))
        return redirect(request.path)
    if not member:
        messages.success(request, _("Your request was sent."))
        return redirect("cohorts")
    messages.success(request, _("You have joined %(cohort)s.") % {"cohort": cohort})
    return redirect(cohort)
