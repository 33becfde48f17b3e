"""Downloading a bank, after seeing what the format cannot hold."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from courseiva import tasks
from courseiva.accounts.signed_in import SignedInRequest
from courseiva.errors import InputError
from questions import exporting
from questions.admin.base import is_quick, own_exam, page
from questions.blueprints import lookups
from questions.formats import WRITERS, write_bank
from questions.models import Exam, Question


class ExportForm(forms.Form):
    to = forms.ChoiceField(label=gettext_lazy("Format"), initial="json", widget=forms.RadioSelect)

    def __init__(self, data: Any, exam: Exam) -> None:
        super().__init__(data)
        self.fields["to"].choices = [(name, each.label) for name, each in WRITERS.items()]  # type: ignore[attr-defined]
        versions = list(exam.blueprints.values_list("version", "version"))
        if len(versions) > 1 and (usual := lookups.working_blueprint(exam)):
            self.fields["version"] = forms.ChoiceField(
                label=_("Blueprint version"),
                help_text=_(
                    "A file has one blueprint version, and each question's topic in that version."
                ),
                choices=versions,
                initial=usual.version,
            )


def export(
    request: SignedInRequest,
    exam: Exam,
    chosen: QuerySet[Question] | None = None,
    selection: Sequence[tuple[str, str]] = (),
) -> HttpResponse:
    form = ExportForm(request.POST if "to" in request.POST else None, exam)
    context: dict[str, Any] = {"count": (exam.questions if chosen is None else chosen).count()}
    if form.is_valid():
        name, version = form.cleaned_data["to"], form.cleaned_data.get("version", "")
        if not is_quick(context["count"]):
            return _in_background(request, exam, chosen, name, version)
        try:
            written = write_bank(exporting.bank_of(exam, version=version, questions=chosen), name)
        except InputError as error:
            form.add_error(None, str(error))
        else:
            writer = WRITERS[name]
            if not written.losses or request.POST.get("losses_seen") == name:
                saved_as = content_disposition_header(True, f"{exam.slug}.{writer.extension}")
                headers = {"Content-Disposition": saved_as}
                return HttpResponse(written.data, writer.media_type, headers=headers)
            context |= {"losses": written.losses, "left_out": written.left_out, "name": name}
    return page(
        request,
        "export",
        _("Export %(exam)s") % {"exam": exam},
        exam=exam,
        form=form,
        selection=selection,
        **context,
    )


def _in_background(
    request: SignedInRequest, exam: Exam, chosen: QuerySet[Question] | None, to: str, version: str
) -> HttpResponse:
    ids = None if chosen is None else list(chosen.values_list("pk", flat=True))
    task = tasks.start(
        "export",
        {"exam_id": exam.pk, "ids": ids, "to": to, "version": version},
        owner=request.user,
        title=_("Export %(exam)s") % {"exam": exam},
        back=request.get_full_path(),
    )
    return redirect(task)


def write_file(
    progress: tasks.Progress, *, exam_id: int, ids: list[int] | None, to: str, version: str
) -> tasks.Result:
    """The task that exports a large bank."""
    exam, writer = own_exam(progress.owner, exam_id), WRITERS[to]
    chosen = None if ids is None else exam.questions.filter(pk__in=ids)
    progress.begin(_("Reading questions"), exam.questions.count() if ids is None else len(ids))
    bank = exporting.bank_of(exam, version=version, questions=chosen, progress=progress.advance)
    progress.begin(_("Writing the file"))
    written = write_bank(bank, to)
    progress.attach(written.data)
    return tasks.Result(
        messages=[(messages.WARNING, str(loss)) for loss in written.losses],
        file_name=f"{exam.slug}.{writer.extension}",
        media_type=writer.media_type,
    )
