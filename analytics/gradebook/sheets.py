"""The gradebook and an assignment's results as rows to export. A missing figure stays empty."""

from collections.abc import Iterator, Sequence
from decimal import Decimal

from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from analytics.gradebook.questions import QuestionResult
from analytics.gradebook.scores import SECTIONS, Column, Gradebook, Score
from courseiva.files.tables import Value
from courseiva.templatetags.figures import rounded_score
from exams.models import Assignment

_LONGEST_TEXT = 500


def gradebook(book: Gradebook) -> Iterator[list[Value]]:
    with_sections = [column.has_sections for column in book.columns]
    yield [
        *(_("Learner"), _("Email")),
        *(
            f"{title}: {label}"
            for title, sections in zip(_titles(book), with_sections, strict=True)
            for label in _labels(sections)
        ),
    ]
    for member, scores in book.rows:
        figures = map(_figures, scores, with_sections)
        yield [member.display_name, member.email, *(value for each in figures for value in each)]


def _titles(book: Gradebook) -> list[str]:
    """Assignments with the same title are numbered, so that no two columns have one name."""
    titles = [column.assignment.title for column in book.columns]
    return [
        f"{title} ({titles[: at + 1].count(title)})" if titles.count(title) > 1 else title
        for at, title in enumerate(titles)
    ]


def _labels(with_sections: bool) -> list[str]:
    return [
        *(_("State"), _("Score (%)")),
        *(f"{label} (%)" for label in SECTIONS.values() if with_sections),
        *(_("Attempts"), _("Attempt that counts"), _("Minutes used")),
    ]


def _figures(score: Score, with_sections: bool) -> list[Value]:
    sections = {each.name: each.percent for each in score.sections}
    return [
        str(score.state.label),
        _percent(score.percent, score.pass_percent),
        *(_percent(sections.get(name)) for name in SECTIONS if with_sections),
        *(score.tries, score.counted_try),
        None if score.seconds is None else round(score.seconds / 60, 1),
    ]


def _percent(value: float | None, passing: Decimal | None = None) -> Decimal | None:
    return None if value is None else rounded_score(value, passing)


def learners(column: Column, results: Sequence[QuestionResult]) -> Iterator[list[Value]]:
    """Yield a row for each learner. If all had the same questions, each has a column of credit."""
    assignment, with_sections = column.assignment, column.has_sections
    shared = () if assignment.source == Assignment.Source.PRACTICE else results
    credits = {
        (answer.attempt, each.version.question.ref): answer.credit
        for each in shared
        for answer in each.answers
    }
    refs = sorted({each.version.question.ref for each in shared})
    yield [
        *(_("Learner"), _("Email"), *_labels(with_sections)),
        *(
            _("Points"),
            _("Maximum points"),
            pgettext("exam result", "Passed"),
            _("Finished at"),
            *refs,
        ),
    ]
    zone = assignment.cohort.zone
    for score in column.scores:
        row = [score.member.display_name, score.member.email, *_figures(score, with_sections)]
        if (attempt := score.counted) and attempt.finished:
            passed = {True: _("Yes"), False: _("No"), None: None}[attempt.passed]
            finished = attempt.finished.astimezone(zone).replace(microsecond=0, tzinfo=None)
            row += [_points(attempt.points), attempt.max_points, passed, finished]
            row += [_points(credits.get((attempt.pk, ref))) for ref in refs]
        else:
            row += [None] * (4 + len(refs))
        yield row


def _points(value: float | None) -> float | None:
    return None if value is None else round(value, 4)


def questions(results: Sequence[QuestionResult]) -> Iterator[list[Value]]:
    """Yield a row for each question, which ends with three columns for each of its choices."""
    choices = [each.choices(with_key=True) for each in results]
    most = max(map(len, choices), default=0)
    labels = (_("Choice %(n)d"), _("Choice %(n)d: learners"), _("Choice %(n)d: correct"))
    yield [
        *(_("Question"), _("Topic"), _("Text"), _("Learners"), _("Average score (%)")),
        pgettext("number of answers", "Correct"),
        pgettext("number of answers", "Partly correct"),
        pgettext("number of answers", "Incorrect"),
        _("Not answered"),
        pgettext("question", "Void"),
        _("Average seconds"),
        *(label % {"n": n} for n in range(1, most + 1) for label in labels),
    ]
    for result, tallies in zip(results, choices, strict=True):
        row: list[Value] = [result.version.question.ref, result.topic, _short(result.text)]
        row += [result.learners, result.shown_percent, *result.counts.values(), result.seconds]
        for each in tallies:
            text = f"{each.part} → {each.text}" if each.part else each.text
            row += [_short(text), each.learners, _("Yes") if each.right else _("No")]
        yield row + [None] * 3 * (most - len(tallies))


def _short(text: str) -> str:
    return Truncator(text).chars(_LONGEST_TEXT)
