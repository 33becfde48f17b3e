"""Who is in a cohort, and what an instructor can do for those they select."""

from collections.abc import Callable

from django.conf import settings
from django.contrib import messages
from django.core import signing
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from courseiva.accounts.signed_in import SignedInRequest
from courseiva.errors import InputError
from courseiva.files.tables import Table, write_csv
from courseiva.web import column_choice
from courseiva.web.forms import posted
from exams.assignments.links import drill_url
from exams.cohorts import duplicates, extra_time, invitations, memberships, rosters
from exams.cohorts.roster_files import Roster, roster_in
from exams.models import Cohort, Member
from exams.views.assignments import selections
from exams.views.cohorts.base import for_instructors, ids_in
from exams.views.cohorts.forms import ROSTER_COLUMNS, ExtraTimeForm, RosterForm


def _site(request: SignedInRequest) -> str:
    return settings.SITE_URL or request.build_absolute_uri("/").removesuffix("/")


def _in_order(cohort: Cohort) -> list[Member]:
    members = cohort.members.select_related("learner")
    return sorted(members, key=lambda member: member.display_name.casefold())


@for_instructors
def learners(request: SignedInRequest, cohort: Cohort) -> HttpResponse:
    members = _in_order(cohort)
    if request.method == "POST":
        ids = set(ids_in(request.POST.getlist("members")))
        selected = [member for member in members if member.pk in ids]
        action = ACTIONS.get(request.POST.get("action", ""))
        if not (selected and action):
            raise InputError(_("Select at least one learner first."))
        return action(request, cohort, selected) or redirect(request.path)
    context = {
        "cohort": cohort,
        "members": members,
        "join_requests": cohort.join_requests.select_related("learner"),
        "why_closed": memberships.why_closed(cohort),
        "waiting": sum(not member.learner_id for member in members),
        "site": _site(request),
        "join_link": _site(request) + reverse("cohort_join", args=[cohort.join_code]),
        "has_mail": settings.MAIL_ENABLED,
        "needs_an_assignment": members and not (cohort.has_ended or cohort.assignments.exists()),
    }
    return render(request, "cohorts/learners.html", context)


def _give_time(
    request: SignedInRequest, cohort: Cohort, selected: list[Member]
) -> HttpResponse | None:
    form = ExtraTimeForm(request.POST if "confirmed" in request.POST else None)
    if not form.is_valid():
        context = {"cohort": cohort, "selected": selected, "form": form}
        return render(request, "cohorts/extra_time.html", context)
    multiplier = form.cleaned_data["multiplier"]
    with transaction.atomic():
        for member in selected:
            extra_time.give(member, multiplier, by=request.user)
    told = ngettext(
        "%(count)d learner now has %(multiplier)s the time.",
        "%(count)d learners now have %(multiplier)s the time.",
        len(selected),
    )
    values = {"count": len(selected), "multiplier": extra_time.in_words(multiplier)}
    messages.success(request, told % values)
    return None


def _remove(
    request: SignedInRequest, cohort: Cohort, selected: list[Member]
) -> HttpResponse | None:
    if "confirmed" not in request.POST:
        return render(request, "cohorts/remove.html", {"cohort": cohort, "selected": selected})
    with transaction.atomic():
        for member in selected:
            memberships.remove(member, by=request.user)
    told = ngettext("Removed %(count)d learner.", "Removed %(count)d learners.", len(selected))
    messages.success(request, told % {"count": len(selected)})
    return None


def _invite(request: SignedInRequest, cohort: Cohort, selected: list[Member]) -> None:
    memberships.refuse_if_ended(cohort)
    if not (count := invitations.queue_mail(selected)):
        raise InputError(_("No invitation was sent. Select learners who have not joined yet."))
    told = ngettext("Sending %(count)d invitation.", "Sending %(count)d invitations.", count)
    messages.success(request, told % {"count": count})


def _assign(request: SignedInRequest, cohort: Cohort, selected: list[Member]) -> HttpResponse:
    return selections.redirect_with(request, drill_url(cohort), [member.pk for member in selected])


def _merge(request: SignedInRequest, cohort: Cohort, selected: list[Member]) -> HttpResponse | None:
    if "confirmed" not in request.POST:
        kept, dropped = duplicates.kept_and_dropped(selected)
        context = {"cohort": cohort, "selected": selected, "kept": kept, "dropped": dropped}
        return render(request, "cohorts/merge.html", context)
    kept = duplicates.merge(cohort, selected, by=request.user)
    messages.success(request, _("Merged the two rows of %(name)s.") % {"name": kept})
    return None


ACTIONS: dict[str, Callable[[SignedInRequest, Cohort, list[Member]], HttpResponse | None]] = {
    "time": _give_time,
    "remove": _remove,
    "invite": _invite,
    "assign": _assign,
    "merge": _merge,
}


@for_instructors
def roster(request: SignedInRequest, cohort: Cohort) -> HttpResponse:
    if reason := memberships.why_closed(cohort):
        messages.error(request, reason)
        return redirect("cohort_learners", cohort.pk)
    if column_choice.wants_preview(request.POST, ROSTER_COLUMNS):
        sheet = column_choice.sheet_in(request.POST, salt=cohort.scope)
        chosen = column_choice.chosen_in(request.POST, ROSTER_COLUMNS)
        return _preview(request, cohort, sheet, roster_in(sheet, chosen))
    if "people" in request.POST:
        return _add(request, cohort)
    form = RosterForm(posted(request), request.FILES or None)
    if not form.is_valid():
        return render(request, "cohorts/roster.html", {"cohort": cohort, "form": form})
    return _preview(request, cohort, **form.cleaned_data)


def _preview(
    request: SignedInRequest, cohort: Cohort, sheet: Table, roster: Roster
) -> HttpResponse:
    preview = rosters.preview(cohort, roster)
    people = [(person.email, person.name) for person in preview.new]
    context = {
        "cohort": cohort,
        "preview": preview,
        "columns": roster.columns
        and column_choice.ColumnsForm(sheet, roster.columns, ROSTER_COLUMNS, salt=cohort.scope),
        "people": signing.dumps(people, salt=cohort.scope, compress=True),
        "has_mail": settings.MAIL_ENABLED,
    }
    return render(request, "cohorts/roster_preview.html", context)


def _add(request: SignedInRequest, cohort: Cohort) -> HttpResponse:
    try:
        people = signing.loads(request.POST["people"], salt=cohort.scope)
    except signing.BadSignature as error:
        raise InputError(_("That preview is out of date. Choose the file again.")) from error
    if added := rosters.add(cohort, people, by=request.user):
        count = len(added)
        if settings.MAIL_ENABLED:
            told = ngettext(
                "Added %(count)d learner. The invitation is being sent.",
                "Added %(count)d learners. The invitations are being sent.",
                count,
            )
        else:
            told = ngettext(
                "Added %(count)d learner. Now send them their invitation link.",
                "Added %(count)d learners. Now send them their invitation links.",
                count,
            )
        messages.success(request, told % {"count": count})
    return redirect("cohort_learners", cohort.pk)


@for_instructors
def invitation_links(request: SignedInRequest, cohort: Cohort) -> HttpResponse:
    """Download the unused invitation links as CSV. A mail merge reads its English headings."""
    waiting = [member for member in _in_order(cohort) if not member.learner_id]
    rows = [
        (each.name, each.email, _site(request) + invitations.path_for(each)) for each in waiting
    ]
    return HttpResponse(
        write_csv([("Name", "Email", "Invitation link"), *rows]),
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": 'attachment; filename="invitations.csv"'},
    )
