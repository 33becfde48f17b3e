"""Courseiva's own JSON: the fields of `questions.records`, with nothing lost."""

import json
import re
from collections import defaultdict
from decimal import Decimal
from typing import Any, TypeVar

from pydantic import ValidationError

from courseiva import validation
from courseiva.errors import InputError
from courseiva.files import limits
from courseiva.files.decoding import storable
from courseiva.files.images import inspect_image
from courseiva.translation import gettext, grouped, ngettext
from questions.formats.places import worded_place
from questions.formats.source import Source, Written
from questions.records import Bank, Case, Exam, Note, Objective, Passage, Question, Record

FORMAT = 1
_CHOICE_TYPES = ("single", "multiple", "truefalse")
_START = re.compile(r'\s*\{\s*"')
_EMPTY = re.compile(r"\s*(?:\{\s*\}?|\[\s*\])\s*")
_FORMAT = re.compile(r'"format"\s*:\s*"?[0-9]')
_COMMENTED = re.compile(r'(?:\s*+(?://|#).*+)++\s*+\{\s*+"format"')  # to be refused as JSON

_LARGEST_EXPONENT = 300  # what a JSON number can be trusted to hold

R = TypeVar("R", bound=Record)


def recognises(source: Source) -> bool:
    """JSON that states no format number is another program's."""
    text = source.text
    is_ours = _START.match(text) and _FORMAT.search(text)
    return bool(is_ours or _COMMENTED.match(text) or _EMPTY.fullmatch(text))


def read(source: Source) -> Bank:
    document = _document(source)
    reader = _Reader()
    for field in document.keys() - {"$schema", "format", *Bank.model_fields}:
        reader.unknown[field].append("file")

    exam = None if document.get("exam") is None else reader.must(Exam, document["exam"], "exam")
    cases = reader.each(Case, document, "cases")
    skipped = reader.each(Note, document, "skipped")
    warnings = reader.each(Note, document, "warnings")
    unused = reader.each(Passage, document, "unused")
    questions = []
    for number, given in enumerate(_list(document, "questions"), 1):
        where, excerpt = f"question {number}", _excerpt(given)
        if isinstance(given, dict):
            where += f" ({given['id']})" if given.get("id") else ""
            given |= {"where": where, "excerpt": excerpt}
        try:
            questions.append(reader.record(Question, given, where))
        except InputError as error:
            skipped.append(Note(where=where, reason=str(error), excerpt=excerpt))

    for field, places in sorted(reader.unknown.items()):
        reason = ngettext(
            'The unknown field "%(field)s" was ignored in %(count)s place.',
            'The unknown field "%(field)s" was ignored in %(count)s places.',
            len(places),
        ) % {"field": field, "count": grouped(len(places))}
        warnings.append(Note(where=places[0], reason=reason))
    return Bank(
        exam=exam,
        cases=cases,
        questions=questions,
        skipped=skipped,
        warnings=warnings,
        unused=unused,
    )


def _excerpt(given: Any) -> str:
    if isinstance(given, dict):
        given = {name: value for name, value in given.items() if name != "images"}
    return json.dumps(given, ensure_ascii=False, default=str)


def write(bank: Bank) -> Written:
    document: dict[str, Any] = {"format": FORMAT}
    if bank.exam:
        document["exam"] = _fields(bank.exam)
    if bank.cases:
        document["cases"] = [_fields(case, keep="text_format") for case in bank.cases]
    document["questions"] = [_question_fields(question) for question in bank.questions]
    for name in ("skipped", "warnings", "unused"):
        if notes := getattr(bank, name):
            document[name] = [_fields(note) for note in notes]
    return Written(f"{json.dumps(document, ensure_ascii=False, indent=2)}\n".encode())


def _fields(record: Record, keep: str = "") -> dict[str, Any]:
    """The fields that differ from their defaults, and `keep`, in the record's order."""
    fields = record.model_dump(mode="json", exclude_defaults=True)
    if keep:
        fields[keep] = getattr(record, keep)
    return {name: fields[name] for name in type(record).model_fields if name in fields}


def _question_fields(question: Question) -> dict[str, Any]:
    fields = _fields(question, keep="text_format")
    if question.type in _CHOICE_TYPES:
        fields["options"] = [_fields(option, keep="correct") for option in question.options]
    if question.doubts:
        fields["doubts"] = question.doubts
    return fields


def _document(source: Source) -> dict[str, Any]:
    try:
        document = _tidy(json.loads(source.text, parse_float=Decimal, strict=False), source)
    except json.JSONDecodeError as error:
        message = gettext(
            "The JSON is cut off or broken at line %(line)s, column %(column)s: %(problem)s."
        )
        raise InputError(
            message % {"line": error.lineno, "column": error.colno, "problem": error.msg}
        ) from error
    except RecursionError as error:
        raise limits.too_deep() from error
    except (ValueError, ArithmeticError) as error:
        raise InputError(gettext("The JSON has a number that is too large.")) from error

    if not isinstance(document, dict) or not {"format", "questions"} <= document.keys():
        raise InputError(
            gettext('This JSON is not a bank file, which has "format": 1 and "questions".')
        )
    number = document["format"]
    if type(number) is int and number > FORMAT:
        raise InputError(
            gettext(
                "The file is in format %(number)s, and this site reads format %(known)s. "
                "Upgrade the site to read it."
            )
            % {"number": number, "known": FORMAT}
        )
    if number != FORMAT:
        raise InputError(gettext('"format" must be the number %(number)s.') % {"number": FORMAT})
    return document


def _tidy(value: Any, source: Source, depth: int = 0) -> Any:
    """Drops nulls, which other programs write for "not given", and what cannot be stored."""
    limits.check_depth(depth)
    if isinstance(value, dict):
        given = ((name, item) for name, item in value.items() if item is not None)
        return {storable(name): _tidy(item, source, depth + 1) for name, item in given}
    if isinstance(value, list):
        return [_tidy(item, source, depth + 1) for item in value]
    if isinstance(value, str) and (text := storable(value)) != value:
        source.warn("file", gettext("NUL and broken Unicode characters were removed."))
        return text
    return value


def _list(document: dict[str, Any], name: str) -> list[Any]:
    given = document.get(name, [])
    if not isinstance(given, list):
        raise InputError(gettext('"%(name)s" must be a list.') % {"name": name})
    return given


class _Reader:
    """Turns JSON objects into records, and notes where it found fields that it does not know."""

    def __init__(self) -> None:
        self.unknown: dict[str, list[str]] = defaultdict(list)

    def each(self, kind: type[R], document: dict[str, Any], name: str) -> list[R]:
        listed = enumerate(_list(document, name), 1)
        return [self.must(kind, given, f"{name}, entry {number}") for number, given in listed]

    def must(self, kind: type[R], given: Any, where: str) -> R:
        try:
            return self.record(kind, given, where)
        except InputError as error:
            raise InputError(
                gettext("In %(place)s: %(problem)s")
                % {"place": worded_place(where), "problem": error}
            ) from error

    def record(self, kind: type[R], given: Any, where: str) -> R:
        if not isinstance(given, dict):
            raise InputError(gettext("It must be a JSON object."))
        try:
            record = kind.model_validate(given)
        except ValidationError as error:
            problems = error.errors()
            if faults := [each for each in problems if each["type"] != "extra_forbidden"]:
                raise InputError(" ".join(map(validation.described, faults[:3]))) from error
            for problem in problems:
                self._drop(given, problem["loc"], where)
            return self.record(kind, given, where)
        _check(record)
        return record

    def _drop(self, given: Any, path: tuple[int | str, ...], where: str) -> None:
        for step in path[:-1]:
            given = given[step]
        del given[path[-1]]
        self.unknown[".".join(step for step in path if isinstance(step, str))].append(where)


def _check(record: Record) -> None:
    if isinstance(record, Exam):
        for topic in record.topics:
            for objective in topic.objectives:
                _check(objective)
    if isinstance(record, Question | Case | Objective):
        for image in record.images:
            try:
                inspect_image(image.data)
            except InputError as error:
                raise InputError(f"{image.name}: {error}") from error
    if isinstance(record, Question) and any(
        abs(option.tolerance.adjusted()) > _LARGEST_EXPONENT for option in record.options
    ):
        raise InputError(gettext("A tolerance is out of range."))
