"""Everything that the site holds about one person. Each app adds its own section."""

from typing import Any

from allauth.socialaccount.models import SocialAccount
from django.db.models import Q

from courseiva import audit, plugins
from courseiva.accounts import second_factor
from courseiva.accounts.models import User
from courseiva.models import AuditEntry

FIELDS = ["email", "name", "time_zone", "time_multiplier", "date_joined", "last_login"]
FIELDS += ["language", "browser_language"]


def collect(user: User) -> dict[str, Any]:
    account = {field: getattr(user, field) for field in FIELDS}
    logged = AuditEntry.objects.filter(Q(actor=user) | Q(scope=f"user:{user.pk}"))
    sections = {
        "account": account | {"roles": user.roles, "two_factor": second_factor.is_on(user)},
        "single_sign_on": list(SocialAccount.objects.filter(user=user).values("uid", "extra_data")),
        "api_tokens": list(user.api_tokens.values("name", "ending", "created")),
        "notices": [
            {"created": each.created, "text": str(each), "url": each.url, "read": each.read}
            for each in user.notices.all()
        ],
        "audit_log": audit.as_personal_data(logged),
    }
    return sections | {
        name: function(user) for name, function in plugins.load_all("PERSONAL_DATA").items()
    }
