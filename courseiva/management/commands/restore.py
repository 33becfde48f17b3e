import shutil
import sys
import tempfile
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from courseiva.db import maintenance
from courseiva.management.base import FileCommand
from courseiva.operations.restore import restore


class Command(FileCommand):
    help = "Puts a backup into this site's database: SQLite or PostgreSQL."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="- for standard input")
        parser.add_argument("--overwrite", action="store_true", help="replace an existing site")

    def handle(self, *args: Any, file: Path, overwrite: bool, **options: Any) -> None:
        if str(file) == "-":
            with tempfile.TemporaryFile() as copy:  # a zip file is read from its end
                shutil.copyfileobj(sys.stdin.buffer, copy)
                manifest = restore(copy, overwrite=overwrite)
        else:
            manifest = restore(file, overwrite=overwrite)
        self.say(f"Restored the site as it was at {manifest.made} into {maintenance.describe()}.")
