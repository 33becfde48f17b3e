"""How a sheet's keys are written. With options 1, 2 and 4, only the whole column explains "2"."""

from collections import Counter
from collections.abc import Iterable, Sequence

from courseiva.errors import InputError
from courseiva.translation import gettext as _
from courseiva.translation import gettext_lazy, ngettext
from questions.formats import keys, kinds
from questions.formats.findings import Doubt, quoted
from questions.formats.sheet_mapping import KEY_READINGS
from questions.formats.sheets.entries import Entry
from questions.formats.sheets.headers import meaning
from questions.formats.sheets.layout import Layout

_NUMBERS = _FROM_1, _FROM_0 = "numbers", "numbers_from_0"
_ROWS_FOR_EACH_PROOF = 50  # among more rows, a single key may be a slip
_MAY_BE_OPTION = gettext_lazy(
    'If that column has the correct option and no other column has, give it the role "An option '
    'that is always correct" (right_option).'
)
_HOW_TO_SAY = gettext_lazy("Choose how answer keys are read, in the preview or with --keys.")


class KeyColumn:
    def __init__(self, layout: Layout, entries: Sequence[Entry], asked: str) -> None:
        self.asked = asked
        self.unused = [
            each.index for each in layout.having("ignore") if meaning(each.header).role == "key"
        ]
        self.warning = ""
        self.doubt = ""  # about every key in the column
        self.example = ""  # of what the doubt is
        self.readings = [asked]  # more than one where they fit the column equally well
        if asked == "auto":
            self.readings = self._best(layout, entries)

    @property
    def reading(self) -> str:
        return self.readings[0] if len(self.readings) == 1 else "auto"

    @property
    def explained(self) -> str:
        if not self.readings:
            return _sentences(
                _("No answer key names an option by letter, number or text."), _MAY_BE_OPTION
            )
        return _("Answer keys are read as: %(ways)s.") % {"ways": _ways(self.readings)}

    def _best(self, layout: Layout, entries: Sequence[Entry]) -> list[str]:
        fitting = [_fitting(entry) for entry in entries]
        fits = Counter(name for found in fitting for name in found)
        headers = " ".join(kinds.squashed(column.header) for column in layout.having("key"))
        stated = "numbers" if layout.is_udemy or "correctnumbers" in headers else ""
        stated = "letters" if "letter" in headers else stated
        stated = "numbers_from_0" if layout.counts_from_0 else stated
        counting, is_proven = _counting(fitting, stated, is_index="ind" in headers)
        del fits[_FROM_1 if counting == _FROM_0 else _FROM_0]
        best = [name for name in keys.READINGS if fits[name] == max(fits.values(), default=-1)]
        best = [stated] if fits[stated] else best
        keyed = sum(bool(entry.keys and any(entry.texts)) for entry in entries)
        if best and (named := sum(map(bool, fitting))) < keyed / 2:
            few = ngettext(
                "Only %(count)s of %(total)s answer keys names an option.",
                "Only %(count)s of %(total)s answer keys name an option.",
                named,
            )
            self.warning = _sentences(few % {"count": named, "total": keyed}, _MAY_BE_OPTION)
            self.doubt = Doubt(
                "Most answer keys name no option. They may have been read from another column."
            )
        elif counting in best and not is_proven:
            first = 0 if counting == _FROM_0 else 1
            guess = _("Answer keys were counted from %(first)s, which is a guess.")
            self.warning = _sentences(guess % {"first": first}, _HOW_TO_SAY)
            self.doubt = Doubt(
                "The file does not show whether its answer keys count from 0 or from 1."
            )
            self.example = _example(entries)
        elif best == [_FROM_0] and not stated:
            self.warning = _sentences(
                _("Some answer keys are 0, so all were counted from 0."), _HOW_TO_SAY
            )
        return best

    def positions(
        self, entry: Entry, warn: kinds.Warn, doubt: kinds.Warn | None = None
    ) -> keys.Positions:
        doubt = doubt or warn
        if self.asked == "first":
            return frozenset({0})
        if not entry.keys:
            return keys.NONE
        fitting = _fitting(entry)
        found = {name: fitting[name] for name in self.readings if name in fitting}
        key = quoted(", ".join(entry.keys))
        if not found and self.asked == "auto":
            # A number that is out of range is a slip, not a change in how the column counts.
            barred = _NUMBERS if set(self.readings) & set(_NUMBERS) else _NUMBERS[1:]
            found = {name: each for name, each in fitting.items() if name not in barred}
            if len(set(found.values())) == 1:
                warn(
                    _("Unlike the others, this answer key was read as: %(way)s.")
                    % {"way": KEY_READINGS[min(found)]}
                )
                if "text" not in found:
                    doubt(Doubt("Its answer key is written differently from the others."))
        if not found:
            message = _("The answer key %(key)s names none of the options.") % {"key": key}
            raise InputError(_sentences(message, self.explained))
        if len(set(found.values())) > 1:
            message = _("The answer key %(key)s can be read in several ways: %(ways)s.")
            raise InputError(_sentences(message % {"key": key, "ways": _ways(found)}, _HOW_TO_SAY))
        right = next(iter(found.values()))
        if (second := self._second_key(entry)) and second != right:
            doubt(Doubt("Another column gives a different answer."))
        elif self.doubt and not second:
            doubt(self.doubt)
        return right

    def _second_key(self, entry: Entry) -> keys.Positions:
        """Return what an unused answer column says, as "Answer" may beside "Correct index"."""
        cells = (entry.row.cell(index) for index in self.unused)
        found = (
            keys.by_text(cell, entry.texts) or keys.by_letters(cell, entry.texts)
            for cell in cells
            if cell and not cell.isdigit()
        )
        return next(filter(None, found), keys.NONE)


def _sentences(*parts: object) -> str:
    return " ".join(map(str, parts))


def _ways(readings: Iterable[str]) -> str:
    return "; ".join(str(KEY_READINGS[name]) for name in readings)


def _fitting(entry: Entry) -> dict[str, keys.Positions]:
    texts, fitting = entry.texts, {}
    for name, read in keys.READINGS.items():
        found = [read(key, texts) for key in entry.keys]
        if found and all(found):
            fitting[name] = keys.NONE.union(*found)
    return fitting


def _counting(
    fitting: Sequence[dict[str, keys.Positions]], stated: str, *, is_index: bool
) -> tuple[str, bool]:
    """Return whether numbers count from 0 or from 1, and whether the sheet proves it.

    Only a 0 proves the one, and only a key that would name no option from 0 proves the other.
    Headers such as "Option 1" prove nothing: programs put an index from 0 beside them.
    """
    zeros = sum(0 in found.get(_FROM_0, ()) for found in fitting)
    lasts = sum(_FROM_1 in found and _FROM_0 not in found for found in fitting)
    if stated in _NUMBERS:
        counting = stated
    else:
        counting = _FROM_0 if zeros > lasts or (is_index and not lasts) else _FROM_1
    proof, against = (zeros, lasts) if counting == _FROM_0 else (lasts, zeros)
    is_shown = proof * _ROWS_FOR_EACH_PROOF >= sum(counting in found for found in fitting)
    return counting, not against and (counting == stated or is_shown)


def _example(entries: Sequence[Entry]) -> str:
    """Return one row's key as read in both ways, for the author to choose between."""
    for entry in entries:
        found = _fitting(entry)
        if all(name in found for name in _NUMBERS):
            one, zero = (quoted(entry.texts[min(found[name])]) for name in _NUMBERS)
            told = _(
                "The answer to %(question)s is %(one)s if answer keys count from 1, and "
                "%(zero)s if they count from 0."
            )
            return told % {"question": quoted(entry.fields["stem"]), "one": one, "zero": zero}
    return ""
