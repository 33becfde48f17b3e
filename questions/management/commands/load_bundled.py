from argparse import ArgumentParser
from typing import Any

from courseiva.management.base import DatabaseCommand
from questions.importing.bundled import bundled_banks, install, new_version_notices, read_bundled


class Command(DatabaseCommand):
    help = "Publishes or updates the banks that come with Courseiva. Your own edits are kept."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("codes", nargs="*", metavar="CODE", help="default: all of them")
        parser.add_argument("--overwrite", action="store_true", help="replace your edits too")

    def handle(self, *args: Any, **options: Any) -> None:
        for code in options["codes"] or bundled_banks():
            bank = read_bundled(code)
            exam, kept = install(bank, overwrite=options["overwrite"])
            for note in kept:
                self.say(f"Not updated: {note.where}. {note.reason}")
            if kept and not options["overwrite"]:
                self.say(f"To replace these too, run: load-bundled {exam.code} --overwrite")
            for notice in new_version_notices(bank, exam):
                self.say(notice)
            self.stdout.write(
                f"{exam.code}: {exam.questions.exclude(live=None).count()} questions."
            )
