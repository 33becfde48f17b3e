"""Problem reports: a learner sends one about a question, and an author closes it."""

from django import forms
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.http import QueryDict
from django.utils import timezone
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _

from courseiva import audit, notices
from courseiva.accounts.models import User
from courseiva.phrases import nphrase, phrase, sentences
from questions import visibility
from questions.models import Report, Version
from questions.versions.display import gist_of

_WITHHELD = phrase("When you can see its answer, select “Report a problem” to read the reply.")


class ReportForm(forms.Form):
    reason = forms.ChoiceField(
        label=_("What is the problem?"), choices=Report.Reason.choices, widget=forms.RadioSelect
    )
    comment = forms.CharField(
        label=_("Details"),
        help_text=_("If you can, add a link to the vendor's documentation."),
        required=False,
        max_length=4000,
        widget=forms.Textarea({"rows": 4}),
    )

    def clean_comment(self) -> str:
        comment: str = self.cleaned_data["comment"]
        if not comment and self.cleaned_data.get("reason") == Report.Reason.OTHER:
            raise ValidationError(_("Describe the problem, so that the authors can fix it."))
        return comment


def form_for(learner: User, version: Version, posted: QueryDict | None) -> ReportForm:
    """Return the report form, filled in with the learner's open report if they have one."""
    still_open = learner.reports.filter(version=version, closed=None)
    return ReportForm(posted, initial=dict(still_open.values("reason", "comment").first() or {}))


def replies_to(learner: User, version: Version) -> QuerySet[Report]:
    """Return the learner's closed reports on this question that have a reply.

    A reply can discuss the key, so show these only where the key could be shown.
    """
    earlier = learner.reports.filter(version__question=version.question_id)
    return earlier.exclude(closed=None).exclude(reply="")


@transaction.atomic
def report(
    learner: User, version: Version, response: list[str], *, reason: str, comment: str
) -> None:
    """Save a problem report.

    Reporting again amends the open report, so that one learner never counts as several.
    """
    User.objects.select_for_update(no_key=True).only("pk").get(pk=learner.pk)
    still_open = learner.reports.filter(version=version, closed=None).first()
    sent = still_open or Report(learner=learner, version=version)
    sent.reason, sent.comment, sent.response = reason, comment, response or sent.response
    sent.save()


@transaction.atomic
def close(reports: QuerySet[Report], *, reply: str, by: User) -> int:
    """Close the open reports, all on one question, tell each learner once, and return the count."""
    closing = list(reports.filter(closed=None).select_for_update(of=["self"]))
    if not closing:
        return 0
    ids = [report.pk for report in closing]
    Report.objects.filter(pk__in=ids).update(closed=timezone.now(), reply=reply)
    version = closing[-1].version
    stem = Truncator(gist_of(version.prompt["stem_html"])).chars(80)
    exam_id = version.question.exam_id
    for learner in {report.learner for report in closing if report.learner}:
        # A reply can discuss the key.
        waits = reply.strip() and version.question_id in visibility.withheld_from(learner, exam_id)
        said = _WITHHELD if waits else Report.worded(reply.strip()) or phrase("Thank you.")
        closed = phrase("An author has read your problem report on “%(question)s”.", question=stem)
        notices.notify([learner.pk], sentences(closed, said))
    summary = nphrase(
        "Closed %(count)s problem report on %(question)s",
        "Closed %(count)s problem reports on %(question)s",
        len(ids),
        question=str(version.question),
    )
    audit.record(by, "report.closed", summary, scope=f"question:{version.question_id}")
    return len(ids)
