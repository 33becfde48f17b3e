"""An LMS course's cohort, and the people who come into it and leave it."""

from django.db import IntegrityError, transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from courseiva.accounts.models import User
from courseiva.background import lanes
from courseiva.phrases import phrase
from exams.access.rules import may_offer
from exams.cohorts import administration, departures, duplicates, log, memberships
from exams.lti import graded_links, identities
from exams.lti.messages import Claims, Role
from exams.models import Cohort, Course, Enrollment, Identity, Member, Platform
from questions.blueprints import lookups
from questions.models import Blueprint


def course_of(platform: Platform, claims: Claims) -> Course | None:
    courses = platform.courses.select_related("cohort__exam")
    return courses.filter(deployment_id=claims.deployment_id, context_id=claims.context_id).first()


def blueprints_for(platform: Platform, teacher: User) -> QuerySet[Blueprint]:
    """Return what the teacher may create a course's cohort for."""
    live = lookups.live_blueprints()
    own = [blueprint.exam_id for blueprint in live if may_offer(teacher, blueprint.exam)]
    return live.filter(Q(exam__in=own) | Q(exam__in=platform.exams.all()))


def set_up(platform: Platform, claims: Claims, choice: Cohort | Blueprint, *, by: User) -> None:
    """Give the course an existing cohort, or a new one for a blueprint. Safe to repeat."""
    title = claims.course_title or platform.name
    try:
        with transaction.atomic():
            if isinstance(choice, Blueprint):
                identities.make_instructor(platform, by)
                choice = administration.create(
                    by, name=title, blueprint=choice, is_offered=True, code_admits=False
                )
            platform.courses.create(
                deployment_id=claims.deployment_id,
                context_id=claims.context_id,
                title=title,
                cohort=choice,
            )
            summary = phrase(
                "Connected the course %(course)s in %(lms)s", course=title, lms=platform.name
            )
            log.record(by, choice, "lms.connected", summary)
    except IntegrityError:  # another teacher, or a second click, was first
        if not course_of(platform, claims):
            raise


@transaction.atomic
def disconnect(course: Course, *, by: User) -> None:
    """Stop the course's scores and roster. The cohort keeps its people and results."""
    summary = phrase(
        "Disconnected the course %(course)s in %(lms)s",
        course=course.title,
        lms=course.platform.name,
    )
    log.record(by, course.cohort, "lms.disconnected", summary)
    course.delete()


@transaction.atomic
def enter(course: Course, claims: Claims, user: User) -> None:
    """Give someone who has launched their place in the course's cohort. Safe to repeat."""
    administration.lock(course.cohort)
    identity = Identity.objects.get(issuer=course.platform.issuer, subject=claims.subject)
    teaches = claims.role == Role.INSTRUCTOR
    enrollment = course.enrollments.filter(identity=identity).first()
    if enrollment and enrollment.is_instructor != teaches:
        leave(enrollment)
        enrollment = None
    is_new = not enrollment
    enrollment = enrollment or Enrollment(course=course, identity=identity, is_instructor=teaches)
    if not teaches:
        enrollment.member = _join(course, claims, user, enrollment.member)
    else:
        _teach(course, user)
    enrollment.launched = timezone.now()
    enrollment.save()
    _note_details(course, claims, sync=teaches and is_new)
    if not teaches:
        graded_links.track(course.links.all(), [enrollment])


def _teach(course: Course, user: User) -> None:
    identities.make_instructor(course.platform, user)
    if not course.cohort.instructors.contains(user):
        course.cohort.instructors.add(user)
        log.record(
            None, course.cohort, "cohort.instructors", phrase("The LMS added an instructor"), user
        )


def _join(course: Course, claims: Claims, user: User, listed: Member | None) -> Member:
    cohort = course.cohort
    member = memberships.join(cohort, user)
    # The roster listed them under another address than their account has.
    if listed and cohort.members.filter(pk=listed.pk, learner=None).exists():
        member = duplicates.merge(cohort, [member, listed], by=user)
    # A cohort knows a deleted account's used tries by address, and this one never changes.
    if (lasting := identities.stand_in_email(course.platform, claims)) not in member.emails:
        member.other_emails.append(lasting)
        member.save(update_fields=["other_emails"])
        departures.restore(member)
    return member


def _note_details(course: Course, claims: Claims, *, sync: bool) -> None:
    details: dict[str, object] = {
        "title": claims.course_title or course.title,
        "roster_url": claims.roster_url or course.roster_url,
    }
    if details["roster_url"] and (sync or not course.due):
        details["due"] = timezone.now()
        lanes.wake("lms_sync")
    Course.objects.filter(pk=course.pk).update(**details)


def leave(enrollment: Enrollment) -> None:
    """End an enrollment. The person stays in the cohort only through another of its courses.

    The caller holds the cohort's lock.
    """
    cohort, user, member = enrollment.course.cohort, enrollment.identity.user, enrollment.member
    enrollment.delete()
    if user and not (member or enrollment.is_instructor):  # they left, and joined again by code
        member = cohort.members.filter(learner=user).first()
    if member and not member.enrollments.exists():
        memberships.remove(member, by=None)
    if not (user and enrollment.is_instructor):
        return
    teaching = Enrollment.objects.filter(course__cohort=cohort, is_instructor=True)
    if not teaching.filter(identity__user=user).exists() and cohort.instructors.contains(user):
        cohort.instructors.remove(user)
        log.record(
            None, cohort, "cohort.instructors", phrase("The LMS removed an instructor"), user
        )
        identities.end_instructor_role(user)
