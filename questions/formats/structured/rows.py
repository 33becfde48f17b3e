"""Questions as the rows of a sheet, whose headers are the names that the file uses."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from courseiva.files import limits
from courseiva.files.rows import Row, Table, column_letter, filled
from courseiva.translation import gettext
from questions.formats.kinds import squashed, too_many_options, truth
from questions.formats.markup.text import fence
from questions.formats.sheets.headers import meaning
from questions.formats.structured.options import Choice, choices_in, text_of
from questions.formats.structured.question_objects import Found
from questions.formats.structured.values import Computed, Fields, Items, Null, Value

_OPTIONS = "Options"
_TEXTS = ("stem", "explanation", "trap", "topic")
_ESSENTIAL = ("stem", "option", "options", "wrong_options", "answer", "wrong", "key")
_BEFORE_STEM = ("passage", "context", "scenario")
_CODE = ("code", "codesnippet", "snippet", "codeblock", "questioncode")


@dataclass
class _Flat:
    cells: dict[str, str] = field(default_factory=dict)
    choices: list[Choice] = field(default_factory=list)
    keys: dict[str, list[str]] = field(default_factory=dict)
    problem: str = ""


def as_table(found: Sequence[Found]) -> Table:
    if all(not isinstance(each.value, Fields) for each in found):
        rows = [_row(at, each.value, list(_leaves(each.value))) for at, each in enumerate(found)]
        return Table("", filled(rows))
    flats = [_flattened(each.value) for each in found]
    _name_keys_by_letter(flats)
    has_groups = len({each.group for each in found}) > 1
    for each, flat in zip(found, flats, strict=True):
        _finish(flat, each.topic or (each.group if has_groups else ""))
    headers = list(dict.fromkeys(name for flat in flats for name in flat.cells))
    rows = [
        _row(at, each.value, [flat.cells.get(name, "") for name in headers], flat.problem)
        for at, (each, flat) in enumerate(zip(found, flats, strict=True))
    ]
    return Table("", filled([Row(1, tuple(headers)), *rows]), is_headed=True)


def _row(at: int, value: Value, cells: list[str], problem: str = "") -> Row:
    place = f"item {at + 1}" if isinstance(value, str) else f"item {at + 1} (line {value.line})"
    source = value if isinstance(value, str) else value.source
    if any(isinstance(cell, Computed) for cell in cells):
        problem = gettext("The question is computed by code, and code is never run.")
    if problem and not any(cells):
        cells = [source[:100]]  # or the row would pass for a blank one
    return Row(at + 2, tuple(cells), problem, place=place, source=source)


def _leaves(value: Value) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    else:
        for item in value.values() if isinstance(value, Fields) else value:
            yield from _leaves(item)


def _flattened(value: Value) -> _Flat:
    flat = _Flat()
    if not isinstance(value, Fields):
        flat.problem = gettext("This item of the list is not written out as a question.")
        return flat
    _add_fields(flat, value)
    return flat


def _add_fields(flat: _Flat, fields: Fields) -> None:
    if fields.repeated:
        message = gettext(
            "The field “%(name)s” is given twice. The start of a new item may be missing."
        )
        flat.problem = message % {"name": fields.repeated}
    # What is plainly a list of options is taken first, and unknown names last.
    order = {"options": 0, "option": 0, "ignore": 2}
    for name in sorted(fields, key=lambda name: order.get(meaning(name).role, 1)):
        _add(flat, name, fields[name], fields)


def _add(flat: _Flat, name: str, value: Value, beside: Fields) -> None:
    role = meaning(name).role
    if isinstance(value, Null):
        return
    if any(isinstance(leaf, Computed) for leaf in _leaves(value)):
        if role in _ESSENTIAL:
            message = gettext("“%(name)s” is computed by code, and code is never run.")
            flat.problem = message % {"name": name}
        elif isinstance(value, str):
            flat.cells[f"({name})"] = str(value)  # reported as a column that is not imported
    elif not flat.choices and (choices := _as_options(name, value, beside)):
        flat.choices = choices
    elif role == "key" and not isinstance(value, Fields):
        flat.keys[name] = [text_of(each) for each in value] if isinstance(value, Items) else [value]
    elif isinstance(value, str):
        flat.cells.setdefault(name, value)
    elif isinstance(value, Fields):
        _add_object(flat, name, value)
    else:
        _add_list(flat, name, list(map(text_of, value)))


def _add_list(flat: _Flat, name: str, texts: list[str]) -> None:
    role = meaning(name).role
    if role in ("wrong", "wrong_options"):
        flat.cells["Incorrect answers"] = json.dumps(texts, ensure_ascii=False)
    elif role == "explanation" and squashed(name).endswith("s") and len(texts) == len(flat.choices):
        pairs = zip(flat.choices, texts, strict=True)
        flat.choices = [choice._replace(explanation=text) for choice, text in pairs]
    else:
        flat.cells.setdefault(name, "\n".join(texts))


def _add_object(flat: _Flat, name: str, value: Fields) -> None:
    role = meaning(name).role
    by_option = {meaning(inner).label: text_of(item) for inner, item in value.items()}
    if flat.choices and value and None not in by_option and 0 not in by_option:
        notes = [by_option.get(at + 1, "") for at in range(len(flat.choices))]
        if role == "key":
            marked = (at for at, note in enumerate(notes) if note and truth(note) is not False)
            flat.keys[name] = list(map(column_letter, marked))
        else:
            pairs = zip(flat.choices, notes, strict=True)
            flat.choices = [choice._replace(explanation=note) for choice, note in pairs]
    elif role in _TEXTS and not any(meaning(inner).role != "ignore" for inner in value):
        flat.cells.setdefault(name, text_of(value))
    else:  # "explanation": {"text": …} is the explanation, not the question's text
        named = Fields(
            (name if role in (*_TEXTS, "key") and meaning(inner).role == "stem" else inner, item)
            for inner, item in value.items()
        )
        _add_fields(flat, named)


def _as_options(name: str, value: Value, beside: Fields) -> list[Choice]:
    role, choices = meaning(name).role, choices_in(value)
    if role in ("options", "option") or len(choices) < 2:
        return choices if role in ("options", "option") else []
    others = {meaning(each).role for each in beside if each != name}
    if others & {"option", "answer", "wrong", "wrong_options"}:
        return []
    if any(choice.correct for choice in choices):
        return choices if role in ("key", "ignore") else []
    # Beside another key, "answers" and "a" list the options. Alone, they are what to type.
    is_other_key = "key" in others or any(choice.labels for choice in choices)
    is_answers = squashed(name) in ("answers", "answer", "a", "ans")
    is_unknown = role == "ignore" and squashed(name) not in ("tags", "keywords", "hints", "images")
    return choices if is_other_key and (is_answers or is_unknown) else []


def _name_keys_by_letter(flats: Sequence[_Flat]) -> None:
    """Keys that use the options' own ids become letters, if all the file's keys do."""
    for name in {name for flat in flats for name in flat.keys}:
        keyed = [flat for flat in flats if flat.keys.get(name) and flat.choices]
        letters = [_letters(flat.keys[name], flat.choices, name) for flat in keyed]
        if all(letters):
            for flat, found in zip(keyed, letters, strict=True):
                flat.keys[name] = [", ".join(found)]


def _letters(keys: list[str], choices: list[Choice], name: str) -> list[str]:
    if len(keys) == len(choices) and all(truth(key) is not None for key in keys):
        return [column_letter(at) for at, key in enumerate(keys) if truth(key)]
    if "ind" in squashed(name) or "idx" in squashed(name):
        return []
    named = [[at for at, each in enumerate(choices) if key in each.labels] for key in keys]
    return [column_letter(at) for (at,) in named] if all(len(n) == 1 for n in named) else []


def _finish(flat: _Flat, topic: str) -> None:
    cells = flat.cells
    roles = {name: meaning(name) for name in cells}
    stems = sorted((n for n in roles if roles[n].role == "stem"), key=lambda n: roles[n].rank)
    for name in list(cells) if stems else ():
        if cells[name].strip() and squashed(name) in _BEFORE_STEM:
            cells[stems[0]] = f"{cells.pop(name)}\n\n{cells[stems[0]]}"
        elif squashed(name) in _CODE and len(cells[name].split()) > 1:  # one word is an id
            code = cells.pop(name).strip("\n")
            cells[stems[0]] += "\n\n" + (code if code.startswith("```") else fence(code))
    if len(flat.choices) > limits.MAX_OPTIONS:
        flat.problem = too_many_options()
    elif flat.choices:
        cells[_OPTIONS] = _cell(flat.choices)
    for name, keys in flat.keys.items():
        listed = keys[0] if len(keys) == 1 else json.dumps(keys, ensure_ascii=False)
        cells[name] = listed if keys else ""
    if topic and not any(each.role == "topic" for each in roles.values()):
        cells["topic"] = topic


def _cell(choices: list[Choice]) -> str:
    if not any(choice.correct or choice.explanation for choice in choices):
        return json.dumps([choice.text for choice in choices], ensure_ascii=False)
    described = [
        {name: text for name, text in zip(Choice._fields, choice[:3], strict=False) if text}
        | {"text": choice.text}
        for choice in choices
    ]
    return json.dumps(described, ensure_ascii=False)
