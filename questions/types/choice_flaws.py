"""The flaws of a choice question that do not stop publishing."""

import re
from collections.abc import Iterator

from courseiva.translation import gettext, ngettext
from questions.records import Question
from questions.types.base import texts_of

_BY_PLACE = re.compile(
    r"\b(?i:options?|choices?) \(?[A-H]\b(?![-/+#])"
    r"|\b(?i:answers?) \(?(?:[B-H]|A(?! [a-z]{3,}\b(?<! and)))\b(?![-/+#])"
    r"|\b(?i:both|neither|either) [A-F] (?:and|nor|or) [A-F]\b"
    r"|^[A-F](?:, [A-F])*,? (?:and|or|&) [A-F]\b"
    r"|\b(?i:the (?:first|second|third|fourth|last) (?:option|choice))\b"
)
_OF_THE_ABOVE = re.compile(
    r"^\W*(?:all|none|both|neither|any|either) of (?:the (?:above|below|preceding)|these\W*$)",
    re.IGNORECASE,
)
# A key stands out when it beats every distractor by both of these.
_LONGER_BY_RATIO, _LONGER_BY_CHARACTERS = 1.5, 20


def depends_on_place(text: str) -> bool:
    """Whether an option, such as "all of the above", makes sense only where it stands."""
    return bool(_OF_THE_ABOVE.match(text))


def warnings(question: Question) -> Iterator[str]:
    """Yield what would confuse a learner, or give the answer away."""
    options = question.options
    if missing := sum(not option.rationale.strip() for option in options):
        yield ngettext(
            "%(count)d of %(options)d options has no rationale.",
            "%(count)d of %(options)d options have no rationale.",
            missing,
        ) % {"count": missing, "options": len(options)}
    if question.shuffle:
        if found := next(filter(None, map(_BY_PLACE.search, texts_of(question))), None):
            told = gettext(
                "“%(text)s” refers to an option by its place, but the options are shuffled."
            )
            yield told % {"text": found[0]}
        for option in options:
            if depends_on_place(option.text) and not option.pinned:
                told = gettext("“%(text)s” is not pinned, so shuffling will move it.")
                yield told % {"text": option.text[:80]}
    keys = [len(option.text) for option in options if option.correct]
    rest = [len(option.text) for option in options if not option.correct]
    if keys and rest:
        key, longest = min(keys), max(rest)
        if key >= max(longest * _LONGER_BY_RATIO, longest + _LONGER_BY_CHARACTERS):
            yield ngettext(
                "The correct option is much longer than the others: %(count)d character, "
                "compared with %(longest)d.",
                "The correct option is much longer than the others: %(count)d characters, "
                "compared with %(longest)d.",
                key,
            ) % {"count": key, "longest": longest}
    elif keys:
        yield gettext("Every option is marked as correct.")
