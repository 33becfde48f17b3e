"""Reading a sheet of redirects."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from courseiva.errors import InputError
from courseiva.files.tables import Row, read_table
from questions.blueprints.lookups import exam_by_code
from questions.catalog import redirects
from questions.formats import kinds
from questions.models import Redirect

_COLUMNS = kinds.vocabulary(
    old="old oldaddress oldurl oldpath from fromurl redirectfrom source sourceurl",
    new="new newaddress newurl newpath to tourl redirectto target targeturl destination",
    exam="exam examcode",
    question="question questionid",
)
_ERRORS_SHOWN = 10


def read(data: bytes) -> tuple[list[Redirect], Sequence[str]]:
    """Return a file's redirects, unsaved, and any warnings. Raises InputError for any bad row."""
    table = read_table(data)
    columns, rows = _columns_and_rows(table.rows)
    reader, errors = _Reader(columns), []
    for row in rows:
        try:
            reader.add(row)
        except InputError as error:
            errors.append(_("Row %(row)d: %(error)s") % {"row": row.number, "error": error})
    if (more := len(errors) - _ERRORS_SHOWN) > 0:
        told = ngettext("%(more)d more row has an error.", "%(more)d more rows have errors.", more)
        errors[_ERRORS_SHOWN:] = [told % {"more": more}]
    if errors:
        raise InputError("\n".join(errors))
    if not reader.found:
        raise InputError(_("The file has no redirects."))
    return list(reader.found.values()), table.warnings


def _columns_and_rows(rows: Sequence[Row]) -> tuple[dict[str, int], Sequence[Row]]:
    """Return the columns and the rows. Without a header, old and new are the first two columns."""
    for place, row in enumerate(rows[:10]):
        if any(cell.startswith(("/", "http")) for cell in row.cells):
            break
        names = _names_in(row)
        if "old" in names:
            return names, [each for each in rows[place + 1 :] if each.cells != row.cells]
    return {"old": 0, "new": 1}, rows


def _names_in(row: Row) -> dict[str, int]:
    names = (_COLUMNS.get(kinds.squashed(cell)) for cell in row.cells)
    return {name: column for column, name in enumerate(names) if name}


class _Reader:
    def __init__(self, columns: dict[str, int]) -> None:
        self.columns = columns
        self.found: dict[str, Redirect] = {}
        self._ids_by_exam: dict[str, dict[str, int]] = {}

    def add(self, row: Row) -> None:
        if row.problem:
            raise InputError(row.problem)
        old, new, exam, ref = (
            row.cell(self.columns[name]) if name in self.columns else ""
            for name in ("old", "new", "exam", "question")
        )
        if redirects.is_same_page(old, new):
            return
        redirect = Redirect(old_path=redirects.old_path_of(old))
        if new:
            redirect.new_address = redirects.checked_target(new)
        elif exam and ref:
            redirect.question_id = self._question(exam, ref)
        else:
            raise InputError(_("It needs a new address, or an exam and a question id."))
        first = self.found.setdefault(redirect.old_path, redirect)
        if (first.new_address, first.question_id) != (redirect.new_address, redirect.question_id):
            raise InputError(_("An earlier row sends “%(address)s” elsewhere.") % {"address": old})

    def _question(self, code: str, ref: str) -> int:
        if code not in self._ids_by_exam:
            self._ids_by_exam[code] = dict(exam_by_code(code).questions.values_list("ref", "pk"))
        if ref not in self._ids_by_exam[code]:
            told = _("%(exam)s has no question with the id “%(id)s”.")
            raise InputError(told % {"exam": code, "id": ref[:80]})
        return self._ids_by_exam[code][ref]
