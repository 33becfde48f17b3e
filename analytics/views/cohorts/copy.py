"""The page that copies a cohort."""

from datetime import date

from django import forms
from django.contrib import messages
from django.core.validators import MaxValueValidator, MinValueValidator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext, gettext_lazy

from analytics.cohorts import copies
from courseiva.accounts.signed_in import SignedInRequest
from courseiva.errors import InputError
from courseiva.web.forms import posted
from exams.models import Cohort
from exams.views.cohorts.base import for_instructors


class CopyForm(forms.Form):
    name = forms.CharField(label=gettext_lazy("Name of the new cohort"), max_length=120)
    starts = forms.DateField(
        label=gettext_lazy("First day"),
        widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"),
        validators=[MinValueValidator(date(2000, 1, 1)), MaxValueValidator(date(2199, 12, 31))],
    )


@for_instructors
def copy(request: SignedInRequest, cohort: Cohort) -> HttpResponse:
    form, is_allowed = CopyForm(posted(request)), copies.may_copy(request.user, cohort)
    if is_allowed and form.is_valid():
        try:
            new = copies.copy(cohort, **form.cleaned_data, by=request.user)
        except InputError as error:
            form.add_error("starts", str(error))
        else:
            told = gettext("The copy is ready. Check its dates, then add its learners.")
            messages.success(request, told)
            return redirect("cohort_assignments", new.pk)
    context = {
        "cohort": cohort,
        "form": form,
        "is_allowed": is_allowed,
        "first_day": copies.first_day(cohort),
        "assignments": copies.assignments_to_copy(cohort),
        "left_out": cohort.assignments.filter(for_everyone=False).count(),
    }
    return render(request, "cohorts/copy.html", context)
