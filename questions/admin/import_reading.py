"""An upload, read with the choices on its preview page."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any

from django.http import QueryDict
from django.urls import reverse
from django.utils.translation import gettext as _

from courseiva.accounts.models import User
from courseiva.errors import InputError
from questions import importing
from questions.admin import import_preview, import_source
from questions.admin.import_forms import ReadingForm
from questions.admin.import_repairs import Repairs
from questions.formats import describe_sheet
from questions.formats.sheets import SheetDescription
from questions.importing import Plan, uploaded_files
from questions.importing.pieces import Piece, pieces_of
from questions.importing.repairs import bank_of, repaired
from questions.models import Exam, Upload
from questions.records import Bank
from questions.visibility import editable_exams


def is_confirmed(data: QueryDict) -> bool:
    return "_import" in data or "_publish" in data


class Reading:
    """The `plan` of an import, or else the `problem` that prevents one."""

    def __init__(self, uploads: Sequence[Upload], data: QueryDict, author: User) -> None:
        self.uploads, self.data, self.author = uploads, data, author
        self.form = ReadingForm(data)
        self.plan: Plan | None = None
        self.problem = ""
        self.pieces: list[Piece] = []
        self.repairs: Repairs | None = None
        is_valid = self.form.is_valid()
        try:
            self.repairs = Repairs(data)
            if is_valid:
                self.plan = self._plan(self.repairs)
        except InputError as error:
            self.problem = str(error)

    def _plan(self, repairs: Repairs) -> Plan:
        given = self.form.cleaned_data
        bank = uploaded_files.read(self.uploads, self.form.mapping(), code=given["exam"])
        read = pieces_of(bank)
        shown = repaired(read, repairs.done)
        self.pieces = repairs.after_the_button(read, shown)
        # A repair may have changed the questions' numbers since the page was made.
        before, now = ([p.key for p in each if p.question] for each in (shown, self.pieces))
        updates = {key for number, key in enumerate(before) if number in given["update"]}
        return importing.plan(
            bank_of(self.pieces, bank),
            code=_exam_code(self.author, given["exam"], bank),
            pool=given["pool"] or None,
            as_updates={number for number, key in enumerate(now) if key in updates},
            replace_notes=given["replace_notes"],
        )

    @cached_property
    def is_as_previewed(self) -> bool:
        if self.repairs and self.repairs.form:  # what was typed into it has errors
            return False
        summary = self.plan and import_preview.summary_of(self.plan)
        return bool(summary and summary == self.data.get("previewed"))

    @property
    def warning(self) -> str:
        if not (self.plan and is_confirmed(self.data)) or self.is_as_previewed:
            return ""
        return _(
            "Nothing was imported: your choices or the bank have changed since the preview. "
            "Check the new preview, and confirm again."
        )

    def context(self) -> dict[str, Any]:
        """Return what the preview page shows."""
        batch, wants_source = self.uploads[0].batch, "_edit_source" in self.data
        page = self.data.get("_page") or self.data.get("page", "")
        sheet = _sheet_reading(self.uploads, self.form)
        # No choice on the page can help such a file, so the next step is to edit its text.
        is_unreadable = self.problem and len(self.uploads) == 1 and not (self.pieces or sheet)
        return {
            "action": reverse("admin:questions_question_import_preview", args=[batch]),
            "page": page,
            "wants_source": wants_source,
            "sources": import_source.texts_of(self.uploads) if wants_source else [],
            **(self.repairs.context(self.pieces) if self.repairs else {}),
            "uploads": self.uploads,
            "form": self.form,
            "exams": editable_exams(self.author),
            "problem": self.problem,
            **(import_preview.described(self.plan, self.pieces, page) if self.plan else {}),
            **sheet,
            "is_unreadable": is_unreadable,
            "sheet_needs_a_look": bool(sheet) and self._needs_a_look(sheet["described"]),
        }

    def _needs_a_look(self, described: SheetDescription) -> bool:
        """Whether the author has changed how the sheet is read, or may have a reason to."""
        if self.form.mapping() or len(described.names) > 1 or not self.plan:
            return True
        return bool(self.plan.bank.warnings or self.plan.bank.skipped or self.plan.doubtful)


def _exam_code(author: User, named: str, bank: Bank) -> str:
    code = named or (bank.exam.code.strip() if bank.exam else "")
    if not code:
        raise InputError(_("The file does not say which exam it is for. Enter an exam code below."))
    others = Exam.objects.exclude(pk__in=editable_exams(author))
    if others.filter(code__iexact=code).exists():
        raise InputError(
            _(
                "You are not an author of %(code)s. Ask an administrator, or enter another exam "
                "code below."
            )
            % {"code": code}
        )
    return code


def _sheet_reading(uploads: Sequence[Upload], form: ReadingForm) -> dict[str, Any]:
    if len(uploads) > 1:
        return {}
    # Where the author's choices cannot be followed, they still need the form to change them.
    for mapping in (form.mapping(), None):
        with suppress(InputError):
            described = describe_sheet(bytes(uploads[0].data), mapping)
            if not described:
                return {}
            form.offer_sheets(described.names)
            is_alone = len(described.sheets) == 1
            columns = form.offer_columns(described.sheets[0]) if is_alone else []
            return {"described": described, "columns": columns}
    return {}
