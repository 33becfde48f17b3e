"""What follows a verified launch: the account, the course's cohort, then the activity."""

from allauth.account.authentication import get_authentication_records
from django.conf import settings
from django.contrib import auth, messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from courseiva.accounts.models import User
from courseiva.errors import InputError
from courseiva.site import terms
from courseiva.web.forms import posted
from exams.assignments import progress
from exams.cohorts import memberships
from exams.lti import courses, graded_links, identities, launches, targets
from exams.lti.messages import Claims, Role
from exams.models import Course, Launch
from exams.views.lti.forms import CohortChoiceForm, ContentForm
from exams.views.lti.handshake import cookie_name
from exams.views.lti.pages import framed_by, refusal


@never_cache
def enter(request: HttpRequest, nonce: str) -> HttpResponse:
    """Continue a launch, in the browser that began it and in no other."""
    launch = launches.current(nonce=nonce)
    if not launch:
        return refusal(request, _("This launch has expired."), status=404)
    if launch.user_id and launch.user_id != request.user.pk:
        return refusal(request, _("This launch has already been used."), status=403)
    if not launch.user_id and not request.get_signed_cookie(cookie_name(nonce), None):
        reason = _("This launch began in another browser, or this browser blocks all cookies.")
        return refusal(request, reason, status=403)
    try:
        return _next_step(request, launch, launches.claims_of(launch))
    except InputError as error:
        return refusal(request, error)


def _next_step(request: HttpRequest, launch: Launch, claims: Claims) -> HttpResponse:
    """Show the first step that the launch still needs, or else open what it is for."""
    course = courses.course_of(launch.platform, claims)
    if claims.role == Role.LEARNER and not course:
        raise InputError(_("This course is not set up yet. Its instructor must open it first."))
    if request.POST.get("action") == "sign_in":
        if request.user.is_authenticated:  # a visitor's session holds their answers and reveals
            auth.logout(request)
        return redirect_to_login(request.path)
    user = identities.account_of(launch.platform, claims)
    identities.refuse_if_blocked(claims, user)
    user = user or _first_account(request, launch, claims, course)
    if not user:
        return _ask(request, "lti/welcome.html", launch, claims, course)
    if request.user != user:
        if identities.needs_own_sign_in(user):
            return _ask(request, "lti/sign_in.html", launch, claims, course)
        auth.login(request, user, settings.AUTHENTICATION_BACKENDS[0])
    Launch.objects.filter(pk=launch.pk).update(user=user)
    return _signed_in_step(request, launch, claims, course, user)


def _signed_in_step(
    request: HttpRequest, launch: Launch, claims: Claims, course: Course | None, user: User
) -> HttpResponse:
    # A learner is asked on the way to the activity. A teacher may never leave these pages.
    if claims.role == Role.INSTRUCTOR and request.session.get(terms.DUE):
        return redirect_to_login(request.path, "accept_terms")
    if not course:
        return _set_up(request, launch, claims, user)
    if claims.role == Role.LEARNER and not _has_agreed(request, course, user):
        memberships.refuse_if_ended(course.cohort)
        return _ask(request, "lti/join.html", launch, claims, course)
    courses.enter(course, claims, user)
    if claims.deep_linking:
        return _select_content(request, launch, claims, course)
    return _open_activity(request, claims, course, user)


def _ask(
    request: HttpRequest, template: str, launch: Launch, claims: Claims, course: Course | None
) -> HttpResponse:
    cohort = course.cohort if course and claims.role == Role.LEARNER else None
    context = {
        "platform": launch.platform,
        "claims": claims,
        "shared": cohort and memberships.what_is_shared(cohort),
        "may_connect": _has_just_signed_in(request, launch),
        "is_taken": identities.is_taken(claims.email),
    }
    return render(request, template, context)


def _has_just_signed_in(request: HttpRequest, launch: Launch) -> bool:
    """Return whether they signed in during this launch. An older session may be someone else's."""
    if not request.user.is_authenticated:
        return False
    proofs = get_authentication_records(request, request.user)
    return any(proof["at"] >= launch.created.timestamp() for proof in proofs)


def _first_account(
    request: HttpRequest, launch: Launch, claims: Claims, course: Course | None
) -> User | None:
    """Return the account that a newcomer has chosen on the welcome page, if they have."""
    if course and claims.role == Role.LEARNER:
        memberships.refuse_if_ended(course.cohort)
    action = request.POST.get("action")
    if action == "create":
        zone = course.cohort.time_zone if course else settings.TIME_ZONE
        return identities.create_account(launch.platform, claims, time_zone=zone)
    if action == "connect" and _has_just_signed_in(request, launch):
        assert isinstance(request.user, User)
        identities.connect(launch.platform, claims, request.user)
        return request.user
    return None


def _has_agreed(request: HttpRequest, course: Course, user: User) -> bool:
    """Return whether the learner has read what is shared with this course, now or before."""
    if request.POST.get("action") in ("create", "connect", "join"):
        return True
    launched = course.enrollments.filter(launched__isnull=False, is_instructor=False)
    return launched.filter(identity__user=user, member__learner=user).exists()


def _set_up(request: HttpRequest, launch: Launch, claims: Claims, user: User) -> HttpResponse:
    data = posted(request) if request.POST.get("action") == "set_up" else None
    form = CohortChoiceForm(data, platform=launch.platform, teacher=user)
    if form.is_valid():
        courses.set_up(launch.platform, claims, form.cleaned_data["cohort"], by=user)
    if form.is_valid() or (request.method == "POST" and not form.is_bound):
        return redirect(request.path)
    return render(request, "lti/set_up.html", {"form": form, "claims": claims})


def _select_content(
    request: HttpRequest, launch: Launch, claims: Claims, course: Course
) -> HttpResponse:
    assert claims.deep_linking
    if "ltiResourceLink" not in claims.deep_linking.accept_types:
        raise InputError(_("The LMS does not accept an activity in this place."))
    data = posted(request) if request.POST.get("action") == "select" else None
    form = ContentForm(data, cohort=course.cohort)
    context = {"form": form, "course": course, "platform": launch.platform}
    if not form.is_valid():
        return render(request, "lti/select.html", context)
    item = targets.content_item(form.cleaned_data["target"])
    if launch.frame:
        Launch.objects.filter(pk=launch.pk).update(selection=item)
        return render(request, "lti/selected.html", context)
    reply = {
        "url": claims.deep_linking.deep_link_return_url,
        "fields": {"JWT": targets.reply(launch.platform, claims, item)},
    }
    return framed_by(request, [], render(request, "lti/returning.html", context | reply))


def _open_activity(
    request: HttpRequest, claims: Claims, course: Course, user: User
) -> HttpResponse:
    cohort, teaches = course.cohort, claims.role == Role.INSTRUCTOR
    target = targets.find(cohort, claims.target)
    graded_links.note(course, claims, target)
    if not target:
        if claims.target:
            text = _(
                "This activity's assignment is not in this cohort. An instructor must select "
                "its content again in the LMS."
            )
            messages.warning(request, text)
        return redirect(cohort)
    if assignment := target.assignment:
        if teaches:
            return redirect(assignment)
        if not progress.set_for(cohort.members.get(learner=user)).contains(assignment):
            messages.info(request, _("This is not assigned to you. Ask your instructor."))
            return redirect(cohort)
    return redirect(target.url)
