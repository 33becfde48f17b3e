"""Creating a cohort, changing it, and deciding who teaches it."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.utils.translation import gettext as _

from courseiva.accounts.models import User
from courseiva.errors import InputError
from courseiva.notices import notify
from courseiva.phrases import phrase
from exams.access.rules import may_offer
from exams.assignments import shared_questions
from exams.cohorts import log
from exams.cohorts.access import may_teach
from exams.models import Cohort
from exams.models.cohorts import new_join_code
from questions.models import Blueprint

_SETTINGS = {
    "name": phrase("Name"),
    "blueprint": phrase("Blueprint version"),
    "starts": phrase("First day"),
    "ends": phrase("Last day"),
    "time_zone": phrase("Time zone"),
    "code_admits": phrase("Anyone with the code or link can join"),
    "approves_joins": phrase("An instructor must approve people who use the code"),
    "offers_vouchers": phrase("Offers vouchers"),
}


def lock(cohort: Cohort) -> None:
    """Lock the cohort until the transaction ends, so that changes to it take turns."""
    Cohort.objects.select_for_update(no_key=True).only("pk").get(pk=cohort.pk)


def require_teacher(person: User) -> None:
    if not may_teach(person):
        raise PermissionDenied(_("Only instructors can create a cohort."))


@transaction.atomic
def create(
    by: User, *, name: str, blueprint: Blueprint, is_offered: bool = False, **fields: Any
) -> Cohort:
    """Create a cohort. With `is_offered`, an LMS connection allows its exam, even if restricted."""
    require_teacher(by)
    if not (is_offered or may_offer(by, blueprint.exam)):
        told = _("%(exam)s is restricted. Ask an administrator for access to teach it.")
        raise PermissionDenied(told % {"exam": blueprint.exam.code})
    fields.setdefault("time_zone", by.time_zone)
    cohort = Cohort.objects.create(name=name, exam=blueprint.exam, blueprint=blueprint, **fields)
    cohort.instructors.add(by)
    summary = phrase("Created the cohort for %(exam)s", exam=str(blueprint))
    log.record(by, cohort, "cohort.created", summary)
    return cohort


@transaction.atomic
def change(cohort: Cohort, changes: dict[str, Any], *, by: User) -> None:
    for name, value in changes.items():
        setattr(cohort, name, value)
        log.record(by, cohort, "cohort.changed", log.changed(_SETTINGS.get(name, name), value))
    cohort.save(update_fields=list(changes))


@transaction.atomic
def replace_code(cohort: Cohort, *, by: User) -> None:
    cohort.join_code = new_join_code()
    cohort.save(update_fields=["join_code"])
    log.record(by, cohort, "cohort.code", phrase("Replaced the join code"))


@transaction.atomic
def add_instructor(cohort: Cohort, email: str, *, by: User) -> User:
    person = User.objects.filter(email=User.objects.normalize_email(email), is_active=True).first()
    if not (person and may_teach(person)):
        told = _("No instructor has the address %(email)s. Ask an administrator to add them.")
        raise InputError(told % {"email": email})
    if not cohort.instructors.contains(person):
        cohort.instructors.add(person)
        log.record(by, cohort, "cohort.instructors", phrase("Added an instructor"), person)
        notice = phrase("You now teach the cohort %(cohort)s.", cohort=cohort.name)
        notify([person.pk], notice, cohort.get_absolute_url())
    return person


@transaction.atomic
def remove_instructor(cohort: Cohort, person: User, *, by: User) -> None:
    lock(cohort)
    if not cohort.instructors.exclude(pk=person.pk).exists():
        raise InputError(_("A cohort needs an instructor. Add another one first."))
    cohort.instructors.remove(person)
    log.record(by, cohort, "cohort.instructors", phrase("Removed an instructor"), person)


@transaction.atomic
def delete(cohort: Cohort, *, by: User) -> None:
    """Delete the cohort. Its learners keep their attempts.

    Withheld results are released first, since nobody could release them afterward. Explanations
    of questions that another cohort is using are left for the sweep.
    """
    lock(cohort)
    for assignment in cohort.assignments.all():
        shared_questions.release_before_deleting(assignment, by=by)
    summary = phrase("Deleted the cohort %(cohort)s", cohort=cohort.name)
    log.record(by, cohort, "cohort.deleted", summary)
    log.make_anonymous(log.entries_of(cohort))
    cohort.delete()
