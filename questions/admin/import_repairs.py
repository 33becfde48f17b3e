"""The buttons and the form with which an author repairs questions in the preview of an import."""

from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from pydantic import TypeAdapter, ValidationError

from courseiva.errors import InputError
from questions.admin.fields import Text
from questions.formats import kinds
from questions.importing.pieces import Piece
from questions.importing.repairs import Repair, Wording, repaired
from questions.lint import flaws
from questions.records import Option
from questions.types import TYPES

_LIST = TypeAdapter(list[Repair])
_SPARE_ROWS, _FEWEST_ROWS = 1, 4


class PieceForm(forms.Form):
    """A question's text, options and key."""

    prefix = "fix"
    stem = Text(label=gettext_lazy("Question text"))
    type = forms.ChoiceField(label=gettext_lazy("Type"))
    topic = forms.CharField(
        label=gettext_lazy("Topic"), widget=forms.TextInput({"dir": "auto"}), required=False
    )
    explanation = Text(label=gettext_lazy("Explanation"))

    def __init__(self, piece: Piece, data: QueryDict | None = None) -> None:
        self.piece, self.draft = piece, piece.draft
        own = "choice" if self.draft.type in kinds.CHOICES else self.draft.type
        initial = self.draft.model_dump(include={"stem", "topic", "explanation"}) | {"type": own}
        super().__init__(data, initial=initial)
        names = (own,) if self.draft.data else dict.fromkeys(("choice", "short", "ordering", own))
        self.fields["type"].choices = [  # type: ignore[attr-defined]
            (name, _("Multiple choice") if name == "choice" else TYPES[name].label)
            for name in names
        ]
        spare = max(_SPARE_ROWS, _FEWEST_ROWS - len(self.draft.options))
        self.options = [*self.draft.options, *[Option()] * spare]
        used = TYPES[self.draft.type].editor_fields
        self.parts = ["text", *(name for name in ("correct", "match") if name in used)]
        if own == "ordering":  # which may be a misread choice question
            self.parts.append("correct")
        if any(option.rationale for option in self.options):
            self.parts.append("rationale")
        for number, option in enumerate(self.options, 1):
            for name, field in _option_fields(number).items():
                if name in self.parts:
                    self.fields[f"{name}{number}"] = field
                    self.initial[f"{name}{number}"] = getattr(option, name)

    @property
    def rows(self) -> list[dict[str, forms.BoundField]]:
        numbers = range(1, len(self.options) + 1)
        return [{name: self[f"{name}{number}"] for name in self.parts} for number in numbers]

    @property
    def places_to_split(self) -> list[tuple[int, str]]:
        lines = self.piece.excerpt.strip("\n").split("\n") if self.piece.is_typed else []
        return [(at, Truncator(line).chars(70)) for at, line in enumerate(lines) if at and line]

    def clean(self) -> None:
        if self.errors:
            return
        given, options = self.cleaned_data, []
        for number, option in enumerate(self.options, 1):
            typed = option.model_copy(update={n: given[f"{n}{number}"] for n in self.parts})
            if typed.text or typed.match:
                options.append(typed)
        fields = {name: given[name] for name in ("stem", "explanation", "topic")}
        try:
            wording = Wording(type=self._type(given["type"], options), options=options, **fields)
        except InputError as error:
            raise forms.ValidationError(str(error)) from error
        if errors := flaws.errors(self.draft.model_copy(update=dict(wording))):
            raise forms.ValidationError(errors)
        given["wording"] = wording

    def _type(self, chosen: str, options: list[Option]) -> str:
        if chosen != "choice":
            return chosen
        before, now = (sum(o.correct for o in each) for each in (self.draft.options, options))
        # "Select all that apply" may have one correct option.
        stays_multiple = self.draft.type == "multiple" and before == now
        return kinds.settled("multiple" if stays_multiple else "", options, lambda reason: None)


def _option_fields(number: int) -> dict[str, forms.Field]:
    fields = {
        "text": (Text(rows=1), _("Option %(number)d")),
        "match": (Text(rows=1), _("Match of option %(number)d")),
        "rationale": (Text(rows=1), _("Rationale of option %(number)d")),
        "correct": (forms.BooleanField(required=False), _("Option %(number)d is correct")),
    }
    for field, label in fields.values():
        field.widget.attrs["aria-label"] = label % {"number": number}
    fields["rationale"][0].widget.attrs["placeholder"] = _("Rationale")
    return {name: field for name, (field, _label) in fields.items()}


class Repairs:
    """The repairs that a preview holds, with the one that was just asked for."""

    def __init__(self, data: QueryDict) -> None:
        self.data = data
        try:
            self.done = _LIST.validate_json(data.get("repairs") or "[]")
        except ValidationError as error:
            raise InputError(_("Your fixes could not be read. Reload the page.")) from error
        self.form: PieceForm | None = None  # of the piece that is open

    def after_the_button(self, read: list[Piece], shown: list[Piece]) -> list[Piece]:
        """Return the pieces as they now are. `shown` are those `read`, with the earlier repairs."""
        if "_undo" in self.data:
            del self.done[-1:]
            return repaired(read, self.done)
        new = [*self._edit(shown), *self._asked_for(shown)]
        self.done += new
        pieces = repaired(shown, new)
        opened = self.data.get("_fix") or self.data.get("_join")
        if not self.form and (piece := _find(pieces, opened)):
            self.form = PieceForm(piece)
        return pieces

    def _edit(self, pieces: list[Piece]) -> list[Repair]:
        """What was typed into the open form is kept, whichever button was pressed."""
        handle = self.data.get("editing")
        piece = _find(pieces, handle)
        if not piece or {"_cancel", "_split"} & self.data.keys():
            return []
        form = PieceForm(piece, self.data)
        if "_save" not in self.data and not (handle == piece.handle and form.has_changed()):
            return []
        if form.is_valid():
            return [Repair(action="edit", key=piece.key, wording=form.cleaned_data["wording"])]
        if _find(pieces, self.data.get("_drop") or self.data.get("_join")) is not piece:
            self.form = form
        return []

    def _asked_for(self, pieces: list[Piece]) -> list[Repair]:
        data = self.data
        if piece := _find(pieces, data.get("_accept")):
            reading = str(data["_accept"]).partition(":")[2]
            return [Repair(action="accept", key=piece.key, reading=reading)]
        if piece := _find(pieces, data.get("_drop")):
            return [Repair(action="drop", key=piece.key)]
        if (piece := _find(pieces, data.get("_join"))) and (other := _after(pieces, piece)):
            return [Repair(action="join", key=piece.key, other=other.key)]
        line = data.get("split_at", "")
        if (piece := _find(pieces, data.get("_split"))) and line.isdecimal() and len(line) < 9:
            return [Repair(action="split", key=piece.key, line=int(line))]
        return []

    def context(self, pieces: list[Piece]) -> dict[str, Any]:
        return {
            "repairs": _LIST.dump_json(self.done, exclude_defaults=True).decode(),
            "repair_count": len(self.done),
            "fixing": self.form,
            "following": self.form and _after(pieces, self.form.piece),
        }


def _find(pieces: list[Piece], handle: str | None) -> Piece | None:
    key = (handle or "").partition(":")[0]
    return next((piece for piece in pieces if piece.key == key), None) if key else None


def _after(pieces: list[Piece], piece: Piece) -> Piece | None:
    at = [each.key for each in pieces].index(piece.key)
    return pieces[at + 1] if at + 1 < len(pieces) else None
