from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from courseiva.management.base import DatabaseCommand
from questions.blueprints.lookups import exam_by_code
from questions.exporting import bank_of
from questions.formats import WRITERS, write_bank


class Command(DatabaseCommand):
    help = "Writes an exam's bank, as its authors last saved it."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--exam", required=True, metavar="CODE")
        parser.add_argument("--to", required=True, choices=WRITERS, help="the format to write")
        parser.add_argument(
            "--blueprint", default="", metavar="VERSION", help="the blueprint version to write"
        )
        parser.add_argument("-o", "--output", type=Path, metavar="OUT", help="a file to write to")

    def handle(self, *args: Any, **options: Any) -> None:
        exam = exam_by_code(options["exam"])
        bank = bank_of(exam, version=options["blueprint"])
        written = write_bank(bank, options["to"])
        for loss in written.losses:
            self.say(f"Warning: {loss}")
        if bank.exam and exam.blueprints.count() > 1:
            self.say(
                f"Warning: Only blueprint version {bank.exam.version} is kept. See --blueprint."
            )
        self.write_result(written.data, options["output"])
        self.say(f"Questions written: {len(bank.questions) - written.left_out}.")
