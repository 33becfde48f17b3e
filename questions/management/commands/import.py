from argparse import ArgumentParser
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any

from tqdm import tqdm

from courseiva.errors import InputError
from courseiva.management.base import DatabaseCommand
from questions import importing, languages
from questions.formats.doubts import notes_on
from questions.formats.folders import joined, read_each
from questions.formats.sheet_mapping import add_mapping_arguments, mapping_from
from questions.importing import Action, Plan
from questions.models import Exam, Question
from questions.records import Bank

_LINES = 5


class Command(DatabaseCommand):
    help = "Adds or updates questions from files in any supported format."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="+", type=Path, metavar="FILE", help="files or folders")
        parser.add_argument("--exam", metavar="CODE", help="default: the exam that the file names")
        parser.add_argument(
            "--pool",
            choices=Question.Pool.values,
            help="for every question; otherwise as the file says, or practice",
        )
        parser.add_argument("--publish", action="store_true", help="publish the questions too")
        parser.add_argument(
            "--access",
            choices=Exam.Access.values,
            default="",
            help="who may study the exam; otherwise unchanged, and a new exam is open",
        )
        parser.add_argument(
            "--language",
            metavar="CODE",
            default="",
            help="of the questions, such as es or pt-BR; otherwise as the file says, or unchanged",
        )
        parser.add_argument(
            "--accept-doubtful",
            action="store_true",
            help="with --publish: also publish questions that may have been misread",
        )
        parser.add_argument("--dry-run", action="store_true", help="only show what would happen")
        parser.add_argument(
            "--replace-notes", action="store_true", help="replace study notes edited on this site"
        )
        add_mapping_arguments(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        if options["accept_doubtful"] and not options["publish"]:
            raise InputError("--accept-doubtful needs --publish.")
        try:
            options["language"] = options["language"] and languages.tag(options["language"])
        except ValueError as error:
            raise InputError(str(error)) from None
        by_exam: dict[str, list[tuple[str, Bank]]] = defaultdict(list)
        for name, bank in read_each(options["files"], mapping_from(options)):
            code = options["exam"] or (bank.exam and bank.exam.code)
            if not code:
                raise InputError(f"{name} does not say which exam it is for. Add --exam CODE.")
            code = next((c for c in by_exam if c.casefold() == code.casefold()), code)
            by_exam[code].append((name, bank))
        for code, banks in by_exam.items():
            with nullcontext() if options["dry_run"] else self._turn():
                self._import(joined(banks), code, options)

    @contextmanager
    def _turn(self) -> Iterator[None]:
        with importing.one_at_a_time(wait=False) as is_free:
            if not is_free:
                self.say("Waiting for another import to finish.")
        with importing.one_at_a_time():
            yield

    def _import(self, bank: Bank, code: str, options: dict[str, Any]) -> None:
        plan = importing.plan(
            bank,
            code=code,
            pool=options["pool"],
            replace_notes=options["replace_notes"],
        )
        self._explain(plan)
        counts = ", ".join(f"{plan.counts[action]} {action}" for action in Action)
        ending = "Nothing was written." if options["dry_run"] else self._apply(plan, options)
        self.stdout.write(f"{plan.code}: {counts}. {ending}")

    def _explain(self, plan: Plan) -> None:
        for note in plan.notes:
            self.say(f"Warning, {note.where}: {note.reason}")
        for note in notes_on(change.record for change in plan.doubtful if change.record):
            self.say(f"Doubtful, {note.where}: {note.reason}")
        if summary := plan.objectives.summary():
            self.say(" ".join(summary))
        for change in plan.changes:
            if change.problems:
                self.say(f"Skipped {change.where}: {' '.join(change.problems)}")
            elif change.near:
                self.say(
                    f"Warning, {change.where}: it is new, but similar to {change.near.row.ref}."
                )

    def _apply(self, plan: Plan, options: dict[str, Any]) -> str:
        total = len(plan.having(Action.NEW, Action.CHANGED, Action.UNCHANGED))
        with self._progress(total) as progress:
            _, outcome = importing.apply(
                plan,
                publish=options["publish"],
                accept_doubtful=options["accept_doubtful"],
                access=options["access"],
                language=options["language"],
                progress=progress,
            )
        for row, errors in outcome.refused.items():
            self.say(f"Left as a draft, {row.ref}: {' '.join(errors)}")
        if options["publish"] and plan.doubtful and not options["accept_doubtful"]:
            return (
                f"{outcome.published} published, and {len(plan.doubtful)} doubtful left as drafts. "
                "Check those in admin's work queue, or publish them with --accept-doubtful."
            )
        if options["publish"]:
            return f"{outcome.published} published."
        return "Learners see new and changed questions once they are published (--publish)."

    @contextmanager
    def _progress(self, total: int) -> Iterator[Callable[[int], object]]:
        """A bar on a terminal. Elsewhere, as in a log, a few lines."""
        done = 0

        def say_how_far(more: int) -> None:
            nonlocal done
            done += more
            if done * _LINES // total > (done - more) * _LINES // total:
                self.say(f"{done * 100 // total}% ({done}/{total} questions)")

        if self.stderr.isatty():
            with tqdm(total=total, unit=" questions", leave=False) as bar:
                yield bar.update
        else:
            yield say_how_far
