"""The server's checks, a test mail and a backup. None of them runs in the request."""

import tempfile

from django.conf import settings
from django.contrib import admin, messages
from django.core.mail import send_mail
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from courseiva import audit, tasks
from courseiva.accounts.reauthentication import require_recent_sign_in
from courseiva.accounts.signed_in import SignedInRequest
from courseiva.db import turns
from courseiva.errors import InputError
from courseiva.mail import outbox
from courseiva.models import OutgoingMail, Task, TaskPart
from courseiva.operations import backup
from courseiva.phrases import phrase
from courseiva.tasks import records
from courseiva.web import branding

_TEST_MAIL = "test_mail"  # in the session: the id of the last one
_KEY = "site"


def overview(request: SignedInRequest) -> HttpResponse:
    mail_id = request.session.get(_TEST_MAIL, 0)
    context = {
        "title": _("Server"),
        "checked": records.newest_done("doctor", _KEY, owner=request.user),
        "backup": records.newest_done(backup.TASK, _KEY, owner=request.user),
        "has_tested_mail": bool(mail_id),
        "unsent": OutgoingMail.objects.defer("content").filter(pk=mail_id).first(),
        "analytics_script": settings.ANALYTICS_SCRIPT,
    }
    return render(request, "admin/site/server.html", admin.site.each_context(request) | context)


def _start(request: SignedInRequest, kind: str, title: str) -> HttpResponse:
    back = reverse("admin:site_server")
    return redirect(tasks.start(kind, {}, owner=request.user, title=title, back=back, key=_KEY))


@require_POST
def check(request: SignedInRequest) -> HttpResponse:
    return _start(request, "doctor", _("Check the server"))


def run_checks(progress: tasks.Progress) -> tasks.Result:
    """The task that runs `doctor`'s checks, some of which wait for other servers."""
    from courseiva.operations.doctor import CHECKS, NAMES  # which loads Celery, so not at the top

    progress.begin(_("Checking the server"), len(CHECKS))
    findings = []
    for part, run in CHECKS.items():
        findings += [{"part": str(NAMES[part]), **finding._asdict()} for finding in run()]
        progress.advance()
    return tasks.Result(data={"findings": findings})


@require_POST
def send_test_mail(request: SignedInRequest) -> HttpResponse:
    if settings.MAIL_ENABLED:
        name = {"site": branding.site_name()}
        body = _("This is a test from %(site)s. The site can send email.") % name
        with transaction.atomic():
            # An earlier test that is still being tried would arrive beside this one.
            OutgoingMail.objects.filter(pk=request.session.get(_TEST_MAIL, 0)).delete()
            send_mail(_("Test email from %(site)s") % name, body, None, [request.user.email])
            request.session[_TEST_MAIL] = outbox.addressed_to(request.user).latest("pk").pk
    else:
        messages.error(request, _("This site has no mail server."))
    return redirect(reverse("admin:site_server", fragment="mail"))


@require_POST
def back_up(request: SignedInRequest) -> HttpResponse:
    require_recent_sign_in(request)
    return _start(request, backup.TASK, _("Back up the site"))


def write_backup(progress: tasks.Progress) -> tasks.Result:
    """The task that makes a backup, in place of any that an earlier task made."""
    earlier = Task.objects.filter(kind=backup.TASK, finished__isnull=False)
    earlier.update(state=Task.State.FAILED, result={}, error=_("A newer backup replaced this."))
    turns.delete_pieces(TaskPart.objects.filter(task__in=earlier))
    progress.begin(_("Writing the backup"))
    try:
        with tempfile.TemporaryFile(dir=settings.DATA_DIR) as file:
            backup.write_backup(file)
            file.seek(0)
            progress.attach_file(file)
    except OSError as error:
        told = _("The backup could not be written: %(cause)s.")
        raise InputError(told % {"cause": error.strerror}) from error
    audit.record(progress.owner, "site.backed_up", phrase("Made a backup to download"))
    name = branding.file_name(f"backup-{timezone.localdate()}.zip")
    return tasks.Result(file_name=name, media_type="application/zip", is_secret=True)
