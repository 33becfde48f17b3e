"""Importing a bank: upload or paste, preview, confirm."""

import uuid

from django.conf import settings
from django.contrib import messages
from django.db.models.functions import Length
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from courseiva import tasks
from courseiva.accounts.signed_in import SignedInRequest
from courseiva.files import limits
from courseiva.tasks.views import onward
from questions.admin import import_source
from questions.admin.base import is_quick, page
from questions.admin.import_forms import UploadForm
from questions.admin.import_reading import Reading, is_confirmed
from questions.importing import uploaded_files
from questions.visibility import editable_exams


def upload(request: SignedInRequest) -> HttpResponse:
    form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    if form.is_valid():
        batch = uploaded_files.keep(form.cleaned_data["sent"], owner=request.user)
        query = {"exam": form.cleaned_data["exam"]}
        return redirect(
            reverse("admin:questions_question_import_preview", args=[batch], query=query)
        )
    limit, exams = limits.megabytes(limits.MAX_FILE_BYTES), editable_exams(request.user)
    # Translators: the importer must know the word for "Answer". It knows Respuesta and Resposta.
    example = _("1. Which port does SSH use?\nA. 21\nB. 22\nAnswer: B")
    return page(
        request,
        "upload",
        _("Import questions"),
        form=form,
        exams=exams,
        limit=limit,
        example=example,
    )


def preview(request: SignedInRequest, batch: uuid.UUID) -> HttpResponse:
    uploads = uploaded_files.kept(batch, owner=request.user)
    sizes = list(uploads.values_list("name", Length("data")))
    if not (sizes and sizes[0][0]):
        messages.warning(
            request,
            _(
                "That upload was already imported, or is more than a day old. Upload the file "
                "again."
            ),
        )
        return redirect("admin:questions_question_import")
    data = (request.POST if request.method == "POST" else request.GET).copy()
    for name in ("csrfmiddlewaretoken", *(() if request.POST else ("_import", "_publish"))):
        data.pop(name, None)
    if request.method == "POST":
        batch = import_source.with_edits(batch, data, owner=request.user)

    def as_a_task(*, at_once: bool = False) -> HttpResponse:
        title = _("Import “%(file)s”") if is_confirmed(data) else _("Preview “%(file)s”")
        task = tasks.start(
            "import",
            {"batch": str(batch), "sent": data.urlencode()},
            owner=request.user,
            title=title % {"file": sizes[0][0]},
            back=reverse("admin:questions_question_import"),
            at_once=at_once,
        )
        return onward(request, task)

    if sum(size for _name, size in sizes) > settings.MOST_BYTES_AT_ONCE:
        return as_a_task()
    reading = Reading(uploaded_files.whole_files(batch, owner=request.user), data, request.user)
    if reading.plan and is_confirmed(data) and reading.is_as_previewed:
        return as_a_task(at_once=is_quick(len(reading.plan.changes)))
    if reading.warning:
        messages.warning(request, reading.warning)
    return page(request, "import", _("Import preview"), **reading.context())
