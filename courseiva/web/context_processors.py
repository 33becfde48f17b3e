"""The template context that every page gets."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from courseiva.accounts.admission import admits
from courseiva.db.prepared import Prepared, blank_id
from courseiva.models import Notice
from courseiva.site import current

_unread = Prepared(
    lambda: Notice.objects.filter(user=blank_id("user"), read=False).order_by().values_list("pk")
)


def site(request: HttpRequest) -> dict[str, Any]:
    def unread_notices() -> int:
        user = getattr(request, "user", None)  # absent if the request was refused early
        if user is None or not user.is_authenticated:
            return 0
        return len(_unread.all(user=user.pk))

    return {
        "demo": settings.DEMO,
        "features": SimpleLazyObject(lambda: current.copy().features),
        "may_sign_up": SimpleLazyObject(lambda: admits(request)),
        "mail_enabled": settings.MAIL_ENABLED,
        "unread_notices": SimpleLazyObject(unread_notices),
    }
