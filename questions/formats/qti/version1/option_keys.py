"""What each option of a QTI 1.2 choice earns, in the ways that tools have of saying so."""

from decimal import Decimal

from courseiva.errors import InputError
from courseiva.translation import gettext
from questions.formats.lms.keys import FULL, NONE
from questions.formats.markup import Draft
from questions.formats.qti.version1.conditions import Condition
from questions.formats.safe_xml import words_in

_VERDICTS = {"1": FULL, "0": NONE, "correct": FULL, "wrong": NONE}


def weights(conditions: list[Condition], idents: list[str], draft: Draft) -> list[Decimal]:
    if len(set(idents)) < len(idents):
        raise InputError(
            gettext("Two options have the same identifier, so the answer key is unclear.")
        )
    scores = _scores(conditions)
    earning = {value for value, score in scores.items() if score > 0 and value}
    if judged := verdicts(conditions, idents):
        return judged
    if earning <= set(idents):
        return [scores.get(ident, NONE) for ident in idents]
    # Blackboard renames options and not its rule, which still goes through them in order.
    rule, *others = (each for each in conditions if each.score > 0)
    if others or len(rule.wanted) != len(idents) or all(rule.wanted):
        raise InputError(gettext("The answer key names an option that the question does not have."))
    draft.warn(
        gettext(
            "The answer key has other names for the options, so it was read by their order. "
            "Check it."
        )
    )
    return [FULL if wanted else NONE for wanted in rule.wanted]


def _scores(conditions: list[Condition]) -> dict[str, Decimal]:
    scores: dict[str, Decimal] = {}
    for condition in conditions:
        for value in condition.values:
            scores[value] = max(condition.score, scores.get(value, NONE))
    for condition in conditions:  # an option is not correct if leaving it earns as much
        if condition.wanted == [False] and condition.score > 0:
            value = words_in(condition.negated[0])
            if scores.get(value, NONE) <= condition.score:
                scores[value] = NONE
    return scores


def verdicts(conditions: list[Condition], idents: list[str]) -> list[Decimal]:
    """A Kprim question's key: OLAT tests for "ident:correct", and ILIAS each ident for 1 or 0."""
    scores = _scores(conditions)
    if any(scores.get(ident, NONE) > 0 for ident in idents if ident):
        return []
    found: dict[str, set[Decimal]] = {ident: set() for ident in idents}
    for condition in conditions:
        for test in condition.tests:
            ident, _, verdict = words_in(test).rpartition(":")
            ident = ident or test.get("respident", "")
            if ident in found and verdict in _VERDICTS and condition.score >= 0:
                found[ident].add(_VERDICTS[verdict])
    is_whole = all(len(given) == 1 for given in found.values())
    return [given.pop() for given in found.values()] if is_whole else []
