"""A backup is a zip file: a manifest, and one file of JSON lines for each table.

Tables are described by the migrations that the site had applied, not by today's models. So a new
release can back up a database that it has not migrated yet, and can restore an old backup.
"""

import base64
import json
import zlib
from collections.abc import Iterable
from datetime import date, time, timedelta
from decimal import Decimal
from typing import Any
from uuid import UUID
from zipfile import BadZipFile

from django.core.exceptions import ValidationError
from django.db import models
from django.db.migrations.loader import MigrationLoader
from django.utils.duration import duration_string
from pydantic import BaseModel

from courseiva.errors import InputError
from courseiva.phrases import with_stored_phrases

FORMAT = 1
MANIFEST = "manifest.json"
UNREADABLE = (BadZipFile, EOFError, KeyError, TypeError, ValueError, ValidationError, zlib.error)

Migration = tuple[str, str]


class Table(BaseModel):
    columns: list[str]
    rows: int


class Manifest(BaseModel):
    format: int = FORMAT
    made: str
    secret_key: str  # empty if the site takes it from the environment
    migrations: list[Migration]
    tables: dict[str, Table]


def entry_for(table: str) -> str:
    return f"tables/{table}.jsonl"


def models_after(migrations: Iterable[Migration]) -> dict[str, type[models.Model]]:
    """Each table's model, as it is once these migrations have been applied."""
    loader, nodes = MigrationLoader(None), list(migrations)
    if unknown := [node for node in nodes if node not in loader.graph.nodes]:
        raise InputError(f"That needs a newer Courseiva, which has {'.'.join(unknown[0])}.")
    every_model = loader.project_state(nodes).apps.get_models(include_auto_created=True)
    return {
        model._meta.db_table: model
        for model in every_model
        if model._meta.managed and not model._meta.proxy
    }


def stored_fields(model: type[models.Model]) -> list[Any]:
    fields: Iterable[Any] = model._meta.local_concrete_fields
    return [field for field in fields if not field.generated]


def holds_files(fields: Iterable[Any]) -> bool:
    """Return whether rows may be megabytes long, and so must be handled one at a time."""
    return any(isinstance(field, models.BinaryField) for field in fields)


def _as_json(value: Any) -> Any:
    """What each field's `to_python` reads back. Django's JSON encoder would drop microseconds."""
    match value:
        case date() | time():
            return value.isoformat()
        case timedelta():
            return duration_string(value)
        case bytes() | memoryview():
            return base64.b64encode(value).decode()
        case Decimal() | UUID():
            return str(value)
    raise TypeError(f"A backup cannot hold {type(value).__name__}")


def as_line(row: Iterable[Any]) -> bytes:
    values = list(map(with_stored_phrases, row))
    return json.dumps(values, default=_as_json, separators=(",", ":")).encode() + b"\n"
