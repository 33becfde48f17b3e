"""A cohort's details, its instructors, and its log."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from courseiva.accounts.signed_in import SignedInRequest
from courseiva.errors import InputError
from exams.cohorts import access, administration, log
from exams.models import Cohort
from exams.views.cohorts.base import for_instructors, ids_in, showing_refusal
from exams.views.cohorts.forms import InstructorForm, SettingsForm


@for_instructors
def settings(request: SignedInRequest, cohort: Cohort) -> HttpResponse:
    given, by = request.POST, request.user
    action = given.get("action")
    form = SettingsForm(given if action == "save" else None, cohort)
    adding = InstructorForm(given if action == "add" else None)
    context = {"cohort": cohort, "form": form, "adding": adding}
    if form.is_valid():
        administration.change(
            cohort, {name: form.cleaned_data[name] for name in form.changed_data}, by=by
        )
        messages.success(request, _("Saved."))
    elif adding.is_valid():
        with showing_refusal(request):
            person = administration.add_instructor(cohort, adding.cleaned_data["email"], by=by)
            messages.success(request, _("%(name)s now teaches this cohort too.") % {"name": person})
            return redirect(request.path)
        return render(request, "cohorts/settings.html", context)
    elif action == "remove":
        person = get_object_or_404(cohort.instructors, pk__in=ids_in(given.getlist("person"))[:1])
        administration.remove_instructor(cohort, person, by=by)
        told = _("%(name)s no longer teaches %(cohort)s.")
        messages.success(request, told % {"name": person, "cohort": cohort})
    elif action == "code":
        administration.replace_code(cohort, by=by)
        told = _("The code is now %(code)s. The old one no longer works.")
        messages.success(request, told % {"code": cohort.spaced_code})
    elif action == "delete":
        if given.get("name", "").split() != cohort.name.split():
            raise InputError(_("Nothing was deleted: that is not the cohort's name."))
        administration.delete(cohort, by=by)
        messages.success(request, _("Deleted the cohort %(cohort)s.") % {"cohort": cohort})
    else:
        return render(request, "cohorts/settings.html", context)
    still_theirs = cohort.pk and access.own_cohorts(by).contains(cohort)
    return redirect(request.path if still_theirs else "cohorts")


@for_instructors
def audit_log(request: SignedInRequest, cohort: Cohort) -> HttpResponse:
    entries, joins = log.entries_of(cohort).select_related("actor"), "joins" in request.GET
    if not joins:  # two hundred of these would hide the rest
        entries = entries.exclude(action="member.joined")
    page = Paginator(entries, 100).get_page(request.GET.get("page"))
    return render(request, "cohorts/log.html", {"cohort": cohort, "page": page, "joins": joins})
