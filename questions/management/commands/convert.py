from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from courseiva.errors import InputError
from courseiva.management.base import FileCommand
from questions.formats import WRITERS, read_file, write_bank
from questions.formats.doubts import notes_on
from questions.formats.sheet_mapping import add_mapping_arguments, mapping_from


class Command(FileCommand):
    help = "Reads a question bank in any supported format and writes it in another."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument("--to", required=True, choices=WRITERS, help="the format to write")
        parser.add_argument("-o", "--output", type=Path, metavar="OUT", help="a file to write to")
        add_mapping_arguments(parser)

    def handle(self, *, file: Path, to: str, output: Path | None, **options: Any) -> None:
        bank = read_file(file, mapping=mapping_from(options))
        for note in bank.skipped:
            self.say(f"Skipped {note.where}: {note.reason}")
        for note in bank.warnings:
            self.say(f"Warning, {note.where}: {note.reason}")
        for note in notes_on(bank.questions):
            self.say(f"Doubtful, {note.where}: {note.reason}")
        if not (bank.questions or bank.skipped):
            raise InputError("The file has no questions.")
        written = write_bank(bank, to)
        for loss in written.losses:
            self.say(f"Warning: {loss}")
        self.write_result(written.data, output)
        self.say(f"Questions read: {len(bank.questions)}. Skipped: {len(bank.skipped)}.")
