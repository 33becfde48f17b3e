"""Invitations: a link for each person, which is mailed where the site has mail."""

import logging
import time
from collections.abc import Sequence

from allauth.account.models import EmailAddress
from django.conf import settings
from django.core.mail import EmailMessage
from django.db.models import F
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from courseiva.accounts import languages, links
from courseiva.accounts.models import User
from courseiva.accounts.signed_in import SignedInRequest
from courseiva.mail import outbox
from courseiva.mail.delivery import Outcome
from courseiva.notices import notify_each
from courseiva.phrases import phrase
from exams.cohorts import memberships
from exams.models import Cohort, Member

logger = logging.getLogger(__name__)

_KIND = "invitation"
_SECONDS_IN_A_SWEEP = 3  # overdue attempts wait for the sweep too
_FOLLOWED = "followed_invitation"


def path_for(member: Member) -> str:
    return reverse("invitation", args=[member.invitation_key])


def notify_account_holders(cohort: Cohort, members: Sequence[Member]) -> None:
    by_email = {member.email: member for member in members}
    accounts = User.objects.filter(email__in=by_email).values_list("pk", "email")
    notify_each(
        {pk: path_for(by_email[email]) for pk, email in accounts},
        phrase("You are invited to join the cohort %(cohort)s.", cohort=cohort.name),
    )


def queue_mail(members: Sequence[Member]) -> int:
    """Queue invitation emails for members who have not joined, and return how many.

    The sweep writes them, since a roster may have thousands. It has no request, so the language
    of the instructor who is inviting them is stored here.
    """
    if not settings.MAIL_ENABLED:
        return 0
    keys = [member.pk for member in members]
    outbox.waiting(kind=_KIND, key__in=keys).delete()  # the new mail replaces a delayed one
    waiting = Member.objects.filter(pk__in=keys, learner=None)
    return waiting.update(
        mail_due=timezone.now(), mail_failures=0, mail_language=translation.get_language()
    )


def send_due() -> None:
    """Put due invitations in the outbox, and withdraw those no longer open. A step of the sweep."""
    if not settings.MAIL_ENABLED:
        return
    due = memberships.open_invitations().filter(mail_due__lte=timezone.now())
    queued = outbox.waiting(kind=_KIND)
    if (withdrawn := queued.exclude(key__in=due.values("pk"))).exists():
        withdrawn.delete()
    until = time.monotonic() + _SECONDS_IN_A_SWEEP
    for member in due.exclude(pk__in=queued.values("key")).order_by("mail_due", "pk")[:500]:
        try:
            outbox.queue(_mail_for(member), kind=_KIND, key=member.pk)
        except ValueError as error:
            logger.warning("An invitation to cohort %s was not sent: %s", member.cohort_id, error)
            record_outcome(member.pk, "undelivered")
        if time.monotonic() > until:
            return


def _mail_for(member: Member) -> EmailMessage:
    """Return the invitation, in the language of its reader's account or else of its sender."""
    with translation.override(member.mail_language or settings.LANGUAGE_CODE):
        language = languages.of_address(member.email)
    cohort = member.cohort
    with translation.override(language):
        context = {
            "member": member,
            "cohort": cohort,
            "instructors": [each.display_name for each in cohort.instructors.order_by("pk")],
            "link": links.absolute(path_for(member)),
            "shared": memberships.what_is_shared(cohort),
        }
        subject = _("Invitation to %(cohort)s") % {"cohort": cohort}
        body = render_to_string("cohorts/invitation.txt", context)
    return EmailMessage(" ".join(subject.split()), body, to=[member.email])


def record_outcome(member_id: int, outcome: Outcome) -> None:
    """Store whether an invitation's mail was sent, for the instructor to see."""
    row = Member.objects.filter(pk=member_id)
    if outcome == "sent":
        row.update(mailed=timezone.now(), mail_due=None, mail_failures=0)
    elif outcome == "delayed":
        row.update(mail_failures=F("mail_failures") + 1)
    else:
        row.update(mail_failures=F("mail_failures") + 1, mail_due=None)


def remember(request: HttpRequest, *, code: str = "", key: str = "") -> None:
    """Store in the session that this visitor followed a cohort's link or their own invitation."""
    request.session[_FOLLOWED] = {"code": code, "key": key}


def _followed(request: HttpRequest) -> tuple[Cohort | None, Member | None]:
    """Return what that link still leads to: a cohort that admits by code, or an invitation."""
    followed = request.session.get(_FOLLOWED)
    if not followed:
        return None, None
    if followed["code"]:
        return memberships.cohort_with_code(followed["code"]), None
    return None, memberships.open_invitations().filter(invitation_key=followed["key"]).first()


def admits(request: HttpRequest, email: str | None) -> bool:
    """Return whether the link that this visitor followed lets them sign up with `email`.

    It matters where sign-up is by invitation. A personal link admits one address, and so one
    account.
    """
    cohort, invitation = _followed(request)
    if invitation and email in (None, invitation.email):
        cohort = invitation.cohort
    return bool(cohort and not cohort.has_ended)


def waiting_for(request: SignedInRequest) -> dict[Cohort, str]:
    """Return the cohorts that the user is invited to and has not joined, each with its link."""
    person = request.user
    addressed = memberships.open_invitations().filter(email=person.email)
    if not EmailAddress.objects.filter(user=person, email=person.email, verified=True).exists():
        # Anyone can sign up with an address that they expect to be on a roster.
        addressed = addressed.filter(added__gte=person.date_joined)
    cohort, invitation = _followed(request)
    found = {cohort: reverse("cohort_join", args=[cohort.join_code])} if cohort else {}
    found |= {each.cohort: path_for(each) for each in [invitation, *addressed] if each}
    joined = set(person.memberships.values_list("cohort", flat=True))
    if cohort and person.join_requests.filter(cohort=cohort).exists():
        joined.add(cohort.pk)
    return {each: link for each, link in found.items() if not (each.pk in joined or each.has_ended)}
