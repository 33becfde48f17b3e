"""Signs that a question was misread, whatever reader read it.

A sign is a function that gives its reason, or nothing. It looks only at the result and at the
source text. An import does not publish a question that has a doubt, so a sign must be rare in
files that are read correctly.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise

from courseiva.text import image_names
from questions.formats import kinds
from questions.formats.findings import Doubt, Findings, doubted, quoted, worded_doubt
from questions.records import Bank, Note, Question

_LONGEST_STEM, _LONGEST_OPTION = 2000, 1000  # characters, without code
_LONGEST_EXPLANATION, _LONGEST_TYPED_ANSWER = 5000, 60
_FEW_QUESTIONS, _MANY_QUESTIONS = 8, 30

_CODE = re.compile(r"```.*?(?:```|\Z)|`[^`\n]*`", re.DOTALL)
_ESCAPE = re.compile(r"\\(?=[^\w\s])|\*\*")
_SHORT_CODE = re.compile(
    r"[A-Z]{1,8}|[A-Za-z]{0,8}[-_ #]?[0-9]{1,6}(?:[._][0-9]{1,4})*[.):]?"
    r"|[A-Z]{1,8}(?:[-_.][A-Z0-9]{1,8}){1,4}"
)
_LABELED_LINE = re.compile(r"^[ \t>*+•-]{0,8}\(?([A-Ha-h])[.):][ \t]", re.MULTILINE)
_LABEL = re.compile(r"(?<!\S)\(?([A-Ha-h])[.)][ \t]+(?=\S)")
_NAMES_LABELS = re.compile(r"\b[A-Ha-h]\b\)?(?: ?[,&-]| and | or | only|$)|\b[Oo]nly \(?[A-Ha-h]\b")
_KEY_LINE = re.compile(
    r"^[ \t>#*_-]{0,8}(?i:(?:correct |right )?ans(?:wers?)?|correct(?: options?)?)[ *_]{0,3}:"
    r"[ \t*_(]{0,8}([A-Ha-h])(?:[.),*]|[ \t]*$)",
    re.MULTILINE,
)
_QUESTION_LINE = re.compile(
    r"^[^\w\n]{0,12}(?:Q|(?i:question))[ #:.]{0,3}([0-9]{1,4})\b(?! [a-z])", re.MULTILINE
)
_NUMBERED_QUESTION = re.compile(r"^[ \t#]{0,8}[0-9]{1,4}[.)][ \t].*\?[ \t]*$", re.MULTILINE)
_ANSWER_SYNTAX = re.compile(
    r"^[ \t>*+-]{0,8}(?:\[[ xX*!]{1,2}\]|\([x*]\))[ \t]+\S"  # a checkbox
    r"|^[ \t>#*_]{0,8}(?i:(?:correct )?answers?|explanation|rationale|feedback)[ *_]{0,3}:[ \t]*\w"
    r"|(?i:[(\[](?:correct|correct answer|right answer|explanation)[)\]])"
    r"|(?i:<summary>\W{0,9}(?:\w+ ){0,3}(?:answer|solution))"
    r"|\{\{ ?(?:un)?selected:|^>>.*<<$|^[~=]?%-?[0-9.]+%|\{[ \t\n]*[=~][^{}=~]*+[=~][^{}]*+\}",
    re.MULTILINE,
)
_GIFT_OPTIONS = re.compile(r"\{\s*+[=~][^{}=~]*+[=~][^{}]*+\}")
_GIFT_FEEDBACK = re.compile(r"\w\w ?# ?[^\W\d]{2}")  # not "C# code" or "#1"
_CHECK_MARK = re.compile(r"\A[✓✔✅☑]|[✓✔✅☑]\ufe0f?\Z")
_STATED_KEY = re.compile(
    r"(?i:\b(?:correct|right) (?:answer|option|choice)(?: is:?|:) (?:option )?)\(?([A-H])"
    r"(?:[.):]|$)(?!\w)|\b(?i:option|answer|choice) \(?([A-H])\)? is (?:the )?correct\b",
    re.MULTILINE,
)
_PRAISE = re.compile(r"(?:correct|right)(?: answer)?[.!:]", re.IGNORECASE)
_PAGE_NUMBER = re.compile(r"(?:^|[,|·–-] )page [0-9]+(?: of [0-9]+| ?/ ?[0-9]+)?$", re.I | re.M)
_NUMBERED = re.compile(r"\W{0,12}(?:[0-9]{1,4} ?\\?[.):]|(?i:q|question)[ #:.]{0,3}[0-9])")
_STRAY_NUMBER = re.compile(r"[0-9]{1,4} ?[.)]\n|[*+•-] (?i:q|question) ?[0-9]")
_PART = re.compile(r"\(?[a-h]\) ")
_LOST_BLANK = re.compile(r"\b(?:of|to|is|are|as|in|by|an?|the|called) +\.\Z")
_PICTURE = "(?:image|picture|figure|diagram|exhibit|screenshot|photo)"
_NAMES_A_PICTURE = re.compile(
    rf"\b(?:{_PICTURE} (?:above|below|shown)|(?:following|above|below) {_PICTURE}"
    rf"|(?:shown in|refer to|look at) (?:the|this) {_PICTURE})\b",
    re.IGNORECASE,
)
_ASKS_ABOUT_CODE = re.compile(
    r"\b(?:output|result) of (?:this|the following|the below) (?:\w+ )?"
    r"(?:code|program|snippet|script)(?: snippet)? ?[?:.]?\Z",
    re.IGNORECASE,
)
_STARTS_FROM_ABOVE = re.compile(
    r"[\w ]*\b(?:above|previous) (?:code|program|snippet|function|query|example|behaviou?r)\b",
    re.IGNORECASE,
)
_ONLY_A_QUESTION = re.compile(r"[^.!?\n]+\?")
_BROKEN_CHARACTERS = re.compile("\ufffd|â€[™œ“”˜\x9d]|Ã[©¨¡³±¼¶¤§£ª]")


def with_doubts(bank: Bank, text: str = "") -> Bank:
    """Return the bank with its doubtful questions marked. `text` is the file's, if it has one."""
    of_all = [reason for reason in (_too_few(bank, text), _a_topic_each(bank)) if reason]
    repeated = _page_furniture(bank)
    usual = _usual_count(bank.questions)
    unnumbered = _unnumbered(bank.questions)
    questions = tuple(
        doubted(each, *doubts_about(each), *_unlike_the_rest(each, usual, repeated), *own, *of_all)
        for each, own in zip(bank.questions, unnumbered, strict=True)
    )
    return bank.model_copy(update={"questions": questions})


def doubts_about(question: Question) -> list[str]:
    """Return the doubts that a question raises by itself."""
    shown = _Shown(question)
    return [reason for sign in _SIGNS if (reason := sign(question, shown))]


def notes_on(questions: Iterable[Question]) -> tuple[Note, ...]:
    """Return each doubt once, with the places where it holds."""
    findings = Findings()
    for question in questions:
        for reason in question.doubts:
            findings.warn(question.where, worded_doubt(reason))
    return findings.bank().warnings


class _Shown:
    """What a learner sees before answering, without code, in which anything may stand."""

    def __init__(self, question: Question) -> None:
        self.stem = _prose(question.stem)
        is_listed = question.type in (*kinds.CHOICES, "ordering", "matching", "grid")
        self.options = [_prose(option.text) for option in question.options] if is_listed else []
        self.texts = [self.stem, *self.options]


def _prose(text: str) -> str:
    return _ESCAPE.sub("", _CODE.sub("…", text)).strip()


def _has_run(labels: Sequence[str]) -> bool:
    """Whether one label follows another, as B follows A."""
    return any(ord(second) - ord(first) == 1 for first, second in pairwise(labels))


def _stem_is_a_code(question: Question, shown: _Shown) -> str:
    if _SHORT_CODE.fullmatch(shown.stem) and not (question.images or question.case):
        return Doubt("The question text is only a short code or a number.")
    return ""


def _too_long(question: Question, shown: _Shown) -> str:
    if len(shown.stem) > _LONGEST_STEM or any(len(o) > _LONGEST_OPTION for o in shown.options):
        return Doubt(
            "The question or an option is very long. It may include other text of the file."
        )
    if len(_prose(question.explanation)) > _LONGEST_EXPLANATION:
        return Doubt("The explanation is very long. It may include other text of the file.")
    return ""


def _options_in_the_stem(question: Question, shown: _Shown) -> str:
    """A stem may list statements that the options name, as in "A and C only"."""
    labels = _LABELED_LINE.findall(shown.stem) or _LABEL.findall(shown.stem)
    if not _has_run(labels) or question.type not in (*kinds.CHOICES, "short"):
        return ""
    naming = sum(bool(_NAMES_LABELS.search(text)) for text in shown.options)
    is_one_list = len(set(labels)) == len(labels)
    if is_one_list and naming and 2 * naming >= len(shown.options):
        return ""
    return Doubt("The question text has lines that look like options.")


def _options_in_an_option(question: Question, shown: _Shown) -> str:
    for at, text in enumerate(shown.options):
        own, following = chr(ord("a") + at), chr(ord("a") + at + 1)
        labels = [label.lower() for label in _LABEL.findall(text)]
        is_last = at == len(shown.options) - 1
        if (
            _LABELED_LINE.search(text.partition("\n")[2])
            or (following in labels[-1:] and is_last and not _LABEL.match(text))
            or (_has_run(labels) and labels[0] in (own, following))
        ):
            return Doubt("An option seems to include another option.")
    return ""


def _labels_are_out_of_order(question: Question, shown: _Shown) -> str:
    labels = [found[1].lower() for text in shown.options if (found := _LABEL.match(text))]
    is_labeled = len(labels) == len(shown.options) and "a" in labels and len(set(labels)) > 1
    if question.type in kinds.CHOICES and is_labeled and not "abcdefgh".startswith("".join(labels)):
        return Doubt("The options start with letters that do not match their places.")
    return ""


def _answer_is_shown(question: Question, shown: _Shown) -> str:
    checked = sum(bool(_CHECK_MARK.search(text)) for text in shown.options if len(text) > 2)
    matches = [each.match for each in question.options] if question.type == "matching" else []
    has_feedback = any(map(_GIFT_FEEDBACK.search, matches))
    if checked or has_feedback or any(map(_ANSWER_SYNTAX.search, shown.texts)):
        return Doubt("The question or an option includes answer marks or feedback.")
    return ""


def _holds_another_question(question: Question, shown: _Shown) -> str:
    after = [question.explanation, question.trap, *(each.rationale for each in question.options)]
    for text in map(_prose, filter(None, after)):
        starts = _QUESTION_LINE.search(text) or _NUMBERED_QUESTION.search(text)
        rest = text[starts.end() :] if starts else ""
        lists_options = _has_run(_LABELED_LINE.findall(text)) and "?" in text
        has_key = lists_options and _KEY_LINE.search(text)
        if has_key or _has_run(_LABELED_LINE.findall(rest)) or _GIFT_OPTIONS.search(text):
            return Doubt("The explanation seems to include another question.")
    if _ONLY_A_QUESTION.fullmatch(_prose(question.explanation)):
        return Doubt("The explanation is only a question. It may be the start of the next one.")
    below_the_first_line = (text.partition("\n")[2] for text in shown.texts)
    if any(map(_QUESTION_LINE.search, below_the_first_line)):
        return Doubt("The question or an option seems to include the start of another question.")
    return ""


def _key_is_not_an_answer(question: Question, shown: _Shown) -> str:
    texts = [option.text.strip() for option in question.options]
    if question.type == "short" and len(texts) == 1 and re.fullmatch(r"[A-Ha-h0-9]", texts[0]):
        return Doubt(
            "The answer is a single letter or digit. It may name an option that was not read."
        )
    if question.type == "short" and min(map(len, texts), default=0) > _LONGEST_TYPED_ANSWER:
        return Doubt("The answer is a long text, and learners would have to type it exactly.")
    if question.type == "short" and any("\n" in text for text in texts):
        return Doubt("The answer has several lines. They may be options that were not read.")
    letters = [text for text in shown.options if re.fullmatch(r"[A-H]", text)]
    others = [text for text in shown.options if text not in letters]
    if len(letters) == 1 and len(others) > 1 and all(" " in text for text in others):
        return Doubt("One option is a single letter. It may be the answer key.")
    return ""


def _key_is_contradicted(question: Question, shown: _Shown) -> str:
    if question.type not in kinds.CHOICES:
        return ""
    options = question.options
    right = {chr(ord("A") + at) for at, option in enumerate(options) if option.correct}
    stated = {"".join(found) for found in _STATED_KEY.findall(_prose(question.explanation))}
    if stated and not stated & right and not stated & set(shown.options):
        return Doubt("The explanation and the answer key name different options.")
    praised = [option.correct for option in options if _PRAISE.match(option.rationale)]
    if praised and not any(praised):
        return Doubt("The rationale of an incorrect option says that it is correct.")
    if len(right) == 1 and len({key.upper() for key in _KEY_LINE.findall(question.excerpt)}) > 1:
        return Doubt("The source has two answer lines that do not agree.")
    return ""


def _key_has_another_count(question: Question, shown: _Shown) -> str:
    right = sum(option.correct for option in question.options)
    if question.type in kinds.CHOICES and kinds.count_asked(shown.stem) not in (None, right):
        return Doubt("The question asks for a different number of options than the answer key has.")
    return ""


def _has_debris(question: Question, shown: _Shown) -> str:
    if any(map(_BROKEN_CHARACTERS.search, shown.texts)):
        return Doubt(
            "Some characters are broken. The file may have been saved in another encoding."
        )
    if any(_PAGE_NUMBER.search(text) for text in shown.texts if "\n" in text):
        return Doubt("The question or an option includes a page number.")
    if _STRAY_NUMBER.match(shown.stem):
        return Doubt("The question text starts with a number that may belong to another question.")
    return ""


def _lacks_a_part(question: Question, shown: _Shown) -> str:
    texts = (question.stem, *(option.text for option in question.options))
    if question.text_format == "markdown":
        named = {name.replace("%20", " ") for text in texts for name in image_names(text)}
        if named - {file.name.replace("%20", " ") for file in question.images}:
            return Doubt("An image of the question is not in the file.")
    if _LOST_BLANK.search(shown.stem):
        return Doubt("A blank seems to be missing at the end of the question text.")
    if question.case:
        return ""
    if _PART.match(shown.stem):
        return Doubt("It seems to be a part of a question, without the text that the parts share.")
    is_all_words = not (question.images or "\n" in question.stem or "](" in question.stem)
    if is_all_words and (
        _NAMES_A_PICTURE.search(shown.stem)
        or _ASKS_ABOUT_CODE.search(shown.stem)
        or _STARTS_FROM_ABOVE.match(shown.stem)
    ):
        return Doubt("The question refers to an image or to code that it does not include.")
    return ""


_SIGNS: tuple[Callable[[Question, _Shown], str], ...] = (
    _stem_is_a_code,
    _too_long,
    _options_in_the_stem,
    _options_in_an_option,
    _labels_are_out_of_order,
    _answer_is_shown,
    _holds_another_question,
    _key_is_not_an_answer,
    _key_is_contradicted,
    _key_has_another_count,
    _has_debris,
    _lacks_a_part,
)


def _too_few(bank: Bank, text: str) -> str:
    passages = (*(each.excerpt for each in bank.questions), *(each.text for each in bank.unused))
    prose = _CODE.sub("", text or "\n".join(passages))
    marked = max(len(_KEY_LINE.findall(prose)), len(set(_QUESTION_LINE.findall(prose))))
    if marked > 2 * (len(bank.questions) + len(bank.skipped)):
        return Doubt("The file seems to have many more questions than were read.")
    return ""


def _a_topic_each(bank: Bank) -> str:
    topics = {question.topic for question in bank.questions}
    # A short quiz may well touch each subject once, but does not name them "Q3" or in sentences.
    unlike_names = sum(bool(re.search(r"[0-9?]|(?: [^ ]*+){6}", topic[:200])) for topic in topics)
    enough = _FEW_QUESTIONS if 2 * unlike_names > len(topics) else _MANY_QUESTIONS
    if len(bank.questions) >= enough and len(topics) > 0.9 * len(bank.questions):
        return Doubt(
            "Nearly every question has its own topic. The topic may be part of the question."
        )
    return ""


def _unnumbered(questions: Sequence[Question]) -> list[tuple[str, ...]]:
    """Return each question's doubt, if any. Among numbered ones, a preface may pass for one."""
    numbered = [bool(_NUMBERED.match(each.excerpt)) for each in questions]
    is_usual = sum(numbered) >= max(3, 0.75 * len(numbered))
    reason = Doubt("Most questions in the file have a number, and this one has none.")
    return [(reason,) if is_usual and not has else () for has in numbered]


def _usual_count(questions: Sequence[Question]) -> int:
    """Return how many options most choice questions have, or 0 if there is no such number."""
    counts = Counter(len(each.options) for each in questions if each.type in ("single", "multiple"))
    count, having = counts.most_common(1)[0] if counts else (0, 0)
    return count if having >= max(3, 0.7 * counts.total()) else 0


def _added_lines(question: Question) -> Iterator[str]:
    """Yield the last option's lines after its first, where text between questions ends up."""
    if question.type in kinds.CHOICES and question.options and "\n" in question.options[-1].text:
        others = "\n".join(option.text for option in question.options[:-1])
        lines = _prose(question.options[-1].text).split("\n")[1:]
        yield from (line.strip() for line in lines if len(line) > 10 and line not in others)


def _page_furniture(bank: Bank) -> set[str]:
    """Return the lines, such as a page's footer, that have joined options in several places."""
    places: dict[str, set[int]] = defaultdict(set)
    for at, question in enumerate(bank.questions):
        for line in _added_lines(question):
            places[line].add(at)
    outside = {line.strip() for each in bank.unused for line in each.text.split("\n")}
    return {line for line, found in places.items() if len(found) > 1 or line in outside}


def _unlike_the_rest(question: Question, usual: int, repeated: set[str]) -> Iterator[str]:
    if question.type in kinds.CHOICES and usual > 2 and len(question.options) >= 2 * usual:
        lists = _LABELED_LINE.findall(question.excerpt.lower()).count("a")
        if max(lists, sum(option.correct for option in question.options)) > 1:
            yield Doubt(
                "It has twice as many options as the other questions. It may be two questions."
            )
    texts = (question.stem, *(option.text for option in question.options)) if repeated else ()
    lines = (line.strip() for text in texts for line in _prose(text).split("\n"))
    if line := next((line for line in lines if line in repeated), None):
        yield Doubt(
            "The line %(line)s is repeated in the file. It may be a header or a footer.",
            line=quoted(line),
        )
