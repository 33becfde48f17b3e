"""A question's type and details, from the words that people use for them."""

import re
import time
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from datetime import date
from decimal import Decimal
from typing import Any

from courseiva.errors import InputError
from courseiva.files import limits
from courseiva.translation import gettext, gettext_lazy, ngettext
from questions.formats.findings import quoted
from questions.records import Option, Reference, TypeName

Warn = Callable[[str], None]

CHOICES = ("single", "multiple", "truefalse")

TAKEN_AS_ORDER = gettext_lazy(
    "The answer key names every option, out of order, so it was read as their correct order."
)


def too_many_options() -> str:
    return gettext("A question can have at most %(limit)s options.") % {"limit": limits.MAX_OPTIONS}


def vocabulary(**meanings: str) -> dict[str, str]:
    return {word: meaning for meaning, words in meanings.items() for word in words.split()}


_TYPES = vocabulary(
    choice="mc mcq choice multichoice multiplechoice qcm objective",
    single="single singlechoice singleanswer singleselect singlecorrect radio sc scq",
    multiple="multiple multi multiselect multipleselect multipleanswer multipleanswers "
    "multianswer multipleresponse multiresponse checkbox checkboxes ma mr ms msq selectall",
    truefalse="truefalse trueorfalse tf boolean bool",
    ordering="ordering order ord sequence",
    matching="matching match mat mt",
    short="short shortanswer sa fib fitb fill fillin fillblank fillintheblank fillintheblanks "
    "oneword",
    numerical="numerical numeric number num",
    unsupported="essay ess e longanswer openended written writtenresponse wr poll survey draw "
    "upload fileupload hotspot cloze description",
)
_TRUTH = vocabulary(
    true="true t wahr richtig vrai verdadero verdadeiro vero waar",
    false="false f falsch faux falso onwaar",
)
_YES_NO = _TRUTH | vocabulary(
    true="1 y yes x ja oui si sim correct right ✓ ✔ ✅ *", false="0 n no nein non incorrect wrong"
)
_CHOSEN = {
    "difficulty": vocabulary(
        easy="easy beginner basic low facil facile leicht",
        medium="medium intermediate moderate normal average medio moyen mittel",
        hard="hard advanced difficult expert high dificil difficile schwer",
    ),
    "pool": vocabulary(public="public", practice="practice", reserved="reserved"),
    "text_format": vocabulary(plain="plain text plaintext", markdown="markdown md"),
}
_DATES = (
    "%Y-%m-%d",
    "%Y/%m/%d",
    "%d.%m.%Y",
    "%d/%m/%Y",
    "%m/%d/%Y",
    "%d %b %Y",
    "%d %B %Y",
    "%d-%b-%Y",
    "%b %d %Y",
    "%B %d %Y",
)
_DECIMAL_COMMA = re.compile(
    r"(?<=[0-9]),(?=[0-9])(?![0-9]{3}\b)|(?<=\b0),(?=[0-9])"
)  # 1,500 may be either
_SWITCHES = ("shuffle", "case_sensitive", "retired")
_NUMBER = r"[-+]?(?:[0-9]{1,40}(?:\.[0-9]{0,40})?|\.[0-9]{1,40})(?:[eE][-+]?[0-9]{1,2})?"
_GIVE_OR_TAKE = re.compile(rf"({_NUMBER})(?:\s*(?:±|\+/?-)\s*({_NUMBER})(%?))?")
_RANGE = re.compile(rf"\[\s*({_NUMBER})\s*,\s*({_NUMBER})\s*\]")
_COUNTS = {"two": 2, "three": 3, "four": 4, "five": 5}
_CHOOSE = re.compile(
    rf"\b(?:choose|select|pick) ({'|'.join(_COUNTS)}|[2-5])(?: answers| options)?(?:[.)]|$)", re.I
)
_LINK = re.compile(r"\[(.*)\]\((\S*)\)")
_BETWEEN_REFERENCES = re.compile(r"\n|(?<=\))[,;]? (?=\[[^\[\]]*\]\()")
_BULLETED_LINK = re.compile(r"^[-*+•] +(?=\[|https?://)")


def squashed(text: str) -> str:
    """Letters and digits only, in lower case and without accents."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text[:200].casefold())))


def truth(text: str) -> bool | None:
    meaning = _TRUTH.get(text.casefold().strip(" ."))
    return None if meaning is None else meaning == "true"


def yes_or_no(text: str) -> bool | None:
    meaning = _YES_NO.get(text.casefold())
    return None if meaning is None else meaning == "true"


def stated_type(text: str, warn: Warn) -> str:
    """One of our types, "choice" for single or multiple, or nothing."""
    name = _TYPES.get(squashed(text).removesuffix("question"), "")
    if name == "unsupported":
        raise InputError(
            gettext("Questions of the type %(type)s are not supported.") % {"type": quoted(text)}
        )
    if text and not name:
        warn(
            gettext("The type %(type)s is unknown, so the type was chosen from the answers.")
            % {"type": quoted(text)}
        )
    return name


def settled(stated: str, options: Sequence[Option], warn: Warn) -> TypeName:
    """The type of a question with these options. Raises InputError if they make none."""
    right = sum(option.correct for option in options)
    if stated in ("ordering", "matching"):
        if len(options) < 2 or (stated == "matching" and not all(o.match for o in options)):
            raise InputError(
                gettext("An ordering question needs two or more complete rows.")
                if stated == "ordering"
                else gettext("A matching question needs two or more complete rows.")
            )
        return "ordering" if stated == "ordering" else "matching"
    if stated not in ("short", "numerical") and len(options) < 2:
        raise InputError(gettext("The question has fewer than two options."))
    if not right:
        raise InputError(gettext("No correct answer is given."))
    if stated in ("short", "numerical"):
        return "short" if stated == "short" else "numerical"
    if right > 1 and stated in ("single", "truefalse"):
        warn(
            gettext(
                "The type allows one correct option, and the answer key names more. All of them "
                "were kept."
            )
        )
    if right > 1 or stated == "multiple":
        return "multiple"
    both = len(options) == 2 and {truth(option.text) for option in options} == {True, False}
    stated_so = stated == "truefalse" and len(options) == 2
    return "truefalse" if stated_so or (both and stated != "single") else "single"


def count_asked(stem: str) -> int | None:
    """Return the 2 of "Choose two"."""
    asked = _CHOOSE.search(stem)
    return (_COUNTS.get(asked[1].lower()) or int(asked[1])) if asked else None


def check_count(stem: str, options: Sequence[Option], warn: Warn) -> None:
    """One correct option under "Choose two" shows a key that was mistyped or misread."""
    right = sum(option.correct for option in options)
    if 0 < right < len(options) and (count := count_asked(stem)) and count != right:
        message = ngettext(
            "The question asks for %(count)s option, and its answer key has %(correct)s. Check "
            "the answer key.",
            "The question asks for %(count)s options, and its answer key has %(correct)s. Check "
            "the answer key.",
            count,
        )
        warn(message % {"count": count, "correct": right})


def typed_answers(stated: str, answers: Sequence[str]) -> tuple[str, list[Option]]:
    """The type and options of a question that lists no options, only what to answer."""
    if not answers:
        raise InputError(gettext("The question has no options and no answer."))
    value = (yes_or_no if stated == "truefalse" else truth)(answers[0])
    if stated in ("", *CHOICES, "choice") and len(answers) == 1 and value is not None:
        both = [Option(text="True", correct=value), Option(text="False", correct=not value)]
        return "truefalse", both
    if stated == "numerical":
        return stated, [number_option(answer) for answer in answers]
    if stated not in ("", "short"):
        raise InputError(
            gettext("The question has the answer key %(key)s but no options.")
            % {"key": quoted(answers[0])}
        )
    return "short", [Option(text=literal(text), correct=True) for text in answers]


def number_option(text: str) -> Option:
    """5, 1.4 +- 0.1, 20 +- 5% or [1, 2]."""
    bare = unicodedata.normalize("NFKC", text).replace("_", "").replace("−", "-").strip()
    if found := _RANGE.fullmatch(bare):
        low, high = sorted(map(Decimal, found.groups()))
        return Option(text=f"{(low + high) / 2:f}", tolerance=(high - low) / 2, correct=True)
    if not (found := _GIVE_OR_TAKE.fullmatch(_DECIMAL_COMMA.sub(".", bare))):
        raise InputError(
            gettext("%(text)s is not a number such as 1500 or 1.5.") % {"text": quoted(text)}
        )
    tolerance = Decimal(found[2] or 0) * (Decimal(found[1]) / 100 if found[3] else 1)
    return Option(text=found[1], tolerance=abs(tolerance), correct=True)


def details(given: Mapping[str, str], warn: Warn) -> dict[str, Any]:
    """Fields of a Question, from their text. A value that cannot be understood is left out."""
    fields = {}
    for name, text in given.items():
        if text and (value := _detail(name, text)) is not None:
            fields[name] = value
        elif text and name == "reviewed_on":
            warn(
                gettext("The date %(date)s is unclear and was left out. Write it as 2026-03-31.")
                % {"date": quoted(text)}
            )
        elif text:
            warn(
                gettext(
                    'The value %(value)s of the field "%(field)s" is unknown, so it was left out.'
                )
                % {"value": quoted(text), "field": name}
            )
    return fields


def _detail(name: str, text: str) -> Any:
    if name in _CHOSEN:
        return _CHOSEN[name].get(squashed(text))
    if name in _SWITCHES:
        return yes_or_no(text)
    if name == "references":
        parts = filter(None, map(str.strip, _BETWEEN_REFERENCES.split(text)))
        return [_reference(_BULLETED_LINK.sub("", part)) for part in parts]
    if name == "reviewed_on":
        return _date(text)
    return text


def _date(text: str) -> date | None:
    """None unless there is one way to read it: 01/02/2026 has two."""
    found = set()
    for layout in _DATES:
        with suppress(ValueError):
            found.add(date(*time.strptime(text.replace(",", ""), layout)[:3]))
    return found.pop() if len(found) == 1 else None


def _reference(text: str) -> Reference:
    if found := _LINK.fullmatch(text[:2000]):
        return Reference(title=found[1], url=found[2])
    return Reference(url=text) if re.fullmatch(r"https?://\S+", text) else Reference(title=text)


def reference_text(reference: Reference) -> str:
    """As `details` reads it."""
    title = " ".join(reference.title.split())
    return f"[{title}]({reference.url})" if title and reference.url else title or reference.url


def literal(answer: str) -> str:
    """For a format without wildcards: in a short answer of ours, a bare * is one."""
    return answer.replace("*", r"\*")
