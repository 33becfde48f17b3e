"""The footer's choice of language."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.views import i18n
from django.views.decorators.http import require_POST

from courseiva.web.public_pages import accepts_visitors_forms


@accepts_visitors_forms
@require_POST
def choose(request: HttpRequest) -> HttpResponse:
    """Keep the choice in Django's cookie, and in the account, for other devices and for mail."""
    chosen = request.POST.get("language", "")
    if request.user.is_authenticated and chosen in dict(settings.LANGUAGES):
        request.user.language = chosen
        request.user.save(update_fields=["language"])
    return i18n.set_language(request)
