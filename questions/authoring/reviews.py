"""Sending questions for review, approving them, and noticing that a review is overdue."""

from datetime import timedelta

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from courseiva import audit, notices
from courseiva.accounts.models import User
from courseiva.errors import Conflict, InputError
from courseiva.models import AuditEntry
from courseiva.phrases import phrase
from questions.authoring import edits, publishing, review_log
from questions.models import Question

Status = Question.Status
REVIEW_LASTS = timedelta(days=365)


def send_for_review(questions: QuerySet[Question]) -> int:
    """A live version stays live meanwhile."""
    return questions.exclude(status=Status.RETIRED).update(
        status=Status.IN_REVIEW, review_comment=""
    )


@transaction.atomic
def approve(
    question: Question,
    *,
    edition: int,
    by: User,
    name: str,
    checked_against: str = "",
    shown: str = "",
) -> None:
    """Put this review, dated today, in the byline of the edition that was read, and publish.

    `shown` is the digest of the wording that was read, which covers its case study too. A `name`
    other than that of the account is an outside reviewer's, and is shown as entered by `by`.
    """
    stored = edits.lock(question, edition)
    draft = edits.stored_draft(stored)
    if shown and shown != draft.wording:
        raise Conflict(_("Someone changed this question's case study after you opened it."))
    review = {"reviewer": name, "reviewed_on": by.today, "checked_against": checked_against}
    reviewed = draft.record.model_copy(update=review)
    is_confirmed = _is_own_name(name, by)
    # "Reviewed by Bob (entered by Bob)" would vouch for a name that two accounts have.
    entered_by = None if name == by.name and not is_confirmed else by
    entry = review_log.entry_for(reviewed, draft.case, entered_by, confirmed=is_confirmed)
    row = Question.objects.filter(pk=question.pk)
    row.update(**review, review_log=[*stored.review_log, entry], edition=F("edition") + 1)
    read = {question.pk: draft.wording}
    outcome = publishing.publish(row, by=by, shown=read, warned=True, accept_doubtful=True)
    if errors := outcome.refused.get(question):
        raise InputError(" ".join([_("It cannot be published."), *errors]))
    is_own = stored.edited_by_id == by.pk
    if is_own:
        summary = phrase("Self-approved %(question)s", question=question.ref)
    else:
        summary = phrase("Approved %(question)s", question=question.ref)
    details = {"self_approved": is_own}
    audit.record(by, "question.approved", summary, scope=_scope(question), details=details)


def _is_own_name(name: str, user: User) -> bool:
    """Anyone can rename their account, so a name that another author has proves nothing."""
    staff = User.objects.filter(Q(is_author=True) | Q(is_superuser=True))
    return name == user.name and not staff.filter(name__iexact=name).exclude(pk=user.pk).exists()


@transaction.atomic
def send_back(question: Question, *, by: User, comment: str, url: str) -> None:
    waiting = Question.objects.filter(pk=question.pk, status__in=[Status.IN_REVIEW, Status.DRAFT])
    waiting.update(status=Status.DRAFT, review_comment=comment)
    about = {"question": question.ref, "comment": comment}
    summary = phrase("Sent %(question)s back: %(comment)s", **about)
    audit.record(by, "question.sent_back", summary, scope=_scope(question))
    if question.edited_by_id and question.edited_by_id != by.pk:
        told = phrase("%(reviewer)s sent %(question)s back: %(comment)s", reviewer=str(by), **about)
        notices.notify([question.edited_by_id], told, url)


def reviews_of(question: Question) -> QuerySet[AuditEntry]:
    return AuditEntry.objects.filter(scope=_scope(question)).select_related("actor")


def _scope(question: Question) -> str:
    return f"question:{question.pk}"


def overdue(questions: QuerySet[Question]) -> QuerySet[Question]:
    """Live, and not reviewed for a year. One that never was counts from its publication."""
    limit = timezone.now() - REVIEW_LASTS
    never = Q(reviewed_on=None, live__published__lt=limit)
    return questions.filter(Q(reviewed_on__lt=limit.date()) | never, live__isnull=False)
