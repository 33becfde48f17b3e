"""Finding, adding and deleting accounts, with errors that a person can act on."""

from collections.abc import Callable

from django.contrib.admin.models import LogEntry
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.db.models import ProtectedError, RestrictedError
from django.utils.translation import gettext as _

from courseiva import audit
from courseiva.accounts.models import ROLE_NAMES, User
from courseiva.errors import InputError
from courseiva.phrases import phrase
from courseiva.plugins import Plugins


def find(email: str) -> User:
    try:
        return User.objects.get_by_natural_key(email)
    except User.DoesNotExist:
        told = _("There is no account for %(email)s. `adduser` creates one.")
        raise InputError(told % {"email": email}) from None


def add(email: str, *, role: str, password: str | None, name: str = "") -> User:
    draft = User(email=User.objects.normalize_email(email), name=name)
    try:
        draft.clean_fields(exclude=["password"])
        if password is not None:
            validate_password(password, draft)
        with transaction.atomic():
            user = User.objects.create_user(email, password, role, name=name)
            summary = phrase("Added an account with the role: %(role)s", role=ROLE_NAMES[role])
            audit.record(None, "user.added", summary, scope=f"user:{user.pk}")
    except ValidationError as error:
        raise InputError(f"{email}: {' '.join(error.messages)}") from error
    except IntegrityError as error:
        told = _("There is already an account for %(email)s.")
        raise InputError(told % {"email": draft.email}) from error
    return user


def is_last_administrator(user_id: int) -> bool:
    administrators = User.objects.filter(is_superuser=True, is_active=True)
    return list(administrators.values_list("pk", flat=True)[:2]) == [user_id]


def reason_to_keep(user: User) -> str:
    """Return why the account cannot be deleted now, or "" if it can."""
    if is_last_administrator(user.pk):
        return _("This is the only administrator. Add another one first.")
    reasons = (rule(user) for rule in Plugins[Callable[[User], str]]("ACCOUNT_KEEPING_RULES"))
    return " ".join(filter(None, reasons))


@transaction.atomic
def delete(user: User, *, by: User) -> None:
    """Delete the account and all that belongs to it. The audit log keeps only its number."""
    if reason := reason_to_keep(user):
        raise InputError(reason)
    for step in Plugins[Callable[[User], None]]("BEFORE_ACCOUNT_DELETION"):
        step(user)
    audit.record(by, "user.deleted", phrase("Deleted an account"), scope=f"user:{user.pk}")
    LogEntry.objects.filter(
        content_type__app_label="accounts", content_type__model="user", object_id=str(user.pk)
    ).delete()
    try:
        user.delete()
    except (ProtectedError, RestrictedError) as error:
        kinds = sorted({str(row._meta.verbose_name_plural) for row in error.args[1]})
        told = _(
            "Other people depend on records of this account (%(kinds)s). Ask an administrator to "
            "transfer them, or to block the account instead."
        )
        raise InputError(told % {"kinds": ", ".join(kinds)}) from error
