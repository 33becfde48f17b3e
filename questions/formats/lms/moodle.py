"""Moodle's conventions, which GIFT and Moodle XML both follow."""

import re
from collections.abc import Sequence
from decimal import Decimal

from courseiva.translation import gettext
from questions.formats.lms.collector import excerpt
from questions.formats.lms.export import Writing, is_true_or_false
from questions.formats.lms.keys import digits
from questions.formats.markup import Draft, FindFile, Text
from questions.formats.markup.export import Exported, Field
from questions.formats.markup.tags import decoded_entities
from questions.records import Question

_NO_TOPIC = "Default for "
_DEFAULT = re.compile(
    f"{_NO_TOPIC}|Défaut pour |Standard für |Por defecto en |Padrão para |По умолчанию "
)
_CONTEXT = re.compile(r"\$\w+\$")
_WRAPPED = re.compile(r"<p[ >].*</p>", re.DOTALL)
_SHARES = {*range(1, 11), 20}  # Moodle's list of grades has 100% divided by each of these


def topic_of(category: str) -> str:
    """`$course$/top/Networks/TCP//IP` is the topic "Networks/TCP/IP"."""
    names = [name.strip() for name in re.split(r"(?<!/)/(?!/)", category.strip())]
    for is_prefix in (_CONTEXT.fullmatch, "top".__eq__, _DEFAULT.match):
        if names and is_prefix(names[0]):
            del names[0]
    return decoded_entities("/".join(filter(None, names)).replace("//", "/"))


def category_of(topic: str) -> str:
    name = re.sub("^/|/$", "&#47;", _without_tags(" ".join(topic.split()))).replace("/", "//")
    return f"$course$/top/{name or _NO_TOPIC + 'imported questions'}"


def read_field(draft: Draft, text: str, text_format: str, find: FindFile | None = None) -> Text:
    match text_format:
        case "plain" | "plain_text":
            return draft.plain(text)
        case "markdown":
            return draft.markdown(text, find)
        case "moodle" | "moodle_auto_format":
            return draft.either(text, find)
    return draft.html(text, find)


def read_match(draft: Draft, text: str) -> Text:
    """A match is shown in a menu, which has entities but no tags."""
    if _WRAPPED.fullmatch(text.strip()):
        return draft.html(text)
    return draft.menu_entry(decoded_entities(text))


def written_match(texts: Exported, match: str, writing: Writing) -> str:
    entry = texts.menu_entry(match)
    if entry != match.strip():
        writing.notes.append(
            gettext("Markdown in matches is not kept, because Moodle shows them in a menu.")
        )
    return _without_tags(entry)


def general_feedback(question: Question, texts: Exported, writing: Writing) -> Field:
    """Moodle shows no feedback on a single pair, step or statement, so that goes here."""
    has_rows = question.type in ("matching", "ordering", "grid")
    if not (has_rows and any(row.rationale for row in question.options)):
        return texts.explanation
    writing.lose(gettext("Rationales of steps and pairs are moved to the general feedback."))
    return texts.explanation_with_rationales


def note_type(question: Question, writing: Writing) -> None:
    if question.type == "truefalse" and not is_true_or_false(question):
        writing.lose(
            gettext(
                'A true/false question whose options are not "True" and then "False" becomes a '
                "single choice question."
            )
        )


def note_name(draft: Draft, name: str, question: Question) -> Question:
    name = decoded_entities(name)
    if (
        name
        and name != question.id
        and not excerpt(question.stem).startswith(name[:20].rstrip("…"))
    ):
        draft.leave_out(gettext("Question names are not kept."))
    return question


def name_of(question: Question) -> str:
    return _without_tags(" ".join(question.id.split()) or excerpt(question.stem) or "Question")


def weights(question: Question, report: list[str]) -> Sequence[str]:
    """Each option's percentage. In a multiple one incorrect choice loses all credit."""
    if question.type != "multiple":
        return ["100" if option.correct else "0" for option in question.options]
    keys = sum(option.correct for option in question.options)
    if keys not in _SHARES:
        report.append(
            gettext(
                'Moodle has no grade for 1/%(count)s of a question. Import with "Match grades" '
                'set to "Nearest grade if not listed".'
            )
            % {"count": keys}
        )
    share = digits(round(Decimal(100) / keys, 5))
    return [share if option.correct else "-100" for option in question.options]


def _without_tags(text: str) -> str:
    return re.sub(r"&(?=#?\w+;)", "&amp;", text).replace("<", "&lt;").replace(">", "&gt;")
