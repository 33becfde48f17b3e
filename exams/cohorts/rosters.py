"""Adding a list of people to a cohort: first a preview, then the change.

Neither depends on who has an account, so neither tells the instructor.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from django.db import transaction
from django.utils.translation import gettext as _

from courseiva.accounts.models import User
from courseiva.phrases import nphrase
from exams.cohorts import invitations, log, memberships
from exams.cohorts.administration import lock
from exams.cohorts.roster_files import Person, Roster
from exams.models import Cohort, Member


@dataclass
class Preview:
    notes: list[str]
    new: list[Person] = field(default_factory=list)
    present: list[Person] = field(default_factory=list)
    duplicates: list[Person] = field(default_factory=list)
    bad: list[Person] = field(default_factory=list)

    @property
    def left_out(self) -> list[Person]:
        return sorted([*self.bad, *self.duplicates], key=lambda person: person.row)


def by_email(cohort: Cohort) -> dict[str, Member]:
    """Return the cohort's members, keyed by every address that each is known by."""
    members = list(cohort.members.select_related("learner"))
    return {
        **{email: member for member in members for email in member.other_emails},
        **{member.learner.email: member for member in members if member.learner},
        **{member.email: member for member in members},
    }


def preview(cohort: Cohort, roster: Roster) -> Preview:
    result = Preview(roster.notes)
    present = by_email(cohort)
    teaching = set(cohort.instructors.values_list("email", flat=True))
    first_row: dict[str, int] = {}
    for person in roster.people:
        if person.problem:
            result.bad.append(person)
        elif person.email in teaching:
            result.bad.append(replace(person, problem=_("An instructor of this cohort.")))
        elif person.email in first_row:
            problem = _("A duplicate of row %(row)s.") % {"row": first_row[person.email]}
            result.duplicates.append(replace(person, problem=problem))
        else:
            first_row[person.email] = person.row
            (result.present if person.email in present else result.new).append(person)
    return result


@transaction.atomic
def add(cohort: Cohort, people: Iterable[tuple[str, str]], *, by: User) -> list[Member]:
    """Add (email, name) pairs to the roster, and invite and return the new ones. Safe to repeat."""
    lock(cohort)
    memberships.refuse_if_ended(cohort)
    present = by_email(cohort)
    members = Member.objects.bulk_create(
        Member(cohort=cohort, email=email, name=name)
        for email, name in dict(people).items()
        if email not in present
    )
    if members:
        summary = nphrase(
            "Added %(count)s learner to the roster",
            "Added %(count)s learners to the roster",
            len(members),
        )
        log.record(by, cohort, "roster.added", summary)
        invitations.notify_account_holders(cohort, members)
        invitations.queue_mail(members)
    return members
