"""A learner's study, for "Download my data". It withholds what the learner's pages withhold."""

from collections.abc import Collection, Iterable
from functools import cache
from typing import Any

from django.db.models import F, Prefetch

from courseiva.accounts.models import User
from exams.attempts import disclosure, exposure
from exams.models import Attempt, Item
from questions import visibility
from questions.models import Version
from questions.versions.display import gist_of, in_words

_ANSWER = (
    *("position", "question_id", "topic", "response"),
    *("answered", "flagged", "guessed", "seconds"),
)


def attempts(user: User) -> list[Any]:
    """Return the user's attempts and answers, with the grades and scores that are released."""
    items = Item.objects.filter(shown=True).order_by("position")
    versions = Prefetch("items__version", Version.objects.only("type", "prompt"))
    rows = user.attempts.select_related("exam").prefetch_related(Prefetch("items", items), versions)
    unreleased = cache(lambda exam: exposure.in_unrevealed_assignments(user, exam))

    def answers(attempt: Attempt) -> list[Any]:
        withheld = exposure.withheld_in(attempt) if attempt.instant else unreleased(attempt.exam_id)
        return [_answer(item, attempt, withheld) for item in attempt.items.all()]

    return [
        {
            "exam": attempt.exam.code,
            "title": str(attempt),
            **{name: getattr(attempt, name) for name in ("mode", "started", "finished")},
            **{
                name: getattr(attempt, name) if attempt.shows_score else None
                for name in ("percent", "points", "max_points", "passed")
            },
            "answers": answers(attempt),
        }
        for attempt in rows.order_by("started")
    ]


def _answer(item: Item, attempt: Attempt, withheld: Collection[int]) -> dict[str, Any]:
    shown, prompt = disclosure.reveal(item, attempt, withheld), item.version.prompt
    is_readable = item.question_id not in withheld and (attempt.instant or attempt.shows_keys)
    wording = {
        "wording": gist_of(prompt["stem_html"]),
        "answer": in_words(prompt, item.response),
        "struck_out": in_words(prompt, item.struck),
    }
    return {
        **{name: getattr(item, name) for name in _ANSWER},
        **(wording if is_readable else dict.fromkeys(wording)),
        "credit": item.credit if shown.revealed else None,
        "grade": shown.standing.label if shown.revealed else None,
    }


def annotations(user: User) -> list[Any]:
    kept = user.annotations.exclude(bookmarked=False, note="").order_by("pk")
    own = ("question", "bookmarked", "note", "updated")
    rows: list[Any] = list(kept.values(*own, exam=F("question__exam__code")))
    # The version that they last saw: a newer one may be reserved, or not for them.
    seen = Item.objects.filter(
        attempt__learner=user, shown=True, question__in=kept.values("question")
    )
    stems = dict(seen.order_by("pk").values_list("question", "version__prompt__stem_html"))
    exams = set(kept.values_list("question__exam", flat=True))
    for exam in exams:
        on_offer = visibility.practice_questions(user, exam).filter(pk__in=kept.values("question"))
        stems |= dict(on_offer.values_list("pk", "live__prompt__stem_html"))
    for question in _withheld(user, exams):
        stems.pop(question, None)
    return [row | {"wording": gist_of(stems.get(row["question"], "")) or None} for row in rows]


def reports(user: User) -> list[Any]:
    """Return the user's problem reports.

    A reply can discuss the key, so it is left out while its question is withheld.
    """
    own = ("created", "reason", "comment", "response", "closed")
    withheld = _withheld(user, set(user.reports.values_list("version__question__exam", flat=True)))
    rows = []
    for report in user.reports.select_related("version__question__exam"):
        question, prompt = report.version.question, report.version.prompt
        wording = {
            "wording": gist_of(prompt["stem_html"]),
            "answer": in_words(prompt, report.response),
            "reply": report.shown_reply,
        }
        rows.append(
            {name: getattr(report, name) for name in own}
            | {"exam": question.exam.code, "question": question.pk}
            | (dict.fromkeys(wording) if question.pk in withheld else wording)
        )
    return rows


def _withheld(user: User, exams: Iterable[int]) -> set[int]:
    return {question for exam in exams for question in visibility.withheld_from(user, exam)}
