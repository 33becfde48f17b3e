"""A person's own account page, downloading their data, and deleting the account."""

from allauth.account.decorators import reauthentication_required
from allauth.socialaccount.models import SocialAccount
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from courseiva.accounts import languages, personal_data, second_factor, users
from courseiva.accounts.forms import DeletionForm, ProfileForm
from courseiva.accounts.models import User
from courseiva.accounts.signed_in import SignedInRequest
from courseiva.errors import InputError
from courseiva.web import branding
from courseiva.web.forms import posted


@login_required
def overview(request: SignedInRequest) -> HttpResponse:
    user = User.objects.get(pk=request.user.pk)  # a refused form must not alter ours
    form = ProfileForm(posted(request), instance=user)
    if form.is_valid():
        user.save(update_fields=list(form.fields))
        response = redirect("account")
        if "language" in form.changed_data:
            languages.follow_account(request, response, user)
        messages.success(request, _("Saved."))
        return response
    context = {
        "form": form,
        "tokens": user.api_tokens.all(),
        "two_factor": second_factor.is_on(user),
        "single_sign_on": SocialAccount.objects.filter(user=user).exists(),
    }
    return render(request, "accounts/overview.html", context)


@login_required
@never_cache
def download(request: SignedInRequest) -> HttpResponse:
    disposition = content_disposition_header(True, branding.file_name("data.json")) or ""
    return JsonResponse(
        personal_data.collect(request.user),
        json_dumps_params={"indent": 2, "ensure_ascii": False},
        headers={"Content-Disposition": disposition},
    )


@login_required
@reauthentication_required
def delete(request: SignedInRequest) -> HttpResponse:
    user = request.user
    form = DeletionForm(posted(request))
    if form.is_valid():
        try:
            users.delete(user, by=user)
        except InputError as error:
            form.add_error(None, str(error))
        else:
            logout(request)
            messages.success(request, _("Your account and your results have been deleted."))
            return redirect("/")
    return render(request, "accounts/delete.html", {"form": form})
