"""The page that loads and updates the bundled banks, and its task."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from courseiva import audit, tasks
from courseiva.accounts.signed_in import SignedInRequest
from courseiva.phrases import nphrase
from questions.admin.base import page
from questions.importing import bundled
from questions.models import Exam

MOST_NOTES = 10


def banks(request: SignedInRequest) -> HttpResponse:
    if not request.user.is_superuser:
        raise PermissionDenied(_("Only administrators can load the bundled banks."))
    if (code := request.POST.get("code")) in bundled.bundled_banks():
        title = _("Load %(exam)s") % {"exam": code}
        task = tasks.start(
            "load_bundled", {"code": code}, owner=request.user, title=title, back=request.path
        )
        return redirect(task)
    here = {code.upper() for code in Exam.objects.values_list("code", flat=True)}
    listed = [
        {"code": code, "title": title, "is_loaded": code in here}
        for code, title in bundled.titles().items()
    ]
    return page(request, "bundled", _("Bundled banks"), banks=listed)


def load(progress: tasks.Progress, *, code: str) -> tasks.Result:
    """Loading twice changes nothing, so after a crash it just starts again."""
    progress.begin(_("Importing questions"))
    bank = bundled.read_bundled(code)
    exam, kept = bundled.install(bank)
    count = exam.questions.exclude(live=None).count()
    summary = nphrase(
        "%(exam)s is loaded, with %(count)s published question.",
        "%(exam)s is loaded, with %(count)s published questions.",
        count,
        exam=exam.code,
    )
    audit.record(progress.owner, "bank.imported", summary, scope=f"exam:{exam.pk}")
    said = [(messages.SUCCESS, str(summary))]
    said += [(messages.INFO, notice) for notice in bundled.new_version_notices(bank, exam)]
    for note in kept[:MOST_NOTES]:
        told = _("Not updated: %(where)s. %(reason)s")
        said.append((messages.WARNING, told % {"where": note.where, "reason": note.reason}))
    if more := len(kept[MOST_NOTES:]):
        told = ngettext(
            "%(count)d more item was not updated.", "%(count)d more items were not updated.", more
        )
        said.append((messages.WARNING, told % {"count": more}))
    return tasks.Result(messages=said)
