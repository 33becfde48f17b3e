from allauth.account import views as allauth_views
from django.urls import include, path, re_path
from django.views.generic import RedirectView

from courseiva.accounts.rate_limits import per_address
from courseiva.accounts.views import account, api_tokens, first_administrator, language, notices

urlpatterns = [
    path("setup/<str:key>/", first_administrator.create, name="first_administrator"),
    path("notices/", notices.notices, name="notices"),
    path("language/", language.choose, name="set_language"),
    path("accounts/", account.overview, name="account"),
    path("accounts/data/", account.download, name="download_my_data"),
    path("accounts/delete/", account.delete, name="delete_my_account"),
    path("accounts/tokens/new/", api_tokens.create, name="new_token"),
    path("accounts/tokens/<int:token_id>/revoke/", api_tokens.revoke, name="revoke_token"),
    # Instructors know people by their email, so only an administrator changes it.
    path("accounts/email/", RedirectView.as_view(pattern_name="account")),
    path("accounts/signup/", per_address("signup", allauth_views.signup), name="account_signup"),
    path(
        "accounts/password/reset/",
        per_address("reset_password", allauth_views.password_reset),
        name="account_reset_password",
    ),
    re_path(
        r"^accounts/password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>.+)/$",
        per_address("reset_password_from_key", allauth_views.password_reset_from_key),
        name="account_reset_password_from_key",
    ),
    path("accounts/", include("allauth.urls")),
]
