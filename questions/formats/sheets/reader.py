"""One sheet's questions."""

from collections import Counter
from functools import partial

from courseiva.errors import InputError
from courseiva.translation import gettext as _
from courseiva.translation import gettext_lazy, ngettext
from questions.formats import keys, kinds
from questions.formats.findings import Doubt, Findings, doubted, quoted
from questions.formats.rich_text import from_cells
from questions.formats.sheets.entries import (
    Entry,
    drop_labels,
    entries,
    is_furniture,
    take_stars,
    ticked,
)
from questions.formats.sheets.key_column import KeyColumn
from questions.formats.sheets.layout import Layout
from questions.formats.sheets.option_cells import is_parted_at_commas
from questions.formats.sheets.unknown_columns import left_out_parts
from questions.records import Option, Question

_NO_KEY_COLUMN = gettext_lazy(
    "No column with the answer key was found. Give a column that role in the preview or with "
    "--column COLUMN=key, or say that the first option is correct (--keys first)."
)
_OPTION_MARKS = {"pinned": "pinned", "trap_options": "trap"}


class Sheet:
    def __init__(self, layout: Layout, asked_keys: str) -> None:
        self.layout = layout
        self.entries = [] if layout.problem else list(entries(layout))
        self.has_key = asked_keys == "first" or bool(
            layout.having("key", "is_right", "right_option")
        )
        # A sheet that states its text format means its cells exactly.
        self.exact = bool(layout.having("text_format"))
        for entry in () if self.exact else self.entries:
            if not self.has_key:
                take_stars(entry)
            if not layout.is_udemy:
                drop_labels(entry)
        self.keys = KeyColumn(layout, self.entries, asked_keys)
        counts = Counter(len(entry.options) for entry in self.entries)
        self.usual_count = max(counts, key=lambda count: (counts[count], -count), default=0)
        self.used = {column.index for column in layout.columns if column.role != "ignore"}
        headed = len(layout.header.cells) if layout.header else len(layout.columns)
        self.width = max(headed, max(self.used, default=0) + 1)
        longer = sum(len(row.cells) > self.width for row in layout.rows)
        self.may_be_shifted = not layout.table.name and longer <= max(1, len(layout.rows) / 2)

    def read(self, findings: Findings) -> None:
        name = self.layout.table.name
        for warning in self._warnings():
            findings.warn(f'sheet "{name}"' if name else "file", warning)
        self._leave_out_other_rows(findings)
        for entry in self.entries:
            excerpt = self._excerpt(entry)
            where = self.layout.table.place(entry.row)
            warn = partial(findings.warn, where)
            doubts = self._doubts(entry)
            try:
                self._check_row(entry, warn)
                question = self._question(entry, where, warn, doubts.append)
                if not self.exact:
                    question = from_cells(question, warn, udemy=self.layout.is_udemy)
                findings.add(doubted(question, *doubts), excerpt)
            except InputError as error:
                findings.skip(where, str(error), excerpt, _without_a_key(entry))

    def _doubts(self, entry: Entry) -> list[str]:
        doubts = left_out_parts(self.layout.having("ignore"), entry.row)
        if self.layout.guess:
            doubts.append(Doubt("The columns were guessed, and nobody has confirmed them."))
        cells = [entry.row.cell(column.index) for column in self.layout.having("options")]
        if len(entry.options) > self.usual_count and any(map(is_parted_at_commas, cells)):
            doubts.append(
                Doubt("It has more options than most. One may have been split at a comma.")
            )
        return doubts

    def _excerpt(self, entry: Entry) -> str:
        """Each cell on a line of its own, after its column's header."""
        return entry.row.source or "\n".join(
            f"{column.header or column.letter}: {cell}"
            for row in (entry.row, *entry.more_rows)
            for column, cell in zip(self.layout.columns, row.cells, strict=False)
            if cell
        )

    def _leave_out_other_rows(self, findings: Findings) -> None:
        table, header = self.layout.table, self.layout.header
        used = {row.number for entry in self.entries for row in (entry.row, *entry.more_rows)}
        for row in table.rows:
            if row.number not in used and not is_furniture(row, header):
                findings.leave_out(table.place(row), row.text)

    def _warnings(self) -> list[str]:
        layout = self.layout
        unread = [
            f"{column.letter} {quoted(column.header)}" if column.header else column.letter
            for column in layout.having("ignore")
            if any(row.cell(column.index) for row in layout.rows)
        ]
        warnings = [*layout.table.warnings, layout.guess, self.keys.warning]
        if unread:
            warnings.append(
                _("These columns were not imported: %(columns)s.") % {"columns": ", ".join(unread)}
            )
        if layout.header and (top := layout.table.rows[0]).number < layout.header.number:
            warnings.append(
                _("The text above the header was left out: %(text)s.")
                % {"text": quoted(" ".join(top.cells))}
            )
        return [warning for warning in warnings if warning]

    def _check_row(self, entry: Entry, warn: kinds.Warn) -> None:
        row = entry.row
        if row.problem:
            raise InputError(row.problem)
        if self.may_be_shifted and len(row.cells) > self.width:
            message = ngettext(
                "The row has %(count)s cell and the header has %(width)s. Put quotation marks "
                "around text that contains the separator.",
                "The row has %(count)s cells and the header has %(width)s. Put quotation marks "
                "around text that contains the separator.",
                len(row.cells),
            )
            raise InputError(message % {"count": len(row.cells), "width": self.width})
        if not entry.fields["stem"]:
            raise InputError(_("The row has no question text."))
        dated = [self.layout.columns[at].role for at in row.dates if at in self.used]
        if set(dated) - {"reviewed_on"}:
            warn(
                _("A cell has a date. Check that it was not typed as something else, such as 1/2.")
            )

    def _question(self, entry: Entry, where: str, warn: kinds.Warn, doubt: kinds.Warn) -> Question:
        fields = dict(entry.fields)
        stated = kinds.stated_type(fields.pop("type", ""), warn)
        if stated == "multiple" and len(self.layout.having("right_option")) == 1:
            stated = "choice"  # beside one correct answer, "multiple" is short for multiple choice
        tolerance = fields.pop("tolerance", "")
        marks = {flag: fields.pop(role, "") for role, flag in _OPTION_MARKS.items()}
        if not (stated or self.exact) and _is_an_order(entry):
            stated = "ordering"
            warn(str(kinds.TAKEN_AS_ORDER))
        if any(entry.texts):
            right = self._right(entry, stated, warn, doubt)
            options = self._options(entry, stated, right, marks, warn)
        else:
            answers = [each for key in entry.keys for each in keys.listed(key) or [key]]
            if tolerance:
                stated, answers = "numerical", [f"{each} ± {tolerance}" for each in answers]
            if self.layout.options and not stated and answers and self._is_label(answers[0]):
                stated = "choice"
            stated, options = kinds.typed_answers(stated, answers)
        kind = kinds.settled(stated, options, warn)
        kinds.check_count(fields["stem"], options, warn)
        return Question(type=kind, options=options, where=where, **kinds.details(fields, warn))

    def _options(
        self,
        entry: Entry,
        stated: str,
        right: keys.Positions,
        marks: dict[str, str],
        warn: kinds.Warn,
    ) -> list[Option]:
        flags = {
            flag: keys.by_letters(text, entry.texts) or keys.by_numbers(text, entry.texts)
            for flag, text in marks.items()
            if text
        }
        options = []
        for at, cells in enumerate(entry.options):
            if not (cells["text"] or cells.get("match")):
                if cells.get("rationale"):
                    warn(_("A rationale beside an empty option was left out."))
                continue
            option = Option(
                text=cells["text"],
                correct=at in right,
                rationale=cells.get("rationale", ""),
                match=cells.get("match", ""),
                pinned=at in flags.get("pinned", ()),
                trap=at in flags.get("trap", ()),
            )
            if stated == "numerical":
                number = kinds.number_option(f"{option.text} ± {cells.get('tolerance') or 0}")
                option = option.model_copy(
                    update={"text": number.text, "tolerance": number.tolerance}
                )
            options.append(option)
        if stated == "ordering" and entry.keys and not self.exact:
            return _in_order(options, entry)
        return options

    def _right(
        self, entry: Entry, stated: str, warn: kinds.Warn, doubt: kinds.Warn
    ) -> keys.Positions:
        if stated in ("ordering", "matching") and not (self.exact and entry.keys):
            if stated == "matching" and entry.keys:
                warn(
                    _(
                        "The answer key of a matching question was left out. Its rows give the "
                        "pairs."
                    )
                )
            return keys.NONE
        right = ticked(entry) | self.keys.positions(entry, warn, doubt)
        if stated in ("short", "numerical") and not right:
            return frozenset(range(len(entry.options)))
        if not (right or self.has_key):
            raise InputError(str(_NO_KEY_COLUMN))
        return right

    def _is_label(self, answer: str) -> bool:
        """Whether a row without options has a key like those of the rows that have some."""
        if self.keys.reading.startswith("numbers") and len(answer) == 1 and answer.isdecimal():
            return int(answer) <= len(self.layout.options)
        return len(answer) == 1 and answer.upper() in "ABCDE"


def _without_a_key(entry: Entry) -> Question:
    """Return what is known of a row that was skipped."""
    options = [
        Option(text=cells["text"], rationale=cells.get("rationale", ""))
        for cells in entry.options
        if cells["text"]
    ]
    fields = {name: text for name, text in entry.fields.items() if name in Question.model_fields}
    fields.pop("type", None)
    details = {"stem": "", **kinds.details(fields, lambda reason: None)}
    return Question(type="single", options=options, **details)


def _is_an_order(entry: Entry) -> bool:
    texts, key = [text for text in entry.texts if text], " ".join(entry.keys)
    return keys.is_rearranged(keys.as_steps(key, texts)) and not keys.by_text(key, texts)


def _in_order(options: list[Option], entry: Entry) -> list[Option]:
    """The key of an ordering question lists its options in their correct order."""
    order = keys.as_steps(" ".join(entry.keys), [option.text for option in options])
    if not order:
        raise InputError(
            _(
                "The answer key of an ordering question must list every option once, such as C, "
                "A, B."
            )
        )
    return [options[at] for at in order]
