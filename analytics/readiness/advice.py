"""The reason for a verdict, and where the most points can be gained."""

from operator import attrgetter
from typing import NamedTuple

from django.utils.translation import gettext, ngettext

from analytics.ability.verdicts import MOST_UNTRIED
from analytics.models import Readiness
from courseiva.templatetags.figures import percent


class TopicRow(NamedTuple):
    name: str
    weight: float  # in a mock exam; 0 if the bank has nothing on it
    listed: float  # in the blueprint
    mastery: float | None  # None if untried, or if there is too little evidence overall
    evidence: int
    right: int
    to_gain: float = 0  # points of the exam's 100
    low80: float | None = None
    high80: float | None = None
    too_few_answers: bool = False  # so that mastery mostly reflects other topics


def topics_of(readiness: Readiness) -> list[TopicRow]:
    """Return the topics, most points to gain first, or without a verdict the heaviest first.

    An untried topic counts as half known.
    """
    rows, share = [], readiness.sections[0]["share"] / 100 if readiness.sections else 1
    for topic in readiness.topics:
        mastery = None if readiness.expected is None else topic["mastery"]
        to_gain = share * topic["weight"] * (100 - (50 if mastery is None else mastery)) / 100
        rows.append(TopicRow(**topic | {"mastery": mastery, "to_gain": to_gain}))
    return sorted(
        rows, key=attrgetter("listed" if readiness.expected is None else "to_gain"), reverse=True
    )


def reason_for(readiness: Readiness, mark_name: str) -> str:
    """Return a sentence that explains the verdict. `mark_name` is the score to reach, as shown."""
    mark = {"mark": mark_name}
    untried = sum(topic["weight"] for topic in readiness.topics if not topic["evidence"])
    match readiness.state:
        case Readiness.State.BORDERLINE | Readiness.State.NOT_READY if readiness.labs_needed:
            return _labs_wanted(readiness)
        case Readiness.State.READY:
            return (
                gettext("You would score %(mark)s or more on at least four of five new mock exams.")
                % mark
            )
        case Readiness.State.BORDERLINE if readiness.left_blank:
            return ngettext(
                "Reach %(mark)s on a mock exam of new questions to show that you are ready. You "
                "left %(count)d question unanswered in your last mock exam, and scored less. The "
                "numbers below do not fully include that result.",
                "Reach %(mark)s on a mock exam of new questions to show that you are ready. You "
                "left %(count)d questions unanswered in your last mock exam, and scored less. The "
                "numbers below do not fully include that result.",
                readiness.left_blank,
            ) % {"count": readiness.left_blank, **mark}
        case Readiness.State.BORDERLINE if untried > MOST_UNTRIED:
            return gettext("Topics that you have not tried yet are %(share)s of the questions.") % {
                "share": percent(untried)
            }
        case Readiness.State.BORDERLINE:
            return gettext("On a new mock exam, you could score above or below %(mark)s.") % mark
        case Readiness.State.NOT_READY:
            return gettext("On most new mock exams, you would score below %(mark)s.") % mark
        case _:
            return ""


def _labs_wanted(readiness: Readiness) -> str:
    if not readiness.sections[1]["evidence"]:
        return gettext("To be ready, you must also do labs. None of your labs counts yet.")
    return ngettext(
        "To be ready, you need %(count)d more lab that counts.",
        "To be ready, you need %(count)d more labs that count.",
        readiness.labs_needed,
    ) % {"count": readiness.labs_needed}


def labs_come_first(readiness: Readiness) -> bool:
    """Return whether to do labs next: too few count, or they have the most points to gain."""
    if not readiness.sections or readiness.expected is None:
        return False
    questions, labs = (each["share"] * (100 - each["expected"]) for each in readiness.sections)
    return bool(readiness.labs_needed) or (
        readiness.state != Readiness.State.READY and labs > questions
    )
