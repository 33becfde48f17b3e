from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError

from courseiva.db import maintenance
from courseiva.management.base import FileCommand
from questions.blueprints.lookups import exam_by_code
from questions.exporting import bank_of
from questions.formats.folders import read_all
from questions.lint.report import Report, lint, name_of


class Command(FileCommand):
    help = "Reports writing flaws and guessability. Exits with 1 if there are errors."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="*", type=Path, metavar="FILE", help="files or a folder")
        parser.add_argument("--exam", metavar="CODE", help="an exam on this site")
        parser.add_argument("--strict", action="store_true", help="fail on warnings too")

    def handle(self, *args: Any, **options: Any) -> None:
        if bool(options["files"]) == bool(options["exam"]):
            raise CommandError("Name either a file or --exam CODE.", returncode=2)
        if options["exam"]:
            maintenance.prepare()
            report = lint(bank_of(exam_by_code(options["exam"])))
        else:
            report = lint(read_all(options["files"]))
        self.stdout.write("\n".join(_lines(report)))
        if report.errors or (options["strict"] and (report.warnings or report.guessable)):
            raise CommandError("The bank did not pass the checks.")


def _lines(report: Report) -> Iterator[str]:
    for finding in report.findings:
        yield f"{finding.question}: {'error' if finding.is_error else 'warning'}: {finding.message}"
    yield f"{report.questions} questions, {report.errors} errors, {report.warnings} warnings."
    if guessing := report.guessing:
        yield (
            f"On the {guessing.questions} single-answer questions, as shuffled for learners, "
            f"chance scores {guessing.chance:.0%}. Always choosing"
        )
        for each in guessing.strategies:
            outright = f" (correct in {each.wins} of {guessing.questions})" if each.wins else ""
            yield f"  {each.name} scores {each.score:.0%}{outright}"
        if guessing.guessable:
            winners = " or ".join(each.name for each in guessing.strategies if each.beats_chance)
            yield f"This bank is guessable: choosing {winners} beats chance."
            if worst := "; ".join(map(name_of, guessing.longest_keys[:10])):
                yield f"Longest correct options, worst first: {worst}."
    supply = report.supply
    yield f"Non-overlapping mock exams of {supply.length} questions: {supply.mocks}."
    for topic, has, needs in supply.short:
        yield f"  {topic} has {has} of the {needs} questions that one mock exam needs."
