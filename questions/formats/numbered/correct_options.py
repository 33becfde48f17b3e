"""Stage 4: a question's key, from the marks on its options and from its answer lines."""

from collections.abc import Callable, Sequence

from courseiva.errors import InputError
from courseiva.files import limits
from courseiva.translation import gettext, gettext_lazy
from questions.formats import keys, kinds
from questions.formats.findings import Doubt, quoted
from questions.formats.kinds import Warn
from questions.formats.numbered.answer_lines import named
from questions.formats.numbered.lines import classify, joined
from questions.formats.numbered.marks import has_tick, unbolded, without_tick
from questions.formats.numbered.parts import Parts, TypedOption
from questions.formats.numbered.rules import rule
from questions.records import Option

_CROSS = rule(r"^[✗✘❌▫◻⬜]\ufe0f?\s*|\s?[✗✘❌]$", "❌ 21", "21 ✗")
_OWN_LABEL = rule(r"(\*\*)?\(?([A-Za-z])[.):](\*\*)?\s+(?=\S)", "B. 22", "**B)** 22")
_FIRST_OPTION = rule(r"(?m)^[ \t]*\*?\(?[Aa][.)] ", "Why?\na) x")
_LETTERS = rule(r"\(?[A-Ea-e]\)?(?:(?:[, ] ?| and )[A-Ha-h])*\.?|[A-Ea-e]\) .*", "A, C", "b) 22")
_VERDICT = rule(r"(?i)(true|false)\**(?:[.:,]\**|\s[-–—])\s+(.+)", "False - TCP does.")
_LONGEST_TYPED_ANSWER = 60
_VOTED = " Most Voted"
_NO_KEY = gettext_lazy(
    'No correct answer is given. Put * before the correct option, or add a line "Answer: B".'
)
# Marks that could also be part of the text. Each has its warning, and a function that gives
# the option without the mark.
_LOOKS: tuple[tuple[object, Callable[[str, bool], str | bool]], ...] = (
    (
        gettext_lazy(
            "There is no answer line, so an option that is bold, underlined or colored was read "
            "as correct."
        ),
        lambda text, stressed: (stressed or unbolded(text) != text) and unbolded(text),
    ),
    (
        gettext_lazy("There is no answer line, so an option that has a star was read as correct."),
        lambda text, _: text.count("*") == 1 and text != text.strip("*") and text.strip("*"),
    ),
    (
        gettext_lazy(
            'There is no answer line, so an option that starts with "!" was read as correct.'
        ),
        lambda text, _: text[:1] == "!" and text[1:2] != "[" and text[1:],
    ),
)


def keyed(
    parts: Parts, stated: str, warn: Warn, doubt: Warn
) -> tuple[str, list[Option], list[str]]:
    """The question's type, its options with their key, and what its answer lines say besides."""
    typed, given = parts.options, parts.keys
    if max(len(typed), len(given)) > limits.MAX_OPTIONS:
        raise InputError(kinds.too_many_options())
    if not typed:
        return _typed_answers(parts, stated)
    if all(each.line.kind == classify(0, each.rest).kind == "box" for each in typed):
        raise InputError(gettext("Each row has several checkboxes. Make each its own question."))
    if order := _order(parts, stated, warn):
        steps = [Option(text=typed[at].text, rationale=joined(typed[at].rationale)) for at in order]
        return "ordering", steps, []
    if typed[0].line.kind == "letter":
        in_order = sorted(typed, key=lambda each: each.line.label)  # they may stand in two columns
        if all(ord(each.line.label) == letter for letter, each in enumerate(in_order, ord("a"))):
            typed = in_order
        else:
            doubt(Doubt("The options' letters skip or repeat. Check that no option is missing."))
    last, below = typed[-1], joined(typed[-1].more)
    is_bare = not (given or any(joined(each.more) or each.line.marked for each in typed[:-1]))
    if is_bare and last.rest and below in tuple("ABCDEFGH"):
        warn(gettext("A letter alone below the options was read as the answer key."))
        given, last.more = [below], []
    marked = take_marks(typed, has_key=bool(given), warn=warn)
    right, remarks = right_options(typed, given, marked, doubt)
    options = [
        Option(text=each.text, correct=at in right, rationale=joined(each.rationale))
        for at, each in enumerate(typed)
    ]
    return stated, options, remarks


def _order(parts: Parts, stated: str, warn: Warn) -> list[int]:
    """The options' correct order, if the answer is one, as "C, A, B" is."""
    labels = [option.line.label for option in parts.options]
    if len(parts.keys) != 1 or labels != sorted(set(labels)):
        return []
    order = keys.as_steps(parts.keys[0].replace("**", ""), [each.text for each in parts.options])
    if not stated and keys.is_rearranged(order):
        warn(str(kinds.TAKEN_AS_ORDER))
        return order
    return order if stated == "ordering" else []


def _typed_answers(parts: Parts, stated: str) -> tuple[str, list[Option], list[str]]:
    """What is to be typed, or "True" or "False" with the reason that may follow it."""
    lines = [line for key in parts.keys for line in key.split("\n")]
    answers, remarks = [line.strip("*") if line.startswith("**") else line for line in lines], []
    if len(answers) == 1 and (found := _VERDICT.fullmatch(answers[0])):
        answers, remarks = [found[1]], [found[2]]
    if _FIRST_OPTION.search(joined(parts.stem)):
        raise InputError(gettext("The question has fewer than two options."))
    lettered = len(answers) > 1 and all(map(_OWN_LABEL.match, answers))
    if lettered or (answers and _LETTERS.fullmatch(answers[0])):
        raise InputError(
            gettext("The answer is %(answer)s, but no options A, B, … were found.")
            % {"answer": quoted(answers[0])}
        )
    if any(len(answer) > _LONGEST_TYPED_ANSWER for answer in answers):
        raise InputError(
            gettext("The question has no options, and its answer is too long to be typed.")
        )
    return *kinds.typed_answers(stated, answers), remarks


def take_marks(options: Sequence[TypedOption], *, has_key: bool, warn: Warn) -> keys.Positions:
    """The options that are marked as correct. The marks are taken out of their text."""
    bullets = {option.line.bullet for option in options}
    odd = None if len(bullets) < 2 else "+" if "+" in bullets else "*"
    right = {at for at, each in enumerate(options) if each.line.marked or each.line.bullet == odd}
    # Beside those, a check mark on another option is part of its text.
    for at in sorted(right or range(len(options))):
        if has_tick(options[at].rest) and (bare := without_tick(options[at].rest)):
            options[at].rest = bare
            right.add(at)
    for option in options:
        option.rest = (right and _CROSS.sub("", option.rest)) or option.rest
        if option.rest.endswith(_VOTED):
            option.rest = option.rest.removesuffix(_VOTED)
            warn(
                gettext(
                    '"Most Voted" was removed from an option. It is not read as the answer key.'
                )
            )
    _take_own_labels(options)
    for warning, unmarked in () if right or has_key else _LOOKS:
        texts = [unmarked(each.rest, each.line.emphasised) for each in options]
        if any(texts) and not all(texts):
            warn(str(warning))
            for option, text in zip(options, texts, strict=True):
                option.rest = str(text or option.rest).strip()
            return frozenset(at for at, text in enumerate(texts) if text)
    return frozenset(right)


def _take_own_labels(options: Sequence[TypedOption]) -> None:
    """Take the letters off "- [x] B. Paris" and "B) B. Paris"."""
    labels = [found for each in options if (found := _OWN_LABEL.match(each.rest))]
    if [ord(label[2].lower()) - ord("a") for label in labels] == list(range(len(options))):
        for option, label in zip(options, labels, strict=True):
            option.rest = ("**" if label[1] and not label[3] else "") + option.rest[label.end() :]


def right_options(
    options: Sequence[TypedOption], given: Sequence[str], marked: keys.Positions, warn: Warn
) -> tuple[keys.Positions, list[str]]:
    """The correct options, and what the answer lines say besides."""
    right, remarks = keys.NONE, []
    for key in given:
        found, remark = named(options, key.replace("**", "").strip(), warn)
        if not (found or marked or right):
            raise InputError(
                gettext("The answer %(answer)s names none of the options.")
                % {"answer": quoted(key)}
            )
        if right and found - right:
            warn(
                Doubt(
                    "Two answers name different options. Both were read as correct. Check the "
                    "answer key."
                )
            )
        right |= found
        remarks.append(remark if found else key)
    if right and marked and right != marked:
        said = quoted(given[0])
        raise InputError(
            gettext("The answer %(answer)s is not the option that is marked as correct.")
            % {"answer": said}
        )
    if not (right or marked):
        raise InputError(str(_NO_KEY))
    if sum(unbolded(each.rest) != each.rest for each in options) == len(right):
        for at in right:
            options[at].rest = unbolded(options[at].rest)
    return right or marked, remarks
