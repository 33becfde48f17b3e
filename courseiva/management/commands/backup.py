import sys
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from courseiva.errors import InputError
from courseiva.management.base import FileCommand
from courseiva.operations.backup import back_up, write_backup


class Command(FileCommand):
    help = "Writes the whole site to one file. The site can keep running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="- for standard output")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        piped = str(file) == "-"
        if piped and sys.stdout.isatty():
            raise InputError("A backup is not text. Redirect the output to a file.")
        manifest = write_backup(sys.stdout.buffer) if piped else back_up(file)
        rows = sum(table.rows for table in manifest.tables.values())
        where = "standard output" if piped else file
        self.say(f"Wrote {rows:,} rows to {where}. Keep it as secret as the site itself.")
