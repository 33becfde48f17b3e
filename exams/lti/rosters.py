"""Keeping a cohort's roster the same as its LMS course's.

A sync lists people and removes people. It creates no account and shares nobody's work: that
takes their own launch.
"""

from datetime import datetime, timedelta
from urllib.parse import urljoin

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from courseiva.background import lanes
from courseiva.db.turns import batches
from courseiva.phrases import nphrase, phrase
from exams.cohorts import administration, log, rosters
from exams.lti import addresses, courses, identities, retries
from exams.lti.client import Client, PlatformError, read
from exams.lti.messages import ROSTER_SCOPE, Role, RosterEntry, RosterPage
from exams.models import Cohort, Course, Enrollment, Identity, Member

EVERY = timedelta(hours=6)
PAGE_SIZE = 100
MOST_PAGES = 1000


def due() -> QuerySet[Course]:
    return Course.objects.filter(due__lte=timezone.now(), platform__is_active=True).order_by("due")


def ask_for_sync(course: Course) -> None:
    Course.objects.filter(pk=course.pk).exclude(roster_url="").update(due=timezone.now())
    lanes.wake("lms_sync")


def sync(course: Course, client: Client) -> None:
    row, began = Course.objects.filter(pk=course.pk), timezone.now()
    if not course.cohort.has_ended:  # a past class keeps its roster when the LMS clears the course
        try:
            entries = _fetch(course, client)
        except PlatformError as error:
            notice = phrase(
                "%(cohort)s: the roster could not be read from %(lms)s.",
                cohort=course.cohort.name,
                lms=course.platform.name,
            )
            retries.postpone(course, error, course=course, notice=notice)
            return
        _apply(course, entries, began)
        row.update(synced=began)
    row.filter(due=course.due).update(due=timezone.now() + EVERY, failures=0, error="")


def _fetch(course: Course, client: Client) -> dict[str, RosterEntry]:
    """Return everyone on every page, by subject. Part of a roster would remove the others."""
    accept = {"Accept": "application/vnd.ims.lti-nrps.v2.membershipcontainer+json"}
    url = addresses.extended(course.roster_url, limit=PAGE_SIZE)
    entries: dict[str, RosterEntry] = {}
    visited: set[str] = set()
    while url not in visited and len(visited) < MOST_PAGES:
        visited.add(url)
        reply = client.call("GET", url, scope=ROSTER_SCOPE, headers=accept)
        entries |= {entry.subject: entry for entry in read(reply, RosterPage).members}
        if "next" not in reply.links:
            if not entries:
                raise PlatformError(phrase("The LMS sent an empty roster, so nobody was removed."))
            return entries
        url = urljoin(url, reply.links["next"]["url"])
        if addresses.origin(url) != addresses.origin(course.roster_url):  # it would get the token
            raise PlatformError(phrase("The roster's next page is on another server."))
    raise PlatformError(phrase("The LMS keeps sending more pages of the roster."))


def _apply(course: Course, entries: dict[str, RosterEntry], began: datetime) -> None:
    enrolled = course.enrollments.values_list("identity__subject", flat=True)
    for subjects in batches(list(dict.fromkeys([*entries, *enrolled])), 100):
        with transaction.atomic():
            # The cohort may have been deleted or disconnected during the fetch.
            if not Cohort.objects.filter(lms_courses=course).exists():
                return
            administration.lock(course.cohort)
            _apply_to(course, {subject: entries.get(subject) for subject in subjects}, began)
    added = course.cohort.members.filter(added__gte=began, learner=None, enrollments__course=course)
    if count := added.count():
        summary = nphrase(
            "Added %(count)s learner from the LMS", "Added %(count)s learners from the LMS", count
        )
        log.record(None, course.cohort, "roster.added", summary)


def _apply_to(course: Course, entries: dict[str, RosterEntry | None], began: datetime) -> None:
    known = course.enrollments.filter(identity__subject__in=entries).select_related("identity")
    enrollments = {each.identity.subject: each for each in known}
    new = []
    for subject, entry in entries.items():
        enrollment = enrollments.get(subject)
        if enrollment and _has_ended(enrollment, entry, began):
            courses.leave(enrollment)
            enrollment = None
        if entry and entry.role and not enrollment:
            new.append(entry)
    listed = [subject for subject, entry in entries.items() if entry]
    known.filter(identity__subject__in=listed, was_listed=False).update(was_listed=True)
    present = rosters.by_email(course.cohort) if new else {}
    for entry in new:
        _enroll(course, entry, present)


def _has_ended(enrollment: Enrollment, entry: RosterEntry | None, began: datetime) -> bool:
    if enrollment.launched and enrollment.launched >= began:  # newer than this roster
        return False
    if entry:
        return entry.role != (Role.INSTRUCTOR if enrollment.is_instructor else Role.LEARNER)
    # An LMS's administrator can teach a course without being on its roster.
    return enrollment.was_listed or not enrollment.is_instructor


def _enroll(course: Course, entry: RosterEntry, present: dict[str, Member]) -> None:
    identity, _new = Identity.objects.get_or_create(
        issuer=course.platform.issuer, subject=entry.subject
    )
    teaches = entry.role == Role.INSTRUCTOR
    member = None if teaches else _row_for(course, identity, entry, present)
    course.enrollments.create(
        identity=identity, is_instructor=teaches, member=member, was_listed=True
    )


def _row_for(
    course: Course, identity: Identity, entry: RosterEntry, present: dict[str, Member]
) -> Member | None:
    """Return the learner's row on the cohort's roster, adding one if need be."""
    members = course.cohort.members
    if identity.user_id and (own := members.filter(learner=identity.user_id).first()):
        return own
    email = entry.email or identities.stand_in_email(course.platform, entry)
    if row := present.get(email):
        # An account that has joined with this address is theirs only once they connect it.
        return None if row.learner_id else row
    present[email] = members.create(email=email, name=entry.full_name)
    return present[email]
