"""The banks that come with Courseiva."""

import json
from pathlib import Path

from django.conf import settings
from django.utils.translation import gettext as _

from courseiva.errors import InputError
from questions import importing, records
from questions.formats.folders import read_all
from questions.importing.bundled_updates import update_for
from questions.models import Blueprint, Exam


def bundled_banks() -> dict[str, Path]:
    folders = sorted(Path(settings.BUNDLED_BANKS_DIR).glob("*/"))
    return {folder.name: folder for folder in folders if folder.is_dir()}


def titles() -> dict[str, str]:
    """Return each bank's title by its code, without reading the whole bank."""
    return {
        code: json.loads(min(folder.glob("*.json")).read_bytes())["exam"]["title"]
        for code, folder in bundled_banks().items()
    }


def read_bundled(code: str) -> records.Bank:
    banks = bundled_banks()
    if code.upper() not in banks:
        raise InputError(
            _("There is no bundled bank %(code)s. Choose from %(choices)s.")
            % {"code": repr(code), "choices": ", ".join(banks)}
        )
    return read_all([banks[code.upper()]])


def load_bundled(code: str) -> Exam:
    """Import and publish a bundled bank. Loading it again brings in a newer release's fixes."""
    return install(read_bundled(code))[0]


def install(bank: records.Bank, *, overwrite: bool = False) -> tuple[Exam, list[records.Note]]:
    """Publish or update a bundled bank. Return its exam, and what was left as this site has it."""
    with importing.one_at_a_time():
        update = update_for(bank, overwrite=overwrite)
        plan = importing.plan(update.bank, replace_notes=overwrite)
        exam, outcome = importing.apply(plan, publish=True)
        update.file_kept_questions(exam)
        update.offer_new_version(exam)
    drafts = (
        records.Note(where=question.ref, reason=" ".join(reasons))
        for question, reasons in outcome.refused.items()
    )
    return exam, [*update.kept, *drafts, *plan.objectives.warnings()]


def new_version_notices(bank: records.Bank, exam: Exam) -> list[str]:
    """Return what to tell the owner while the bank's blueprint version is only a draft here."""
    told = _(
        "%(blueprint)s is a new blueprint version: %(counts)s in %(minutes)d minutes. It is a "
        "draft, so your mock exams have not changed. To use it, open Blueprints in admin and set "
        "its state to Live. Then retire the old version, or learners who used it will keep it."
    )
    version = bank.exam.version if bank.exam else ""
    return [
        told % {"blueprint": draft, "counts": draft.counts, "minutes": draft.minutes}
        for draft in exam.blueprints.filter(version=version, state=Blueprint.State.DRAFT)
    ]
