"""Getting the data folder and the database ready, when several processes may start at once."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor
from django.utils.translation import gettext as _

from courseiva.db import interrupted_migrations, locks, new_tables
from courseiva.errors import InputError
from courseiva.operations import secret_key
from courseiva.settings import environment


def sqlite_file() -> Path | None:
    return Path(connection.settings_dict["NAME"]) if connection.vendor == "sqlite" else None


def describe() -> str:
    """Return where the database is, without its password."""
    if file := sqlite_file():
        return str(file)
    options = connection.settings_dict
    names = {"name": options["NAME"], "host": options["HOST"] or "localhost"}
    return _("PostgreSQL database %(name)s on %(host)s") % names


def nearest_folder() -> Path:
    """Return the data folder, or before it is made, the folder that will hold it."""
    data: Path = settings.DATA_DIR
    return next(path for path in [data, *data.parents] if path.exists())


def free_bytes() -> int:
    return shutil.disk_usage(nearest_folder()).free


def tables() -> list[str]:
    """Return the database's table names, without creating an empty SQLite file to look."""
    file = sqlite_file()
    return [] if file and not file.exists() else connection.introspection.table_names()


def missing_migrations() -> list[str]:
    executor = MigrationExecutor(connection)
    graph = executor.loader.graph
    ours = {app for app, _name in graph.nodes}
    for app, name in executor.loader.applied_migrations:
        if app in ours and (app, name) not in graph.nodes:
            raise InputError(
                f"The database was written by a newer Courseiva (it has {app}.{name}). "
                "Upgrade this one, or restore a backup made before the upgrade."
            )
    return [str(migration) for migration, _back in executor.migration_plan(graph.leaf_nodes())]


def is_current() -> bool:
    # The cache table is made last, so it also tells that the first migration ran to its end.
    return settings.CACHES["default"]["LOCATION"] in tables() and not missing_migrations()


def prepare_data_folder() -> None:
    settings.DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not environment.text("COURSEIVA_SECRET_KEY"):
        with locks.on_this_machine("secret-key"):
            settings.SECRET_KEY = secret_key.read_or_create(settings.DATA_DIR)


def prepare() -> None:
    """Create the data folder, the secret key and the tables, unless they are there."""
    prepare_data_folder()
    with locks.across_the_site("migration"):
        if is_current():
            return
        if file := sqlite_file():
            connection.cursor().execute("PRAGMA journal_mode=WAL")
            file.chmod(0o600)
        if "django_migrations" not in tables():
            new_tables.create()
        try:
            call_command("migrate", interactive=False, verbosity=0, skip_checks=True)
        except DatabaseError as error:
            if advice := interrupted_migrations.advice():
                raise InputError(advice) from error
            raise
        call_command("createcachetable", verbosity=0)


def checkpoint() -> None:
    """Move SQLite's write-ahead log into the database file.

    Before 3.51.3, SQLite can lose a transaction if one connection commits just as another starts
    a checkpoint. So automatic checkpoints are off, and this one holds the write lock throughout.
    (The last connection to close makes one too, under an exclusive lock.)
    """
    file = sqlite_file()
    if file is None:
        return
    with closing(sqlite3.connect(file, timeout=30)) as guard, closing(sqlite3.connect(file)) as db:
        guard.execute("BEGIN IMMEDIATE")
        db.execute("PRAGMA wal_checkpoint(PASSIVE)")
