"""An instructor's reminder to the inactive learners of a cohort."""

import logging
from collections.abc import Collection
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from analytics.cohorts.standings import Standing, inactive, standings_of
from analytics.habits import mail
from analytics.habits.preferences import Mailing
from analytics.models import InstructorReminder, StudyPreferences
from courseiva.accounts.models import User
from courseiva.errors import InputError
from courseiva.notices import notify
from courseiva.phrases import Phrase, nphrase, phrase, sentences
from exams.cohorts import log
from exams.models import Cohort

logger = logging.getLogger(__name__)

PAUSE = timedelta(days=3)  # between two reminders to one learner


def inactive_in(cohort: Cohort) -> tuple[list[Standing], list[Standing]]:
    """Return the inactive learners who can be reminded, and those who were within `PAUSE`."""
    recent = cohort.members.filter(reminder__sent__gt=timezone.now() - PAUSE)
    reminded = set(recent.values_list("pk", flat=True))
    away = sorted(inactive(standings_of(cohort)), key=lambda each: each.name.casefold())
    return [s for s in away if s.member not in reminded], [s for s in away if s.member in reminded]


@transaction.atomic
def remind(cohort: Cohort, *, by: User, message: str = "", without: Collection[int] = ()) -> int:
    """Send a notice and a mail to the inactive members not in `without`. Return how many.

    Raises InputError if there is nobody to remind.
    """
    Cohort.objects.select_for_update(no_key=True).get(pk=cohort.pk)  # two clicks take turns
    chosen = [each for each in inactive_in(cohort)[0] if each.member not in without]
    if not chosen:
        raise InputError(_("There is nobody to remind. No reminder was sent."))
    InstructorReminder.objects.bulk_create(
        [InstructorReminder(member_id=each.member) for each in chosen],
        update_conflicts=True,
        unique_fields=["member"],
        update_fields=["sent"],
    )
    learners = [each.learner for each in chosen if each.learner]
    notify(learners, sentences(_headline(cohort, by), message), reverse("home"))
    if settings.MAIL_ENABLED:
        _mail(learners, cohort, by, message)
    summary = nphrase(
        "Reminded %(count)s inactive learner", "Reminded %(count)s inactive learners", len(chosen)
    )
    log.record(by, cohort, "cohort.reminded", summary)
    return len(chosen)


def _headline(cohort: Cohort, by: User) -> Phrase:
    names = {"instructor": by.display_name, "cohort": cohort.name, "exam": cohort.exam.code}
    return phrase("%(instructor)s (%(cohort)s) reminds you to study for %(exam)s.", **names)


def _mail(learners: list[int], cohort: Cohort, by: User, message: str) -> None:
    # The row holds the key of the unsubscribe link.
    rows = [StudyPreferences(learner_id=learner) for learner in learners]
    StudyPreferences.objects.bulk_create(rows, ignore_conflicts=True)
    willing = StudyPreferences.objects.filter(
        learner__in=learners, instructor_mail=True, learner__is_active=True
    )
    for each in willing.filter(learner__is_simulated=False).select_related("learner"):
        with translation.override(each.learner.reading_language):
            subject = _("A reminder from %(cohort)s") % {"cohort": cohort}
            words = {"headline": str(_headline(cohort, by)), "message": message}
            email = mail.compose(each, Mailing.INSTRUCTOR, subject, **words)
        email.reply_to = [by.email]
        try:
            email.send()
        except ValueError as error:
            logger.warning("A reminder in cohort %s was not mailed: %s", cohort.pk, error)
