from argparse import ArgumentParser, ArgumentTypeError
from pathlib import Path
from typing import Any

from analytics.ability import MIN_LEARNERS, Predictor, calibrate
from analytics.history_files import read_form, read_histories, read_learners
from analytics.history_files.sheets import listed
from analytics.management.output import printed_csv
from courseiva.errors import InputError
from courseiva.files.tables import Value
from courseiva.management.base import FileCommand


def percent(text: str) -> float:
    number = float(text.removesuffix("%").replace(",", "."))
    if not (number == 0 or 1 <= number <= 100):
        raise ArgumentTypeError(f"{text} is not a passing score. Write a percentage, such as 72.")
    return number


class Command(FileCommand):
    help = "Predicts each learner's score on a form, from a history of answers."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "history",
            type=Path,
            metavar="HISTORY.csv",
            help="learner,question,topic,correct and optionally answered_at; oldest first",
        )
        parser.add_argument(
            "--form", required=True, type=Path, metavar="FORM.csv", help="question,topic"
        )
        parser.add_argument(
            "--cut", required=True, type=percent, metavar="PERCENT", help="the passing score"
        )
        parser.add_argument(
            "--for",
            dest="only",
            type=Path,
            metavar="LEARNERS.csv",
            help="predict only these learners, and calibrate on the others",
        )
        order = parser.add_mutually_exclusive_group()
        for flag, value, month in (("day", True, "February"), ("month", False, "January")):
            order.add_argument(
                f"--{flag}-first",
                dest="day_first",
                action="store_const",
                const=value,
                help=f"01/02/2026 is in {month}",
            )

    def handle(
        self, *, history: Path, form: Path, cut: float, only: Path | None, **options: Any
    ) -> None:
        sections = read_form(form, say=self.say)
        chosen = dict.fromkeys(read_learners(only, say=self.say) if only else ())
        histories = read_histories(history, sections, say=self.say, day_first=options["day_first"])
        if not (histories or chosen):
            raise InputError(f"{history}: It holds no answers.")
        if absent := [learner for learner in chosen if learner not in histories]:
            self.say(f"No answers, so predicted as an average learner: {listed(absent)}.")

        calibration = calibrate(each for name, each in histories.items() if name not in chosen)
        if calibration.provisional:
            self.say(
                f"Provisional: calibrating the questions needs {MIN_LEARNERS} learners' answers, "
                f"and this history has {calibration.learners}."
            )
        predictor = Predictor(sections, calibration, cut)
        rows: list[list[Value]] = [["learner", "expected", "low80", "high80", "p_pass"]]
        for learner in chosen or histories:
            found = predictor.predict(histories.get(learner, ()))
            scores = (round(score, 2) for score in (found.expected, found.low80, found.high80))
            rows.append([learner, *scores, round(found.p_pass, 4)])
        self.write_result(printed_csv(rows), None)
