"""Files that an author has sent, kept in the database until their import is confirmed."""

import uuid
from collections.abc import Iterable, Sequence
from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from courseiva.accounts.models import User
from courseiva.db import turns
from courseiva.errors import InputError
from courseiva.translation import gettext
from questions.formats import read_bank
from questions.formats.folders import joined
from questions.formats.sheet_mapping import SheetMapping
from questions.models import Upload
from questions.records import Bank

KEPT_FOR = timedelta(days=1)


def keep(files: Iterable[tuple[str, bytes]], *, owner: User) -> uuid.UUID:
    batch = uuid.uuid4()
    for name, data in files:
        for number, piece in enumerate(turns.pieces(data)):
            with turns.short_transaction(len(piece)):
                Upload.objects.create(
                    batch=batch, owner=owner, name="" if number else name, data=piece
                )
    return batch


def kept(batch: uuid.UUID, *, owner: User) -> QuerySet[Upload]:
    """Return the rows of an upload. A large file has several, which `whole_files` joins."""
    return Upload.objects.filter(batch=batch, owner=owner).order_by("pk")


def whole_files(batch: uuid.UUID, *, owner: User) -> list[Upload]:
    """Return an unsaved `Upload` for each file, or none if the upload is partly deleted."""
    files: list[tuple[str, list[bytes]]] = []
    for row in kept(batch, owner=owner):
        if row.name:
            files.append((row.name, []))
        elif not files:
            return []
        files[-1][1].append(bytes(row.data))
    return [Upload(batch=batch, name=name, data=b"".join(pieces)) for name, pieces in files]


def forget_old() -> None:
    """Delete uploads older than `KEPT_FOR`, a large one over several sweeps."""
    turns.delete_pieces(Upload.objects.filter(created__lt=timezone.now() - KEPT_FOR), most=10)


def read(uploads: Sequence[Upload], mapping: SheetMapping | None, *, code: str) -> Bank:
    """Read the uploads as one bank. `code` is the exam that the author named, if any."""
    banks = []
    for upload in uploads:
        try:
            bank = read_bank(bytes(upload.data), name=upload.name, mapping=mapping)
        except InputError as error:
            raise InputError(f"{upload.name}: {error}") from error
        banks.append((upload.name, bank))
    named = {bank.exam.code.upper() for _, bank in banks if bank.exam and bank.exam.code}
    if not code and len(named) > 1:
        exams = ", ".join(sorted(named))
        raise InputError(
            gettext(
                "The files are for several exams: %(exams)s. Import one exam at a time, or "
                "enter an exam code."
            )
            % {"exams": exams}
        )
    return joined(banks)
