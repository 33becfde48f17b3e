"""Entering an access code, and the page for someone without access."""

from django import forms
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache

from courseiva.accounts import admission
from courseiva.accounts.models import User
from courseiva.accounts.rate_limits import CodeGuesses
from courseiva.errors import InputError
from courseiva.web import error_pages
from courseiva.web.forms import posted
from exams.access import codes
from exams.cohorts import memberships
from exams.models import AccessCode
from questions import visibility


class AccessCodeForm(forms.Form):
    code = forms.CharField(
        label=gettext_lazy("Access code"),
        max_length=60,
        widget=forms.TextInput({"autocomplete": "off", "autocapitalize": "characters"}),
    )


@never_cache
def enter_code(request: HttpRequest) -> HttpResponse:
    """Use an access code. A link only fills it in, since mail scanners follow links."""
    known = request.GET.get("code") or request.session.get(codes.SESSION_KEY)
    form = AccessCodeForm(posted(request), initial={"code": known})
    if form.is_valid():
        guesses, typed = CodeGuesses(request), form.cleaned_data["code"]
        if guesses.are_used_up():
            return guesses.refusal()
        try:
            if code := codes.find(typed):
                return _use(request, code)
            if cohort := memberships.cohort_with_code(typed):  # people do not tell them apart
                return redirect("cohort_join", cohort.join_code)
            guesses.count_one()
            form.add_error("code", _("This code does not exist. Check each letter and digit."))
        except InputError as error:
            form.add_error("code", str(error))
    return render(request, "access/code.html", {"form": form})


def _use(request: HttpRequest, code: AccessCode) -> HttpResponse:
    if not isinstance(request.user, User):
        if reason := codes.why_unusable(code):
            raise InputError(reason)
        request.session[codes.SESSION_KEY] = str(code)
        messages.info(request, _("The code is valid. To use it, create an account or sign in."))
        way_in = "account_signup" if admission.admits(request) else "account_login"
        return redirect_to_login(reverse("access_code"), way_in)
    request.session.pop(codes.SESSION_KEY, None)
    exam = codes.redeem(code, request.user).exam
    messages.success(request, _("You now have access to %(exam)s.") % {"exam": exam.code})
    return redirect(exam if visibility.may_see_exam(request.user, exam) else "home")


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    """Render the 403 page. For a restricted exam, it says how to get access."""
    if not isinstance(exception, visibility.NoAccess):
        return error_pages.forbidden(request, exception)
    return render(request, "access/refused.html", {"exam": exception.exam}, status=403)
