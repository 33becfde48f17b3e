"""Stage 4: which options an answer line names, and what it says besides."""

from collections.abc import Sequence

from courseiva.errors import InputError
from courseiva.translation import gettext
from questions.formats import keys, kinds
from questions.formats.findings import Doubt, quoted
from questions.formats.numbered.parts import TypedOption
from questions.formats.numbered.rules import rule

Named = tuple[keys.Positions, str]

# fmt: off
_LETTERS_THEN_WORDS = rule(
    r"(?s)(?:(?i:options?|both) )?\(?"
    r"([A-Za-z](?:\)?(?:(?:, ?|,? and | ?[&/] ?)\(?[A-Za-z]\b"
    r"| (?:y|e|et|und|en|\+) \(?[A-H]\b|;? [A-H](?=(?:;? [A-H]){0,6}(?:\.|$| [-–—] )))){0,9}"
    r"|[A-H]{2,6}(?=[.:] | [-–—] | [\[\u2600-\u27bf\U0001f300-\U0001faff]))"
    r"(?:[.):]+(?:\s|$)|\)|\s[-–—:]\s|\s(?=[(\[\u2600-\U0001faff])|(?<=[B-H]),?\s|(?<=[B-H])$"
    r"|(?<=A)\s(?=is |because ))(.*)",
    "B. It is 22.", "Both A and C", "A y C. They mix.", "AC - They mix.", "A because it is.")
_VERDICTS = rule(  # what follows the first letter weighs each of them
    r"(?i:yes|no|true|false)[,;.]? [A-H]\W{1,3}(?i:yes|no|true|false)\b|\([0-9]+%\),? [A-H]\b"
    r"|[→>] ?[A-H](?:$|\W\W)|is (?:wrong|incorrect)[,;] [A-H] is|are (?:wrong|incorrect)\b"
    r"|(?:(?:or|and|[,&/]|\s)*+\(?[A-Za-z]\b[.)]?)++$",
    "yes, B: no", "(60%) C (40%)", "→ C", "is wrong, C is right", "or C")
_NEXT_LABEL = rule(
    r"(?:[\s,;&/+]|and\b)*+\(?([A-Za-z])(?:[.):]|\s[-–—:]|\s(?=\())\s*", "A) red", " and C (blue)")
# fmt: on
_LATER_LABEL = rule(r"(?:[,;&]|\band) \(?([A-Za-z])[.)] ", "red, C) blue")
_REMARK = rule(r"\s*(?:[-–—]\s|[.:](?:\s|$)|Explanation:|$)\s*", " - They mix.")
_BEFORE_REMARK = rule(r"\s[-–—]\s|[.:]\s", "False. It retries.")


def named(options: Sequence[TypedOption], key: str, warn: kinds.Warn) -> Named:
    texts = [option.text.replace("**", "") for option in options]
    if "\n" not in key:
        return _in_line(options, key, texts, warn)
    lines = {line: _in_line(options, line, texts, warn) for line in key.split("\n")}
    for line, (found, _) in lines.items():
        if not found:
            raise InputError(
                gettext("The answer %(answer)s names none of the options.")
                % {"answer": quoted(line)}
            )
    remarks = (remark for _, remark in lines.values() if remark)
    return keys.NONE.union(*(found for found, _ in lines.values())), "\n\n".join(remarks)


def _in_line(options: Sequence[TypedOption], key: str, texts: list[str], warn: kinds.Warn) -> Named:
    by_text, by_number = keys.by_text(key, texts), keys.by_numbers(key, texts)
    if found := _by_label(options, key, texts):
        if len(found) > 1 and key in texts:
            raise InputError(
                gettext("The answer %(answer)s may be letters or an option's text.")
                % {"answer": quoted(key)}
            )
        return found, ""
    line = options[0].line
    if by_number and line.kind == "number":
        return by_number, ""
    if by_text and by_number and by_text != by_number and line.kind == "letter":
        raise InputError(
            gettext(
                "The answer %(answer)s may be an option's text or its position. Give its letter."
            )
            % {"answer": quoted(key)}
        )
    if by_text or by_number:
        return by_text or by_number, ""
    if len(key) == 1 and kinds.truth(key) is not None:
        same = [at for at, text in enumerate(texts) if kinds.truth(text) is kinds.truth(key)]
        return frozenset(same), ""
    for found, remark in (_spelt_out(options, key, texts), _text_then_words(key, texts)):
        if found:
            return found, remark
    return _letters_then_words(options, key, texts, warn)


def _spelt_out(options: Sequence[TypedOption], key: str, texts: list[str]) -> Named:
    """Each letter with its option's text: "A) red C) blue", "A (red) and C (blue)"."""
    right = keys.NONE
    while (label := _NEXT_LABEL.match(key)) and (one := _by_label(options, label[1], texts)):
        text, said = texts[min(one)].casefold(), key[label.end() :]
        forms = (text, text.removesuffix("."), f"({text})")
        echo = next((form for form in forms if form and said.casefold().startswith(form)), "")
        if not echo or one <= right:
            break
        right, key = right | one, said[len(echo) :]
    remark = _REMARK.match(key)
    if not remark or _NEXT_LABEL.match(key, remark.end()):
        return keys.NONE, ""
    return right, key[remark.end() :]


def _text_then_words(key: str, texts: list[str]) -> Named:
    """As in "False. It retries." A number or a letter may be a label, so neither counts."""
    text, *words = _BEFORE_REMARK.split(key, maxsplit=1)
    if not words or len(text) < 2 or text.isdigit() or keys.by_text(words[0], texts):
        return keys.NONE, ""
    found = keys.by_text(text, texts)
    return keys.NONE if keys.by_letters(text, texts) else found, words[0]


def _letters_then_words(
    options: Sequence[TypedOption], key: str, texts: list[str], warn: kinds.Warn
) -> Named:
    if key.startswith("A ") and keys.by_text(key[2:], texts):
        key = f"A. {key[2:]}"
    both = _LETTERS_THEN_WORDS.fullmatch(key)
    if not both or (len(both[1]) > 1 and any(both[1] in text for text in texts)):
        return keys.NONE, ""  # "AD" may be an option's abbreviation
    found, words = _by_label(options, both[1], texts), both[2].strip()
    if found and (said := keys.by_text(words, texts)):
        if said != found:
            raise InputError(
                gettext("In the answer %(answer)s, the letter and the text disagree.")
                % {"answer": quoted(key)}
            )
        return found, ""
    if _VERDICTS.match(words):
        return keys.NONE, ""  # "B or C", or a letter that no option has
    first, *later = _LATER_LABEL.split(words)
    further = [_by_label(options, letter, texts) for letter in later[::2]]
    if later and found and keys.by_text(first.strip(" ,"), texts) == found:
        return found.union(*further) if all(further) else keys.NONE, ""
    if found and any(further) and ". " not in first:
        warn(
            Doubt(
                "The answer names more letters, which were not read as correct. Check the "
                "answer key."
            )
        )
    return found, key if words.startswith(("is ", "are ")) else words


def _by_label(options: Sequence[TypedOption], key: str, texts: list[str]) -> keys.Positions:
    """By the letter that is printed, which a slip can put out of step with the position."""
    if options[0].line.kind != "letter":
        return keys.by_letters(key, [text or " " for text in texts])
    places: dict[int, list[int]] = {}
    for at, option in enumerate(options):
        places.setdefault(ord(option.line.label) - ord("a"), []).append(at)
    by_letter = [texts[places[n][0]] or " " if n in places else "" for n in range(max(places) + 1)]
    found = [places[letter] for letter in keys.by_letters(key, by_letter)]
    if any(len(each) > 1 for each in found):
        raise InputError(
            gettext("Two options have the letter of the answer %(answer)s.")
            % {"answer": quoted(key)}
        )
    return frozenset(each[0] for each in found)
