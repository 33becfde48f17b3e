"""Accounts and their API tokens."""

from datetime import date
from decimal import Decimal
from functools import cache
from typing import Any, ClassVar
from zoneinfo import ZoneInfo, available_timezones

from django.conf import settings
from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import Q
from django.db.models.functions import Lower
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from courseiva.phrases import phrase

ROLE_FLAGS = {"author": "is_author", "instructor": "is_instructor", "admin": "is_superuser"}
ROLES = ("learner", *ROLE_FLAGS)
ROLE_NAMES = {
    "learner": phrase("Learner"),
    "author": phrase("Author"),
    "instructor": phrase("Instructor"),
    "admin": phrase("Administrator"),
}
AUTHORS_APP = "questions"


def learners_only(prefix: str = "") -> Q:
    """Leave staff out of a query: `Attempt.objects.filter(learners_only("learner"))`."""
    path = f"{prefix.removesuffix('__')}__" if prefix else ""
    return Q(**{path + flag: False for flag in ROLE_FLAGS.values()})


@cache
def time_zones() -> list[str]:
    return sorted(available_timezones() - {"Factory", "localtime"})


def validate_time_zone(name: str) -> None:
    if name not in time_zones():
        raise ValidationError(_("Use a time zone name such as Europe/Paris."))


class UserManager(BaseUserManager["User"]):
    @classmethod
    def normalize_email(cls, email: str | None) -> str:
        return (email or "").strip().lower()

    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(email=self.normalize_email(username))

    def create_user(
        self, email: str, password: str | None = None, role: str = "learner", **fields: Any
    ) -> "User":
        if role != "learner":
            fields[ROLE_FLAGS[role]] = True
        user = self.model(email=self.normalize_email(email), **fields)
        user.set_password(password)
        user.save(using=self._db)
        return user

    def create_superuser(self, email: str, password: str | None = None, **fields: Any) -> "User":
        return self.create_user(email, password, role="admin", **fields)

    def learners(self) -> models.QuerySet["User"]:
        return self.filter(learners_only())


class User(AbstractBaseUser):
    """A person. Roles stand in for Django's groups and permissions."""

    email = models.EmailField(_("email"), unique=True)
    name = models.CharField(_("name"), max_length=150, blank=True)
    is_active = models.BooleanField(
        _("active"), default=True, help_text=_("Clear this to block sign-in. The history is kept.")
    )
    is_author = models.BooleanField(
        _("author"), default=False, help_text=_("Writes and publishes questions.")
    )
    is_instructor = models.BooleanField(
        _("instructor"), default=False, help_text=_("Teaches cohorts and sees their results.")
    )
    is_superuser = models.BooleanField(
        _("administrator"), default=False, help_text=_("Manages accounts and everything else.")
    )
    is_simulated = models.BooleanField(_("simulated"), default=False, editable=False)
    time_multiplier = models.DecimalField(
        _("time multiplier"),
        max_digits=3,
        decimal_places=2,
        default=Decimal(1),
        validators=[MinValueValidator(1), MaxValueValidator(4)],
        help_text=_("From 1 to 4. With 1.5, a 60-minute exam lasts 90 minutes."),
    )
    time_zone = models.CharField(
        _("time zone"), max_length=64, default="UTC", validators=[validate_time_zone]
    )
    # No choices, so that a new catalog needs no migration. Empty follows the browser.
    language = models.CharField(_("language"), max_length=20, blank=True, default="", db_default="")
    browser_language = models.CharField(max_length=20, editable=False, default="", db_default="")
    date_joined = models.DateTimeField(_("joined"), default=timezone.now, editable=False)

    objects: ClassVar[UserManager] = UserManager()

    USERNAME_FIELD = "email"
    EMAIL_FIELD = "email"

    class Meta:
        verbose_name = _("user")
        verbose_name_plural = _("users")
        constraints = [
            # Ada@example.com and ada@example.com are one person.
            models.UniqueConstraint(
                Lower("email"),
                name="one_account_per_address",
                violation_error_message=_("There is already an account with this email."),
            ),
            # A typing mistake must not shorten an exam, or make it last for days.
            models.CheckConstraint(
                condition=Q(time_multiplier__range=(1, 4)), name="time_multiplier_from_1_to_4"
            ),
        ]

    def __str__(self) -> str:
        return self.display_name

    def clean(self) -> None:
        self.email = UserManager.normalize_email(self.email)

    @property
    def display_name(self) -> str:
        return self.name or self.email

    @property
    def reading_language(self) -> str:
        """The language for what the user reads outside a request of theirs, such as mail."""
        offered = dict(settings.LANGUAGES)
        wanted = (code for code in (self.language, self.browser_language) if code in offered)
        return next(wanted, str(settings.LANGUAGE_CODE))

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    @property
    def today(self) -> date:
        return timezone.localdate(timezone=self.zone)

    @property
    def is_staff(self) -> bool:
        """Whether the user may enter the admin."""
        return self.is_author or self.is_superuser

    @property
    def is_learner(self) -> bool:
        return not (self.is_author or self.is_instructor or self.is_superuser)

    @property
    def roles(self) -> list[str]:
        return [role for role, flag in ROLE_FLAGS.items() if getattr(self, flag)] or ["learner"]

    @property
    def role_names(self) -> list[str]:
        return [str(ROLE_NAMES[role]) for role in self.roles]

    def has_module_perms(self, app_label: str) -> bool:
        may = self.is_superuser or (self.is_author and app_label == AUTHORS_APP)
        return self.is_active and may

    def has_perm(self, perm: str, obj: object = None) -> bool:
        return self.has_module_perms(perm.partition(".")[0])

    def has_perms(self, perm_list: list[str], obj: object = None) -> bool:
        return all(self.has_perm(perm) for perm in perm_list)


class ApiToken(models.Model):
    """A person's token for the API.

    Only a hash is kept: whoever reads the database or a backup gets no working token.
    """

    user = models.ForeignKey(
        User, models.CASCADE, related_name="api_tokens", verbose_name=_("user")
    )
    name = models.CharField(_("name"), max_length=80)
    digest = models.CharField(max_length=64, unique=True, editable=False)
    ending = models.CharField(_("ends in"), max_length=4, editable=False)
    created = models.DateTimeField(_("created"), default=timezone.now, editable=False)

    class Meta:
        verbose_name = _("API token")
        verbose_name_plural = _("API tokens")
        ordering = ["-created"]

    def __str__(self) -> str:
        return self.name


class CountedRequest(models.Model):
    """One request that counts toward an hourly limit. See `rate_limits`."""

    key = models.CharField(max_length=64)  # a keyed hash of the action and the IP address
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [models.Index(fields=["key", "at"])]

    def __str__(self) -> str:
        return self.key
