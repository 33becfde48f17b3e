"""An organization's cohorts side by side, for its managers."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from analytics.cohorts.standings import Standing, State, inactive, standings_of
from analytics.vouchers.results import results_in
from courseiva.files.tables import Value
from exams.models import Cohort, Organization


@dataclass(frozen=True)
class Row:
    """One cohort's figures."""

    cohort: Cohort
    standings: Sequence[Standing]
    results: Sequence[tuple[int, bool]]  # in the real exam: the learner, and whether they passed

    @property
    def joined(self) -> int:
        return sum(bool(each.learner) for each in self.standings)

    @property
    def groups(self) -> list[int]:
        """How many of the roster are in each `State`, as on the cohort's dashboard."""
        counts = Counter(each.state for each in self.standings)
        return [counts[state] for state in State]

    @property
    def expected(self) -> float | None:
        """The average predicted score of the learners who have one."""
        scores = [each.expected for each in self.standings if each.expected is not None]
        return fmean(scores) if scores else None

    @property
    def inactive(self) -> int | None:
        """None once the cohort has ended, when nobody is expected to study."""
        return None if self.cohort.has_ended else len(inactive(self.standings))

    @property
    def took_exam(self) -> int:
        return len({learner for learner, _passed in self.results})

    @property
    def passed_exam(self) -> int:
        return len({learner for learner, passed in self.results if passed})


def rows_of(organization: Organization) -> list[Row]:
    return [
        Row(cohort, standings_of(cohort), list(results_in(cohort).values_list("learner", "passed")))
        for cohort in organization.cohorts.select_related("exam")
    ]


def totals(rows: Sequence[Row]) -> list[tuple[State, int]]:
    """Return how many are in each state. Someone in two cohorts counts in each."""
    counts = Counter(each.state for row in rows for each in row.standings)
    return [(state, counts[state]) for state in State]


def sheet(rows: Sequence[Row]) -> Iterator[list[Value]]:
    yield [
        *(_("Cohort"), _("Exam"), _("First day"), _("Last day"), _("On the roster")),
        pgettext("number of learners", "Joined"),
        *(str(state.label) for state in State),
        *(_("Average predicted score (%)"), pgettext("learners", "Inactive")),
        *(_("Took the real exam"), _("Passed the real exam")),
    ]
    for row in rows:
        cohort, expected = row.cohort, None if row.expected is None else round(row.expected)
        yield [
            *(cohort.name, cohort.exam.code, cohort.starts, cohort.ends),
            *(len(row.standings), row.joined, *row.groups),
            *(expected, row.inactive, row.took_exam, row.passed_exam),
        ]
