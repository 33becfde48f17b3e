"""Reading real exam results from a sheet, in English, Spanish or Portuguese."""

import re
import unicodedata
from collections.abc import Collection
from datetime import date
from decimal import Decimal
from itertools import takewhile
from typing import NamedTuple

from analytics.history_files.times import UnclearTimeError, read_times
from courseiva.errors import InputError
from courseiva.files.rows import Columns
from courseiva.files.tables import Row, Table, read_table, read_tables
from courseiva.translation import gettext as _
from courseiva.translation import gettext_lazy, pgettext

MOST_RESULTS = 5_000

_WHO = "(learner|student|participant|candidate|user)?"
_EXAM = "(exam|test|real|final)?"
# Spanish and Portuguese put these after the noun: "correo del alumno", "data da prova".
_OF_WHOM = "((del?|dela|d[oa])?(estudi?ante|alum?n[oa]|participante|candidat[oa]|usuari[oa]))?"
_OF_EXAM = "((del?|dela|d[oa])?(examen?|prueba|prova|teste)(real|final)?|final|total)?"
_MAIL = "((direccion|endereco)de)?(e?mail|correo(electronico)?|correio(eletronico)?)"
# For each column, the titles that it may have, without accents or spaces: the surest first.
_TITLES = {
    "email": [
        f"{_WHO}e?mail(address)?|{_MAIL}{_OF_WHOM}",
        "(work|primary|company|business)e?mail(address)?",
        f"{_MAIL}(corporativo|profesional|profissional|institucional|detrabajo)",
    ],
    "passed": [
        f"{_EXAM}(result|outcome|passed|pass(or)?fail|pass)",
        f"resultado{_OF_EXAM}|apro[bv]ad[oa]a?((o|ou)?(suspenso|repro[bv]ado))?|apto",
        f"{_EXAM}grade",
        "status|estado|situa(cion|cao)",
        f"calificacion{_OF_EXAM}",
    ],
    "sat": [
        "(exam|test|appointment)date|date(sat|taken|of(the)?exam)",
        "(fecha|data)(del?|dela|d[oa])?(examen?|prueba|prova|teste)(real)?",
        "date|(sat|taken)(on)?",
        "fecha|data",
    ],
    "score": [
        f"{_EXAM}(scaled|total)?score|points|mark",
        f"(puntuacion|puntaje|puntos|nota|pontuacao|pontos){_OF_EXAM}",
        f"calificacion{_OF_EXAM}",
    ],
}
COLUMNS = {
    "email": gettext_lazy("Email"),
    "passed": gettext_lazy("Result"),
    "sat": gettext_lazy("Date"),
    "score": gettext_lazy("Score"),
}
_NEEDED = ("email", "passed", "sat")
# A single "S" or "A" is not read: it can mean "sí" or "suspenso", "aprobado" or "ausente".
_SUCCESS = "(apro[bv]ad|apt|superad)[oa]|aprobo|passou"
_PASSED = re.compile(rf"pass(ed)?|p|yes|y|true|1(\.0)?|sim?|verdadei?ro|{_SUCCESS}")
_FAILED = re.compile(
    r"fail(ed)?|f|no|n|false|0(\.0)?|not passed|did not pass|nao|falso|reprobo|reprovou"
    rf"|(suspens|suspendid|repro[bv]ad|desaprobad|inapt)[oa]|(no|nao) ({_SUCCESS})"
)
_EITHER_GENDER = re.compile(r"(?<=o) ?(/a|\(a\))$")  # "aprobado/a", "aprovado(a)"
_NO_SCORE = {"", "-", "–", "na", "n/a", "n/d", "none", "null"}
_SCORE = re.compile(r"(\d{1,5}(?:[.,]\d+)?(?:e[+-]0\d)?)\s*(?:%|/\s*\d+)?")
_THOUSAND = re.compile(r"^1[, ](?=\d{3}\b)")  # scales end at about 1,000
_ADDRESS = re.compile(r"[^\s<>:;,\"\u200b-\u200f\ufeff]+@[^\s<>;,\"\u200b-\u200f\ufeff]+")


class Line(NamedTuple):
    row: int
    email: str
    sat: date | None = None
    passed: bool = False
    score: Decimal | None = None
    problem: str = ""
    unread_score: str = ""  # the score is optional, so the result is recorded without it

    @property
    def result(self) -> str:
        return result_word(self.passed)


def result_word(passed: bool) -> str:
    """Return the word for a result that pages show, exports hold and this module reads."""
    return pgettext("exam result", "Passed") if passed else pgettext("exam result", "Failed")


def read_results(data: bytes, *, day_first: bool | None = None) -> tuple[list[Line], list[str]]:
    """Read a results file. Return its lines, each with any problem, and notes on the file."""
    table = read_sheet(data)
    return results_in(table, find_columns(table), day_first=day_first)


def read_sheet(data: bytes) -> Table:
    """Return the sheet that looks most like results. Its warnings name the others."""
    sheets = [table for table in read_tables(data) if table.rows and not table.hidden]
    table = max(sheets or [read_table(data)], key=lambda each: _fit(_header_of(each)))
    if len(table.rows) > MOST_RESULTS + 20:
        raise _too_many()
    unread = [
        _("The sheet “%(name)s” was not read.") % {"name": other.name}
        for other in sheets
        if other is not table
    ]
    return table._replace(warnings=(*table.warnings, *unread))


def _too_many() -> InputError:
    told = _("Split the file. It can have at most %(most)d results.")
    return InputError(told % {"most": MOST_RESULTS})


def find_columns(table: Table) -> Columns:
    header = _header_of(table)
    return Columns(header, _columns(header) if header else {})


def results_in(
    table: Table, columns: Columns, *, day_first: bool | None = None
) -> tuple[list[Line], list[str]]:
    """Return the lines in these columns of a sheet, and notes on it."""
    if missing := [str(COLUMNS[name]) for name in _NEEDED if columns.at.get(name) is None]:
        told = _("Select the columns to read. Not found: %(columns)s.")
        raise InputError(told % {"columns": ", ".join(missing)})
    rows = columns.rows_of(table)
    if not rows:
        raise InputError(_("The file has no results below its header."))
    if len(rows) > MOST_RESULTS:
        raise _too_many()
    days = _days({columns.cell(row, "sat") for row in rows}, day_first)
    return [_line(row, columns, days) for row in rows], list(table.warnings)


def _header_of(table: Table) -> Row | None:
    """The row with most of the titles, or else the widest one above the first address."""
    titles = [row for row in table.rows[:20] if "@" not in row.text]
    if any(map(_fit, titles)):
        return max(titles, key=_fit)
    above = takewhile(lambda row: "@" not in row.text, table.rows[:20])
    return max(above, key=lambda row: len(row.cells), default=None)


def _fit(header: Row | None) -> int:
    return len(_columns(header).keys() & _NEEDED) if header else 0


def _columns(header: Row) -> dict[str, int]:
    words = list(map(_title_in, header.cells))
    found: dict[str, int] = {}
    for name, titles in _TITLES.items():
        # The last is the title that the help gives, in whichever language the site is read.
        for title in (*titles, _title_in(str(COLUMNS[name]))):
            for at, word in enumerate(words):
                if re.fullmatch(title, word) and at not in found.values():
                    found.setdefault(name, at)
    return found


def _title_in(cell: str) -> str:
    return re.sub(r"\(.*\)|[\W\d_]", "", _plain(cell))


def _days(texts: Collection[str], day_first: bool | None) -> dict[str, date]:
    """A text that is no date either way round is only its own row's problem."""
    dates = [text for text in texts if _is_date(text, True) or _is_date(text, False)]
    try:
        times = read_times(sorted(dates), day_first=day_first)
    except UnclearTimeError as error:
        told = _(
            "The date “%(text)s” is unclear. Select whether the day or the month comes first, or "
            "write every date like 2026-03-14."
        )
        raise InputError(told % {"text": error.text}) from error
    return {text: time.date() for text, time in times.items() if time}


def _is_date(text: str, day_first: bool) -> bool:
    try:
        return read_times([text], day_first=day_first)[text] is not None
    except UnclearTimeError:
        return False


def _plain(text: str) -> str:
    """Return text in lower case, without accents or extra spaces."""
    letters = (c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return " ".join("".join(letters).lower().split())


def _passed_in(text: str) -> bool | None:
    """Return whether a cell says passed or failed, or None if it says neither."""
    word = _EITHER_GENDER.sub("", _plain(text).strip("¡.!"))
    for passed, known in ((True, _PASSED), (False, _FAILED)):
        if known.fullmatch(word) or word == _plain(result_word(passed)):
            return passed
    return None


def _score_in(text: str) -> Decimal | None:
    """Return the score with the two decimals that are stored, or None if it is not clearly one."""
    found = _SCORE.fullmatch(_THOUSAND.sub("1", _plain(text)))
    if not found or re.fullmatch(r"1\.\d{3}", found[1]):  # one, or a thousand?
        return None
    score = Decimal(found[1].replace(",", "."))
    return Decimal(f"{round(score, 2).normalize():f}") if score < 99_999 else None


def _line(row: Row, columns: Columns, days: dict[str, date]) -> Line:
    cells = {name: columns.cell(row, name) for name in _TITLES}
    addresses = _ADDRESS.findall(cells["email"].lower())
    passed = _passed_in(cells["passed"])
    if row.problem or len(addresses) != 1:
        problem = row.problem or _("The row needs exactly one email address.")
    elif passed is None:
        words = {"passed": result_word(True), "failed": result_word(False)}
        problem = _("The result “%(text)s” is unclear. Write “%(passed)s” or “%(failed)s”.")
        problem %= words | {"text": cells["passed"][:40]}
    elif cells["sat"] not in days:
        problem = _("“%(text)s” is not a date like 2026-03-14.") % {"text": cells["sat"][:40]}
    else:
        score = _score_in(cells["score"])
        unread = "" if score is not None or _plain(cells["score"]) in _NO_SCORE else cells["score"]
        line = Line(row.number, addresses[0], days[cells["sat"]], passed, score)
        return line._replace(unread_score=unread[:40])
    return Line(row.number, cells["email"][:100], problem=problem)
