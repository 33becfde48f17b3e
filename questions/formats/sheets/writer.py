"""A bank as a sheet with one question to a row: our own columns, or Udemy's."""

import codecs
import html
import re
from collections.abc import Callable, Iterable
from decimal import Decimal

from courseiva.files.delimited import FORMULA
from courseiva.files.rows import column_letter
from courseiva.files.tables import XLSX_CELL_CHARACTERS, write_csv, write_xlsx
from courseiva.translation import gettext, grouped
from questions.formats.kinds import CHOICES
from questions.formats.losses import BASIC_TYPES, DETAILS, Losses, detail_text
from questions.formats.markup import is_html
from questions.formats.source import Written
from questions.records import Bank, Option, Question

_HEADERS = {"id": "ID", "set": "Question set", "unit": "Answer unit"}
_ALWAYS = ("ID", "Type", "Topic", "Question", "Explanation", "Text format")
_HOLDS = (*DETAILS, "pins", "pair_rationales")
_LETTERS = 26
_UDEMY_OPTIONS = 6
_UDEMY_HEADER = [
    "Question",
    "Question Type",
    *(
        f"{name} {n + 1}"
        for n in range(_UDEMY_OPTIONS)
        for name in ("Answer Option", "Explanation")
    ),
    "Correct Answers",
    "Overall Explanation",
    "Domain",
]


def write_as_csv(bank: Bank) -> Written:
    losses = Losses(bank, _HOLDS, types=BASIC_TYPES)
    return losses.written(write_csv(_table(losses)))


def write_as_xlsx(bank: Bank) -> Written:
    losses = Losses(bank, _HOLDS, types=BASIC_TYPES)
    header, *rows = _table(losses, _xlsx_obstacle)
    cells = [list(map(_xlsx_value, header, row)) for row in rows]
    return losses.written(write_xlsx([header, *cells], title="Questions"))


def _xlsx_value(column: str, text: str) -> str | Decimal:
    """A tolerance is a number, if a workbook holds it exactly. An answer such as 007 is text."""
    is_number = column.startswith("Tolerance ") and re.fullmatch(r"\d{1,7}(\.\d{0,3}[1-9])?", text)
    return Decimal(text) if is_number else text


def _xlsx_obstacle(question: Question) -> str:
    texts = [question.stem, question.explanation]
    texts += (detail_text(question, name) for name in DETAILS)
    texts += (text for each in question.options for text in (each.text, each.match, each.rationale))
    if max(map(len, texts)) <= XLSX_CELL_CHARACTERS:
        return ""
    reason = gettext("It has a text of more than %(limit)s characters.")
    return reason % {"limit": grouped(XLSX_CELL_CHARACTERS)}


def _table(losses: Losses, obstacle: Callable[[Question], str] = lambda _: "") -> list[list[str]]:
    kept = [(each, _kept_options(each, losses)) for each, _ in losses.questions(obstacle)]
    most = max((len(question.options) for question, _ in kept), default=2)
    labels = [column_letter(at) if most <= _LETTERS else str(at + 1) for at in range(most)]
    key = "Correct letters" if most <= _LETTERS else "Correct numbers"
    rows = [_row(question, options, labels, key) for question, options in kept]
    used = {name for row in rows for name, text in row.items() if text}
    used |= {*_ALWAYS, key, *(f"Option {label}" for label in labels)}
    per_option = ("Option", "Match", "Tolerance", "Rationale")
    order = [
        *_ALWAYS[:4],
        *(f"{name} {label}" for label in labels for name in per_option),
        key,
        "Explanation",
        *map(_header, DETAILS),
        "Pinned options",
        "Trap options",
    ]
    header = [name for name in dict.fromkeys(order) if name in used]
    return [header, *([row.get(name, "") for name in header] for row in rows)]


def _header(field: str) -> str:
    return _HEADERS.get(field) or field.replace("_", " ").capitalize()


def _filled_options(question: Question) -> list[Option]:
    return [option for option in question.options if (option.text + option.match).strip()]


def _kept_options(question: Question, losses: Losses) -> list[Option]:
    options = _filled_options(question)
    if len(options) < len(question.options):
        losses.lose(gettext("Blank options are left out."))
    return options


def _row(question: Question, options: list[Option], labels: list[str], key: str) -> dict[str, str]:
    def named(flags: Iterable[bool]) -> str:
        return ", ".join(label for label, flag in zip(labels, flags, strict=False) if flag)

    row = {_header(name): detail_text(question, name) for name in DETAILS}
    row |= {
        "Type": question.type,
        "Question": question.stem,
        key: named(option.correct and bool(option.text) for option in options),
        "Explanation": question.explanation,
        "Text format": question.text_format,
        "Pinned options": named(option.pinned for option in options),
        "Trap options": named(option.trap for option in options),
    }
    for label, option in zip(labels, options, strict=False):
        row[f"Option {label}"] = option.text
        row[f"Match {label}"] = option.match
        row[f"Tolerance {label}"] = f"{option.tolerance:f}" if option.tolerance else ""
        row[f"Rationale {label}"] = option.rationale
    return row


def write_as_udemy(bank: Bank) -> Written:
    losses = Losses(bank, ("topic",), types=CHOICES)
    rows = [_UDEMY_HEADER]
    for question, _ in losses.questions(_udemy_obstacle):
        options = _kept_options(question, losses)
        right = [str(at) for at, option in enumerate(options, 1) if option.correct]
        pairs = [text for option in options for text in (option.text, option.rationale)]
        row = [
            _as_html(question.stem),
            "multi-select" if len(right) > 1 else "multiple-choice",
            *map(_as_html, pairs + [""] * (2 * _UDEMY_OPTIONS - len(pairs))),
            ",".join(right),
            _as_html(question.explanation),
            question.topic,
        ]
        if question.type == "multiple" and len(right) == 1:
            losses.lose(
                gettext(
                    "A multi-select question with one correct option becomes a multiple-choice "
                    "question."
                )
            )
        if any(map(FORMULA.match, row)):
            losses.lose(gettext("Text that starts with = + - or @ gets an apostrophe before it."))
        rows.append(row)
    # Instructors report that Udemy can take the byte-order mark for part of the header.
    return losses.written(write_csv(rows).removeprefix(codecs.BOM_UTF8))


def _udemy_obstacle(question: Question) -> str:
    options = _filled_options(question)
    if not 2 <= len(options) <= _UDEMY_OPTIONS:
        return gettext("Udemy allows 2 to %(most)d options.") % {"most": _UDEMY_OPTIONS}
    return (
        ""
        if any(option.correct for option in options)
        else gettext("The question has no answer key.")
    )


def _as_html(text: str) -> str:
    """Udemy drops whatever is shaped like a tag."""
    is_at_risk = re.search(r"<[A-Za-z/!?]", text) or is_html(text)
    return html.escape(text, quote=False) if is_at_risk else text
