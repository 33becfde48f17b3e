from argparse import ArgumentParser
from decimal import Decimal
from pathlib import Path
from typing import Any

from analytics.history_files import read_responses
from analytics.item_analysis import analyse, reliability
from analytics.management.output import printed_csv
from courseiva.files.tables import Value
from courseiva.management.base import FileCommand


class Command(FileCommand):
    help = "Reports item statistics for a response sheet, and which answer keys look incorrect."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "answers",
            type=Path,
            metavar="ANSWERS.csv",
            help="a row for each candidate and a column for each item, with the letters chosen",
        )
        parser.add_argument("--key", required=True, type=Path, metavar="ITEMS.csv", help="item,key")

    def handle(self, *, answers: Path, key: Path, **options: Any) -> None:
        responses = read_responses(answers, key, say=self.say)
        rows: list[list[Value]] = [["item", "p", "r_corrected", "suspect_key"]]
        for item in analyse(responses).values():
            figures = map(_figure, (item.share_right, item.point_biserial))
            rows.append([item.question, *figures, "".join(item.suspect_key)])
        self.write_result(printed_csv(rows), None)

        alpha = reliability(responses)
        self.say(
            f"Candidates: {len({response.learner for response in responses}):,}. "
            f"Reliability (KR-20): {'unknown' if alpha is None else f'{alpha:.4f}'}."
        )


def _figure(value: float | None) -> Decimal | None:
    return None if value is None else Decimal(f"{value:z.6f}")
